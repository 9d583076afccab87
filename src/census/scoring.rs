//! `scoring`: the scores of any scoring game, its universes and its canonical forms.

use anyhow::Result;

use super::row::row;
use super::shapes::{EachPosition, Out, Output};
use super::{AppliesTo, Census, PartSolver};
use crate::game::scoring::{ScoringForm, ScoringUniverse};
use crate::game::{self, Dyadic, Engine, Player, Relation};
use crate::settings::{Accepts, Key};
use crate::solve::{Play, Position};

pub const SCORING: Census = Census {
    applies_to: AppliesTo::Play(Play::Scored),
    keys: &[Key::new(
        "forms",
        "Whether to add the table `_forms`, with each position's canonical forms.",
        Accepts::Flag(false),
    )],
    ..Census::new(
        "scoring",
        &EachPosition {
            gives_one_row: false,
            cost: 200,
            ..EachPosition::new(
                |_, turn| Ok(turn.position.clone()),
                &[
                    &Output::new("position, with its scores and universes", scores),
                    &Output::new(
                        "position and universe that has it, dicot or guaranteed",
                        forms,
                    )
                    .companion("forms")
                    .only_with("forms"),
                ],
            )
        },
    )
};

row! {
    struct ScoringRow {
        /// Left's margin when Left starts.
        left_score: i64,
        /// Left's margin when Right starts.
        right_score: i64,
        /// Whether, throughout, both players can move or else the game is a number.
        dicot: bool,
        /// Whether it is a dicot in which having to move never hurts.
        milnor: bool,
        /// Whether it is a dicot whose plays all have lengths of one parity.
        well_tempered: bool,
        /// Whether, throughout, a player with no move has the worst score that is still possible.
        guaranteed: bool,
        /// The mean of a Milnor game.
        mean: Option<f64>,
        /// For a Milnor game, the least tax on every move at which its two scores meet.
        temperature: Option<f64>,
    }
}

fn scores(
    solver: &mut PartSolver<'_>,
    position: &Position,
    out: &mut Out<'_, '_, ScoringRow>,
) -> Result<()> {
    let facts = solver.scoring_facts(position)?;
    let double = |column: &str, number: Option<Dyadic>| {
        number.map(|it| solver.job.double(column, it)).transpose()
    };
    out.push(&ScoringRow {
        left_score: facts.scores[Player::Left],
        right_score: facts.scores[Player::Right],
        dicot: facts.is_dicot,
        milnor: facts.is_milnor,
        well_tempered: facts.is_well_tempered,
        guaranteed: facts.is_guaranteed,
        mean: double("mean", facts.mean)?,
        temperature: double("temperature", facts.temperature)?,
    })
}

row! {
    struct CanonicalRow {
        /// The universe: `dicot` or `guaranteed`.
        modulo: &'static str,
        /// Two games are equal in the universe exactly when these texts are.
        canonical_form: String,
        /// Whether it plus its conjugate, which has the players exchanged, equals 0 in the
        /// universe.
        conjugate_cancels: bool,
        /// Whether it plus its negative, which has every score's sign changed, equals 0 in the
        /// universe.
        negative_cancels: bool,
    }
}

fn forms(
    solver: &mut PartSolver<'_>,
    position: &Position,
    out: &mut Out<'_, '_, CanonicalRow>,
) -> Result<()> {
    let form = solver.scoring_form(position)?;
    let engine = solver.engine();
    for (name, universe) in ScoringUniverse::WITH_CANONICAL_FORMS {
        if !engine.scoring().is_among(universe, form) {
            continue;
        }
        let canonical = engine.scoring().canonical(universe, form)?;
        let conjugate = engine.scoring().conjugate(canonical)?;
        let negative = engine.scoring().with_signs_changed(form)?;
        out.push(&CanonicalRow {
            modulo: name,
            canonical_form: engine.scoring().text(canonical)?,
            conjugate_cancels: cancels(engine, universe, canonical, conjugate)?,
            negative_cancels: cancels(engine, universe, canonical, negative)?,
        })?;
    }
    Ok(())
}

fn cancels(
    engine: &mut Engine,
    universe: ScoringUniverse,
    g: ScoringForm,
    other: ScoringForm,
) -> game::Result<bool> {
    if !engine.scoring().is_among(universe, other) {
        return Ok(false);
    }
    let other = engine.scoring().canonical(universe, other)?;
    let sum = engine.scoring().sum(g, other)?;
    let zero = engine.scoring().number(0)?;
    Ok(engine.scoring().compare(universe, sum, zero)? == Relation::Equal)
}
