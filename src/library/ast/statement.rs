//! Shows statements.

use super::expression::binary;
use super::view::{View, name};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{Alias, Block, Expr, ExprKind, Handler, Stmt, StmtKind};

impl View<'_> {
    pub fn block(&mut self, block: &[Stmt]) -> Result<Value> {
        self.each(block, Self::stmt)
    }

    fn stmt(&mut self, stmt: &Stmt) -> Result<Value> {
        self.check_stack()?;
        let mut span = Span { start: stmt.span.start, end: self.end(stmt) };
        let (class, values) = match &stmt.kind {
            StmtKind::Expr(value) => ("Expr", vec![self.expr(value)?]),
            StmtKind::Assign { targets, value } => {
                ("Assign", vec![self.each(targets, Self::target)?, self.expr(value)?, Value::None])
            }
            StmtKind::AugAssign { target, op, value } => {
                ("AugAssign", vec![self.target(target)?, self.shared(binary(*op)), self.expr(value)?])
            }
            StmtKind::AnnAssign { target, annotation, value } => {
                let simple = i64::from(matches!(target.kind, ExprKind::Name(_)) && target.span.start == span.start);
                let value = self.optional(value.as_ref())?;
                ("AnnAssign", vec![self.target(target)?, self.expr(annotation)?, value, simple.into()])
            }
            StmtKind::TypeAlias(alias) => {
                let parameters = self.type_parameters(&alias.type_parameters)?;
                ("TypeAlias", vec![self.stored_name(&alias.name)?, parameters, self.expr(&alias.value)?])
            }
            StmtKind::If { branches, otherwise } => ("If", self.branches(branches, otherwise, span.end)?),
            StmtKind::While { condition, body, otherwise } => {
                ("While", vec![self.expr(condition)?, self.block(body)?, self.block(otherwise)?])
            }
            StmtKind::For { target, iterable, body, otherwise } => {
                let (target, iterable) = (self.target(target)?, self.expr(iterable)?);
                ("For", vec![target, iterable, self.block(body)?, self.block(otherwise)?, Value::None])
            }
            StmtKind::Break => ("Break", vec![]),
            StmtKind::Continue => ("Continue", vec![]),
            StmtKind::Pass => ("Pass", vec![]),
            StmtKind::Return(value) => ("Return", vec![self.optional(value.as_ref())?]),
            StmtKind::Function(function) => {
                span.start = self.after_decorators(&function.decorators, span.start);
                let values = vec![
                    name(&function.name),
                    self.parameters(&function.parameters)?,
                    self.block(&function.body)?,
                    self.exprs(&function.decorators)?,
                    self.optional(function.returns.as_ref())?,
                    Value::None,
                    self.type_parameters(&function.type_parameters)?,
                ];
                ("FunctionDef", values)
            }
            StmtKind::Class(class) => {
                span.start = self.after_decorators(&class.decorators, span.start);
                let start = class.type_parameters.last().map_or(class.name.span, |last| last.span).end;
                let [bases, keywords] = self.arguments(&class.bases, Span { start, ..span })?;
                let (body, decorators) = (self.block(&class.body)?, self.exprs(&class.decorators)?);
                let parameters = self.type_parameters(&class.type_parameters)?;
                ("ClassDef", vec![name(&class.name), bases, keywords, body, decorators, parameters])
            }
            StmtKind::Import(aliases) => ("Import", vec![self.each(aliases, Self::alias)?]),
            StmtKind::ImportFrom { module, level, names } => {
                let star = Span { start: span.end - 1, ..span };
                let names = match names {
                    Some(aliases) => self.each(aliases, Self::alias)?,
                    None => Value::list(vec![self.node("alias", star, ["*".into(), Value::None])?]),
                };
                (
                    "ImportFrom",
                    vec![(!module.name.is_empty()).then(|| name(module)).into(), names, i64::from(*level).into()],
                )
            }
            StmtKind::Global(names) => ("Global", vec![Value::list(names.iter().map(name).collect())]),
            StmtKind::Nonlocal(names) => ("Nonlocal", vec![Value::list(names.iter().map(name).collect())]),
            StmtKind::Delete(targets) => {
                ("Delete", vec![self.each(targets, |view, target| view.in_context(target, "Del"))?])
            }
            StmtKind::Assert { condition, message } => {
                ("Assert", vec![self.expr(condition)?, self.optional(message.as_deref())?])
            }
            StmtKind::Raise { exception, cause } => {
                ("Raise", vec![self.optional(exception.as_ref())?, self.optional(cause.as_deref())?])
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                let handlers = self.each(handlers, Self::handler)?;
                ("Try", vec![self.block(body)?, handlers, self.block(otherwise)?, self.block(finally)?])
            }
            StmtKind::With { items, body } => {
                let items = self.each(items, |view, item| {
                    let target = item.target.as_ref().map(|target| view.target(target)).transpose()?;
                    view.expr(&item.manager).and_then(|manager| view.part("withitem", [manager, target.into()]))
                })?;
                ("With", vec![items, self.block(body)?, Value::None])
            }
            StmtKind::Match { subject, cases } => {
                let cases = self.each(cases, |view, case| {
                    let values =
                        [view.pattern(&case.pattern)?, view.optional(case.guard.as_ref())?, view.block(&case.body)?];
                    view.part("match_case", values)
                })?;
                ("Match", vec![self.expr(subject)?, cases])
            }
        };
        self.node(class, span, values)
    }

    /// The fields of the first `If`. Each `elif` is an `If` inside the one before.
    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &[Stmt], end: u32) -> Result<Vec<Value>> {
        let mut rest = self.block(otherwise)?;
        for [(_, before), (condition, body)] in branches.array_windows().rev() {
            let span = Span { start: self.next_start(self.block_end(before), b""), end };
            let values = [self.expr(condition)?, self.block(body)?, rest];
            rest = Value::list(vec![self.node("If", span, values)?]);
        }
        Ok(vec![self.expr(&branches[0].0)?, self.block(&branches[0].1)?, rest])
    }

    fn handler(&mut self, handler: &Handler) -> Result<Value> {
        let span = Span { end: self.block_end(&handler.body), ..handler.span };
        let bound = handler.name.as_ref().map(name).into();
        let values = [self.optional(handler.class.as_ref())?, bound, self.block(&handler.body)?];
        self.node("ExceptHandler", span, values)
    }

    fn alias(&mut self, Alias { name: imported, alias }: &Alias) -> Result<Value> {
        let span = imported.span.to(alias.as_ref().unwrap_or(imported).span);
        self.node("alias", span, [name(imported), alias.as_ref().map(name).into()])
    }

    fn after_decorators(&self, decorators: &[Expr], start: u32) -> u32 {
        decorators.last().map_or(start, |last| self.next_start(last.span.end, b")"))
    }

    fn block_end(&self, block: &[Stmt]) -> u32 {
        block.last().map_or(0, |last| self.past_semicolon(self.end(last)))
    }

    /// Our spans of compound statements run on over blank lines and comments.
    fn end(&self, stmt: &Stmt) -> u32 {
        let blocks: Vec<&Block> = match &stmt.kind {
            StmtKind::If { branches, otherwise } => branches.iter().map(|(_, body)| body).chain([otherwise]).collect(),
            StmtKind::While { body, otherwise, .. } | StmtKind::For { body, otherwise, .. } => vec![body, otherwise],
            StmtKind::Try { handlers, otherwise, finally, .. } => {
                handlers.iter().map(|handler| &handler.body).chain([otherwise, finally]).collect()
            }
            StmtKind::Function(function) => vec![&function.body],
            StmtKind::Class(class) => vec![&class.body],
            StmtKind::With { body, .. } => vec![body],
            StmtKind::Match { cases, .. } => cases.iter().map(|case| &case.body).collect(),
            _ => Vec::new(),
        };
        blocks.into_iter().rfind(|block| !block.is_empty()).map_or(stmt.span.end, |last| self.block_end(last))
    }
}
