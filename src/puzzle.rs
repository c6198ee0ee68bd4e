//! The rules of the puzzle.

use core::ops::{Index, IndexMut};

/// The largest capacity in the puzzle's statement, and so in the tables.
pub const MAX_TABLE_CAPACITY: u32 = 100;

/// Why an input was refused. A target that cannot be reached is an answer, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// A pot has a capacity of 0.
    ZeroCapacity,
    /// A table was asked about a pot larger than [`MAX_TABLE_CAPACITY`].
    BeyondTable,
    /// A pot was said to hold more than it can.
    Overfull,
    /// The text of a query is not three whole numbers that each fit in a `u32`.
    MalformedQuery,
    /// A text is not one of the six operations, as the puzzle spells them.
    UnknownOperation,
    /// A text is not the name of one of the judge's verdicts.
    UnknownVerdict,
}

/// Two empty pots of `a` and `b` litres, and a target of `c` litres in either.
///
/// It displays and parses as the puzzle's input line, and sorts by `a`, then `b`, then `c`.
///
/// ```
/// use pots::{Error, Query};
///
/// assert_eq!(Query::new(3, 5, 4)?.to_string(), "3 5 4");
/// assert_eq!("3 5 4\n".parse(), Query::new(3, 5, 4));
/// assert_eq!(Query::new(0, 5, 4), Err(Error::ZeroCapacity));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Query {
    a: u32,
    b: u32,
    c: u32,
}

impl Query {
    /// Makes a query. Any target is allowed.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroCapacity`] if `a` or `b` is 0.
    #[inline]
    pub const fn new(a: u32, b: u32, c: u32) -> Result<Self, Error> {
        if a == 0 || b == 0 { Err(Error::ZeroCapacity) } else { Ok(Self { a, b, c }) }
    }

    /// The capacity of pot 1.
    #[must_use]
    pub const fn a(self) -> u32 {
        self.a
    }

    /// The capacity of pot 2.
    #[must_use]
    pub const fn b(self) -> u32 {
        self.b
    }

    /// The target.
    #[must_use]
    pub const fn c(self) -> u32 {
        self.c
    }

    /// The levels when both pots are full.
    pub(crate) const fn capacities(self) -> Levels {
        Levels { one: self.a, two: self.b }
    }
}

/// One of the two pots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pot {
    /// The pot of `a` litres.
    One,
    /// The pot of `b` litres.
    Two,
}

impl Pot {
    /// The pot that this one is not.
    #[must_use]
    pub const fn other(self) -> Self {
        Self::two_if(matches!(self, Self::One))
    }

    pub(crate) const fn two_if(condition: bool) -> Self {
        if condition { Self::Two } else { Self::One }
    }
}

/// One move. It displays and parses exactly as the puzzle spells it.
///
/// ```
/// use pots::{Error, Operation, Pot};
///
/// assert_eq!("POUR(2,1)".parse(), Ok(Operation::Pour(Pot::Two)));
/// assert_eq!("pour(2,1)".parse::<Operation>(), Err(Error::UnknownOperation));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Fill this pot from the tap.
    Fill(Pot),
    /// Pour from this pot until it is empty or the other is full.
    Pour(Pot),
    /// Empty this pot down the drain.
    Drop(Pot),
}

impl Operation {
    /// All six, in the order that the search tries them. The order settles ties.
    pub const ALL: [Self; 6] = [
        Self::Fill(Pot::One),
        Self::Fill(Pot::Two),
        Self::Pour(Pot::One),
        Self::Pour(Pot::Two),
        Self::Drop(Pot::One),
        Self::Drop(Pot::Two),
    ];

    /// The index in [`Operation::ALL`].
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        match self {
            Self::Fill(pot) => pot as usize,
            Self::Pour(pot) => 2 + pot as usize,
            Self::Drop(pot) => 4 + pot as usize,
        }
    }

    /// The puzzle's spelling, such as `POUR(2,1)`.
    #[inline]
    #[must_use]
    pub const fn as_str(self) -> &'static str {
        ["FILL(1)", "FILL(2)", "POUR(1,2)", "POUR(2,1)", "DROP(1)", "DROP(2)"][self.index()]
    }
}

/// The litres in each pot. The default is two empty pots.
///
/// It displays as `one,two`, sorts by pot 1 and then pot 2, and is indexed by [`Pot`].
///
/// ```
/// let levels = pots::Levels { one: 3, two: 2 };
/// assert_eq!(levels.to_string(), "3,2");
/// assert_eq!(levels[pots::Pot::Two], 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Levels {
    /// The litres in pot 1.
    pub one: u32,
    /// The litres in pot 2.
    pub two: u32,
}

impl Levels {
    /// Whether either pot holds exactly `litres`.
    #[must_use]
    pub const fn holds(self, litres: u32) -> bool {
        self.one == litres || self.two == litres
    }

    /// The levels with `pot`'s first and the other pot's second.
    #[inline]
    pub(crate) const fn seen_from(self, pot: Pot) -> Self {
        match pot {
            Pot::One => self,
            Pot::Two => Self { one: self.two, two: self.one },
        }
    }

    /// The levels after `operation`.
    #[inline]
    pub(crate) fn after(self, operation: Operation, capacities: Self) -> Self {
        let Self { one, two } = self;
        match operation {
            Operation::Fill(Pot::One) => Self { one: capacities.one, two },
            Operation::Fill(Pot::Two) => Self { one, two: capacities.two },
            Operation::Drop(Pot::One) => Self { one: 0, two },
            Operation::Drop(Pot::Two) => Self { one, two: 0 },
            Operation::Pour(Pot::One) => {
                let poured = one.min(capacities.two - two);
                Self { one: one - poured, two: two + poured }
            }
            Operation::Pour(Pot::Two) => {
                let poured = two.min(capacities.one - one);
                Self { one: one + poured, two: two - poured }
            }
        }
    }
}

impl Index<Pot> for Levels {
    type Output = u32;

    #[inline]
    fn index(&self, pot: Pot) -> &u32 {
        match pot {
            Pot::One => &self.one,
            Pot::Two => &self.two,
        }
    }
}

impl IndexMut<Pot> for Levels {
    #[inline]
    fn index_mut(&mut self, pot: Pot) -> &mut u32 {
        match pot {
            Pot::One => &mut self.one,
            Pot::Two => &mut self.two,
        }
    }
}
