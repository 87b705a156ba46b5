//! Bounds the depth of a line's syntax tree from its tokens alone, before anything recurses over it.

use super::fault::{Excess, Fault, FaultKind};
use super::token::{Token, TokenKind};

/// The comma-separated items inside one pair of brackets. What lies side by side in the tree adds no depth.
#[derive(Default)]
struct Items {
    /// The conditionals and lambdas in the current item. Each holds all that follows it.
    wrappers: usize,
    /// The `not`s since the last `and` or `or`.
    negations: usize,
    /// The operators, calls and the like in the current operand. Each can add a level to the tree.
    links: usize,
    /// The depth of the deepest brackets in the current operand.
    nested: usize,
    deepest_finished: usize,
    /// A comma between `lambda` and its `:` does not end an item.
    lambdas: usize,
}

impl Items {
    /// The levels around whatever comes next.
    fn levels(&self) -> usize {
        self.wrappers + self.negations + self.links
    }

    fn depth(&self) -> usize {
        self.deepest_finished.max(self.levels() + self.nested)
    }

    fn end_operand(&mut self) {
        (self.deepest_finished, self.links, self.nested) = (self.depth(), 0, 0);
    }

    fn see(&mut self, word: &str, previous: &str) {
        match word {
            "," | ";" | "=" if self.lambdas == 0 => *self = Self { deepest_finished: self.depth(), ..Self::default() },
            "lambda" => (self.lambdas, self.wrappers) = (self.lambdas + 1, self.wrappers + 1),
            ":" => self.lambdas = self.lambdas.saturating_sub(1),
            "else" => self.wrappers += 1,
            "not" => self.negations += usize::from(previous != "is"),
            "and" | "or" | "if" | "for" => {
                self.end_operand();
                self.negations = 0;
            }
            "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "is" => {
                self.negations = self.negations.saturating_sub(usize::from(previous == "not"));
                self.end_operand();
            }
            "+" | "-" | "*" | "/" | "//" | "%" | "@" | "**" | "<<" | ">>" | "&" | "|" | "^" | "~" | "." => {
                self.links += 1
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
    let (mut outer, mut levels_outside) = (Vec::new(), 0);
    let (mut items, mut previous, mut follows_value) = (Items::default(), "", false);
    for token in line {
        let word = source.get(token.span.range()).unwrap_or_default();
        match token.kind {
            TokenKind::Open | TokenKind::FStringStart => {
                items.links += usize::from(follows_value && matches!(word, "(" | "["));
                levels_outside += items.levels();
                outer.push(std::mem::take(&mut items));
            }
            TokenKind::Close | TokenKind::FStringEnd => {
                let inner = std::mem::replace(&mut items, outer.pop().unwrap_or_default());
                levels_outside -= items.levels();
                items.nested = items.nested.max(inner.depth() + 1);
            }
            TokenKind::Symbol | TokenKind::Keyword => items.see(word, previous),
            _ => {}
        }
        follows_value = !matches!(token.kind, TokenKind::Symbol | TokenKind::Keyword | TokenKind::Open);
        previous = word;
        // Brackets that never close are still parsed, so the levels around this one count as well.
        if items.depth() + levels_outside > limit {
            return Err(FaultKind::Excess(Excess::Operators).at(token.span));
        }
    }
    Ok(())
}
