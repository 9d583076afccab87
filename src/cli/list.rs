use anyhow::Result;
use clap::{Args, ValueEnum};

use super::options::Place;
use super::output::Stdout;
use super::project::Project;
use crate::census::{self, Census, Job, Population};
use crate::pipeline::BUILT_IN;
use crate::query::Answer;
use crate::report::export::{self, Format};
use crate::rulesets::kit::settings::{Key, Settings};
use crate::rulesets::{self, Game};

/// List the rulesets, the kinds of census, the built-in pipelines and the columns
#[derive(Args)]
#[command(after_help = "Examples:\n  cgt-census list\n  cgt-census list columns --format markdown")]
pub struct List {
    /// One list alone [default: all but keys and columns, which the others name in brief]
    topic: Option<Topic>,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Topic {
    Rulesets,
    Censuses,
    Pipelines,
    Keys,
    Columns,
}

impl List {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let topics = self.topic.map_or(vec![Topic::Rulesets, Topic::Censuses, Topic::Pipelines], |topic| vec![topic]);
        for (place, topic) in topics.into_iter().enumerate() {
            if place > 0 {
                out.line("")?;
            }
            export::write(&topic.table()?, self.format, out)?;
        }
        Ok(())
    }
}

impl Topic {
    fn table(self) -> Result<Answer> {
        let names = |keys: &[Key]| keys.iter().map(|key| key.name).collect::<Vec<_>>().join(", ");
        let censuses = || {
            census::ALL.iter().flat_map(|&census| {
                [census].into_iter().chain(census.companions.iter().map(|companion| companion.census))
            })
        };
        Ok(match self {
            Topic::Rulesets => Answer::of_text(
                ["ruleset", "example", "variant keys", "about"],
                rulesets::ALL
                    .iter()
                    .map(|entry| [entry.name, entry.example, &names(entry.keys), entry.about].map(str::to_owned)),
            ),
            Topic::Censuses => Answer::of_text(
                ["census", "ruleset", "one row for each, and its columns"],
                census::ALL.iter().map(|census| {
                    let columns: Vec<&str> = fields(census).iter().map(|field| field.name).collect();
                    [
                        census.name,
                        census.ruleset.unwrap_or("any with values"),
                        &format!("{}: {}", census.row, columns.join(", ")),
                    ]
                    .map(str::to_owned)
                }),
            ),
            Topic::Pipelines => {
                let row = |name: &str| {
                    let plan = Project::load(name, &Place::here())?.plan;
                    Ok([
                        name.to_owned(),
                        plan.tables.iter().map(|table| table.name.as_str()).collect::<Vec<_>>().join(", "),
                    ])
                };
                Answer::of_text(["pipeline", "tables"], BUILT_IN.into_iter().map(row).collect::<Result<Vec<_>>>()?)
            }
            Topic::Keys => {
                let owners = rulesets::ALL
                    .iter()
                    .map(|entry| (entry.name, entry.keys))
                    .chain(census::ALL.iter().map(|census| (census.name, census.keys)));
                let rows = owners.flat_map(|(owner, keys)| {
                    let row = move |(key, default): (&Key, Option<_>)| {
                        [
                            owner.to_owned(),
                            key.name.to_owned(),
                            default.map(ToString::to_string).unwrap_or_default(),
                            key.wants(),
                            key.meaning.to_owned(),
                        ]
                    };
                    Settings::defaults(keys).iter().map(row).collect::<Vec<_>>()
                });
                Answer::of_text(["ruleset or census", "key", "default", "must be", "meaning"], rows)
            }
            Topic::Columns => Answer::of_text(
                ["census", "column", "type", "meaning"],
                censuses().flat_map(|census| {
                    fields(census)
                        .into_iter()
                        .map(|field| [census.name, field.name, field.kind.name(), field.meaning].map(str::to_owned))
                }),
            ),
        })
    }
}

/// The columns of a census with every flag set, less those of a variant.
fn fields(census: &Census) -> Vec<crate::store::Field> {
    let mut options = Settings::defaults(census.keys);
    for key in census.keys {
        _ = options.set(key, key.read("true"));
    }
    let entry = rulesets::ALL[0];
    let game = Game::new(entry, Settings::defaults(&[])).expect("the first ruleset needs no variant");
    census.method.fields(&Job {
        game,
        population: Population::Sizes(0..=0),
        earlier: None,
        partners: Vec::new(),
        options,
        budget: 0,
    })
}
