//! What a loop reads, or `in` searches. No program sees that value, so a range, a zip or a view of a dict
//! need not be made.

use std::rc::Rc;

use super::builtin_call::Callee;
use super::call::{CountedMethodCall, MethodCall};
use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::builtins::quick;
use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, Argument, ExprKind};

pub(super) trait Iterable {
    /// `items` must be `Done`.
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span, items: &mut Iter) -> Eval<()>;
}

impl Iterable for Expr {
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span, items: &mut Iter) -> Eval<()> {
        let iterable = self.eval(vm, frame)?;
        loop_over(vm, iterable, span, items)
    }
}

/// In a comprehension, Python Lab asks an iterator for its own `__iter__` as well, so one that has none is an error.
struct AskedTwice(Expr);

impl Iterable for AskedTwice {
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span, items: &mut Iter) -> Eval<()> {
        let iterable = match self.0.eval(vm, frame)? {
            Value::Instance(object) if !object.class().is_native && object.class().defines(Special::Iter) => {
                vm.iterator(&Value::Instance(object)).at(vm, span)?
            }
            other => other,
        };
        loop_over(vm, iterable, span, items)
    }
}

#[inline(never)]
fn loop_over(vm: &mut Vm, iterable: Value, span: Span, items: &mut Iter) -> Eval<()> {
    #[inline(never)]
    fn over_object(vm: &mut Vm, iterable: Value, span: Span, items: &mut Iter) -> Eval<()> {
        match iterable {
            Value::Iterator(object) => items.start(Iter::Shared(object)),
            Value::Instance(object)
                if Rc::strong_count(&object) == 1
                    && let Some(own) = object.class().as_native().and_then(|native| native.as_loop?(&object)) =>
            {
                items.start(own)
            }
            other => vm.start(items, &other).at(vm, span)?,
        }
        // Nothing else holds the result of `map(...)` or `product(...)`, so the loop can have its state.
        if let Iter::Shared(object) = items
            && Rc::strong_count(object) == 1
        {
            *items = object.take();
        }
        Ok(())
    }
    let other = if let Value::Iterator(_) = iterable { Err(iterable) } else { items.start_basic(iterable) };
    other.or_else(|other| over_object(vm, other, span, items))
}

/// Starts what a built-in would give for these arguments, and returns whether it could.
type Starter = fn(&[Value], &mut Iter) -> bool;

/// A call of `range`, `enumerate` or the like with this many arguments.
struct BuiltinLoop<const COUNT: usize>(Callee, Starter);

impl<const COUNT: usize> Iterable for BuiltinLoop<COUNT> {
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span, items: &mut Iter) -> Eval<()> {
        let mut has_started = false;
        let other = self.0.call::<COUNT>(vm, frame, |_, arguments| {
            has_started = self.1(arguments, items);
            has_started.then_some(Value::None)
        })?;
        if !has_started {
            return loop_over(vm, other, span, items);
        }
        other.discard();
        Ok(())
    }
}

fn range(arguments: &[Value], items: &mut Iter) -> bool {
    quick::plain_range(arguments).map(|range| items.start(Iter::over_range(&range))).is_some()
}

fn enumerate(arguments: &[Value], items: &mut Iter) -> bool {
    let (&Value::Int(first), mut inner) = (arguments.get(1).unwrap_or(&Value::Int(0)), Box::<Iter>::default()) else {
        return false;
    };
    inner.try_start(&arguments[0]).then(|| items.start(Iter::Enumerate { inner, count: first.into() })).is_some()
}

fn zip(arguments: &[Value], items: &mut Iter) -> bool {
    let mut both = Box::<[Iter; 2]>::default();
    let has_started = both[1].try_start(&arguments[0]) && both[0].try_start(&arguments[1]);
    has_started.then(|| items.start(Iter::Zip { both, ended: 0 })).is_some()
}

/// `owner.keys()`, `owner.values()` or `owner.items()`.
struct ViewCall {
    call: CountedMethodCall<0>,
    part: DictPart,
    /// The built-in that a subclass may have inherited.
    method: &'static str,
}

impl ViewCall {
    /// The dict behind the view, or else what the call gives.
    #[inline(always)]
    fn dict(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<std::result::Result<Rc<Dict>, Value>> {
        let MethodCall(attribute, _) = &self.call.0;
        match attribute.owner.eval(vm, frame)? {
            Value::Dict(dict) => Ok(Ok(dict)),
            ref owner
                if let Value::Dict(dict) = owner.base()
                    && let Some(Value::Builtin(builtin)) = attribute.cache.known_method(owner)
                    && builtin.qualified_name == self.method =>
            {
                Ok(Ok(dict.clone()))
            }
            owner => self.call.call_on_other(vm, frame, owner).map(Err),
        }
    }
}

impl Iterable for ViewCall {
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span, items: &mut Iter) -> Eval<()> {
        match self.dict(vm, frame)? {
            Ok(dict) => items.start(Iter::over_dict(&dict, self.part)),
            Err(other) => return loop_over(vm, other, span, items),
        }
        Ok(())
    }
}

/// Only for `in` and the keys, which the dict itself answers for.
impl Node for ViewCall {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Ok(self.dict(vm, frame)?.map_or_else(|other| other, Value::Dict))
    }
}

impl Lowerer<'_> {
    pub(super) fn looped(&mut self, expr: &ast::Expr) -> Box<dyn Iterable> {
        self.looped_or(expr, |expr| Box::new(expr))
    }

    pub(super) fn looped_in_comprehension(&mut self, expr: &ast::Expr) -> Box<dyn Iterable> {
        self.looped_or(expr, |expr| Box::new(AskedTwice(expr)))
    }

    fn looped_or(&mut self, expr: &ast::Expr, generally: fn(Expr) -> Box<dyn Iterable>) -> Box<dyn Iterable> {
        let parts = [DictPart::Keys, DictPart::Values, DictPart::Items];
        if let Some(view) = self.view_call(expr, &parts) {
            return Box::new(view);
        }
        self.builtin_loop(expr).unwrap_or_else(|| generally(self.iterable(expr)))
    }

    pub(super) fn searched(&mut self, expr: &ast::Expr) -> Expr {
        self.view_call(expr, &[DictPart::Keys]).map_or_else(|| self.iterable(expr), Expr::node)
    }

    /// The callee and the arguments of a call that needs nothing done after it.
    fn bare_call<'ast>(&self, expr: &'ast ast::Expr) -> Option<(&'ast ast::Expr, &'ast [Argument])> {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
        (!self.program.scopes.has_protected_yield).then_some((callee, arguments))
    }

    fn builtin_loop(&mut self, expr: &ast::Expr) -> Option<Box<dyn Iterable>> {
        let (callee @ ast::Expr { kind: ExprKind::Name(name), .. }, arguments) = self.bare_call(expr)? else {
            return None;
        };
        let starter: Starter = match (name.as_str(), arguments.len()) {
            ("range", 1..=3) => range,
            ("enumerate", 1..=2) => enumerate,
            ("zip", 2) => zip,
            _ => return None,
        };
        let is_plain = arguments.iter().all(|argument| matches!(argument, Argument::Positional(_)));
        let callee = Callee::new(is_plain.then(|| self.plain_global(callee))??, self.arguments(arguments, expr.span));
        Some(match arguments.len() {
            1 => Box::new(BuiltinLoop::<1>(callee, starter)),
            2 => Box::new(BuiltinLoop::<2>(callee, starter)),
            _ => Box::new(BuiltinLoop::<3>(callee, starter)),
        })
    }

    fn view_call(&mut self, expr: &ast::Expr, wanted: &[DictPart]) -> Option<ViewCall> {
        let (ast::Expr { kind: ExprKind::Attribute(owner, name), .. }, []) = self.bare_call(expr)? else { return None };
        let (part, method) = match name.name.as_str() {
            "keys" => (DictPart::Keys, "dict.keys"),
            "values" => (DictPart::Values, "dict.values"),
            "items" => (DictPart::Items, "dict.items"),
            _ => return None,
        };
        let span = self.method_call_span(name, expr.span);
        wanted.contains(&part).then(|| {
            let call = CountedMethodCall(MethodCall(self.attribute(owner, name), self.arguments(&[], span)));
            ViewCall { call, part, method }
        })
    }
}
