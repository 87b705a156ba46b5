//! Keywords that are misspelt, capitalised, or used as names.

use super::site::Site;
use crate::syntax::Rejection;
use crate::syntax::token::{KEYWORDS, TokenKind};

pub(super) fn used_as_name(site: &Site) -> Option<Rejection> {
    [site.before, site.stuck].into_iter().find_map(|index| {
        let is_named = matches!(site.word(index.wrapping_sub(1)), "def" | "class" | "for" | "as" | "." | "import");
        let is_parameter = site.word(0) == "def" && matches!(site.word(index.wrapping_sub(1)), "(" | ",");
        let is_assigned = matches!(site.word(index.wrapping_add(1)), "=" | "+=" | "-=");
        let keyword = site.word(index);
        let is_mistaken = site.kind(index) == TokenKind::Keyword
            && (is_named || is_parameter || is_assigned)
            && site.is_mended_by(site.span(index), "name");
        is_mistaken.then(|| {
            site.mistake(site.span(index), format!("`{keyword}` is a keyword, so it cannot be a name"))
                .help(format!("Choose another name, such as `my_{}`.", keyword.to_lowercase()))
        })
    })
}

/// A name that is nearly a keyword counts only if the line would be right with that keyword in it.
pub(super) fn misspelt(site: &Site) -> Option<Rejection> {
    let suspects = [0, site.stuck, site.before].into_iter().filter(|&index| site.is_name(index));
    suspects.into_iter().find_map(|index| {
        let (word, span) = (site.word(index), site.span(index));
        if let Some(keyword) =
            near_keywords(word).into_iter().find(|keyword| *keyword != word && fits(site, index, keyword))
        {
            let help = if word.eq_ignore_ascii_case(keyword) {
                format!("Capital letters matter in Python. Write `{keyword}`.")
            } else {
                format!("Did you mean `{keyword}`?")
            };
            return Some(site.mistake(span, format!("`{word}` is not a keyword")).help(help));
        }
        KEYWORDS.iter().filter(|_| index == 0).find_map(|keyword| {
            let spaced = format!("{keyword} {}", word.strip_prefix(keyword)?);
            let is_header = site.word(site.end().wrapping_sub(1)) == ":" || matches!(*keyword, "from" | "import");
            (is_header && site.is_mended_by(span, &spaced)).then(|| {
                site.mistake(span, format!("`{keyword}` needs a space after it"))
                    .help(site.advise("Add one", span, &spaced))
            })
        })
    })
}

/// Whether the line is right with `keyword` at `index`, or lacks only its colon.
fn fits(site: &Site, index: usize, keyword: &str) -> bool {
    let rest = site.file.slice(site.after(index).to(site.span(site.end())));
    let is_capitalised = site.word(index).eq_ignore_ascii_case(keyword);
    site.is_mended_by(site.span(index), keyword)
        || (is_capitalised && index == 0)
        || (index == 0
            && site.is_followed_by_block()
            && site.is_mended_by(site.spans(0, site.end()), &format!("{keyword}{rest}:")))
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
