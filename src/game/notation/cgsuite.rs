//! A value as CGSuite's input. CGSuite prints forms such as `2^3` and `1*2` that it would read as a
//! power and a product.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::print::atom_text;
use super::print_loopy::Path;
use super::{DEEPEST, LONGEST, Printer};
use crate::game::loopy::{LoopyValue, Stopper};
use crate::game::value::Atom;
use crate::game::{ByPlayer, Dyadic, Error, Result, with_stack_room};

/// Each text so far, with the depth of its braces.
type Written = FxHashMap<Stopper, (Rc<str>, usize)>;

impl Printer<'_> {
    /// `g` in braces with one bar each, down to numbers, ups and stars. A `+` follows a number that
    /// has more after it.
    pub fn cgsuite_text(&mut self, g: LoopyValue) -> Result<Rc<str>> {
        let written = &mut Written::default();
        let (onside, _) = self.for_cgsuite(g.onside, written)?;
        if g.as_stopper().is_some() {
            return Ok(onside);
        }
        let (offside, _) = self.for_cgsuite(g.offside, written)?;
        Ok(format!("({onside})&({offside})").into())
    }

    fn for_cgsuite(&mut self, g: Stopper, written: &mut Written) -> Result<(Rc<str>, usize)> {
        let atom = g.as_short().and_then(|short| self.values.as_atom(short));
        match (atom, written.get(&g)) {
            (Some(atom), _) => return Ok((atom_for_cgsuite(atom).into(), 0)),
            (None, Some(known)) => return Ok(known.clone()),
            (None, None) => {}
        }
        let found = self.braces_for_cgsuite(g, &mut Path::default(), written)?;
        written.insert(g, found.clone());
        Ok(found)
    }

    fn braces_for_cgsuite(
        &mut self,
        g: Stopper,
        path: &mut Path,
        written: &mut Written,
    ) -> Result<(Rc<str>, usize)> {
        let mut depth = 1;
        let mut length = "{}".len();
        path.enter(g)?;
        let ByPlayer([left, right]) = ByPlayer::try_new(|player| {
            let mut texts = Vec::new();
            for option in self.loopy().options(g, player)? {
                let (text, inner_depth) = with_stack_room(|| match path.back_to(option) {
                    Some(word) => Ok((word.into(), 0)),
                    None if self.loopy().share_a_cycle(g, option) => {
                        self.braces_for_cgsuite(option, path, written)
                    }
                    None => self.for_cgsuite(option, written),
                })?;
                depth = depth.max(inner_depth + 1);
                length += text.len() + 1;
                if depth > DEEPEST || length > LONGEST {
                    return Err(Error::TooLongToPrint);
                }
                texts.push(text);
            }
            texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            Ok(texts.join(","))
        })?;
        self.spend_on_text(length)?;
        let label = path.leave().unwrap_or_default();
        Ok((format!("{label}{{{left}|{right}}}").into(), depth))
    }
}

fn atom_for_cgsuite(atom: Atom) -> String {
    if atom.is_number() || atom.number == Dyadic::ZERO {
        return atom_text(atom);
    }
    let small = atom_text(Atom::small(atom.ups, atom.star));
    format!("{}+{small}", atom.number)
}
