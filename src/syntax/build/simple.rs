//! Builds the statements that fit on one line.

use compact_str::CompactString;

use super::children::Children;
use super::operators::binary_op;
use super::{Builder, Built, normalised};
use crate::source::Span;
use crate::syntax::ast::{Alias, Ident, StmtKind, TypeAlias};
use crate::syntax::grammar::{Pair, Rule};

impl Builder<'_> {
    pub(super) fn statement(&self, pair: Pair) -> Built<StmtKind> {
        Ok(match pair.as_rule() {
            Rule::expression_statement => self.expression_statement(Children::of(pair))?,
            Rule::PASS => StmtKind::Pass,
            Rule::BREAK => StmtKind::Break,
            Rule::CONTINUE => StmtKind::Continue,
            Rule::return_statement => {
                let mut children = Children::after_keyword(pair);
                StmtKind::Return(if children.is_empty() { None } else { Some(self.value(&mut children)?) })
            }
            Rule::raise_statement => {
                let mut children = Children::after_keyword(pair);
                let exception = self.optional_expr(children.next())?;
                StmtKind::Raise { exception, cause: self.optional_expr(children.after(Rule::FROM))?.map(Box::new) }
            }
            Rule::assert_statement => {
                let mut children = Children::after_keyword(pair);
                let condition = self.expr(children.required())?;
                StmtKind::Assert { condition, message: self.optional_expr(children.next())?.map(Box::new) }
            }
            Rule::del_statement => StmtKind::Delete(self.exprs(Children::after_keyword(pair))?),
            Rule::global_statement => StmtKind::Global(self.listed_names(pair)),
            Rule::nonlocal_statement => StmtKind::Nonlocal(self.listed_names(pair)),
            Rule::import_statement => StmtKind::Import(self.aliases(Children::after_keyword(pair))),
            Rule::from_statement => self.import_from(pair),
            Rule::type_alias => {
                let mut children = Children::after_keyword(pair);
                let (name, type_parameters) = (self.ident(&children.required()), self.type_parameters(&mut children)?);
                children.accept(Rule::equals);
                StmtKind::TypeAlias(Box::new(TypeAlias {
                    name,
                    type_parameters,
                    value: self.expr(children.required())?,
                }))
            }
            _ => self.compound_statement(pair)?,
        })
    }

    fn expression_statement(&self, mut children: Children) -> Built<StmtKind> {
        let first = self.value(&mut children)?;
        let Some(operator) = children.next() else { return Ok(StmtKind::Expr(first)) };
        let mut value = self.value(&mut children)?;
        Ok(match operator.as_rule() {
            Rule::augmented => {
                let op = binary_op(operator.as_str().trim_end_matches('='));
                StmtKind::AugAssign { target: Box::new(first), op, value }
            }
            Rule::colon => {
                let annotation = Box::new(value);
                let value = children.accept(Rule::equals).then(|| self.value(&mut children)).transpose()?;
                StmtKind::AnnAssign { target: Box::new(first), annotation, value }
            }
            _ => {
                let mut targets = vec![first];
                while children.accept(Rule::equals) {
                    targets.push(std::mem::replace(&mut value, self.value(&mut children)?));
                }
                StmtKind::Assign { targets, value }
            }
        })
    }

    fn listed_names(&self, statement: Pair) -> Vec<Ident> {
        Children::after_keyword(statement).map(|name| self.ident(&name)).collect()
    }

    fn import_from(&self, pair: Pair) -> StmtKind {
        let mut children = Children::after_keyword(pair);
        let (mut level, mut last_dot) = (0, Span::default());
        while let Some(dot) = children.optional(Rule::dot) {
            (level, last_dot) = (level + 1, self.span(&dot));
        }
        let module = match children.optional(Rule::dotted_name) {
            Some(name) => self.dotted_name(&name),
            None => Ident { name: CompactString::default(), span: last_dot },
        };
        children.accept(Rule::IMPORT);
        let names = (!children.accept(Rule::star)).then(|| self.aliases(children));
        StmtKind::ImportFrom { module, level, names }
    }

    fn aliases(&self, pairs: Children) -> Vec<Alias> {
        let alias = |mut parts: Children| Alias {
            name: self.dotted_name(&parts.required()),
            alias: parts.after(Rule::AS).map(|name| self.ident(&name)),
        };
        pairs.map(Children::of).map(alias).collect()
    }

    fn dotted_name(&self, pair: &Pair) -> Ident {
        Ident { name: normalised(&pair.as_str().replace(' ', "")), span: self.span(pair) }
    }
}
