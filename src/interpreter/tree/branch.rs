//! `if`, and the statements that jump.

use super::{Block, Condition, Eval, Expr, Flow, Frame, Lowerer, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::syntax::ast;

/// Most have one branch, which then lies in an array of one and needs no loop.
struct If<Branches> {
    branches: Branches,
    otherwise: Block,
}

impl<Branches: AsRef<[(Condition, Block)]>> Statement for If<Branches> {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let mut chosen = &self.otherwise;
        for (condition, block) in self.branches.as_ref() {
            if condition.test(vm, frame)? {
                chosen = block;
                break;
            }
        }
        chosen.run(vm, frame)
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

struct Return(Expr);

impl Statement for Return {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        self.0.eval(vm, frame).map(Flow::Return)
    }
}

impl Lowerer<'_> {
    pub(super) fn branch(&mut self, branches: &[(ast::Expr, ast::Block)], otherwise: &[ast::Stmt]) -> Stmt {
        let branches = branches.iter().enumerate().map(|(position, (condition, block))| {
            let condition = if position == 0 { self.condition(condition) } else { self.traced_condition(condition) };
            (condition, self.block(block))
        });
        let (branches, otherwise) = (Vec::from_iter(branches), self.block(otherwise));
        match <[_; 1]>::try_from(branches) {
            Ok(only) => Box::new(If { branches: only, otherwise }),
            Err(several) => Box::new(If { branches: several, otherwise }),
        }
    }

    pub(super) fn return_statement(&mut self, value: Option<&ast::Expr>) -> Stmt {
        Box::new(Return(value.map_or(Expr::Constant(Value::None), |value| self.expr(value))))
    }
}
