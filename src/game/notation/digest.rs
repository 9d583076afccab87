//! What a table holds for a value that is too long to print.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::print::atom_text;
use super::{DIGEST_MARK, Printer};
use crate::game::loopy::LoopyValue;
use crate::game::{Error, Player, Result, Value, with_stack_room};

impl Printer<'_> {
    /// The text of `g`, or else a digest of its canonical form. Either depends on the value alone.
    pub fn text_or_digest(&mut self, g: Value) -> Result<Arc<str>> {
        match self.text(g) {
            Err(Error::TooLongToPrint) => {
                Ok(format!("{DIGEST_MARK}{:032x}", self.digest(g)?).into())
            }
            text => text,
        }
    }

    /// A loopy value has no digest, so one that is too long is an error.
    pub fn text_for_table(&mut self, g: LoopyValue) -> Result<Arc<str>> {
        match g.as_short() {
            Some(short) => self.text_or_digest(short),
            None => self.loopy_text(g),
        }
    }

    /// Stored tables hold these, so `docs/datasets.md` fixes how they are made.
    fn digest(&mut self, g: Value) -> Result<u128> {
        if let Some(&known) = self.texts.digests.get(&g) {
            return Ok(known);
        }
        let text = match self.values.as_atom(g) {
            Some(atom) => atom_text(atom),
            None => format!(
                "{{{}|{}}}",
                self.digests_of_options(g, Player::Left)?,
                self.digests_of_options(g, Player::Right)?
            ),
        };
        self.spend_on_text(text.len())?;
        let hash = Sha256::digest(text);
        let digest = u128::from_be_bytes(*hash.first_chunk().expect("a hash has 32 bytes"));
        self.texts.digests.insert(g, digest);
        Ok(digest)
    }

    fn digests_of_options(&mut self, g: Value, player: Player) -> Result<String> {
        let mut digests = Vec::new();
        for option in self.values.moves(g, player)? {
            digests.push(format!("{:032x}", with_stack_room(|| self.digest(option))?));
        }
        digests.sort_unstable();
        Ok(digests.join(","))
    }
}
