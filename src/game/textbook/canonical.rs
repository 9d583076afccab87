//! Canonical forms, and reduced canonical forms.

use super::{Number, Textbook, Tree};
use crate::game::{Player, Result};

/// A test of whether one game is at most another.
type Order = fn(&mut Textbook, Tree, Tree) -> Result<bool>;

impl Textbook {
    /// The one tree equal to `g` that has no dominated or reversible option anywhere.
    pub fn canonical(&mut self, g: Tree) -> Result<Tree> {
        let find = |book: &mut Textbook| book.simplified(g, Textbook::canonical, Textbook::at_most);
        self.remember(|book| &mut book.canonical_forms, g, find)
    }

    /// The simplest game infinitesimally close to the canonical form `g`.
    ///
    /// By Grossman and Siegel's theorem, a hot game is simplified as for a canonical form, ignoring
    /// infinitesimals.
    pub fn reduced(&mut self, g: Tree) -> Result<Tree> {
        let find = |book: &mut Textbook| {
            if book.stop(g, Player::Left)? == book.stop(g, Player::Right)? {
                return book.stopping_position(g, Player::Left);
            }
            book.simplified(g, Textbook::reduced, Textbook::nearly_at_most)
        };
        self.remember(|book| &mut book.reduced_forms, g, find)
    }

    /// Whether `g ≤ h + x` for every positive number `x`.
    fn nearly_at_most(&mut self, g: Tree, h: Tree) -> Result<bool> {
        let minus_h = self.negative(h)?;
        let difference = self.sum(g, minus_h)?;
        Ok(self.stop(difference, Player::Left)? <= Number::ZERO)
    }

    /// The number at which best play stops, as a tree.
    fn stopping_position(&mut self, g: Tree, player: Player) -> Result<Tree> {
        let stop = self.stop(g, player)?;
        for option in self.options(g, player) {
            if self.as_number(g)?.is_none() && self.stop(option, player.opponent())? == stop {
                return self.stopping_position(option, player.opponent());
            }
        }
        Ok(g)
    }

    /// Simplifies the options of `g`, and then improves `g` one step at a time until no step is
    /// left.
    fn simplified(
        &mut self,
        g: Tree,
        simplify: fn(&mut Textbook, Tree) -> Result<Tree>,
        order: Order,
    ) -> Result<Tree> {
        let mut sides = [
            self.of_options(g, Player::Left, simplify)?,
            self.of_options(g, Player::Right, simplify)?,
        ];
        let whole = self.tree(sides[0].clone(), sides[1].clone());
        for (side, player) in sides.iter_mut().zip(Player::BOTH) {
            loop {
                *side = self.undominated(side, player, order)?;
                let Some((place, reply)) = self.reversible(whole, side, player, order)? else {
                    break;
                };
                side.remove(place);
                side.extend(self.options(reply, player));
            }
        }
        let [left, right] = sides;
        Ok(self.tree(left, right))
    }

    /// Deletes, one by one, each option that is no better than another which is still there.
    fn undominated(&mut self, options: &[Tree], player: Player, order: Order) -> Result<Vec<Tree>> {
        let mut kept = Vec::new();
        for (place, &option) in options.iter().enumerate() {
            let mut is_dominated = false;
            for &rival in kept.iter().chain(&options[place + 1..]) {
                is_dominated = is_dominated || self.is_no_better(option, rival, player, order)?;
            }
            if !is_dominated {
                kept.push(option);
            }
        }
        Ok(kept)
    }

    /// The place of an option with a reply that is no better for `player` than `whole` was, and
    /// that reply.
    fn reversible(
        &mut self,
        whole: Tree,
        options: &[Tree],
        player: Player,
        order: Order,
    ) -> Result<Option<(usize, Tree)>> {
        for (place, &option) in options.iter().enumerate() {
            for reply in self.options(option, player.opponent()) {
                if self.is_no_better(reply, whole, player, order)? {
                    return Ok(Some((place, reply)));
                }
            }
        }
        Ok(None)
    }

    fn is_no_better(&mut self, g: Tree, than: Tree, player: Player, order: Order) -> Result<bool> {
        match player {
            Player::Left => order(self, g, than),
            Player::Right => order(self, than, g),
        }
    }
}
