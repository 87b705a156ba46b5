//! Lines that are indented too much, too little, or with the wrong characters.

use super::spot::Spot;
use crate::english::counted;
use crate::source::{Location, Span};
use crate::syntax::{Rejection, RejectionKind};

pub(super) fn unexpected(spot: &Spot) -> Option<Rejection> {
    let previous = spot.above.last();
    let allowed = previous.map_or(0, |line| line.depth + usize::from(spot.opens_block(line)));
    if spot.stuck > 0 || spot.depth() <= allowed || spot.is_evaluated() {
        return None;
    }
    let mistake = Rejection::new(RejectionKind::Indentation, spot.at(spot.margin()), "unexpected indent");
    let mistake = mistake.python("unexpected indent").pointing(amount(spot.file.slice(spot.margin())));
    Some(match previous {
        Some(line) if line.depth > 0 => mistake
            .label(spot.at(line.margin), amount(spot.file.slice(line.margin)))
            .help("Line it up with the line above. Only a line that ends in `:` starts a deeper block."),
        _ => mistake.help("Remove the spaces at its start. Only a line that ends in `:` starts an indented block."),
    })
}

pub(super) fn missing(spot: &Spot) -> Option<Rejection> {
    let header = spot.above.last().filter(|line| spot.opens_block(line))?;
    if spot.stuck > 0 || spot.depth() > header.depth {
        return None;
    }
    let (keyword, keyword_span) = spot.opening(header);
    let statement = match keyword {
        "def" => "function definition".to_owned(),
        "class" => "class definition".to_owned(),
        _ => format!("'{keyword}' statement"),
    };
    let number = spot.file.line(keyword_span.start);
    let message = format!("expected an indented block after the `{keyword}` on line {number}");
    let mistake = Rejection::new(RejectionKind::Indentation, spot.at(spot.span(0)), message)
        .python(format!("expected an indented block after {statement} on line {number}"));
    let placeholder = "If it has nothing to do yet, indent the word `pass` under it: a comment is not enough.";
    let between = &spot.file.text()[spot.extent(header).end as usize..spot.span(0).start as usize];
    let holds_comment = between.lines().skip(1).any(|line| line.starts_with([' ', '\t']) && line.contains('#'));
    Some(match spot.word(0) {
        "" => mistake.help(placeholder),
        "def" if keyword == "class" && spot.word(3) == "self" => mistake
            .label(spot.at(spot.extent(header)), "this starts a block")
            .help("A method belongs inside its class. Indent the `def`, and the lines under it."),
        "else" | "elif" | "except" | "finally" | "def" | "class" => {
            mistake.label(spot.at(spot.extent(header)), "this block is empty").help(placeholder)
        }
        _ if holds_comment => mistake
            .label(spot.at(spot.extent(header)), "this block has only a comment")
            .help(format!("Indent the lines that belong to the `{keyword}`. {placeholder}")),
        _ => mistake
            .label(spot.at(spot.extent(header)), "this starts a block")
            .help(format!("Indent the lines that belong to the `{keyword}` further than the `{keyword}` itself.")),
    })
}

/// `outer` and `inner` are the margins of the open blocks on either side of this line's.
pub(super) fn uneven(place: Location, outer: Span, inner: Span) -> Rejection {
    let file = place.file.clone();
    let [own, less, more] = [place.span, outer, inner].map(|margin| amount(file.slice(margin)));
    Rejection::new(RejectionKind::Indentation, place, "this line's indent does not match any block above it")
        .python("unindent does not match any outer indentation level")
        .pointing(own)
        .label(Location::new(&file, inner), more.clone())
        .help(format!("Give it {more} to stay in the block above, or {less} to leave that block."))
}

pub(super) fn mixed(place: Location, above: Span) -> Rejection {
    let file = place.file.clone();
    let own = amount(file.slice(place.span));
    Rejection::new(RejectionKind::Tab, place, "tabs and spaces are mixed in the indentation")
        .python("inconsistent use of tabs and spaces in indentation")
        .pointing(own)
        .label(Location::new(&file, above), amount(file.slice(above)))
        .help("They look alike, but Python tells them apart. Delete the indents and type them again with spaces only.")
}

/// Such as "1 tab and 2 spaces".
fn amount(margin: &str) -> String {
    let count = |blank: char, noun: &str| match margin.matches(blank).count() {
        0 => None,
        count => Some(counted(count, noun)),
    };
    let parts: Vec<String> = [count('\t', "tab"), count(' ', "space")].into_iter().flatten().collect();
    if parts.is_empty() { "no indent".to_owned() } else { parts.join(" and ") }
}
