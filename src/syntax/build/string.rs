//! Builds strings, bytes and f-strings, joining literals that stand side by side.

use super::children::Children;
use super::escape::Style;
use super::{Builder, Built};
use crate::source::Span;
use crate::syntax::ast::{Conversion, ExprKind, FStringPart};
use crate::syntax::grammar::{Pair, Rule};

/// The parts of an f-string so far, and the text since the last field.
#[derive(Default)]
struct Parts {
    finished: Vec<FStringPart>,
    text: String,
    text_span: Option<Span>,
}

impl Parts {
    fn end_text(&mut self) {
        if let Some(span) = self.text_span.take().filter(|_| !self.text.is_empty()) {
            self.finished.push(FStringPart::Text(std::mem::take(&mut self.text), span));
        }
    }

    /// The text so far, for adding what is written at `span`.
    fn text_up_to(&mut self, span: Span) -> &mut String {
        self.text_span = Some(self.text_span.unwrap_or(span).to(span));
        &mut self.text
    }

    fn finish(mut self) -> Vec<FStringPart> {
        self.end_text();
        self.finished
    }
}

impl Builder<'_> {
    pub(super) fn strings(&self, pair: Pair) -> Built<ExprKind> {
        let mut parts = Parts::default();
        let (mut is_bytes, mut is_formatted) = (None, false);
        for literal in pair.into_inner() {
            let (written, span) = (literal.as_str(), self.span(&literal));
            let quoted = written.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
            let style = Style::of(&written[..written.len() - quoted.len()]);
            if *is_bytes.get_or_insert(style.bytes) != style.bytes {
                let mistake = self.mistake(span, "bytes and text cannot be joined");
                return Err(mistake
                    .python("cannot mix bytes and nonbytes literals")
                    .help("Put `b` before both or neither."));
            }
            if style.bytes && !quoted.is_ascii() {
                return Err(self
                    .mistake(span, "a bytes literal can hold only ASCII characters")
                    .python("bytes can only contain ASCII literal characters")
                    .help("Remove the `b`, and call `.encode()` on the string."));
            }
            if style.formatted {
                is_formatted = true;
                self.fstring_parts(Children::after_keyword(literal), style, &mut parts)?;
            } else {
                let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
                let inside = Span { start: span.end - quoted.len() as u32 + quotes, end: span.end - quotes };
                self.decode(inside, style, parts.text_up_to(span))?;
            }
        }
        Ok(match is_bytes {
            Some(true) => ExprKind::Bytes(parts.text.chars().map(|character| character as u8).collect()),
            _ if is_formatted => ExprKind::FString(parts.finish()),
            _ => ExprKind::Str(parts.text),
        })
    }

    fn fstring_parts(&self, pairs: Children, style: Style, parts: &mut Parts) -> Built<()> {
        for pair in pairs {
            match pair.as_rule() {
                Rule::field => self.field(pair, style, parts)?,
                _ => {
                    let span = Span::new(self.base + pair.as_span().start(), self.base + pair.as_span().end());
                    self.decode(span, style, parts.text_up_to(span))?;
                }
            }
        }
        Ok(())
    }

    fn field(&self, pair: Pair, style: Style, parts: &mut Parts) -> Built<()> {
        let span = self.span(&pair);
        let mut children = Children::of(pair);
        let value = Box::new(self.value(&mut children)?);
        let echoes = children.accept(Rule::equals);
        let (conversion, spec) = (children.optional(Rule::conversion), children.optional(Rule::spec));
        if echoes {
            let brace = children.required();
            let end = self.span(conversion.as_ref().or(spec.as_ref()).unwrap_or(&brace)).start;
            let echo = Span { start: span.start + 1, end };
            parts.text_up_to(echo).push_str(self.file.slice(echo));
        }
        let conversion = match conversion {
            Some(pair) => Some(self.conversion(&pair)?),
            None => (echoes && spec.is_none()).then_some(Conversion::Repr),
        };
        let (mut spec_parts, colon) = (Parts::default(), spec.as_ref().map(|spec| self.span(spec).start));
        if let Some(spec) = spec {
            self.fstring_parts(Children::of(spec), style, &mut spec_parts)?;
        }
        parts.end_text();
        parts.finished.push(FStringPart::Field { value, conversion, spec: spec_parts.finish(), span, colon });
        Ok(())
    }

    fn conversion(&self, pair: &Pair) -> Built<Conversion> {
        match &pair.as_str()[1..] {
            "s" => Ok(Conversion::Str),
            "r" => Ok(Conversion::Repr),
            "a" => Ok(Conversion::Ascii),
            other => Err(self
                .mistake(self.span(pair), format!("an f-string has no conversion `!{other}`"))
                .python(format!("f-string: invalid conversion character '{other}': expected 's', 'r', or 'a'"))
                .help("Use `!r`, `!s` or `!a`. A format such as `.2f` goes after a `:`.")),
        }
    }
}
