//! What a loop reads, or `in` searches. No program sees that value, so a range or a view of a dict need not be made.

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
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<Iter>;
}

impl Iterable for Expr {
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<Iter> {
        let iterable = self.eval(vm, frame)?;
        loop_over(vm, iterable, span)
    }
}

#[inline(always)]
fn loop_over(vm: &mut Vm, iterable: Value, span: Span) -> Eval<Iter> {
    let items = match Iter::over_basic(iterable) {
        Ok(items) => items,
        Err(Value::Instance(object))
            if Rc::strong_count(&object) == 1
                && let Some(items) = object.class().as_native().and_then(|native| native.as_loop?(&object)) =>
        {
            items
        }
        Err(other) => vm.iterate(&other).at(vm, span)?,
    };
    match items {
        // Nothing else holds the result of `enumerate(...)` or `zip(...)`, so the loop can have its state.
        Iter::Shared(object) if Rc::strong_count(&object) == 1 => Ok(object.take()),
        items => Ok(items),
    }
}

#[inline(never)]
fn loop_over_other(vm: &mut Vm, iterable: Value, span: Span) -> Eval<Iter> {
    loop_over(vm, iterable, span)
}

/// `range(...)` with this many arguments.
struct RangeCall<const COUNT: usize>(Callee);

impl<const COUNT: usize> Iterable for RangeCall<COUNT> {
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<Iter> {
        let mut plain = None;
        let other = self.0.call::<COUNT>(vm, frame, |_, arguments| {
            plain = quick::plain_range(arguments);
            plain.map(|_| Value::None)
        })?;
        let Some(range) = plain else { return loop_over_other(vm, other, span) };
        other.discard();
        Ok(Iter::over_range(&range))
    }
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
    fn start(&self, vm: &mut Vm, frame: &mut Frame, span: Span) -> Eval<Iter> {
        self.dict(vm, frame)?
            .map_or_else(|other| loop_over_other(vm, other, span), |dict| Ok(Iter::over_dict(&dict, self.part)))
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
        let parts = [DictPart::Keys, DictPart::Values, DictPart::Items];
        if let Some(view) = self.view_call(expr, &parts) {
            return Box::new(view);
        }
        self.range_call(expr).unwrap_or_else(|| Box::new(self.iterable(expr)))
    }

    pub(super) fn searched(&mut self, expr: &ast::Expr) -> Expr {
        self.view_call(expr, &[DictPart::Keys]).map_or_else(|| self.iterable(expr), Expr::node)
    }

    /// The callee and the arguments of a call that needs nothing done after it.
    fn bare_call<'ast>(&self, expr: &'ast ast::Expr) -> Option<(&'ast ast::Expr, &'ast [Argument])> {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
        (!self.program.scopes.has_protected_yield).then_some((callee, arguments))
    }

    fn range_call(&mut self, expr: &ast::Expr) -> Option<Box<dyn Iterable>> {
        let (callee, arguments) = self.bare_call(expr)?;
        let build: fn(Callee) -> Box<dyn Iterable> = match arguments.len() {
            1 => |callee| Box::new(RangeCall::<1>(callee)),
            2 => |callee| Box::new(RangeCall::<2>(callee)),
            3 => |callee| Box::new(RangeCall::<3>(callee)),
            _ => return None,
        };
        let is_range = matches!(&callee.kind, ExprKind::Name(name) if name == "range")
            && arguments.iter().all(|argument| matches!(argument, Argument::Positional(_)));
        let global = is_range.then(|| self.plain_global(callee))??;
        Some(build(Callee::new(global, self.arguments(arguments, expr.span))))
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
