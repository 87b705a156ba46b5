//! Spots `if __name__ == "__main__":`, whose block does not run under validation.

use std::sync::Arc;

use crate::source::{Location, SourceFile};
use crate::syntax::ast::{Expr, StmtKind};

/// The condition of the first such statement at the top level.
pub(super) fn find(file: &Arc<SourceFile>) -> Option<Location> {
    // Spares nearly every program a second parse.
    if !file.text().contains("__main__") {
        return None;
    }
    crate::syntax::parse(file).ok()?.body.iter().find_map(|statement| match &statement.kind {
        StmtKind::If { branches, .. } => {
            branches.iter().find(|(condition, _)| is_guard(condition)).map(|(guard, _)| Location::new(file, guard.span))
        }
        _ => None,
    })
}

fn is_guard(condition: &Expr) -> bool {
    matches!(condition.tested_module_name(), Some(("__main__", _)))
}
