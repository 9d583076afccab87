//! A column of games that a user defines by an expression in the row's other columns.

use anyhow::{Result, ensure};

use super::{Fact, Found};
use crate::game::notation::can_name;
use crate::game::{Calculator, Engine, Formula, FormulaError};
use crate::populations::{Label, Population};
use crate::settings::{Accepts, Setting};
use crate::solve::Solution;
use crate::store::{Field, Holds, Type};

const TRIAL_BUDGET: u64 = 100_000;

/// A column that an expression can name.
#[derive(Clone)]
enum Operand {
    Size,
    Ordinal,
    /// A key of the variant, unless the position fixes it.
    Key {
        name: String,
        setting: Option<i64>,
    },
    /// One of the population's own columns, by its place.
    Number(usize),
    /// One of the game's own columns, by its place.
    Cell(usize),
    Fact(&'static Fact),
    /// An earlier definition, by its place.
    Defined(usize),
}

#[derive(Clone)]
pub struct Definition {
    pub field: Field,
    /// The expression, with each run of white space as one space.
    text: String,
    formula: Formula,
    /// The names that the formula was read with, and what each stands for.
    names: Vec<String>,
    operands: Vec<Operand>,
}

/// The columns of a table that come before a definition.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub facts: &'a [&'static Fact],
    pub definitions: &'a [Definition],
}

impl Earlier<'_> {
    pub fn fields(self) -> Vec<Field> {
        let facts = self.facts.iter().map(|fact| &fact.field);
        let defined = self.definitions.iter().map(|it| &it.field);
        facts.chain(defined).cloned().collect()
    }
}

/// The row in which a definition is evaluated.
pub struct RowSoFar<'a> {
    pub label: &'a Label<'a>,
    pub solution: &'a Solution,
    pub defined: &'a [Found],
}

impl Definition {
    pub fn read(
        name: &str,
        expression: &str,
        population: &dyn Population,
        earlier: Earlier<'_>,
    ) -> Result<Definition> {
        let fields = [population.fields(), earlier.fields()].concat();
        let game = population.game();
        let keys = game
            .variant
            .iter()
            .map(|(key, _)| key)
            .chain(game.rules.own_columns());
        let mut taken = keys
            .map(|key| &*key.name)
            .chain(["size", "ordinal", "position"])
            .chain(fields.iter().map(|field| &*field.name));
        ensure!(
            !taken.any(|other| other.eq_ignore_ascii_case(name)),
            "the table has a column \"{name}\" already"
        );
        ensure!(
            can_name(name),
            "\"{name}\" is a game in notation, so it cannot name a column"
        );

        Definition::read_as(name, expression, population, earlier)
    }

    /// The same for an expression that is not to be a column, so that its name does not matter.
    pub fn read_as(
        name: &str,
        expression: &str,
        population: &dyn Population,
        earlier: Earlier<'_>,
    ) -> Result<Definition> {
        let (names, operands): (Vec<String>, Vec<Operand>) =
            operands(population, earlier).into_iter().unzip();
        let formula = Formula::read(expression, &names)?;
        // A constant that no function takes is a mistake, which had better be found before any row
        // is solved.
        if let Some(mistake) = formula.mistake(&mut Engine::with_budget(TRIAL_BUDGET)) {
            return Err(FormulaError::Undefined(mistake).into());
        }
        let text = expression.split_whitespace().collect::<Vec<_>>().join(" ");
        let meaning = format!("Defined as `{text}`. Null where that is undefined.");
        let field = Field::new(name.to_owned(), meaning, Type::Text).holding(Holds::Values);
        Ok(Definition {
            field,
            text,
            formula,
            names,
            operands,
        })
    }

    pub fn names_used(&self) -> impl Iterator<Item = &str> {
        self.formula.names_used().map(|name| &*self.names[name])
    }

    pub fn fingerprint(&self) -> String {
        format!("define {} = {}", self.field.name, self.text)
    }

    pub fn find(&self, calculator: &mut Calculator, row: &RowSoFar<'_>) -> Result<Found> {
        let mut games = Vec::new();
        for name in self.formula.names_used() {
            let found = self.operands[name].find(calculator, row)?;
            let Some(game) = found.as_game(&mut calculator.engine)? else {
                return Ok(Found::Nothing);
            };
            games.push(game);
        }
        match self.formula.evaluate(&mut calculator.engine, &games) {
            Ok(game) => Ok(Found::Game(game)),
            Err(FormulaError::UndefinedHere(_)) => Ok(Found::Nothing),
            Err(error) => Err(error.into()),
        }
    }
}

/// The columns of numbers and games, with their names.
fn operands(population: &dyn Population, earlier: Earlier<'_>) -> Vec<(String, Operand)> {
    let variant = &population.game().variant;
    let mut operands = Vec::new();
    for (key, _) in variant.iter() {
        if matches!(key.accepts, Accepts::Number { .. }) {
            let name = key.name.to_string();
            let setting = variant.number(&name);
            operands.push((name.clone(), Operand::Key { name, setting }));
        }
    }
    operands.push(("size".to_owned(), Operand::Size));
    operands.push(("ordinal".to_owned(), Operand::Ordinal));
    for (place, field) in population.fields().iter().enumerate() {
        operands.push((field.name.to_string(), Operand::Number(place)));
    }
    for (place, key) in population.game().rules.own_columns().iter().enumerate() {
        if matches!(key.accepts, Accepts::Number { .. }) && can_name(&key.name) {
            operands.push((key.name.to_string(), Operand::Cell(place)));
        }
    }
    for &fact in earlier.facts {
        if matches!(fact.field.kind, Type::Integer | Type::Double)
            || fact.field.holds == Holds::Values
        {
            operands.push((fact.field.name.to_string(), Operand::Fact(fact)));
        }
    }
    for (place, definition) in earlier.definitions.iter().enumerate() {
        operands.push((definition.field.name.to_string(), Operand::Defined(place)));
    }
    operands
}

impl Operand {
    fn find(&self, calculator: &mut Calculator, row: &RowSoFar<'_>) -> Result<Found> {
        let integer = |integer: Option<i64>| Ok(integer.map_or(Found::Nothing, Found::Integer));
        match self {
            Operand::Size => integer(row.label.size),
            Operand::Ordinal => integer(row.label.ordinal),
            Operand::Key { name, setting } => {
                let fixed = row.label.dimensions.iter().find(|(key, _)| key == name);
                integer(fixed.map_or(*setting, |(_, length)| *length))
            }
            Operand::Number(place) => integer(Some(row.label.numbers[*place])),
            Operand::Cell(place) => match row.label.cells[*place] {
                Some(Setting::Number(number)) => integer(Some(number)),
                _ => integer(None),
            },
            Operand::Fact(fact) => fact.find(calculator, row.solution),
            Operand::Defined(place) => Ok(row.defined[*place].clone()),
        }
    }
}
