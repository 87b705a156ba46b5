//! Clauses such as `else` and `except` that are missing, or cut off from their statement.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::layout::Line;

/// The earlier lines of the same block, nearest first.
fn siblings<'a>(site: &Site<'a>) -> impl Iterator<Item = &'a Line> {
    let depth = site.depth();
    site.above.iter().rev().take_while(move |line| line.depth >= depth).filter(move |line| line.depth == depth)
}

/// The lines above that are each indented less than all the lines after them, nearest first.
fn open_lines<'a>(site: &Site<'a>) -> impl Iterator<Item = &'a Line> {
    let mut depth = usize::MAX;
    site.above.iter().rev().filter(move |line| {
        let is_open = line.depth < depth;
        depth = depth.min(line.depth);
        is_open
    })
}

pub(super) fn try_without_handler(site: &Site) -> Option<Rejection> {
    let mut closed = open_lines(site).take_while(|line| line.depth >= site.depth());
    let unfinished = closed.find(|line| site.opening(line).0 == "try").filter(|_| site.stuck == 0)?;
    let help = match site.word(0) {
        "except" | "finally" => format!("Line the `{}` up with its `try`.", site.word(0)),
        "catch" => "Python says `except`, not `catch`, as in `except ValueError:`.".to_owned(),
        word if site.is_name(0) && site.is_mended_by(site.span(0), "except") => {
            format!("Did you mean `except` in place of `{word}`?")
        }
        _ => "Add `except:` straight after the block, lined up with the `try`.".to_owned(),
    };
    let mistake = site.mistake(site.span(0), "a `try` needs an `except` or `finally` block after it");
    let mistake = mistake.python("expected 'except' or 'finally' block");
    Some(mistake.label(site.at(site.opening(unfinished).1), "this `try`").help(help))
}

pub(super) fn stranded_clause(site: &Site) -> Option<Rejection> {
    let clause = site.word(site.stuck);
    let (head, leaders): (&str, &[&str]) = match clause {
        "else" | "elif" if site.stuck == 0 => ("if", &["if", "elif"]),
        "except" | "finally" if site.stuck == 0 => ("try", &["try", "except"]),
        _ => return None,
    };
    let leads = |line: &&Line| leaders.contains(&site.opening(line).0);
    let mistake = |message: String| site.mistake(site.span(0), message);
    let keyword = |line: &Line| site.at(site.opening(line).1);
    let cut_off = siblings(site).position(|line| leads(&line));
    let between = cut_off.and_then(|distance| siblings(site).nth(distance.checked_sub(1)?));
    let misaligned = open_lines(site).filter(|line| line.depth != site.depth()).find(leads);
    Some(match (between, misaligned) {
        (Some(last), _) if cut_off == Some(1) && matches!(site.opening(last).0, "else" | "finally") => {
            let word = site.opening(last).0;
            mistake(format!("this `{clause}` comes after the `{word}`, which must be last"))
                .label(keyword(last), format!("this ends the `{head}`"))
                .help(match clause {
                    "else" => "An `if` has only one `else`. Use `elif` and a condition for the earlier one.".to_owned(),
                    _ => format!("Move the `{clause}` block above the `{word}`."),
                })
        }
        (Some(line), None) => mistake(format!("this `{clause}` is cut off from its `{head}`"))
            .label(site.at(site.extent(line)), format!("this line ends the `{head}`"))
            .help(format!(
                "Indent that line so that it is inside the `{head}`, or move it below the `{clause}` block."
            )),
        (_, Some(line)) => mistake(format!("this `{clause}` is not lined up with its `{head}`"))
            .label(keyword(line), "it should start in this column")
            .help(format!("Give the `{clause}` the same indent as the `{head}`, and indent the lines under both.")),
        (None, None) => mistake(format!("this `{clause}` has no `{head}` before it")).help(format!(
            "Start with `{head}`. The `{clause}` comes straight after that block, with the same indent."
        )),
    })
}

/// `case > 1:`
pub(super) fn condition_in_case(site: &Site) -> Option<Rejection> {
    let is_comparison = matches!(site.word(site.stuck), "<" | ">" | "<=" | ">=" | "==" | "!=" | "or");
    let parent = open_lines(site).find(|line| line.depth < site.depth())?;
    (is_comparison && site.word(0) == "case" && site.opening(parent).0 == "match").then(|| {
        site.mistake(site.span(site.stuck), "a `case` takes a value to match, not a condition")
            .help("For several values, write `case 1 | 2:`. To compare, write `case n if n > 1:`.")
    })
}

/// Something other than a definition under a decorator, or other than a `case` under a `match`.
pub(super) fn needs_definition_or_case(site: &Site) -> Option<Rejection> {
    if site.stuck > 0 {
        return None;
    }
    let parent = open_lines(site).find(|line| line.depth < site.depth());
    if let Some(decorator) = site.above.last().filter(|line| site.opening(line).0 == "@") {
        let mistake = site.mistake(site.span(0), "a decorator must have a `def` or `class` straight under it");
        return Some(mistake.label(site.at(site.extent(decorator)), "the decorator").help("Line the two up."));
    }
    parent.filter(|line| site.opening(line).0 == "match").map(|_| {
        site.mistake(site.span(0), "only `case` blocks can stand directly inside a `match`")
            .help("Start the block with a line like `case 1:`. For all other values, write `case _:`.")
    })
}
