//! Text that came along when code was copied from a prompt, a chat or a numbered listing.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::TokenKind;

pub(super) fn not_code(site: &Site) -> Option<Rejection> {
    let line = site.file.slice(site.spans(0, site.end()));
    let is_numbered = site.kind(0) == TokenKind::Number && site.stuck == 1 && !site.touches_next(0);
    let (last, message, help) = match (site.word(0), site.word(1)) {
        (">>", ">") => (1, "`>>>` is the prompt of Python's console, not code", "Delete it and the space after it."),
        ("...", _) if site.stuck == 1 => {
            (0, "this `...` is the prompt of Python's console, not code", "Delete it and the space after it.")
        }
        ("Traceback", "(") => {
            (site.end(), "this is an error message, not code", "Delete it, and the lines that came with it.")
        }
        ("In", "[") if site.word(4) == ":" => (4, "this is a notebook's prompt, not code", "Delete it."),
        _ if line.starts_with("```") => {
            (site.end(), "this line marks code in a chat or web page, but is not code", "Delete the line.")
        }
        ("$" | "%" | "!" | ">", "python" | "python3" | "pip" | "pip3" | "paintscript")
        | ("pip" | "pip3", "install")
        | ("paintscript", "run") => (site.end(), TERMINAL_COMMAND, REMOVE_COMMAND),
        ("python" | "python3" | "py", _) if line.ends_with(".py") => (site.end(), TERMINAL_COMMAND, REMOVE_COMMAND),
        _ if is_numbered && matches!(site.kind(1), TokenKind::Name | TokenKind::Keyword) => {
            (0, "this line starts with a number", "If a line number was copied with the code, delete it.")
        }
        _ => return None,
    };
    Some(site.mistake(site.spans(0, last), message).help(help))
}

const TERMINAL_COMMAND: &str = "this is a command for a terminal, not Python";
const REMOVE_COMMAND: &str = "Remove it from the program.";
