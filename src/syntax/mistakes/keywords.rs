//! Keywords that are misspelt, capitalised, or used as names.

use super::spot::Spot;
use crate::syntax::Rejection;
use crate::syntax::token::{KEYWORDS, TokenKind};

pub(super) fn used_as_name(spot: &Spot) -> Option<Rejection> {
    [spot.before, spot.stuck].into_iter().find_map(|index| {
        let is_named = matches!(spot.word(index.wrapping_sub(1)), "def" | "class" | "for" | "as" | "." | "import");
        let is_parameter = spot.word(0) == "def" && matches!(spot.word(index.wrapping_sub(1)), "(" | ",");
        let is_assigned = matches!(spot.word(index.wrapping_add(1)), "=" | "+=" | "-=");
        let keyword = spot.word(index);
        let is_mistaken = spot.kind(index) == TokenKind::Keyword
            && (is_named || is_parameter || is_assigned)
            && spot.is_mended_by(spot.span(index), "name");
        is_mistaken.then(|| {
            spot.mistake(spot.span(index), format!("`{keyword}` is a keyword, so it cannot be a name"))
                .help(format!("Choose another name, such as `my_{}`.", keyword.to_lowercase()))
        })
    })
}

/// A name that is nearly a keyword counts only if the line would be right with that keyword in it.
pub(super) fn misspelt(spot: &Spot) -> Option<Rejection> {
    [0, spot.stuck, spot.before].into_iter().filter(|&index| spot.is_name(index)).find_map(|index| {
        let (word, span) = (spot.word(index), spot.span(index));
        if let Some(keyword) =
            near_keywords(word).into_iter().find(|keyword| *keyword != word && fits(spot, index, keyword))
        {
            let help = if word.eq_ignore_ascii_case(keyword) {
                format!("Capital letters matter in Python. Write `{keyword}`.")
            } else {
                format!("Did you mean `{keyword}`?")
            };
            return Some(spot.mistake(span, format!("`{word}` is not a keyword")).help(help));
        }
        KEYWORDS.iter().filter(|_| index == 0).find_map(|keyword| {
            let spaced = format!("{keyword} {}", word.strip_prefix(keyword)?);
            let is_header = spot.word(spot.end().wrapping_sub(1)) == ":" || matches!(*keyword, "from" | "import");
            (is_header && spot.is_mended_by(span, &spaced)).then(|| {
                spot.mistake(span, format!("`{keyword}` needs a space after it"))
                    .help(spot.advise("Add one", span, &spaced))
            })
        })
    })
}

/// Whether the line is right with `keyword` at `index`, or lacks only its colon.
fn fits(spot: &Spot, index: usize, keyword: &str) -> bool {
    let rest = spot.file.slice(spot.after(index).to(spot.span(spot.end())));
    let is_capitalised = spot.word(index).eq_ignore_ascii_case(keyword);
    spot.is_mended_by(spot.span(index), keyword)
        || (is_capitalised && index == 0)
        || (index == 0
            && spot.is_followed_by_block()
            && spot.is_mended_by(spot.spans(0, spot.end()), &format!("{keyword}{rest}:")))
}

/// Nearest first.
fn near_keywords(word: &str) -> Vec<&'static str> {
    let word = word.to_lowercase();
    let allowed = match word.len() {
        2..=4 => 1,
        5..=10 => 2,
        _ => return Vec::new(),
    };
    let distance = |keyword: &str| strsim::osa_distance(&word, keyword);
    let mut near: Vec<&str> = KEYWORDS.into_iter().chain(["match", "case"]).collect();
    near.retain(|keyword| {
        keyword.starts_with(char::is_lowercase) && distance(keyword) <= allowed.min(keyword.len() / 2)
    });
    near.sort_by_key(|keyword| (distance(keyword), keyword.get(..1) != word.get(..1)));
    near
}
