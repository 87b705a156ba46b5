//! Builds the patterns of a `match` statement.

use super::children::Children;
use super::{Builder, Built};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Ident, Pattern, PatternKind, UnaryOp};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn pattern(&self, pair: Pair) -> Built<Pattern> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::patterns => return self.one_or_sequence(Children::of(pair), span),
            Rule::pattern => return self.alternatives(Children::of(pair), span),
            Rule::group_pattern => match Children::of(pair).next() {
                Some(inner) if inner.clone().into_inner().len() > 1 => self.pattern(inner)?.kind,
                Some(inner) => return self.pattern(inner),
                None => PatternKind::Sequence(Vec::new()),
            },
            Rule::list_pattern => self.sequence(Children::of(pair).flat_map(Children::of))?,
            Rule::star_pattern => PatternKind::Star(self.capture(&Children::of(pair).required())),
            Rule::name_pattern => self.name_pattern(Children::of(pair))?,
            Rule::mapping_pattern => self.mapping(Children::of(pair))?,
            _ => PatternKind::Value(self.pattern_value(pair)?),
        };
        Ok(Pattern { kind, span })
    }

    fn one_or_sequence(&self, mut children: Children, span: Span) -> Built<Pattern> {
        let first = children.required();
        if !children.is_empty() {
            return Ok(Pattern { kind: self.sequence(std::iter::once(first).chain(children))?, span });
        }
        if first.as_rule() == Rule::star_pattern {
            return Err(self
                .mistake(span, "a `*` pattern must be inside a sequence")
                .help("Put `[` and `]` around it."));
        }
        self.pattern(first)
    }

    fn sequence<'i>(&self, pairs: impl Iterator<Item = Pair<'i>>) -> Built<PatternKind> {
        let items = pairs.filter(|pair| pair.as_rule() != Rule::comma).map(|pair| self.pattern(pair));
        Ok(PatternKind::Sequence(items.collect::<Built<_>>()?))
    }

    fn alternatives(&self, mut children: Children, span: Span) -> Built<Pattern> {
        let choices = children.by_ref().take_while(|pair| pair.as_rule() != Rule::AS).map(|pair| self.pattern(pair));
        let pattern = match <[Pattern; 1]>::try_from(choices.collect::<Built<Vec<_>>>()?) {
            Ok([only]) => only,
            Err(choices) => Pattern { span: span.to(choices[choices.len() - 1].span), kind: PatternKind::Or(choices) },
        };
        Ok(match children.next() {
            Some(name) => Pattern { kind: PatternKind::As(Box::new(pattern), self.required_capture(&name)?), span },
            None => pattern,
        })
    }

    /// The name that a pattern binds, or `None` for `_`.
    fn capture(&self, name: &Pair) -> Option<Ident> {
        Some(self.ident(name)).filter(|ident| ident.name != "_")
    }

    fn required_capture(&self, name: &Pair) -> Built<Ident> {
        self.capture(name).ok_or_else(|| {
            let mistake = self.mistake(self.span(name), "`_` cannot hold a value in a pattern");
            mistake.python("cannot use '_' as a target").help("Use a real name here.")
        })
    }

    fn name_pattern(&self, mut children: Children) -> Built<PatternKind> {
        let named = self.pattern_value(children.required())?;
        Ok(match (children.next(), &named.kind) {
            (Some(arguments), _) => self.class_pattern(named, Children::of(arguments))?,
            (None, ExprKind::Name(name)) if name == "_" => PatternKind::Wildcard,
            (None, ExprKind::Name(name)) => PatternKind::Capture(Ident { name: name.clone(), span: named.span }),
            (None, _) => PatternKind::Value(named),
        })
    }

    fn class_pattern(&self, class: Expr, mut arguments: Children) -> Built<PatternKind> {
        let (mut positional, mut keywords) = (Vec::new(), Vec::new());
        while let Some(pair) = arguments.next() {
            match arguments.after(Rule::equals) {
                Some(pattern) => keywords.push((self.ident(&pair), self.pattern(pattern)?)),
                None if keywords.is_empty() => positional.push(self.pattern(pair)?),
                None => {
                    return Err(self
                        .mistake(self.span(&pair), "a pattern without a name cannot follow one with a name")
                        .python("positional patterns follow keyword patterns")
                        .help("Move it to the front, or write it as `name=pattern`."));
                }
            }
        }
        Ok(PatternKind::Class { class, positional, keywords })
    }

    fn mapping(&self, mut children: Children) -> Built<PatternKind> {
        let (mut entries, mut rest) = (Vec::new(), None);
        while let Some(pair) = children.next() {
            let span = self.span(&pair);
            if rest.is_some() {
                return Err(self
                    .mistake(span, "nothing can follow the `**` pattern")
                    .help("Move the `**` to the end."));
            }
            let Some(pattern) = children.after(Rule::colon) else {
                rest = Some(self.required_capture(&children.required())?);
                continue;
            };
            let key = self.pattern_value(pair)?;
            if matches!(key.kind, ExprKind::Name(_)) {
                let mistake = self.mistake(span, "a key in a pattern cannot be a plain name");
                return Err(mistake.help("Use a literal such as `\"name\"`, or a dotted name."));
            }
            entries.push((key, self.pattern(pattern)?));
        }
        Ok(PatternKind::Mapping { entries, rest })
    }

    /// A literal or a dotted name.
    fn pattern_value(&self, pair: Pair) -> Built<Expr> {
        let span = self.span(&pair);
        match pair.as_rule() {
            Rule::dotted_name => {
                let mut names = Children::of(pair);
                let first = self.expr(names.required())?;
                Ok(names.filter(|pair| pair.as_rule() == Rule::name).fold(first, |value, name| Expr {
                    span: span.to(self.span(&name)),
                    kind: ExprKind::Attribute(Box::new(value), Box::new(self.ident(&name))),
                }))
            }
            Rule::signed_number => {
                let mut parts = Children::of(pair);
                let is_negative = parts.accept(Rule::minus);
                let number = self.expr(parts.required())?;
                if self.optional_expr(parts.after(Rule::sum))?.is_some() {
                    return Err(self
                        .mistake(span, "a pattern cannot do arithmetic")
                        .python("imaginary number required in complex literal")
                        .help("Write the result as one number."));
                }
                Ok(if is_negative {
                    Expr { kind: ExprKind::Unary(UnaryOp::Negate, Box::new(number)), span }
                } else {
                    number
                })
            }
            _ => self.expr(pair),
        }
    }
}
