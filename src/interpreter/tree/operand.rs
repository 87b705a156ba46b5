//! Operands whose kind is settled when their node is built. A local or a constant is then read where it lies.

use std::mem::ManuallyDrop;

use super::name::NameUse;
use super::{At, Computed, Eval, Expr, Frame, Node};
use crate::interpreter::prelude::*;
use crate::source::Span;

/// A plain slot of the frame. No expression can change one, since `:=` assigns to cells.
pub(super) struct Local {
    pub slot: usize,
    pub name: Box<NameUse>,
}

/// `hold` evaluates it, and what that gives must then go to `take` or `release`.
pub(super) trait Operand: 'static {
    type Held;

    fn hold(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Self::Held>;

    fn view<'a>(&'a self, held: &'a Self::Held, frame: &'a Frame) -> &'a Value;

    #[inline(always)]
    fn take(&self, held: Self::Held, frame: &Frame) -> Value {
        self.view(&held, frame).clone()
    }

    #[inline(always)]
    fn release(_: Self::Held) {}

    #[inline(always)]
    fn slot(&self) -> Option<usize> {
        None
    }

    #[inline(always)]
    fn get(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let held = self.hold(vm, frame)?;
        Ok(self.take(held, frame))
    }
}

impl Operand for Local {
    type Held = ();

    #[inline(always)]
    fn hold(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<()> {
        if frame[self.slot].is_unset() { Err(self.name.unbound_local(vm)) } else { Ok(()) }
    }

    #[inline(always)]
    fn view<'a>(&'a self, (): &'a (), frame: &'a Frame) -> &'a Value {
        &frame[self.slot]
    }

    #[inline(always)]
    fn slot(&self) -> Option<usize> {
        Some(self.slot)
    }
}

impl Operand for Value {
    type Held = ();

    #[inline(always)]
    fn hold(&self, _: &mut Vm, _: &mut Frame) -> Eval<()> {
        Ok(())
    }

    #[inline(always)]
    fn view<'a>(&'a self, (): &'a (), _: &'a Frame) -> &'a Value {
        self
    }
}

macro_rules! evaluated {
    ($($operand:ty),*) => {$(
        impl Operand for $operand {
            type Held = ManuallyDrop<Value>;

            #[inline(always)]
            fn hold(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Self::Held> {
                Ok(ManuallyDrop::new(self.eval(vm, frame)?))
            }

            #[inline(always)]
            fn view<'a>(&'a self, held: &'a Self::Held, _: &'a Frame) -> &'a Value {
                held
            }

            #[inline(always)]
            fn take(&self, held: Self::Held, _: &Frame) -> Value {
                ManuallyDrop::into_inner(held)
            }

            #[inline(always)]
            fn release(held: Self::Held) {
                ManuallyDrop::into_inner(held).discard();
            }
        }
    )*};
}

evaluated!(Computed, Expr);

/// A local or a constant, where a node is wanted.
pub(super) struct Leaf<T>(pub T);

impl<T: Operand<Held = ()>> Node for Leaf<T> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.get(vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<bool> {
        self.0.hold(vm, frame)?;
        vm.truth(self.0.view(&(), frame)).at(vm, span)
    }
}

#[inline(always)]
pub(super) fn hold_both<L: Operand, R: Operand>(
    (left, right): &(L, R),
    vm: &mut Vm,
    frame: &mut Frame,
) -> Eval<(L::Held, R::Held)> {
    let first = left.hold(vm, frame)?;
    match right.hold(vm, frame) {
        Ok(second) => Ok((first, second)),
        Err(unwind) => {
            L::release(first);
            Err(unwind)
        }
    }
}

/// Evaluates two operands, and gives them to `quick`. If that has no answer, `general` gets them.
#[inline(always)]
pub(super) fn with_both<L: Operand, R: Operand, T>(
    operands: &(L, R),
    vm: &mut Vm,
    frame: &mut Frame,
    quick: impl FnOnce(&Value, &Value) -> Option<T>,
    general: impl FnOnce(&mut Vm, &Value, &Value) -> Eval<T>,
) -> Eval<T> {
    let (first, second) = hold_both(operands, vm, frame)?;
    let (left, right) = (operands.0.view(&first, frame), operands.1.view(&second, frame));
    // Each way releases them itself, since the quick one mostly knows that they own nothing.
    if let Some(result) = quick(left, right) {
        L::release(first);
        R::release(second);
        return Ok(result);
    }
    std::hint::cold_path();
    let result = general(vm, left, right);
    L::release(first);
    R::release(second);
    result
}

/// Builds `$build` once for each kind of operand that the `Expr` in `$name` can be. With `rarely constant`, a constant
/// counts as `Computed`, which saves a copy.
macro_rules! by_kind {
    ($name:ident => $build:expr) => {
        match $name {
            Expr::Local($name) => $build,
            Expr::Constant($name) => $build,
            Expr::Computed($name) => $build,
        }
    };
    ($name:ident rarely constant => $build:expr) => {
        match $name {
            Expr::Local($name) => $build,
            other => {
                let $name = other.into_computed();
                $build
            }
        }
    };
}
pub(super) use by_kind;
