//! A formula for one number that depends on the parameters.

use super::domain::Combination;
use super::modular::{Echelon, Modular};
use super::series::{MOST_PARAMETERS, Place};
use super::writing::{Fraction, written_sum};
use crate::game::Dyadic;

/// The greatest degree of a polynomial in no, one, two and three parameters.
const DEGREES: [u64; MOST_PARAMETERS + 1] = [0, 6, 3, 2];

#[derive(Clone, Copy, PartialEq)]
enum Factor {
    Parameter {
        place: usize,
        exponent: u64,
    },
    /// 2 to the power of a parameter, or of its negative.
    PowerOfTwo {
        place: usize,
        sign: i64,
    },
    Parity(Combination),
    Xor(usize, usize),
}

impl Factor {
    fn at(self, at: &Place) -> Modular {
        match self {
            Factor::Parameter { place, exponent } => Modular::of(at[place]).power(exponent),
            Factor::PowerOfTwo { place, sign } => Modular::power_of_two(sign * at[place]),
            Factor::Parity(sum) => Modular::of(sum.at(at).rem_euclid(2)),
            Factor::Xor(first, second) => Modular::of(at[first] ^ at[second]),
        }
    }

    fn is_of_only(self, parameter: usize) -> bool {
        matches!(self, Factor::Parameter { place, .. } | Factor::PowerOfTwo { place, .. } if place == parameter)
    }

    fn written(self, names: &[String]) -> String {
        match self {
            Factor::Parameter { place, exponent: 1 } => names[place].clone(),
            Factor::Parameter { place, exponent } => format!("power({}, {exponent})", names[place]),
            Factor::PowerOfTwo { place, sign: 1 } => format!("power(2, {})", names[place]),
            Factor::PowerOfTwo { place, .. } => format!("power(1/2, {})", names[place]),
            Factor::Parity(sum) => format!("mod({}, 2)", sum.written(names, 0)),
            Factor::Xor(first, second) => format!("xor({}, {})", names[first], names[second]),
        }
    }
}

/// Terms, each a product of factors. A formula is a sum of multiples of them.
type Basis = Vec<Vec<Factor>>;

/// The bases that are tried, with the simplest first.
pub struct Bases {
    of_numbers: Vec<Basis>,
    /// A star often comes and goes with a parity.
    of_nimbers: Vec<Basis>,
    affine: Basis,
}

impl Bases {
    pub fn in_parameters(parameters: &[usize]) -> Bases {
        let affine_and = |more: Basis| [polynomial(parameters, 1), more].concat();
        let mut of_numbers = vec![polynomial(parameters, 0), polynomial(parameters, 1)];
        for &place in parameters {
            for sign in [-1, 1] {
                let power = Factor::PowerOfTwo { place, sign };
                let multiples = polynomial(parameters, 1).into_iter();
                let multiples = multiples.map(|term| [term, vec![power]].concat());
                of_numbers.extend([
                    affine_and(vec![vec![power]]),
                    affine_and(multiples.collect()),
                ]);
            }
            for &later in parameters.iter().filter(|&&later| later > place) {
                of_numbers.push(vec![vec![], vec![Factor::Xor(place, later)]]);
            }
        }
        let degrees = 2..=DEGREES[parameters.len()];
        of_numbers.extend(degrees.map(|degree| polynomial(parameters, degree)));
        of_numbers[2..].sort_by_key(Vec::len);

        let mut of_nimbers = of_numbers.clone();
        let sums = Combination::all_of(parameters).into_iter();
        let parities = sums.filter(|sum| !sum.has_minus()).map(Factor::Parity);
        of_nimbers.splice(2..2, parities.map(|parity| vec![vec![], vec![parity]]));
        Bases {
            of_numbers,
            of_nimbers,
            affine: polynomial(parameters, 1),
        }
    }

    /// The formula that foretells most of the numbers, if that is at least `spare` of them. They
    /// are taken in order, until one does not fit.
    pub fn fit(
        &self,
        numbers: &[(Place, Dyadic)],
        is_nimber: bool,
        spare: usize,
        names: &[String],
    ) -> Option<NumberFormula> {
        let bases = if is_nimber {
            &self.of_nimbers
        } else {
            &self.of_numbers
        };
        let (mut needed, mut best) = (spare, None);
        for basis in bases {
            let (equations, rows) = longest_fit(basis, numbers);
            let foretold = rows - equations.rank();
            if foretold >= needed {
                (needed, best) = (foretold + 1, Some((basis, equations)));
            }
            if rows == numbers.len() {
                break;
            }
        }
        let (basis, equations) = best?;
        NumberFormula::solving(basis, &equations, numbers[0].1, names)
    }

    /// The affine formula through the fewest of the first numbers that settle it.
    pub fn fit_affine(
        &self,
        numbers: &[(Place, Dyadic)],
        names: &[String],
    ) -> Option<NumberFormula> {
        let (equations, _) = longest_fit(&self.affine, numbers);
        let is_settled = equations.rank() == self.affine.len();
        NumberFormula::solving(&self.affine, &equations, numbers[0].1, names).filter(|_| is_settled)
    }
}

pub struct NumberFormula {
    pub text: String,
    pub constant: Option<Dyadic>,
    /// So many rows were used up in finding it.
    pub unknowns: usize,
    /// How many different functions of each parameter it has, such as n and n².
    functions: [usize; MOST_PARAMETERS],
}

impl NumberFormula {
    /// `first` is one of the numbers. As a constant it may be too fine to recover from the equations.
    fn solving(
        basis: &Basis,
        equations: &Echelon,
        first: Dyadic,
        names: &[String],
    ) -> Option<NumberFormula> {
        let coefficients = match basis.len() {
            1 => vec![Fraction::of(first)],
            terms => equations.express(terms)?,
        };
        let used = basis
            .iter()
            .zip(&coefficients)
            .filter(|(_, times)| times.numerator != 0);
        let used = Vec::from_iter(used.map(|(term, _)| term));
        Some(NumberFormula {
            text: written(basis, &coefficients, names)?,
            constant: used.iter().all(|term| term.is_empty()).then_some(first),
            unknowns: equations.rank(),
            functions: std::array::from_fn(|parameter| functions_of(parameter, &used)),
        })
    }

    /// Whether such a formula could give anything at all, if a sum took only so many values.
    pub fn only_interpolates(&self, sum: Combination, values: usize) -> bool {
        let functions = Vec::from_iter(sum.parameters().map(|it| self.functions[it]));
        !functions.contains(&0) && functions.iter().any(|functions| values <= functions + 1)
    }
}

fn functions_of(parameter: usize, terms: &[&Vec<Factor>]) -> usize {
    let mut functions = Vec::new();
    for term in terms {
        let function = Vec::from_iter(term.iter().filter(|it| it.is_of_only(parameter)));
        if !function.is_empty() && !functions.contains(&function) {
            functions.push(function);
        }
    }
    functions.len()
}

/// The monomials up to a degree, with the lowest first.
fn polynomial(parameters: &[usize], degree: u64) -> Basis {
    let mut monomials = vec![(0, Vec::new())];
    for &place in parameters.iter().rev() {
        let mut longer = Vec::new();
        for exponent in 1..=degree {
            for (own, factors) in monomials.iter().filter(|(own, _)| own + exponent <= degree) {
                let factor = Factor::Parameter { place, exponent };
                longer.push((own + exponent, [&[factor], &factors[..]].concat()));
            }
        }
        monomials.extend(longer);
    }
    monomials.sort_by_key(|(degree, _)| *degree);
    monomials.into_iter().map(|(_, factors)| factors).collect()
}

/// The equations of as many of the first numbers as agree with each other, and how many do.
fn longest_fit(basis: &Basis, numbers: &[(Place, Dyadic)]) -> (Echelon, usize) {
    let mut equations = Echelon::default();
    let agrees = |(at, number): &&(Place, Dyadic)| {
        let product =
            |term: &Vec<Factor>| term.iter().fold(Modular::ONE, |all, it| all * it.at(at));
        let row = basis
            .iter()
            .map(product)
            .chain([Modular::of_dyadic(*number)]);
        equations.add(row.collect(), basis.len())
    };
    let rows = numbers.iter().take_while(agrees).count();
    (equations, rows)
}

fn written(basis: &Basis, coefficients: &[Fraction], names: &[String]) -> Option<String> {
    let product = |term: &Vec<Factor>| {
        let factors = term.iter().map(|factor| factor.written(names));
        factors
            .reduce(|all, it| format!("times({all}, {it})"))
            .unwrap_or_default()
    };
    let sum = |coefficients: Vec<Fraction>| {
        written_sum(
            coefficients
                .into_iter()
                .zip(basis.iter().map(product))
                .rev(),
        )
    };
    let (denominator, numerators) = Fraction::cleared(coefficients)?;
    if denominator.count_ones() == 1 {
        return Some(sum(coefficients.to_vec()));
    }
    // A third is no game.
    let dividend = sum(numerators.into_iter().map(Fraction::whole).collect());
    Some(format!("div({dividend}, {denominator})"))
}
