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
    const RUNS_CODE: bool = false;

    /// `hold`, except that a local may still be unset. A quick way passes over that, and any other must `check`.
    fn hold_unchecked(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Self::Held>;

    #[inline(always)]
    fn check(&self, _: &mut Vm, _: &Frame) -> Eval<()> {
        Ok(())
    }

    #[inline(always)]
    fn hold(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Self::Held> {
        self.check(vm, frame)?;
        self.hold_unchecked(vm, frame)
    }

    /// `view` without a way to panic, so that a node which makes no call needs no stack.
    #[inline(always)]
    fn peek<'a>(&'a self, held: &'a Self::Held, frame: &'a Frame) -> Option<&'a Value> {
        Some(self.view(held, frame))
    }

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
    fn hold_unchecked(&self, _: &mut Vm, _: &mut Frame) -> Eval<()> {
        Ok(())
    }

    #[inline(always)]
    fn check(&self, vm: &mut Vm, frame: &Frame) -> Eval<()> {
        if frame[self.slot].is_unset() { Err(self.name.unbound(vm)) } else { Ok(()) }
    }

    #[inline(always)]
    fn peek<'a>(&'a self, (): &'a (), frame: &'a Frame) -> Option<&'a Value> {
        frame.get(self.slot)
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
    fn hold_unchecked(&self, _: &mut Vm, _: &mut Frame) -> Eval<()> {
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
            const RUNS_CODE: bool = true;

            #[inline(always)]
            fn hold_unchecked(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Self::Held> {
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
        match self.0.peek(&(), frame) {
            Some(Value::True) => Ok(true),
            Some(Value::False | Value::None) => Ok(false),
            Some(Value::Int(int)) => Ok(*int != 0),
            _ => self.test_generally(vm, frame, span),
        }
    }
}

impl<T: Operand<Held = ()>> Leaf<T> {
    #[inline(never)]
    fn test_generally(&self, vm: &mut Vm, frame: &Frame, span: Span) -> Eval<bool> {
        self.0.check(vm, frame)?;
        match self.0.view(&(), frame) {
            Value::List(list) => Ok(list.len() > 0),
            other => vm.truth(other).at(vm, span),
        }
    }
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
