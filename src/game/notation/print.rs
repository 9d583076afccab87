//! From a value to its one text.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{DEEPEST, LONGEST};
use crate::game::loopy::{LoopyState, Stopper};
use crate::game::value::{Atom, ByValue, SharedByValue};
use crate::game::{
    ByPlayer, Dyadic, Error, Form, Forms, Player, Result, Value, Values, with_stack_room,
};

#[derive(Clone)]
pub(super) struct Printed {
    pub text: Arc<str>,
    /// The longest run of bars, if the text is `{…|…}`; otherwise 0.
    pub bars: usize,
    pub depth: usize,
}

/// One player's options.
pub(super) type PrintedOptions = SmallVec<[Printed; 4]>;

/// What has been printed so far, by value.
#[derive(Default)]
pub(in crate::game) struct Texts {
    printed: ByValue<Printed>,
    pub(super) loopy: FxHashMap<Stopper, Printed>,
    pub(super) digests: FxHashMap<Value, u128>,
}

/// The same for the engines of several threads.
#[derive(Default)]
pub(in crate::game) struct SharedTexts(Arc<SharedByValue<Printed>>);

impl Texts {
    pub fn joining(shared: &SharedTexts) -> Texts {
        Texts {
            printed: ByValue::Shared(shared.0.clone()),
            ..Texts::default()
        }
    }
}

/// Prints values. The text depends on the value alone, and reads back as it.
pub struct Printer<'a> {
    pub(in crate::game) texts: &'a mut Texts,
    pub(in crate::game) values: &'a mut Values,
    pub(in crate::game) loopy_state: &'a mut LoopyState,
}

impl Printer<'_> {
    pub fn text(&mut self, g: Value) -> Result<Arc<str>> {
        Ok(self.printed(g)?.text)
    }

    pub(super) fn spend_on_text(&mut self, length: usize) -> Result<()> {
        const BYTES_A_STEP: usize = 16;
        self.values.budget.spend(1 + length / BYTES_A_STEP)
    }

    /// A text that reads back as exactly this tree: braces, down to subtrees that are canonical
    /// atoms.
    pub fn form_text(&mut self, forms: &mut Forms, g: Form) -> Result<String> {
        let value = forms.value_of(self.values, g)?;
        if self.values.as_atom(value).is_some() && forms.form_of(self.values, value)? == g {
            return Ok(self.text(value)?.to_string());
        }
        let ByPlayer([left, right]) = ByPlayer::try_new(|player| {
            let options = forms.branches(g, player);
            let text = |option| with_stack_room(|| self.form_text(forms, option));
            let texts = options.into_iter().map(text);
            let mut texts = texts.collect::<Result<Vec<_>>>()?;
            texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            Ok(texts.join(","))
        })?;
        if left.len() + right.len() > LONGEST {
            return Err(Error::TooLongToPrint);
        }
        Ok(format!("{{{left}|{right}}}"))
    }

    pub(super) fn printed(&mut self, g: Value) -> Result<Printed> {
        if let Some(known) = self.texts.printed.get(g) {
            return Ok(known.clone());
        }
        let printed = with_stack_room(|| self.print(g))?;
        if printed.depth > DEEPEST {
            return Err(Error::TooLongToPrint);
        }
        self.spend_on_text(printed.text.len())?;
        self.texts.printed.set(g, printed.clone());
        Ok(printed)
    }

    fn print(&mut self, g: Value) -> Result<Printed> {
        if let Some(atom) = self.values.as_atom(g) {
            return Ok(Printed::symbol(atom_text(atom), 0));
        }
        if self.values.stop(g, Player::Left) == -self.values.stop(g, Player::Right)
            && self.values.negative(g)? == g
        {
            return Ok(Printed::switch(&self.printed_options(g, Player::Left)?));
        }
        for player in Player::BOTH {
            if let Some((number, size)) = self.as_tiny(g, player)? {
                return Ok(Printed::tiny(number, player, &self.printed(size)?));
            }
        }
        let sides = ByPlayer::try_new(|player| self.printed_options(g, player))?;
        Ok(Printed::braces(&sides))
    }

    fn printed_options(&mut self, g: Value, player: Player) -> Result<PrintedOptions> {
        let options = self.values.moves(g, player)?.into_iter().map(Stopper::from);
        self.in_order(options, |own, option| {
            own.printed(option.as_short().ok_or(Error::NotShort)?)
        })
    }

    /// Atoms first, simplest first; then the rest by their text.
    pub(super) fn in_order(
        &mut self,
        games: impl IntoIterator<Item = Stopper>,
        mut print: impl FnMut(&mut Self, Stopper) -> Result<Printed>,
    ) -> Result<PrintedOptions> {
        let mut options = SmallVec::<[_; 4]>::new();
        let mut length = 0;
        for option in games {
            let atom = option.as_short().and_then(|it| self.values.as_atom(it));
            let rank = atom.map(|atom| (atom.ups.unsigned_abs(), atom.star));
            let printed = print(self, option)?;
            length += printed.text.len() + 1;
            if length > LONGEST / 2 - DEEPEST {
                return Err(Error::TooLongToPrint);
            }
            options.push((rank.unwrap_or((u32::MAX, 0)), printed));
        }
        options.sort_unstable_by(|a, b| (a.0, &a.1.text).cmp(&(b.0, &b.1.text)));
        Ok(options.into_iter().map(|(_, printed)| printed).collect())
    }

    /// `(x, G)` if `g` is `x + {0||0|−G}` as `player` sees it, with `G` above some positive number.
    fn as_tiny(&mut self, g: Value, player: Player) -> Result<Option<(Dyadic, Value)>> {
        let mine = self.values.moves(g, player)?;
        let theirs = self.values.moves(g, player.opponent())?;
        let (&[base], &[reply]) = (&mine[..], &theirs[..]) else {
            return Ok(None);
        };
        let Some(number) = self.values.as_number(base) else {
            return Ok(None);
        };
        if self.values.as_atom(reply).is_some() || self.values.moves(reply, player)?[..] != [base] {
            return Ok(None);
        }
        let &[threat] = &self.values.moves(reply, player.opponent())?[..] else {
            return Ok(None);
        };
        if self.values.stop(threat, player).seen_by(player) >= number.seen_by(player) {
            return Ok(None);
        }
        let size = match player {
            Player::Left => self.values.subtract(base, threat)?,
            Player::Right => self.values.subtract(threat, base)?,
        };
        Ok(Some((number, size)))
    }
}

impl Printed {
    pub fn symbol(text: impl Into<Arc<str>>, depth: usize) -> Printed {
        Printed {
            text: text.into(),
            bars: 0,
            depth,
        }
    }

    /// A game that is its own negative, from Left's options.
    pub fn switch(options: &[Printed]) -> Printed {
        let is_number = |text: &str| {
            text.bytes()
                .all(|c| c.is_ascii_digit() || b"-/".contains(&c))
        };
        let text = match options {
            [only] if only.bars > 0 || is_number(&only.text) => format!("+-{}", only.text),
            [only] if matches!(&*only.text, "on" | "over") => format!("+-{}", only.text),
            [only] => format!("+-({})", only.text),
            _ => {
                let mut text = "+-{".to_owned();
                push_list(&mut text, options);
                text + "}"
            }
        };
        Printed::symbol(text, depth_above(options))
    }

    /// A number plus a tiny for Left, or a miny for Right.
    pub fn tiny(number: Dyadic, player: Player, size: &Printed) -> Printed {
        let name = ByPlayer(["Tiny", "Miny"])[player];
        let text = after_number(number, &format!("{name}({})", size.text));
        Printed::symbol(text, size.depth + 1)
    }

    pub fn braces(sides: &ByPlayer<PrintedOptions>) -> Printed {
        let lone_bars = |side: &PrintedOptions| if let [only] = &side[..] { only.bars } else { 0 };
        let bars = 1 + sides.0.iter().map(lone_bars).max().unwrap_or(0);
        let options = || sides.0.iter().flatten();
        let length: usize = options().map(|option| option.text.len() + 1).sum();
        let mut text = String::with_capacity(2 + bars + length);
        text.push('{');
        for (player, side) in Player::BOTH.into_iter().zip(&sides.0) {
            if player == Player::Right {
                text.extend(std::iter::repeat_n('|', bars));
            }
            if lone_bars(side) > 0 {
                text.push_str(&side[0].text[1..side[0].text.len() - 1]);
            } else {
                push_list(&mut text, side);
            }
        }
        text.push('}');
        Printed {
            text: text.into(),
            bars,
            depth: depth_above(options()),
        }
    }
}

/// The symbol for a number plus an infinitesimal.
pub(super) fn after_number(number: Dyadic, infinitesimal: &str) -> String {
    match number {
        Dyadic::ZERO => infinitesimal.to_owned(),
        _ => format!("{number}{infinitesimal}"),
    }
}

fn push_list(text: &mut String, options: &[Printed]) {
    for (place, option) in options.iter().enumerate() {
        if place > 0 {
            text.push(',');
        }
        text.push_str(&option.text);
    }
}

fn depth_above<'a>(options: impl IntoIterator<Item = &'a Printed>) -> usize {
    let depths = options.into_iter().map(|option| option.depth);
    1 + depths.max().unwrap_or(0)
}

pub(super) fn atom_text(atom: Atom) -> String {
    let mut text = String::new();
    if atom.number != Dyadic::ZERO || atom.is_number() {
        text = atom.number.to_string();
    }
    let arrow = if atom.ups > 0 { '^' } else { 'v' };
    match atom.ups.unsigned_abs() {
        few @ 0..=2 => text.extend(std::iter::repeat_n(arrow, few as usize)),
        many => _ = write!(text, "{arrow}{many}"),
    }
    match atom.star {
        0 => {}
        1 => text.push('*'),
        star => _ = write!(text, "*{star}"),
    }
    text
}
