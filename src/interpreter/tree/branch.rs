//! `if`, and the statements that jump.

use super::{Block, Condition, Eval, Expr, Flow, Frame, Lowerer, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::syntax::ast;

struct If {
    condition: Condition,
    then: Block,
    /// The `elif` branches.
    others: Box<[(Condition, Block)]>,
    otherwise: Block,
}

impl Statement for If {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let chosen = 'choice: {
            if self.condition.test(vm, frame)? {
                break 'choice &self.then;
            }
            for (condition, block) in &self.others {
                if condition.test(vm, frame)? {
                    break 'choice block;
                }
            }
            &self.otherwise
        };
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
        let ((condition, then), others) = branches.split_first().expect("an `if` has a condition");
        Box::new(If {
            condition: self.condition(condition),
            then: self.block(then),
            others: others
                .iter()
                .map(|(condition, block)| (self.traced_condition(condition), self.block(block)))
                .collect(),
            otherwise: self.block(otherwise),
        })
    }

    pub(super) fn return_statement(&mut self, value: Option<&ast::Expr>) -> Stmt {
        Box::new(Return(value.map_or(Expr::Constant(Value::None), |value| self.expr(value))))
    }
}
