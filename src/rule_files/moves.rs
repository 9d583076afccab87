//! The keys `left`, `right` and `both` of a rule file.

use anyhow::{Context, Result};

use super::directions::{self, EAST};
use crate::boards::letters::{Alphabet, Letter, plain_letter};
use crate::boards::patterns::{BoardKind, Move, Pattern, Step, Switch};
use crate::boards::symmetry::{LetterMap, SAME_LETTERS};
use crate::game::{ByPlayer, Player};
use crate::input::{Node, Section, find_named};

const KEYS: [&str; 5] = ["move", "directions", "when", "unless", "neighbours"];
const MOST_MOVES: usize = 1000;
/// Over all the moves, directions and lengths of runs.
const MOST_UNROLLED_CELLS: usize = 6_000_000;

pub struct MoveReader<'a> {
    board: BoardKind,
    alphabet: &'a Alphabet<'a>,
    switches: &'a [Switch],
}

impl<'a> MoveReader<'a> {
    pub fn new(board: BoardKind, alphabet: &'a Alphabet<'a>, switches: &'a [Switch]) -> Self {
        MoveReader {
            board,
            alphabet,
            switches,
        }
    }

    pub fn read_all(&self, root: &Section<'_>) -> Result<ByPlayer<Vec<Move>>> {
        let owners: [(&str, &[Player]); 3] = [
            ("left", &[Player::Left]),
            ("right", &[Player::Right]),
            ("both", &Player::BOTH),
        ];
        let mut moves: ByPlayer<Vec<Move>> = ByPlayer::default();
        let mut count = 0;
        let mut cells = 0;
        for (key, players) in owners {
            // A player with no moves must be meant: the key is there, with an empty list.
            if root.get("both").is_none() && key != "both" {
                root.require(key)?;
            }
            for node in root.get(key).map_or(Vec::new(), Node::items_or_itself) {
                let read = self.read(&node)?;
                count += 1;
                cells += read.pattern.unrolled_cells() * read.steps.len() * players.len();
                if count > MOST_MOVES {
                    let cause = format!("there are more moves than the limit of {MOST_MOVES}");
                    return Err(node.error(cause));
                }
                if cells > MOST_UNROLLED_CELLS {
                    return Err(node.error(format!(
                        "with every length of their runs, the moves so far have more cells than \
                         the limit of {MOST_UNROLLED_CELLS}; use fewer patterns with two runs"
                    )));
                }
                for &player in players {
                    moves[player].push(read.clone());
                }
            }
        }
        Ok(moves)
    }

    fn read(&self, node: &Node<'_>) -> Result<Move> {
        let section = match node.text() {
            Ok(_) => None,
            Err(_) => Some(move_section(node)?),
        };
        let get = |key: &str| section.as_ref().and_then(|section| section.get(key));
        let text = section.as_ref().map_or(Ok(node), |it| it.require("move"))?;
        let pattern =
            Pattern::read(text.text()?, self.alphabet).with_context(|| text.location())?;

        let mut conditions = self.conditions(get("when"), true)?;
        for (switch, wanted) in self.conditions(get("unless"), false)? {
            if conditions.contains(&(switch.clone(), true)) {
                return Err(node.error(format!(
                    "\"{switch}\" is in both \"when\" and \"unless\", so this move is never made"
                )));
            }
            conditions.push((switch, wanted));
        }
        Ok(Move {
            steps: self.steps(get("directions"), &pattern, node)?,
            pattern,
            conditions,
            neighbours: get("neighbours").map_or(Ok(SAME_LETTERS), |it| self.neighbours(it))?,
        })
    }

    fn steps(
        &self,
        given: Option<&Node<'_>>,
        pattern: &Pattern,
        at: &Node<'_>,
    ) -> Result<Vec<Step>> {
        match given {
            Some(given) => directions::read(given, self.board),
            None if self.board == BoardKind::Strip || pattern.is_one_cell() => Ok(vec![EAST]),
            None => Err(at.error(
                "on a grid, a move says in which directions it lies, \
                 as in { move = \"xo -> .x\", directions = \"nsew\" }",
            )),
        }
    }

    fn conditions(&self, node: Option<&Node<'_>>, wanted: bool) -> Result<Vec<(String, bool)>> {
        let condition = |node: Node<'_>| {
            let names = self.switches.iter().map(|it| (&it.name, it.name.clone()));
            let name = find_named(names, node.text()?.trim(), "switch", " of \"variants\"");
            Ok((name.map_err(|cause| node.error(cause))?, wanted))
        };
        let nodes = node.map_or(Vec::new(), Node::items_or_itself);
        nodes.into_iter().map(condition).collect()
    }

    fn neighbours(&self, node: &Node<'_>) -> Result<LetterMap> {
        let mut map = SAME_LETTERS;
        let mut named = Vec::new();
        for entry in node.entries()? {
            let from = self.one_letter(&entry, &entry.key)?;
            if named.contains(&from) {
                return Err(entry.error(format!("the letter \"{}\" is given twice", entry.key)));
            }
            named.push(from);
            map[usize::from(from)] = self.one_letter(&entry, entry.text()?)?;
        }
        Ok(map)
    }

    fn one_letter(&self, node: &Node<'_>, text: &str) -> Result<Letter> {
        match Vec::from_iter(text.trim().chars().map(plain_letter))[..] {
            [(only, 1)] => letter(node, self.alphabet, only),
            _ => Err(node.error(format!(
                "{text:?} is not one letter; \"neighbours\" takes each letter to a letter"
            ))),
        }
    }
}

fn move_section<'a>(node: &Node<'a>) -> Result<Section<'a>> {
    let mut section = node.section(" in a move").map_err(|_| {
        node.error("a move is a pattern in quotes, or a table such as { move = \"x. -> .x\" }")
    })?;
    let has_usual_spelling = section.get("neighbours").is_some();
    for entry in &mut section.entries {
        if entry.key == "neighbors" && !has_usual_spelling {
            entry.key = "neighbours".to_owned();
        }
    }
    section.allowing(&KEYS)
}

pub(super) fn letter(node: &Node<'_>, alphabet: &Alphabet<'_>, character: char) -> Result<Letter> {
    let letter = alphabet.digit(character).ok_or_else(|| {
        node.error(format!(
            "unknown letter {character:?}; the letters are {}",
            alphabet.listed()
        ))
    })?;
    Ok(letter as Letter)
}
