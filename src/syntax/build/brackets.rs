//! Builds what stands in brackets: displays, comprehensions, arguments and indexes.

use super::children::Children;
use super::{Builder, Built};
use crate::lacking::LeftOut;
use crate::source::Span;
use crate::syntax::ast::{Argument, Clause, Comprehension, ComprehensionKind, Expr, ExprKind};
use crate::syntax::grammar::{Pair, Rule};

/// One item between braces.
enum Entry {
    Element(Expr),
    /// Without a key, it is `**mapping`.
    Pair(Option<Expr>, Expr),
}

impl Builder<'_> {
    pub(super) fn group(&self, mut children: Children, span: Span) -> Built<Expr> {
        let Some(first) = children.next() else { return Ok(Expr { kind: ExprKind::Tuple(Vec::new()), span }) };
        if children.is_empty() {
            if first.as_rule() == Rule::starred {
                let mistake = self.mistake(self.span(&first), "a `*` cannot unpack here");
                return Err(mistake.python("cannot use starred expression here").help("Add a comma to make a tuple."));
            }
            return self.expr(first);
        }
        let kind = match children.optional(Rule::clauses) {
            Some(clauses) => self.comprehension(ComprehensionKind::Generator, self.expr(first)?, clauses)?,
            None => ExprKind::Tuple(self.exprs(std::iter::once(first).chain(children))?),
        };
        Ok(Expr { kind, span })
    }

    pub(super) fn list(&self, mut children: Children) -> Built<ExprKind> {
        let first = children.next();
        match (first, children.optional(Rule::clauses)) {
            (Some(first), Some(clauses)) => self.comprehension(ComprehensionKind::List, self.expr(first)?, clauses),
            (first, _) => Ok(ExprKind::List(self.exprs(first.into_iter().chain(children))?)),
        }
    }

    pub(super) fn braces(&self, mut children: Children) -> Built<ExprKind> {
        let Some(first) = children.next() else { return Ok(ExprKind::Dict(Vec::new())) };
        match (self.entry(first)?, children.optional(Rule::clauses)) {
            (Entry::Element(element), Some(clauses)) => self.comprehension(ComprehensionKind::Set, element, clauses),
            (Entry::Pair(Some(key), value), Some(clauses)) => {
                self.comprehension(ComprehensionKind::Dict { value }, key, clauses)
            }
            (Entry::Pair(None, mapping), Some(_)) => Err(self
                .mistake(mapping.span, "`**` cannot unpack in a comprehension")
                .python("dict unpacking cannot be used in dict comprehension")
                .help("Write `key: value` before the `for`.")),
            (Entry::Element(first), None) => self.set(first, children),
            (Entry::Pair(key, value), None) => self.dict(key, value, children),
        }
    }

    fn set(&self, first: Expr, rest: Children) -> Built<ExprKind> {
        let mut elements = vec![first];
        for pair in rest {
            let span = self.span(&pair);
            let Entry::Element(element) = self.entry(pair)? else {
                let mistake = self.mistake(span, "this has a key and a value, but the items before it do not");
                return Err(mistake.help("In a dict, write every item as `key: value`."));
            };
            elements.push(element);
        }
        Ok(ExprKind::Set(elements))
    }

    fn dict(&self, key: Option<Expr>, value: Expr, rest: Children) -> Built<ExprKind> {
        let mut entries = vec![(key, value)];
        for pair in rest {
            match self.entry(pair)? {
                Entry::Pair(key, value) => entries.push((key, value)),
                Entry::Element(key) => {
                    let mistake = self.mistake(key.span, "this dict key needs a `:` and a value after it");
                    let mistake = mistake.python("':' expected after dictionary key");
                    return Err(mistake.help("In a dict, write every item as `key: value`."));
                }
            }
        }
        Ok(ExprKind::Dict(entries))
    }

    fn entry(&self, pair: Pair) -> Built<Entry> {
        let mut parts = Children::of(pair);
        if let Some(mapping) = parts.after(Rule::double_star) {
            return Ok(Entry::Pair(None, self.expr(mapping)?));
        }
        let first = parts.required();
        Ok(match parts.after(Rule::colon) {
            Some(value) => Entry::Pair(Some(self.before_colon(first)?), self.expr(value)?),
            None => Entry::Element(self.expr(first)?),
        })
    }

    /// A dict key or the start of a slice.
    fn before_colon(&self, pair: Pair) -> Built<Expr> {
        if pair.as_rule() == Rule::walrus {
            let mistake = self.mistake(self.span(&pair), "`:=` needs brackets of its own here");
            return Err(mistake.help("Write it as `(name := value)`."));
        }
        self.expr(pair)
    }

    fn comprehension(&self, kind: ComprehensionKind, element: Expr, clauses: Pair) -> Built<ExprKind> {
        let clauses = clauses.into_inner().map(|clause| self.clause(Children::of(clause))).collect::<Built<_>>()?;
        Ok(ExprKind::Comprehension(Box::new(Comprehension { kind, element, clauses })))
    }

    fn clause(&self, mut parts: Children) -> Built<Clause> {
        if let Some(keyword) = parts.optional(Rule::ASYNC) {
            return Err(self.left_out(self.span(&keyword), LeftOut::Async));
        }
        parts.accept(Rule::FOR);
        let target = self.expr(parts.required())?;
        parts.accept(Rule::IN);
        let iterable = self.expr(parts.required())?;
        Ok(Clause { target, iterable, conditions: self.exprs(parts.filter(|part| part.as_rule() != Rule::IF))? })
    }

    pub(super) fn arguments(&self, call: Pair) -> Built<Vec<Argument>> {
        let mut children = Children::of(call);
        let mut arguments = Vec::new();
        while let Some(pair) = children.next() {
            let argument = match pair.as_rule() {
                Rule::comma => break,
                Rule::spread => Argument::Spread(self.only_child(pair)?),
                Rule::keyword_spread => Argument::KeywordSpread(self.only_child(pair)?),
                Rule::keyword_argument => {
                    let mut parts = Children::of(pair);
                    let name = self.ident(&parts.required());
                    parts.accept(Rule::equals);
                    Argument::Keyword(name, self.expr(parts.required())?)
                }
                _ => Argument::Positional(match children.optional(Rule::clauses) {
                    Some(clauses) => self.bare_generator(pair, clauses, arguments.is_empty() && children.is_empty())?,
                    None => self.expr(pair)?,
                }),
            };
            arguments.push(argument);
        }
        arguments.shrink_to_fit();
        Ok(arguments)
    }

    /// A generator expression that borrows the brackets of a call.
    fn bare_generator(&self, element: Pair, clauses: Pair, is_alone: bool) -> Built<Expr> {
        let span = self.span(&element).to(self.span(&clauses));
        if !is_alone {
            return Err(self
                .mistake(span, "this generator expression needs brackets of its own")
                .python("Generator expression must be parenthesized")
                .help("Put `(` and `)` around it, to keep it apart from the other arguments."));
        }
        Ok(Expr { kind: self.comprehension(ComprehensionKind::Generator, self.expr(element)?, clauses)?, span })
    }

    pub(super) fn index(&self, subscript: Pair) -> Built<Expr> {
        let span = self.span(&subscript);
        let mut children = Children::of(subscript);
        let mut indexes = Vec::new();
        while let Some(pair) = children.next() {
            let index = match (pair.as_rule(), children.optional(Rule::slice)) {
                (Rule::comma, _) => break,
                (Rule::open_slice, _) => self.slice(None, pair)?,
                (_, Some(bounds)) => self.slice(Some(pair), bounds)?,
                (_, None) => self.expr(pair)?,
            };
            if indexes.is_empty() && children.is_empty() && !matches!(index.kind, ExprKind::Starred(_)) {
                return Ok(index);
            }
            indexes.push(index);
        }
        Ok(Expr { kind: ExprKind::Tuple(indexes), span })
    }

    fn slice(&self, start: Option<Pair>, bounds: Pair) -> Built<Expr> {
        let span = self.span(start.as_ref().unwrap_or(&bounds)).to(self.span(&bounds));
        let start = start.map(|start| self.before_colon(start)).transpose()?.map(Box::new);
        let mut parts = Children::of(bounds);
        let stop = self.optional_expr(parts.optional(Rule::expression))?.map(Box::new);
        parts.accept(Rule::colon);
        Ok(Expr { kind: ExprKind::Slice { start, stop, step: self.optional_expr(parts.next())?.map(Box::new) }, span })
    }
}
