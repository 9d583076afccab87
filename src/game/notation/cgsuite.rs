//! A value as CGSuite's input. CGSuite prints forms such as `2^3` and `1*2` that it would read as a
//! power and a product.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::print::atom_text;
use super::{DEEPEST, LONGEST, Printer};
use crate::game::value::Atom;
use crate::game::{ByPlayer, Dyadic, Error, Result, Value, with_stack_room};

/// Each text so far, with the depth of its braces.
type Written = FxHashMap<Value, (Rc<str>, usize)>;

impl Printer<'_> {
    /// `g` in braces with one bar each, down to numbers, ups and stars. A `+` follows a number that
    /// has more after it.
    pub fn cgsuite_text(&mut self, g: Value) -> Result<Rc<str>> {
        Ok(self.for_cgsuite(g, &mut Written::default())?.0)
    }

    fn for_cgsuite(&mut self, g: Value, written: &mut Written) -> Result<(Rc<str>, usize)> {
        match (self.values.as_atom(g), written.get(&g)) {
            (Some(atom), _) => return Ok((atom_for_cgsuite(atom).into(), 0)),
            (None, Some(known)) => return Ok(known.clone()),
            (None, None) => {}
        }
        let mut depth = 1;
        let mut length = "{}".len();
        let ByPlayer([left, right]) = ByPlayer::try_new(|player| {
            let mut texts = Vec::new();
            for option in self.values.moves(g, player)? {
                let (text, inner_depth) = with_stack_room(|| self.for_cgsuite(option, written))?;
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
        let text: Rc<str> = format!("{{{left}|{right}}}").into();
        written.insert(g, (text.clone(), depth));
        Ok((text, depth))
    }
}

fn atom_for_cgsuite(atom: Atom) -> String {
    if atom.is_number() || atom.number == Dyadic::ZERO {
        return atom_text(atom);
    }
    let small = atom_text(Atom::small(atom.ups, atom.star));
    format!("{}+{small}", atom.number)
}
