//! Turns a diagnostic into text for the terminal, through miette.

use std::fmt::{self, Write};
use std::sync::Arc;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use super::excerpt::{CONTEXT_LINES, Excerpt};
use super::{Diagnostic, Label, Severity, printable};

const INDENT: &str = "  ";

impl Diagnostic {
    /// The heading, the source lines, the notes and the help. The text ends in a newline.
    pub fn render(&self, colour: bool) -> String {
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let help_style = theme.styles.help;
        // Wrapping is left to the terminal, so that code in a message can be copied in one piece.
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_links(false)
            .with_wrap_lines(false)
            .with_context_lines(CONTEXT_LINES);
        let mut excerpts = self.excerpts().into_iter();
        let mut text =
            Report { heading: self.heading(), severity: self.severity, excerpt: excerpts.next() }.draw(&handler);
        for excerpt in excerpts {
            text += &Report { heading: String::new(), severity: self.severity, excerpt: Some(excerpt) }.draw(&handler);
        }
        for line in self.notes.iter().flat_map(|note| note.lines()) {
            let _ = writeln!(text, "{}", format!("{INDENT}{line}").trim_end());
        }
        if let Some(help) = &self.help {
            let help = printable(help).replace('\n', "\n        ");
            let _ = writeln!(text, "{INDENT}{} {help}", help_style.style("help:"));
        }
        text
    }

    /// Writes it to stderr. If that fails, there is nowhere left to say so.
    pub fn report(&self, colour: bool) {
        use std::io::Write;
        let _ = anstream::AutoStream::always(std::io::stderr()).write_all(self.render(colour).as_bytes());
    }

    /// One plain line: `file:line: Title: message`.
    pub fn summary(&self) -> String {
        let place = self.location().map(|location| format!("{location}: ")).unwrap_or_default();
        format!("{}{}", printable(&place), self.heading()).replace('\n', " ")
    }

    fn heading(&self) -> String {
        let separator = if self.message.is_empty() { "" } else { ": " };
        format!("{}{separator}{}", printable(&self.title), printable(&self.message))
    }

    /// One excerpt for each file that has a label.
    fn excerpts(&self) -> Vec<Excerpt> {
        let mut by_file: Vec<Vec<&Label>> = Vec::new();
        for label in &self.labels {
            match by_file.iter_mut().find(|labels| Arc::ptr_eq(&labels[0].location.file, &label.location.file)) {
                Some(labels) => labels.push(label),
                None => by_file.push(vec![label]),
            }
        }
        by_file.iter().map(|labels| Excerpt::new(&labels[0].location.file, labels)).collect()
    }
}

/// What miette draws in one go: a heading over the lines of one file.
#[derive(Debug)]
struct Report {
    heading: String,
    severity: Severity,
    excerpt: Option<Excerpt>,
}

impl Report {
    fn draw(&self, handler: &GraphicalReportHandler) -> String {
        let mut text = String::new();
        match handler.render_report(&mut text, self) {
            Ok(()) => text.trim_start_matches('\n').lines().flat_map(|line| [line.trim_end(), "\n"]).collect(),
            Err(fmt::Error) => format!("{INDENT}{}\n", self.heading),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.heading)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.as_ref()?.labels()))
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::source::{Diagnostic, Location, SourceFile, Span};

    fn place(name: &str, text: &str, part: &str) -> Location {
        let start = text.find(part).expect("the part is in the text");
        Location::new(&SourceFile::new(name, text), Span::new(start, start + part.len()))
    }

    #[test]
    fn labels_in_two_files_then_notes_and_help() {
        let diagnostic = Diagnostic::error("NameError", "name 'p' is not defined")
            .label(place("custom.py", "def go():\n    p.move()\n", "p"), "used here")
            .label(place("main.py", "import custom\n\n\nq = Painter()\n", "q"), "made here")
            .note("called from main.py:5\n. #")
            .help("Pass the painter in.");
        assert_snapshot!(diagnostic.render(false));
        assert_eq!(diagnostic.summary(), "custom.py:2: NameError: name 'p' is not defined");
    }

    #[test]
    fn columns_allow_for_tabs_accents_and_emoji() {
        let text = "if x:\n\tprint('é🎨',\toops)\n";
        assert_snapshot!(Diagnostic::warning("look").label(place("main.py", text, "oops"), "").render(false));
    }

    #[test]
    fn a_long_line_is_cut_around_the_label() {
        let text = format!("x = {}oops{}", "1 + ".repeat(500), " + 1".repeat(500));
        assert_snapshot!(Diagnostic::error("NameError", "").label(place("main.py", &text, "oops"), "").render(false));
    }

    #[test]
    fn escape_sequences_never_reach_the_terminal() {
        let location = place("\x1b[2J.py", "x = '\x1b[31m'", "x");
        let diagnostic = Diagnostic::error("\x1b", "\x1b]0;title").label(location, "\x1b").help("\x1b");
        assert!(!diagnostic.render(false).contains('\x1b'));
        assert!(!diagnostic.summary().contains('\x1b'));
    }

    #[test]
    fn a_label_may_stand_at_the_end_of_the_file() {
        for text in ["", "x", "x\n"] {
            let end = Location::new(&SourceFile::new("main.py", text), Span::new(text.len(), text.len()));
            let header = end.to_string();
            assert!(Diagnostic::error("SyntaxError", "").label(end, "here").render(false).contains(&header));
        }
    }
}
