use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::options::{BudgetFlag, RulesetFlags};
use super::output::Stdout;
use crate::input::{List, ListRow, Source, read_positions, refuse_bad_bytes};
use crate::progress::{StepCounter, note};
use crate::query::Answer;
use crate::questions::{Columns, ListTable};
use crate::registration::Game;
use crate::report::export::{self, Csv, Format};
use crate::store::{Cell, Type};

/// Solve a list of positions, in order, with the columns of their census
#[derive(Args)]
#[command(after_help = "\
FILE has one position on each line, or is a CSV or TSV file with a `position` column.

Examples:
  echo 'T.TF.' | cgt-census solve toads-and-frogs - --variant jump=false
  echo 'xxo + xo' | cgt-census solve clobber - --facts atomic_weight,birthday
  echo 'xoxoxo|oxoxox|xoxoxo' | cgt-census solve clobber - --outcome-only
  echo 'TT.F.F' | cgt-census solve backsliding-toads-and-frogs - --loopy
  echo '-2 1 3 1 -2' | cgt-census solve take-ends - --format csv")]
pub struct SolveCommand {
    #[command(flatten)]
    rules: RulesetFlags,
    /// The list; - is standard input
    file: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Add these columns; `cgt-census list facts` names them
    #[arg(long, value_name = "FACT,...", value_delimiter = ',')]
    facts: Vec<String>,
    /// Leave out these columns, such as one whose numbers no double holds
    #[arg(long, value_name = "FACT,...", value_delimiter = ',')]
    without: Vec<String>,
    /// Carry the list's other columns along, as text
    #[arg(long)]
    keep: bool,
    /// Find only who wins, by a search that needs no value and so reaches larger positions
    #[arg(long)]
    outcome_only: bool,
    /// Let play go on for ever: give the outcome with draws, the kind, the onside and the offside
    #[arg(long)]
    loopy: bool,
    /// Add the column misere_outcome and, unless only outcomes are asked for, dead_ending
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    pub(super) budget: BudgetFlag,
}

impl SolveCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let game = self.rules.game(&self.budget)?;
        let asked = Columns {
            facts: self.facts.clone(),
            without: self.without.clone(),
            outcome_only: self.outcome_only,
            loopy: self.loopy,
            misere: self.misere,
        };
        // Bad flags are refused before any input is awaited. A script's columns show only after it.
        ListTable::new(&game, &asked, self.budget.steps)?;
        let list = self.read(&game)?;
        let table = ListTable::new(&game, &asked, self.budget.steps)?;
        let mut columns = table.columns.clone();
        let kept = match self.keep {
            true => keep(&list, &mut columns)?,
            false => Vec::new(),
        };
        let solve = |take: &mut dyn FnMut(Vec<Cell>) -> Result<()>| {
            let positions = list.rows.iter().map(|row| row.position.clone());
            let place = |index: usize| format!("{}:{}", list.name, list.rows[index].line);
            let counter = StepCounter::start(self.budget.steps);
            table.solve(positions, place, |index, mut row| {
                row.extend(kept.get(index).into_iter().flatten().cloned());
                counter.answer(|| take(row))
            })
        };
        let mut answer = Answer::from_rows(columns, Vec::new());
        if let Format::Csv | Format::Spreadsheet = self.format {
            let mut csv = Csv::new(&answer, self.format, out)?;
            return solve(&mut |row| csv.write(&row).and_then(|()| csv.flush()));
        }
        let mut rows = Vec::new();
        solve(&mut |row| {
            rows.push(row);
            Ok(())
        })?;
        answer = Answer::from_rows(answer.columns, rows);
        export::write(&answer, self.format, out)
    }

    fn read(&self, game: &Game) -> Result<List> {
        let source = if self.file == Path::new("-") {
            Source::from_reader("stdin", std::io::stdin())?
        } else {
            Source::read(&self.file)?
        };
        let (list, notes) = read_positions(&source, game, self.budget.steps)?;
        notes.iter().for_each(note);
        Ok(list)
    }
}

/// Adds the list's other columns to ours, and gives each row's cells under them.
fn keep(list: &List, columns: &mut Vec<(String, Type)>) -> Result<Vec<Vec<Cell>>> {
    let file = &list.name;
    for written in &list.columns {
        refuse_bad_bytes(written).with_context(|| format!("{file}: in the header"))?;
        let mut name = match written.as_str() {
            "" => "unnamed".to_owned(),
            _ => written.clone(),
        };
        // SQL does not tell letter cases apart.
        while columns.iter().any(|it| it.0.eq_ignore_ascii_case(&name)) {
            name = format!("listed_{name}");
        }
        if name != *written {
            note(format!(
                "{file}: the column \"{written}\" is kept as \"{name}\""
            ));
        }
        columns.push((name, Type::Text));
    }
    let cells = |row: &ListRow| {
        let place = || format!("{file}:{}", row.line);
        let Some(others) = &row.others else {
            bail!(
                "{}: this row has more fields than the header; name each column, \
                 and put quotes around a field that holds the separator",
                place()
            );
        };
        refuse_bad_bytes(&others.concat()).with_context(place)?;
        let cell = |column: usize| match others.get(column) {
            Some(text) if !text.is_empty() => Cell::Text(text.clone()),
            _ => Cell::Null,
        };
        Ok((0..list.columns.len()).map(cell).collect())
    };
    list.rows.iter().map(cells).collect()
}
