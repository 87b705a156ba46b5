//! Where `from __future__ import` may stand, and what it may name.

use super::Rules;
use crate::english::spelling;
use crate::source::Span;
use crate::syntax::Rejection;
use crate::syntax::ast::{Alias, Expr, ExprKind, Ident, Stmt, StmtKind};

/// Where the docstring and the `__future__` imports that open a module end.
pub(super) fn end_of_leading_imports(body: &[Stmt]) -> u32 {
    let is_leading = |(index, stmt): &(usize, &Stmt)| match &stmt.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Str(_), .. }) => *index == 0,
        StmtKind::ImportFrom { module, level: 0, .. } => module.name == "__future__",
        _ => false,
    };
    body.iter().enumerate().take_while(is_leading).last().map_or(0, |(_, stmt)| stmt.span.end)
}

/// What `__future__` offers. All but the first are always on in Python 3.
pub(crate) const FUTURE_FEATURES: [&str; 9] = [
    "annotations",
    "absolute_import",
    "division",
    "generator_stop",
    "generators",
    "nested_scopes",
    "print_function",
    "unicode_literals",
    "with_statement",
];

impl Rules<'_> {
    pub(super) fn check_future(&mut self, statement: Span, names: Option<&[Alias]>) {
        if statement.start >= self.end_of_futures {
            let mistake = self.mistake(statement, "`from __future__` imports must come first in the file");
            let mistake = mistake.python("from __future__ imports must occur at the beginning of the file");
            self.report(mistake.help("Move this line above all other code."));
        }
        let Some(names) = names else { return self.report(self.unknown_feature("*", statement)) };
        for Ident { name, span } in names.iter().map(|alias| &alias.name) {
            if name == "barry_as_FLUFL" {
                let refusal = Rejection::unsupported(self.at(*span), format!("`{name}` is not supported"));
                self.report(refusal.help("Remove it, and write `!=` for \"not equal\"."));
            } else if !FUTURE_FEATURES.contains(&name.as_str()) {
                self.report(self.unknown_feature(name, *span));
            }
        }
    }

    fn unknown_feature(&self, name: &str, span: Span) -> Rejection {
        let help = spelling::closest(name, FUTURE_FEATURES)
            .map_or_else(|| "Remove this import.".to_owned(), |feature| format!("Did you mean `{feature}`?"));
        self.mistake(span, format!("`__future__` has no feature `{name}`"))
            .python(format!("future feature {name} is not defined"))
            .help(help)
    }
}
