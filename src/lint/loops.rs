//! Finds a `while` that asks a painter a question whose answer nothing in the loop can change.

use super::{FindingCode, Findings};
use crate::advice;
use crate::analysis::{Analysis, Thing};
use crate::source::Diagnostic;
use crate::syntax::ast::{Argument, Expr, ExprKind, Module, Stmt, StmtKind, UnaryOp};
use crate::syntax::visit::{Walker, walk_stmt};

pub(super) fn check(analysis: &Analysis, module: &Module, findings: &mut Findings) {
    Loops { analysis, findings }.visit_block(&module.body);
}

struct Loops<'a> {
    analysis: &'a Analysis<'a>,
    findings: &'a mut Findings,
}

impl Loops<'_> {
    /// The method that `expr` calls with nothing but literals.
    fn painter_call(&self, expr: &Expr) -> Option<&'static str> {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
        let is_simple = |argument: &Argument| matches!(argument.value().kind, ExprKind::Str(_) | ExprKind::Int(_));
        // A subclass's `has_paint` may do anything when `paint` calls it.
        let is_plain = |owner: &Expr| !matches!(self.analysis.thing(owner), Some(Thing::Instance(class)) if class.own("has_paint").is_some());
        match (self.analysis.thing(callee)?, &callee.kind) {
            (_, ExprKind::Attribute(owner, _)) if !is_plain(owner) => None,
            (Thing::PainterMethod(method), _) if arguments.iter().all(is_simple) => Some(method.name),
            _ => None,
        }
    }

    fn question(&self, condition: &Expr) -> Option<&'static str> {
        match &condition.kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.question(inner),
            _ => self.painter_call(condition),
        }
    }

    /// Whether the block certainly calls none of `actions`, and cannot leave the loop.
    fn goes_without(&self, block: &[Stmt], actions: &[&str]) -> bool {
        block.iter().all(|stmt| match &stmt.kind {
            StmtKind::Pass => true,
            StmtKind::Expr(call) => self.painter_call(call).is_some_and(|action| !actions.contains(&action)),
            StmtKind::If { branches, otherwise } => {
                let is_idle = |(test, body): &(Expr, Vec<Stmt>)| {
                    self.question(test).is_some_and(|asked| !actions.contains(&asked))
                        && self.goes_without(body, actions)
                };
                branches.iter().all(is_idle) && self.goes_without(otherwise, actions)
            }
            _ => false,
        })
    }
}

impl<'ast> Walker<'ast> for Loops<'_> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        if let StmtKind::While { condition, body, .. } = &stmt.kind
            && let Some(question) = self.question(condition)
            && let actions @ [_, ..] = advice::actions_that_change(question)
            && self.goes_without(body, actions)
        {
            let header = self.analysis.outline.at(stmt.span.to(condition.span));
            let warning = Diagnostic::warning("once this loop starts, it never ends");
            self.findings
                .add(FindingCode::EndlessLoop, warning.label(header, "").help(advice::for_same_answer(question)));
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, _: &'ast Expr) {}
}
