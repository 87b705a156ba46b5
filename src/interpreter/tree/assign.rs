//! Assignment, `:=`, `del`, and expressions that stand as statements.

use std::rc::Rc;

use super::access::{Attribute, Subscript};
use super::invoke::fill;
use super::name::NameUse;
use super::operand::by_kind;
use super::site::Operands;
use super::target::{Place, Slot, Target};
use super::{At, Block, Computed, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

/// `name = value`, or an expression that stands as a statement.
pub(super) struct Store {
    /// Of a local. Otherwise it is one that no frame has, and the value goes to `global` or is dropped.
    slot: usize,
    global: Option<Rc<Variable>>,
    value: Computed,
}

impl Stmt {
    pub(super) fn evaluating(value: Expr) -> Self {
        Self::Store(Store { slot: usize::MAX, global: None, value: value.into_computed() })
    }

    pub(super) fn assigning(target: Target, value: Expr) -> Self {
        match target {
            Target::Local(slot) => Self::Store(Store { slot, global: None, value: value.into_computed() }),
            Target::Global(variable) => {
                Self::Store(Store { slot: usize::MAX, global: Some(variable), value: value.into_computed() })
            }
            Target::Attribute(attribute) => {
                let Attribute { owner, cache, span } = *attribute;
                by_kind!(owner rarely constant => Self::of(Assign { target: Attribute { owner, cache, span }, value }))
            }
            Target::Item(item) => {
                let Subscript { operands: (container, key), detail } = *item;
                by_kind!(container rarely constant => by_kind!(key => {
                    Self::of(Assign { target: Subscript { operands: (container, key), detail }, value })
                }))
            }
            Target::Unpack(unpack) => Self::of(Assign { target: *unpack, value }),
            target => Self::of(Assign { target, value }),
        }
    }
}

impl Store {
    #[inline(always)]
    pub fn store(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<()> {
        let value = self.value.eval(vm, frame)?;
        match (frame.get_mut(self.slot), &self.global) {
            (Some(local), _) => local.replace(value),
            (None, None) => value.discard(),
            (None, Some(variable)) => {
                rarer_path();
                variable.set(value);
            }
        }
        Ok(())
    }
}

impl Statement for Store {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.store(vm, frame).map(|()| Flow::Next)
    }
}

/// `target = value`
struct Assign<T> {
    target: T,
    value: Expr,
}

impl<T: Place> Statement for Assign<T> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let value = self.value.eval(vm, frame)?;
        self.target.store(vm, frame, value)?;
        Ok(Flow::Next)
    }
}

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
struct AssignEach<T, const COUNT: usize>([(T, Expr); COUNT]);

impl<T: Place, const COUNT: usize> Statement for AssignEach<T, COUNT> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        Value::with_slots::<4, _>(
            COUNT,
            #[inline(always)]
            |values| {
                for (slot, (_, value)) in values.iter_mut().zip(&self.0) {
                    fill(slot, value.eval(vm, frame)?);
                }
                for (value, (target, _)) in values.iter_mut().zip(&self.0) {
                    target.store(vm, frame, std::mem::take(value))?;
                }
                Ok(Flow::Next)
            },
        )
    }
}

enum Delete {
    Name(Target, Box<NameUse>),
    Attribute(Box<Attribute>),
    Item(Subscript),
}

impl Statement for Delete {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match self {
            Self::Name(target, name) => {
                if target.take(frame).is_unset() {
                    return Err(name.unbound(vm));
                }
            }
            Self::Attribute(attribute) => {
                let owner = attribute.owner.value(vm, frame)?;
                vm.delete_attribute(&owner, attribute.cache.wanted()).at(vm, attribute.span)?;
            }
            Self::Item(item) => {
                let held = item.operands.hold_unchecked(vm, frame)?;
                let delete = |vm: &mut Vm, container: &_, key: &_| vm.delete_item(container, key).at(vm, item.detail);
                item.operands.lend(vm, frame, held, delete)?;
            }
        }
        Ok(Flow::Next)
    }
}

impl Lowerer<'_> {
    pub(super) fn evaluate(&mut self, expr: &ast::Expr) -> Stmt {
        Stmt::evaluating(self.expr(expr))
    }

    pub(super) fn assign(&mut self, targets: &[ast::Expr], value: &ast::Expr) -> Stmt {
        let [target] = targets else {
            let all = AssignAll {
                value: self.expr(value),
                targets: targets.iter().map(|target| self.target(target)).collect(),
            };
            return Stmt::evaluating(Expr::node(all));
        };
        let for_counts = [Self::assign_each::<2>, Self::assign_each::<3>, Self::assign_each::<4>];
        if let Some(each) = for_counts.iter().find_map(|assign_each| assign_each(self, target, value)) {
            return each;
        }
        if let (ExprKind::Name(name), ExprKind::Binary(left, BinaryOp::Add, right)) = (&target.kind, &value.kind)
            && matches!(&left.kind, ExprKind::Name(same) if same == name)
        {
            return self.add_to_itself(left, right, value.span);
        }
        let value = self.expr(value);
        if let ExprKind::Subscript(container, key) = &target.kind
            && let Some(target) = self.slicing(container, key, target.span)
        {
            return Stmt::of(Assign { target, value });
        }
        Stmt::assigning(self.target(target), value)
    }

    fn assign_each<const COUNT: usize>(&mut self, target: &ast::Expr, value: &ast::Expr) -> Option<Stmt> {
        let (targets, values) = (plain_items::<COUNT>(target)?, plain_items::<COUNT>(value)?);
        let mut targets = targets.iter();
        let values = values.each_ref().map(|value| self.expr(value));
        let pair = |value| (self.target(targets.next().expect("there are as many targets")), value);
        let pairs = values.map(pair);
        if pairs.iter().all(|(target, _)| matches!(target, Target::Local(_))) {
            let slot = |(target, value)| {
                if let Target::Local(slot) = target { (Slot(slot), value) } else { unreachable!("all are locals") }
            };
            return Some(Stmt::of(AssignEach(pairs.map(slot))));
        }
        // As in a swap of two items.
        if COUNT == 2 && pairs.iter().all(|(target, _)| matches!(target, Target::Item(_))) {
            let item = |(target, value)| {
                if let Target::Item(item) = target { (*item, value) } else { unreachable!("all are items") }
            };
            return Some(Stmt::of(AssignEach(pairs.map(item))));
        }
        Some(Stmt::of(AssignEach(pairs)))
    }

    pub(super) fn walrus(&mut self, name: &ast::Ident, value: &ast::Expr) -> Expr {
        Expr::node(AssignAll { value: self.expr(value), targets: Box::new([self.name_target(&name.name)]) })
    }

    pub(super) fn delete(&mut self, target: &ast::Expr) -> Stmt {
        let span = target.span;
        Stmt::of(match &target.kind {
            ExprKind::Name(name) => {
                let binding = self.program.scopes.binding(self.context.scope, &self.mangle(name));
                Delete::Name(self.target(target), NameUse::new(self.mangle(name), span, binding, self.globals))
            }
            ExprKind::Attribute(owner, name) => Delete::Attribute(Box::new(self.attribute(owner, name))),
            ExprKind::Subscript(container, key) => {
                Delete::Item(Subscript { operands: (self.expr(container), self.expr(key)), detail: span })
            }
            ExprKind::Tuple(parts) | ExprKind::List(parts) => {
                return Stmt::of(Block(parts.iter().map(|part| self.delete(part)).collect()));
            }
            _ => unreachable!("`resolve` rejects other targets"),
        })
    }
}

/// The items of a tuple, if it has this many and none has a star.
fn plain_items<const COUNT: usize>(expr: &ast::Expr) -> Option<&[ast::Expr; COUNT]> {
    let ExprKind::Tuple(items) = &expr.kind else { return None };
    items.as_slice().try_into().ok().filter(|_| !items.iter().any(|item| matches!(item.kind, ExprKind::Starred(_))))
}
