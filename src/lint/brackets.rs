//! Finds functions and methods that are named without their brackets, where they must have been meant as calls.

use crate::analysis::painter;
use crate::analysis::{Analysis, Thing};
use crate::source::Diagnostic;
use crate::syntax::ast::{Argument, Expr, ExprKind, Module, Stmt, StmtKind, UnaryOp};
use crate::syntax::visit::{Walker, walk_expr, walk_stmt};

/// A place where a function that is not called is of no use.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Place {
    Statement,
    Condition,
    ComparedWithText,
    ComparedWithNumber,
    Printed,
}

type Suspect<'ast> = (&'ast Expr, Place);

/// The names and attributes that stand in such places. Most files have none, and need no closer look.
pub(super) fn suspects(module: &Module) -> Vec<Suspect<'_>> {
    let mut suspects = Suspects(Vec::new());
    suspects.visit_block(&module.body);
    suspects.0
}

/// Each warning is worked out only when it is asked for.
pub(super) fn check(analysis: &Analysis, suspects: Vec<Suspect>) -> impl Iterator<Item = Diagnostic> {
    let outline = &analysis.outline;
    // `try: name` is the way to ask whether a name exists.
    let is_probe =
        move |expr: &Expr| ["NameError", "AttributeError"].iter().any(|class| outline.expects(class, expr.span));
    let mistakes = suspects.into_iter().filter(move |&(expr, place)| {
        is_function(analysis, expr, place) && !(place == Place::Statement && is_probe(expr) && !is_painters(expr))
    });
    let warning = move |(expr, place): Suspect| {
        let written = outline.file.slice(expr.span);
        let effect = match place {
            Place::Statement => "so this line does nothing",
            Place::Printed => "so its answer is not what gets printed",
            Place::Condition => "so it always counts as true",
            Place::ComparedWithText | Place::ComparedWithNumber => "so its answer is not what gets compared",
        };
        let call = match expr.last_name().and_then(painter::method) {
            Some(method) => format!("{}{}", written.strip_suffix(method.name).unwrap_or_default(), method.example()),
            None => format!("{written}()"),
        };
        let warning = Diagnostic::warning(format!("`{written}` is named but not called, {effect}"));
        warning.label(outline.at(expr.span), "").help(format!("Add the brackets: `{call}`."))
    };
    mistakes.map(warning)
}

fn is_function(analysis: &Analysis, expr: &Expr, place: Place) -> bool {
    match (analysis.thing(expr), &expr.kind) {
        // Printing a function is a fair way to learn about functions, but a painter is asked for its answer.
        (thing, _) if place == Place::Printed => {
            matches!(thing, Some(Thing::PainterMethod(method)) if method.gives_answer())
        }
        (Some(thing), _) => matches!(thing, Thing::Function | Thing::PainterMethod(_)),
        (None, ExprKind::Name(name)) => {
            let is_shadowed = analysis.outline.bodies.values().any(|body| body.bindings.contains_key(name));
            place == Place::Statement && matches!(name.as_str(), "print" | "input" | "exit" | "quit") && !is_shadowed
        }
        (None, ExprKind::Attribute(owner, attribute)) => {
            let is_on_painter =
                matches!(&owner.kind, ExprKind::Name(name) if analysis.outline.painter_like.contains(name));
            let is_likely = match attribute.name.as_str() {
                "isdigit" | "isalpha" | "isalnum" | "isnumeric" | "isupper" | "islower" | "isspace" => true,
                "lower" | "upper" | "strip" => place == Place::ComparedWithText,
                "sort" | "reverse" | "pop" | "clear" | "close" => place == Place::Statement,
                _ => is_painters(expr) && (is_on_painter || place == Place::Statement),
            };
            is_likely && !analysis.may_set_attribute(&attribute.name)
        }
        _ => false,
    }
}

fn is_painters(expr: &Expr) -> bool {
    expr.last_name().and_then(painter::method).is_some()
}

struct Suspects<'ast>(Vec<Suspect<'ast>>);

impl<'ast> Suspects<'ast> {
    fn note(&mut self, expr: &'ast Expr, place: Place) {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Attribute(..) => self.0.push((expr, place)),
            ExprKind::And(operands) | ExprKind::Or(operands) if place == Place::Condition => {
                operands.iter().for_each(|operand| self.note(operand, place));
            }
            _ => {}
        }
    }

    fn note_compared(&mut self, expr: &'ast Expr, other: &Expr) {
        match other.kind {
            ExprKind::Str(_) => self.note(expr, Place::ComparedWithText),
            ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Bool(_) => self.note(expr, Place::ComparedWithNumber),
            _ => {}
        }
    }
}

impl<'ast> Walker<'ast> for Suspects<'ast> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.note(expr, Place::Statement),
            StmtKind::If { branches, .. } => branches.iter().for_each(|(test, _)| self.note(test, Place::Condition)),
            StmtKind::While { condition, .. } | StmtKind::Assert { condition, .. } => {
                self.note(condition, Place::Condition)
            }
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, condition) | ExprKind::Conditional { condition, .. } => {
                self.note(condition, Place::Condition);
            }
            ExprKind::Call(callee, arguments) if matches!(&callee.kind, ExprKind::Name(name) if name == "print") => {
                let sensors = arguments.iter().map(Argument::value).filter(|value| is_painters(value));
                sensors.for_each(|sensor| self.note(sensor, Place::Printed));
            }
            ExprKind::Compare(left, links) => {
                if let [(_, right)] = links.as_slice() {
                    self.note_compared(left, right);
                    self.note_compared(right, left);
                }
            }
            _ => {}
        }
        walk_expr(self, expr);
    }
}
