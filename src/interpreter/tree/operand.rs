//! Operands whose kind is settled when their node is built. A local or a constant is then read where it lies.

use std::mem::ManuallyDrop;

use super::access::Attribute;
use super::name::{Global, NameUse};
use super::{At, Computed, Eval, Expr, Frame, Node, rarely_failing};
use crate::interpreter::ops::convert::truth_at_a_glance;
use crate::interpreter::prelude::*;
use crate::source::Span;

/// A plain slot of the frame. No expression can change one, since `:=` assigns to cells.
#[derive(Clone)]
pub(super) struct Local {
    pub slot: usize,
    pub name: Box<NameUse>,
}

/// `local.name`, which is mostly `self.name`. Its parent reads it in line.
pub(super) struct Field(pub Attribute<Local>);

impl Field {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if let Some(owner) = frame.get(self.0.owner.slot)
            && let Some(value) = self.0.cache.known_field(owner)
        {
            return Ok(value);
        }
        std::hint::cold_path();
        rarely_failing(self.0.eval_generally(vm, frame, ()))
    }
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
    fn as_local(&self) -> Option<&Local> {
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
    fn as_local(&self) -> Option<&Local> {
        Some(self)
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

evaluated!(Computed, Expr, Field, Global);

/// A local or a constant, where a node is wanted.
pub(super) struct Leaf<T>(pub T);

impl<T: Operand<Held = ()>> Node for Leaf<T> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.get(vm, frame)
    }

    fn test(&self, vm: &mut Vm, frame: &mut Frame, span: &Span) -> Eval<bool> {
        match self.0.peek(&(), frame) {
            Some(Value::True) => Ok(true),
            Some(Value::False | Value::None) => Ok(false),
            Some(Value::Int(int)) => Ok(*int != 0),
            Some(Value::Str(text)) => Ok(text.char_count() != 0),
            Some(Value::List(list)) => Ok(list.len() != 0),
            Some(object @ Value::Instance(instance)) if instance.base().is_none() => {
                truth_at_a_glance(object).map_or_else(|| self.test_generally(vm, frame, span), Ok)
            }
            _ => self.test_generally(vm, frame, span),
        }
    }
}

impl<T: Operand<Held = ()>> Leaf<T> {
    #[inline(never)]
    fn test_generally(&self, vm: &mut Vm, frame: &Frame, span: &Span) -> Eval<bool> {
        #[inline(never)]
        fn of_any(leaf: &impl Operand<Held = ()>, vm: &mut Vm, frame: &Frame, span: &Span) -> Eval<bool> {
            leaf.check(vm, frame)?;
            vm.truth(leaf.view(&(), frame)).at(vm, *span)
        }
        self.0.peek(&(), frame).and_then(truth_at_a_glance).map_or_else(|| of_any(&self.0, vm, frame, span), Ok)
    }
}

/// Builds `$build` once for each kind of operand that the `Expr` in `$name` can be. With `rarely constant`, a constant
/// counts as `Computed`, which saves a copy.
macro_rules! by_kind {
    ($name:ident => $build:expr) => {
        match $name {
            Expr::Local($name) => $build,
            Expr::Constant($name) => $build,
            Expr::Global($name) if !super::shortcut::ARE_CALLS_DEAR => $build,
            Expr::Computed(ref computed) if let Some($name) = computed.as_field() => $build,
            other => {
                let $name = other.into_computed();
                $build
            }
        }
    };
    ($name:ident rarely constant => $build:expr) => {
        match $name {
            Expr::Local($name) => $build,
            Expr::Global($name) if !super::shortcut::ARE_CALLS_DEAR => $build,
            Expr::Computed(ref computed) if let Some($name) = computed.as_field() => $build,
            other => {
                let $name = other.into_computed();
                $build
            }
        }
    };
}
pub(super) use by_kind;
