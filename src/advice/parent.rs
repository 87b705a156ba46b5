//! Advice for a call of a parent's method that fails.

use super::call::{SELF_IS_PASSED, misspelt_initializer, own_method};
use super::{Advice, Mistake, origin};
use crate::analysis::Thing;
use crate::analysis::outline::Meaning;
use crate::interpreter::{Clue, Value};

/// For `super().__init__(...)`.
pub(super) fn advise(mistake: &Mistake) -> Option<Advice> {
    let arguments = mistake.code().strip_prefix("super().__init__(")?;
    match mistake.clue {
        // The parent's own `def` says more, and it may well want the object twice.
        Clue::BadCall { callee: Value::Function(_), .. } | Clue::UnknownKeyword { .. } => None,
        _ if arguments.split([',', ')']).next() == Some("self") => Some(Advice::new(SELF_IS_PASSED)),
        // The call reached `object`, so it came from the last `__init__` before that one.
        Clue::BadCall { callee: Value::Class(class), .. } => {
            let caller = class.lineage().filter(|class| own_method(class, "__init__").is_some()).last()?;
            caller.bases.iter().find_map(|parent| misspelt_initializer(parent))
        }
        _ => None,
    }
}

/// Whether the failing code stands in a class that descends from `parent`.
pub(super) fn is_inherited(mistake: &Mistake, parent: &str) -> bool {
    let Some(analysis) = mistake.analysis() else { return false };
    let outline = &analysis.outline;
    let Some(used) = origin::uses_at(outline, mistake.place).next() else { return false };
    if let Some(Thing::Instance(class)) = analysis.named(used.scope, "self") {
        return class.bodies.iter().skip(1).any(|(outline, body)| outline.bodies[body].name == parent);
    }
    // The whole ancestry is unknown, as it is with several parents.
    outline.bodies.values().flat_map(|body| body.bindings.values().flatten()).any(|binding| {
        let Meaning::Class { body, bases } = &binding.meaning else { return false };
        outline.scopes.enclosing(used.scope).any(|scope| scope == *body)
            && bases.iter().flatten().any(|base| base.last().is_some_and(|name| name == parent))
    })
}
