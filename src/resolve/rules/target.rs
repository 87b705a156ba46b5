//! What may be assigned to or deleted.

use super::{Rules, unstarred};
use crate::source::Span;
use crate::syntax::Rejection;
use crate::syntax::ast::{BinaryOp, ComprehensionKind, Expr, ExprKind};
use crate::syntax::visit::walk_expr;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Role {
    Assigned,
    Augmented,
    Annotated,
    /// By `for` or `as`.
    Bound,
    Deleted,
}

impl<'a> Rules<'a> {
    pub(super) fn check_assignment(&mut self, targets: &'a [Expr]) {
        // `x = 1, y = 2` reads as `x = (1, y) = 2`.
        if let [_, Expr { kind: ExprKind::Tuple(items), span }, ..] = targets
            && matches!(items.as_slice(), [value, name] if !is_storage(value) && is_storage(name))
            && !matches!(items[0].kind, ExprKind::Tuple(_) | ExprKind::List(_) | ExprKind::Starred(_))
        {
            let mistake = self.mistake(*span, "a comma cannot join two assignments");
            self.report_malformed(mistake.help("Put each assignment on its own line."));
        }
        targets.iter().for_each(|target| self.check_target(target, Role::Assigned));
    }

    /// Checks a target that cannot be unpacked into.
    pub(super) fn check_single_target(&mut self, target: &'a Expr, role: Role) {
        if is_storage(target) {
            self.check_target(target, role);
        } else {
            self.report_malformed(self.not_a_target(target, role));
        }
    }

    pub(super) fn check_target(&mut self, target: &'a Expr, role: Role) {
        match &target.kind {
            ExprKind::Name(name) => self.check_bindable(name, target.span),
            ExprKind::Attribute(..) | ExprKind::Subscript(..) => walk_expr(self, target),
            ExprKind::Tuple(items) | ExprKind::List(items) if role == Role::Deleted => {
                items.iter().for_each(|item| self.check_target(item, role));
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                if let Some(second) = items.iter().filter(|item| matches!(item.kind, ExprKind::Starred(_))).nth(1) {
                    let mistake = self.mistake(second.span, "only one name can have a `*` in an assignment");
                    let mistake = mistake.python("multiple starred expressions in assignment");
                    self.report(mistake.help("Remove one `*`: Python cannot tell how to share out the values."));
                }
                items.iter().for_each(|item| self.check_target(unstarred(item), role));
            }
            ExprKind::Starred(_) if role != Role::Deleted => {
                let mistake = self.mistake(target.span, "a name with a `*` must be one of several");
                let mistake = mistake.python("starred assignment target must be in a list or tuple");
                self.report(mistake.help("Remove the `*`, or add other names, as in `first, *rest = items`."));
            }
            _ => self.report_malformed(self.not_a_target(target, role)),
        }
    }

    pub(super) fn check_bindable(&mut self, name: &str, span: Span) {
        if name == "__debug__" {
            let mistake = self.mistake(span, "`__debug__` cannot be changed").python("cannot assign to __debug__");
            self.report(mistake.help("Choose another name."));
        }
    }

    fn not_a_target(&self, target: &Expr, role: Role) -> Rejection {
        let (thing, python_thing) = describe(target);
        let (message, python, help) = match role {
            Role::Deleted => (
                format!("cannot delete {thing}"),
                format!("cannot delete {python_thing}"),
                "`del` works on a variable, an attribute, or an item such as `items[0]`.".to_owned(),
            ),
            Role::Annotated => (
                format!("a `:` cannot follow {thing} here"),
                "illegal target for annotation".to_owned(),
                "If this line starts a block, begin it with a keyword such as `if` or `def`.".to_owned(),
            ),
            Role::Augmented => (
                format!("cannot assign to {thing}"),
                format!("'{python_thing}' is an illegal expression for augmented assignment"),
                "Put one variable on the left, as in `total += 1`.".to_owned(),
            ),
            Role::Bound => (
                format!("cannot assign to {thing}"),
                format!("cannot assign to {python_thing}"),
                "A variable's name goes here, as in `for i in range(3):`.".to_owned(),
            ),
            Role::Assigned => {
                let is_operand = !matches!(
                    target.kind,
                    ExprKind::None | ExprKind::Bool(_) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_)
                );
                let hint = if is_operand { " here. Maybe you meant '==' instead of '='?" } else { "" };
                (
                    format!("cannot assign to {thing}"),
                    format!("cannot assign to {python_thing}{hint}"),
                    self.advice(target),
                )
            }
        };
        self.mistake(target.span, message).python(python).help(help)
    }

    fn advice(&self, target: &Expr) -> String {
        let written = self.file.slice(target.span);
        match &target.kind {
            ExprKind::None | ExprKind::Bool(_) => format!("`{written}` is a keyword. Choose another name."),
            ExprKind::Binary(_, BinaryOp::Subtract, _)
                if written.chars().all(|c| c.is_alphabetic() || "-_".contains(c)) =>
            {
                format!("A name cannot hold a `-`. Write `{}`.", written.replace('-', "_"))
            }
            ExprKind::Str(_) => "A variable's name has no quotes. To compare, use `==`.".to_owned(),
            ExprKind::Call(..) => {
                "The variable goes on the left of `=`, and an item of a list needs `[ ]`. To compare, use `==`."
                    .to_owned()
            }
            _ => "The variable goes on the left of `=`, and its value on the right. To compare, use `==`.".to_owned(),
        }
    }
}

fn is_storage(target: &Expr) -> bool {
    matches!(target.kind, ExprKind::Name(_) | ExprKind::Attribute(..) | ExprKind::Subscript(..))
}

/// What we call an expression, and what CPython does.
fn describe(expr: &Expr) -> (&'static str, &'static str) {
    match &expr.kind {
        ExprKind::None => ("`None`", "None"),
        ExprKind::Bool(true) => ("`True`", "True"),
        ExprKind::Bool(false) => ("`False`", "False"),
        ExprKind::Ellipsis => ("`...`", "ellipsis"),
        ExprKind::Int(_) | ExprKind::BigInt(_) | ExprKind::Float(_) => ("a number", "literal"),
        ExprKind::Str(_) | ExprKind::Bytes(_) => ("a string", "literal"),
        ExprKind::FString(_) => ("an f-string", "f-string expression"),
        ExprKind::Tuple(_) => ("a tuple", "tuple"),
        ExprKind::List(_) => ("a list", "list"),
        ExprKind::Set(_) => ("a set", "set display"),
        ExprKind::Dict(_) => ("a dict", "dict literal"),
        ExprKind::Starred(_) => ("a name with a `*`", "starred"),
        ExprKind::Call(..) => ("a function call", "function call"),
        ExprKind::Compare(..) => ("a comparison", "comparison"),
        ExprKind::Lambda { .. } => ("a `lambda`", "lambda"),
        ExprKind::Conditional { .. } => ("a conditional expression", "conditional expression"),
        ExprKind::Yield(_) | ExprKind::YieldFrom(_) => ("a `yield`", "yield expression"),
        ExprKind::Walrus(..) => ("a `:=` expression", "named expression"),
        ExprKind::Comprehension(comprehension) => match comprehension.kind {
            ComprehensionKind::List => ("a comprehension", "list comprehension"),
            ComprehensionKind::Set => ("a comprehension", "set comprehension"),
            ComprehensionKind::Dict { .. } => ("a comprehension", "dict comprehension"),
            ComprehensionKind::Generator => ("a generator expression", "generator expression"),
        },
        _ => ("a calculation", "expression"),
    }
}
