//! Thermographs continued down to temperature −1, where only the integers are still masts.
//!
//! From 0 up, `{1|0}` and `{1|*}` have the same walls. Below 0 a move is paid for and not taxed,
//! so the walls show who gets the last one.

use rustc_hash::FxHashMap;

use super::thermograph::Curve;
use super::{Atom, Thermograph, Value, Values};
use crate::game::{ByPlayer, Dyadic, Player, Result, with_stack_room};

type Known = FxHashMap<Value, Thermograph>;

impl Values {
    /// Its walls start at temperature −1.
    pub fn thermograph_below_zero(&mut self, g: Value) -> Result<Thermograph> {
        self.continued(g, &mut Known::default())
    }

    fn continued(&mut self, g: Value, known: &mut Known) -> Result<Thermograph> {
        if let Some(integer) = self.as_number(g).filter(|it| it.to_integer().is_some()) {
            return Ok(Thermograph::mast(Dyadic::from(-1), integer));
        }
        let g = self.with_small_atom(g)?;
        if let Some(thermograph) = known.get(&g) {
            return Ok(thermograph.clone());
        }
        let best = with_stack_room(|| {
            ByPlayer::try_new(|player| self.best_continued_move(g, player, known))
        })?;
        let thermograph = Thermograph::from_best_moves(&best)?;
        known.insert(g, thermograph.clone());
        Ok(thermograph)
    }

    /// More than two ups, or a larger nimber than `*2`, changes no wall, and would only make the
    /// tree larger.
    fn with_small_atom(&mut self, g: Value) -> Result<Value> {
        let Some(atom) = self.as_atom(g) else {
            return Ok(g);
        };
        self.atom(Atom {
            ups: atom.ups.clamp(-2, 2),
            star: atom.star.min(2),
            ..atom
        })
    }

    fn best_continued_move(
        &mut self,
        g: Value,
        player: Player,
        known: &mut Known,
    ) -> Result<Curve> {
        const STEPS_FOR_A_CURVE: usize = 8;
        let mut best: Option<Curve> = None;
        for option in self.moves(g, player)? {
            self.budget.spend(STEPS_FOR_A_CURVE)?;
            best = Some(self.continued(option, known)?.best_with(best, player)?);
        }
        Ok(best.expect("both players can move in a game that is not an integer"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::properties::{games, seeded};

    fn wall(game: &str, player: Player) -> Vec<(f64, f64)> {
        let mut engine = crate::Engine::with_budget(1000);
        let g = engine.read(game).unwrap();
        let thermograph = engine.values.thermograph_below_zero(g).unwrap();
        let corners = thermograph.wall(player).into_iter();
        Vec::from_iter(corners.map(|(t, x)| (t.approximate(), x.approximate())))
    }

    #[test]
    fn a_star_bends_the_wall_at_zero() {
        assert_eq!(wall("{1|0}", Player::Right), [(-1.0, -1.0), (0.5, 0.5)]);
        let bent = [(-1.0, 0.0), (0.0, 0.0), (0.5, 0.5)];
        assert_eq!(wall("{1|*}", Player::Right), bent);
        assert_eq!(wall("1/2", Player::Left), [(-1.0, 1.0), (-0.5, 0.5)]);
        assert_eq!(wall("^1000000*99", Player::Left), [(-1.0, 1.0), (0.0, 0.0)]);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn each_wall_is_the_stop_of_the_cooled_game(game in games()) {
            let mut engine = crate::Engine::new();
            let g = engine.read(&game).unwrap();
            let thermograph = engine.values.thermograph_below_zero(g).unwrap();
            for sixteenths in -15..=16 {
                let tax = Dyadic::new(sixteenths, 4).unwrap();
                let cooled = engine.cool(g, tax).unwrap();
                for player in Player::BOTH {
                    let corners = thermograph.wall(player);
                    let below = corners.iter().rposition(|corner| corner.0 <= tax).unwrap();
                    let (from, stop) = corners[below];
                    let slope = corners.get(below + 1).map_or(0, |next| next.1.cmp(&stop) as i128);
                    let on_wall = stop.ticks() + slope * (tax.ticks() - from.ticks());
                    prop_assert_eq!(on_wall, engine.stop(cooled, player).ticks(), "at {}", tax);
                }
            }
        }
    }
}
