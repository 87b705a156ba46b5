//! Finds names that are not defined, or not yet.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{FindingCode, Findings};
use crate::advice;
use crate::analysis::builtins;
use crate::analysis::outline::{Outline, Usage, Use};
use crate::analysis::{Analysis, Starred};
use crate::resolve::{ScopeId, ScopeKind};
use crate::source::{Diagnostic, Severity};

/// Each name is reported once, at its first use.
pub(super) fn check(analysis: &Analysis, findings: &mut Findings) {
    let outline = &analysis.outline;
    let first_calls = first_calls(outline);
    let mut reported = FxHashSet::default();
    let failing = outline.uses.values().filter_map(|used| Some((used, failure(analysis, used, &first_calls)?)));
    let mistakes = failing.filter(|(used, class)| !outline.expects(class, used.span) && reported.insert(&used.name));
    for (used, class) in mistakes {
        if !findings.has_room(FindingCode::UndefinedName, Severity::Error) {
            break;
        }
        let when = if outline.look_up(used.scope, &used.name).is_some() { " yet" } else { "" };
        let message = format!("name '{}' is not defined{when}", used.name);
        let diagnostic = Diagnostic::error(class, message).label(outline.at(used.span), "");
        findings.add(FindingCode::UndefinedName, advice::for_name(analysis, used).add_to(diagnostic));
    }
}

/// For each function that the top level calls by name, the first such call.
fn first_calls(outline: &Outline) -> FxHashMap<&str, &Use> {
    let calls = outline.uses.values().rev().filter(|used| used.scope == ScopeId::MODULE && used.usage == Usage::Called);
    let is_only_definition =
        |call: &&Use| outline.bindings(ScopeId::MODULE, &call.name).is_some_and(|all| all.len() == 1);
    calls.filter(is_only_definition).map(|call| (call.name.as_str(), call)).collect()
}

/// The exception that this use is sure to raise.
fn failure(analysis: &Analysis, used: &Use, first_calls: &FxHashMap<&str, &Use>) -> Option<&'static str> {
    let outline = &analysis.outline;
    if let Some((owner, bindings)) = outline.look_up(used.scope, &used.name) {
        // Calling a generator runs none of it.
        let runs_when_called = outline.scopes.enclosing(used.scope).nth(1) == Some(ScopeId::MODULE)
            && outline.scopes.kind(used.scope) == ScopeKind::Function
            && !outline.scopes.is_generator(used.scope);
        let moment = match owner == used.scope {
            true => used,
            false if used.is_certain && runs_when_called => {
                first_calls.get(outline.bodies[&used.scope].name.as_str())?
            }
            false => return None,
        };
        // In `count += 1`, the use is the binding, and no turn of a loop can get past it.
        let may_have_run = moment.in_loop && (bindings.len() > 1 || bindings[0].span != used.span);
        if bindings[0].order < moment.order || may_have_run || bindings.iter().any(|binding| binding.scope != owner) {
            return None;
        }
        match outline.scopes.kind(owner) {
            ScopeKind::Function => return Some("UnboundLocalError"),
            ScopeKind::Module => {}
            _ => return None,
        }
    } else if outline.scopes.owner(used.scope, &used.name) != ScopeId::MODULE {
        return None;
    }
    let is_provided = outline.has_hidden_names || builtins::exists(&used.name);
    (!is_provided && matches!(analysis.starred(outline, &used.name), Starred::No)).then_some("NameError")
}
