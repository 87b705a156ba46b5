//! The assertions that test one condition and name their operands.

use super::{Assertion, failure, safe_repr};
use crate::interpreter::prelude::*;
use crate::syntax::ast::CompareOp::{self, *};

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.fail(self, msg=)", |vm, args| Err(failure(vm, &args[0], args.get(1).cloned().into())?)),
    builtin("def TestCase.assertTrue(self, expr, msg=)", |vm, args| {
        vm.truth(&args[1]).and_then(|holds| check_one(vm, args, holds, "is not true"))
    }),
    builtin("def TestCase.assertFalse(self, expr, msg=)", |vm, args| {
        vm.truth(&args[1]).and_then(|holds| check_one(vm, args, !holds, "is not false"))
    }),
    builtin("def TestCase.assertIsNone(self, obj, msg=)", |vm, args| {
        check_one(vm, args, args[1].is_none(), "is not None")
    }),
    builtin("def TestCase.assertIsNotNone(self, obj, msg=)", |vm, args| {
        if args[1].is_none() {
            Assertion::new(args, 2).fail(vm, "unexpectedly None".to_owned())
        } else {
            Ok(Value::None)
        }
    }),
    builtin("def TestCase.assertIs(self, expr1, expr2, msg=)", |vm, args| compare(vm, args, Is, "is not")),
    builtin("def TestCase.assertIsNot(self, expr1, expr2, msg=)", |vm, args| {
        if !args[1].is(&args[2]) {
            return Ok(Value::None);
        }
        let shown = safe_repr(vm, &args[1])?;
        Assertion::new(args, 3).fail(vm, format!("unexpectedly identical: {shown}"))
    }),
    builtin("def TestCase.assertNotEqual(self, first, second, msg=)", |vm, args| compare(vm, args, NotEqual, "==")),
    builtin("def TestCase.assertLess(self, a, b, msg=)", |vm, args| compare(vm, args, Less, "not less than")),
    builtin("def TestCase.assertLessEqual(self, a, b, msg=)", |vm, args| {
        compare(vm, args, LessOrEqual, "not less than or equal to")
    }),
    builtin("def TestCase.assertGreater(self, a, b, msg=)", |vm, args| compare(vm, args, Greater, "not greater than")),
    builtin("def TestCase.assertGreaterEqual(self, a, b, msg=)", |vm, args| {
        compare(vm, args, GreaterOrEqual, "not greater than or equal to")
    }),
    builtin("def TestCase.assertIn(self, member, container, msg=)", |vm, args| compare(vm, args, In, "not found in")),
    builtin("def TestCase.assertNotIn(self, member, container, msg=)", |vm, args| {
        compare(vm, args, NotIn, "unexpectedly found in")
    }),
    builtin("def TestCase.assertIsInstance(self, obj, cls, msg=)", |vm, args| {
        vm.is_instance(&args[1], &args[2]).and_then(|holds| check_two(vm, args, holds, "is not an instance of"))
    }),
    builtin("def TestCase.assertNotIsInstance(self, obj, cls, msg=)", |vm, args| {
        vm.is_instance(&args[1], &args[2]).and_then(|holds| check_two(vm, args, !holds, "is an instance of"))
    }),
];

fn check_one(vm: &mut Vm, args: &Args, holds: bool, complaint: &str) -> Result<Value> {
    if holds {
        return Ok(Value::None);
    }
    let shown = safe_repr(vm, &args[1])?;
    Assertion::new(args, 2).fail(vm, format!("{shown} {complaint}"))
}

fn check_two(vm: &mut Vm, args: &Args, holds: bool, complaint: &str) -> Result<Value> {
    if holds {
        return Ok(Value::None);
    }
    let (left, right) = (safe_repr(vm, &args[1])?, safe_repr(vm, &args[2])?);
    Assertion::new(args, 3).fail(vm, format!("{left} {complaint} {right}"))
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp, complaint: &str) -> Result<Value> {
    let holds = vm.holds(op, &args[1], &args[2])?;
    check_two(vm, args, holds, complaint)
}
