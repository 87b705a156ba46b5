//! Mistakes that can be seen without running.

mod brackets;
mod calls;
mod finding;
mod idle;
mod imports;
mod lacks;
mod loops;
mod names;

use finding::Findings;
pub(crate) use finding::{Finding, FindingCode};
pub(crate) use idle::warning as does_nothing;

use crate::analysis::Analysis;
use crate::project::Project;
use crate::resolve::ResolvedFile;
use crate::source::{Diagnostic, Severity};

/// A run's limits do not cover its warnings, so a huge file must not make them slow or endless.
const MOST_SUSPECTS: usize = 1000;
const MOST_WARNINGS: usize = 10;

/// Everything wrong with a file that has compiled, in the order of its lines.
pub(crate) fn check(program: &ResolvedFile, project: &Project) -> Vec<Finding> {
    let (analysis, module) = (Analysis::new(program, project), &program.module);
    let mut findings = Findings::default();
    names::check(&analysis, &mut findings);
    imports::check(&analysis, module, &mut findings);
    lacks::check(&analysis, module, &mut findings);
    calls::check(&analysis, module, &mut findings);
    loops::check(&analysis, module, &mut findings);
    idle::check(program, project, &mut findings);
    for warning in brackets::check(&analysis, brackets::suspects(module)) {
        findings.add(FindingCode::MissingBrackets, warning);
        if !findings.has_room(FindingCode::MissingBrackets, Severity::Warning) {
            break;
        }
    }
    findings.in_line_order()
}

/// What `run` warns of before it starts a file: legal Python that is silently wrong.
pub(crate) fn warnings(program: &ResolvedFile, project: &Project) -> Vec<Diagnostic> {
    let mut suspects = brackets::suspects(&program.module);
    suspects.truncate(MOST_SUSPECTS);
    if suspects.is_empty() {
        return Vec::new();
    }
    brackets::check(&Analysis::new(program, project), suspects).take(MOST_WARNINGS).collect()
}
