//! A script that is loaded, with the workers that serve it.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::ScriptFiles;
use super::channel::Channel;
use super::graph::{Loan, MoveGraph};
use super::session::Session;
use super::worker::Worker;

/// Makes one more channel to the script.
type Connect = Box<dyn Fn() -> Result<Box<dyn Channel>> + Send + Sync>;

/// What the script's functions show.
#[derive(Deserialize)]
pub(super) struct Abilities {
    pub about: String,
    /// The keys of a variant.
    pub defaults: Map<String, Value>,
    pub is_impartial: bool,
    pub is_scored: bool,
    pub has_sizes: bool,
    pub has_graphs: bool,
    pub has_neighbours: bool,
    pub has_notation: bool,
    pub has_shortcuts: bool,
}

pub struct Script {
    /// What messages call it.
    pub(super) name: String,
    pub(super) definition: String,
    pub(super) abilities: Abilities,
    pub(super) budget: u64,
    connect: Connect,
    graphs: MoveGraph,
}

impl Script {
    /// Runs the script's file. `budget` limits the time of each call, and the memory.
    pub fn start(files: ScriptFiles, is_made_impartial: bool, budget: u64) -> Result<Script> {
        let name = files.script.name.clone();
        let prefix = if is_made_impartial { "impartial:" } else { "" };
        let definition = format!("{prefix}{}", files.definition());
        let connect = move || -> Result<Box<dyn Channel>> {
            Ok(Box::new(Worker::start(&files, is_made_impartial, budget)?))
        };
        Ok(Script {
            definition,
            ..Script::through(&name, budget, Box::new(connect))?
        })
    }

    /// A game that is served in some other way. It has no digest, so no dataset can be made of it.
    pub fn through(name: &str, budget: u64, connect: Connect) -> Result<Script> {
        let mut session = Session::default();
        session.connect(name, connect()?);
        let abilities: Abilities = session.ask(&["describe"])?;
        Ok(Script {
            name: name.to_owned(),
            definition: String::new(),
            graphs: MoveGraph::new(abilities.is_impartial, session),
            abilities,
            budget,
            connect,
        })
    }

    pub(super) fn lend(&self) -> Loan<'_> {
        self.graphs.lend()
    }

    /// Readies a graph that is on loan, and starts its worker if it has none.
    pub(super) fn open(&self, graph: &MoveGraph, variant: &Value) -> Result<()> {
        let mut session = graph.session();
        if !session.is_connected() {
            session.connect(&self.name, (self.connect)()?);
        }
        session.open(variant)
    }
}
