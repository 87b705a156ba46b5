//! A cursor over the children of a pair.

use std::iter::Peekable;

use crate::syntax::grammar::{Pair, Pairs, Rule};

pub(in crate::syntax) struct Children<'a>(Peekable<Pairs<'a>>);

impl<'a> Children<'a> {
    pub(super) fn of(pair: Pair<'a>) -> Self {
        pair.into_inner().into()
    }

    /// The children of a pair that opens with a keyword, after that keyword.
    pub(super) fn after_keyword(pair: Pair<'a>) -> Self {
        let mut children = Self::of(pair);
        children.required();
        children
    }

    /// The next child, where the grammar promises one.
    pub(super) fn required(&mut self) -> Pair<'a> {
        self.0.next().expect("the grammar requires another child")
    }

    /// The next child, if it matched `rule`.
    pub(super) fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|pair| pair.as_rule() == rule)
    }

    /// Steps over the next child if it matched `rule`, and says whether it did.
    pub(super) fn accept(&mut self, rule: Rule) -> bool {
        self.optional(rule).is_some()
    }

    /// The child that follows `marker`, if that comes next.
    pub(super) fn after(&mut self, marker: Rule) -> Option<Pair<'a>> {
        self.accept(marker).then(|| self.required())
    }

    pub(super) fn is_empty(&mut self) -> bool {
        self.0.peek().is_none()
    }
}

impl<'a> From<Pairs<'a>> for Children<'a> {
    fn from(pairs: Pairs<'a>) -> Self {
        Self(pairs.peekable())
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}
