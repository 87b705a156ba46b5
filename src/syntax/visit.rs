//! Walks an AST. A visitor overrides the methods it cares about, and calls the `walk_` function to go deeper.

use super::ast::{
    Argument, ComprehensionKind, Expr, ExprKind, FStringPart, Parameter, Pattern, PatternKind, Stmt, StmtKind,
};

pub(crate) trait Visitor<'ast>: Sized {
    fn visit_block(&mut self, block: &'ast [Stmt]) {
        block.iter().for_each(|stmt| self.visit_stmt(stmt));
    }

    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        walk_expr(self, expr);
    }

    /// An expression that is assigned to or deleted.
    fn visit_target(&mut self, target: &'ast Expr) {
        self.visit_expr(target);
    }

    fn visit_annotation(&mut self, annotation: &'ast Expr) {
        self.visit_expr(annotation);
    }

    fn visit_pattern(&mut self, pattern: &'ast Pattern) {
        walk_pattern(self, pattern);
    }

    fn visit_exprs(&mut self, exprs: impl IntoIterator<Item = &'ast Expr>) {
        exprs.into_iter().for_each(|expr| self.visit_expr(expr));
    }
}

/// Visits the parts of a statement in the order in which they run.
pub(crate) fn walk_stmt<'ast>(visitor: &mut impl Visitor<'ast>, stmt: &'ast Stmt) {
    match &stmt.kind {
        StmtKind::Expr(value) => visitor.visit_expr(value),
        StmtKind::Assign { targets, value } => {
            visitor.visit_expr(value);
            targets.iter().for_each(|target| visitor.visit_target(target));
        }
        StmtKind::AugAssign { target, value, .. } => {
            visitor.visit_expr(value);
            visitor.visit_target(target);
        }
        StmtKind::AnnAssign { target, annotation, value } => {
            visitor.visit_exprs(value);
            visitor.visit_target(target);
            visitor.visit_annotation(annotation);
        }
        StmtKind::If { branches, otherwise } => {
            for (condition, body) in branches {
                visitor.visit_expr(condition);
                visitor.visit_block(body);
            }
            visitor.visit_block(otherwise);
        }
        StmtKind::While { condition, body, otherwise } => {
            visitor.visit_expr(condition);
            visitor.visit_block(body);
            visitor.visit_block(otherwise);
        }
        StmtKind::For { target, iterable, body, otherwise } => {
            visitor.visit_expr(iterable);
            visitor.visit_target(target);
            visitor.visit_block(body);
            visitor.visit_block(otherwise);
        }
        StmtKind::Return(value) => visitor.visit_exprs(value),
        StmtKind::Function(function) => {
            visitor.visit_exprs(&function.decorators);
            walk_parameters(visitor, &function.parameters);
            function.returns.iter().for_each(|returns| visitor.visit_annotation(returns));
            visitor.visit_block(&function.body);
        }
        StmtKind::Class(class) => {
            visitor.visit_exprs(&class.decorators);
            visitor.visit_exprs(class.bases.iter().map(Argument::value));
            visitor.visit_block(&class.body);
        }
        StmtKind::TypeAlias(alias) => visitor.visit_annotation(&alias.value),
        StmtKind::Delete(targets) => targets.iter().for_each(|target| visitor.visit_target(target)),
        StmtKind::Assert { condition, message } => {
            visitor.visit_expr(condition);
            visitor.visit_exprs(message.as_deref());
        }
        StmtKind::Raise { exception, cause } => visitor.visit_exprs(exception.iter().chain(cause.as_deref())),
        StmtKind::Try { body, handlers, otherwise, finally } => {
            visitor.visit_block(body);
            for handler in handlers {
                visitor.visit_exprs(&handler.class);
                visitor.visit_block(&handler.body);
            }
            visitor.visit_block(otherwise);
            visitor.visit_block(finally);
        }
        StmtKind::With { items, body } => {
            for item in items {
                visitor.visit_expr(&item.manager);
                item.target.iter().for_each(|target| visitor.visit_target(target));
            }
            visitor.visit_block(body);
        }
        StmtKind::Match { subject, cases } => {
            visitor.visit_expr(subject);
            for case in cases {
                visitor.visit_pattern(&case.pattern);
                visitor.visit_exprs(&case.guard);
                visitor.visit_block(&case.body);
            }
        }
        StmtKind::Break
        | StmtKind::Continue
        | StmtKind::Pass
        | StmtKind::Import(_)
        | StmtKind::ImportFrom { .. }
        | StmtKind::Global(_)
        | StmtKind::Nonlocal(_) => {}
    }
}

/// Visits the defaults and annotations, which run in the scope around the function.
pub(crate) fn walk_parameters<'ast>(visitor: &mut impl Visitor<'ast>, parameters: &'ast [Parameter]) {
    visitor.visit_exprs(parameters.iter().flat_map(|parameter| &parameter.default));
    let annotations = parameters.iter().flat_map(|parameter| &parameter.annotation);
    annotations.for_each(|annotation| visitor.visit_annotation(annotation));
}

pub(crate) fn walk_expr<'ast>(visitor: &mut impl Visitor<'ast>, expr: &'ast Expr) {
    match &expr.kind {
        ExprKind::FString(parts) => walk_fstring(visitor, parts),
        ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Set(items) => visitor.visit_exprs(items),
        ExprKind::And(operands) | ExprKind::Or(operands) => visitor.visit_exprs(operands),
        ExprKind::Dict(entries) => {
            visitor.visit_exprs(entries.iter().flat_map(|(key, value)| key.iter().chain([value])))
        }
        ExprKind::Starred(value)
        | ExprKind::Unary(_, value)
        | ExprKind::Walrus(_, value)
        | ExprKind::Yield(Some(value))
        | ExprKind::YieldFrom(value)
        | ExprKind::Attribute(value, _) => visitor.visit_expr(value),
        ExprKind::Comprehension(comprehension) => {
            for clause in &comprehension.clauses {
                visitor.visit_expr(&clause.iterable);
                visitor.visit_target(&clause.target);
                visitor.visit_exprs(&clause.conditions);
            }
            visitor.visit_expr(&comprehension.element);
            if let ComprehensionKind::Dict { value } = &comprehension.kind {
                visitor.visit_expr(value);
            }
        }
        ExprKind::Binary(left, _, right) | ExprKind::Subscript(left, right) => visitor.visit_exprs([&**left, right]),
        ExprKind::Compare(first, links) => {
            visitor.visit_expr(first);
            visitor.visit_exprs(links.iter().map(|(_, operand)| operand));
        }
        ExprKind::Conditional { condition, then, otherwise } => visitor.visit_exprs([&**condition, then, otherwise]),
        ExprKind::Lambda { parameters, body } => {
            walk_parameters(visitor, parameters);
            visitor.visit_expr(body);
        }
        ExprKind::Call(callee, arguments) => {
            visitor.visit_expr(callee);
            visitor.visit_exprs(arguments.iter().map(Argument::value));
        }
        ExprKind::Slice { start, stop, step } => {
            visitor.visit_exprs([start, stop, step].into_iter().filter_map(Option::as_deref));
        }
        ExprKind::None
        | ExprKind::Ellipsis
        | ExprKind::Yield(None)
        | ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::BigInt(_)
        | ExprKind::Float(_)
        | ExprKind::Str(_)
        | ExprKind::Bytes(_)
        | ExprKind::Name(_) => {}
    }
}

fn walk_fstring<'ast>(visitor: &mut impl Visitor<'ast>, parts: &'ast [FStringPart]) {
    for part in parts {
        if let FStringPart::Field { value, spec, .. } = part {
            visitor.visit_expr(value);
            walk_fstring(visitor, spec);
        }
    }
}

pub(crate) fn walk_pattern<'ast>(visitor: &mut impl Visitor<'ast>, pattern: &'ast Pattern) {
    match &pattern.kind {
        PatternKind::Value(value) => visitor.visit_expr(value),
        PatternKind::Sequence(items) | PatternKind::Or(items) => {
            items.iter().for_each(|item| visitor.visit_pattern(item))
        }
        PatternKind::Mapping { entries, .. } => {
            for (key, value) in entries {
                visitor.visit_expr(key);
                visitor.visit_pattern(value);
            }
        }
        PatternKind::Class { class, positional, keywords } => {
            visitor.visit_expr(class);
            let arguments = positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern));
            arguments.for_each(|argument| visitor.visit_pattern(argument));
        }
        PatternKind::As(inner, _) => visitor.visit_pattern(inner),
        PatternKind::Wildcard | PatternKind::Capture(_) | PatternKind::Star(_) => {}
    }
}
