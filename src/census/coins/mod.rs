//! The censuses that look into coin rows.

mod counts;
mod played;

use std::any::TypeId;

pub use counts::SCORE_COUNTS;
pub use played::{OPENINGS, SCORE_PAIRS};

use super::AppliesTo;
use crate::game::coins::CoinRow;

pub const COIN_ROWS: AppliesTo = AppliesTo::Terms(TypeId::of::<CoinRow>);
