//! The rules that CPython checks before a file runs, other than grammar and scopes.

mod future;
mod pattern;
mod signature;
mod target;
mod walrus;

use std::sync::Arc;

pub(crate) use future::FUTURE_FEATURES;

use crate::source::{Location, SourceFile, Span};
use crate::syntax::Rejection;
use crate::syntax::ast::{Expr, ExprKind, Handler, Module, Stmt, StmtKind, TypeParameter};
use crate::syntax::visit::{Walker, walk_expr, walk_parameters, walk_stmt};
use target::Role;
use walrus::Comprehensions;

/// CPython's limit on the loops, `try` and `with` blocks around a statement.
const MAX_BLOCKS: usize = 20;

pub(crate) fn check(file: &Arc<SourceFile>, module: &Module) -> Result<(), Rejection> {
    let mut rules = Rules::new(file);
    rules.end_of_futures = future::end_of_leading_imports(&module.body);
    rules.visit_block(&module.body);
    rules.broken.map_or(Ok(()), Err)
}

pub(crate) fn check_expression(file: &Arc<SourceFile>, expr: &Expr) -> Result<(), Rejection> {
    let mut rules = Rules::new(file);
    rules.visit_expr(expr);
    rules.broken.map_or(Ok(()), Err)
}

/// Only the rules that CPython's parser checks, and so `ast.parse` too.
pub(crate) fn check_form(file: &Arc<SourceFile>, body: &[Stmt], expr: Option<&Expr>) -> Result<(), Rejection> {
    let mut rules = Rules { only_form: true, ..Rules::new(file) };
    rules.visit_block(body);
    rules.visit_exprs(expr);
    rules.broken.map_or(Ok(()), Err)
}

struct Rules<'a> {
    file: &'a Arc<SourceFile>,
    /// The first rule found broken.
    broken: Option<Rejection>,
    only_form: bool,
    body: Body<'a>,
    /// A `from __future__` import may not start after this offset.
    end_of_futures: u32,
}

/// Where the walk stands within one module, class or function.
#[derive(Default)]
struct Body<'a> {
    kind: BodyKind,
    in_loop: bool,
    blocks: usize,
    comprehensions: Comprehensions<'a>,
    /// Python's name for the construct around the expression, if no `yield` may stand in it.
    yield_barrier: Option<&'static str>,
}

#[derive(Clone, Copy, Default, Eq, PartialEq)]
enum BodyKind {
    #[default]
    Module,
    Class,
    Function,
    /// The value of a `type` statement, or the annotations and bases of a definition that has type parameters.
    Type,
}

impl<'a> Rules<'a> {
    fn new(file: &'a Arc<SourceFile>) -> Self {
        Self { file, broken: None, only_form: false, body: Body::default(), end_of_futures: 0 }
    }

    fn at(&self, span: Span) -> Location {
        Location::new(self.file, span)
    }

    fn mistake(&self, span: Span, message: impl Into<String>) -> Rejection {
        Rejection::syntax(self.at(span), message)
    }

    fn report(&mut self, rejection: Rejection) {
        if !self.only_form {
            self.report_malformed(rejection);
        }
    }

    fn report_malformed(&mut self, rejection: Rejection) {
        self.broken.get_or_insert(rejection);
    }

    fn within(&mut self, kind: BodyKind, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.body, Body { kind, ..Body::default() });
        visit(self);
        self.body = outer;
    }

    fn generic(&mut self, parameters: &'a [TypeParameter], visit_head: impl FnOnce(&mut Self)) {
        if parameters.is_empty() {
            return visit_head(self);
        }
        self.check_type_parameters(parameters);
        self.within(BodyKind::Type, |rules| {
            rules.visit_exprs(parameters.iter().flat_map(TypeParameter::parts));
            visit_head(rules);
        });
    }

    fn nested(&mut self, stmt: &Stmt, blocks: usize, visit: impl FnOnce(&mut Self)) {
        self.body.blocks += blocks;
        if self.body.blocks > MAX_BLOCKS {
            let mistake = self.mistake(stmt.span, format!("loops, `try` and `with` nest at most {MAX_BLOCKS} deep"));
            self.report(mistake.python("too many statically nested blocks").help("Move the inner ones to a function."));
        }
        visit(self);
        self.body.blocks -= blocks;
    }

    fn visit_loop(&mut self, stmt: &Stmt, body: &'a [Stmt], otherwise: &'a [Stmt]) {
        let outer = std::mem::replace(&mut self.body.in_loop, true);
        self.nested(stmt, 1, |rules| rules.visit_block(body));
        self.body.in_loop = outer;
        self.visit_block(otherwise);
    }

    /// Checks the statements that make sense only in some places.
    fn check_place(&mut self, stmt: &Stmt) {
        let (message, python, help) = match &stmt.kind {
            StmtKind::Return(_) if self.body.kind != BodyKind::Function => (
                "`return` is outside a function",
                "'return' outside function",
                "If it belongs to a `def` above, indent it to line up with that function's other lines.",
            ),
            StmtKind::Break if !self.body.in_loop => (
                "`break` is outside a loop",
                "'break' outside loop",
                "It must be indented inside a `while` or `for`. To leave a function, use `return`.",
            ),
            StmtKind::Continue if !self.body.in_loop => (
                "`continue` is outside a loop",
                "'continue' not properly in loop",
                "It must be indented inside a `while` or `for`. To do nothing, use `pass`.",
            ),
            StmtKind::ImportFrom { names: None, .. } if self.body.kind != BodyKind::Module => (
                "`import *` cannot be inside a function or class",
                "import * only allowed at module level",
                "Move this line to the top of the file.",
            ),
            _ => return,
        };
        self.report(self.mistake(stmt.span, message).python(python).help(help));
    }

    fn check_yield(&mut self, expr: &Expr) {
        let keyword = if matches!(expr.kind, ExprKind::Yield(_)) { "yield" } else { "yield from" };
        let mistake = match self.body.yield_barrier {
            Some(construct) => (self.mistake(expr.span, format!("`{keyword}` cannot be inside a {construct}")))
                .python(format!("'yield' inside {construct}"))
                .help("Write it as a `for` loop."),
            None if self.body.kind == BodyKind::Function => return,
            None if self.body.kind == BodyKind::Type => {
                self.mistake(expr.span, format!("`{keyword}` cannot be in a type"))
            }
            None => (self.mistake(expr.span, format!("`{keyword}` is outside a function")))
                .python(format!("'{keyword}' outside function"))
                .help("`yield` is a keyword. If you meant it as a name, choose another."),
        };
        self.report(mistake);
    }

    fn check_handlers(&mut self, handlers: &[Handler]) {
        if let Some([bare, next]) = handlers.array_windows().find(|[handler, _]| handler.class.is_none()) {
            let mistake = self
                .mistake(bare.span, "an `except:` that catches everything must come last")
                .python("default 'except:' must be last")
                .label(self.at(next.span), "this could never run");
            self.report(mistake.help("Move it below the other `except` blocks."));
        }
    }
}

impl<'a> Walker<'a> for Rules<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        self.check_place(stmt);
        match &stmt.kind {
            StmtKind::Assign { targets, value } => {
                self.check_assignment(targets);
                self.visit_expr(value);
            }
            StmtKind::AugAssign { target, value, .. } => {
                self.check_single_target(target, Role::Augmented);
                self.visit_expr(value);
            }
            StmtKind::AnnAssign { target, annotation, value } => {
                self.check_single_target(target, Role::Annotated);
                self.visit_exprs(value.iter().chain([&**annotation]));
            }
            StmtKind::Delete(targets) => targets.iter().for_each(|target| self.check_target(target, Role::Deleted)),
            StmtKind::While { condition, body, otherwise } => {
                self.visit_expr(condition);
                self.visit_loop(stmt, body, otherwise);
            }
            StmtKind::For { target, iterable, body, otherwise } => {
                self.visit_target(target);
                self.visit_expr(iterable);
                self.visit_loop(stmt, body, otherwise);
            }
            StmtKind::Function(function) => {
                self.check_bindable(&function.name.name, function.name.span);
                self.check_parameters(&function.parameters);
                self.visit_exprs(&function.decorators);
                self.visit_exprs(function.parameters.iter().flat_map(|parameter| &parameter.default));
                let annotations = function.parameters.iter().flat_map(|parameter| &parameter.annotation);
                self.generic(&function.type_parameters, |rules| {
                    rules.visit_exprs(annotations.chain(&function.returns))
                });
                self.within(BodyKind::Function, |rules| rules.visit_block(&function.body));
            }
            StmtKind::Class(class) => {
                self.check_bindable(&class.name.name, class.name.span);
                self.check_arguments(&class.bases);
                self.visit_exprs(&class.decorators);
                self.generic(&class.type_parameters, |rules| {
                    rules.visit_exprs(class.bases.iter().map(|base| base.value()))
                });
                self.within(BodyKind::Class, |rules| rules.visit_block(&class.body));
            }
            StmtKind::TypeAlias(alias) => {
                self.check_bindable(&alias.name.name, alias.name.span);
                self.generic(&alias.type_parameters, |_| {});
                self.within(BodyKind::Type, |rules| rules.visit_expr(&alias.value));
            }
            StmtKind::ImportFrom { module, level: 0, names } if module.name == "__future__" => {
                self.check_future(stmt.span, names.as_deref());
            }
            StmtKind::Try { handlers, .. } => {
                self.check_handlers(handlers);
                self.nested(stmt, 1, |rules| walk_stmt(rules, stmt));
            }
            StmtKind::With { items, .. } => self.nested(stmt, items.len(), |rules| walk_stmt(rules, stmt)),
            StmtKind::Match { cases, .. } => {
                self.check_cases(cases);
                walk_stmt(self, stmt);
            }
            _ => walk_stmt(self, stmt),
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Set(items) => {
                self.visit_exprs(items.iter().map(unstarred));
            }
            ExprKind::Starred(_) => {
                let mistake =
                    self.mistake(expr.span, "a `*` cannot unpack here").python("can't use starred expression here");
                self.report(mistake.help("Remove the `*`, or put a value before it if you meant to multiply."));
            }
            ExprKind::Lambda { parameters, body } => {
                self.check_parameters(parameters);
                walk_parameters(self, parameters);
                let comprehensions = self.body.comprehensions.for_lambda();
                self.within(BodyKind::Function, |rules| {
                    rules.body.comprehensions = comprehensions;
                    rules.visit_expr(body);
                });
            }
            ExprKind::Comprehension(comprehension) => self.visit_comprehension(comprehension),
            ExprKind::Walrus(name, value) => {
                self.check_walrus(name);
                self.visit_expr(value);
            }
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => {
                self.check_yield(expr);
                walk_expr(self, expr);
            }
            ExprKind::Call(_, arguments) => {
                self.check_arguments(arguments);
                walk_expr(self, expr);
            }
            _ => walk_expr(self, expr),
        }
    }

    fn visit_target(&mut self, target: &'a Expr) {
        self.check_target(target, Role::Bound);
    }
}

fn unstarred(item: &Expr) -> &Expr {
    match &item.kind {
        ExprKind::Starred(value) => value,
        _ => item,
    }
}
