//! Shows the patterns of `match`.

use super::view::{View, name};
use crate::interpreter::prelude::*;
use crate::syntax::ast::{ExprKind, Pattern, PatternKind};

impl View<'_> {
    pub fn pattern(&mut self, pattern: &Pattern) -> Result<Value> {
        self.check_stack()?;
        let (class, values) = match &pattern.kind {
            PatternKind::Wildcard => ("MatchAs", vec![Value::None, Value::None]),
            PatternKind::Capture(ident) => ("MatchAs", vec![Value::None, name(ident)]),
            PatternKind::As(inner, ident) => ("MatchAs", vec![self.pattern(inner)?, name(ident)]),
            PatternKind::Value(expr) => match expr.kind {
                ExprKind::None => ("MatchSingleton", vec![Value::None]),
                ExprKind::Bool(truth) => ("MatchSingleton", vec![truth.into()]),
                _ => ("MatchValue", vec![self.expr(expr)?]),
            },
            PatternKind::Sequence(items) => ("MatchSequence", vec![self.each(items, Self::pattern)?]),
            PatternKind::Or(choices) => ("MatchOr", vec![self.each(choices, Self::pattern)?]),
            PatternKind::Star(ident) => ("MatchStar", vec![ident.as_ref().map(name).into()]),
            PatternKind::Mapping { entries, rest } => {
                let keys = self.exprs(entries.iter().map(|(key, _)| key))?;
                let patterns = self.each(entries, |view, (_, pattern)| view.pattern(pattern))?;
                ("MatchMapping", vec![keys, patterns, rest.as_ref().map(name).into()])
            }
            PatternKind::Class { class, positional, keywords } => {
                let names = Value::list(keywords.iter().map(|(ident, _)| name(ident)).collect());
                let named = self.each(keywords, |view, (_, pattern)| view.pattern(pattern))?;
                ("MatchClass", vec![self.expr(class)?, self.each(positional, Self::pattern)?, names, named])
            }
        };
        self.node(class, pattern.span, values)
    }
}
