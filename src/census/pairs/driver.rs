//! Numbering pairs, and the columns that every table of pairs has.

use std::rc::Rc;

use anyhow::{Context, Result};

use crate::census::tabulate::{MEMBER_BYTES, Tabulate};
use crate::census::{Census, Job, Piece, Scope, With, Work};
use crate::rulesets::Game;
use crate::rulesets::kit::Member;
use crate::rulesets::kit::settings::Settings;
use crate::store::{Column, Rows};

/// One position of a pair, with what was prepared about it.
struct Side<S> {
    member: Member,
    variant: String,
    game: S,
}

/// A census given by what it finds about one pair.
///
/// With a second population the pairs are all `(g, h)`. Without one they are unordered: `h` is `g` or comes before it.
pub struct Pairs<S, T> {
    pub prepare: fn(&mut Work<'_>, &Member) -> Result<S>,
    pub columns: fn() -> Vec<Column<T>>,
    pub solve: fn(&mut Work<'_>, &S, &S) -> Result<T>,
    /// Leaves out some pairs, given the table's options.
    pub keep: Option<fn(&Settings, &S, &S) -> bool>,
}

pub struct Pair<S, T> {
    g: Rc<Side<S>>,
    h: Rc<Side<S>>,
    found: T,
}

impl Census {
    pub(in crate::census) const fn of_pairs<S: 'static, T: 'static>(
        name: &'static str,
        row: &'static str,
        method: &'static Pairs<S, T>,
    ) -> Census {
        Census { scope: Scope::UpToSize, with: With::Optional, ..Census::new(name, row, method) }
    }
}

/// The work of one pair, in rows of a simple census.
const COST: u64 = 4;

fn count_pairs(job: &Job) -> Result<u128> {
    let own = job.count()?;
    Ok(match job.partners.is_empty() {
        true => own.saturating_mul(job.count_earlier()?).saturating_add(own.saturating_mul(own.saturating_add(1)) / 2),
        false => own.saturating_mul(job.count_partners()?),
    })
}

impl<S: 'static, T: 'static> Tabulate for Pairs<S, T> {
    type Row = Pair<S, T>;

    fn columns(&self, job: &Job) -> Vec<Column<Self::Row>> {
        let own = job.population.holds(&job.game);
        let partners = job.partners.first().map_or(own, |partner| partner.population.holds(&partner.game));
        let mut columns = vec![
            Column::text("g", "The first position.", |pair: &Self::Row| &pair.g.member.position).holding(own),
            Column::text(
                "h",
                "The second position. Without `with`, it is `g` or comes before it.",
                |pair: &Self::Row| &pair.h.member.position,
            )
            .holding(partners),
            Column::new("g_size", "The size of `g`.", |pair: &Self::Row| pair.g.member.size),
            Column::new("h_size", "The size of `h`.", |pair: &Self::Row| pair.h.member.size),
        ];
        if !job.partners.is_empty() {
            columns.push(Column::text("h_variant", "The variant that `h` is played under.", |pair: &Self::Row| {
                &pair.h.variant
            }));
        }
        columns.extend(Column::within((self.columns)(), |pair: &Self::Row| &pair.found));
        columns
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        count_pairs(job).map(|rows| self.keep.is_none().then_some(rows))
    }

    fn memory_to_start(&self, job: &Job, _: &Piece) -> Result<f64> {
        let sides = job.count()? as f64 + job.count_earlier()? as f64 + job.count_partners()? as f64;
        // Each is listed, and then copied with what is prepared about it.
        Ok(2.0 * MEMBER_BYTES * sides)
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        let pieces = Piece::ranges(count_pairs(job)?, COST)?.into_iter();
        Ok(pieces.map(|piece| Piece { rows: piece.rows.filter(|_| self.keep.is_none()), ..piece }).collect())
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, Self::Row>) -> Result<()> {
        let job = work.job;
        let side = |work: &mut Work<'_>, member: &Member, game: &Game| {
            Ok(Rc::new(Side {
                game: (self.prepare)(work, member)?,
                member: member.clone(),
                variant: game.variant.to_string(),
            }))
        };
        let mut sides = |members: Vec<Member>| -> Result<Vec<_>> {
            members.iter().map(|member| work.on(member, |work, member| side(work, member, &job.game))).collect()
        };
        let own = sides(job.population.members(&job.game)?)?;
        let others = if job.partners.is_empty() { sides(job.earlier_members()?)? } else { work.on_partners(side)? };

        let (places, mut first) = (piece.places(), 0);
        for (index, g) in own.iter().enumerate() {
            let own_so_far = if job.partners.is_empty() { &own[..=index] } else { &[] };
            let seconds = others.iter().chain(own_so_far).take(places.end.saturating_sub(first) as usize);
            for h in seconds.skip(places.start.saturating_sub(first) as usize) {
                if self.keep.is_none_or(|keep| keep(&job.options, &g.game, &h.game)) {
                    let found = work.on(&g.member, |work, _| {
                        (self.solve)(work, &g.game, &h.game)
                            .with_context(|| format!("beside \"{}\"", h.member.position))
                    })?;
                    out.push(&Pair { g: g.clone(), h: h.clone(), found })?;
                }
            }
            first += (others.len() + own_so_far.len()) as u64;
        }
        Ok(())
    }
}
