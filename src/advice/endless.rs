//! Advice for a painter's loop that does not end.

use crate::analysis::painter;
use crate::english::words;
use crate::source::Location;

pub(crate) const FOR_ANY_LOOP: &str = "Check that every turn of the loop brings it closer to its end.";

/// The actions after which a painter may give another answer to `question`. The usual one comes first.
pub(crate) fn actions_that_change(question: &str) -> &'static [&'static str] {
    match question {
        "can_move" => &["move", "turn_left"],
        "is_on_bucket" => &["take_paint", "move"],
        "is_on_paint" | "get_color" => &["move", "paint", "scrape_paint"],
        "has_paint" | "get_my_paint" => &["paint", "take_paint", "set_paint"],
        "get_x" | "get_y" => &["move"],
        "get_direction" | "is_facing_north" | "is_facing_east" | "is_facing_south" | "is_facing_west" => &["turn_left"],
        _ => &[],
    }
}

pub(crate) fn for_same_answer(question: &str) -> String {
    let calls = Vec::from_iter(actions_that_change(question).iter().take(2).map(|action| format!("`{action}()`")));
    format!(
        "`{question}()` gives the same answer every time. Check that {} is indented inside the loop, and that each turn reaches it.",
        calls.join(" or ")
    )
}

/// What keeps the loop at `header` going, if that is known, and what to try.
pub(crate) fn for_endless_painter(header: &Location, has_moved: bool) -> (Option<&'static str>, String) {
    let code = header.file.slice(header.span);
    let question = words(code).find(|word| painter::method(word).is_some() && !actions_that_change(word).is_empty());
    // `while not p.is_on_bucket():` is a search, and `while p.is_on_bucket():` empties the bucket.
    let needs_move =
        |question| actions_that_change(question)[0] == "move" || question == "is_on_bucket" && code.contains("not ");
    match question {
        None if code.ends_with("True") => {
            (None, "`while True` only ends at a `break`. Add one, or loop on a question such as `can_move()`.".into())
        }
        Some(question) if !needs_move(question) => (None, for_same_answer(question)),
        None => (None, FOR_ANY_LOOP.into()),
        _ if has_moved => (
            Some("the painter keeps going round"),
            "Check that the painter can get to where the loop should stop.".into(),
        ),
        _ => (
            Some("the painter never moves"),
            "Check that `move()` is indented inside the loop, and that each turn reaches it.".into(),
        ),
    }
}
