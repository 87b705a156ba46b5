//! `row[x - 1]` and `grid[y][x]`, where every part is a variable or a constant. One node then reads the item, and holds
//! no part on the way.

use std::rc::Rc;

use super::{Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::prelude::*;
use crate::resolve::Binding;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

#[repr(u8)]
enum Source {
    Local(usize),
    Global(Rc<Variable>),
    Zero,
}

/// A variable plus a constant. That is small, so a sum that wraps round is in no sequence.
struct Index(Source, i64);

impl Index {
    #[inline(always)]
    fn read(&self, frame: &Frame) -> Option<i64> {
        if let Source::Local(slot) = self.0 {
            return if let Value::Int(int) = frame.get(slot)? { Some(int.wrapping_add(self.1)) } else { None };
        }
        // So that locals take no jump.
        std::hint::cold_path();
        match &self.0 {
            Source::Global(variable) if let Value::Int(int) = *variable.peek() => Some(int.wrapping_add(self.1)),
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

impl<const DEPTH: usize> Indexed<DEPTH> {
    #[inline(always)]
    fn read(&self, vm: &Vm, frame: &Frame) -> Option<Value> {
        let mut indices = [0; DEPTH];
        for (read, index) in indices.iter_mut().zip(&self.indices) {
            *read = index.read(frame)?;
        }
        let found = match &self.container {
            Source::Local(slot) => frame.get(*slot)?.find_at(indices),
            Source::Global(variable) => variable.find_at(indices),
            Source::Zero => None,
        };
        match found? {
            Found::Item(item) => Some(item),
            Found::Letter(letter) => vm.letter(letter),
        }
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
            // `generally` reads a local at a plain index without a call as it is.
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
    if let ExprKind::Int(int @ 0..=1_000_000) = expr.kind { Some(int) } else { None }
}
