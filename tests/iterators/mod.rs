//! A check for the iterators that skip and count by arithmetic.

use std::fmt::Debug;

/// Compares `size_hint`, `count`, `last` and every `nth` with what `next` alone gives, from each
/// point of the iteration.
pub fn assert_shortcuts_agree_with_next<I>(mut items: I, context: impl Debug)
where
    I: Iterator<Item: PartialEq + Debug> + Clone,
{
    let by_next = |mut items: I| Vec::from_iter(std::iter::from_fn(|| items.next()));
    loop {
        let rest = by_next(items.clone());
        assert_eq!(items.size_hint(), (rest.len(), Some(rest.len())), "{context:?}");
        assert_eq!(items.clone().count(), rest.len(), "{context:?}");
        assert_eq!(items.clone().last().as_ref(), rest.last(), "{context:?}");
        for n in (0..=rest.len()).chain([usize::MAX]) {
            let mut skipped = items.clone();
            assert_eq!(skipped.nth(n).as_ref(), rest.get(n), "{context:?}, nth({n})");
            let after = rest.get(n.saturating_add(1)..).unwrap_or_default();
            assert_eq!(by_next(skipped), after, "{context:?}, after nth({n})");
        }
        if items.next().is_none() {
            return;
        }
    }
}
