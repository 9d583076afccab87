//! That a finite monoid is the quotient.

use std::collections::{BTreeMap, BTreeSet};

use super::{Refusal, options_come_earlier, require};
use crate::game::quotient::certificate::{MOST_ELEMENTS, Monoid};
use crate::game::quotient::generators::GeneratorOptions;
use crate::game::{ByPlayer, Player};

pub fn monoid(generators: &[GeneratorOptions], monoid: &Monoid) -> Result<(), Refusal> {
    options_come_earlier(generators)?;
    is_a_table(generators.len(), monoid)?;
    let maps = BTreeSet::from_iter(&monoid.products);
    commute(&maps)?;
    let sums = all_sums(&maps, monoid.outcomes.len())?;
    are_told_apart(&maps, monoid)?;
    let claims = ByPlayer::new(|player| Claims::of(player, generators, monoid, &sums));
    for player in Player::BOTH {
        // In an impartial game, the second check would repeat the first.
        if player == Player::Left || claims[player] != claims[Player::Left] {
            let about_player = |Refusal(cause)| Refusal(format!("for {player:?}, {cause}"));
            claims[player].hold(&sums).map_err(about_player)?;
        }
    }
    Ok(())
}

fn is_a_table(generators: usize, monoid: &Monoid) -> Result<(), Refusal> {
    let order = monoid.outcomes.len();
    require((1..=MOST_ELEMENTS).contains(&order), || {
        format!("it has {order} elements, and must have from 1 to {MOST_ELEMENTS}")
    })?;
    let is_a_map = |map: &Vec<usize>| map.len() == order && map.iter().all(|&it| it < order);
    let is_whole = monoid.products.len() == generators && monoid.products.iter().all(is_a_map);
    require(is_whole, || {
        "it does not give an element as the product of each element and generator".to_owned()
    })
}

fn commute(maps: &BTreeSet<&Vec<usize>>) -> Result<(), Refusal> {
    for first in maps {
        for second in maps {
            let mut elements = 0..first.len();
            let agree = elements.all(|it| first[second[it]] == second[first[it]]);
            require(agree, || "two generators do not commute".to_owned())?;
        }
    }
    Ok(())
}

/// The sum of each two elements. Refuses a monoid that the generators do not fill.
fn all_sums(maps: &BTreeSet<&Vec<usize>>, order: usize) -> Result<Vec<Vec<u16>>, Refusal> {
    let mut rows = BTreeMap::from([(0, Vec::from_iter(0..order as u16))]);
    let mut unvisited = vec![0];
    while let Some(element) = unvisited.pop() {
        for map in maps {
            if !rows.contains_key(&map[element]) {
                let row = rows[&element].iter().map(|&it| map[it as usize] as u16);
                rows.insert(map[element], row.collect());
                unvisited.push(map[element]);
            }
        }
    }
    require(rows.len() == order, || {
        "an element is no sum of generators".to_owned()
    })?;
    Ok(rows.into_values().collect())
}

/// Splits the elements by outcome, and then by the classes of their products until none splits.
fn are_told_apart(maps: &BTreeSet<&Vec<usize>>, monoid: &Monoid) -> Result<(), Refusal> {
    let mut classes: Vec<usize> = monoid.outcomes.iter().map(|&it| it as usize).collect();
    let mut count = 0;
    while count < classes.len() {
        let mut numbers = BTreeMap::new();
        let number = |element: usize| {
            let of_products: Vec<usize> = maps.iter().map(|map| classes[map[element]]).collect();
            let unused = numbers.len();
            *numbers
                .entry((classes[element], of_products))
                .or_insert(unused)
        };
        classes = (0..classes.len()).map(number).collect();
        require(numbers.len() > count, || {
            "no context tells two of its elements apart".to_owned()
        })?;
        count = numbers.len();
    }
    Ok(())
}

/// All that the three conditions ask about a generator, for one player.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct GeneratorMoves {
    image: usize,
    has_move: bool,
    is_good_beside: Vec<bool>,
}

/// What a certificate claims for one player moving first.
#[derive(PartialEq)]
struct Claims {
    wins: Vec<bool>,
    parts: BTreeSet<GeneratorMoves>,
}

impl Claims {
    fn of(
        player: Player,
        generators: &[GeneratorOptions],
        monoid: &Monoid,
        sums: &[Vec<u16>],
    ) -> Claims {
        let wins = |player, element: usize| monoid.outcomes[element].wins_moving_first(player);
        let part = |(options, products): (&GeneratorOptions, &Vec<usize>)| {
            let images: BTreeSet<usize> = options[player]
                .iter()
                .map(|sum| sum.iter().fold(0, |it, &part| monoid.products[part][it]))
                .collect();
            let is_good_beside = |rest: &Vec<u16>| {
                let mut after_move = images.iter().map(|&image| rest[image] as usize);
                after_move.any(|element| !wins(player.opponent(), element))
            };
            GeneratorMoves {
                image: products[0],
                has_move: !images.is_empty(),
                is_good_beside: sums.iter().map(is_good_beside).collect(),
            }
        };
        Claims {
            wins: (0..sums.len()).map(|it| wins(player, it)).collect(),
            parts: generators.iter().zip(&monoid.products).map(part).collect(),
        }
    }

    fn hold(&self, sums: &[Vec<u16>]) -> Result<(), Refusal> {
        self.ends_are_wins(sums)?;
        self.good_parts_give_wins(sums)?;
        self.wins_have_good_parts(sums)
    }

    fn ends_are_wins(&self, sums: &[Vec<u16>]) -> Result<(), Refusal> {
        let mut ends = BTreeSet::from([0]);
        let mut unvisited = vec![0];
        while let Some(end) = unvisited.pop() {
            require(self.wins[end], || {
                format!("element {end} is a claimed loss, and has a sum with no move")
            })?;
            let stuck = self.parts.iter().filter(|part| !part.has_move);
            let larger = stuck.map(|part| sums[end][part.image] as usize);
            unvisited.extend(larger.filter(|&larger| ends.insert(larger)));
        }
        Ok(())
    }

    fn good_parts_give_wins(&self, sums: &[Vec<u16>]) -> Result<(), Refusal> {
        for part in &self.parts {
            for (&total, &is_good) in sums[part.image].iter().zip(&part.is_good_beside) {
                require(!is_good || self.wins[total as usize], || {
                    format!("element {total} is a claimed loss, and has a sum with a winning move")
                })?;
            }
        }
        Ok(())
    }

    /// Looks for a sum with no good part by reading it one part at a time. A state is the image of
    /// the parts that have been read, and that of the others.
    fn wins_have_good_parts(&self, sums: &[Vec<u16>]) -> Result<(), Refusal> {
        let order = sums.len();
        // For each element, the ways to write it as a part plus another element.
        let mut splits: Vec<Vec<(&GeneratorMoves, usize)>> = vec![Vec::new(); order];
        for part in &self.parts {
            for (others, &whole) in sums[part.image].iter().enumerate() {
                splits[whole as usize].push((part, others));
            }
        }
        let mut is_reached = vec![false; order * order];
        for total in (0..order).filter(|&total| self.wins[total]) {
            let mut unvisited = vec![(0, total)];
            let mut is_first_part = true;
            while let Some((read, unread)) = unvisited.pop() {
                for &(part, others) in &splits[unread] {
                    let rest = sums[read][others] as usize;
                    if part.is_good_beside[rest] || is_first_part && !part.has_move {
                        continue;
                    }
                    require(others != 0, || {
                        format!("element {total} is a claimed win, and has a sum with no good move")
                    })?;
                    let now_read = sums[read][part.image] as usize;
                    if !std::mem::replace(&mut is_reached[now_read * order + others], true) {
                        unvisited.push((now_read, others));
                    }
                }
                is_first_part = false;
            }
        }
        Ok(())
    }
}
