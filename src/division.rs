//! Division of 64-bit numbers, in little code.
//!
//! On a Cortex-M0, `/` or `%` on a `u64` links 1 KB of the compiler's own routines. Only pots of
//! tens of thousands of litres need more than 32 bits, so that case can be slow and short.

/// The quotient and the remainder, or `None` if `divisor` is 0.
#[inline]
pub(crate) fn divide(dividend: u64, divisor: u64) -> Option<(u64, u64)> {
    match (u32::try_from(dividend), u32::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => {
            Some((dividend.checked_div(divisor)?.into(), (dividend % divisor).into()))
        }
        _ => (divisor != 0).then(|| long_division(dividend, divisor)),
    }
}

/// Long division in base 2. The dividend's bits leave `bits` at the top, for the remainder, and the
/// quotient's come in at the bottom.
#[cold]
fn long_division(dividend: u64, divisor: u64) -> (u64, u64) {
    let mut bits = dividend;
    let mut remainder = 0;
    for _ in 0..u64::BITS {
        remainder = remainder << 1 | bits >> 63;
        bits <<= 1;
        if remainder >= divisor {
            remainder -= divisor;
            bits |= 1;
        }
    }
    (bits, remainder)
}

#[test]
fn it_agrees_with_the_compilers_division() {
    let around_powers = (0..u64::BITS).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]);
    let mut random = fastrand::Rng::with_seed(3414);
    let of_each_width = (0..u64::BITS).map(|unused_bits| random.u64(..) >> unused_bits);
    let values = Vec::from_iter(around_powers.chain(of_each_width).chain([u64::MAX - 1, u64::MAX]));
    for &dividend in &values {
        for &divisor in &values {
            let expected = dividend.checked_div(divisor).zip(dividend.checked_rem(divisor));
            assert_eq!(divide(dividend, divisor), expected, "{dividend} / {divisor}");
        }
    }
}
