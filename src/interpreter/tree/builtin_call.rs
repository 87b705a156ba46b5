//! Calls by the name of a built-in, which it is unless a global has that name.

use std::cell::Cell;

use super::arguments::Arguments;
use super::call::{Call, by_count};
use super::name::Global;
use super::operand::Local;
use super::{Eval, Expr, Frame, Node};
use crate::interpreter::builtins::quick;
use crate::interpreter::prelude::*;

/// One of the functions in `builtins::quick`.
trait Quick: Fn(&Vm, &[Value]) -> Option<Value> + Copy + 'static {}

impl<T: Fn(&Vm, &[Value]) -> Option<Value> + Copy + 'static> Quick for T {}

pub(super) struct Callee {
    global: Global,
    arguments: Arguments,
    /// Known from the first call on, if it takes the arguments.
    builtin: Cell<Option<&'static Builtin>>,
}

impl Callee {
    pub fn new(global: Global, arguments: Arguments) -> Self {
        Self { global, arguments, builtin: Cell::new(None) }
    }

    #[inline(always)]
    pub fn call<const COUNT: usize>(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        quick: impl FnOnce(&Vm, &[Value]) -> Option<Value>,
    ) -> Eval<Value> {
        match self.builtin.get() {
            Some(builtin) if self.global.is_builtin() => {
                self.arguments.pass_to_builtin::<COUNT>(vm, frame, builtin, None, quick)
            }
            _ => self.call_generally(vm, frame),
        }
    }

    #[inline(never)]
    fn call_with_one(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.call::<1>(vm, frame, quick::never)
    }

    #[inline(never)]
    fn call_generally(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let (callee, count) = (self.global.eval(vm, frame)?, self.arguments.plain_count());
        self.builtin
            .set(self.global.builtin_to_call().filter(|builtin| count.is_some_and(|count| builtin.takes(count))));
        self.arguments.pass_to(vm, frame, callee, None)
    }
}

/// With this many plain arguments.
struct BuiltinCall<const COUNT: usize, Way>(Callee, Way);

impl<const COUNT: usize, Way: Quick> Node for BuiltinCall<COUNT, Way> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.call::<COUNT>(vm, frame, self.1)
    }
}

/// A quick way on the local in this slot, which it reads where it lies.
struct OfLocal<Way>(usize, Way, Callee);

impl<Way: Quick> Node for OfLocal<Way> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let Self(slot, quick, callee) = self;
        if callee.global.is_builtin()
            && let Some(local) = frame.get(*slot)
            && let Some(result) = quick(vm, std::slice::from_ref(local))
        {
            return Ok(result);
        }
        std::hint::cold_path();
        callee.call_with_one(vm, frame)
    }
}

fn of_one(callee: Callee, quick: impl Quick) -> Expr {
    match callee.arguments.only() {
        Some(&Expr::Local(Local { slot, .. })) => Expr::node(OfLocal(slot, quick, callee)),
        _ => Expr::node(BuiltinCall::<1, _>(callee, quick)),
    }
}

pub(super) fn build(name: &str, global: Global, arguments: Arguments) -> Expr {
    let callee = Callee::new(global, arguments);
    match (name, callee.arguments.plain_count()) {
        ("len", Some(1)) => of_one(callee, quick::len),
        ("abs", Some(1)) => of_one(callee, quick::abs),
        ("int", Some(1)) => of_one(callee, quick::int),
        ("ord", Some(1)) => of_one(callee, quick::ord),
        ("str", Some(1)) => of_one(callee, quick::str),
        ("type", Some(1)) => of_one(callee, quick::class),
        ("max", Some(2)) => Expr::node(BuiltinCall::<2, _>(callee, quick::max)),
        ("min", Some(2)) => Expr::node(BuiltinCall::<2, _>(callee, quick::min)),
        ("isinstance", Some(2)) => Expr::node(BuiltinCall::<2, _>(callee, quick::isinstance)),
        ("range", Some(1)) => Expr::node(BuiltinCall::<1, _>(callee, quick::range)),
        ("range", Some(2)) => Expr::node(BuiltinCall::<2, _>(callee, quick::range)),
        _ => by_count!(
            callee.arguments,
            COUNT => BuiltinCall::<COUNT, _>(callee, quick::never),
            Call(Expr::node(callee.global), callee.arguments)
        ),
    }
}
