//! Which single followers are equal in their closure, even where the whole quotient is not known.

mod claim;
mod games;
mod play;
mod rules;
mod search;

use rustc_hash::FxHashSet;

use super::{Generators, SolvedClosure};
use crate::game::partition::Partition;
use crate::game::{Budget, Result};
use claim::Assertion;
use games::{Follower, Games};
use play::Playout;
use rules::{Premises, ProofRules};
use search::ProofSearch;

/// Contexts are played out up to so many parts, and proofs are about the longer ones. With fewer,
/// too many of the claims that a proof needs have exceptions.
const PARTS_PLAYED: usize = 3;
/// Proofs are sought with so many known parts, the cheaper first. Each merging helps the next.
const SIZES_OF_CLAIMS: [usize; 2] = [3, 4];

/// Two partitions of the empty game and the generators. Where they agree, the classes are exact.
pub struct FollowerClasses {
    /// Those in different classes are proved to differ.
    pub told_apart: Partition,
    /// Those in one class are proved equal.
    pub proved_equal: Partition,
}

impl FollowerClasses {
    /// `None` if the closure is beyond the method, or the budget ends before contexts are tried.
    pub fn of(budget: &mut Budget, solved: &SolvedClosure) -> Option<FollowerClasses> {
        if !solved.covers_all_generators() {
            return None;
        }
        let Some(images) = solved.images() else {
            return FollowerClasses::by_proofs(budget, &solved.generators, PARTS_PLAYED);
        };
        let exact = || Partition::by_key([&0].into_iter().chain(&images));
        Some(FollowerClasses {
            told_apart: exact(),
            proved_equal: exact(),
        })
    }

    pub(super) fn by_proofs(
        budget: &mut Budget,
        generators: &Generators,
        parts_played: usize,
    ) -> Option<FollowerClasses> {
        let trees = Vec::from_iter((0..=generators.len()).map(|tree| tree as Follower));
        let mut prover = Prover {
            budget,
            games: Games::of(generators)?,
            play: Playout::new(parts_played),
        };
        let alike = prover.pairs_alike(&trees).ok()?;
        let first_alike = |&tree: &Follower| {
            let pair = alike.iter().find(|pair| pair[1] == tree);
            pair.map_or(tree, |pair| pair[0])
        };
        let told_apart = Partition::by_key(trees.iter().map(first_alike));

        let mut first_equal = trees;
        for most_known in SIZES_OF_CLAIMS {
            for &[earlier, later] in &alike {
                let is_left = |tree: Follower| first_equal[usize::from(tree)] == tree;
                // A proof that runs out of the budget leaves the pair open.
                if is_left(earlier)
                    && is_left(later)
                    && prover.proves_equal([earlier, later], most_known) == Ok(true)
                {
                    prover.games.merge(earlier, later);
                    let merged = first_equal.iter_mut().filter(|first| **first == later);
                    merged.for_each(|first| *first = earlier);
                }
            }
        }
        Some(FollowerClasses {
            told_apart,
            proved_equal: Partition::by_key(first_equal),
        })
    }
}

struct Prover<'a> {
    budget: &'a mut Budget,
    games: Games,
    play: Playout,
}

impl Prover<'_> {
    /// Those that no short context tells apart, by their later tree.
    fn pairs_alike(&mut self, trees: &[Follower]) -> Result<Vec<[Follower; 2]>> {
        let mut pairs = Vec::new();
        for &later in trees {
            'pairs: for earlier in 0..later {
                for parts in 0..=self.play.fewest_parts {
                    let claims = Assertion::of_equality([earlier, later], self.games.generators);
                    if !self.confirms_all(claims, parts)? {
                        continue 'pairs;
                    }
                }
                pairs.push([earlier, later]);
            }
        }
        Ok(pairs)
    }

    fn confirms_all(
        &mut self,
        claims: impl IntoIterator<Item = Assertion>,
        parts: usize,
    ) -> Result<bool> {
        for claim in claims {
            if !self.play.confirms(self.budget, &self.games, claim, parts)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For a pair that is alike in the shortest contexts.
    fn proves_equal(&mut self, pair: [Follower; 2], most_known: usize) -> Result<bool> {
        let goals = Assertion::of_equality(pair, self.games.generators);
        let search = ProofSearch::new(self.budget, &self.games, &mut self.play, most_known);
        match search.find(&goals)? {
            Some(proof) => Ok(goals.iter().all(|it| proof.contains(it)) && self.accepts(&proof)?),
            None => Ok(false),
        }
    }

    /// Applies the theorem of [`rules`], so that nothing rests on the search's bookkeeping.
    fn accepts(&mut self, proof: &FxHashSet<Assertion>) -> Result<bool> {
        let mut rules = ProofRules {
            games: &self.games,
            cite: |claim| proof.contains(&claim).then(Premises::default),
        };
        let is_closed = proof.iter().all(|&claim| rules.argue(claim).is_some());
        Ok(is_closed && self.confirms_all(proof.iter().copied(), self.play.fewest_parts)?)
    }
}
