//! Keeps a slip in `-o FILE` from destroying someone's work.

use std::path::Path;

use crate::classroom::Role;
use crate::source::Diagnostic;

/// Refuses if `output` exists and is, by its own name or as a link, a kind of input other than the one being `written`.
pub(super) fn spare_inputs(output: &Path, written: Option<Role>) -> Result<(), Diagnostic> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    match [output, &target].into_iter().filter_map(Role::of).find(|&role| Some(role) != written) {
        Some(role) => Err(refusal(output, &format!("it is {}", role.noun())).help("Give `-o` another name.")),
        None => Ok(()),
    }
}

pub(super) fn refusal(output: &Path, cause: &str) -> Diagnostic {
    Diagnostic::input(format!("cannot write {}: {cause}", output.display()))
}
