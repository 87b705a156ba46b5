//! The lines of one file that a diagnostic shows, made safe to print and cut to a readable width.

use std::collections::BTreeSet;
use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::printable::visible;
use super::{Label, SourceFile, printable};

/// Lines shown above and below a labelled one.
pub(super) const CONTEXT_LINES: usize = 1;
/// A longer line is cut, keeping `LEAD` characters before the label.
const MAX_CHARACTERS: usize = 110;
const LEAD: usize = 40;
const TAB: &str = "    ";

#[derive(Debug)]
pub(super) struct Excerpt {
    name: String,
    /// The lines that are not shown are empty, so that the others keep their numbers.
    text: String,
    /// Each label's place in `text`, with its column in the real file.
    labels: Vec<(LabeledSpan, usize)>,
}

impl Excerpt {
    /// The first of `labels` is the main one. A label that covers several lines is cut to its first.
    pub fn new(file: &SourceFile, labels: &[&Label]) -> Self {
        let around = |line: usize| line.saturating_sub(CONTEXT_LINES).max(1)..=line + CONTEXT_LINES;
        let shown: BTreeSet<usize> = labels.iter().flat_map(|label| around(label.location.line())).collect();
        let name = printable(file.name()).replace('\n', "␊");
        let mut excerpt = Self { name, text: String::new(), labels: Vec::new() };
        let mut next = 1;
        for number in shown {
            let Some(line) = file.line_span(number) else { break };
            excerpt.text.extend(std::iter::repeat_n('\n', number - next));
            let here: Vec<_> = labels.iter().enumerate().filter(|(_, label)| label.location.line() == number).collect();
            if line.start as usize == file.text().len() && here.is_empty() {
                break;
            }
            excerpt.push_line(file.slice(line), line.start, &here);
            next = number + 1;
        }
        excerpt
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().map(|(label, _)| label.clone())
    }

    fn push_line(&mut self, line: &str, line_start: u32, labels: &[(usize, &&Label)]) {
        let within = |offset: u32| line.floor_char_boundary(offset.saturating_sub(line_start) as usize);
        let window = window(line, labels.first().map_or(0, |(_, label)| within(label.location.span.start)));
        if window.start > 0 {
            self.text.push('…');
        }
        let base = self.text.len();
        let shown_at = |offset: usize| base + shown(&line[window.start..offset.min(window.end)]).len();
        for (rank, label) in labels {
            let start = within(label.location.span.start);
            if (window.start..=window.end).contains(&start) {
                let end = within(label.location.span.end).max(start);
                let text = (!label.text.is_empty()).then(|| printable(&label.text).into_owned());
                let span = shown_at(start)..shown_at(end);
                let placed = match rank {
                    0 => LabeledSpan::new_primary_with_span(text, span),
                    _ => LabeledSpan::new_with_span(text, span),
                };
                self.labels.push((placed, line[..start].chars().count()));
            }
        }
        self.text.push_str(&shown(&line[window.clone()]));
        self.text.push_str(if window.end < line.len() { "…\n" } else { "\n" });
    }
}

/// The part of `line` to show so that `focus` is seen.
fn window(line: &str, focus: usize) -> Range<usize> {
    let end_from = |start: usize| line[start..].char_indices().nth(MAX_CHARACTERS).map(|(at, _)| start + at);
    if end_from(0).is_none() {
        return 0..line.len();
    }
    let start = line[..focus].char_indices().nth_back(LEAD).map_or(0, |(at, _)| at);
    start..end_from(start).unwrap_or(line.len())
}

fn shown(text: &str) -> String {
    text.chars().map(visible).collect::<String>().replace('\t', TAB)
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let read = self.text.read_span(span, before, after)?;
        // miette asks for a label without context to fill in the header, and would count its column in bytes.
        let label = self.labels.iter().find(|(label, _)| before == 0 && label.inner() == span);
        let column = label.map_or(read.column(), |(_, column)| *column);
        let (name, line) = (self.name.clone(), read.line());
        Ok(Box::new(MietteSpanContents::new_named(name, read.data(), *read.span(), line, column, read.line_count())))
    }
}
