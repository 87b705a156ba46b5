//! The place where the grammar got stuck, with the questions that readers ask about it.

use std::sync::Arc;

use crate::source::{Location, SourceFile, Span};
use crate::syntax::Rejection;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::layout::{Layout, Line};
use crate::syntax::token::{Token, TokenKind};

/// Longer code is not repeated in a message.
const QUOTABLE_BYTES: usize = 70;

const BLOCK_KEYWORDS: [&str; 11] =
    ["if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally", "with"];

/// Indexes count the tokens of the logical line. One that is out of range stands for an empty token at its end.
pub(super) struct Spot<'a> {
    pub file: &'a Arc<SourceFile>,
    layout: &'a Layout,
    rule: Rule,
    /// The logical lines before this one.
    pub above: &'a [Line],
    /// `None` when the file ended too soon.
    line: Option<&'a Line>,
    tokens: &'a [Token],
    /// The token that does not fit.
    pub stuck: usize,
    /// The token before it.
    pub before: usize,
}

impl<'a> Spot<'a> {
    /// Gives `None` if the file has no tokens.
    pub fn new(file: &'a Arc<SourceFile>, layout: &'a Layout, rule: Rule, offset: usize) -> Option<Self> {
        layout.tokens.first()?;
        let token = layout.tokens.partition_point(|token| token.span.end as usize <= offset);
        let (above, rest) = layout.lines.split_at(layout.lines.partition_point(|line| line.tokens.end <= token));
        let line = rest.first();
        let range = line.map_or(token..token, |line| line.tokens.clone());
        let stuck = token - range.start;
        Some(Self {
            file,
            layout,
            rule,
            above,
            line,
            tokens: &layout.tokens[range],
            stuck,
            before: stuck.wrapping_sub(1),
        })
    }

    /// Whether this is the argument of `eval`.
    pub fn is_evaluated(&self) -> bool {
        self.rule == Rule::evaluated
    }

    pub fn is_followed_by_block(&self) -> bool {
        self.below().is_some_and(|next| next.depth > self.depth())
    }

    /// The first word of the next line.
    pub fn word_below(&self) -> &'a str {
        self.below().map_or("", |line| self.opening(line).0)
    }

    fn below(&self) -> Option<&'a Line> {
        self.layout.lines.get(self.above.len() + 1)
    }

    pub fn depth(&self) -> usize {
        self.line.map_or(0, |line| line.depth)
    }

    pub fn margin(&self) -> Span {
        self.line.map_or_else(|| self.span(0), |line| line.margin)
    }

    /// The index of the line's end.
    pub fn end(&self) -> usize {
        self.tokens.iter().take_while(|token| token.kind != TokenKind::Newline).count()
    }

    pub fn kind(&self, index: usize) -> TokenKind {
        self.tokens.get(index).map_or(TokenKind::Newline, |token| token.kind)
    }

    pub fn word(&self, index: usize) -> &'a str {
        self.file.slice(self.span(index))
    }

    /// The end of the line is the point just after its last token, before any comment.
    pub fn span(&self, index: usize) -> Span {
        if self.kind(index) != TokenKind::Newline {
            return self.tokens[index].span;
        }
        let tokens = if self.tokens.is_empty() { &self.layout.tokens } else { self.tokens };
        let end = tokens.iter().rfind(|token| token.kind != TokenKind::Newline).map_or(0, |token| token.span.end);
        Span { start: end, end }
    }

    pub fn spans(&self, first: usize, last: usize) -> Span {
        self.span(first).to(self.span(last))
    }

    /// The point just after a token.
    pub fn after(&self, index: usize) -> Span {
        Span { start: self.span(index).end, ..self.span(index) }
    }

    /// The point where the stuck token starts.
    pub fn before_stuck(&self) -> Span {
        Span { end: self.span(self.stuck).start, ..self.span(self.stuck) }
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.kind(index) == TokenKind::Name
    }

    /// Whether a token inside brackets is first on its line, with just the indent that a new statement would have.
    pub fn starts_line_of_block(&self, index: usize) -> bool {
        let before = &self.file.text()[..self.span(index).start as usize];
        before.rsplit_once('\n').is_some_and(|(_, indent)| indent == self.file.slice(self.margin()))
    }

    /// Whether nothing stands between a token and the next.
    pub fn touches_next(&self, index: usize) -> bool {
        self.span(index).end == self.span(index.wrapping_add(1)).start
    }

    pub fn starts_value(&self, index: usize) -> bool {
        use TokenKind::{FStringStart, Name, Number, Open, String};
        matches!(self.kind(index), Name | Number | String | FStringStart | Open) || self.is_constant(index)
    }

    pub fn ends_value(&self, index: usize) -> bool {
        use TokenKind::{Close, FStringEnd, Name, Number, String};
        matches!(self.kind(index), Name | Number | String | FStringEnd | Close) || self.is_constant(index)
    }

    pub fn is_between_values(&self) -> bool {
        self.ends_value(self.before) && self.starts_value(self.stuck)
    }

    /// Whether an earlier line has this word in it.
    pub fn is_used_above(&self, word: &str) -> bool {
        let earlier = &self.layout.tokens[..self.above.last().map_or(0, |line| line.tokens.end)];
        earlier.iter().any(|token| self.file.slice(token.span) == word)
    }

    fn is_constant(&self, index: usize) -> bool {
        matches!(self.word(index), "True" | "False" | "None")
    }

    /// Whether the line starts with a keyword that opens a block.
    pub fn is_header(&self) -> bool {
        let is_soft = matches!(self.word(0), "match" | "case") && self.starts_value(1) && !self.touches_next(0);
        is_soft || BLOCK_KEYWORDS.contains(&self.word(0))
    }

    /// The innermost bracket that is open at the stuck token.
    pub fn bracket(&self) -> Option<usize> {
        let mut closed = 0;
        (0..self.stuck).rev().find(|&index| {
            closed += i32::from(self.kind(index) == TokenKind::Close) - i32::from(self.kind(index) == TokenKind::Open);
            closed < 0
        })
    }

    /// The first token that reads `word`.
    pub fn find(&self, word: &str) -> Option<usize> {
        (0..self.tokens.len()).find(|&index| self.word(index) == word)
    }

    /// The first word of another line, and its span.
    pub fn opening(&self, line: &Line) -> (&'a str, Span) {
        let span = self.layout.tokens[line.tokens.start].span;
        (self.file.slice(span), span)
    }

    /// Another line without its indentation or comment.
    pub fn extent(&self, line: &Line) -> Span {
        self.opening(line).1.to(self.layout.tokens[line.tokens.end - 2].span)
    }

    pub fn opens_block(&self, line: &Line) -> bool {
        self.file.slice(self.layout.tokens[line.tokens.end - 2].span) == ":"
    }

    /// Whether the grammar would get through this line if `span` read `replacement`.
    pub fn is_mended_by(&self, span: Span, replacement: &str) -> bool {
        let start = self.layout.chunks().iter().map(|chunk| chunk.start as u32).rfind(|&start| start <= span.start);
        let whole = Span { start: start.unwrap_or(0), end: self.span(self.end()).end };
        let mended = Layout::of(&self.edited(whole, span, replacement));
        mended.fault.is_none() && grammar::first_failure(self.rule, &mended).is_none_or(|at| at >= mended.text.len())
    }

    /// Whether the line would be right if it started with `keyword`.
    pub fn could_start_with(&self, keyword: &str) -> bool {
        self.is_mended_by(self.span(0), &format!("{keyword} {}", self.word(0)))
    }

    /// `advice` as a sentence, ending in the mended line if that is short and right.
    pub fn advise(&self, advice: &str, span: Span, replacement: &str) -> String {
        let mended = self.edited(self.spans(0, self.end()), span, replacement);
        if is_quotable(&mended) && self.is_mended_by(span, replacement) {
            format!("{advice}, like this: `{}`.", mended.trim())
        } else {
            format!("{advice}.")
        }
    }

    fn edited(&self, whole: Span, part: Span, replacement: &str) -> String {
        let (head, tail) = (Span { end: part.start, ..whole }, Span { start: part.end, ..whole });
        [self.file.slice(head), replacement, self.file.slice(tail)].concat()
    }

    /// The code at `span`, or `...` if it is too long to repeat.
    pub fn quote(&self, span: Span) -> &'a str {
        Some(self.file.slice(span)).filter(|code| is_quotable(code)).unwrap_or("...")
    }

    pub fn at(&self, span: Span) -> Location {
        Location::new(self.file, span)
    }

    pub fn mistake(&self, span: Span, message: impl Into<String>) -> Rejection {
        Rejection::syntax(self.at(span), message)
    }
}

fn is_quotable(code: &str) -> bool {
    code.len() <= QUOTABLE_BYTES && !code.contains(['\n', '`'])
}
