//! The misère outcome of every game of one list beside every context of another.

use rustc_hash::FxHashMap;

use super::Misere;
use crate::game::{ByPlayer, Form, Forms, Outcome, Player, Result};

/// A set of trees closed under moves, in order of height.
struct Followers {
    heights: Vec<u32>,
    place: FxHashMap<Form, u32>,
    /// Left's options of tree `i` lie between bounds `2i` and `2i + 1`, and Right's from there to
    /// `2i + 2`.
    bounds: Vec<u32>,
    options: Vec<u32>,
}

impl Followers {
    fn of(forms: &Forms, roots: &[Form]) -> Followers {
        let trees = forms.followers(roots);
        let place: FxHashMap<Form, u32> = trees.iter().copied().zip(0..).collect();
        let mut bounds = vec![0];
        let mut options = Vec::new();
        for &tree in &trees {
            for player in Player::BOTH {
                options.extend(forms.options(tree, player).iter().map(|it| place[it]));
                bounds.push(options.len() as u32);
            }
        }
        let heights = trees.iter().map(|&tree| forms.properties(tree).height);
        Followers {
            heights: heights.collect(),
            place,
            bounds,
            options,
        }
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
    ///
    /// Contexts of one height do not depend on each other, so they go 64 at a time. Moves in a
    /// context are tried for 64 games in one word; then the block is transposed, and moves in a
    /// game are tried for 64 contexts.
    pub fn solve(misere: &mut Misere<'_>, games: &[Form], contexts: &[Form]) -> Result<Matrix> {
        let rows = Followers::of(misere.forms, games);
        let columns = Followers::of(misere.forms, contexts);
        let words = rows.place.len().div_ceil(64);
        misere.budget.spend(words * columns.place.len())?;
        let mut wins = vec![ByPlayer([0u64; 2]); words * columns.place.len()];
        let mut by_game = vec![ByPlayer([0u64; 2]); words * 64];
        let mut first = 0;
        let levels = columns.heights.chunk_by(|a, b| a == b);
        for block in levels.flat_map(|level| level.chunks(64)) {
            let (earlier, current) = wins.split_at_mut(first * words);
            let mut stuck = ByPlayer([0u64; 2]);
            for (bit, player) in
                (0..block.len()).flat_map(|bit| Player::BOTH.map(|player| (bit, player)))
            {
                let options = columns.options(first + bit, player);
                stuck[player] |= u64::from(options.is_empty()) << bit;
                for &option in options {
                    let row = &mut current[bit * words..][..words];
                    for (word, after) in row.iter_mut().zip(&earlier[option as usize * words..]) {
                        word[player] |= !after[player.opponent()];
                    }
                }
            }
            for word in 0..words {
                let mut square = [ByPlayer([0; 2]); 64];
                (0..block.len()).for_each(|bit| square[bit] = current[bit * words + word]);
                transpose(&mut square);
                for (game, won) in (64 * word..rows.place.len()).zip(&mut square) {
                    for player in Player::BOTH {
                        let options = rows.options(game, player);
                        won[player] |= if options.is_empty() { stuck[player] } else { 0 };
                        options.iter().for_each(|&option| {
                            won[player] |= !by_game[option as usize][player.opponent()]
                        });
                    }
                    by_game[game] = *won;
                }
                transpose(&mut square);
                (0..block.len()).for_each(|bit| current[bit * words + word] = square[bit]);
            }
            first += block.len();
        }
        let places = |closure: &Followers, roots: &[Form]| {
            Vec::from_iter(roots.iter().map(|root| closure.place[root] as usize))
        };
        Ok(Matrix {
            wins,
            words,
            game_places: places(&rows, games),
            context_places: places(&columns, contexts),
        })
    }

    pub fn contexts(&self) -> usize {
        self.context_places.len()
    }

    /// The outcome as two bits: 1 if Left wins moving first, and 2 if Right does.
    #[inline]
    pub(super) fn code(&self, game: usize, context: usize) -> u8 {
        let place = self.game_places[game];
        let ByPlayer([left, right]) =
            self.wins[self.context_places[context] * self.words + place / 64];
        (left >> (place % 64) & 1) as u8 | ((right >> (place % 64) & 1) as u8) << 1
    }

    pub fn outcome(&self, game: usize, context: usize) -> Outcome {
        let code = self.code(game, context);
        Outcome::from_first_wins(ByPlayer([code & 1 != 0, code & 2 != 0]))
    }

    /// For each game: the contexts, 64 to a word, beside which each player wins moving first.
    pub(super) fn by_game(&self) -> Vec<Vec<ByPlayer<u64>>> {
        let mut rows = vec![Vec::new(); self.game_places.len()];
        let mut squares = vec![[ByPlayer([0; 2]); 64]; self.words];
        for block in self.context_places.chunks(64) {
            for (word, square) in squares.iter_mut().enumerate() {
                *square = std::array::from_fn(|bit| {
                    block.get(bit).map_or(ByPlayer([0; 2]), |place| {
                        self.wins[place * self.words + word]
                    })
                });
                transpose(square);
            }
            for (row, place) in rows.iter_mut().zip(&self.game_places) {
                row.push(squares[place / 64][place % 64]);
            }
        }
        rows
    }

    /// One letter for each context.
    pub fn signature(&self, game: usize) -> String {
        (0..self.contexts())
            .map(|context| ['P', 'L', 'R', 'N'][usize::from(self.code(game, context))])
            .collect()
    }
}

/// Exchanges the rows and columns of both players' squares of bits, by swapping ever smaller
/// corners.
fn transpose(square: &mut [ByPlayer<u64>; 64]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for rows in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                    let differing = (*upper >> half ^ *lower) & mask;
                    *upper ^= differing << half;
                    *lower ^= differing;
                }
            }
        }
    }
}
