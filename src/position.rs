//! A puzzle in play: any levels, and the best way on from them.

use core::iter::{Chain, FusedIterator};
use core::option;

use crate::ring::Rings;
use crate::{Error, Levels, Operation, Pot, Query, Step, Steps, compact, formula};

/// A query and the litres now in its pots, whether or not play from empty pots leads there.
///
/// ```
/// use pots::{Operation, Position, Pot, Query};
///
/// let start = Position::start(Query::new(3, 5, 4)?);
/// assert_eq!(start.steps_left(), Some(6));
///
/// // The player fills the wrong pot, and can still win.
/// let mut position = start.after(Operation::Fill(Pot::One));
/// assert_eq!(position.steps_left(), Some(7));
/// while let Some(hint) = position.hint() {
///     position = position.after(hint);
/// }
/// assert!(position.is_solved());
/// # Ok::<(), pots::Error>(())
/// ```
///
/// [`steps_left`](Self::steps_left), [`hint`](Self::hint) and [`steps`](Self::steps) search
/// nothing. They take constant time for capacities up to 100, from the [`compact`] table, and
/// O(log min(a, b)) above. The functions of the same names in [`formula`] link no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    query: Query,
    levels: Levels,
}

impl Position {
    /// Both pots empty.
    #[inline]
    #[must_use]
    pub const fn start(query: Query) -> Self {
        Self { query, levels: Levels { one: 0, two: 0 } }
    }

    /// The pots of `query`, holding `levels`.
    ///
    /// ```
    /// use pots::{Levels, Position, Query};
    ///
    /// // No play from empty pots measures 5 litres with these, but play from here does.
    /// let query = Query::new(6, 9, 5)?;
    /// assert_eq!(Position::new(query, Levels { one: 2, two: 0 })?.steps_left(), Some(2));
    ///
    /// assert_eq!(Position::new(query, Levels { one: 7, two: 0 }), Err(pots::Error::Overfull));
    /// # Ok::<(), pots::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Overfull`] if a level is above its pot's capacity.
    #[inline]
    pub const fn new(query: Query, levels: Levels) -> Result<Self, Error> {
        if levels.one > query.a() || levels.two > query.b() {
            Err(Error::Overfull)
        } else {
            Ok(Self { query, levels })
        }
    }

    /// The capacities and the target.
    #[inline]
    #[must_use]
    pub const fn query(self) -> Query {
        self.query
    }

    /// The litres in each pot.
    #[inline]
    #[must_use]
    pub const fn levels(self) -> Levels {
        self.levels
    }

    /// Whether either pot holds the target.
    #[inline]
    #[must_use]
    pub const fn is_solved(self) -> bool {
        self.levels.holds(self.query.c())
    }

    /// The position that `operation` leaves. Any is allowed, even one that changes nothing.
    #[inline]
    #[must_use]
    pub fn after(self, operation: Operation) -> Self {
        Self { levels: self.levels.after(operation, self.query.capacities()), ..self }
    }

    /// The fewest operations that solve the puzzle from here, or `None` if none do.
    #[inline]
    #[must_use]
    pub fn steps_left(self) -> Option<u64> {
        self.rings().distance(self.levels)
    }

    /// The first of [`Operation::ALL`] that lowers [`steps_left`](Self::steps_left), or `None` if
    /// the puzzle is solved or cannot be.
    #[inline]
    #[must_use]
    pub fn hint(self) -> Option<Operation> {
        Some(self.rings().best_operation(self.levels)?.0)
    }

    /// The hints to the end, each with the levels that it leaves. There are none if the puzzle is
    /// solved or cannot be. From the start they are the steps of [`solve`](crate::solve)'s plan.
    ///
    /// ```
    /// use pots::{Levels, Position, Query};
    ///
    /// let position = Position::new(Query::new(3, 5, 4)?, Levels { one: 3, two: 2 })?;
    /// let hints: Vec<&str> = position.steps().map(|step| step.operation.as_str()).collect();
    /// assert_eq!(hints, ["DROP(1)", "POUR(2,1)", "FILL(2)", "POUR(2,1)"]);
    /// # Ok::<(), pots::Error>(())
    /// ```
    pub fn steps(self) -> Hints {
        Hints::new(self, self.rings())
    }

    #[inline]
    fn rings(self) -> Rings {
        let inverse = compact::inverse(self.query).unwrap_or_else(|| formula::inverse(self.query));
        Rings { query: self.query, inverse }
    }
}

/// The iterator of [`Position::steps`]. `nth`, `skip`, `last` and `count` take constant time.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Hints(Chain<Chain<option::IntoIter<Step>, option::IntoIter<Step>>, Steps>);

impl Hints {
    /// Any water that a shortest sequence throws away is gone within two operations. From the
    /// third, the hints only repeat rounds from one pot, as the steps of a plan do.
    pub(crate) fn new(mut position: Position, rings: Rings) -> Self {
        let best_operation = |position: Position| rings.best_operation(position.levels);
        let [first, second] = [(); 2].map(|()| {
            let (operation, _) = best_operation(position)?;
            position = position.after(operation);
            Some(Step { operation, levels: position.levels })
        });
        let (third, len) = best_operation(position).unwrap_or((Operation::Fill(Pot::One), 0));
        let walk = Steps::along_ring(position.query.capacities(), position.levels, third, len);
        Self(first.into_iter().chain(second).chain(walk))
    }
}

impl Iterator for Hints {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    fn nth(&mut self, n: usize) -> Option<Step> {
        self.0.nth(n)
    }

    fn last(self) -> Option<Step> {
        self.0.last()
    }

    fn count(self) -> usize {
        self.size_hint().0
    }
}

impl FusedIterator for Hints {}
