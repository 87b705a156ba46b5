//! Bounds the depth of a line's syntax tree from its tokens alone, before anything recurses over it.

use super::fault::{Excess, Fault, FaultKind};
use super::token::{Token, TokenKind};

/// The comma-separated items inside one pair of brackets.
#[derive(Default)]
struct Items {
    /// The operators, calls and the like in the current item. Each can add a level to the tree.
    links: usize,
    /// The depth of the deepest brackets in the current item.
    nested: usize,
    deepest_finished: usize,
    /// A comma between `lambda` and its `:`, or between `for` and its `in`, does not end an item.
    lambdas: usize,
    in_targets: bool,
}

impl Items {
    fn depth(&self) -> usize {
        self.deepest_finished.max(self.links + self.nested)
    }

    fn see(&mut self, word: &str) {
        match word {
            "," | ";" if self.lambdas == 0 && !self.in_targets => {
                *self = Self { deepest_finished: self.depth(), ..Self::default() };
            }
            "lambda" => (self.lambdas, self.links) = (self.lambdas + 1, self.links + 1),
            ":" => self.lambdas = self.lambdas.saturating_sub(1),
            "for" => (self.in_targets, self.links) = (true, self.links + 1),
            "in" => self.in_targets = false,
            "+" | "-" | "*" | "/" | "//" | "%" | "@" | "**" | "<<" | ">>" | "&" | "|" | "^" | "~" | "." | "not"
            | "if" => {
                self.links += 1;
            }
            _ => {}
        }
    }
}

pub(super) fn check(source: &str, line: &[Token]) -> Result<(), Fault> {
    let limit = Excess::Operators.limit();
    if line.len() <= limit {
        return Ok(());
    }
    let mut outer = Vec::new();
    let mut items = Items::default();
    for token in line {
        match token.kind {
            TokenKind::Open | TokenKind::FStringStart => outer.push(std::mem::take(&mut items)),
            TokenKind::Close | TokenKind::FStringEnd => {
                let inner = std::mem::replace(&mut items, outer.pop().unwrap_or_default());
                items.nested = items.nested.max(inner.depth());
                items.links += 1;
            }
            TokenKind::Symbol | TokenKind::Keyword => items.see(&source[token.span.range()]),
            _ => {}
        }
        // Brackets that never close are still parsed, so the levels around this one count as well.
        if items.depth() + outer.iter().map(|items| items.links).sum::<usize>() > limit {
            return Err(FaultKind::Excess(Excess::Operators).at(token.span));
        }
    }
    Ok(())
}
