//! `row[x - 1]` and `grid[y][x]`, where every part is a variable or a constant. One node then reads the item, and holds
//! no part on the way.

use std::rc::Rc;

use super::{Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::ops::item::position;
use crate::interpreter::prelude::*;
use crate::resolve::Binding;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

#[repr(u8)]
enum Source {
    Local(usize),
    Global(Rc<Variable>),
    Zero,
}

/// A variable plus a constant.
struct Index(Source, i64);

impl Index {
    #[inline(always)]
    fn read(&self, frame: &Frame) -> Option<i64> {
        match &self.0 {
            Source::Local(slot) if let Value::Int(int) = frame.get(*slot)? => int.checked_add(self.1),
            Source::Global(variable) if let Value::Int(int) = *variable.peek() => int.checked_add(self.1),
            Source::Zero => Some(self.1),
            _ => None,
        }
    }
}

struct Indexed<const DEPTH: usize> {
    container: Source,
    indices: [Index; DEPTH],
    /// The same expression, for any other kind of value and for errors.
    generally: Box<dyn Node>,
}

#[inline(always)]
fn item(vm: &Vm, sequence: &Value, index: i64) -> Option<Value> {
    match sequence {
        Value::List(list) => list.get(position(index, list.len())?),
        Value::Tuple(items) => Value::cloned_from(items, position(index, items.len())?),
        Value::Str(text) if text.is_ascii() => vm.letter(text.as_bytes()[position(index, text.len())?]),
        _ => None,
    }
}

impl<const DEPTH: usize> Indexed<DEPTH> {
    #[inline(always)]
    fn read(&self, vm: &Vm, frame: &Frame) -> Option<Value> {
        let (first, last) = (self.indices[0].read(frame)?, self.indices[DEPTH - 1].read(frame)?);
        let borrowed;
        let container = match &self.container {
            Source::Local(slot) => frame.get(*slot)?,
            Source::Global(variable) => {
                borrowed = variable.peek();
                &borrowed
            }
            Source::Zero => return None,
        };
        if DEPTH == 1 {
            return item(vm, container, last);
        }
        container.peek_items(
            #[inline(always)]
            |rows| item(vm, &rows[position(first, rows.len())?], last),
        )
    }
}

impl<const DEPTH: usize> Node for Indexed<DEPTH> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if let Some(item) = self.read(vm, frame) { Ok(item) } else { self.generally.eval(vm, frame) }
    }
}

impl Lowerer<'_> {
    /// `generally`, which is `container[key]`, with this way in front of it if that saves a call.
    pub(super) fn indexed(&mut self, container: &ast::Expr, key: &ast::Expr, generally: Expr) -> Expr {
        let Some(last) = self.index(key) else { return generally };
        if let ExprKind::Subscript(grid, row) = &container.kind
            && let (Some(container), Some(first)) = (self.source(grid), self.index(row))
        {
            return Expr::node(Indexed { container, indices: [first, last], generally: generally.into_node() });
        }
        match (self.source(container), &last) {
            (None, _) | (Some(Source::Local(_)), Index(Source::Local(_), 0) | Index(Source::Zero, 0..)) => generally,
            (Some(container), _) => {
                Expr::node(Indexed { container, indices: [last], generally: generally.into_node() })
            }
        }
    }

    fn source(&mut self, expr: &ast::Expr) -> Option<Source> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        match self.program.scopes.binding(self.context.scope, &self.mangle(name)) {
            Binding::Local(slot) | Binding::Copied(slot) => Some(Source::Local(slot as usize)),
            _ => self.plain_global(expr).map(|global| Source::Global(global.variable)),
        }
    }

    fn index(&mut self, expr: &ast::Expr) -> Option<Index> {
        match &expr.kind {
            ExprKind::Binary(variable, op @ (BinaryOp::Add | BinaryOp::Subtract), amount) => {
                let amount = small_literal(amount)?;
                Some(Index(self.source(variable)?, if *op == BinaryOp::Add { amount } else { -amount }))
            }
            ExprKind::Unary(ast::UnaryOp::Negate, amount) => Some(Index(Source::Zero, -small_literal(amount)?)),
            _ if let Some(int) = small_literal(expr) => Some(Index(Source::Zero, int)),
            _ => Some(Index(self.source(expr)?, 0)),
        }
    }
}

fn small_literal(expr: &ast::Expr) -> Option<i64> {
    if let ExprKind::Int(int @ 0..) = expr.kind { Some(int) } else { None }
}
