//! The `is...` methods of `str`.

use super::unicode;
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[
    builtin("str.isalnum(self, /)", |_, args| all(args, |each| unicode::is_alpha(each) || unicode::is_numeric(each))),
    builtin("str.isalpha(self, /)", |_, args| all(args, unicode::is_alpha)),
    builtin("str.isascii(self, /)", |_, args| Ok(args.str(0)?.is_ascii().into())),
    builtin("str.isdecimal(self, /)", |_, args| all(args, unicode::is_decimal)),
    builtin("str.isdigit(self, /)", |_, args| all(args, unicode::is_digit)),
    builtin("str.isidentifier(self, /)", |_, args| Ok(unicode::is_identifier(args.str(0)?).into())),
    builtin("str.islower(self, /)", |_, args| all_cased(args, char::is_lowercase)),
    builtin("str.isnumeric(self, /)", |_, args| all(args, unicode::is_numeric)),
    builtin("str.isprintable(self, /)", |_, args| Ok(args.str(0)?.chars().all(unicode::is_printable).into())),
    builtin("str.isspace(self, /)", |_, args| all(args, unicode::is_space)),
    builtin("str.istitle(self, /)", |_, args| Ok(is_title(args.str(0)?).into())),
    builtin("str.isupper(self, /)", |_, args| all_cased(args, char::is_uppercase)),
];

/// Whether there are characters, and all of them pass.
fn all(args: &Args, test: impl Fn(char) -> bool) -> Result<Value> {
    let text = args.str(0)?;
    Ok((!text.is_empty() && text.chars().all(test)).into())
}

/// Whether there are characters that have a case, and all of those pass.
fn all_cased(args: &Args, test: impl Fn(char) -> bool) -> Result<Value> {
    let mut cased = args.str(0)?.chars().filter(|&character| unicode::is_cased(character)).peekable();
    Ok((cased.peek().is_some() && cased.all(test)).into())
}

fn is_title(text: &str) -> bool {
    let mut words = text.split(|character| !unicode::is_cased(character)).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some()
        && words.all(|word| word.chars().enumerate().all(|(at, letter)| letter.is_lowercase() == (at > 0)))
}
