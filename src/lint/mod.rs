//! Mistakes that can be seen without running, and the advice that `check` shares with runtime errors.
//!
//! `outline` notes where each name is bound and used, and `analysis` works out what a name stands for when that is
//! certain. Whatever is in doubt is left alone, so that a correct program gets no report.

pub(crate) mod advice;
mod analysis;
mod brackets;
mod builtins;
mod calls;
mod finding;
mod imports;
mod left_out;
mod names;
mod outline;
mod painter;

use std::sync::Arc;

use analysis::Analysis;
pub(crate) use analysis::Modules;
use finding::Findings;
pub(crate) use finding::{Code, Finding};

use crate::source::{Diagnostic, Severity, SourceFile};
use crate::syntax::ast::Module;

/// A run's limits do not cover its warnings, so a huge file must not make them slow or endless.
const MOST_SUSPECTS: usize = 1000;
const MOST_WARNINGS: usize = 10;

/// Everything wrong with a file that has compiled, in the order of its lines.
pub(crate) fn check(file: &Arc<SourceFile>, module: &Module, project: &dyn Modules) -> Vec<Finding> {
    let analysis = Analysis::new(file, module, project);
    let mut findings = Findings::default();
    names::check(&analysis, &mut findings);
    imports::check(&analysis, module, &mut findings);
    left_out::check(&analysis, module, &mut findings);
    calls::check(&analysis, module, &mut findings);
    for warning in brackets::check(&analysis, brackets::suspects(module)) {
        findings.add(Code::MissingBrackets, warning);
        if !findings.has_room(Code::MissingBrackets, Severity::Warning) {
            break;
        }
    }
    findings.in_line_order()
}

/// What `run` warns of before it starts a file: legal Python that is silently wrong.
pub(crate) fn warnings(file: &Arc<SourceFile>, module: &Module, project: &dyn Modules) -> Vec<Diagnostic> {
    let mut suspects = brackets::suspects(module);
    suspects.truncate(MOST_SUSPECTS);
    if suspects.is_empty() {
        return Vec::new();
    }
    brackets::check(&Analysis::new(file, module, project), suspects).take(MOST_WARNINGS).collect()
}
