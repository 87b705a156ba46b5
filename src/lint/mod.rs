//! Mistakes that can be seen without running, and the advice that `check` shares with runtime errors.
//!
//! `outline` notes where each name is bound and used, and `program` works out what a name stands for when that is
//! certain. Whatever is in doubt is left alone, so that a correct program gets no report.

pub(crate) mod advice;
mod brackets;
mod builtins;
mod calls;
mod finding;
mod imports;
mod left_out;
mod names;
mod outline;
mod painter;
mod program;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use finding::{Code, Finding};
use program::Program;
pub(crate) use program::Project;

use crate::source::{Diagnostic, SourceFile};
use crate::syntax::ast::Module;

/// A run's limits do not cover its warnings, so a huge file must not make them slow or endless.
const MOST_SUSPECTS: usize = 1000;
const MOST_WARNINGS: usize = 10;

/// Everything wrong with a file that has compiled, in the order of its lines.
pub(crate) fn check(
    file: &Arc<SourceFile>,
    module: &Module,
    project: &dyn Project,
    lacks: left_out::Lacks,
) -> Vec<Finding> {
    let program = Program::new(file, module, project);
    let mut findings = names::check(&program);
    findings.extend(imports::check(&program, module));
    findings.extend(left_out::check(&program, module, lacks));
    findings.extend(calls::check(&program, module));
    findings.extend(brackets::check(&program, brackets::suspects(module)));
    findings.sort_by_key(|finding| finding.diagnostic.location().map(|location| location.span));
    findings
}

/// What `run` warns of before it starts a file: legal Python that is silently wrong.
pub(crate) fn warnings(file: &Arc<SourceFile>, module: &Module, project: &dyn Project) -> Vec<Diagnostic> {
    let mut suspects = brackets::suspects(module);
    suspects.truncate(MOST_SUSPECTS);
    if suspects.is_empty() {
        return Vec::new();
    }
    let findings = brackets::check(&Program::new(file, module, project), suspects);
    findings.into_iter().take(MOST_WARNINGS).map(|finding| finding.diagnostic).collect()
}
