//! The program, run as its users run it.

mod bad_input;
mod changed_plans;
mod counting;
mod engines;
mod eval;
mod exports;
mod facts;
mod faults;
mod games_in_sql;
mod heaps;
mod limits;
mod lists;
mod pictures;
mod populations;
mod positions;
mod quotients;
mod reference_games;
mod resume;
mod rule_files;
mod scoring;
mod slurm;
mod sql;
mod stored;
mod support;
mod verify;
mod winners;
