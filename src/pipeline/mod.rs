//! From a pipeline file to a validated plan, and from the plan to Parquet parts.

mod audit;
mod certificates;
mod family;
mod files;
mod forecast;
mod inventory;
mod jobs;
mod machine;
mod named;
mod plan;
mod populations;
mod repeats;
mod run;
mod stored_forms;
mod tables;
mod tasks;
#[cfg(test)]
mod tests;
mod vary;
mod verify;

pub use audit::{Complete, listed};
pub use files::{BUILT_IN, ESSAYS, Files, is_safe_name};
pub use forecast::{Effort, Needs, forecast};
pub use inventory::Inventory;
pub use machine::{Admission, Machine};
pub use plan::{Part, Plan, Table};
pub use tasks::Shard;
pub use vary::Changes;
#[cfg(feature = "python")]
pub use verify::engine_error;
pub use verify::{Sampled, is_over_budget};
