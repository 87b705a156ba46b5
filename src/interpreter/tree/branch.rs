//! `if`, and the statements that jump.

use super::operand::{Operand, by_kind};
use super::{Condition, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::syntax::ast::{self, StmtKind};

/// The block of an `if`, `elif` or `else`.
pub(super) enum Branch {
    /// A lone `return`, which so needs no call of its own.
    Returns(Box<dyn Node>),
    Runs(Box<dyn Statement>),
}

impl Branch {
    #[inline(always)]
    pub fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match self {
            Self::Returns(value) => value.eval(vm, frame).map(Flow::Return),
            Self::Runs(block) => block.run(vm, frame),
        }
    }
}

pub(super) struct If {
    condition: Condition,
    then: Branch,
    otherwise: Option<Branch>,
}

impl If {
    #[inline(always)]
    pub fn choose(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Option<&Branch>> {
        Ok(if self.condition.test(vm, frame)? { Some(&self.then) } else { self.otherwise.as_ref() })
    }
}

impl Statement for If {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.choose(vm, frame)?.map_or(Ok(Flow::Next), |branch| branch.run(vm, frame))
    }
}

/// An `if` with `elif` branches. They are a list, so that a thousand of them need no deep stack.
struct Branches(Box<[(Condition, Branch)]>, Option<Branch>);

impl Statement for Branches {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        for (condition, then) in &self.0 {
            if condition.test(vm, frame)? {
                return then.run(vm, frame);
            }
        }
        self.1.as_ref().map_or(Ok(Flow::Next), |otherwise| otherwise.run(vm, frame))
    }
}

pub(super) struct Break;

impl Statement for Break {
    fn run(&self, _: &mut Vm, _: &mut Frame) -> Eval<Flow> {
        Ok(Flow::Break)
    }
}

pub(super) struct Continue;

impl Statement for Continue {
    fn run(&self, _: &mut Vm, _: &mut Frame) -> Eval<Flow> {
        Ok(Flow::Continue)
    }
}

struct Return<T>(T);

impl<T: Operand> Statement for Return<T> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        Ok(Flow::Return(self.0.get(vm, frame)?))
    }
}

impl Lowerer<'_> {
    pub(super) fn branch(&mut self, branches: &[(ast::Expr, ast::Block)], otherwise: &[ast::Stmt]) -> Stmt {
        let ((condition, then), others) = branches.split_first().expect("an `if` has a condition");
        let (condition, then) = (self.condition(condition), self.branch_block(then));
        if others.is_empty() {
            return Stmt::If(Box::new(If { condition, then, otherwise: self.else_block(otherwise) }));
        }
        let others = others.iter().map(|(test, then)| (self.traced_condition(test), self.branch_block(then)));
        let branches = std::iter::once((condition, then)).chain(others).collect();
        Stmt::of(Branches(branches, self.else_block(otherwise)))
    }

    fn branch_block(&mut self, statements: &[ast::Stmt]) -> Branch {
        match statements {
            [ast::Stmt { kind: StmtKind::Return(Some(value)), .. }] if !self.is_traced() && !self.is_tallied() => {
                Branch::Returns(self.expr(value).into_node())
            }
            _ => Branch::Runs(self.block(statements).boxed()),
        }
    }

    fn else_block(&mut self, statements: &[ast::Stmt]) -> Option<Branch> {
        (!statements.is_empty()).then(|| self.branch_block(statements))
    }

    pub(super) fn return_statement(&mut self, value: Option<&ast::Expr>) -> Stmt {
        let value = value.map_or(Expr::Constant(Value::None), |value| self.expr(value));
        by_kind!(value => Stmt::of(Return(value)))
    }
}
