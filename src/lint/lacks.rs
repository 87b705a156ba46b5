//! Finds the uses of built-ins, modules, members and base classes that a run would refuse when it reached them.

use super::{FindingCode, Findings};
use crate::analysis::{Analysis, Thing};
use crate::interpreter::types::bytes::BYTES;
use crate::lacking::Lack;
use crate::syntax::ast::{Argument, Expr, ExprKind, Module, Stmt, StmtKind};
use crate::syntax::visit::{Walker, walk_expr, walk_stmt};

pub(super) fn check(analysis: &Analysis, module: &Module, findings: &mut Findings) {
    Search { analysis, findings }.visit_block(&module.body);
}

struct Search<'a> {
    analysis: &'a Analysis<'a>,
    findings: &'a mut Findings,
}

impl Search<'_> {
    fn check_base(&mut self, base: &Expr) {
        let outline = &self.analysis.outline;
        if let ExprKind::Name(name) = &base.kind
            && name == BYTES.name
            && outline.uses.get(&base.span.start).is_some_and(|used| outline.look_up(used.scope, name).is_none())
        {
            self.findings.add(
                FindingCode::Unsupported,
                Lack::of(format_args!("Subclassing `{name}`")).at(outline.at(base.span)),
            );
        }
    }
}

impl<'ast> Walker<'ast> for Search<'_> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        if let StmtKind::Class(class) = &stmt.kind {
            class.bases.iter().map(Argument::value).for_each(|base| self.check_base(base));
        }
        walk_stmt(self, stmt);
    }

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
