//! Finds a program that defines functions to paint or print, and calls none of them.

use super::{FindingCode, Findings};
use crate::analysis::Analysis;
use crate::analysis::outline::Usage;
use crate::analysis::painter;
use crate::project::{MAIN_FILE, Project};
use crate::resolve::{ResolvedFile, ScopeId};
use crate::source::{Diagnostic, Location, Span};
use crate::syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind, docstring};

/// Each costs a search of the file.
const MOST_CANDIDATES: usize = 20;

/// A file of functions may be a module for others to import or test, unless it is a level's `main.py`.
pub(super) fn check(program: &ResolvedFile, project: &Project, findings: &mut Findings) {
    let is_main = program.file.name().rsplit(['/', '\\']).next() == Some(MAIN_FILE);
    let makes_painter = |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Assign { value, .. } if is_new_painter(value));
    if let Some(warning) = misspelt_main(program) {
        findings.add(FindingCode::NeverCalled, warning);
    } else if is_main && program.module.body.iter().any(makes_painter) {
        warning(program, project).into_iter().for_each(|warning| findings.add(FindingCode::NeverCalled, warning));
    }
}

/// For a file that is being run as the program.
pub(crate) fn warning(program: &ResolvedFile, project: &Project) -> Option<Diagnostic> {
    misspelt_main(program).or_else(|| nothing_called(program, project))
}

/// `if __name__ == "main":` and its like.
fn misspelt_main(program: &ResolvedFile) -> Option<Diagnostic> {
    let misspelt = program.module.body.iter().find_map(|stmt| {
        let StmtKind::If { branches, .. } = &stmt.kind else { return None };
        let (text, span) = branches.first()?.0.tested_module_name()?;
        (text != "__main__" && text.trim_matches(['_', ' ']).eq_ignore_ascii_case("main")).then_some(span)
    })?;
    let warning = Diagnostic::warning("this `if` is false when the file is run, so the lines under it are skipped")
        .label(Location::new(&program.file, misspelt), "");
    Some(warning.help("Write `\"__main__\"`, with two underscores on each side."))
}

fn nothing_called(program: &ResolvedFile, project: &Project) -> Option<Diagnostic> {
    let body = &program.module.body;
    let functions = Vec::from_iter(body.iter().filter_map(|stmt| match &stmt.kind {
        StmtKind::Function(function) => Some((&**function, stmt.span)),
        _ => None,
    }));
    let has_doctest = |body| docstring(body).is_some_and(|text| text.contains(">>>"));
    if functions.is_empty() || !body.iter().all(only_prepares) || functions.iter().any(|(it, _)| has_doctest(&it.body))
    {
        return None;
    }
    let outline = Analysis::new(program, project).outline;
    let would_show = outline.uses.values().any(|used| match &used.usage {
        Usage::Called if used.name == "print" || used.name == "input" => true,
        Usage::Called => outline.imports_painter() && painter::method(&used.name).is_some(),
        Usage::Owner(method) => outline.imports_painter() && painter::method(method).is_some(),
        _ => false,
    });
    let calls = || outline.uses.values().filter(|used| used.usage == Usage::Called && used.scope != ScopeId::MODULE);
    let is_inside = |call: Span, function: Span| function.start <= call.start && call.end <= function.end;
    // The last function that no other calls is most likely the one that starts the work.
    let is_helper = |(function, span): &(&Function, Span)| {
        calls().any(|call| call.name == function.name.name && !is_inside(call.span, *span))
    };
    let (function, _) = functions.iter().rev().take(MOST_CANDIDATES).find(|function| !is_helper(function))?;
    let name = &function.name.name;
    let call = format!("{name}({})", if function.parameters.is_empty() { "" } else { "..." });
    let warning = Diagnostic::warning("this program does nothing, because none of its functions is called")
        .label(outline.at(function.name.span), "`def` only defines it");
    let last = function
        .body
        .last()
        .filter(|last| matches!(last.kind, StmtKind::Expr(_)))
        .and_then(|last| outline.uses.get(&last.span.start))
        .filter(|used| used.name == *name);
    would_show.then(|| match last {
        Some(own_call) => warning
            .label(outline.at(own_call.span), "this call is inside the function")
            .help(format!("Remove the indent before `{call}`.")),
        None => warning.help(format!("Call it: add `{call}` at the end of the file, with no indent.")),
    })
}

fn only_prepares(stmt: &Stmt) -> bool {
    match &stmt.kind {
        StmtKind::Import(_) | StmtKind::ImportFrom { .. } | StmtKind::Pass => true,
        StmtKind::Function(function) => function.decorators.is_empty(),
        StmtKind::Expr(value) => matches!(value.kind, ExprKind::Str(_)),
        StmtKind::Assign { targets, value } => {
            targets.iter().all(|target| matches!(target.kind, ExprKind::Name(_)))
                && (is_plain(value) || is_new_painter(value))
        }
        _ => false,
    }
}

fn is_new_painter(value: &Expr) -> bool {
    let ExprKind::Call(callee, arguments) = &value.kind else { return false };
    callee.last_name() == Some("Painter") && arguments.iter().all(|argument| is_plain(argument.value()))
}

fn is_plain(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::None
        | ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::Float(_)
        | ExprKind::Str(_)
        | ExprKind::Name(_) => true,
        ExprKind::Unary(_, operand) => is_plain(operand),
        ExprKind::List(items) | ExprKind::Tuple(items) => items.iter().all(is_plain),
        _ => false,
    }
}
