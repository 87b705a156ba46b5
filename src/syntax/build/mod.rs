//! Builds the AST from pest's pairs, refusing the syntax that we leave out.

mod brackets;
mod children;
mod compound;
mod escape;
mod expression;
mod number;
mod operators;
mod parameters;
mod pattern;
mod simple;
mod string;

use std::sync::Arc;

use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

use super::Rejection;
use super::ast::{Block, Ident, Stmt};
use super::grammar::{Pair, Pairs, Rule};
use crate::lacking::LeftOut;
use crate::source::{Location, SourceFile, Span};

type Built<T> = Result<T, Rejection>;

pub(super) struct Builder<'a> {
    file: &'a Arc<SourceFile>,
    /// Where the parsed chunk starts in the file.
    base: usize,
}

impl<'a> Builder<'a> {
    pub fn new(file: &'a Arc<SourceFile>, base: usize) -> Self {
        Self { file, base }
    }

    fn left_out(&self, span: Span, feature: LeftOut) -> Rejection {
        Rejection::lacking(Location::new(self.file, span), feature.into())
    }

    /// Appends the statements among `pairs` to `block`.
    pub fn statements(&self, pairs: Pairs, block: &mut Block) -> Built<()> {
        for pair in pairs {
            if !matches!(pair.as_rule(), Rule::colon | Rule::newline | Rule::indent | Rule::EOI) {
                let span = self.span(&pair);
                block.push(Stmt { kind: self.statement(pair)?, span });
            }
        }
        Ok(())
    }

    fn block(&self, pair: Pair) -> Built<Block> {
        let mut block = Vec::new();
        self.statements(pair.into_inner(), &mut block)?;
        Ok(block)
    }

    fn ident(&self, pair: &Pair) -> Ident {
        Ident { name: normalised(pair.as_str()), span: self.span(pair) }
    }

    /// A pair's span, less the blanks that pest skipped in search of more.
    fn span(&self, pair: &Pair) -> Span {
        let span = pair.as_span();
        let start = self.base + span.start();
        Span::new(start, start + span.as_str().trim_ascii_end().len())
    }

    fn mistake(&self, span: Span, message: impl Into<String>) -> Rejection {
        Rejection::syntax(Location::new(self.file, span), message)
    }
}

fn normalised(name: &str) -> CompactString {
    if name.is_ascii() { name.into() } else { name.nfkc().collect() }
}
