//! Counts what is written in a student's own files.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Count;
use crate::classroom::layout::{files_in, is_python};
use crate::project::{MAIN_FILE, Project};
use crate::source::{Diagnostic, SourceFile, with_deep_stack};
use crate::syntax::ast::{Expr, ExprKind, Stmt, StmtKind};
use crate::syntax::visit::{Walker, walk_expr, walk_stmt};
use crate::syntax::{comments, lines_of_code, parse};
use crate::tally::Tally;

/// For each thing, how many are written, and how many of those count towards `at-least`.
#[derive(Default)]
pub(in crate::classroom) struct Census(HashMap<Count, (u64, u64)>);

/// The path and text of the program and of what it imports, among `files`. A starter file that was left as it was is
/// nobody's own, and neither is a spare copy that never runs.
pub(in crate::classroom) fn own_sources(
    files: &Project,
    starter: &Project,
    tally: &Tally,
) -> Vec<(String, Arc<SourceFile>)> {
    let mut paths: Vec<String> = files_in(files, "").filter(|name| is_python(name)).collect();
    paths.sort_by_key(|path| path != MAIN_FILE);
    paths.extend(tally.files().map(|file| file.name().to_owned()).filter(|name| name.contains('/')));
    let source = |project: &Project, path: &str| project.read(path).ok()?.source().ok();
    let mut names = HashSet::new();
    let own = |path: String| {
        let file = source(files, &path)?;
        let has_run = path == MAIN_FILE || !tally.reached_in(&file).is_empty();
        let is_given = source(starter, &path).is_some_and(|given| given.text().trim_end() == file.text().trim_end());
        (has_run && names.insert(file.name().to_owned()) && !is_given).then_some((path, file))
    };
    paths.into_iter().filter_map(own).collect()
}

impl Census {
    /// The outer error is trouble of our own, and the inner one a mistake in the student's code.
    pub fn of(files: &Project, starter: &Project, tally: &Tally) -> Result<Result<Self, Diagnostic>, Diagnostic> {
        let given = files_in(starter, "").filter(|name| is_python(name));
        let given: Vec<_> = given.filter_map(|name| starter.read(&name).ok()?.source().ok()).collect();
        let given_comments: HashSet<&str> = given.iter().flat_map(|file| comments(file)).collect();
        let sources = own_sources(files, starter, tally);
        with_deep_stack(|| {
            let mut census = Self::default();
            for (_, file) in &sources {
                let module = parse(file).map_err(|rejection| *rejection.diagnostic)?;
                Counter { census: &mut census, reached: tally.reached_in(file) }.visit_block(&module.body);
                let own_comments = comments(file).into_iter().filter(|words| !given_comments.contains(words));
                census.add(Count::Comment, own_comments.count(), true);
                census.add(Count::Line, lines_of_code(file), true);
            }
            Ok(census)
        })
    }

    pub(super) fn amount(&self, count: &Count) -> (u64, u64) {
        self.0.get(count).copied().unwrap_or_default()
    }

    fn add(&mut self, count: Count, amount: usize, is_used: bool) {
        let (written, used) = self.0.entry(count).or_default();
        *written += amount as u64;
        *used += if is_used { amount as u64 } else { 0 };
    }
}

struct Counter<'a> {
    census: &'a mut Census,
    reached: FxHashSet<u32>,
}

impl Walker<'_> for Counter<'_> {
    fn visit_stmt(&mut self, stmt: &Stmt) {
        let ran = |body: &[Stmt]| body.first().is_some_and(|first| self.reached.contains(&first.span.start));
        let (counts, is_used): (&[Count], bool) = match &stmt.kind {
            StmtKind::While { body, .. } => (&[Count::While, Count::Loop], ran(body)),
            StmtKind::For { body, .. } => (&[Count::For, Count::Loop], ran(body)),
            StmtKind::Function(function) => (&[Count::Function], ran(&function.body)),
            StmtKind::If { .. } => (&[Count::If], true),
            StmtKind::Class(_) => (&[Count::Class], true),
            _ => (&[], false),
        };
        counts.iter().for_each(|count| self.census.add(count.clone(), 1, is_used));
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if let ExprKind::Call(callee, _) = &expr.kind
            && let Some(name) = callee.last_name()
        {
            self.census.add(Count::Call(name.into()), 1, true);
        }
        if let ExprKind::Conditional { .. } = expr.kind {
            self.census.add(Count::If, 1, true);
        }
        walk_expr(self, expr);
    }
}
