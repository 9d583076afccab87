//! One variant of a script, as a ruleset: reading its positions, and listing them by size.

use std::any::TypeId;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Error, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use smallvec::smallvec;

use super::Script;
use super::channel::Unreadable;
use super::solver::{ScriptSolver, ScriptTerm};
use crate::boards::graph::{Graph, GraphMeasures};
use crate::boards::graph6::GraphEncoding;
use crate::game::scoring::ScoringForm;
use crate::game::{Engine, Form, ParseError};
use crate::input::check_sql_name;
use crate::locks::locked;
use crate::registration::{Description, Registration, Spelling};
use crate::settings::{Key, Setting, Settings};
use crate::solve::{AnyRuleset, AnySolver, MOST_TERMS, Play, Position, Sharing, outer_pieces};

const SIZES: RangeInclusive<u32> = 0..=1_000_000;
/// Of all the sizes of one variant. They are held in memory.
const MOST_POSITIONS: usize = 4_000_000;
/// So many texts are read in one request.
const READ_TOGETHER: usize = 4096;
/// As in `server.py`, a text that starts with this stands for an object of the Python package.
const OBJECT: char = '\0';

/// A position's text, and its columns.
type TextAndColumns = (String, Vec<(String, Value)>);

/// `name` is what reports call the ruleset.
pub fn registration(name: &str, script: Arc<Script>) -> Registration {
    let abilities = &script.abilities;
    let key = |(name, default): (&String, &Value)| {
        Key::like(name, "A keyword of the script.", setting(default))
    };
    let keys = Vec::from_iter(abilities.defaults.iter().map(key));
    let about = abilities.about.clone();
    let description = Description {
        name,
        about: &about,
        example: "",
        keys: &keys,
        spelling: Spelling::Script,
        revision: 1,
    };
    let play = if abilities.is_scored {
        Play::Scored
    } else {
        Play::LastMove
    };
    let definition = script.definition.clone();
    let columns = Arc::default();
    let mut registration = Registration::new(description, move |variant| {
        Ok(ScriptRules {
            variant: as_json(variant),
            script: script.clone(),
            columns: Arc::clone(&columns),
            sizes: Mutex::default(),
            read_ahead: Mutex::default(),
        })
    });
    registration.play = play;
    registration.defined_by(definition)
}

fn setting(json: &Value) -> Option<Setting> {
    Some(match json {
        Value::Bool(flag) => Setting::Flag(*flag),
        Value::String(text) => Setting::Text(text.clone()),
        Value::Array(items) => Setting::Numbers(items.iter().filter_map(Value::as_i64).collect()),
        _ => Setting::Number(json.as_i64()?),
    })
}

fn as_json(variant: &Settings) -> Value {
    let entry = |(key, setting): (&Key, Option<&Setting>)| {
        let json: Value = match setting?.clone() {
            Setting::Flag(flag) => flag.into(),
            Setting::Number(number) => number.into(),
            Setting::Numbers(numbers) => numbers.into(),
            Setting::Text(text) => text.into(),
        };
        Some((key.name.to_string(), json))
    };
    variant.iter().filter_map(entry).collect()
}

struct ScriptRules {
    script: Arc<Script>,
    variant: Value,
    /// The first position that is read, in any variant, decides them.
    columns: Arc<OnceLock<Vec<Key>>>,
    sizes: Mutex<ListedSizes>,
    read_ahead: Mutex<HashMap<ScriptTerm, TextAndColumns>>,
}

#[derive(Default)]
struct ListedSizes {
    positions: HashMap<u32, Vec<Position>>,
    total: usize,
}

impl ScriptRules {
    fn ask<T: DeserializeOwned>(&self, request: &impl serde::Serialize) -> Result<T> {
        let loan = self.script.lend();
        self.script.open(loan.0, &self.variant)?;
        loan.0.session().ask(request)
    }

    /// In a notation of the script's own, only a `+` between spaces makes a sum.
    fn written_terms<'t>(&self, text: &'t str) -> Vec<&'t str> {
        match self.script.abilities.has_notation {
            _ if text.starts_with(OBJECT) => vec![text],
            true => text.split(" + ").map(str::trim).collect(),
            false => outer_pieces(text, '+').map(str::trim).collect(),
        }
    }

    /// With its graph, or with why it is none, if the script takes graphs.
    fn term(&self, text: &str) -> (ScriptTerm, Option<Result<Graph, ParseError>>) {
        let graph = self
            .script
            .abilities
            .has_graphs
            .then(|| GraphEncoding::Graph6.read(text));
        let term = match &graph {
            Some(Ok(graph)) => ScriptTerm::Graph(graph.order(), graph.edges().collect()),
            _ => ScriptTerm::Text(text.to_owned()),
        };
        (term, graph)
    }

    fn read_term(&self, written: &str) -> Result<Position> {
        let (term, graph) = self.term(written);
        let known = locked(&self.read_ahead).remove(&term);
        let listing = known.map_or_else(|| self.ask(&("read", &term)), Ok);
        let (mut text, columns) = listing.map_err(|error| match (error.downcast(), &graph) {
            (Ok(Unreadable(cause)), Some(Err(as_graph))) => {
                let cause = format!("as a graph, {}; otherwise, {cause}", as_graph.cause());
                ParseError::new(written, as_graph.at(), cause).into()
            }
            (Ok(Unreadable(cause)), _) => ParseError::new(written, 0, cause).into(),
            (Err(other), _) => other,
        })?;
        let graph = graph.and_then(Result::ok);
        if let Some(graph) = &graph {
            text.clear();
            GraphEncoding::Graph6.print(graph, &mut text);
        }
        let mut position = self.listed(term, (text, columns), None)?;
        position.graph = graph.as_ref().map(Graph::measures);
        Ok(position)
    }

    fn listed(
        &self,
        term: ScriptTerm,
        (text, columns): TextAndColumns,
        size: Option<i64>,
    ) -> Result<Position> {
        let cells = self.cells(&columns);
        let cells =
            cells.with_context(|| format!("{}: in columns({text:.80})", self.script.name))?;
        let mut position = Position::new(smallvec![term], text, size);
        position.cells = cells;
        Ok(position)
    }

    fn cells(&self, columns: &[(String, Value)]) -> Result<Vec<Option<Setting>>> {
        let key = |(name, cell): &(String, Value)| {
            Key::like(name, "A column of the script.", setting(cell))
        };
        for (name, _) in columns.iter().filter(|_| self.columns.get().is_none()) {
            check_sql_name(name, "column").map_err(Error::msg)?;
        }
        let keys = self
            .columns
            .get_or_init(|| columns.iter().map(key).collect());
        let cell = |key: &Key| {
            let (_, cell) = columns.iter().find(|(name, _)| *name == key.name)?;
            setting(cell).filter(|it| key.allows(it))
        };
        let cells = Vec::from_iter(keys.iter().map(cell));
        let described = |key: &Key| format!("{} ({})", key.name, key.wants());
        ensure!(
            columns.len() == keys.len() && cells.iter().all(Option::is_some),
            "every position needs the same names, with cells of the same types. This one has {}, and the first had {}",
            Value::from_iter(columns.iter().cloned()),
            Vec::from_iter(keys.iter().map(described)).join(", ")
        );
        Ok(cells)
    }
}

impl AnyRuleset for ScriptRules {
    fn term_type() -> TypeId {
        TypeId::of::<ScriptTerm>()
    }

    fn is_declared_impartial(&self) -> bool {
        self.script.abilities.is_impartial
    }

    fn read(&self, _: &mut Engine, text: &str) -> Result<Position> {
        let written = self.written_terms(text);
        ensure!(
            written.len() <= MOST_TERMS,
            "the sum has more terms than the limit of {MOST_TERMS}"
        );
        let mut terms = written
            .into_iter()
            .map(|it| self.read_term(it))
            .collect::<Result<Vec<_>>>()?;
        if terms.len() == 1 {
            return Ok(terms.remove(0));
        }
        let text = Vec::from_iter(terms.iter().map(|it| it.text.as_str())).join(" + ");
        let all = terms
            .iter()
            .flat_map(Position::terms::<ScriptTerm>)
            .cloned();
        let mut sum = Position::new(all.collect(), text, None);
        sum.cells = vec![None; terms[0].cells.len()];
        sum.graph = GraphMeasures::of_all(terms.iter().map(|it| it.graph));
        Ok(sum)
    }

    fn read_ahead(&self, texts: &[String]) -> Result<()> {
        let written = texts.iter().flat_map(|text| self.written_terms(text));
        let terms = Vec::from_iter(written.map(|it| self.term(it).0));
        for batch in terms.chunks(READ_TOGETHER) {
            let listings: Vec<TextAndColumns> = self.ask(&("read_ahead", batch))?;
            let has_failed = listings.len() < batch.len();
            locked(&self.read_ahead).extend(batch.iter().cloned().zip(listings));
            if has_failed {
                break;
            }
        }
        Ok(())
    }

    fn own_columns(&self) -> &[Key] {
        self.columns.get().map_or(&[], Vec::as_slice)
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        match self.script.abilities.is_scored {
            true => Box::new(ScriptSolver::<ScoringForm>::new(
                &self.script,
                &self.variant,
            )),
            false => Box::new(ScriptSolver::<Form>::new(&self.script, &self.variant)),
        }
    }

    fn numbered_sizes(&self) -> Option<RangeInclusive<u32>> {
        self.script.abilities.has_sizes.then_some(SIZES)
    }

    fn count_of(&self, size: u32) -> Result<u128> {
        let mut sizes = locked(&self.sizes);
        if !sizes.positions.contains_key(&size) {
            let listings: Option<Vec<TextAndColumns>> =
                self.ask(&("positions", size, MOST_POSITIONS - sizes.total))?;
            let listings = listings.with_context(|| {
                let name = &self.script.name;
                format!("{name}: the sizes up to {size} have more positions than the limit of {MOST_POSITIONS}")
            })?;
            let listed = |it: TextAndColumns| {
                self.listed(ScriptTerm::Text(it.0.clone()), it, Some(size.into()))
            };
            let positions = listings
                .into_iter()
                .map(listed)
                .collect::<Result<Vec<_>>>()?;
            sizes.total += positions.len();
            sizes.positions.insert(size, positions);
        }
        Ok(sizes.positions[&size].len() as u128)
    }

    fn position(&self, size: u32, ordinal: u64) -> Option<Position> {
        Some(locked(&self.sizes).positions[&size][ordinal as usize].clone())
    }

    fn has_neighbours(&self) -> bool {
        self.script.abilities.has_neighbours
    }

    fn neighbours(&self, position: &Position) -> Result<Vec<String>> {
        self.ask(&("neighbours", &position.terms::<ScriptTerm>()[0]))
    }

    fn sharing_at(&self, _: u32) -> Sharing {
        Sharing::AllSizes
    }
}
