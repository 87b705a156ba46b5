//! Keeps a slip in the name of a file to write from destroying someone's work.

use std::path::Path;

use crate::classroom::{Role, is_golden};
use crate::project::is_system_stream;
use crate::source::Diagnostic;

/// Refuses an `output` that exists and is one of the `inputs`, or a link into one. So too if it is, by its own name
/// or as a link, a golden or a kind of input other than the one being `written`.
pub(super) fn spare(output: &Path, inputs: &[&Path], written: Option<Role>) -> Result<(), Diagnostic> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_link = output.is_symlink() && !is_system_stream(output) && target.is_file();
    let is_read = |input: &&Path| {
        let input = Path::new(".").join(input).canonicalize();
        input.is_ok_and(|input| input == target || (is_link && target.starts_with(input)))
    };
    let names = || [output, &target].into_iter().filter(|_| !is_system_stream(output));
    let cause = match names().filter_map(Role::of).find(|&role| Some(role) != written) {
        Some(role) => format!("it is {}", role.noun()),
        None if names().any(|path| is_golden(&path.to_string_lossy())) => "it is a golden".into(),
        None if inputs.iter().any(is_read) => "the command reads it".into(),
        None => return Ok(()),
    };
    Err(refusal(output, &cause).help("Choose another name."))
}

pub(super) fn refusal(output: &Path, cause: &str) -> Diagnostic {
    Diagnostic::input(format!("cannot write {}: {cause}", output.display()))
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}
