//! Works out the value of a number literal.

use num_bigint::BigInt;

use super::{Builder, Built};
use crate::lacking::LeftOut;
use crate::source::Span;
use crate::syntax::ast::ExprKind;

/// CPython's limit on converting decimal text to an int.
const MAX_DECIMAL_DIGITS: usize = 4300;

impl Builder<'_> {
    pub(super) fn number(&self, written: &str, span: Span) -> Built<ExprKind> {
        if let Ok(small) = written.parse() {
            return Ok(ExprKind::Int(small));
        }
        let plain = written.replace('_', "").to_ascii_lowercase();
        let (digits, radix) = match plain.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0o", digits)) => (digits, 8),
            Some(("0b", digits)) => (digits, 2),
            _ if plain.ends_with('j') => return Err(self.left_out(span, LeftOut::Complex)),
            _ if plain.contains(['.', 'e']) => {
                return Ok(ExprKind::Float(plain.parse().expect("the grammar admits only valid floats")));
            }
            _ if plain.len() > MAX_DECIMAL_DIGITS => {
                let message = format!("this number has more than {MAX_DECIMAL_DIGITS} digits");
                return Err(self.mistake(span, message).help("Write it in hexadecimal, or work it out with `**`."));
            }
            _ => (plain.as_str(), 10),
        };
        let value = BigInt::parse_bytes(digits.as_bytes(), radix).expect("the grammar admits only valid digits");
        Ok(i64::try_from(&value).map_or_else(|_| ExprKind::BigInt(Box::new(value)), ExprKind::Int))
    }
}
