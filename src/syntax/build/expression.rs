//! Builds expressions: the way in for every kind, and the kinds that need no file of their own.

use super::children::Children;
use super::{Builder, Built, normalised};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    /// The next expression among `children`, or the tuple without brackets that starts there.
    pub(in crate::syntax) fn value(&self, children: &mut Children) -> Built<Expr> {
        let first = children.required();
        let Some(more) = children.optional(Rule::more_expressions) else { return self.expr(first) };
        let span = self.span(&first).to(self.span(&more));
        let elements = self.exprs(std::iter::once(first).chain(more.into_inner()))?;
        Ok(Expr { kind: ExprKind::Tuple(elements), span })
    }

    pub(super) fn expr(&self, pair: Pair) -> Built<Expr> {
        if matches!(pair.as_rule(), Rule::expression | Rule::disjunction | Rule::operand) {
            return self.operation(pair.into_inner());
        }
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::name => ExprKind::Name(normalised(pair.as_str())),
            Rule::number => self.number(pair.as_str(), span)?,
            Rule::strings => self.strings(pair)?,
            Rule::TRUE => ExprKind::Bool(true),
            Rule::FALSE => ExprKind::Bool(false),
            Rule::NONE => ExprKind::None,
            Rule::ellipsis => ExprKind::Ellipsis,
            Rule::group => return self.group(Children::of(pair), span),
            Rule::list => self.list(Children::of(pair))?,
            Rule::braces => self.braces(Children::of(pair))?,
            Rule::targets | Rule::subject => return self.one_or_tuple(Children::of(pair), span),
            Rule::starred | Rule::spread => ExprKind::Starred(Box::new(self.only_child(pair)?)),
            Rule::walrus => self.walrus(Children::of(pair))?,
            Rule::lambda => self.lambda(Children::after_keyword(pair))?,
            Rule::yield_expression => self.yield_expression(Children::after_keyword(pair))?,
            rule => unreachable!("{rule:?} is not an expression"),
        };
        Ok(Expr { kind, span })
    }

    pub(super) fn optional_expr(&self, pair: Option<Pair>) -> Built<Option<Expr>> {
        pair.map(|pair| self.expr(pair)).transpose()
    }

    /// The expressions among `pairs`, leaving out a trailing comma.
    pub(super) fn exprs<'i>(&self, pairs: impl Iterator<Item = Pair<'i>>) -> Built<Vec<Expr>> {
        pairs.filter(|pair| pair.as_rule() != Rule::comma).map(|pair| self.expr(pair)).collect()
    }

    pub(super) fn only_child(&self, pair: Pair) -> Built<Expr> {
        self.expr(Children::of(pair).required())
    }

    fn one_or_tuple(&self, mut children: Children, span: Span) -> Built<Expr> {
        let first = children.required();
        if children.is_empty() {
            return self.expr(first);
        }
        Ok(Expr { kind: ExprKind::Tuple(self.exprs(std::iter::once(first).chain(children))?), span })
    }

    fn walrus(&self, mut children: Children) -> Built<ExprKind> {
        let name = self.ident(&children.required());
        Ok(ExprKind::Walrus(Box::new(name), Box::new(self.expr(children.required())?)))
    }

    fn lambda(&self, mut children: Children) -> Built<ExprKind> {
        let parameters = self.parameters(children.required())?;
        children.accept(Rule::colon);
        let body = Box::new(self.expr(children.required())?);
        Ok(ExprKind::Lambda { parameters, body })
    }

    fn yield_expression(&self, mut children: Children) -> Built<ExprKind> {
        if let Some(iterable) = children.after(Rule::FROM) {
            return Ok(ExprKind::YieldFrom(Box::new(self.expr(iterable)?)));
        }
        Ok(ExprKind::Yield((!children.is_empty()).then(|| self.value(&mut children).map(Box::new)).transpose()?))
    }
}
