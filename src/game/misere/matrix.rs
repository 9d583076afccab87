//! The misère outcome of every game of one list beside every context of another.

use rustc_hash::FxHashMap;

use crate::game::{ByPlayer, Engine, Form, Outcome, Player, Result};

/// A set of trees closed under moves, with each option before its parent.
struct Closure {
    place: FxHashMap<Form, u32>,
    /// Left's options of tree `i` lie between bounds `2i` and `2i + 1`, and Right's from there to `2i + 2`.
    bounds: Vec<u32>,
    options: Vec<u32>,
}

impl Closure {
    fn of(engine: &Engine, roots: &[Form]) -> Closure {
        let trees = engine.followers(roots);
        let place: FxHashMap<Form, u32> = trees.iter().copied().zip(0..).collect();
        let (mut bounds, mut options) = (vec![0], Vec::new());
        for &tree in &trees {
            for player in Player::BOTH {
                options.extend(engine.form_options(tree, player).iter().map(|option| place[option]));
                bounds.push(options.len() as u32);
            }
        }
        Closure { place, bounds, options }
    }

    #[inline]
    fn options(&self, tree: usize, player: Player) -> &[u32] {
        let side = 2 * tree + player as usize;
        &self.options[self.bounds[side] as usize..self.bounds[side + 1] as usize]
    }
}

/// Outcomes of games beside contexts, two bits each.
pub struct Matrix {
    /// Per context and word of 64 games: the games that each player wins moving first.
    wins: Vec<ByPlayer<u64>>,
    words: usize,
    game_places: Vec<usize>,
    context_places: Vec<usize>,
}

impl Matrix {
    /// Solves every `game + context` without building the sums.
    pub fn solve(engine: &mut Engine, games: &[Form], contexts: &[Form]) -> Result<Matrix> {
        let (rows, columns) = (Closure::of(engine, games), Closure::of(engine, contexts));
        let (height, words) = (rows.place.len(), rows.place.len().div_ceil(64));
        engine.spend(words * columns.place.len())?;
        let mut wins = vec![ByPlayer([0u64; 2]); words * columns.place.len()];
        let mut column = vec![ByPlayer([false; 2]); words * 64];
        for context in 0..columns.place.len() {
            let (earlier, current) = wins.split_at_mut(context * words);
            let current = &mut current[..words];
            // Moves in the context are tried for 64 games at once; moves in the game, one by one.
            for player in Player::BOTH {
                for &option in columns.options(context, player) {
                    for (word, after) in current.iter_mut().zip(&earlier[option as usize * words..]) {
                        word[player] |= !after[player.opponent()];
                    }
                }
            }
            let stuck = ByPlayer::new(|player| columns.options(context, player).is_empty());
            for game in 0..height {
                let word = &mut current[game / 64];
                for player in Player::BOTH {
                    let options = rows.options(game, player);
                    let mut win = (word[player] >> (game % 64) & 1 == 1) | (stuck[player] & options.is_empty());
                    for &option in options {
                        win |= !column[option as usize][player.opponent()];
                    }
                    column[game][player] = win;
                    word[player] |= u64::from(win) << (game % 64);
                }
            }
        }
        let places =
            |closure: &Closure, roots: &[Form]| roots.iter().map(|root| closure.place[root] as usize).collect();
        Ok(Matrix { wins, words, game_places: places(&rows, games), context_places: places(&columns, contexts) })
    }

    pub fn contexts(&self) -> usize {
        self.context_places.len()
    }

    /// The outcome as two bits: 1 if Left wins moving first, and 2 if Right does.
    #[inline]
    pub(super) fn code(&self, game: usize, context: usize) -> u8 {
        let place = self.game_places[game];
        let ByPlayer([left, right]) = self.wins[self.context_places[context] * self.words + place / 64];
        (left >> (place % 64) & 1) as u8 | ((right >> (place % 64) & 1) as u8) << 1
    }

    pub fn outcome(&self, game: usize, context: usize) -> Outcome {
        let code = self.code(game, context);
        Outcome::from_first_wins(ByPlayer([code & 1 != 0, code & 2 != 0]))
    }

    /// One letter for each context.
    pub fn signature(&self, game: usize) -> String {
        (0..self.contexts()).map(|context| self.outcome(game, context).letter()).collect()
    }
}
