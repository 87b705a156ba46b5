//! Builds parameter lists, turning the markers `/`, `*` and `**` into each parameter's kind.

use super::children::Children;
use super::{Builder, Built};
use crate::lacking::LeftOut;
use crate::source::Span;
use crate::syntax::Rejection;
use crate::syntax::ast::{Parameter, ParameterKind, TypeParameter, TypeParameterKind};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn parameters(&self, list: Pair) -> Built<Vec<Parameter>> {
        let mut parameters: Vec<Parameter> = Vec::new();
        let mut next_kind = ParameterKind::Ordinary;
        let mut bare_star = None;
        for pair in list.into_inner() {
            let span = self.span(&pair);
            let mut parts = Children::of(pair);
            if parameters.last().is_some_and(|last| last.kind == ParameterKind::KeywordRest) {
                return Err(self.misplaced(span, "nothing can follow the `**` parameter", AFTER_KEYWORD_REST));
            }
            if parts.accept(Rule::slash) {
                self.close_positional_only(span, &mut parameters, next_kind)?;
                continue;
            }
            let kind = if parts.accept(Rule::star) {
                if next_kind == ParameterKind::KeywordOnly {
                    return Err(self.misplaced(span, "a function can have only one `*`", SECOND_STAR));
                }
                next_kind = ParameterKind::KeywordOnly;
                ParameterKind::Rest
            } else if parts.accept(Rule::double_star) {
                ParameterKind::KeywordRest
            } else {
                bare_star = None;
                next_kind
            };
            if parts.is_empty() {
                bare_star = Some(span);
            } else {
                parameters.push(self.parameter(kind, parts)?);
            }
        }
        match bare_star {
            Some(star) => Err(self.misplaced(star, "a named parameter must follow a `*` on its own", BARE_STAR)),
            None => Ok(parameters),
        }
    }

    /// Those that come next, if any.
    pub(super) fn type_parameters(&self, children: &mut Children) -> Built<Vec<TypeParameter>> {
        let parameter = |pair: Pair| {
            let (span, mut parts) = (self.span(&pair), Children::of(pair));
            let kind = match (parts.accept(Rule::star), parts.accept(Rule::double_star)) {
                (true, _) => TypeParameterKind::Tuple,
                (_, true) => TypeParameterKind::Spec,
                _ => TypeParameterKind::Plain,
            };
            let (name, bound) = (self.ident(&parts.required()), self.optional_expr(parts.after(Rule::colon))?);
            match parts.after(Rule::equals) {
                Some(starred) if starred.as_rule() == Rule::spread => {
                    Err(self.left_out(self.span(&starred), LeftOut::StarredAnnotation))
                }
                default => Ok(TypeParameter { name, kind, bound, default: self.optional_expr(default)?, span }),
            }
        };
        children.optional(Rule::type_parameters).into_iter().flat_map(Pair::into_inner).map(parameter).collect()
    }

    fn parameter(&self, kind: ParameterKind, mut parts: Children) -> Built<Parameter> {
        let name = self.ident(&parts.required());
        let annotation = parts.after(Rule::colon);
        if let Some(starred) = annotation.as_ref().filter(|pair| pair.as_rule() == Rule::spread) {
            return Err(match kind {
                ParameterKind::Rest => self.left_out(self.span(starred), LeftOut::StarredAnnotation),
                _ => self.mistake(self.span(starred), "an annotation cannot start with `*`").help("Remove the `*`."),
            });
        }
        let annotation = self.optional_expr(annotation)?;
        Ok(Parameter { name, kind, annotation, default: self.optional_expr(parts.after(Rule::equals))? })
    }

    fn close_positional_only(&self, slash: Span, before: &mut [Parameter], next_kind: ParameterKind) -> Built<()> {
        let (message, python) = match before.first().map(|first| first.kind) {
            _ if next_kind == ParameterKind::KeywordOnly => ("`/` must come before `*`", "/ must be ahead of *"),
            None => ("a parameter must come before `/`", "at least one argument must precede /"),
            Some(ParameterKind::PositionalOnly) => ("a function can have only one `/`", "/ may appear only once"),
            Some(_) => {
                before.iter_mut().for_each(|parameter| parameter.kind = ParameterKind::PositionalOnly);
                return Ok(());
            }
        };
        Err(self.misplaced(slash, message, python))
    }

    fn misplaced(&self, span: Span, message: &str, python: &str) -> Rejection {
        self.mistake(span, message).python(python).help("Parameters go in this order: `a, /, b, *rest, c, **options`.")
    }
}

const AFTER_KEYWORD_REST: &str = "arguments cannot follow var-keyword argument";
const SECOND_STAR: &str = "* argument may appear only once";
const BARE_STAR: &str = "named arguments must follow bare *";
