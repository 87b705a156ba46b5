//! What `:=` may do inside a comprehension.

use rustc_hash::FxHashSet;

use super::{BodyKind, Rules, unstarred};
use crate::source::Span;
use crate::syntax::ast::{Comprehension, ComprehensionKind, Expr, ExprKind, Ident};
use crate::syntax::visit::Walker;

/// The comprehensions around the expression being checked.
#[derive(Default)]
pub(super) struct Comprehensions<'a> {
    open: Vec<Names<'a>>,
    in_iterable: bool,
}

#[derive(Default)]
struct Names<'a> {
    looped: FxHashSet<&'a str>,
    assigned: FxHashSet<&'a str>,
}

impl Comprehensions<'_> {
    /// A lambda has names of its own, but still counts as part of an iterable that holds it.
    pub fn for_lambda(&self) -> Self {
        Self { open: Vec::new(), in_iterable: self.in_iterable }
    }
}

impl<'a> Rules<'a> {
    pub(super) fn visit_comprehension(&mut self, comprehension: &'a Comprehension) {
        self.body.comprehensions.open.push(Names::default());
        let outer_barrier = self.body.yield_barrier;
        for clause in &comprehension.clauses {
            let outer = std::mem::replace(&mut self.body.comprehensions.in_iterable, true);
            self.visit_expr(&clause.iterable);
            self.body.comprehensions.in_iterable = outer;
            self.body.yield_barrier = Some(match comprehension.kind {
                ComprehensionKind::List => "list comprehension",
                ComprehensionKind::Set => "set comprehension",
                ComprehensionKind::Dict { .. } => "dict comprehension",
                ComprehensionKind::Generator => "generator expression",
            });
            self.visit_target(&clause.target);
            self.note_loop_names(&clause.target);
            self.visit_exprs(&clause.conditions);
        }
        self.visit_expr(&comprehension.element);
        if let ComprehensionKind::Dict { value } = &comprehension.kind {
            self.visit_expr(value);
        }
        self.body.yield_barrier = outer_barrier;
        self.body.comprehensions.open.pop();
    }

    fn note_loop_names(&mut self, target: &'a Expr) {
        match (&target.kind, self.body.comprehensions.open.last_mut()) {
            (ExprKind::Name(name), Some(names)) if names.assigned.contains(name.as_str()) => {
                let python = format!("comprehension inner loop cannot rebind assignment expression target '{name}'");
                self.report_clash(name, target.span, python);
            }
            (ExprKind::Name(name), Some(names)) => _ = names.looped.insert(name),
            (ExprKind::Tuple(items) | ExprKind::List(items), _) => {
                items.iter().for_each(|item| self.note_loop_names(unstarred(item)));
            }
            _ => {}
        }
    }

    pub(super) fn check_walrus(&mut self, Ident { name, span }: &'a Ident) {
        self.check_bindable(name, *span);
        let Comprehensions { open, in_iterable } = &mut self.body.comprehensions;
        let (place, python) = if *in_iterable {
            (
                "after a comprehension's `in`",
                "assignment expression cannot be used in a comprehension iterable expression",
            )
        } else if open.iter().any(|names| names.looped.contains(name.as_str())) {
            let python = format!("assignment expression cannot rebind comprehension iteration variable '{name}'");
            return self.report_clash(name, *span, python);
        } else if !open.is_empty() && self.body.kind == BodyKind::Class {
            (
                "in a comprehension directly inside a class",
                "assignment expression within a comprehension cannot be used in a class body",
            )
        } else {
            if let Some(names) = open.last_mut() {
                names.assigned.insert(name);
            }
            return;
        };
        let mistake = self.mistake(*span, format!("`:=` cannot be used {place}")).python(python);
        self.report(mistake.help("Make the assignment on a line of its own."));
    }

    fn report_clash(&mut self, name: &str, span: Span, python: String) {
        let mistake = self.mistake(span, format!("`{name}` is set by both `for` and `:=` in this comprehension"));
        self.report(mistake.python(python).help("Use two different names."));
    }
}
