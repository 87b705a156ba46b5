//! Assignment, `:=`, `del`, and expressions that stand as statements.

use compact_str::CompactString;

use super::access::{Attribute, Subscript};
use super::name::NameUse;
use super::target::Target;
use super::{At, Block, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::resolve::Binding;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

pub(super) struct Evaluate(pub Expr);

impl Statement for Evaluate {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.0.eval(vm, frame)?.discard();
        Ok(Flow::Next)
    }
}

/// `target = value`. Attributes and items get their own copies, which skip the dispatch on `Target`.
pub(super) struct Assign<T> {
    pub target: T,
    pub value: Expr,
}

macro_rules! assignments {
    ($($target:ty),*) => {$(
        impl Statement for Assign<$target> {
            fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
                let value = self.value.eval(vm, frame)?;
                self.target.store(vm, frame, value)?;
                Ok(Flow::Next)
            }
        }
    )*};
}

assignments!(Target, Attribute, Subscript);

/// `a = b = value`, and as a node `:=`.
struct AssignAll {
    targets: Box<[Target]>,
    value: Expr,
}

impl Node for AssignAll {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let value = self.value.value(vm, frame)?;
        self.targets.iter().try_for_each(|target| target.store_anywhere(vm, frame, value.clone()))?;
        Ok(value)
    }
}

/// `a, b = c, d`, without the tuple.
struct AssignPair {
    targets: [Target; 2],
    values: [Expr; 2],
}

impl Statement for AssignPair {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let (first, second) = (self.values[0].eval(vm, frame)?, self.values[1].eval(vm, frame)?);
        self.targets[0].store(vm, frame, first)?;
        self.targets[1].store(vm, frame, second)?;
        Ok(Flow::Next)
    }
}

enum Delete {
    Name(Target, Binding, Box<NameUse>),
    Attribute(Expr, CompactString, Span),
    Item(Subscript),
}

impl Statement for Delete {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match self {
            Self::Name(target, binding, name) => match (target.take(frame), binding) {
                (Value::Unset, Binding::Local(_) | Binding::Cell(_)) => return Err(name.unbound_local(vm)),
                (Value::Unset, Binding::Captured(_)) => return Err(name.unbound_capture(vm)),
                (Value::Unset, _) => return Err(name.undefined(vm)),
                _ => {}
            },
            Self::Attribute(owner, name, span) => {
                let owner = owner.value(vm, frame)?;
                vm.delete_attribute(&owner, name).at(vm, *span)?;
            }
            Self::Item(item) => {
                let (container, key) = (item.container.value(vm, frame)?, item.key.value(vm, frame)?);
                vm.delete_item(&container, &key).at(vm, item.span)?;
            }
        }
        Ok(Flow::Next)
    }
}

impl Lowerer<'_> {
    pub(super) fn evaluate(&mut self, expr: &ast::Expr) -> Stmt {
        Box::new(Evaluate(self.expr(expr)))
    }

    pub(super) fn assign(&mut self, targets: &[ast::Expr], value: &ast::Expr) -> Stmt {
        let [target] = targets else {
            let all = AssignAll {
                value: self.expr(value),
                targets: targets.iter().map(|target| self.target(target)).collect(),
            };
            return Box::new(Evaluate(Expr::node(all)));
        };
        if let (Some(targets), Some(values)) = (plain_pair(target), plain_pair(value)) {
            let values = values.each_ref().map(|value| self.expr(value));
            return Box::new(AssignPair { targets: targets.each_ref().map(|target| self.target(target)), values });
        }
        if let (ExprKind::Name(name), ExprKind::Binary(left, BinaryOp::Add, right)) = (&target.kind, &value.kind)
            && matches!(&left.kind, ExprKind::Name(same) if same == name)
        {
            return self.add_to_itself(left, right, value.span);
        }
        let value = self.expr(value);
        match self.target(target) {
            Target::Attribute(target) => Box::new(Assign { target: *target, value }),
            Target::Item(target) => Box::new(Assign { target: *target, value }),
            target => Box::new(Assign { target, value }),
        }
    }

    pub(super) fn walrus(&mut self, name: &ast::Ident, value: &ast::Expr) -> Expr {
        Expr::node(AssignAll { value: self.expr(value), targets: Box::new([self.name_target(&name.name)]) })
    }

    pub(super) fn delete(&mut self, target: &ast::Expr) -> Stmt {
        let span = target.span;
        Box::new(match &target.kind {
            ExprKind::Name(name) => {
                let binding = self.program.scopes.binding(self.context.scope, &self.mangle(name));
                Delete::Name(self.target(target), binding, NameUse::new(self.mangle(name), span, self.globals))
            }
            ExprKind::Attribute(owner, name) => Delete::Attribute(self.expr(owner), self.mangle(&name.name), name.span),
            ExprKind::Subscript(container, key) => {
                Delete::Item(Subscript { container: self.expr(container), key: self.expr(key), span })
            }
            ExprKind::Tuple(parts) | ExprKind::List(parts) => {
                return Box::new(Block(parts.iter().map(|part| self.delete(part)).collect()));
            }
            _ => unreachable!("`resolve` rejects other targets"),
        })
    }
}

/// The items of `a, b`, if neither has a star.
fn plain_pair(expr: &ast::Expr) -> Option<&[ast::Expr; 2]> {
    let ExprKind::Tuple(items) = &expr.kind else { return None };
    items.as_slice().try_into().ok().filter(|_| !items.iter().any(|item| matches!(item.kind, ExprKind::Starred(_))))
}
