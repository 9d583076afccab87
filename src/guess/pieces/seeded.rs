//! One piece: a formula fitted to the rows around a seed, on as large a domain as it holds.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::Engine;
use crate::guess::conjecture::{Conjecture, ConjectureKind, Proposal, Statement, rows_in};
use crate::guess::domain::{Combination, Constraint, Domain};
use crate::guess::fit::{Bases, NumberFormula};
use crate::guess::inequalities::{self, Tried};
use crate::guess::outline::Outline;
use crate::guess::series::{Place, Series, fitted_among};

/// The most seeds of one class, with no, one, two and three parameters.
const SEEDS: [usize; 4] = [1, 2, 24, 32];
/// A formula is fitted to at most so many rows.
const NEIGHBOURS: usize = 40;
/// A piece must hold on so many more of the smaller rows than were used up in fitting it.
const SPARE_ROWS: usize = 2;
/// In a large class, a formula must foretell more of the seed's neighbours before it is tried on
/// all: one for so many rows, up to the limit.
const ROWS_FOR_A_NEIGHBOUR: usize = 40;
const MOST_FORETOLD: usize = 12;

/// The whole table, or a boundary in it.
pub struct Slice {
    domain: Domain,
    pub rows: Vec<usize>,
    /// Those that are left to vary.
    pub parameters: Vec<usize>,
    bases: Bases,
    first_held_back: usize,
}

impl Slice {
    /// `rows` are not empty, unless the series is.
    pub fn new(series: &Series, domain: Domain, rows: Vec<usize>, parameters: &[usize]) -> Slice {
        let varies =
            |&parameter: &usize| values_taken(series, &rows, Combination::of(parameter)) > 1;
        let parameters = Vec::from_iter(parameters.iter().copied().filter(varies));
        Slice {
            domain,
            first_held_back: rows.get(fitted_among(rows.len())).copied().unwrap_or(0),
            rows,
            bases: Bases::in_parameters(&parameters),
            parameters,
        }
    }

    /// The parameters, and the differences of two.
    pub fn boundary_sums(&self) -> impl Iterator<Item = Combination> {
        let is_wanted = |sum: &Combination| match sum.parameters().count() {
            1 => sum.starts_positive(),
            terms => terms == 2 && sum.starts_positive() && sum.has_minus(),
        };
        Combination::all_of(&self.parameters)
            .into_iter()
            .filter(is_wanted)
    }

    /// The boundary on which a sum is some number.
    pub fn on(&self, series: &Series, sum: Combination, number: i64) -> Slice {
        let is_on = |row: &usize| sum.at(&series.rows[*row].at) == number;
        let rows = self.rows.iter().copied().filter(is_on).collect();
        let mut parameters = self.parameters.clone();
        parameters.retain(|&it| Some(it) != sum.parameters().last());
        let domain = self.domain.and(&[Constraint::Equal(sum, number)]);
        Slice::new(series, domain, rows, &parameters)
    }

    /// `rows` are those that have the `residues`.
    pub fn class<'a>(
        &'a self,
        series: &'a Series,
        outlines: &'a [Option<Outline>],
        residues: &[Constraint],
        rows: &'a [usize],
    ) -> ResidueClass<'a> {
        let (fitted, held_back) =
            rows.split_at(rows.partition_point(|&it| it < self.first_held_back));
        let is_worth_trying = fitted.len() > SPARE_ROWS && !held_back.is_empty();
        ResidueClass {
            slice: self,
            series,
            outlines,
            domain: self.domain.and(residues),
            has_residues: !residues.is_empty(),
            fitted,
            seeds_left: if is_worth_trying {
                SEEDS[self.parameters.len()]
            } else {
                0
            },
            seeds: Vec::new(),
            tried: FxHashMap::default(),
            refuted: Vec::new(),
        }
    }
}

fn values_taken(series: &Series, rows: &[usize], sum: Combination) -> usize {
    FxHashSet::from_iter(rows.iter().map(|&row| sum.at(&series.rows[row].at))).len()
}

fn distance(from: &Place, to: &Place) -> i64 {
    from.iter().zip(to).map(|(a, b)| (a - b).abs()).sum()
}

pub struct FittedPiece {
    pub conjecture: Conjecture,
    pub rows: Vec<usize>,
    /// So many rows were used up in fitting it.
    pub unknowns: usize,
    /// About how many domains there were to choose from.
    pub choices: usize,
}

/// A piece that held on the smaller rows, and then failed its test.
pub struct RefutedPiece {
    formula: String,
    domain: Domain,
    fitted: Vec<Place>,
}

impl RefutedPiece {
    /// Whether it gives most of the rows to which another piece was fitted, and half as many again
    /// elsewhere. That one is then only a part of it which happens to miss the counterexamples.
    pub fn includes(&self, engine: &mut Engine, series: &Series, piece: &FittedPiece) -> bool {
        let is_shared = |at: &&Place| piece.conjecture.domain.contains(at);
        if 3 * self.fitted.iter().filter(is_shared).count() > 2 * self.fitted.len() {
            return false;
        }
        let fitted = &piece.rows[..piece.conjecture.fitted];
        let is_most = |rows: usize| 2 * rows > fitted.len();
        let is_inside = |row: &usize| self.domain.contains(&series.rows[*row].at);
        let inside = fitted.iter().copied().filter(is_inside);
        is_most(inside.clone().count())
            && Statement::of_expression(&self.formula, series).is_some_and(|statement| {
                is_most(
                    inside
                        .filter(|&row| statement.holds(engine, series, row))
                        .count(),
                )
            })
    }
}

pub struct ResidueClass<'a> {
    slice: &'a Slice,
    series: &'a Series,
    outlines: &'a [Option<Outline>],
    domain: Domain,
    has_residues: bool,
    fitted: &'a [usize],
    seeds_left: usize,
    seeds: Vec<Place>,
    /// Where each formula holds, among the fitted rows.
    tried: FxHashMap<String, Vec<Tried>>,
    pub refuted: Vec<RefutedPiece>,
}

impl<'a> ResidueClass<'a> {
    /// Another piece that passes its test.
    pub fn next_piece(&mut self, engine: &mut Engine, is_covered: &[bool]) -> Option<FittedPiece> {
        while self.seeds_left > 0 {
            self.seeds_left -= 1;
            let seed = self.next_seed(is_covered)?;
            self.seeds.push(self.series.rows[seed].at);
            if let Some(piece) = self.piece_around(engine, seed) {
                return Some(piece);
            }
        }
        None
    }

    /// Of the larger half of the uncovered rows, the farthest from the seeds so far. A piece must
    /// reach the rows that are held back, so it has some of those.
    fn next_seed(&self, is_covered: &[bool]) -> Option<usize> {
        let is_open = |row: &usize| !is_covered[*row] && self.outlines[*row].is_some();
        let open = Vec::from_iter(self.fitted.iter().copied().filter(is_open));
        let nearest_seed = |row: &usize| {
            let each = self
                .seeds
                .iter()
                .map(|seed| distance(seed, &self.series.rows[*row].at));
            each.min().unwrap_or(i64::MAX)
        };
        let farthest = open[open.len() / 2..]
            .iter()
            .copied()
            .max_by_key(nearest_seed);
        farthest.filter(|row| nearest_seed(row) > 0)
    }

    /// Each number of the seed's outline gets a formula, from the nearest rows of the same shape.
    fn piece_around(&mut self, engine: &mut Engine, seed: usize) -> Option<FittedPiece> {
        let (at, outline) = (self.series.rows[seed].at, self.outlines[seed].as_ref()?);
        let (bases, names) = (&self.slice.bases, &self.series.names);
        let (nearest, alike) = self.nearest_alike(&at, outline);
        let spare = (alike / ROWS_FOR_A_NEIGHBOUR).clamp(1, MOST_FORETOLD);
        let column =
            |place: usize| Vec::from_iter(nearest.iter().map(|(at, it)| (*at, it.numbers[place])));
        let places = 0..outline.numbers.len();

        let fit = |place| bases.fit(&column(place), Outline::is_nimber(place), spare, names);
        let numbers: Option<Vec<_>> = places.clone().map(fit).collect();
        let piece = numbers.and_then(|numbers| self.piece_of(engine, &at, outline, &numbers));
        if piece.is_some() || spare > 1 || self.has_residues {
            return piece;
        }
        // In a small table there may be no row of this shape to spare. Those on which the canonical
        // form collapses can still bear a formula out.
        let numbers = places.map(|place| bases.fit_affine(&column(place), names));
        self.piece_of(engine, &at, outline, &numbers.collect::<Option<Vec<_>>>()?)
    }

    fn piece_of(
        &mut self,
        engine: &mut Engine,
        seed: &Place,
        outline: &Outline,
        numbers: &[NumberFormula],
    ) -> Option<FittedPiece> {
        let (series, slice) = (self.series, self.slice);
        let formula = outline.written(numbers);
        let statement = Statement::of_expression(&formula, series)?;
        let tried = self.tried.entry(formula.clone()).or_insert_with(|| {
            let trial = |&row: &usize| (series.rows[row].at, statement.holds(engine, series, row));
            self.fitted.iter().map(trial).collect()
        });
        let sums = Combination::all_of(&slice.parameters);
        let inequalities = inequalities::best(tried, seed, &sums)?;
        let domain = self.domain.and(&inequalities);
        let unknowns = numbers.iter().map(|it| it.unknowns).max()?;
        let fitted = tried.iter().filter(|(at, _)| domain.contains(at)).count();
        if fitted < unknowns + SPARE_ROWS {
            return None;
        }
        let rows = rows_in(&domain, series);
        if rows.len() == fitted || self.is_too_thin(&rows, numbers) {
            return None;
        }
        let proposal = Proposal {
            kind: ConjectureKind::Formula,
            formula: formula.clone(),
            statement,
            domain: domain.clone(),
        };
        let Some(conjecture) = proposal.test_on(engine, series, &rows, fitted) else {
            let fitted = rows[..fitted]
                .iter()
                .map(|&row| series.rows[row].at)
                .collect();
            self.refuted.push(RefutedPiece {
                formula,
                domain,
                fitted,
            });
            return None;
        };
        let dimension = slice.parameters.len();
        let side = (1usize..).find(|side| side.pow(dimension as u32) >= self.fitted.len())?;
        // A bound that leaves out few rows is quickly named.
        let side = side.min(1 + self.fitted.len() - conjecture.fitted);
        let choices = (dimension * dimension * side).pow(inequalities.len() as u32);
        Some(FittedPiece {
            conjecture,
            rows,
            unknowns,
            choices: choices.saturating_mul(unknowns),
        })
    }

    /// Whether a piece is no more than some boundaries side by side, which are better told apart.
    fn is_too_thin(&self, rows: &[usize], numbers: &[NumberFormula]) -> bool {
        self.slice.boundary_sums().any(|sum| {
            let values = values_taken(self.series, rows, sum);
            let is_narrowed = values == 1 && values_taken(self.series, &self.slice.rows, sum) > 1;
            is_narrowed || values > 1 && numbers.iter().any(|it| it.only_interpolates(sum, values))
        })
    }

    /// The nearest fitted rows that have the seed's shape, in order, and how many have it in all.
    fn nearest_alike(&self, seed: &Place, outline: &Outline) -> (Vec<(Place, &'a Outline)>, usize) {
        let alike = self.fitted.iter().filter_map(|&row| {
            let other = self.outlines[row]
                .as_ref()
                .filter(|it| it.shape == outline.shape)?;
            Some((self.series.rows[row].at, other))
        });
        let mut nearest = Vec::from_iter(alike);
        let all = nearest.len();
        let order = |(at, _): &(Place, &Outline)| (distance(at, seed), *at);
        if all > NEIGHBOURS {
            nearest.select_nth_unstable_by_key(NEIGHBOURS, order);
            nearest.truncate(NEIGHBOURS);
        }
        nearest.sort_unstable_by_key(order);
        (nearest, all)
    }
}
