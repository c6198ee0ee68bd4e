//! The library's types as text, and their standard traits.

mod oracle;

use std::collections::HashSet;

use pots::{Error, Levels, Operation, Pot, Query};

#[test]
fn a_query_parses_from_three_numbers_and_nothing_else() {
    for text in ["3 5 4", " 3\t5  4\r\n", "3\n5\n4", "03 +5 4"] {
        assert_eq!(text.parse(), Query::new(3, 5, 4), "{text:?}");
    }
    for text in ["", "3 5", "3 5 4 1", "3 5 4 x", "3,5,4", "3 5 -4", "3 5 4.0", "3 5 4294967296"] {
        assert_eq!(text.parse::<Query>(), Err(Error::MalformedQuery), "{text:?}");
    }
    assert_eq!("3 0 4".parse::<Query>(), Err(Error::ZeroCapacity));
    let largest = Query::new(u32::MAX, u32::MAX, u32::MAX).unwrap();
    assert_eq!(largest.to_string().parse(), Ok(largest));
}

#[test]
fn an_operation_parses_from_the_puzzles_spelling_only() {
    assert_eq!(oracle::MOVES.map(str::parse), Operation::ALL.map(Ok));
    for text in ["", "fill(1)", "FILL(3)", "POUR(1,1)", "POUR(1, 2)", "FILL(1) "] {
        assert_eq!(text.parse::<Operation>(), Err(Error::UnknownOperation), "{text:?}");
    }
}

#[test]
fn a_plan_displays_as_the_puzzles_output() {
    let small = oracle::domain().filter(|&[a, b, _]| a.max(b) <= 12);
    for numbers @ [a, b, c] in small.chain([[100, 99, 50], [3, 5, 0]]) {
        let Some(plan) = pots::solve(Query::new(a, b, c).unwrap()) else { continue };
        assert_eq!(format!("{plan}\n"), oracle::answer(numbers));
    }
}

#[test]
fn display_honours_width_fill_and_alignment() {
    let query = Query::new(3, 5, 2).unwrap();
    assert_eq!(
        format!("{query:8}|{query:*>8}|{query:^7}|{query:2}"),
        "3 5 2   |***3 5 2| 3 5 2 |3 5 2"
    );
    let longest = Query::new(u32::MAX, u32::MAX, u32::MAX).unwrap();
    assert_eq!(format!("{longest:>33}"), format!(" {longest}"));
    assert_eq!(format!("{:>6}", Levels { one: 3, two: 12 }), "  3,12");
    assert_eq!(format!("{:>9}", pots::solve(query).unwrap()), "        2\n  FILL(2)\nPOUR(2,1)");

    for error in [Error::ZeroCapacity, Error::UnknownOperation, Error::Overfull] {
        assert_eq!(format!("{error:>90}"), format!("{:>90}", error.to_string()));
    }
}

#[test]
fn a_precision_cuts_each_line_as_it_does_a_str() {
    let query = Query::new(3, 5, 2).unwrap();
    assert_eq!(format!("{query:.3}|{query:5.3}|{query:.9}"), "3 5|3 5  |3 5 2");
    assert_eq!(format!("{0:.3}|{0:4.3}", Levels { one: 3, two: 12 }), "3,1|3,1 ");
    let plan = pots::solve(query).unwrap();
    assert_eq!(format!("{plan:.4}|{plan:.0}"), "2\nFILL\nPOUR|\n\n");
}

#[test]
fn levels_sort_by_pot_1_first_and_are_indexed_by_pot() {
    let mut levels = Levels { one: 1, two: 9 };
    assert!(Levels { one: 1, two: 8 } < levels && levels < Levels { one: 2, two: 0 });
    levels[Pot::One] += levels[Pot::Two];
    levels[Pot::Two] = levels[Pot::One] + 1;
    assert_eq!(levels, Levels { one: 10, two: 11 });
}

#[test]
fn errors_can_be_kept_in_a_set() {
    let errors = ["0 1 1", "1 0 1", "1 1"].map(|text| text.parse::<Query>().unwrap_err());
    assert_eq!(HashSet::from(errors), HashSet::from([Error::ZeroCapacity, Error::MalformedQuery]));
}
