//! Finds the uses of built-ins, modules and members that a run would refuse when it reached them.

use super::{FindingCode, Findings};
use crate::analysis::{Analysis, Thing};
use crate::syntax::ast::{Expr, ExprKind, Module};
use crate::syntax::visit::{Visitor, walk_expr};

pub(super) fn check(analysis: &Analysis, module: &Module, findings: &mut Findings) {
    Search { analysis, findings }.visit_block(&module.body);
}

struct Search<'a> {
    analysis: &'a Analysis<'a>,
    findings: &'a mut Findings,
}

impl<'ast> Visitor<'ast> for Search<'_> {
    fn visit_expr(&mut self, expr: &'ast Expr) {
        let span = match &expr.kind {
            ExprKind::Name(_) => expr.span,
            ExprKind::Attribute(_, member) => member.span,
            _ => return walk_expr(self, expr),
        };
        match self.analysis.thing(expr) {
            Some(Thing::Lacking(lack)) => {
                self.findings.add(FindingCode::Unsupported, lack.at(self.analysis.outline.at(span)))
            }
            _ => walk_expr(self, expr),
        }
    }

    /// What we lack does no harm there.
    fn visit_annotation(&mut self, _: &'ast Expr) {}
}
