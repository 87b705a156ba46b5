//! `datetime`, without time zones. Local time is UTC.

mod classes;
mod delta;
mod format;
mod moment;
pub(super) mod parse;

use std::cmp::Ordering;

use crate::interpreter::prelude::*;
use crate::syntax::ast::CompareOp;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "datetime",
    classes: &[&classes::DATE, &classes::DATETIME, &classes::TIME, &delta::TIMEDELTA],
    lacks: "UTC datetime_CAPI timezone tzinfo",
    setup: Some(|_, module| {
        module.set("MINYEAR", i64::from(*moment::YEARS.start()));
        module.set("MAXYEAR", i64::from(*moment::YEARS.end()));
        Ok(())
    }),
    ..NativeModule::EMPTY
};

/// What all four classes do as values that never change.
const VALUE: &[Builtin] = &[
    builtin("__copy__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("__deepcopy__(self, memo, /)", |_, args| Ok(args[0].clone())),
    builtin("__eq__(self, value, /)", |_, args| Ok(compare(args, CompareOp::Equal))),
    builtin("__ge__(self, value, /)", |_, args| Ok(compare(args, CompareOp::GreaterOrEqual))),
    builtin("__gt__(self, value, /)", |_, args| Ok(compare(args, CompareOp::Greater))),
    builtin("__le__(self, value, /)", |_, args| Ok(compare(args, CompareOp::LessOrEqual))),
    builtin("__lt__(self, value, /)", |_, args| Ok(compare(args, CompareOp::Less))),
    builtin("__ne__(self, value, /)", |_, args| Ok(compare(args, CompareOp::NotEqual))),
];

fn compare(args: &Args, op: CompareOp) -> Value {
    order(&args[0], &args[1]).map_or(Value::NotImplemented, |order| op.accepts(Some(order)).into())
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match moment::Moment::of(left).zip(moment::Moment::of(right)) {
        Some((left, right)) => (left.kind == right.kind).then(|| left.at.cmp(&right.at)),
        None => Some(delta::Delta::of(left)?.0.cmp(&delta::Delta::of(right)?.0)),
    }
}
