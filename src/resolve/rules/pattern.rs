//! The rules for the patterns of a `match` statement.

use std::collections::BTreeSet;

use super::Rules;
use super::signature::repeated;
use crate::syntax::ast::{Case, Expr, ExprKind, Ident, Pattern, PatternKind};

/// Whether anything comes after a pattern that it would hide by matching every value.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Followed {
    Yes,
    No,
}

impl Rules<'_> {
    pub(super) fn check_cases(&mut self, cases: &[Case]) {
        for (index, case) in cases.iter().enumerate() {
            let followed = if index + 1 < cases.len() && case.guard.is_none() { Followed::Yes } else { Followed::No };
            let captures = self.check_pattern(&case.pattern, followed);
            if let Some((Ident { name, span }, first)) = repeated(captures) {
                let mistake = self
                    .mistake(*span, format!("this pattern sets `{name}` twice"))
                    .python(format!("multiple assignments to name '{name}' in pattern"))
                    .label(self.at(first), "the first");
                self.report(mistake.help("Use two names, and compare them in an `if` after the pattern."));
            }
        }
    }

    /// Gives the names that the pattern sets.
    fn check_pattern<'p>(&mut self, pattern: &'p Pattern, followed: Followed) -> Vec<&'p Ident> {
        let (mut captures, own) = match &pattern.kind {
            PatternKind::Wildcard | PatternKind::Capture(_) if followed == Followed::Yes => {
                self.report_catch_all(pattern);
                (Vec::new(), None)
            }
            PatternKind::Wildcard => (Vec::new(), None),
            PatternKind::Capture(name) => (Vec::new(), Some(name)),
            PatternKind::Star(name) => (Vec::new(), name.as_ref()),
            PatternKind::Value(value) => {
                self.check_constant(value);
                (Vec::new(), None)
            }
            PatternKind::Sequence(items) => {
                if let Some(second) = items.iter().filter(|item| matches!(item.kind, PatternKind::Star(_))).nth(1) {
                    let mistake = self.mistake(second.span, "a sequence pattern can have only one `*`");
                    self.report(mistake.python("multiple starred names in sequence pattern").help("Remove one."));
                }
                (self.check_parts(items), None)
            }
            PatternKind::Mapping { entries, rest } => {
                self.check_keys(entries);
                (self.check_parts(entries.iter().map(|(_, value)| value)), rest.as_ref())
            }
            PatternKind::Class { positional, keywords, .. } => {
                if let Some((Ident { name, span }, _)) = repeated(keywords.iter().map(|(name, _)| name)) {
                    let mistake = self.mistake(*span, format!("this pattern tests `{name}` twice"));
                    let mistake = mistake.python(format!("attribute name repeated in class pattern: {name}"));
                    self.report(mistake.help("Remove one."));
                }
                (self.check_parts(positional.iter().chain(keywords.iter().map(|(_, value)| value))), None)
            }
            PatternKind::As(inner, name) => (self.check_pattern(inner, followed), Some(name)),
            PatternKind::Or(choices) => (self.check_choices(choices, followed), None),
        };
        captures.extend(own.inspect(|name| self.check_bindable(&name.name, name.span)));
        captures
    }

    fn check_parts<'p>(&mut self, parts: impl IntoIterator<Item = &'p Pattern>) -> Vec<&'p Ident> {
        parts.into_iter().flat_map(|part| self.check_pattern(part, Followed::No)).collect()
    }

    fn check_choices<'p>(&mut self, choices: &'p [Pattern], followed: Followed) -> Vec<&'p Ident> {
        let names = |captures: &[&'p Ident]| captures.iter().map(|ident| &ident.name).collect::<BTreeSet<_>>();
        let mut first: Option<Vec<&Ident>> = None;
        for (index, choice) in choices.iter().enumerate() {
            let captures = self.check_pattern(choice, if index + 1 < choices.len() { Followed::Yes } else { followed });
            let expected = first.get_or_insert_with(|| captures.clone());
            if captures.len() != expected.len() || names(&captures) != names(expected) {
                let mistake = self.mistake(choice.span, "the choices around a `|` must set the same names");
                let mistake = mistake.python("alternative patterns bind different names");
                self.report(mistake.help("Give each choice its own `case`."));
            }
        }
        first.unwrap_or_default()
    }

    fn report_catch_all(&mut self, pattern: &Pattern) {
        let written = self.file.slice(pattern.span);
        let mistake =
            self.mistake(pattern.span, format!("`{written}` matches everything, so what follows is never tried"));
        self.report(match pattern.kind {
            PatternKind::Wildcard => {
                mistake.python("wildcard makes remaining patterns unreachable").help("Move this `case` to the end.")
            }
            _ => mistake.python(format!("name capture '{written}' makes remaining patterns unreachable")).help(format!(
                "For text, write `\"{written}\"`. To compare with a variable, write `case value if value == {written}:`."
            )),
        });
    }

    fn check_constant(&mut self, value: &Expr) {
        if matches!(value.kind, ExprKind::FString(_)) {
            let mistake = self.mistake(value.span, "an f-string cannot be a pattern");
            let mistake = mistake.python("patterns may only match literals and attribute lookups");
            self.report(mistake.help("Use a plain string, or compare in an `if` after the pattern."));
        }
    }

    fn check_keys(&mut self, entries: &[(Expr, Pattern)]) {
        let mut seen = BTreeSet::new();
        for (key, _) in entries {
            self.check_constant(key);
            if constant_identity(key).is_some_and(|identity| !seen.insert(identity)) {
                let mistake = self.mistake(key.span, "this pattern tests the same key twice");
                let python = format!("mapping pattern checks duplicate key ({})", self.file.slice(key.span));
                self.report(mistake.python(python).help("Remove one."));
            }
        }
    }
}

/// A text that is the same for literals that are equal in Python, such as `1`, `1.0` and `True`.
fn constant_identity(key: &Expr) -> Option<String> {
    Some(match &key.kind {
        ExprKind::None => "None".to_owned(),
        ExprKind::Bool(value) => u8::from(*value).to_string(),
        ExprKind::Int(value) => value.to_string(),
        ExprKind::BigInt(value) => value.to_string(),
        ExprKind::Float(value) => value.to_string(),
        ExprKind::Str(text) => format!("{text:?}"),
        ExprKind::Bytes(bytes) => format!("{bytes:?}"),
        ExprKind::Unary(_, number) => constant_identity(number).map(|n| if n == "0" { n } else { format!("-{n}") })?,
        _ => return None,
    })
}
