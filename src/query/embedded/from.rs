//! The tables of a `FROM` clause, and the names of their columns.

use anyhow::{Context, Result, bail, ensure};
use polars::prelude::{
    DataFrame, DataType, IntoLazy, JoinType, LazyFrame, PlRefPath, ScanArgsParquet, Schema, col,
};
use sqlparser::ast::{Join, JoinConstraint, JoinOperator, TableFactor, TableWithJoins};

use super::joins::JoinTree;
use super::relation::{Frame, Subresult};
use super::scope::{About, Named, Scope, unknown};
use super::{Planner, series};
use crate::query::content::Content;
use crate::query::scalar::{Comparison, Kind, Term, typing};
use crate::query::statement::parse_query;
use crate::query::syntax::{is_one_of, same_name, table_name};
use crate::query::{ROW_NUMBER, SqlTable};
use crate::store::{Holds, Type};

/// Polars plans a `WITH` clause again at each use, so a chain of them could double the plan at each
/// link.
const MOST_READS: usize = 1000;

/// Some of a `FROM` clause, with its columns.
pub struct Input {
    pub source: JoinTree,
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
                    source: JoinTree::join(JoinType::Inner, left.source, input.source, Vec::new()),
                    columns: [left.columns, input.columns].concat(),
                },
            });
        }
        if let Some(whole) = whole {
            return Ok(whole);
        }
        let cell = Named::new("", Term::truth(true), About::default());
        Ok(Input {
            source: JoinTree::Rows(self.constant_rows(vec![vec![cell]])?.rows.into()),
            columns: Vec::new(),
        })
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
            Some(JoinConstraint::Using(names)) => {
                let names = Vec::from_iter(names.iter().map(table_name));
                self.merge(&left.columns, &mut right.columns, &names)?
            }
            Some(JoinConstraint::Natural) => {
                let mut shared = Vec::from_iter(right.columns.iter().map(|it| it.name.clone()));
                shared.retain(|name| left.columns.iter().any(|column| column.is_called(name)));
                ensure!(
                    !shared.is_empty(),
                    "the tables of a NATURAL JOIN have no column in common"
                );
                self.merge(&left.columns, &mut right.columns, &shared)?
            }
        };
        let mut columns = left.columns;
        if !matches!(kind, JoinType::Semi | JoinType::Anti) {
            columns.extend(right.columns);
        }
        Ok(Input {
            source: JoinTree::join(kind, left.source, right.source, conditions),
            columns,
        })
    }

    fn factor(&mut self, factor: &TableFactor) -> Result<Input> {
        let (mut relation, own_name, alias) = match factor {
            TableFactor::Table {
                name, alias, args, ..
            } => {
                let name = table_name(name);
                let relation = match args {
                    None => self.table(&name)?,
                    Some(_) if is_one_of(&name, "range generate_series") => {
                        self.unplanned(vec![Named::new(&name, Term::null(), About::default())])
                    }
                    Some(_) => {
                        bail!("a query reads the pipeline's own tables, by name, and no other file")
                    }
                };
                (relation, Some(name), alias)
            }
            TableFactor::Derived {
                lateral: false,
                subquery,
                alias,
                ..
            } => (self.query(subquery)?, None, alias),
            _ => bail!("{factor} is not in this dialect of SQL"),
        };
        ensure!(
            relation.rows.reads <= MOST_READS,
            "the query reads more tables than the limit of {MOST_READS}"
        );
        alias.iter().try_for_each(|alias| relation.rename(alias))?;
        let table = alias.as_ref().map(|it| it.name.value.clone()).or(own_name);
        let of_table = |column: Named| Named {
            table: table.clone(),
            ..Named::new(&column.name, column.term, column.about)
        };
        let columns = relation.columns.into_iter().map(of_table).collect();
        Ok(Input {
            source: JoinTree::Rows(relation.rows.into()),
            columns,
        })
    }

    /// A `WITH` clause or a stored table. Each use has columns of its own.
    fn table(&mut self, name: &str) -> Result<Subresult> {
        if let Some((_, clause)) = self.clauses.iter().rfind(|it| same_name(&it.0, name)) {
            let Subresult { rows, columns } = clause.clone();
            return Ok(self.relation(rows, columns));
        }
        let tables = self.tables;
        let place = tables.iter().position(|table| same_name(&table.name, name));
        let place =
            place.ok_or_else(|| unknown("table", tables.iter().map(|it| &it.name), name))?;
        let table = &tables[place];
        if let Some(view) = table.view.as_ref().filter(|_| !self.is_only_binding) {
            let hidden = std::mem::take(&mut self.clauses);
            let mut relation = self.query(&*parse_query(view)?)?;
            self.clauses = hidden;
            relation.rows.keeps_order = false;
            return Ok(relation);
        }
        self.largest_table = self.largest_table.max(table.rows);
        let mut rows = Frame::read_from(scan(table)?);
        let reading = self.storage.len();
        let mut columns = Vec::new();
        for (field_place, field) in table.columns().iter().enumerate() {
            // Polars does not move a filter past a cast, so it could then skip no file.
            let stored = match &*field.name {
                ROW_NUMBER => col(ROW_NUMBER).cast(DataType::Int64),
                name => col(name),
            };
            let id = self.add_column(&mut rows, stored, stored_as(field.kind));
            let mut term = Term::column(id, Kind::of_stored(field.kind));
            if field.holds == Holds::Digits {
                term = Term::column(self.compute(&mut rows, &term.cast(Kind::Big)), Kind::Big);
            }
            let origin =
                (field_place < table.fields.len()).then_some((reading, place, field_place));
            let content = Content::of_stored(field.holds);
            columns.push(Named::new(&field.name, term, About { content, origin }));
        }
        Ok(self.relation(rows, columns))
    }

    /// The conditions of `USING`. Each name then stands for the left column, which is right for inner
    /// and left joins.
    fn merge(
        &mut self,
        left: &[Named],
        right: &mut [Named],
        names: &[String],
    ) -> Result<Vec<Term>> {
        let mut conditions = Vec::new();
        for name in names {
            let [kept, merged] =
                [left, &*right].map(|side| Scope::of(side).find_bare(name).context("in USING"));
            let (kept, merged) = (kept?, merged?);
            self.bound.match_up(&[kept, merged], Content::compared)?;
            let origins = [kept.about.origin, merged.about.origin];
            self.bound.named.extend(origins.into_iter().flatten());
            let (kept, merged) = (kept.term.clone(), merged.term.clone());
            conditions.push(typing::compare(Comparison::Equal, kept, merged)?);
            for column in right.iter_mut().filter(|column| column.is_called(name)) {
                column.is_merged = true;
            }
        }
        Ok(conditions)
    }
}

fn stored_as(kind: Type) -> DataType {
    match kind {
        Type::Integer => DataType::Int64,
        _ => series::storage(Kind::of_stored(kind)),
    }
}

fn scan(table: &SqlTable) -> Result<LazyFrame> {
    let frame = if table.parts.is_empty() {
        let fields = table.fields.iter();
        let schema = Schema::from_iter(fields.map(|it| ((*it.name).into(), stored_as(it.kind))));
        DataFrame::empty_with_schema(&schema).lazy()
    } else {
        let path = |part: &std::path::PathBuf| {
            let path = std::path::absolute(part)?;
            let path = path
                .to_str()
                .context("the folder's name is not valid Unicode")?;
            Ok(PlRefPath::new(path))
        };
        let mut arguments = ScanArgsParquet {
            glob: false,
            ..Default::default()
        };
        arguments.hive_options.enabled = Some(false);
        let paths = table.parts.iter().map(path).collect::<Result<_>>()?;
        LazyFrame::scan_parquet_files(paths, arguments)?
    };
    Ok(match table.is_numbered {
        true => frame.with_row_index(ROW_NUMBER, None),
        false => frame,
    })
}
