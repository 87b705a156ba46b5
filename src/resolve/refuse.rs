//! Refuses, before a file runs, the valid Python that we would not run as CPython does.

use std::sync::Arc;

use crate::lacking::{Lack, LeftOut};
use crate::source::{Location, SourceFile, Span};
use crate::syntax::Rejection;
use crate::syntax::ast::{Argument, Expr, ExprKind, Module, Stmt, StmtKind, TypeParameter};
use crate::syntax::visit::{Walker, walk_expr, walk_stmt};

/// Only statements can be refused here, so an `eval` expression needs no check.
pub(crate) fn check(file: &Arc<SourceFile>, module: &Module) -> Result<(), Rejection> {
    if file.is_library() {
        return Ok(());
    }
    let mut search = Search { file, owner: Owner::Module, hiding: &[], found: None };
    search.visit_block(&module.body);
    search.found.map_or(Ok(()), Err)
}

const OUR_METACLASSES: [&str; 4] = ["ABCMeta", "EnumMeta", "EnumType", "type"];

struct Search<'a> {
    file: &'a Arc<SourceFile>,
    owner: Owner,
    /// In a default, its function's type parameters. Python evaluates it outside their scope, and we do so inside.
    hiding: &'a [TypeParameter],
    found: Option<Rejection>,
}

/// What a name defined here belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Module,
    Class,
    Function,
}

impl<'a> Search<'a> {
    fn refuse(&mut self, span: Span, lack: Lack) {
        self.found.get_or_insert_with(|| Rejection::lacking(Location::new(self.file, span), lack));
    }

    fn check_definition(&mut self, owner: Owner, name: &str, span: Span) {
        match (owner, Lack::special_method(name)) {
            (Owner::Class, Some(lack)) => self.refuse(span, lack),
            (Owner::Module, _) if name == "__getattr__" => self.refuse(span, LeftOut::ModuleGetattr.into()),
            _ => {}
        }
    }

    fn check_base(&mut self, base: &Argument) {
        let Argument::Keyword(keyword, value) = base else { return };
        let is_ours = value.last_name().is_some_and(|name| OUR_METACLASSES.contains(&name));
        if keyword.name == "metaclass" && !is_ours {
            self.refuse(keyword.span, LeftOut::Metaclass.into());
        }
    }

    fn visit_body(&mut self, owner: Owner, body: &'a [Stmt]) {
        let outer = std::mem::replace(&mut self.owner, owner);
        self.visit_block(body);
        self.owner = outer;
    }
}

impl<'ast> Walker<'ast> for Search<'ast> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        match &stmt.kind {
            StmtKind::Function(function) => {
                self.check_definition(self.owner, &function.name.name, function.name.span);
                self.hiding = &function.type_parameters;
                self.visit_exprs(function.parameters.iter().flat_map(|parameter| &parameter.default));
                self.hiding = &[];
                self.visit_body(Owner::Function, &function.body);
            }
            StmtKind::Class(class) => {
                class.bases.iter().for_each(|base| self.check_base(base));
                self.visit_body(Owner::Class, &class.body);
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            _ if self.hiding.is_empty() => {}
            ExprKind::Name(name) if self.hiding.iter().any(|parameter| parameter.name.name == *name) => {
                self.refuse(expr.span, LeftOut::HiddenDefault.into())
            }
            _ => walk_expr(self, expr),
        }
    }

    fn visit_target(&mut self, target: &'ast Expr) {
        match &target.kind {
            ExprKind::Name(name) => self.check_definition(self.owner, name, target.span),
            // `Thing.__del__ = ...` may add the method to a class.
            ExprKind::Attribute(_, attribute) => self.check_definition(Owner::Class, &attribute.name, attribute.span),
            ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().for_each(|item| self.visit_target(item)),
            _ => {}
        }
    }
}
