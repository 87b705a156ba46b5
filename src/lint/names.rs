//! Finds names that are not defined, or not yet.

use rustc_hash::FxHashSet;

use super::outline::{ScopeKind, Use};
use super::program::{Program, Starred};
use super::{Code, Finding, advice, builtins};
use crate::source::Diagnostic;

/// Advice searches the whole file, so a flood of different names would take too long.
const MOST_REPORTED: usize = 100;

/// Each name is reported once, at its first use.
pub(super) fn check(program: &Program) -> Vec<Finding> {
    let outline = &program.outline;
    let mut reported = FxHashSet::default();
    let failing = outline.uses.values().filter_map(|used| Some((used, failure(program, used)?)));
    let mistakes = failing.filter(|(used, class)| !outline.expects(class, used.span) && reported.insert(&used.name));
    let finding = |(used, class): (&Use, &str)| {
        let when = if outline.look_up(used.scope, &used.name).is_some() { " yet" } else { "" };
        let message = format!("name '{}' is not defined{when}", used.name);
        let diagnostic = Diagnostic::error(class, message).label(outline.at(used.span), "");
        Code::UndefinedName.of(advice::name::for_use(program, used).add_to(diagnostic))
    };
    mistakes.take(MOST_REPORTED).map(finding).collect()
}

/// The exception that this use is sure to raise.
fn failure(program: &Program, used: &Use) -> Option<&'static str> {
    let outline = &program.outline;
    if let Some((owner, bindings)) = outline.look_up(used.scope, &used.name) {
        // In `count += 1`, the use is the binding, and no turn of a loop can get past it.
        let may_have_run = used.in_loop && (bindings.len() > 1 || bindings[0].span != used.span);
        if owner != used.scope
            || bindings[0].order < used.order
            || may_have_run
            || outline.shared_names.contains(&used.name)
        {
            return None;
        }
        match outline.scopes[owner].kind {
            ScopeKind::Function => return Some("UnboundLocalError"),
            ScopeKind::Module => {}
            ScopeKind::Class | ScopeKind::Comprehension => return None,
        }
    }
    let is_provided = outline.has_hidden_names || builtins::exists(&used.name);
    (!is_provided && matches!(program.starred(outline, &used.name), Starred::No)).then_some("NameError")
}
