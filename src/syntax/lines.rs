//! What the syntax tree does not keep: a file's comments, and how many of its lines hold code.

use super::scanner::scan;
use super::token::TokenKind;
use crate::source::SourceFile;

/// The words of each comment that has any.
pub(crate) fn comments(file: &SourceFile) -> Vec<&str> {
    let (text, (tokens, _)) = (file.text(), scan(file.text()));
    let starts = [0].into_iter().chain(tokens.iter().map(|token| token.span.end as usize));
    let ends = tokens.iter().map(|token| token.span.start as usize).chain([text.len()]);
    let gaps = starts.zip(ends).filter_map(|(start, end)| text.get(start..end));
    let comments = gaps.flat_map(str::lines).filter_map(|line| line.split_once('#'));
    comments.map(|(_, words)| words.trim_matches('#').trim()).filter(|words| !words.is_empty()).collect()
}

/// A docstring is no code, and what follows a `;` is another line.
pub(crate) fn lines_of_code(file: &SourceFile) -> usize {
    let (tokens, _) = scan(file.text());
    let statements = tokens.split(|token| token.kind == TokenKind::Newline || file.slice(token.span) == ";");
    let code = statements.filter(|tokens| tokens.iter().any(|token| token.kind != TokenKind::String));
    code.map(|tokens| tokens.chunk_by(|one, next| file.line(one.span.start) == file.line(next.span.start)).count())
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_code_are_told_apart() {
        let file = SourceFile::new("a.py", "# one\n'''Doc\n# no'''\n\nf('#f00',  ## two\n  2); g()\n#\n# three");
        assert_eq!(comments(&file), ["one", "two", "three"]);
        assert_eq!(lines_of_code(&file), 3);
    }
}
