//! Writes the compact table that `layout::inverses` describes.

use super::search::Searched;
use crate::layout::inverses;
use crate::puzzle::Query;

/// For each pair, the least byte that decodes to all the search's answers, in both orders.
///
/// # Panics
///
/// If no byte does.
pub(crate) fn encode(pairs: &[Searched]) -> Vec<u8> {
    let bytes = pairs.iter().enumerate().map(|(index, pair)| {
        let capacities = pair.capacities;
        assert_eq!(inverses::index(capacities), index);
        let agrees = |byte, (query, found): (Query, _)| inverses::decode(query, byte) == found;
        (1..=u8::MAX)
            .find(|&byte| pair.answers().all(|answer| agrees(byte, answer)))
            .unwrap_or_else(|| panic!("no byte gives the search's answers for {capacities:?}"))
    });
    bytes.collect()
}
