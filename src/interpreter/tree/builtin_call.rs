//! Calls by the name of a built-in, which it is unless a global has that name, or of one of the commonest methods.

use std::cell::Cell;
use std::mem::ManuallyDrop;

use super::arguments::Arguments;
use super::call::{Call, CountedMethodCall, MethodCall, by_count};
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

/// `isinstance(local, Name)`, which reads both where they lie.
struct IsInstance(usize, Global, Callee);

impl Node for IsInstance {
    #[inline]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        #[inline(never)]
        fn generally(callee: &Callee, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
            callee.call::<2>(vm, frame, quick::never)
        }
        let Self(slot, class, callee) = self;
        if callee.global.is_builtin()
            && let Some(local) = frame.get(*slot).filter(|local| !local.is_unset())
            && let Some(answer) = class.peek(vm, |class| local.is_plainly_instance(class))?
        {
            return Ok(answer.into());
        }
        generally(callee, vm, frame)
    }
}

/// A method of that name, with its quick way for the basic type that has it.
struct QuickMethod<const COUNT: usize, Way>(CountedMethodCall<COUNT>, Way);

impl<const COUNT: usize, Way: Quick> Node for QuickMethod<COUNT, Way> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let MethodCall(attribute, arguments) = &self.0.0;
        let owner = ManuallyDrop::new(attribute.owner.eval(vm, frame)?);
        let builtin = attribute.cache.known_builtin(&owner).filter(|builtin| builtin.takes(COUNT + 1));
        let owner = ManuallyDrop::into_inner(owner);
        match builtin {
            Some(builtin) => arguments.pass_to_builtin::<COUNT>(vm, frame, builtin, Some(owner), self.1),
            None => self.0.call_on_other(vm, frame, owner),
        }
    }
}

pub(super) fn build_method(name: &str, call: MethodCall) -> Expr {
    match (name, call.1.plain_count()) {
        ("get", Some(1)) => Expr::node(QuickMethod::<1, _>(CountedMethodCall(call), quick::get)),
        ("get", Some(2)) => Expr::node(QuickMethod::<2, _>(CountedMethodCall(call), quick::get)),
        ("pop", Some(0)) => Expr::node(QuickMethod::<0, _>(CountedMethodCall(call), quick::pop)),
        ("extend", Some(1)) => Expr::node(QuickMethod::<1, _>(CountedMethodCall(call), quick::extend)),
        ("add", Some(1)) => Expr::node(QuickMethod::<1, _>(CountedMethodCall(call), quick::add)),
        _ => by_count!(call.1, COUNT => CountedMethodCall::<COUNT>(call), call),
    }
}

fn of_one(callee: Callee, quick: impl Quick) -> Expr {
    match callee.arguments.only() {
        Some(&Expr::Local(Local { slot, .. })) => Expr::node(OfLocal(slot, quick, callee)),
        _ => Expr::node(BuiltinCall::<1, _>(callee, quick)),
    }
}

/// `last` is the last argument, if that is a global's name.
pub(super) fn build(name: &str, global: Global, arguments: Arguments, last: Option<Global>) -> Expr {
    let callee = Callee::new(global, arguments);
    match (name, callee.arguments.plain_count()) {
        ("len", Some(1)) => of_one(callee, quick::len),
        ("abs", Some(1)) => of_one(callee, quick::abs),
        ("int", Some(1)) => of_one(callee, quick::int),
        ("ord", Some(1)) => of_one(callee, quick::ord),
        ("str", Some(1)) => of_one(callee, quick::str),
        ("type", Some(1)) => of_one(callee, quick::class),
        ("next", Some(1)) => Expr::node(BuiltinCall::<1, _>(callee, quick::next)),
        ("max", Some(2)) => Expr::node(BuiltinCall::<2, _>(callee, quick::max)),
        ("min", Some(2)) => Expr::node(BuiltinCall::<2, _>(callee, quick::min)),
        ("isinstance", Some(2))
            if let Expr::Local(Local { slot, .. }) = callee.arguments.plain()[0]
                && let Some(class) = last =>
        {
            Expr::node(IsInstance(slot, class, callee))
        }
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
