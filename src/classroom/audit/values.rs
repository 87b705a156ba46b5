//! Varies what a program is given: the lines of its input, and the arguments with which tests call its functions.

use std::sync::Arc;

use indexmap::IndexSet;

use super::outline::{Outline, number};
use super::shortcuts::quoted;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Expr, ExprKind, Module};
use crate::syntax::visit::{Walker, walk_expr};

const MAX_PLACES: usize = 12;

/// What the solution treats specially, and so what is worth trying.
pub(super) struct Values {
    numbers: Vec<i64>,
    texts: Vec<String>,
    lowest: i64,
}

/// A test's call of one of the solution's functions.
#[derive(Clone, Eq, Hash, PartialEq)]
pub(super) struct Call {
    /// As the test writes it, such as `main.double`.
    pub callee: String,
    pub function: String,
    /// With their brackets.
    pub arguments: String,
}

impl Values {
    pub fn of<'a>(outlines: impl Iterator<Item = &'a Outline> + Clone) -> Self {
        let around = |number: &i64| [*number, number.saturating_sub(1), number.saturating_add(1)];
        let thresholds = outlines.clone().flat_map(|outline| &outline.thresholds);
        Self {
            numbers: outlines.clone().flat_map(|outline| &outline.numbers).flat_map(around).collect(),
            texts: outlines.flat_map(|outline| &outline.texts).filter(|text| !text.contains('\n')).cloned().collect(),
            lowest: thresholds.map(|number| number.saturating_sub(1)).fold(1, i64::min),
        }
    }

    /// Zero and less are fair only if the teacher's own values or the solution show that they can occur.
    fn near_number(&self, value: i64) -> impl Iterator<Item = i64> {
        let near = [1, -1, 2, value.saturating_add(1)].map(|step| value.saturating_add(step));
        self.numbers
            .iter()
            .copied()
            .chain(near)
            .chain([value / 2])
            .filter(move |&it| it != value && it >= self.lowest.min(value))
    }

    fn near_text(&self, text: &str) -> impl Iterator<Item = String> {
        let other = if text.starts_with(char::is_uppercase) { "Robin" } else { "plum" };
        self.texts.iter().cloned().chain([other.into()]).filter(move |other| other != text)
    }

    /// With one line changed, left out or said twice.
    pub fn inputs_near(&self, input: &str) -> Vec<String> {
        let lines: Vec<&str> = input.lines().collect();
        let mut inputs = Vec::new();
        for (index, &line) in lines.iter().enumerate().take(MAX_PLACES) {
            let others: Vec<String> = match (line.trim().parse::<i64>(), line.trim().parse::<f64>()) {
                (Ok(value), _) => self.near_number(value).map(|other| other.to_string()).collect(),
                (_, Ok(value)) => self.near_number(value as i64).map(|other| format!("{other}.0")).collect(),
                _ => self.near_text(line).collect(),
            };
            let choices = others.iter().map(|other| vec![other.as_str()]).chain([vec![line, line], vec![]]);
            inputs.extend(choices.map(|new| [&lines[..index], &new, &lines[index + 1..]].concat().join("\n") + "\n"));
        }
        inputs
    }

    /// The calls of `functions` in a validation file, each with one of its numbers or texts changed.
    pub fn calls_near(&self, file: &Arc<SourceFile>, module: &Module, functions: &[&String]) -> IndexSet<Call> {
        let mut finder = CallFinder { values: self, file, functions, found: IndexSet::new() };
        finder.visit_block(&module.body);
        finder.found
    }
}

struct CallFinder<'a> {
    values: &'a Values,
    file: &'a SourceFile,
    functions: &'a [&'a String],
    found: IndexSet<Call>,
}

impl Walker<'_> for CallFinder<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        if let ExprKind::Call(callee, arguments) = &expr.kind
            && let Some(function) = callee.last_name().filter(|name| self.functions.iter().any(|it| it == name))
        {
            let mut literals = Literals { values: self.values, edits: Vec::new() };
            literals.visit_exprs(arguments.iter().map(|argument| argument.value()));
            for (span, text) in literals.edits {
                let around = [Span { start: callee.span.end, end: span.start }, Span { start: span.end, ..expr.span }];
                let arguments = around.map(|it| self.file.slice(it)).join(&text);
                self.found.insert(Call {
                    callee: self.file.slice(callee.span).into(),
                    function: function.into(),
                    arguments,
                });
            }
        }
        walk_expr(self, expr);
    }
}

struct Literals<'a> {
    values: &'a Values,
    edits: Vec<(Span, String)>,
}

impl Walker<'_> for Literals<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match (number(expr), &expr.kind) {
            (Some(value), _) => self.edits.extend(self.values.near_number(value).map(|it| (expr.span, it.to_string()))),
            (_, ExprKind::Str(text)) => {
                self.edits.extend(self.values.near_text(text).map(|it| (expr.span, quoted(&it))))
            }
            _ => walk_expr(self, expr),
        }
    }
}
