//! The assertions that search a text for a regular expression.

use compact_str::CompactString;

use super::Assertion;
use crate::interpreter::prelude::*;
use crate::library::re;

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertRegex(self, text, expected_regex, msg=)", |vm, args| {
        if !vm.truth(&args[2])? {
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
fn search(vm: &mut Vm, args: &Args) -> Result<(Option<CompactString>, [CompactString; 2])> {
    let compiled = re::compile(vm, &args[2])?;
    let (found, pattern) = (re::search(vm, &compiled, &args[1])?, vm.get_attribute(&compiled, "pattern")?);
    Ok((found.map(|found| vm.repr(&found)).transpose()?, [vm.repr(&args[1])?, vm.repr(&pattern)?]))
}
