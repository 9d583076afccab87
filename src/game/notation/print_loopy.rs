//! From a loopy value to its one text.

use std::sync::Arc;

use super::print::{Printed, after_number};
use super::{DEEPEST, LONGEST, Printer};
use crate::game::loopy::{Loopy, LoopyValue, NamedStopper, Stopper};
use crate::game::{Atom, ByPlayer, Dyadic, Error, Player, Result, with_stack_room};

/// Each infinitesimal that has a symbol, whether a star is added to it, and then that symbol and the
/// one for its negative.
const SYMBOLS: [(NamedStopper, u32, [&str; 2]); 5] = [
    (NamedStopper::Over, 0, ["over", "under"]),
    (NamedStopper::Upon, 0, ["^[on]", "v[on]"]),
    (NamedStopper::Upon, 1, ["^[on]*", "v[on]*"]),
    (NamedStopper::UpToTheOn, 0, ["^<on>", "v<on>"]),
    (NamedStopper::UpToTheOn, 1, ["^<on>*", "v<on>*"]),
];
/// A `v` would be read as down.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuwxyz";

/// The games on one cycle whose braces are open, and whether a move has led back to each. A label
/// depends only on how deep its braces are.
#[derive(Default)]
pub(super) struct Path(Vec<(Stopper, bool)>);

impl Path {
    pub fn enter(&mut self, g: Stopper) -> Result<()> {
        self.0.push((g, false));
        match self.0.len() > DEEPEST {
            true => Err(Error::TooLongToPrint),
            false => Ok(()),
        }
    }

    /// How a move to `g` is written, if its braces are open.
    pub fn back_to(&mut self, g: Stopper) -> Option<String> {
        let depth = self.0.iter().position(|open| open.0 == g)?;
        if depth + 1 == self.0.len() {
            return Some("pass".to_owned());
        }
        self.0[depth].1 = true;
        Some(label(depth))
    }

    /// Gives the label of the innermost braces, if they need one.
    pub fn leave(&mut self) -> Option<String> {
        let (_, is_used) = self.0.pop()?;
        is_used.then(|| label(self.0.len()))
    }
}

fn label(depth: usize) -> String {
    let letter = char::from(LETTERS[depth % LETTERS.len()]);
    match depth / LETTERS.len() {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

impl Printer<'_> {
    pub(super) fn loopy(&mut self) -> Loopy<'_> {
        Loopy {
            state: self.loopy_state,
            values: self.values,
        }
    }

    pub fn loopy_text(&mut self, g: LoopyValue) -> Result<Arc<str>> {
        let onside = self.printed_stopper(g.onside)?.text;
        if g.as_stopper().is_some() {
            return Ok(onside);
        }
        let offside = self.printed_stopper(g.offside)?.text;
        Ok(match (&*onside, &*offside) {
            ("on", "off") => "dud".into(),
            _ if onside.len() + offside.len() + DEEPEST > LONGEST => {
                return Err(Error::TooLongToPrint);
            }
            _ => format!("{onside} & {offside}").into(),
        })
    }

    fn printed_stopper(&mut self, g: Stopper) -> Result<Printed> {
        if let Some(short) = g.as_short() {
            return self.printed(short);
        }
        if let Some(known) = self.texts.loopy.get(&g) {
            return Ok(known.clone());
        }
        let printed = with_stack_room(|| match self.as_symbol(g)? {
            Some(symbol) => Ok(symbol),
            None => self.in_braces(g, &mut Path::default()),
        })?;
        if printed.depth > DEEPEST {
            return Err(Error::TooLongToPrint);
        }
        self.spend_on_text(printed.text.len())?;
        self.texts.loopy.insert(g, printed.clone());
        Ok(printed)
    }

    /// A cycle is written out along each path, as far as a game that is on that path already.
    fn in_braces(&mut self, g: Stopper, path: &mut Path) -> Result<Printed> {
        path.enter(g)?;
        let sides = ByPlayer::try_new(|player| {
            let options = self.loopy().options(g, player)?;
            self.in_order(options, |own, option| match path.back_to(option) {
                Some(word) => Ok(Printed::symbol(word, 0)),
                None if own.loopy().share_a_cycle(g, option) => {
                    let printed = with_stack_room(|| own.in_braces(option, path))?;
                    own.spend_on_text(printed.text.len())?;
                    Ok(printed)
                }
                None => own.printed_stopper(option),
            })
        })?;
        let braces = Printed::braces(&sides);
        Ok(match path.leave() {
            Some(label) => Printed::symbol(label + &braces.text, braces.depth),
            None => braces,
        })
    }

    fn as_symbol(&mut self, g: Stopper) -> Result<Option<Printed>> {
        if let Some(name) = self.name_of(g)? {
            return Ok(Some(Printed::symbol(name, 0)));
        }
        if self.loopy().cycle_of(g).len() > 0 {
            return Ok(None);
        }
        if self.loopy().negative_stopper(g)? == g {
            let options = self.loopy().options(g, Player::Left)?;
            let options = self.in_order(options, Self::printed_stopper)?;
            return Ok(Some(Printed::switch(&options)));
        }
        for player in Player::BOTH {
            if let Some((number, size)) = self.as_loopy_tiny(g, player)? {
                let size = self.printed_stopper(size)?;
                return Ok(Some(Printed::tiny(number, player, &size)));
            }
        }
        Ok(None)
    }

    fn name_of(&mut self, g: Stopper) -> Result<Option<String>> {
        let number = match Player::BOTH.map(|player| self.loopy().stop(g, player)) {
            [Some(left), Some(right)] if left == right => left,
            _ => {
                let on = self.loopy().named(NamedStopper::On)?;
                let off = self.loopy().negative_stopper(on)?;
                let name = [(on, "on"), (off, "off")].into_iter().find(|it| it.0 == g);
                return Ok(name.map(|(_, name)| name.to_owned()));
            }
        };
        for (name, star, symbols) in SYMBOLS {
            let atom = Atom {
                star,
                ..Atom::number(number)
            };
            let atom = self.values.atom(atom)?.into();
            let mut loopy = self.loopy();
            let positive = loopy.named(name)?;
            let negative = loopy.negative_stopper(positive)?;
            for (small, symbol) in [positive, negative].into_iter().zip(symbols) {
                if loopy.upsum(atom, small)? == g {
                    return Ok(Some(after_number(number, symbol)));
                }
            }
        }
        Ok(None)
    }

    /// `(x, G)` if `g` is `x + {0||0|−G}` as `player` sees it, with `G` at least `over`.
    fn as_loopy_tiny(&mut self, g: Stopper, player: Player) -> Result<Option<(Dyadic, Stopper)>> {
        let mut lone_options = |g: Stopper| -> Result<Option<[Stopper; 2]>> {
            let mine = self.loopy().options(g, player)?;
            let theirs = self.loopy().options(g, player.opponent())?;
            Ok((mine.len() == 1 && theirs.len() == 1).then(|| [mine[0], theirs[0]]))
        };
        let Some([base, reply]) = lone_options(g)? else {
            return Ok(None);
        };
        let threat = lone_options(reply)?.filter(|it| it[0] == base && it[1] != reply);
        let number = base.as_short().and_then(|it| self.values.as_number(it));
        let Some((number, [_, threat])) = number.zip(threat) else {
            return Ok(None);
        };
        let mut loopy = self.loopy();
        let size = match player {
            Player::Left => loopy.subtract(base.into(), threat.into())?,
            Player::Right => loopy.subtract(threat.into(), base.into())?,
        };
        let over = loopy.named(NamedStopper::Over)?;
        Ok(loopy
            .at_most(over.into(), size)?
            .then_some((number, size.onside)))
    }
}
