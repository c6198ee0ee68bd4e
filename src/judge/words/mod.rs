//! The words for a failure: what went wrong with one query, and what a run's answers have in common.

mod cause;
mod counts;
mod flaw;
pub(crate) mod habits;
mod kind;
pub(super) mod rejection;
pub(crate) mod saved;
mod traits;

pub(crate) use self::cause::Cause;
pub(crate) use self::kind::Kind;
