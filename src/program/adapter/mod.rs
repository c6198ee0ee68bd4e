//! Adapters: source files that make a solver of one query fit for batches. docs/adapters.md has
//! their contract. The harness knows nothing of them.

pub(crate) const C: &str = include_str!("adapter.c");
pub(crate) const PYTHON: &str = include_str!("adapter.py");
pub(crate) const JAVA: &str = include_str!("Adapter.java");
