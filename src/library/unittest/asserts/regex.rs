//! The assertions that search a text for a regular expression.

use super::Assertion;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::library::unittest::pattern::Pattern;

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertRegex(self, text, expected_regex, msg=)", |vm, args| {
        if args.str(2)?.is_empty() {
            return Err(Error::new(&exception::ASSERTION_ERROR, "expected_regex must not be empty."));
        }
        let (found, [text, pattern]) = search(vm, args)?;
        match found {
            Some(_) => Ok(Value::None),
            None => Assertion::new(args, 3).fail(vm, format!("Regex didn't match: {pattern} not found in {text}")),
        }
    }),
    builtin("def TestCase.assertNotRegex(self, text, unexpected_regex, msg=)", |vm, args| {
        let (Some(found), [text, pattern]) = search(vm, args)? else { return Ok(Value::None) };
        Assertion::new(args, 3).fail(vm, format!("Regex matched: {found} matches {pattern} in {text}"))
    }),
];

/// The match, the text and the pattern, each in quotes.
fn search(vm: &mut Vm, args: &Args) -> Result<(Option<String>, [String; 2])> {
    let pattern = args.str(2)?.as_str();
    let not_text = || type_error(format!("expected string or bytes-like object, got '{}'", args[1].type_name()));
    let text = args[1].as_str().ok_or_else(not_text)?;
    let found = Pattern::new(pattern)?.search(vm, text)?;
    let quoted = |text| quote_str(text).to_string();
    Ok((found.map(|range| quoted(&text[range])), [quoted(text), quoted(pattern)]))
}
