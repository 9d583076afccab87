//! A population's distinct games, their followers, and the sums of those.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::census::PartSolver;
use crate::game::{self, Engine, Form, Player};
use crate::populations::Member;
use crate::settings::{Accepts, Key};
use crate::solve::{AnySolver, Position};

pub const REDUCE: Key = Key::new(
    "reduce",
    "Whether each position is first replaced by its normal-play canonical form, which can change its misère outcome.",
    Accepts::Flag(false),
);

/// Some trees with names, from which sums are made.
pub type Parts = Vec<(Form, String)>;

/// The distinct `roots`, in order, then their other followers by height and name.
/// Trees are named by a position that has them, and canonical forms by their value.
pub fn with_followers(
    rules: &mut dyn AnySolver,
    engine: &mut Engine,
    roots: &[(&Position, Form)],
    canonical: bool,
) -> Result<Parts> {
    let mut forms: Vec<Form> = roots.iter().map(|root| root.1).collect();
    let mut all = engine.forms.followers(&forms);
    let mut known: FxHashMap<Form, String> = FxHashMap::default();
    if !canonical {
        known.extend(roots.iter().map(|root| (root.1, root.0.text.clone())));
        let unnamed = all.iter().filter(|form| !known.contains_key(form));
        let mut unnamed: FxHashSet<Form> = unnamed.copied().collect();
        let mut unvisited: VecDeque<Position> = roots.iter().map(|root| root.0.clone()).collect();
        while let Some(position) = unvisited.pop_front().filter(|_| !unnamed.is_empty()) {
            for player in Player::BOTH {
                for next in rules.moves(engine, &position, player)? {
                    let form = rules.form(engine, &next)?;
                    if let Entry::Vacant(name) = known.entry(form) {
                        name.insert(next.text.clone());
                        unnamed.remove(&form);
                        unvisited.push_back(next);
                    }
                }
            }
        }
    }
    for &form in &all {
        if let Entry::Vacant(unnamed) = known.entry(form) {
            let name = if canonical {
                engine.value_of(form).and_then(|value| engine.text(value))
            } else {
                engine.form_text(form)
            };
            unnamed.insert(name?);
        }
    }
    let listed: FxHashSet<Form> = forms.iter().copied().collect();
    all.retain(|form| !listed.contains(form));
    all.sort_by_key(|form| (engine.forms.properties(*form).height, &known[form]));
    forms.extend(all);
    let named = |form: Form| (form, known[&form].clone());
    Ok(forms.into_iter().map(named).collect())
}

/// Sums of parts: the empty sum, each part, each unordered pair, and so on.
/// Sums of one length are in dictionary order of their parts' places.
pub struct Sums {
    parts: Parts,
    pub forms: Vec<Form>,
    /// For each sum but the empty one: the sum without its last part, and that part.
    recipes: Vec<(u32, u32)>,
    /// The number of sums of at most 0, 1, 2, … parts.
    pub up_to: Vec<usize>,
}

impl Sums {
    pub fn new(engine: &mut Engine, parts: Parts, most_parts: usize) -> game::Result<Sums> {
        let mut sums = Sums {
            parts,
            forms: vec![Form::ZERO],
            recipes: vec![(0, 0)],
            up_to: vec![1],
        };
        let mut shortest = 0;
        for _ in 0..most_parts {
            for shorter in std::mem::replace(&mut shortest, sums.forms.len())..sums.forms.len() {
                for part in sums.recipes[shorter].1 as usize..sums.parts.len() {
                    let sum = engine.side_by_side(sums.forms[shorter], sums.parts[part].0)?;
                    sums.forms.push(sum);
                    sums.recipes.push((shorter as u32, part as u32));
                }
            }
            sums.up_to.push(sums.forms.len());
        }
        Ok(sums)
    }

    pub fn length(&self, sum: usize) -> usize {
        self.up_to.partition_point(|&end| end <= sum)
    }

    /// The parts' names joined by ` + `; the empty sum is `0`.
    pub fn name(&self, sum: usize) -> String {
        let (shorter, part) = self.recipes[sum];
        let last = || &self.parts[part as usize].1;
        match self.length(sum) {
            0 => "0".to_owned(),
            1 => last().clone(),
            _ => format!("{} + {}", self.name(shorter as usize), last()),
        }
    }
}

/// The first position that has a game, and how many have it.
pub struct Distinct {
    pub first: Member,
    pub form: Form,
    pub positions: usize,
}

/// The distinct games of some positions, by first appearance.
pub fn distinct(
    solver: &mut PartSolver<'_>,
    members: &[Member],
    reduce: bool,
) -> Result<Vec<Distinct>> {
    let mut games = Vec::new();
    let mut places = FxHashMap::default();
    for member in members {
        let form = solver.on(&member.position, |solver, position| {
            game_of(solver, position, reduce)
        })?;
        let place = *places.entry(form).or_insert(games.len());
        if place == games.len() {
            games.push(Distinct {
                first: member.clone(),
                form,
                positions: 0,
            });
        }
        games[place].positions += 1;
    }
    Ok(games)
}

fn game_of(solver: &mut PartSolver<'_>, position: &Position, reduce: bool) -> Result<Form> {
    if !reduce {
        return solver.form(position);
    }
    let value = solver.value(position)?;
    Ok(solver.calculator.engine.form_of(value)?)
}

pub fn forms_at(forms: &[Form], places: &[usize]) -> Vec<Form> {
    places.iter().map(|&place| forms[place]).collect()
}
