//! Format specs applied to numbers: signs, bases and separators.

use compact_str::CompactString;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::float::{Layout, lay_out};
use super::spec::{Align, Spec, unknown_code};
use crate::interpreter::prelude::*;

/// CPython converts no `int` with more decimal digits than this to or from text.
pub(crate) const MOST_DIGITS: usize = 4300;

pub(crate) fn int_to_decimal(int: &BigInt) -> Result<String> {
    let might_fit = int.bits() <= 4 * MOST_DIGITS as u64;
    let text = might_fit.then(|| decimal(int)).filter(|text| text.trim_start_matches('-').len() <= MOST_DIGITS);
    text.ok_or_else(|| {
        value_error(format!(
            "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion; \
             use sys.set_int_max_str_digits() to increase the limit"
        ))
    })
}

fn decimal(int: &BigInt) -> String {
    const GROUP: u64 = 1_000_000_000;
    if let Some(wide) = int.to_i128() {
        return itoa::Buffer::new().format(wide).to_owned();
    }
    // The library's own way divides once for each digit, and only makes up for it on long numbers and with 64 bits.
    if cfg!(target_pointer_width = "64") && int.bits() > 2048 {
        return int.to_string();
    }
    let mut groups = Vec::<u64>::with_capacity(int.bits() as usize / 29 + 1);
    for word in int.iter_u32_digits().rev() {
        let mut carry = u64::from(word);
        for group in &mut groups {
            let sum = (*group << 32) + carry;
            (*group, carry) = (sum % GROUP, sum / GROUP);
        }
        while carry > 0 {
            groups.push(carry % GROUP);
            carry /= GROUP;
        }
    }
    let (mut digits, mut text) = (itoa::Buffer::new(), String::with_capacity(9 * groups.len() + 1));
    text.extend([if int.is_negative() { "-" } else { "" }, digits.format(groups.pop().unwrap_or(0))]);
    groups.iter().rev().for_each(|group| text.push_str(&digits.format(GROUP + group)[1..10]));
    text
}

pub(super) fn format_int(vm: &mut Vm, int: &Value, spec: &Spec) -> Result<CompactString> {
    let kind = match spec.kind.unwrap_or('d') {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => return format_float(vm.float(int)?, "int", spec),
        kind @ ('b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X') => kind,
        other => return Err(unknown_code(other, int.type_name())),
    };
    let refusal = match spec {
        Spec { precision: Some(_), .. } => {
            return Err(value_error("Precision not allowed in integer format specifier")
                .help("For decimal places, end with `f`, as in `{x:.2f}`."));
        }
        Spec { no_negative_zero: true, .. } => "Negative zero coercion (z) not allowed in integer format specifier",
        _ if kind != 'c' => return write_int(vm, int, spec),
        Spec { sign: Some(_), .. } => "Sign not allowed with integer format specifier 'c'",
        Spec { alternate: true, .. } => "Alternate form (#) not allowed with integer format specifier 'c'",
        _ => {
            let code = int.as_int().ok_or_else(|| overflow_error("Python int too large to convert to C long"))?;
            return Ok(spec.pad("", character(code)?.encode_utf8(&mut [0; 4])));
        }
    };
    Err(value_error(refusal))
}

/// The character that the code `c` makes of a number.
pub(super) fn character(code: i64) -> Result<char> {
    if !(0..=i64::from(u32::from(char::MAX))).contains(&code) {
        return Err(overflow_error("%c arg not in range(0x110000)"));
    }
    char::from_u32(code as u32).ok_or_else(|| unsupported("A string with a surrogate code point"))
}

/// The precision, which only `%` allows, is the least number of digits.
pub(super) fn write_int(vm: &mut Vm, int: &Value, spec: &Spec) -> Result<CompactString> {
    let (radix, prefix) = match spec.kind {
        Some('b') => (2, "0b"),
        Some('o') => (8, "0o"),
        Some('x') => (16, "0x"),
        Some('X') => (16, "0X"),
        _ => (10, ""),
    };
    let (is_negative, mut digits) = match (int.base(), int.as_int().unwrap_or(0)) {
        (Value::BigInt(big), _) if radix == 10 => {
            (big.is_negative(), int_to_decimal(big)?.trim_start_matches('-').into())
        }
        (Value::BigInt(big), _) => {
            vm.reserve((big.bits() / u64::from(u32::ilog2(radix))) as usize * 2)?;
            (big.is_negative(), large_digits(big.magnitude(), radix))
        }
        (_, small) => (small < 0, small_digits(small.unsigned_abs(), radix)),
    };
    if spec.kind == Some('X') {
        digits.make_ascii_uppercase();
    }
    if let Some(missing) = spec.precision.and_then(|least| least.checked_sub(digits.len())) {
        digits.insert_str(0, &"0".repeat(missing));
    }
    let mut lead = CompactString::const_new(sign(is_negative, spec));
    if spec.alternate {
        lead.push_str(prefix);
    }
    Ok(assemble(&lead, &digits, "", if radix == 10 { 3 } else { 4 }, spec))
}

/// For the lowest four bits. Unlike a table, it lets a loop be vectorised.
#[inline(always)]
pub(crate) fn hex_digit(bits: u8) -> u8 {
    (bits & 15) + if bits & 15 < 10 { b'0' } else { b'a' - 10 }
}

/// In a base that is a power of two. The crate would take several times as long over 2 and 16.
fn large_digits(magnitude: &num_bigint::BigUint, radix: u32) -> CompactString {
    fn by_byte<const COUNT: usize>(magnitude: &num_bigint::BigUint) -> CompactString {
        let bits = 8 / COUNT;
        let digit = |byte: u8, at: usize| hex_digit(byte >> (8 - bits - at * bits) & ((1 << bits) - 1));
        let of_word = |word: u64| word.to_be_bytes().map(|byte| std::array::from_fn(|at| digit(byte, at)));
        let digits: Vec<[[u8; COUNT]; 8]> = magnitude.iter_u64_digits().rev().map(of_word).collect();
        str::from_utf8(digits.as_flattened().as_flattened()).unwrap_or_default().trim_start_matches('0').into()
    }
    match radix {
        2 => by_byte::<8>(magnitude),
        16 => by_byte::<2>(magnitude),
        _ => magnitude.to_str_radix(radix).into(),
    }
}

fn small_digits(magnitude: u64, radix: u32) -> CompactString {
    if radix == 10 {
        return itoa::Buffer::new().format(magnitude).into();
    }
    let (bits, mut digits) = (radix.ilog2(), [0; 64]);
    let digits = &mut digits[..=((magnitude | 1).ilog2() / bits) as usize];
    for (place, digit) in (0..).zip(digits.iter_mut().rev()) {
        *digit = hex_digit((magnitude >> (place * bits)) as u8 & (radix as u8 - 1));
    }
    CompactString::from_utf8(digits).unwrap_or_default()
}

pub(super) fn format_float(float: f64, class: &str, spec: &Spec) -> Result<CompactString> {
    let layout = match spec.kind {
        None => Layout::Natural,
        Some('f' | 'F' | '%') => Layout::Fixed,
        Some('e' | 'E') => Layout::Scientific,
        Some('g' | 'G' | 'n') => Layout::General,
        Some(other) => return Err(unknown_code(other, class)),
    };
    let is_percentage = spec.kind == Some('%');
    let magnitude = if is_percentage { float.abs() * 100.0 } else { float.abs() };
    let mut text = lay_out(magnitude, layout, spec.precision, spec.alternate);
    let shows_zero = || text.bytes().take_while(|&byte| byte != b'e').all(|byte| matches!(byte, b'0' | b'.'));
    let is_negative = float.is_sign_negative() && !float.is_nan() && !(spec.no_negative_zero && shows_zero());
    if is_percentage {
        text.push('%');
    } else if spec.kind.is_some_and(|kind| kind.is_ascii_uppercase()) {
        text.make_ascii_uppercase();
    }
    let (whole, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Ok(match spec.separator {
        Some(_) if !whole.is_empty() => assemble(sign(is_negative, spec), whole, rest, 3, spec),
        _ => spec.pad(sign(is_negative, spec), &text),
    })
}

fn sign(is_negative: bool, spec: &Spec) -> &'static str {
    match spec.sign {
        _ if is_negative => "-",
        Some('+') => "+",
        Some(' ') => " ",
        _ => "",
    }
}

/// Puts separators into `whole`, and pads. Zeros that pad a number are grouped like its own digits.
fn assemble(lead: &str, whole: &str, rest: &str, group: usize, spec: &Spec) -> CompactString {
    let Some(separator) = spec.separator else { return spec.pad(lead, whole) };
    let pads_with_zeros = spec.fill == '0' && spec.align == Align::AfterSign;
    let room = if pads_with_zeros { spec.width.saturating_sub(lead.len() + rest.len()) } else { 0 };
    let count = whole.len().max(room - room.saturating_sub(1) / (group + 1));
    let mut body = CompactString::default();
    for (at, digit) in std::iter::repeat_n('0', count - whole.len()).chain(whole.chars()).enumerate() {
        if at > 0 && (count - at).is_multiple_of(group) {
            body.push(separator);
        }
        body.push(digit);
    }
    body.push_str(rest);
    spec.pad(lead, &body)
}
