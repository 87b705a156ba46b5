//! `assertEqual`, and its forms for dicts and strings.

use super::shorten::inequality;
use super::{Assertion, safe_repr};
use crate::interpreter::prelude::*;
use crate::library::unittest::diff;
use crate::syntax::ast::CompareOp;

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertEqual(self, first, second, msg=)", equal),
    builtin("def TestCase.assertDictEqual(self, d1, d2, msg=)", dict_equal),
    builtin("def TestCase.assertMultiLineEqual(self, first, second, msg=)", multi_line_equal),
];

/// Strings of more characters than this get no diff.
const LONGEST_DIFFED: usize = 1 << 16;

fn equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (first, second) = (&args[1], &args[2]);
    let specialist = match (first, second) {
        _ if first.own_class().or(second.own_class()).is_some() => None,
        (Value::Dict(_), Value::Dict(_)) => Some("assertDictEqual"),
        (Value::List(_), Value::List(_)) => Some("assertListEqual"),
        (Value::Tuple(_), Value::Tuple(_)) => Some("assertTupleEqual"),
        (Value::Set(first), Value::Set(second)) if first.frozen == second.frozen => Some("assertSetEqual"),
        (Value::Str(_), Value::Str(_)) => Some("assertMultiLineEqual"),
        _ => None,
    };
    match specialist {
        Some(name) => vm.call_method(&args[0], name, &[first.clone(), second.clone(), args.get(3).cloned().into()]),
        None if vm.equal(first, second)? => Ok(Value::None),
        None => inequality(vm, first, second).and_then(|standard| Assertion::new(args, 3).fail(vm, standard)),
    }
}

/// Fails unless both operands are of the class `wanted`, which people call `noun`.
fn require(vm: &mut Vm, args: &Args, wanted: &str, noun: &str) -> Result<()> {
    for (ordinal, operand) in [("First", &args[1]), ("Second", &args[2])] {
        if operand.base().native_type().name != wanted {
            let standard = format!("{} is not an instance of <class '{wanted}'>", safe_repr(vm, operand)?);
            let msg = format!("{ordinal} argument is not a {noun}").into();
            return Assertion { test: &args[0], msg: Some(&msg) }.fail(vm, standard);
        }
    }
    Ok(())
}

fn dict_equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    require(vm, args, "dict", "dictionary")?;
    let (first, second) = (&args[1], &args[2]);
    if !vm.holds(CompareOp::NotEqual, first, second)? {
        return Ok(Value::None);
    }
    let (standard, diff) = (inequality(vm, first, second)?, diff::of_values(vm, first, second)?);
    Assertion::new(args, 3).fail_with_diff(vm, &standard, &diff)
}

fn multi_line_equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    require(vm, args, "str", "string")?;
    let (first, second) = (args.str(1)?, args.str(2)?);
    if Str::equal(first, second) {
        return Ok(Value::None);
    }
    let (assertion, standard) = (Assertion::new(args, 3), inequality(vm, &args[1], &args[2])?);
    if first.char_count().max(second.char_count()) > LONGEST_DIFFED {
        return assertion.fail(vm, standard);
    }
    let diff = diff::of_texts(vm, first, second)?;
    assertion.fail_with_diff(vm, &standard, &diff)
}
