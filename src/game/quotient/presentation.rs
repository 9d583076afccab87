//! A finite quotient by generators and relations.

use std::collections::BTreeSet;
use std::fmt;

use super::certificate::Monoid;

/// The places of some letters, in order and perhaps repeated.
type Word = Vec<usize>;

/// Each element is named by its least word: shortest, and then first in the alphabet. Every other
/// word has the left side of a relation in it, so the relations reduce it to a name.
pub struct Presentation {
    letters: usize,
    /// For each element.
    names: Vec<Word>,
    relations: Vec<(Word, usize)>,
}

impl Presentation {
    pub fn of(monoid: &Monoid) -> Presentation {
        let letters = needed_generators(monoid);
        let mut names = vec![None; monoid.outcomes.len()];
        names[0] = Some(Word::new());
        let mut named = vec![(Word::new(), 0)];
        let mut others = Vec::new();
        let mut next = 0;
        while let Some((name, element)) = named.get(next).cloned() {
            let last_letter = name.last().copied().unwrap_or(0);
            for (letter, products) in letters.iter().enumerate().skip(last_letter) {
                let word = [&name[..], &[letter]].concat();
                let product = products[element];
                match names[product] {
                    Some(_) => others.push((word, product)),
                    None => named.push((names[product].insert(word).clone(), product)),
                }
            }
            next += 1;
        }
        let is_name: BTreeSet<&Word> = names.iter().flatten().collect();
        others.retain(|(word, _)| {
            let without = |place: usize| [&word[..place], &word[place + 1..]].concat();
            (0..word.len()).all(|place| is_name.contains(&without(place)))
        });
        Presentation {
            letters: letters.len(),
            names: names.into_iter().flatten().collect(),
            relations: others,
        }
    }

    /// Such as `ab^2`, or `1` for the identity.
    pub fn name(&self, element: usize) -> String {
        spelled(&self.names[element])
    }

    /// All the elements, in the order of their names.
    pub fn elements(&self) -> Vec<usize> {
        let mut elements = Vec::from_iter(0..self.names.len());
        elements.sort_by_key(|&element| (self.names[element].len(), &self.names[element]));
        elements
    }
}

/// The products of each generator whose image is no sum of earlier ones' images.
fn needed_generators(monoid: &Monoid) -> Vec<&Vec<usize>> {
    let mut needed = Vec::new();
    let mut reached = BTreeSet::from([0]);
    for products in &monoid.products {
        if reached.contains(&products[0]) {
            continue;
        }
        needed.push(products);
        for mut element in reached.clone() {
            while reached.insert(products[element]) {
                element = products[element];
            }
        }
    }
    needed
}

/// `a` to `z`, then `a1` to `z1`, and so on.
fn letter(place: usize) -> String {
    const ALPHABET: usize = 26;
    let letter = char::from(b'a' + (place % ALPHABET) as u8);
    match place / ALPHABET {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

fn spelled(word: &[usize]) -> String {
    let power = |run: &[usize]| match run.len() {
        1 => letter(run[0]),
        exponent => format!("{}^{exponent}", letter(run[0])),
    };
    match word {
        [] => "1".to_owned(),
        _ => word.chunk_by(|a, b| a == b).map(power).collect(),
    }
}

/// Such as `<a, b | a^2 = 1, b^3 = b>`. The letters commute.
impl fmt::Display for Presentation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: Vec<String> = (0..self.letters).map(letter).collect();
        let relation = |(word, element): &(Word, usize)| {
            format!("{} = {}", spelled(word), self.name(*element))
        };
        let relations: Vec<String> = self.relations.iter().map(relation).collect();
        write!(f, "<{} | {}>", letters.join(", "), relations.join(", "))
    }
}
