//! A loopy row by the textbook, which finds all but the sides, and checks the solver's sides.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::{LoopySolution, LoopyWanted};
use crate::game::loopy::{Grundy, LoopyOutcome, PlayResult, Sides};
use crate::game::{ByPlayer, Disagreement, Engine, PlainGame, Player};
use crate::solve::{AnySolver, Position};

/// A position is kept with its text, and a script must be asked for that.
const STEPS_FOR_A_POSITION: usize = 400;

pub fn solve_by_definition<S: AnySolver + ?Sized>(
    solver: &mut S,
    engine: &mut Engine,
    position: &Position,
    wanted: LoopyWanted,
) -> Result<LoopySolution> {
    let steps = engine.budget().steps_left();
    let game = followers(solver, engine, position)?;
    engine.set_budget(steps);
    let plays = ByPlayer::try_new(|starter| game.best_play(starter, engine.budget()))?;
    let result =
        |starter: Player| plays[starter].map_or(PlayResult::Draw, |it| PlayResult::Win(it.0));
    let mut solution = LoopySolution::of_outcome(LoopyOutcome(ByPlayer::new(result)));
    if solver.is_of_impartial_game() {
        solution.remoteness = plays[Player::Left].map(|(_, length)| length);
        if wanted.grundy {
            solution.grundy = Some(match game.nim_heaps(engine.budget())? {
                (Some(equal), _) => Grundy::Finite(equal),
                (None, won_beside) => Grundy::Infinite(won_beside),
            });
        }
    }
    if wanted.sides {
        let find = |engine: &mut Engine| solver.loopy(engine, position, LoopyWanted::SIDES);
        solution.sides = engine.with_own_budget(steps, find)?.sides;
        ensure!(are_sides_of(&game, solution.sides, engine)?, Disagreement);
    }
    Ok(solution)
}

/// Positions are told apart by their texts.
fn followers<S: AnySolver + ?Sized>(
    solver: &mut S,
    engine: &mut Engine,
    start: &Position,
) -> Result<PlainGame> {
    let mut positions = vec![start.clone()];
    let mut numbers = HashMap::from([(start.text.clone(), 0)]);
    let mut game = PlainGame(Vec::new());
    while let Some(from) = positions.get(game.0.len()).cloned() {
        let mut options = ByPlayer::<Vec<usize>>::default();
        for player in Player::BOTH {
            for next in solver.moves(engine, &from, player)? {
                let number = *numbers.entry(next.text.clone()).or_insert(positions.len());
                if number == positions.len() {
                    engine.budget().spend(STEPS_FOR_A_POSITION)?;
                    positions.push(next);
                }
                options[player].push(number);
            }
        }
        game.0.push(options);
    }
    Ok(game)
}

fn are_sides_of(game: &PlainGame, sides: Sides, engine: &mut Engine) -> Result<bool> {
    let mut copy = |side| PlainGame::of_stopper(&mut engine.loopy(), side);
    let onside = sides.onside.map(&mut copy).transpose()?;
    let offside = sides.offside.map(&mut copy).transpose()?;
    let budget = engine.budget();
    if let Some(onside) = &onside
        && !game.has_canonical_onside(onside, budget)?
    {
        return Ok(false);
    }
    if let Some(offside) = &offside
        && !game
            .negative()
            .has_canonical_onside(&offside.negative(), budget)?
    {
        return Ok(false);
    }
    Ok(match onside.zip(offside) {
        Some((on, off)) => off.is_at_least(&on, budget)? == (sides.onside == sides.offside),
        None => true,
    })
}
