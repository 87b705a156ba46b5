//! The digits of a float, laid out as Python lays them out.

use compact_str::{CompactString, format_compact};
use num_traits::Float as _;

/// No float has more decimal places than this, and Rust's formatter refuses far longer precisions.
const MOST_PLACES: usize = 1100;
/// `repr` changes to an exponent from this power of ten.
const FIRST_REPR_EXPONENT: i32 = 16;

pub(crate) fn float_repr(float: f64) -> CompactString {
    let mut out = CompactString::default();
    write_float(&mut out, float);
    out
}

/// Appends `repr(float)`.
pub(crate) fn write_float(out: &mut CompactString, float: f64) {
    if float.is_nan() {
        return out.push_str("nan");
    }
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format(float);
    if float.is_infinite() || float == 0.0 || (1e-4..10f64.powi(FIRST_REPR_EXPONENT)).contains(&float.abs()) {
        return out.push_str(text);
    }
    if let Some((mantissa, exponent)) = text.split_once('e') {
        out.push_str(mantissa);
        return write_exponent(out, exponent.parse().unwrap_or(0));
    }
    // ryu keeps to plain notation for one more power of ten than Python does.
    let (first, others) = text.trim_start_matches(['-', '0', '.']).split_at(1);
    let (sign, point) = (if float < 0.0 { "-" } else { "" }, if others.is_empty() { "" } else { "." });
    out.extend([sign, first, point, others, "e-05"]);
}

fn write_exponent(out: &mut CompactString, exponent: i32) {
    out.push_str(&format_compact!("e{exponent:+03}"));
}

fn push_zeros(out: &mut CompactString, count: usize) {
    out.extend(std::iter::repeat_n('0', count));
}

/// `magnitude * 10 ** places`, rounded exactly with ties to even, if machine integers are enough to work it out.
pub(crate) fn scale_and_round(magnitude: f64, places: usize) -> Option<u64> {
    let (mantissa, exponent, _) = magnitude.integer_decode();
    let shift = u32::try_from(-exponent).ok().filter(|shift| (1..128).contains(shift))?;
    let product = u128::from(mantissa) * u128::from(10u64.checked_pow(places.try_into().ok()?)?);
    let (whole, fraction, half) = (product >> shift, product & ((1 << shift) - 1), 1 << (shift - 1));
    (whole + u128::from(fraction > half || (fraction == half && whole % 2 == 1))).try_into().ok()
}

/// The `f` layout of a finite number that is not negative.
pub(crate) fn fixed_digits(magnitude: f64, places: usize) -> CompactString {
    let Some(scaled) = scale_and_round(magnitude, places) else {
        let mut out = format_compact!("{magnitude:.0$}", places.min(MOST_PLACES));
        push_zeros(&mut out, places.saturating_sub(MOST_PLACES));
        return out;
    };
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    let mut out = CompactString::new(if whole.is_empty() { "0" } else { whole });
    if places > 0 {
        out.push('.');
        push_zeros(&mut out, places - fraction.len());
        out.push_str(fraction);
    }
    out
}

/// The mantissa and the exponent of the `e` layout.
fn scientific_digits(magnitude: f64, places: usize) -> (CompactString, i32) {
    let text = format_compact!("{magnitude:.0$e}", places.min(MOST_PLACES));
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    let mut mantissa = CompactString::new(mantissa);
    push_zeros(&mut mantissa, places.saturating_sub(MOST_PLACES));
    (mantissa, exponent.parse().unwrap_or(0))
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Layout {
    Fixed,
    Scientific,
    General,
    /// A spec with no type code: like `General`, but the result never looks like an `int`.
    Natural,
}

/// A number that is not negative, in lower case. `alternate` keeps the point and trailing zeros.
pub(super) fn lay_out(magnitude: f64, layout: Layout, precision: Option<usize>, alternate: bool) -> CompactString {
    if !magnitude.is_finite() {
        return float_repr(magnitude);
    }
    let places = precision.unwrap_or(6);
    let (mut digits, exponent) = match layout {
        Layout::Fixed => (fixed_digits(magnitude, places), None),
        Layout::Scientific => {
            let (mantissa, exponent) = scientific_digits(magnitude, places);
            (mantissa, Some(exponent))
        }
        Layout::Natural if precision.is_none() => {
            let text = float_repr(magnitude);
            let Some((mantissa, exponent)) = text.split_once('e') else { return text };
            (mantissa.into(), exponent.parse().ok())
        }
        Layout::General | Layout::Natural => general_digits(magnitude, places.max(1), layout, alternate),
    };
    if layout == Layout::Natural && exponent.is_none() && !digits.contains('.') {
        digits.push_str(".0");
    } else if alternate && !digits.contains('.') {
        digits.push('.');
    }
    if let Some(exponent) = exponent {
        write_exponent(&mut digits, exponent);
    }
    digits
}

fn general_digits(magnitude: f64, significant: usize, layout: Layout, alternate: bool) -> (CompactString, Option<i32>) {
    let (mantissa, exponent) = scientific_digits(magnitude, significant - 1);
    let places = significant as i64 - 1 - i64::from(exponent);
    let (mut digits, exponent) = if exponent < -4 || places < i64::from(layout == Layout::Natural) {
        (mantissa, Some(exponent))
    } else {
        (fixed_digits(magnitude, places as usize), None)
    };
    if !alternate && digits.contains('.') {
        digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
    }
    (digits, exponent)
}
