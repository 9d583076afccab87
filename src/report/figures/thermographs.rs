//! Thermographs, drawn the usual way: heat upward, and larger values to the left. All the panels of
//! a figure have one scale, on which a diagonal wall is at 45°.

use super::canvas::{COLOURS, Canvas, INK, Point};
use super::plot::{Plot, PlotAxis};
use crate::game::{ByPlayer, Engine, Player, Result, Value};

const LOWEST: f64 = -1.0;
/// The shortest mast, and the space beside the widest walls, as shares of the rest.
const SPARE: f64 = 0.25;
const THICKNESS: f64 = 2.5;

/// Each wall's corners as `(value, temperature)`, from the bottom up.
struct Walls(ByPlayer<Vec<Point>>);

impl Walls {
    fn of(engine: &mut Engine, game: Value) -> Result<Walls> {
        let thermograph = engine.values.thermograph_below_zero(game)?;
        Ok(Walls(ByPlayer::new(|player| {
            let corners = thermograph.wall(player).into_iter();
            Vec::from_iter(corners.map(|(t, x)| (x.approximate(), t.approximate())))
        })))
    }

    fn foot_of_mast(&self) -> Point {
        let wall = &self.0[Player::Left];
        wall[wall.len() - 1]
    }

    /// How far the foot of the further wall is from under the mast.
    fn reach(&self) -> f64 {
        let mean = self.foot_of_mast().0;
        let [left, right] = Player::BOTH.map(|player| (self.0[player][0].0 - mean).abs());
        left.max(right)
    }

    fn draw(&self, canvas: &mut Canvas, plot: &Plot, top: f64) {
        for player in Player::BOTH {
            let points = Vec::from_iter(self.0[player].iter().map(|&point| plot.at(point)));
            canvas.line(&points, COLOURS[player as usize], THICKNESS);
        }
        let foot = self.foot_of_mast();
        canvas.line(&[plot.at(foot), plot.at((foot.0, top))], INK, THICKNESS);
    }
}

/// The range of temperatures that leaves room for every thermograph.
fn common_height(all: &[Walls]) -> f64 {
    let needed = |walls: &Walls| {
        let height = walls.foot_of_mast().1 - LOWEST;
        height.max(2.0 * walls.reach() / Plot::ASPECT)
    };
    // Temperature 0 is always in sight.
    all.iter().map(needed).fold(-LOWEST, f64::max) * (1.0 + SPARE)
}

pub fn thermographs(title: &str, engine: &mut Engine, games: &[(String, Value)]) -> Result<String> {
    let all = games.iter().map(|game| Walls::of(engine, game.1));
    let all = all.collect::<Result<Vec<_>>>()?;
    let height = common_height(&all);
    let half_width = height * Plot::ASPECT / 2.0;
    let top = LOWEST + height;
    let temperatures = PlotAxis::covering([LOWEST, top].into_iter(), 0.0);

    let (mut canvas, legend) = Plot::canvas(title, games.len());
    for (place, ((label, _), walls)) in games.iter().zip(&all).enumerate() {
        let mean = walls.foot_of_mast().0;
        let ends = [mean - half_width, mean + half_width];
        let values = PlotAxis::covering(ends.into_iter(), 0.0).reversed();
        let axes = (values, temperatures);
        let plot = Plot::new(&mut canvas, place, label, axes, ["value", "temperature"]);
        canvas.line(&ends.map(|end| plot.at((end, 0.0))), INK, 0.7);
        walls.draw(&mut canvas, &plot, top);
    }
    let labels = ["Left starts", "Right starts", "mast"];
    let colours = [COLOURS[0], COLOURS[1], INK];
    canvas.legend(legend, labels.into_iter().zip(colours));
    Ok(canvas.finish())
}
