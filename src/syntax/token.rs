//! The words and symbols of a program. The layout pass and the wording of mistakes work on these.

use crate::source::Span;

#[rustfmt::skip]
pub(crate) const KEYWORDS: [&str; 35] = [
    "if", "for", "while", "def", "else", "elif", "return", "import", "from", "in", "class", "and", "or", "not", "is",
    "try", "except", "finally", "with", "as", "break", "continue", "pass", "global", "nonlocal", "raise", "assert",
    "del", "lambda", "True", "False", "None", "yield", "async", "await",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum TokenKind {
    Name,
    Keyword,
    Number,
    String,
    /// The prefix and opening quotes. Text, bracketed fields and the end follow as tokens of their own.
    FStringStart,
    FStringText,
    FStringEnd,
    Open,
    Close,
    /// An operator or punctuation, including ASCII symbols such as `$` that mean nothing in Python.
    Symbol,
    /// The end of a logical line.
    Newline,
}
