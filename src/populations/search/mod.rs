//! The positions that a seeded search tries, as it looks for the greatest value of an objective.
//!
//! There is one search, in [`explorer`] and [`frontier`]. Each kind of position says only what a
//! small change is, as a [`Neighbourhood`].

mod boards;
mod explorer;
mod frontier;
mod graphs;
mod neighbourhood;
mod regions;
mod scripted;
mod settings;

use std::any::Any;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

pub use settings::{SEED, SearchSettings};

use super::{Listed, Member, Population};
use crate::boards::shape::{BoardShape, MOST_CELLS};
use crate::game::Engine;
use crate::registration::{Game, Spelling};
use crate::store::{Field, Holds, Type};
use explorer::{Explorer, member};
use neighbourhood::Neighbourhood;

/// Raise this when a change alters what a search tries, so that stored parts become stale.
const REVISION: u32 = 1;

pub struct SearchPopulation {
    game: Game,
    neighbourhood: Box<dyn Neighbourhood>,
    settings: SearchSettings,
}

impl SearchPopulation {
    pub fn new(game: Game, mut settings: SearchSettings) -> Result<SearchPopulation> {
        let shape = BoardShape::of(&game.variant).ok();
        let shape = shape.filter(|_| game.board_sides().next().is_some());
        if let Some(cells) = shape.map(BoardShape::cells) {
            let sizes = settings.sizes.replace(cells..=cells);
            ensure!(
                sizes.is_none_or(|sizes| sizes.contains(&cells)),
                "the variant's boards have {cells} cells; leave \"size\" out"
            );
        }
        let search = SearchPopulation {
            neighbourhood: neighbourhood_of(&game, shape, &settings)?,
            game,
            settings,
        };
        // This also lets a script show its own columns.
        search.explorer(false).first_positions()?;
        Ok(search)
    }

    /// A run of the search, from its start.
    pub fn explorer(&self, merges_images: bool) -> Explorer<'_> {
        Explorer::new(
            &self.game,
            &*self.neighbourhood,
            &self.settings,
            merges_images,
        )
    }

    pub fn is_of_graphs(&self) -> bool {
        self.neighbourhood.is_of_graphs()
    }

    /// Whether it may take a position and one with the negative game for images of each other.
    pub fn has_negating_images(&self) -> bool {
        self.neighbourhood.has_negating_images()
    }

    /// A list of the one position that a stored row has, so that it can be solved again.
    pub fn tried(&self, text: &str, step: i64) -> Result<Arc<dyn Population>> {
        let mut position = self.game.rules.read(&mut Engine::new(), text)?;
        position.size = self.neighbourhood.recognise(text).and_then(|it| it.size);
        Ok(Arc::new(Listed {
            game: self.game.clone(),
            members: vec![member(position, step)],
            fields: self.fields(),
            description: None,
        }))
    }
}

/// `shape` is that of the variant's boards, if it has one.
fn neighbourhood_of(
    game: &Game,
    shape: Option<BoardShape>,
    settings: &SearchSettings,
) -> Result<Box<dyn Neighbourhood>> {
    let ruleset = &game.ruleset;
    if game.rules.has_neighbours() {
        return Ok(Box::new(scripted::ScriptChanges::of(game, settings)?));
    }
    let neighbourhood: Box<dyn Neighbourhood> = match ruleset.spelling {
        Spelling::BoardsWithHoles if shape.is_none() => Box::new(regions::RegionChanges::of(game)),
        _ if !ruleset.letters.is_empty() => Box::new(boards::BoardChanges::of(ruleset, shape)),
        _ if game
            .rules
            .read(&mut Engine::new(), "path(2)")
            .is_ok_and(|it| it.graph.is_some()) =>
        {
            Box::new(graphs::GraphChanges)
        }
        Spelling::Script => bail!(
            "a search needs the function neighbours(position) in {}, to give its small changes",
            ruleset.name
        ),
        _ => bail!(
            "a search is over regions, boards, strips or undirected graphs, and {} has none of them; \
             write it as a script, with the function neighbours(position)",
            ruleset.name
        ),
    };
    let sizes = settings.sizes.as_ref();
    let sizes = sizes.context("a search needs sizes, as in size = { from = 3, to = 14 }")?;
    ensure!(
        *sizes.start() >= 1 && *sizes.end() as usize <= MOST_CELLS,
        "the size of a search must be from 1 to the limit of {MOST_CELLS}"
    );
    Ok(neighbourhood)
}

impl dyn Population {
    /// If its members are found as they are solved: the search that finds them.
    pub fn search(&self) -> Option<&SearchPopulation> {
        (self as &dyn Any).downcast_ref()
    }
}

impl Population for SearchPopulation {
    fn game(&self) -> &Game {
        &self.game
    }

    fn count(&self) -> Result<u128> {
        Ok(self.settings.steps.into())
    }

    fn members_at(&self, _: Range<u64>) -> Result<Vec<Member>> {
        bail!("the positions of a search are known only as it runs")
    }

    fn fingerprint(&self) -> String {
        let SearchSettings {
            sizes,
            starts,
            steps,
            budget,
        } = &self.settings;
        let starts = Vec::from_iter(starts.iter().map(|it| it.text.as_str())).join(";");
        let sizes = sizes.as_ref().map_or(String::new(), |sizes| {
            format!("{} to {}", sizes.start(), sizes.end())
        });
        format!("search {REVISION} sizes {sizes} steps {steps} budget {budget} from {starts}")
    }

    fn holds(&self) -> Holds {
        Holds::Plain
    }

    fn smaller(&self) -> Option<Arc<dyn Population>> {
        None
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.settings.sizes.clone()
    }

    fn fields(&self) -> Vec<Field> {
        let meaning = "The step of the search at which it was tried, from 1.";
        vec![Field::new("step", meaning, Type::Integer)]
    }

    fn description(&self) -> Option<String> {
        Some(format!("a search of {} steps", self.settings.steps))
    }

    fn kind(&self) -> Option<&str> {
        Some("the positions that a search tried")
    }
}
