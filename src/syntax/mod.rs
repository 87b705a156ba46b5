//! From text to an AST: the scanner, the layout pass, the pest parse, and the wording of syntax mistakes.

pub(crate) mod ast;
mod build;
mod fault;
mod grammar;
mod layout;
mod lines;
mod mistakes;
mod nesting;
mod rejection;
mod scanner;
#[cfg(test)]
mod tests;
mod text;
mod token;
pub(crate) mod visit;

use std::sync::Arc;

use build::Builder;
use grammar::Rule;
use layout::Layout;
pub(crate) use lines::{comments, lines_of_code};
pub(crate) use rejection::{Rejection, RejectionKind};
pub(crate) use text::{documentation, unparse};
pub(crate) use token::KEYWORDS;

use crate::source::SourceFile;

/// Parses a whole file. Deeply nested source needs the stack that [`crate::source::with_deep_stack`] gives.
pub(crate) fn parse(file: &Arc<SourceFile>) -> Result<ast::Module, Rejection> {
    let layout = Layout::of(file.text());
    mistakes::check_layout(file, &layout, Rule::file)?;
    let mut body = Ok(Vec::new());
    for chunk in layout.chunks() {
        let pairs = grammar::parse(Rule::file, &layout, chunk.clone())
            .map_err(|offset| mistakes::explain(file, &layout, Rule::file, offset))?;
        // Parsing goes on after something unsupported, since a real mistake further down matters more.
        if let Ok(statements) = &mut body {
            match Builder::new(file, chunk.start).statements(pairs, statements) {
                Err(rejection) if rejection.kind == RejectionKind::Unsupported => body = Err(rejection),
                built => built?,
            }
        }
    }
    Ok(ast::Module { body: body? })
}

/// Parses the argument of `eval`.
pub(crate) fn parse_expression(file: &Arc<SourceFile>) -> Result<ast::Expr, Rejection> {
    let layout = Layout::of(file.text());
    mistakes::check_layout(file, &layout, Rule::evaluated)?;
    let pairs = grammar::parse(Rule::evaluated, &layout, 0..layout.text.len())
        .map_err(|offset| mistakes::explain(file, &layout, Rule::evaluated, offset))?;
    Builder::new(file, 0).value(&mut pairs.into())
}
