//! Clauses such as `else` and `except` that are missing, or cut off from their statement.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::layout::Line;

/// The earlier lines of the same block, nearest first.
fn siblings<'a>(spot: &Spot<'a>) -> impl Iterator<Item = &'a Line> {
    let depth = spot.depth();
    spot.above.iter().rev().take_while(move |line| line.depth >= depth).filter(move |line| line.depth == depth)
}

/// The lines above that are each indented less than all the lines after them, nearest first.
fn open_lines<'a>(spot: &Spot<'a>) -> impl Iterator<Item = &'a Line> {
    let mut depth = usize::MAX;
    spot.above.iter().rev().filter(move |line| {
        let is_open = line.depth < depth;
        depth = depth.min(line.depth);
        is_open
    })
}

pub(super) fn try_without_handler(spot: &Spot) -> Option<Rejection> {
    let mut closed = open_lines(spot).take_while(|line| line.depth >= spot.depth());
    let unfinished = closed.find(|line| spot.opening(line).0 == "try").filter(|_| spot.stuck == 0)?;
    let help = match spot.word(0) {
        "except" | "finally" => format!("Line the `{}` up with its `try`.", spot.word(0)),
        "catch" => "Python says `except`, not `catch`, as in `except ValueError:`.".to_owned(),
        word if spot.is_name(0) && spot.is_mended_by(spot.span(0), "except") => {
            format!("Did you mean `except` in place of `{word}`?")
        }
        _ => "Add `except:` straight after the block, lined up with the `try`.".to_owned(),
    };
    let mistake = spot.mistake(spot.span(0), "a `try` needs an `except` or `finally` block after it");
    let mistake = mistake.python("expected 'except' or 'finally' block");
    Some(mistake.label(spot.at(spot.opening(unfinished).1), "this `try`").help(help))
}

pub(super) fn stranded_clause(spot: &Spot) -> Option<Rejection> {
    let clause = spot.word(spot.stuck);
    let (head, leaders): (&str, &[&str]) = match clause {
        "else" | "elif" if spot.stuck == 0 => ("if", &["if", "elif"]),
        "except" | "finally" if spot.stuck == 0 => ("try", &["try", "except"]),
        _ => return None,
    };
    let leads = |line: &&Line| leaders.contains(&spot.opening(line).0);
    let mistake = |message: String| spot.mistake(spot.span(0), message);
    let keyword = |line: &Line| spot.at(spot.opening(line).1);
    let cut_off = siblings(spot).position(|line| leads(&line));
    let between = cut_off.and_then(|distance| siblings(spot).nth(distance.checked_sub(1)?));
    let misaligned = open_lines(spot).filter(|line| line.depth != spot.depth()).find(leads);
    Some(match (between, misaligned) {
        (Some(last), _) if cut_off == Some(1) && matches!(spot.opening(last).0, "else" | "finally") => {
            let word = spot.opening(last).0;
            mistake(format!("this `{clause}` comes after the `{word}`, which must be last"))
                .label(keyword(last), format!("this ends the `{head}`"))
                .help(match clause {
                    "else" => "An `if` has only one `else`. Use `elif` and a condition for the earlier one.".to_owned(),
                    _ => format!("Move the `{clause}` block above the `{word}`."),
                })
        }
        (Some(line), None) => mistake(format!("this `{clause}` is cut off from its `{head}`"))
            .label(spot.at(spot.extent(line)), format!("this line ends the `{head}`"))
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
pub(super) fn condition_in_case(spot: &Spot) -> Option<Rejection> {
    let is_comparison = matches!(spot.word(spot.stuck), "<" | ">" | "<=" | ">=" | "==" | "!=" | "or");
    let parent = open_lines(spot).find(|line| line.depth < spot.depth())?;
    (is_comparison && spot.word(0) == "case" && spot.opening(parent).0 == "match").then(|| {
        spot.mistake(spot.span(spot.stuck), "a `case` takes a value to match, not a condition")
            .help("For several values, write `case 1 | 2:`. To compare, write `case n if n > 1:`.")
    })
}

/// Something other than a definition under a decorator, or other than a `case` under a `match`.
pub(super) fn needs_definition_or_case(spot: &Spot) -> Option<Rejection> {
    if spot.stuck > 0 {
        return None;
    }
    let parent = open_lines(spot).find(|line| line.depth < spot.depth());
    if let Some(decorator) = spot.above.last().filter(|line| spot.opening(line).0 == "@") {
        let mistake = spot.mistake(spot.span(0), "a decorator must have a `def` or `class` straight under it");
        return Some(mistake.label(spot.at(spot.extent(decorator)), "the decorator").help("Line the two up."));
    }
    parent.filter(|line| spot.opening(line).0 == "match").map(|_| {
        spot.mistake(spot.span(0), "only `case` blocks can stand directly inside a `match`")
            .help("Start the block with a line like `case 1:`. For all other values, write `case _:`.")
    })
}
