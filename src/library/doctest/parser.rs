//! Reads the `>>>` examples in a docstring.

use super::flags::Flags;
use crate::english::is_in_word;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;

const PROMPT: &str = ">>>";
const CONTINUATION: &str = "...";

pub(super) struct Example {
    /// Its position among the docstring's examples.
    pub number: usize,
    /// The line of its prompt in the docstring, counted from 0.
    pub line: usize,
    /// Here and in `expected`, every line ends in a newline.
    pub source: String,
    pub expected: String,
    /// The flags that its comments turn on or off.
    pub switches: Vec<(Flags, bool)>,
}

impl Example {
    /// What follows the calls, if the expected output is a traceback.
    pub fn expected_exception(&self) -> Option<&str> {
        let (header, mut rest) = self.expected.split_once('\n')?;
        if !matches!(header.trim_end(), "Traceback (most recent call last):" | "Traceback (innermost last):") {
            return None;
        }
        while !rest.starts_with(is_in_word) {
            rest = rest.split_once('\n')?.1;
        }
        Some(rest)
    }
}

/// `docstring` has no tabs. `owner` names it in errors.
pub(super) fn parse(docstring: &str, owner: &str) -> Result<Vec<Example>> {
    let margin = docstring.split('\n').filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or(0);
    let lines = docstring.split('\n').map(|line| &line[margin.min(indent_of(line))..]).collect();
    let mut parser = Parser { lines, next: 0, owner };
    let mut examples = Vec::new();
    while parser.next < parser.lines.len() {
        if starts_with(parser.lines[parser.next], PROMPT) {
            examples.extend(parser.example(examples.len())?);
        } else {
            parser.next += 1;
        }
    }
    Ok(examples)
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn starts_with(line: &str, prompt: &str) -> bool {
    line[indent_of(line)..].starts_with(prompt)
}

struct Parser<'a> {
    lines: Vec<&'a str>,
    next: usize,
    owner: &'a str,
}

impl<'a> Parser<'a> {
    /// `None` if the prompt has no code after it.
    fn example(&mut self, number: usize) -> Result<Option<Example>> {
        let (line, indent) = (self.next, indent_of(self.lines[self.next]));
        let mut source = self.code(indent)?;
        while self.peek().is_some_and(|line| starts_with(line, CONTINUATION)) {
            source += &self.code(indent)?;
        }
        let mut expected = String::new();
        while self.peek().is_some_and(|line| indent_of(line) < line.len() && !starts_with(line, PROMPT)) {
            expected.extend([self.take(indent)?, "\n"]);
        }
        // A last `...` with nothing after it adds no line.
        source.truncate(source.strip_suffix("\n\n").map_or(source.len(), |kept| kept.len() + 1));
        let switches = self.switches(&source, line)?;
        let code = source.trim_start_matches(' ').trim_end_matches('\n');
        let has_code = code.contains('\n') || !(code.is_empty() || code.starts_with('#'));
        if !has_code && !switches.is_empty() {
            let complaint = format!(
                "has an option directive on a line with no example: {}",
                quote_str(source.trim_end_matches('\n'))
            );
            return Err(self.error(line, "doctest", &complaint));
        }
        Ok(has_code.then_some(Example { number, line, source, expected, switches }))
    }

    fn peek(&self) -> Option<&'a str> {
        self.lines.get(self.next).copied()
    }

    /// The next line, less the example's indentation.
    fn take(&mut self, indent: usize) -> Result<&'a str> {
        let line = self.lines[self.next];
        self.next += 1;
        if indent_of(line) < indent { Err(self.misaligned(line)) } else { Ok(&line[indent..]) }
    }

    /// What follows the prompt on the next line.
    fn code(&mut self, indent: usize) -> Result<String> {
        let whole = self.lines[self.next];
        let line = self.take(indent)?;
        let (prompt, rest) = line.split_at_checked(PROMPT.len()).unwrap_or((line, ""));
        if !rest.is_empty() && !rest.starts_with(' ') {
            return Err(self.error(
                self.next,
                "docstring",
                &format!("lacks blank after {prompt}: {}", quote_str(whole)),
            ));
        }
        if line.starts_with(' ') {
            Err(self.misaligned(whole))
        } else {
            Ok(format!("{}\n", rest.get(1..).unwrap_or_default()))
        }
    }

    fn switches(&self, source: &str, line: usize) -> Result<Vec<(Flags, bool)>> {
        let words = source.split('\n').filter_map(directive).flat_map(|list| list.split([',', ' ']));
        let switches = words.filter(|word| !word.is_empty()).map(|word| match word.split_at_checked(1) {
            Some((sign @ ("+" | "-"), name)) if let Some(flag) = Flags::named(name) => Ok((flag, sign == "+")),
            _ => Err(self.error(line + 1, "doctest", &format!("has an invalid option: {}", quote_str(word)))),
        });
        switches.collect()
    }

    fn misaligned(&self, line: &str) -> Error {
        self.error(self.next, "docstring", &format!("has inconsistent leading whitespace: {}", quote_str(line)))
    }

    fn error(&self, line: usize, whole: &str, complaint: &str) -> Error {
        value_error(format!("line {line} of the {whole} for {} {complaint}", self.owner))
    }
}

/// What follows `# doctest:`. It must come after the line's last quote, or it may lie inside a string.
fn directive(line: &str) -> Option<&str> {
    let unquoted = line.rsplit(['\'', '"']).next()?;
    unquoted.match_indices('#').find_map(|(at, _)| unquoted[at + 1..].trim_start().strip_prefix("doctest:"))
}
