//! `if`, and the statements that jump.

use super::operand::{Operand, by_kind};
use super::{Condition, Eval, Expr, Flow, Frame, Lowerer, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::syntax::ast;

type Branch = Box<dyn Statement>;

pub(super) struct If {
    condition: Condition,
    then: Branch,
    otherwise: Option<Branch>,
}

impl Statement for If {
    #[inline(always)]
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match (self.condition.test(vm, frame)?, &self.otherwise) {
            (true, _) => self.then.run(vm, frame),
            (false, Some(otherwise)) => otherwise.run(vm, frame),
            (false, None) => Ok(Flow::Next),
        }
    }
}

/// An `if` with `elif` branches. They are a list, so that a thousand of them need no deep stack.
struct Branches(Box<[(Condition, Branch)]>, Branch);

impl Statement for Branches {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        for (condition, then) in &self.0 {
            if condition.test(vm, frame)? {
                return then.run(vm, frame);
            }
        }
        self.1.run(vm, frame)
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
        let (condition, then) = (self.condition(condition), self.block(then).boxed());
        if others.is_empty() {
            let otherwise = (!otherwise.is_empty()).then(|| self.block(otherwise).boxed());
            return Stmt::If(Box::new(If { condition, then, otherwise }));
        }
        let others = others.iter().map(|(test, then)| (self.traced_condition(test), self.block(then).boxed()));
        let branches = std::iter::once((condition, then)).chain(others).collect();
        Stmt::of(Branches(branches, self.block(otherwise).boxed()))
    }

    pub(super) fn return_statement(&mut self, value: Option<&ast::Expr>) -> Stmt {
        let value = value.map_or(Expr::Constant(Value::None), |value| self.expr(value));
        by_kind!(value => Stmt::of(Return(value)))
    }
}
