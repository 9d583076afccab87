//! Thermographs, drawn the usual way: heat upward, and larger values to the left.

use super::canvas::{Axis, COLOURS, INK, Plot, Point};
use crate::game::{ByPlayer, Engine, Player, Result, Value};

pub fn thermographs(title: &str, engine: &mut Engine, games: &[(String, Value)]) -> Result<String> {
    let (mut canvas, legend) = Plot::canvas(title, games.len());
    for (place, (label, game)) in games.iter().enumerate() {
        let thermograph = engine.thermograph(*game)?;
        let walls: ByPlayer<Vec<Point>> = ByPlayer::new(|player| {
            thermograph
                .wall(player)
                .iter()
                .map(|(t, x)| (x.approximate(), t.approximate()))
                .collect()
        });
        let foot = walls[Player::Left][walls[Player::Left].len() - 1];
        let tip = (foot.0, foot.1 * 1.25 + 0.25);
        let x = Axis::covering(
            walls.0.iter().flatten().map(|point| point.0),
            0.25 + foot.1 / 4.0,
        )
        .reversed();
        let plot = Plot::new(
            &mut canvas,
            place,
            label,
            (x, Axis::covering([0.0, tip.1].into_iter(), 0.0)),
            ["value", "temperature"],
        );
        for player in Player::BOTH {
            canvas.line(
                &walls[player]
                    .iter()
                    .map(|&point| plot.at(point))
                    .collect::<Vec<_>>(),
                COLOURS[player as usize],
                2.5,
            );
        }
        canvas.line(&[plot.at(foot), plot.at(tip)], INK, 2.5);
    }
    canvas.legend(
        legend,
        [
            ("Left starts", COLOURS[0]),
            ("Right starts", COLOURS[1]),
            ("mast", INK),
        ],
    );
    Ok(canvas.finish())
}
