//! Makes each [`Ruleset`] an [`AnyRuleset`], whose positions are sums of the ruleset's own.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;
use smallvec::smallvec;

use super::impartial::Impartial;
use super::methods::Methods;
use super::sums::{parse_sum, sum_with_seams};
use super::{AnyRuleset, AnySolver, Position, Ruleset, Sharing, sum_of};
use crate::boards::graph::{Graph, GraphMeasures};
use crate::boards::picture::{Picture, draw_grid};
use crate::boards::symmetry::Isometry;
use crate::game::Engine;

impl<R: Ruleset<Position: Send + Sync + 'static> + 'static> AnyRuleset for R {
    fn term_type() -> TypeId {
        TypeId::of::<R::Position>()
    }

    fn read(&self, _: &mut Engine, text: &str) -> Result<Position> {
        let (terms, seams) = parse_sum(self, text)?;
        let measures = terms.iter().map(|it| self.graph(it).map(Graph::measures));
        let graph = GraphMeasures::of_all(measures);
        let mut position = sum_with_seams(self, terms, seams);
        position.graph = graph;
        Ok(position)
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        Box::new(Methods::new(self))
    }

    fn is_declared_impartial(&self) -> bool {
        self.is_impartial()
    }

    fn made_impartial(self: Arc<Self>) -> Option<Arc<dyn AnyRuleset>> {
        Some(match self.is_impartial() {
            true => self,
            false => Arc::new(Impartial::of(self)),
        })
    }

    fn draw(&self, position: &Position) -> Option<String> {
        let terms = position.terms().iter();
        let drawings: Vec<String> = match position.seams.is_empty() {
            true => terms.map(|term| Ruleset::draw(self, term)).collect(),
            false => position.text.split(" + ").map(draw_grid).collect(),
        };
        Some(drawings.join("\n  plus\n"))
    }

    fn pictures(&self, position: &Position) -> Vec<Picture> {
        let terms = position.terms().iter();
        match position.seams.is_empty() {
            true => terms.flat_map(|term| self.pictures_of(term)).collect(),
            false => position.text.split(" + ").map(Picture::board).collect(),
        }
    }

    fn negates_regions(&self, isometry: Isometry) -> Option<bool> {
        Ruleset::negates_regions(self, isometry)
    }

    fn numbered_sizes(&self) -> Option<RangeInclusive<u32>> {
        self.sizes()
    }

    fn count_of(&self, size: u32) -> Result<u128> {
        Ok(self.count(size))
    }

    fn position(&self, size: u32, ordinal: u64) -> Option<Position> {
        let term = Some(self.nth(size, ordinal)).filter(|term| self.is_legal(term))?;
        let mut position = sum_of(self, smallvec![term]);
        // They are those of the variant.
        position.dimensions = Vec::new();
        Some(position)
    }

    fn family_sizes(&self, size: u32) -> Vec<u64> {
        self.families(size)
    }

    fn sharing_at(&self, size: u32) -> Sharing {
        self.sharing(size)
    }
}
