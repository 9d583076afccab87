//! A census's input: the populations, and the table's settings.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::facts::{Fact, Selection, in_column};
use crate::game::Dyadic;
use crate::populations::{Member, Population, Work};
use crate::registration::Game;
use crate::settings::Settings;
use crate::solve::{Position, Sharing};

/// One size of one variant of a table, or several if its sizes belong together.
#[derive(Clone)]
pub struct Job {
    /// The place of the variant in the table's list.
    pub variant: usize,
    pub population: Arc<dyn Population>,
    /// The table's smaller sizes, for a census whose rows depend on them.
    pub earlier: Option<Arc<dyn Population>>,
    /// The second population of a table of pairs, in each of its variants.
    pub partners: Vec<Arc<dyn Population>>,
    pub options: Settings,
    pub facts: Selection,
    /// The census's columns that the table does not have.
    pub without: Vec<String>,
    /// The steps allowed for each position.
    pub budget: u64,
}

/// The address of one table's rules in one variant, and perhaps a size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SharingGroup(usize, Option<u32>);

impl Job {
    /// A job with one population and nothing else.
    pub fn new(
        population: Arc<dyn Population>,
        options: Settings,
        facts: Selection,
        budget: u64,
    ) -> Job {
        Job {
            variant: 0,
            population,
            earlier: None,
            partners: Vec::new(),
            options,
            facts,
            without: Vec::new(),
            budget,
        }
    }

    pub fn game(&self) -> &Game {
        self.population.game()
    }

    /// Its own, and then its partners.
    pub fn populations(&self) -> impl Iterator<Item = &Arc<dyn Population>> {
        std::iter::once(&self.population).chain(&self.partners)
    }

    /// The largest size, unless the positions are listed.
    pub fn size(&self) -> Option<u32> {
        self.population.sizes().map(|sizes| *sizes.end())
    }

    pub fn count(&self) -> Result<u128> {
        self.population.count()
    }

    /// Work that cannot be cut, and that gives a row for each size.
    pub fn work_by_size(&self, cost: u128) -> Work {
        Work {
            rows: Some(self.population.sizes().map_or(1, Iterator::count) as u128),
            ..Work::whole(cost)
        }
    }

    pub fn count_earlier(&self) -> Result<u128> {
        self.earlier.as_ref().map_or(Ok(0), |it| it.count())
    }

    pub fn count_partners(&self) -> Result<u128> {
        self.partners.iter().try_fold(0u128, |total, partner| {
            Ok(total.saturating_add(partner.count()?))
        })
    }

    pub fn earlier_members(&self) -> Result<Vec<Member>> {
        self.earlier
            .as_ref()
            .map_or(Ok(Vec::new()), |earlier| earlier.members())
    }

    /// Jobs that give the same can be solved one after another by one solver. A job with a budget
    /// gives none, since whether it is enough must not depend on what was solved before.
    pub fn sharing_group(&self) -> Option<SharingGroup> {
        if self.budget != u64::MAX || !self.facts.follow_from_values() {
            return None;
        }
        let rules = Arc::as_ptr(&self.game().rules).addr();
        match self.population.sharing() {
            Sharing::None => None,
            Sharing::OneSize => Some(SharingGroup(rules, self.size())),
            Sharing::AllSizes => Some(SharingGroup(rules, None)),
        }
    }

    /// Adds a fact by the name that a user typed.
    pub fn add_fact(&mut self, name: &str) -> Result<(), String> {
        let name = name.trim().to_lowercase();
        let fact = match self.facts.is_loopy {
            true => Fact::named_for_loopy_table(&name)?,
            false => Fact::named(&name, self.game().ruleset.play)?,
        };
        let name = &fact.field.name;
        if self.leaves_out(name) {
            return Err(format!("\"{name}\" is both added and left out"));
        }
        self.facts.add(fact);
        Ok(())
    }

    /// Whether a row says "unknown" where the budget ends. A script's positions may grow for ever.
    pub fn may_leave_unknown(&self) -> bool {
        self.facts.is_loopy && self.game().ruleset.is_script()
    }

    pub fn leaves_out(&self, column: &str) -> bool {
        self.without.iter().any(|name| name == column)
    }

    /// The cell of a column of doubles. It is of no meaning if the column is left out.
    pub fn double(&self, column: &str, number: Dyadic) -> Result<f64> {
        match self.leaves_out(column) {
            true => Ok(0.0),
            false => number.to_f64().with_context(|| in_column(column)),
        }
    }

    /// Refuses a listed position that is a sum.
    pub fn refuse_sums(&self, is_sum: fn(&Position) -> bool) -> Result<()> {
        let mut listed = self.populations().flat_map(|it| it.listed());
        if let Some(sum) = listed.find(|member| is_sum(&member.position)) {
            let text = &sum.position.text;
            bail!("\"{text}\" is a sum, and this census takes single positions");
        }
        Ok(())
    }

    /// The same job on a smaller population.
    pub fn smaller(&self) -> Option<Job> {
        let mut job = Job {
            population: self.population.smaller()?,
            ..self.clone()
        };
        let earlier_sizes = self.earlier.as_ref().and_then(|earlier| earlier.sizes());
        let first = earlier_sizes.map(|sizes| *sizes.start());
        let below = first.zip(job.size()).filter(|(first, size)| first < size);
        job.earlier = below.and_then(|(first, size)| job.population.of_sizes(first..=size - 1));
        Some(job)
    }

    /// All that the rows of one size depend on, after the census and the table's other sizes. A
    /// change of its spelling would make every stored part stale.
    pub fn fingerprint(&self) -> String {
        let mut lines = vec![
            self.options.definition(),
            self.game().fingerprint(),
            self.population.fingerprint(),
        ];
        for partner in &self.partners {
            let game = partner.game().fingerprint();
            lines.push(format!("with {game} {}", partner.fingerprint()));
            if let Some(sizes) = partner.sizes() {
                lines.push(format!("sizes {} to {}", sizes.start(), sizes.end()));
            }
        }
        lines.extend(self.facts.fingerprint());
        lines.extend(self.without.iter().map(|name| format!("without {name}")));
        lines.join("\n")
    }
}
