//! Shows parameters and arguments.

use super::view::{View, name};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::ParameterKind::*;
use crate::syntax::ast::{Argument, Expr, ExprKind, Ident, Parameter, TypeParameter, TypeParameterKind};

impl View<'_> {
    pub fn stored_name(&mut self, ident: &Ident) -> Result<Value> {
        self.node("Name", ident.span, [name(ident), self.shared("Store")])
    }

    pub fn parameters(&mut self, parameters: &[Parameter]) -> Result<Value> {
        let of = |kind| parameters.iter().filter(move |parameter| parameter.kind == kind);
        let values = [
            self.each(of(PositionalOnly), Self::parameter)?,
            self.each(of(Ordinary), Self::parameter)?,
            of(Rest).next().map(|rest| self.parameter(rest)).transpose()?.into(),
            self.each(of(KeywordOnly), Self::parameter)?,
            self.each(of(KeywordOnly), |view, parameter| view.optional(parameter.default.as_ref()))?,
            of(KeywordRest).next().map(|rest| self.parameter(rest)).transpose()?.into(),
            self.exprs(of(PositionalOnly).chain(of(Ordinary)).filter_map(|parameter| parameter.default.as_ref()))?,
        ];
        self.part("arguments", values)
    }

    fn parameter(&mut self, Parameter { name: ident, annotation, .. }: &Parameter) -> Result<Value> {
        let end = annotation.as_ref().map_or(ident.span.end, |hint| self.bracketed_end(ident.span.end, hint.span));
        let values = [name(ident), self.optional(annotation.as_ref())?, Value::None];
        self.node("arg", Span { end, ..ident.span }, values)
    }

    pub fn type_parameters(&mut self, parameters: &[TypeParameter]) -> Result<Value> {
        self.each(parameters, |view, parameter| {
            let (class, bound) = match parameter.kind {
                TypeParameterKind::Plain => ("TypeVar", Some(view.optional(parameter.bound.as_ref())?)),
                TypeParameterKind::Tuple => ("TypeVarTuple", None),
                TypeParameterKind::Spec => ("ParamSpec", None),
            };
            let default = view.optional(parameter.default.as_ref())?;
            view.node(class, parameter.span, [name(&parameter.name)].into_iter().chain(bound).chain([default]))
        })
    }

    /// The positional ones and the keywords.
    pub fn arguments(&mut self, arguments: &[Argument], brackets: Span) -> Result<[Value; 2]> {
        let (mut positional, mut keywords, mut from) = (Vec::new(), Vec::new(), brackets.start);
        for argument in arguments {
            let (start, value) = (self.next_start(from, b"(),]"), argument.value());
            let span = Span { start, end: self.bracketed_end(start, value.span) };
            let shown = match &value.kind {
                ExprKind::Comprehension(generator)
                    if arguments.len() == 1 && self.is_bare(value, &generator.element) =>
                {
                    self.comprehension(generator, brackets)?
                }
                _ => self.expr(value)?,
            };
            match argument {
                Argument::Positional(_) => positional.push(shown),
                Argument::Spread(_) => positional.push(self.node("Starred", span, [shown, self.shared("Load")])?),
                Argument::Keyword(ident, _) => keywords.push(self.node("keyword", span, [name(ident), shown])?),
                Argument::KeywordSpread(_) => keywords.push(self.node("keyword", span, [Value::None, shown])?),
            }
            from = value.span.end;
        }
        Ok([positional, keywords].map(Value::list))
    }

    /// Whether a comprehension borrows the brackets of a call, and so opens with its element and that one's brackets.
    fn is_bare(&self, comprehension: &Expr, element: &Expr) -> bool {
        let start = comprehension.span.start;
        self.next_start(start, b"(") >= element.span.start
            && self.bracketed_end(start, element.span) <= self.next_start(element.span.end, b")")
    }
}
