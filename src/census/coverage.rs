//! Which positions a table's rows speak for, as its manifest declares it.

use serde_json::{Map, Value};

use super::{Census, Job};
use crate::boards::shape::BOARD_KEYS;
use crate::boards::symmetry::Isometry;
use crate::settings::{Setting, Settings};
use crate::store::{Coverage, Field, Images, ImagesOf, Mirror, Turn, TurnGroup};

impl Census {
    /// There is a job for each variant. `output` is the table's place among the census's layouts.
    pub fn coverage(&self, jobs: &[Job], output: usize, fields: &[Field]) -> Coverage {
        let job = &jobs[0];
        let narrowed = narrowed_variants(jobs);
        let is_of_whole_sizes = self.shape_of(job).has_every_position(job)
            || !self.depends_on.takes_lists() && !has_column(fields, "position");
        let kind = job.population.kind().map(str::to_owned);
        Coverage {
            is_complete: output == 0 && narrowed.is_none() && is_of_whole_sizes,
            among: match job.population.search() {
                Some(_) => kind,
                None => narrowed.or(kind),
            },
            images: self.images(jobs, fields),
        }
    }

    fn images(&self, jobs: &[Job], fields: &[Field]) -> Option<Images> {
        let job = &jobs[0];
        let mut populations = jobs.iter().flat_map(Job::populations);
        let has_regions = populations.any(|population| population.symmetries().len() > 1);
        let (of, mut mirrors) = if has_regions {
            let groups = turn_groups(jobs);
            let mirrors = match has_column(fields, "images") {
                true => mirrors_of_regions(job, &groups),
                false => Vec::new(),
            };
            (ImagesOf::Regions(groups), mirrors)
        } else {
            (ImagesOf::Pairs, self.shape_of(job).exchange(job)?)
        };
        mirrors.retain(|it| has_column(fields, &it.column) && has_column(fields, &it.from));
        Some(Images { of, mirrors })
    }
}

fn has_column(fields: &[Field], name: &str) -> bool {
    fields.iter().any(|field| field.name == name)
}

/// The variants in words, if any leaves out some positions of its sizes.
fn narrowed_variants(jobs: &[Job]) -> Option<String> {
    let variants = Vec::from_iter(jobs.iter().map(|job| &job.game().variant));
    if !variants.iter().any(|variant| variant.narrows()) {
        return None;
    }
    let in_words = |variant: &&Settings| {
        let others = variant.without(BOARD_KEYS).definition();
        match variant.number("height").zip(variant.number("width")) {
            Some((height, width)) => format!("the {height}×{width} boards {others}"),
            None => format!("the positions with {variant}"),
        }
    };
    let words = variants.iter().map(in_words).map(|it| it.trim().to_owned());
    Some(Vec::from_iter(words).join(" and "))
}

fn turn_groups(jobs: &[Job]) -> Vec<TurnGroup> {
    let turn = |&(isometry, negates): &(Isometry, bool)| Turn {
        reverses_columns: isometry.reverses_columns,
        reverses_rows: isometry.reverses_rows,
        transposes: isometry.transposes,
        negates,
    };
    let group = |job: &Job| TurnGroup {
        variant: cells_of(&job.game().variant),
        turns: job.population.symmetries().iter().map(turn).collect(),
    };
    let mut groups = Vec::from_iter(jobs.iter().map(group));
    if groups.iter().all(|group| group.turns == groups[0].turns) {
        groups.truncate(1);
        groups[0].variant.clear();
    }
    groups
}

fn cells_of(variant: &Settings) -> Map<String, Value> {
    let cell = |setting: &Setting| match *setting {
        Setting::Flag(flag) => flag.into(),
        Setting::Number(number) => number.into(),
        _ => setting.to_string().into(),
    };
    let set = variant.iter().filter_map(|(key, it)| Some((key, it?)));
    set.map(|(key, setting)| (key.name.to_string(), cell(setting)))
        .collect()
}

/// A census's own columns are not among them: only facts say how they change.
fn mirrors_of_regions(job: &Job, groups: &[TurnGroup]) -> Vec<Mirror> {
    let keys = job.game().variant.iter().map(|(key, _)| &*key.name);
    let mut mirrors = Vec::from_iter(keys.chain(["size", "position"]).map(Mirror::same));
    let mut turns = groups.iter().flat_map(|group| &group.turns);
    mirrors.extend(job.facts.mirrors(turns.any(|turn| turn.negates)));
    mirrors
}
