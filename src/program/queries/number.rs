//! Whole numbers as people and their programs write them.

/// Reads `3`, `3.0`, `3,0` or `3e+00`. The error completes the sentence "the value ...".
pub(crate) fn parse_number(text: &str) -> Result<u32, &'static str> {
    let text = text.replace(',', ".");
    // A float may also be `inf` or `NaN`.
    let has_digit = text.contains(|it: char| it.is_ascii_digit());
    let value = text.parse::<f64>().ok().filter(|_| has_digit);
    let value = value.ok_or("is not a number in the digits 0 to 9, without separators")?;
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, ""));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // The digits decide whether the number is whole, since a float would round a tiny fraction
    // away. So 3.25 needs an exponent of at least 2, and 300 one of at least -2.
    let decimals = fraction.trim_end_matches('0').len() as f64;
    let trailing_zeros = (whole.len() - whole.trim_end_matches('0').len()) as f64;
    let least_exponent = if decimals > 0.0 { decimals } else { -trailing_zeros };
    // For example, `1.000` is 1 in some countries and 1000 in others.
    let may_be_thousands =
        exponent.is_empty() && fraction.len() == 3 && whole.len() <= 3 && value >= 1.0;

    if value < 0.0 {
        Err("is negative")
    } else if value > f64::from(u32::MAX) {
        Err("is above the limit of 4294967295")
    } else if may_be_thousands {
        Err("could have decimals or a thousands separator; write it in digits alone")
    } else if exponent.parse().unwrap_or(0.0) < least_exponent {
        Err("is not a whole number")
    } else {
        Ok(value as u32)
    }
}

#[test]
fn only_exact_whole_numbers_are_read() {
    for text in ["30", "+30", "030", "30.", "30.0", "30,00", "3e1", "3.000E+01", "300e-1", ".3e2"] {
        assert_eq!(parse_number(text), Ok(30), "{text}");
    }
    assert_eq!(parse_number("0.000"), Ok(0));
    assert_eq!(parse_number("4.294967295e9"), Ok(u32::MAX));
    let refused =
        ["", ".", "inf", "NaN", "0x1e", "３", "1 000", "1.000", "1,000", "1,000,000", "-1"];
    let inexact = ["3.5", "3e-1", "3.00000000000000000001", "1e-999", "4294967296", "1e999"];
    for text in refused.into_iter().chain(inexact) {
        assert!(parse_number(text).is_err(), "{text}");
    }
}
