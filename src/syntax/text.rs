//! The text that Python's compiler makes of parts of the tree: docstrings, and annotations that are not evaluated.

use super::ast::{self, BinaryOp, Expr, ExprKind, Stmt};
use crate::source::SourceFile;

const TAB_WIDTH: usize = 8;

/// `__doc__`: the docstring without the indentation that its lines share.
pub(crate) fn documentation(body: &[Stmt]) -> Option<String> {
    let (mut text, mut column) = (String::new(), 0);
    for character in ast::docstring(body)?.chars() {
        let (shown, width) = if character == '\t' { (' ', TAB_WIDTH - column % TAB_WIDTH) } else { (character, 1) };
        text.extend(std::iter::repeat_n(shown, width));
        column = if matches!(character, '\n' | '\r') { 0 } else { column + width };
    }
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default().trim_start_matches(' ');
    let margin =
        lines.clone().filter(|line| !matches!(line.trim_start_matches(' '), "\n" | "")).map(indent).min().unwrap_or(0);
    Some(std::iter::once(first).chain(lines.map(|line| &line[margin.min(indent(line))..])).collect())
}

/// An annotation in Python's standard spacing. A part that is no usual way to write a type stays as it was written.
pub(crate) fn unparse(file: &SourceFile, expr: &Expr) -> String {
    let list = |items: &[Expr]| {
        let comma = if items.len() == 1 { "," } else { "" };
        (Vec::from_iter(items.iter().map(|item| unparse(file, item))).join(", "), comma)
    };
    match &expr.kind {
        ExprKind::Name(name) => name.to_string(),
        ExprKind::Str(text) if !text.contains(['\'', '\\']) && !text.contains(char::is_control) => format!("'{text}'"),
        ExprKind::Starred(inner) => format!("*{}", unparse(file, inner)),
        ExprKind::List(items) => format!("[{}]", list(items).0),
        ExprKind::Tuple(items) => {
            let (items, comma) = list(items);
            format!("({items}{comma})")
        }
        ExprKind::Attribute(owner, name) if is_primary(owner) => format!("{}.{}", unparse(file, owner), name.name),
        ExprKind::Subscript(container, key) if is_primary(container) => {
            let (key, comma) = match &key.kind {
                ExprKind::Tuple(items) if !items.is_empty() => list(items),
                _ => (unparse(file, key), ""),
            };
            format!("{}[{key}{comma}]", unparse(file, container))
        }
        ExprKind::Binary(left, BinaryOp::BitOr, right)
            if is_primary(right) && (is_primary(left) || matches!(left.kind, ExprKind::Binary(..))) =>
        {
            format!("{} | {}", unparse(file, left), unparse(file, right))
        }
        _ => file.slice(expr.span).to_owned(),
    }
}

/// Whether it needs no brackets as an operand.
fn is_primary(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, None | Name(_) | Str(_) | List(_) | Tuple(_) | Attribute(..) | Subscript(..))
}
