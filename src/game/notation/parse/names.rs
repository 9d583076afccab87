//! The names and the calls of functions that a formula adds to the grammar.

use super::{Parsed, Parser};
use crate::game::notation::Expression;
use crate::game::notation::expression::{Argument, Call, Function, Slot, can_name};

impl Parser<'_> {
    /// The letters, digits and underscores that come next. They are not taken.
    pub(super) fn word(&self) -> String {
        let rest = self.chars[self.at..].iter();
        rest.take_while(|&&c| c.is_ascii_alphanumeric() || c == '_')
            .collect()
    }

    /// A name or a call, if this is a formula and the next word is one.
    pub(super) fn named(&mut self) -> Parsed<Option<Expression>> {
        let Some(names) = self.names else {
            return Ok(None);
        };
        let start = self.at;
        let word = self.word();
        if !can_name(&word) {
            return Ok(None);
        }
        self.at += word.len();
        let is_word = |name: &String| name.eq_ignore_ascii_case(&word);
        let slot = if self.peek() == Some('(') {
            Slot::Call(self.call(&word, start)?)
        } else if let Some(place) = names.iter().position(is_word) {
            self.names_read += 1;
            Slot::Name(place)
        } else {
            let cause = match names {
                [] => format!("is not a game; the functions are {}", functions()),
                _ => format!(
                    "is no earlier column of numbers or games; those are {}",
                    names.join(", ")
                ),
            };
            return self.fail_at(start, format!("\"{word}\" {cause}"));
        };
        self.slots.push(slot);
        Ok(Some(Expression::Slot(self.slots.len() - 1)))
    }

    /// The name starts at `start`, and its parenthesis is next.
    fn call(&mut self, name: &str, start: usize) -> Parsed<Call> {
        let mut known = Function::ALL.into_iter();
        let found = known.find(|known| known.1.eq_ignore_ascii_case(name));
        let Some((function, name, parameters)) = found else {
            let cause = format!("unknown function \"{name}\"; choose from {}", functions());
            return self.fail_at(start, cause);
        };
        let opening = self.at;
        self.at += 1;
        let mut arguments = vec![self.argument()?];
        while self.take(",") {
            arguments.push(self.argument()?);
        }
        self.close(opening, ')', "a comma or )")?;
        let takes_more = function == Function::Periodic && arguments.len() > parameters.len();
        if arguments.len() != parameters.len() && !takes_more {
            let cause = format!("this function is written {}", usage(name, parameters));
            return self.fail_at(start, cause);
        }
        Ok(Call {
            function,
            arguments,
        })
    }

    fn argument(&mut self) -> Parsed<Argument> {
        self.peek();
        let at = self.at;
        let names_before = self.names_read;
        let expression = self.nested(Self::sum)?;
        Ok(Argument {
            expression,
            at,
            has_names: self.names_read > names_before,
        })
    }
}

fn usage(name: &str, parameters: &[&str]) -> String {
    format!("{name}({})", parameters.join(", "))
}

fn functions() -> String {
    Function::ALL
        .map(|(_, name, parameters)| usage(name, parameters))
        .join(", ")
}
