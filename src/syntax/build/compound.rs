//! Builds the statements that hold blocks.

use super::children::Children;
use super::{Builder, Built};
use crate::lacking::LeftOut;
use crate::source::Span;
use crate::syntax::ast::{Block, Case, Class, Expr, Function, Handler, StmtKind, WithItem};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn compound_statement(&self, pair: Pair) -> Built<StmtKind> {
        match pair.as_rule() {
            Rule::if_statement => self.if_statement(Children::of(pair)),
            Rule::while_statement => self.while_statement(Children::after_keyword(pair)),
            Rule::for_statement => self.for_statement(Children::after_keyword(pair)),
            Rule::try_statement => self.try_statement(Children::after_keyword(pair)),
            Rule::with_statement => self.with_statement(Children::after_keyword(pair)),
            Rule::match_statement => self.match_statement(Children::after_keyword(pair)),
            Rule::decorated => self.decorated(Children::of(pair)),
            _ => self.definition(pair, Vec::new()),
        }
    }

    /// The block of the clause that the keyword `opener` begins, or an empty one if that clause does not come next.
    fn clause_block(&self, children: &mut Children, opener: Rule) -> Built<Block> {
        children.after(opener).map_or(Ok(Vec::new()), |block| self.block(block))
    }

    fn if_statement(&self, mut children: Children) -> Built<StmtKind> {
        let mut branches = Vec::new();
        while let Some(condition) = children.after(Rule::IF).or_else(|| children.after(Rule::ELIF)) {
            branches.push((self.expr(condition)?, self.block(children.required())?));
        }
        Ok(StmtKind::If { branches, otherwise: self.clause_block(&mut children, Rule::ELSE)? })
    }

    fn while_statement(&self, mut children: Children) -> Built<StmtKind> {
        Ok(StmtKind::While {
            condition: self.expr(children.required())?,
            body: self.block(children.required())?,
            otherwise: self.clause_block(&mut children, Rule::ELSE)?,
        })
    }

    fn for_statement(&self, mut children: Children) -> Built<StmtKind> {
        let target = Box::new(self.expr(children.required())?);
        children.accept(Rule::IN);
        Ok(StmtKind::For {
            target,
            iterable: Box::new(self.value(&mut children)?),
            body: self.block(children.required())?,
            otherwise: self.clause_block(&mut children, Rule::ELSE)?,
        })
    }

    fn try_statement(&self, mut children: Children) -> Built<StmtKind> {
        let body = self.block(children.required())?;
        let mut handlers = Vec::new();
        while let Some(handler) = children.optional(Rule::handler) {
            handlers.push(self.handler(Children::of(handler))?);
        }
        let otherwise = self.clause_block(&mut children, Rule::ELSE)?;
        Ok(StmtKind::Try { body, handlers, otherwise, finally: self.clause_block(&mut children, Rule::FINALLY)? })
    }

    fn handler(&self, mut children: Children) -> Built<Handler> {
        let keyword = self.span(&children.required());
        if let Some(star) = children.optional(Rule::star) {
            return Err(self.left_out(keyword.to(self.span(&star)), LeftOut::ExceptStar));
        }
        let class = self.optional_expr(children.optional(Rule::expression))?;
        let name = children.after(Rule::AS).map(|name| self.ident(&name));
        let block = children.required();
        let span = Span { start: keyword.start, end: self.span(&block).start + 1 };
        Ok(Handler { class, name, body: self.block(block)?, span })
    }

    fn with_statement(&self, mut children: Children) -> Built<StmtKind> {
        let mut items = Vec::new();
        while let Some(mut parts) = children.optional(Rule::with_item).map(Children::of) {
            let manager = self.expr(parts.required())?;
            items.push(WithItem { manager, target: self.optional_expr(parts.after(Rule::AS))? });
        }
        Ok(StmtKind::With { items, body: self.block(children.required())? })
    }

    fn match_statement(&self, mut children: Children) -> Built<StmtKind> {
        let subject = self.expr(children.required())?;
        let cases =
            children.filter(|pair| pair.as_rule() == Rule::case).map(Children::after_keyword).map(|mut parts| {
                Ok(Case {
                    pattern: self.pattern(parts.required())?,
                    guard: self.optional_expr(parts.after(Rule::IF))?,
                    body: self.block(parts.required())?,
                })
            });
        Ok(StmtKind::Match { subject, cases: cases.collect::<Built<_>>()? })
    }

    fn decorated(&self, mut children: Children) -> Built<StmtKind> {
        let mut decorators = Vec::new();
        loop {
            let pair = children.required();
            if !children.accept(Rule::newline) {
                return self.definition(pair, decorators);
            }
            decorators.push(self.expr(pair)?);
        }
    }

    fn definition(&self, pair: Pair, decorators: Vec<Expr>) -> Built<StmtKind> {
        let mut children = Children::of(pair);
        let keyword = children.required();
        if keyword.as_rule() == Rule::ASYNC {
            return Err(self.left_out(self.span(&keyword), LeftOut::Async));
        }
        let name = self.ident(&children.required());
        let type_parameters = self.type_parameters(&mut children)?;
        if keyword.as_rule() == Rule::CLASS {
            let bases = children.optional(Rule::call).map_or(Ok(Vec::new()), |call| self.arguments(call))?;
            let body = self.block(children.required())?;
            return Ok(StmtKind::Class(Box::new(Class { name, decorators, type_parameters, bases, body })));
        }
        let parameters = self.parameters(children.required())?;
        let returns = self.optional_expr(children.after(Rule::arrow))?;
        let body = self.block(children.required())?;
        Ok(StmtKind::Function(Box::new(Function { name, decorators, type_parameters, parameters, returns, body })))
    }
}
