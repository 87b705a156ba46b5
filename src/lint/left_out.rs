//! Finds built-ins, module members and base classes that a run would refuse when it reached them.

use super::analysis::{Analysis, Starred, Thing};
use super::{Code, Findings, advice, builtins};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Expr, ExprKind, Ident, Module, Stmt, StmtKind};
use crate::syntax::visit::{Visitor, walk_expr, walk_stmt};

const SEALED_TYPES: [&str; 9] = ["list", "dict", "set", "frozenset", "tuple", "str", "bytes", "int", "float"];

/// Whether one of our modules lacks a member that it has in CPython.
pub(crate) type Lacks = fn(module: &str, member: &str) -> bool;

pub(super) fn check(analysis: &Analysis, module: &Module, lacks: Lacks, findings: &mut Findings) {
    Search { analysis, lacks, findings }.visit_block(&module.body);
}

struct Search<'a> {
    analysis: &'a Analysis<'a>,
    lacks: Lacks,
    findings: &'a mut Findings,
}

impl Search<'_> {
    fn report(&mut self, span: Span, feature: &str, help: &str) {
        let diagnostic = Diagnostic::error("unsupported", format!("{feature} is not supported"));
        self.findings.add(Code::Unsupported, diagnostic.label(self.analysis.outline.at(span), "").help(help));
    }

    /// The name, if `expr` is one that the program does not define for itself.
    fn builtin<'ast>(&self, expr: &'ast Expr) -> Option<&'ast str> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let outline = &self.analysis.outline;
        let is_own = outline.look_up(outline.uses.get(&expr.span.start)?.scope, name).is_some();
        (!is_own && matches!(self.analysis.starred(outline, name), Starred::No)).then_some(name)
    }

    fn check_member(&mut self, module: &str, Ident { name, span }: &Ident) {
        if (self.lacks)(module, name)
            && self.analysis.module(module).is_none()
            && !self.analysis.may_set_attribute(name)
        {
            let member = format!("{module}.{name}");
            self.report(*span, &format!("`{member}`"), advice::for_left_out(&member));
        }
    }
}

impl<'ast> Visitor<'ast> for Search<'_> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        match &stmt.kind {
            StmtKind::ImportFrom { module, level: 0, names } => {
                names.iter().flatten().for_each(|alias| self.check_member(&module.name, &alias.name));
            }
            StmtKind::Class(class) => {
                for base in class.bases.iter().map(|base| base.value()) {
                    if let Some(name) = self.builtin(base).filter(|name| SEALED_TYPES.contains(name)) {
                        let help = format!("Keep a `{name}` in an attribute of an ordinary class instead.");
                        self.report(base.span, &format!("subclassing `{name}`"), &help);
                    }
                }
            }
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            ExprKind::Name(name) if builtins::is_left_out(name) && self.builtin(expr).is_some() => {
                self.report(expr.span, &format!("the built-in `{name}`"), advice::for_left_out(name));
            }
            ExprKind::Attribute(owner, member) => {
                if let Some(Thing::Module(module)) = self.analysis.thing(owner) {
                    self.check_member(&module, member);
                }
            }
            _ => {}
        }
        walk_expr(self, expr);
    }

    /// A run evaluates no annotation.
    fn visit_annotation(&mut self, _: &'ast Expr) {}
}
