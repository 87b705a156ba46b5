//! Finds imports of modules and names that do not exist.

use super::{FindingCode, Findings};
use crate::advice;
use crate::analysis::{Analysis, module_source};
use crate::resolve::top_level;
use crate::source::{Diagnostic, Severity};
use crate::syntax::ast::{Expr, Ident, Module, Stmt, StmtKind};
use crate::syntax::visit::{Walker, walk_stmt};
use crate::{lacking, library};

pub(super) fn check(analysis: &Analysis, module: &Module, findings: &mut Findings) {
    Imports { analysis, own_modules: analysis.project.module_names(), findings }.visit_block(&module.body);
}

struct Imports<'a> {
    analysis: &'a Analysis<'a>,
    own_modules: Vec<String>,
    findings: &'a mut Findings,
}

impl Imports<'_> {
    fn check_module(&mut self, Ident { name, span }: &Ident) {
        if !self.findings.has_room(FindingCode::UnknownModule, Severity::Error) {
            return;
        }
        let first = top_level(name);
        let is_own = self.own_modules.iter().any(|own| own == first);
        let missing = match name.strip_suffix(".py") {
            Some(stem) if stem == first && module_source(self.analysis.project, name).is_none() => name,
            _ if first == "__main__" => return,
            _ if !is_own && let Some(missing) = lacking::impossible_module(name) => missing,
            _ if is_own || library::find(first).is_some() || lacking::is_in_python_lab(first) => return,
            _ if let Some(lack) = self.analysis.lack_of_module(first) => {
                return self.findings.add(FindingCode::Unsupported, lack.at(self.analysis.outline.at(*span)));
            }
            _ => first,
        };
        if !self.analysis.outline.expects("ModuleNotFoundError", *span) {
            let diagnostic = Diagnostic::error("ModuleNotFoundError", format!("No module named '{missing}'"))
                .label(self.analysis.outline.at(*span), "")
                .help(advice::for_module(name, self.analysis.project));
            self.findings.add(FindingCode::UnknownModule, diagnostic);
        }
    }

    fn check_member(&mut self, module: &str, Ident { name, span }: &Ident) {
        if self.findings.has_room(FindingCode::UnknownImport, Severity::Error)
            && self.analysis.lacks(module, name)
            && !self.analysis.outline.expects("ImportError", *span)
        {
            let message = format!("cannot import name '{name}' from '{module}'");
            let diagnostic = Diagnostic::error("ImportError", message)
                .label(self.analysis.outline.at(*span), "")
                .help(advice::for_member(module, name, &self.analysis.members(module)));
            self.findings.add(FindingCode::UnknownImport, diagnostic);
        }
    }
}

impl<'ast> Walker<'ast> for Imports<'_> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        match &stmt.kind {
            StmtKind::Import(aliases) => aliases.iter().for_each(|alias| self.check_module(&alias.name)),
            StmtKind::ImportFrom { module, level: 0, names } => {
                self.check_module(module);
                names.iter().flatten().for_each(|alias| self.check_member(&module.name, &alias.name));
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, _: &'ast Expr) {}
}
