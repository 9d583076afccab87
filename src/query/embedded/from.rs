//! The tables of a `FROM` clause, and the names of their columns.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::{
    DataFrame, DataType, Expr, IntoLazy, JoinType, LazyFrame, PlRefPath, ScanArgsParquet, Schema,
    col,
};
use sqlparser::ast::{Join, JoinConstraint, JoinOperator, TableAlias, TableFactor, TableWithJoins};

use super::joins::Source;
use super::queries::Relation;
use super::rows::Rows;
use super::scope::{Named, Scope, unknown};
use super::{Planner, series};
use crate::query::scalar::{Comparison, Kind, Term, Typing};
use crate::query::syntax::{same_name, table_name};
use crate::query::{ROW_NUMBER, Table};
use crate::store::Type;

/// Polars plans a `WITH` clause again at each use, so a chain of them could double the plan at each
/// link.
const MOST_READS: usize = 1000;

/// Some of a `FROM` clause, with its columns.
pub struct Input {
    pub source: Source,
    pub columns: Vec<Named>,
}

impl Planner<'_> {
    pub(super) fn input(&mut self, from: &[TableWithJoins]) -> Result<Input> {
        let mut whole: Option<Input> = None;
        for item in from {
            let mut input = self.factor(&item.relation)?;
            for join in &item.joins {
                input = self.joined(input, join)?;
            }
            whole = Some(match whole {
                None => input,
                Some(left) => Input {
                    source: Source::join(JoinType::Inner, left.source, input.source, Vec::new()),
                    columns: [left.columns, input.columns].concat(),
                },
            });
        }
        match whole {
            Some(whole) => Ok(whole),
            None => Ok(Input {
                source: Source::Rows(
                    self.constant_rows(vec![vec![Term::truth(true)]])?
                        .rows
                        .into(),
                ),
                columns: Vec::new(),
            }),
        }
    }

    fn joined(&mut self, left: Input, join: &Join) -> Result<Input> {
        use JoinOperator as J;
        let (kind, constraint) = match &join.join_operator {
            J::CrossJoin(JoinConstraint::None) => (JoinType::Inner, None),
            J::Join(constraint) | J::Inner(constraint) => (JoinType::Inner, Some(constraint)),
            J::Left(constraint) | J::LeftOuter(constraint) => (JoinType::Left, Some(constraint)),
            J::Right(constraint) | J::RightOuter(constraint) => (JoinType::Right, Some(constraint)),
            J::FullOuter(constraint) => (JoinType::Full, Some(constraint)),
            J::Semi(constraint) => (JoinType::Semi, Some(constraint)),
            J::Anti(constraint) => (JoinType::Anti, Some(constraint)),
            _ => bail!("{join} is not in this dialect of SQL"),
        };
        let mut right = self.factor(&join.relation)?;
        let conditions = match constraint {
            None => Vec::new(),
            Some(JoinConstraint::None) => {
                bail!("a JOIN needs ON or USING; write CROSS JOIN for every pair of rows")
            }
            Some(JoinConstraint::On(condition)) => {
                let both = [&left.columns[..], &right.columns].concat();
                self.condition(condition, Scope::of(&both))?
                    .into_conjuncts()
            }
            Some(JoinConstraint::Using(names)) => merge(
                &left.columns,
                &mut right.columns,
                &Vec::from_iter(names.iter().map(table_name)),
            )?,
            Some(JoinConstraint::Natural) => {
                let is_shared = |name: &String| {
                    left.columns
                        .iter()
                        .any(|column| same_name(&column.name, name))
                };
                let shared: Vec<String> = right
                    .columns
                    .iter()
                    .map(|column| column.name.clone())
                    .filter(is_shared)
                    .collect();
                ensure!(
                    !shared.is_empty(),
                    "the tables of a NATURAL JOIN have no column in common"
                );
                merge(&left.columns, &mut right.columns, &shared)?
            }
        };
        let mut columns = left.columns;
        if !matches!(kind, JoinType::Semi | JoinType::Anti) {
            columns.extend(right.columns);
        }
        Ok(Input {
            source: Source::join(kind, left.source, right.source, conditions),
            columns,
        })
    }

    fn factor(&mut self, factor: &TableFactor) -> Result<Input> {
        let (mut relation, own_name, alias) = match factor {
            TableFactor::Table { name, alias, .. } => {
                let name = table_name(name);
                (self.table(&name)?, Some(name), alias)
            }
            TableFactor::Derived {
                subquery, alias, ..
            } => (self.query(subquery)?, None, alias),
            _ => bail!("{factor} is not in this dialect of SQL"),
        };
        ensure!(
            relation.rows.reads <= MOST_READS,
            "the query reads more tables than the limit of {MOST_READS}"
        );
        alias.iter().try_for_each(|alias| relation.rename(alias))?;
        let table = alias
            .as_ref()
            .map(|TableAlias { name, .. }| name.value.clone())
            .or(own_name);
        let columns = relation
            .columns()
            .into_iter()
            .map(|column| Named {
                table: table.clone(),
                ..column
            })
            .collect();
        Ok(Input {
            source: Source::Rows(relation.rows.into()),
            columns,
        })
    }

    /// A `WITH` clause or a stored table. Each use has columns of its own.
    fn table(&mut self, name: &str) -> Result<Relation> {
        if let Some((_, clause)) = self
            .clauses
            .iter()
            .rev()
            .find(|clause| same_name(&clause.0, name))
        {
            let mut relation = clause.clone();
            let ids = relation.rows.ids.clone();
            self.renumber(&mut relation.rows, &ids);
            return Ok(relation);
        }
        let table = self
            .tables
            .iter()
            .find(|table| same_name(&table.name, name));
        let table = table
            .ok_or_else(|| unknown("table", self.tables.iter().map(|table| &table.name), name))?;
        self.largest_table = self.largest_table.max(table.rows);
        let mut relation = Relation {
            rows: Rows {
                frame: scan(table)?,
                ids: Vec::new(),
                keeps_order: true,
                reads: 1,
            },
            names: Vec::new(),
        };
        let mut renamed: Vec<Expr> = Vec::new();
        for (name, kind) in table.columns() {
            let id = self.new_column(stored_as(kind));
            let stored = if name == ROW_NUMBER {
                col(name).cast(DataType::Int64)
            } else {
                col(name)
            };
            renamed.push(stored.alias(series::name(id)));
            relation.rows.ids.push(id);
            relation
                .names
                .push((name.to_owned(), Kind::of_stored(kind)));
        }
        relation.rows.change(|frame| frame.select(renamed));
        Ok(relation)
    }
}

/// The conditions of `USING`. Each name then stands for the left column, which is right for inner
/// and left joins.
fn merge(left: &[Named], right: &mut [Named], names: &[String]) -> Result<Vec<Term>> {
    let mut conditions = Vec::new();
    for name in names {
        let [kept, merged] =
            [left, &*right].map(|side| Scope::of(side).find_bare(name).context("in USING"));
        conditions.push(Typing::compare(
            Comparison::Equal,
            kept?.term.clone(),
            merged?.term.clone(),
        )?);
        right
            .iter_mut()
            .filter(|column| same_name(&column.name, name))
            .for_each(|column| column.is_merged = true);
    }
    Ok(conditions)
}

fn stored_as(kind: Type) -> DataType {
    if kind == Type::Integer {
        DataType::Int64
    } else {
        series::storage(Kind::of_stored(kind))
    }
}

fn scan(table: &Table) -> Result<LazyFrame> {
    let frame = if table.parts.is_empty() {
        let schema = Schema::from_iter(
            table
                .fields
                .iter()
                .map(|field| ((*field.name).into(), stored_as(field.kind))),
        );
        DataFrame::empty_with_schema(&schema).lazy()
    } else {
        let path = |part: &std::path::PathBuf| {
            Ok(PlRefPath::new(
                std::path::absolute(part)?
                    .to_str()
                    .context("the folder's name is not valid Unicode")?,
            ))
        };
        let mut arguments = ScanArgsParquet {
            glob: false,
            ..Default::default()
        };
        arguments.hive_options.enabled = Some(false);
        LazyFrame::scan_parquet_files(
            table.parts.iter().map(path).collect::<Result<_>>()?,
            arguments,
        )?
    };
    Ok(if table.is_numbered {
        frame.with_row_index(ROW_NUMBER, None)
    } else {
        frame
    })
}
