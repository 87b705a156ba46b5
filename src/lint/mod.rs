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

use finding::Findings;
pub(crate) use finding::{Code, Finding};
use program::Program;
pub(crate) use program::Project;

use crate::source::{Diagnostic, Severity, SourceFile};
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
    let mut findings = Findings::default();
    names::check(&program, &mut findings);
    imports::check(&program, module, &mut findings);
    left_out::check(&program, module, lacks, &mut findings);
    calls::check(&program, module, &mut findings);
    for warning in brackets::check(&program, brackets::suspects(module)) {
        findings.add(Code::MissingBrackets, warning);
        if !findings.has_room(Code::MissingBrackets, Severity::Warning) {
            break;
        }
    }
    findings.in_line_order()
}

/// What `run` warns of before it starts a file: legal Python that is silently wrong.
pub(crate) fn warnings(file: &Arc<SourceFile>, module: &Module, project: &dyn Project) -> Vec<Diagnostic> {
    let mut suspects = brackets::suspects(module);
    suspects.truncate(MOST_SUSPECTS);
    if suspects.is_empty() {
        return Vec::new();
    }
    brackets::check(&Program::new(file, module, project), suspects).take(MOST_WARNINGS).collect()
}
