//! Text that came along when code was copied from a prompt, a chat or a numbered listing.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) fn not_code(spot: &Spot) -> Option<Rejection> {
    let line = spot.file.slice(spot.spans(0, spot.end()));
    let is_numbered = spot.kind(0) == TokenKind::Number && spot.stuck == 1 && !spot.touches_next(0);
    let (last, message, help) = match (spot.word(0), spot.word(1)) {
        (">>", ">") => (1, "`>>>` is the prompt of Python's console, not code", "Delete it and the space after it."),
        ("...", _) if spot.stuck == 1 => {
            (0, "this `...` is the prompt of Python's console, not code", "Delete it and the space after it.")
        }
        ("Traceback", "(") => {
            (spot.end(), "this is an error message, not code", "Delete it, and the lines that came with it.")
        }
        ("In", "[") if spot.word(4) == ":" => (4, "this is a notebook's prompt, not code", "Delete it."),
        _ if line.starts_with("```") => {
            (spot.end(), "this line marks code in a chat or web page, but is not code", "Delete the line.")
        }
        ("$" | "%" | "!" | ">", "python" | "python3" | "pip" | "pip3" | "paintscript")
        | ("pip" | "pip3", "install")
        | ("paintscript", "run") => (spot.end(), TERMINAL_COMMAND, REMOVE_COMMAND),
        ("python" | "python3" | "py", _) if line.ends_with(".py") => (spot.end(), TERMINAL_COMMAND, REMOVE_COMMAND),
        _ if is_numbered && matches!(spot.kind(1), TokenKind::Name | TokenKind::Keyword) => {
            (0, "this line starts with a number", "If a line number was copied with the code, delete it.")
        }
        _ => return None,
    };
    Some(spot.mistake(spot.spans(0, last), message).help(help))
}

const TERMINAL_COMMAND: &str = "this is a command for a terminal, not Python";
const REMOVE_COMMAND: &str = "Remove it from the program.";
