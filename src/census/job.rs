//! A census's input: one variant of a game, and which of its positions are meant.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::game::{Engine, Form, Method, Value};
use crate::rulesets::Game;
use crate::rulesets::kit::settings::Settings;
use crate::rulesets::kit::{Member, Session};
use crate::store::Holds;

#[derive(Clone)]
pub enum Population {
    /// Every position of these sizes.
    Sizes(RangeInclusive<u32>),
    /// The positions that a user listed.
    Listed(Arc<[Member]>),
}

impl Population {
    pub fn count(&self, game: &Game) -> Result<u128> {
        match self {
            Population::Listed(members) => Ok(members.len() as u128),
            Population::Sizes(sizes) => {
                sizes.clone().try_fold(0u128, |total, size| Ok(total.saturating_add(game.rules.count(size)?)))
            }
        }
    }

    /// The members at these places, by size and then ordinal. Places past the end are left out.
    pub fn members_at(&self, game: &Game, places: Range<u64>) -> Result<Vec<Member>> {
        let sizes = match self {
            Population::Listed(members) => {
                return Ok(members.iter().take(places.end as usize).skip(places.start as usize).cloned().collect());
            }
            Population::Sizes(sizes) => sizes.clone(),
        };
        let (mut members, mut before) = (Vec::new(), 0u64);
        for size in sizes {
            let count = u64::try_from(game.rules.count(size)?).unwrap_or(u64::MAX);
            members.extend((places.start.saturating_sub(before)..places.end.saturating_sub(before).min(count)).map(
                |ordinal| Member {
                    size: size.into(),
                    ordinal: Some(ordinal as i64),
                    position: game.rules.nth(size, ordinal),
                    dimensions: Vec::new(),
                },
            ));
            before = before.saturating_add(count);
        }
        Ok(members)
    }

    pub fn members(&self, game: &Game) -> Result<Vec<Member>> {
        self.members_at(game, 0..u64::MAX)
    }

    /// Whether the members' texts are games. Those that are numbered are canonical forms.
    pub fn holds(&self, game: &Game) -> Holds {
        match self {
            _ if !game.is_in_notation() => Holds::Plain,
            Population::Sizes(_) => Holds::Values,
            Population::Listed(_) => Holds::Trees,
        }
    }

    /// A text that differs whenever the members do.
    pub fn definition(&self) -> String {
        match self {
            Population::Sizes(sizes) => format!("sizes {} to {}", sizes.start(), sizes.end()),
            Population::Listed(members) => {
                format!("games {}", members.iter().map(|member| member.position.as_str()).collect::<Vec<_>>().join(";"))
            }
        }
    }
}

/// The second population of a table of pairs.
#[derive(Clone)]
pub struct Partner {
    pub game: Game,
    pub population: Population,
}

/// One size of one variant of a table, or all of that variant if its sizes belong together.
#[derive(Clone)]
pub struct Job {
    pub game: Game,
    pub population: Population,
    /// The table's smaller sizes, for a census whose rows depend on them.
    pub earlier: Option<Population>,
    pub partners: Vec<Partner>,
    pub options: Settings,
    /// The steps allowed for each position.
    pub budget: u64,
}

impl Job {
    pub fn count(&self) -> Result<u128> {
        self.population.count(&self.game)
    }

    pub fn count_earlier(&self) -> Result<u128> {
        self.earlier.as_ref().map_or(Ok(0), |earlier| earlier.count(&self.game))
    }

    pub fn earlier_members(&self) -> Result<Vec<Member>> {
        self.earlier.as_ref().map_or(Ok(Vec::new()), |earlier| earlier.members(&self.game))
    }

    pub fn count_partners(&self) -> Result<u128> {
        self.partners
            .iter()
            .try_fold(0u128, |total, partner| Ok(total.saturating_add(partner.population.count(&partner.game)?)))
    }

    /// Refuses a listed position that is a sum.
    pub fn single_positions(&self) -> Result<()> {
        for population in self.partners.iter().map(|partner| &partner.population).chain([&self.population]) {
            if let Population::Listed(members) = population
                && let Some(sum) = members.iter().find(|member| member.position.contains('+'))
            {
                bail!("\"{}\" is a sum, and this census takes single positions", sum.position);
            }
        }
        Ok(())
    }

    /// The same job on the next smaller size or board, or on half of its list.
    pub fn smaller(&self) -> Option<Job> {
        let sizes = match &self.population {
            Population::Sizes(sizes) => sizes,
            Population::Listed(members) => {
                let half = Population::Listed(members.iter().step_by(2).cloned().collect());
                return (members.len() > 1).then(|| Job { population: half, ..self.clone() });
            }
        };
        if let Some(game) = self.game.on_smaller_board() {
            return Some(Job { population: Population::Sizes(game.rules.sizes()?), game, ..self.clone() });
        }
        let last =
            sizes.end().checked_sub(1).filter(|last| self.game.rules.sizes().is_some_and(|all| all.contains(last)))?;
        let earlier = match &self.earlier {
            Some(Population::Sizes(earlier)) if *earlier.start() < last => {
                Some(Population::Sizes(*earlier.start()..=last - 1))
            }
            _ => None,
        };
        Some(Job { population: Population::Sizes(last.min(*sizes.start())..=last), earlier, ..self.clone() })
    }

    /// The largest size, unless the positions are listed.
    pub fn size(&self) -> Option<u32> {
        if let Population::Sizes(sizes) = &self.population { Some(*sizes.end()) } else { None }
    }
}

/// Names the position at which a job failed.
#[derive(Debug, thiserror::Error)]
#[error("in the position \"{}\"", self.0.chars().take(80).collect::<String>())]
pub struct AtMember(pub String);

/// The engine and solver for one piece of a job.
pub struct Work<'a> {
    pub job: &'a Job,
    pub engine: Engine,
    /// The offsets of the rows that a plain run is asked about.
    pub sample: &'a [u64],
    sessions: Vec<Option<Box<dyn Session + 'a>>>,
    current: usize,
}

impl<'a> Work<'a> {
    pub fn new(job: &'a Job) -> Work<'a> {
        let games = std::iter::once(&job.game).chain(job.partners.iter().map(|partner| &partner.game));
        let sessions = games.map(|game| game.rules.session()).collect();
        Work { job, engine: Engine::with_budget(job.budget), sample: &[], sessions, current: 0 }
    }

    /// Work that takes no shortcuts, to check the rows at the offsets `sample`.
    pub fn plain(job: &'a Job, sample: &'a [u64]) -> Work<'a> {
        let mut work = Work { sample, ..Work::new(job) };
        work.engine.method = Method::Plain;
        work
    }

    /// The same work with nothing remembered.
    pub fn afresh(&self) -> Work<'a> {
        let mut work = if self.is_plain() { Work::plain(self.job, self.sample) } else { Work::new(self.job) };
        work.engine.limit_all_work(self.engine.steps_in_hand());
        work
    }

    pub fn positions_solved(&self) -> u64 {
        self.sessions.iter().flatten().map(|session| session.positions_solved()).sum()
    }

    pub fn is_plain(&self) -> bool {
        self.engine.method == Method::Plain
    }

    pub fn session(&mut self) -> (&mut Engine, &mut (dyn Session + 'a)) {
        (
            &mut self.engine,
            self.sessions[self.current].as_deref_mut().expect("the plan gave this census a game with values"),
        )
    }

    pub fn value(&mut self, position: &str) -> Result<Value> {
        let (engine, session) = self.session();
        session.value(engine, position)
    }

    pub fn form(&mut self, position: &str) -> Result<Form> {
        let (engine, session) = self.session();
        session.form(engine, position)
    }

    /// Does something about one position, on a fresh budget. An error names the position.
    pub fn on<T>(&mut self, member: &Member, task: impl FnOnce(&mut Self, &Member) -> Result<T>) -> Result<T> {
        self.engine.set_budget(self.job.budget);
        task(self, member).with_context(|| AtMember(member.position.clone()))
    }

    /// Does something about each position of the second population, with its own game's solver.
    pub fn on_partners<T>(&mut self, task: impl Fn(&mut Self, &Member, &Game) -> Result<T>) -> Result<Vec<T>> {
        let mut results = Vec::new();
        for (index, partner) in self.job.partners.iter().enumerate() {
            self.current = 1 + index;
            for member in partner.population.members(&partner.game)? {
                results.push(self.on(&member, |work, member| task(work, member, &partner.game))?);
            }
        }
        self.current = 0;
        Ok(results)
    }
}
