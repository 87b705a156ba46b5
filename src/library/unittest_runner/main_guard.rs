//! Spots `if __name__ == "__main__":`, whose block does not run under validation.

use std::sync::Arc;

use crate::source::{Location, SourceFile};
use crate::syntax::ast::{CompareOp, Expr, ExprKind, StmtKind};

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
    let ExprKind::Compare(left, links) = &condition.kind else { return false };
    let [(CompareOp::Equal, right)] = links.as_slice() else { return false };
    match (&left.kind, &right.kind) {
        (ExprKind::Name(name), ExprKind::Str(text)) | (ExprKind::Str(text), ExprKind::Name(name)) => {
            name == "__name__" && text == "__main__"
        }
        _ => false,
    }
}
