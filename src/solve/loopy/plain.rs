//! A loopy row by the textbook, which finds all but the sides, and checks the solver's sides.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::{LoopySolution, LoopyWanted};
use crate::game::loopy::{Grundy, LoopyOutcome, PlayResult, Sides};
use crate::game::{ByPlayer, Disagreement, Engine, PlainGame, Player};
use crate::solve::Position;

/// A position is kept with its text, and a script must be asked for that.
const STEPS_FOR_A_POSITION: usize = 400;

/// `find_sides` is the solver whose answer is checked.
pub fn solve_by_definition(
    engine: &mut Engine,
    game: &PlainGame,
    is_impartial: bool,
    wanted: LoopyWanted,
    find_sides: impl FnOnce(&mut Engine) -> Result<LoopySolution>,
) -> Result<LoopySolution> {
    let steps = engine.budget().steps_left();
    let plays = ByPlayer::try_new(|starter| game.best_play(starter, engine.budget()))?;
    let result =
        |starter: Player| plays[starter].map_or(PlayResult::Draw, |it| PlayResult::Win(it.0));
    let mut solution = LoopySolution::of_outcome(LoopyOutcome(ByPlayer::new(result)));
    if is_impartial {
        solution.remoteness = plays[Player::Left].map(|(_, length)| length);
        if wanted.grundy {
            solution.grundy = Some(match game.nim_heaps(engine.budget())? {
                (Some(equal), _) => Grundy::Finite(equal),
                (None, won_beside) => Grundy::Infinite(won_beside),
            });
        }
    }
    if wanted.sides {
        solution.sides = engine.with_own_budget(steps, find_sides)?.sides;
        ensure!(are_sides_of(game, solution.sides, engine)?, Disagreement);
    }
    Ok(solution)
}

/// Positions are told apart by their texts.
pub fn plain_followers(
    engine: &mut Engine,
    start: &Position,
    mut moves: impl FnMut(&mut Engine, &Position, Player) -> Result<Vec<Position>>,
) -> Result<PlainGame> {
    let mut positions = vec![start.clone()];
    let mut numbers = HashMap::from([(start.text.clone(), 0)]);
    let mut game = PlainGame(Vec::new());
    while let Some(from) = positions.get(game.0.len()).cloned() {
        let mut options = ByPlayer::<Vec<usize>>::default();
        for player in Player::BOTH {
            for next in moves(engine, &from, player)? {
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
