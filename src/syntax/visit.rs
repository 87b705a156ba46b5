//! Walks an AST. A walker overrides the methods it cares about, and calls the `walk_` function to go deeper.

use super::ast::{
    Argument, Comprehension, ComprehensionKind, Expr, ExprKind, FStringPart, Parameter, Pattern, PatternKind, Stmt,
    StmtKind,
};

pub(crate) trait Walker<'ast>: Sized {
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
pub(crate) fn walk_stmt<'ast>(walker: &mut impl Walker<'ast>, stmt: &'ast Stmt) {
    match &stmt.kind {
        StmtKind::Expr(value) => walker.visit_expr(value),
        StmtKind::Assign { targets, value } => {
            walker.visit_expr(value);
            targets.iter().for_each(|target| walker.visit_target(target));
        }
        StmtKind::AugAssign { target, value, .. } => {
            walker.visit_expr(value);
            walker.visit_target(target);
        }
        StmtKind::AnnAssign { target, annotation, value } => {
            walker.visit_exprs(value);
            walker.visit_target(target);
            walker.visit_annotation(annotation);
        }
        StmtKind::If { branches, otherwise } => {
            for (condition, body) in branches {
                walker.visit_expr(condition);
                walker.visit_block(body);
            }
            walker.visit_block(otherwise);
        }
        StmtKind::While { condition, body, otherwise } => {
            walker.visit_expr(condition);
            walker.visit_block(body);
            walker.visit_block(otherwise);
        }
        StmtKind::For { target, iterable, body, otherwise } => {
            walker.visit_expr(iterable);
            walker.visit_target(target);
            walker.visit_block(body);
            walker.visit_block(otherwise);
        }
        StmtKind::Return(value) => walker.visit_exprs(value),
        StmtKind::Function(function) => {
            walker.visit_exprs(&function.decorators);
            walk_parameters(walker, &function.parameters);
            function.returns.iter().for_each(|returns| walker.visit_annotation(returns));
            walker.visit_block(&function.body);
        }
        StmtKind::Class(class) => {
            walker.visit_exprs(&class.decorators);
            walker.visit_exprs(class.bases.iter().map(Argument::value));
            walker.visit_block(&class.body);
        }
        StmtKind::TypeAlias(alias) => walker.visit_annotation(&alias.value),
        StmtKind::Delete(targets) => targets.iter().for_each(|target| walker.visit_target(target)),
        StmtKind::Assert { condition, message } => {
            walker.visit_expr(condition);
            walker.visit_exprs(message.as_deref());
        }
        StmtKind::Raise { exception, cause } => walker.visit_exprs(exception.iter().chain(cause.as_deref())),
        StmtKind::Try { body, handlers, otherwise, finally } => {
            walker.visit_block(body);
            for handler in handlers {
                walker.visit_exprs(&handler.class);
                walker.visit_block(&handler.body);
            }
            walker.visit_block(otherwise);
            walker.visit_block(finally);
        }
        StmtKind::With { items, body } => {
            for item in items {
                walker.visit_expr(&item.manager);
                item.target.iter().for_each(|target| walker.visit_target(target));
            }
            walker.visit_block(body);
        }
        StmtKind::Match { subject, cases } => {
            walker.visit_expr(subject);
            for case in cases {
                walker.visit_pattern(&case.pattern);
                walker.visit_exprs(&case.guard);
                walker.visit_block(&case.body);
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
pub(crate) fn walk_parameters<'ast>(walker: &mut impl Walker<'ast>, parameters: &'ast [Parameter]) {
    walker.visit_exprs(parameters.iter().flat_map(|parameter| &parameter.default));
    let annotations = parameters.iter().flat_map(|parameter| &parameter.annotation);
    annotations.for_each(|annotation| walker.visit_annotation(annotation));
}

pub(crate) fn walk_expr<'ast>(walker: &mut impl Walker<'ast>, expr: &'ast Expr) {
    match &expr.kind {
        ExprKind::FString(parts) => walk_fstring(walker, parts),
        ExprKind::Tuple(items) | ExprKind::List(items) | ExprKind::Set(items) => walker.visit_exprs(items),
        ExprKind::And(operands) | ExprKind::Or(operands) => walker.visit_exprs(operands),
        ExprKind::Dict(entries) => {
            walker.visit_exprs(entries.iter().flat_map(|(key, value)| key.iter().chain([value])))
        }
        ExprKind::Starred(value)
        | ExprKind::Unary(_, value)
        | ExprKind::Walrus(_, value)
        | ExprKind::Yield(Some(value))
        | ExprKind::YieldFrom(value)
        | ExprKind::Attribute(value, _) => walker.visit_expr(value),
        ExprKind::Comprehension(comprehension) => {
            walker.visit_exprs(comprehension.clauses.first().map(|clause| &clause.iterable));
            walk_own_scope(walker, comprehension);
        }
        ExprKind::Binary(left, _, right) | ExprKind::Subscript(left, right) => walker.visit_exprs([&**left, right]),
        ExprKind::Compare(first, links) => {
            walker.visit_expr(first);
            walker.visit_exprs(links.iter().map(|(_, operand)| operand));
        }
        ExprKind::Conditional { condition, then, otherwise } => walker.visit_exprs([&**condition, then, otherwise]),
        ExprKind::Lambda { parameters, body } => {
            walk_parameters(walker, parameters);
            walker.visit_expr(body);
        }
        ExprKind::Call(callee, arguments) => {
            walker.visit_expr(callee);
            walker.visit_exprs(arguments.iter().map(Argument::value));
        }
        ExprKind::Slice { start, stop, step } => {
            walker.visit_exprs([start, stop, step].into_iter().filter_map(Option::as_deref));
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

/// Visits all of a comprehension but its first iterable, which runs in the scope around it.
pub(crate) fn walk_own_scope<'ast>(walker: &mut impl Walker<'ast>, comprehension: &'ast Comprehension) {
    for (position, clause) in comprehension.clauses.iter().enumerate() {
        walker.visit_exprs((position > 0).then_some(&clause.iterable));
        walker.visit_target(&clause.target);
        walker.visit_exprs(&clause.conditions);
    }
    walker.visit_expr(&comprehension.element);
    if let ComprehensionKind::Dict { value } = &comprehension.kind {
        walker.visit_expr(value);
    }
}

fn walk_fstring<'ast>(walker: &mut impl Walker<'ast>, parts: &'ast [FStringPart]) {
    for part in parts {
        if let FStringPart::Field { value, spec, .. } = part {
            walker.visit_expr(value);
            walk_fstring(walker, spec);
        }
    }
}

pub(crate) fn walk_pattern<'ast>(walker: &mut impl Walker<'ast>, pattern: &'ast Pattern) {
    match &pattern.kind {
        PatternKind::Value(value) => walker.visit_expr(value),
        PatternKind::Sequence(items) | PatternKind::Or(items) => {
            items.iter().for_each(|item| walker.visit_pattern(item))
        }
        PatternKind::Mapping { entries, .. } => {
            for (key, value) in entries {
                walker.visit_expr(key);
                walker.visit_pattern(value);
            }
        }
        PatternKind::Class { class, positional, keywords } => {
            walker.visit_expr(class);
            let arguments = positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern));
            arguments.for_each(|argument| walker.visit_pattern(argument));
        }
        PatternKind::As(inner, _) => walker.visit_pattern(inner),
        PatternKind::Wildcard | PatternKind::Capture(_) | PatternKind::Star(_) => {}
    }
}
