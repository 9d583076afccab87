use anyhow::{Result, ensure};
use clap::Args;

use super::output::Stdout;
use crate::questions::lists::Topic;
use crate::report::export::{self, Format};

/// List the rulesets, the kinds of census, the built-in pipelines, the facts and the columns
#[derive(Args)]
#[command(
    after_help = "Examples:\n  cgt-census list\n  cgt-census list facts\n  cgt-census list columns --format markdown"
)]
pub struct ListCommand {
    /// One list alone [default: rulesets, censuses and pipelines]
    topic: Option<Topic>,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
}

impl ListCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        ensure!(
            self.topic.is_some() || self.format != Format::Parquet,
            "a Parquet file holds one table; name a topic"
        );
        let topics = match self.topic {
            Some(topic) => vec![topic],
            None => vec![Topic::Rulesets, Topic::Censuses, Topic::Pipelines],
        };
        for (place, topic) in topics.into_iter().enumerate() {
            if place > 0 {
                out.line("")?;
            }
            export::write(&topic.table()?, self.format, out)?;
        }
        Ok(())
    }
}
