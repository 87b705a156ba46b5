//! `re`. `parse` reads a pattern by Python's rules, `translate` rewrites it for `fancy_regex`, and `engine` runs that.

mod engine;
mod error;
mod flags;
mod matched;
mod parse;
mod pattern;
mod plain;
mod reader;
mod scanner;
mod template;
mod text;
mod translate;
mod tree;

use engine::Goal;
use matched::Scan;
use text::Text;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "re",
    functions: &[FUNCTIONS],
    classes: &[&pattern::PATTERN, &matched::MATCH, &error::PATTERN_ERROR],
    lacks: "DEBUG L LOCALE Scanner",
    protected: true,
    setup: Some(|vm, module| {
        module.set("error", Value::Class(vm.class(&error::PATTERN_ERROR)));
        Ok(())
    }),
    python: include_str!("flags.py"),
    defers_python: true,
};

const FUNCTIONS: &[Builtin] = &[
    builtin("def compile(pattern, flags=)", |vm, args| pattern::compile(vm, &args[0], &args[1])),
    builtin("def escape(pattern)", escape),
    builtin("def findall(pattern, string, flags=)", |vm, args| scan(vm, args, 1)?.find_all(vm)),
    builtin("def finditer(pattern, string, flags=)", |vm, args| Ok(scan(vm, args, 1)?.iterator())),
    builtin("def fullmatch(pattern, string, flags=)", |vm, args| scan(vm, args, 1)?.first(vm, Goal::FullMatch)),
    builtin("def match(pattern, string, flags=)", |vm, args| scan(vm, args, 1)?.first(vm, Goal::Match)),
    builtin("def purge()", |vm, _| {
        vm.state::<pattern::Cache>().0.borrow_mut().clear();
        Ok(Value::None)
    }),
    builtin("def search(pattern, string, flags=)", |vm, args| scan(vm, args, 1)?.first(vm, Goal::Search)),
    builtin("def split(pattern, string, maxsplit=, flags=)", |vm, args| scan(vm, args, 1)?.split(vm, &args[2])),
    builtin("def sub(pattern, repl, string, count=, flags=)", |vm, args| {
        Ok(scan(vm, args, 2)?.replace(vm, &args[1], &args[3])?.0)
    }),
    builtin("def subn(pattern, repl, string, count=, flags=)", |vm, args| {
        scan(vm, args, 2)?.replace(vm, &args[1], &args[3]).map(|(text, count)| Value::pair(text, count))
    }),
];

/// For a function whose first parameter is the pattern and whose last is the flags.
fn scan(vm: &mut Vm, args: &Args, string: usize) -> Result<Scan> {
    pattern::scan(&pattern::compile(vm, &args[0], &args[args.builtin.most - 1])?, &args[string])
}

fn escape(vm: &mut Vm, args: &Args) -> Result<Value> {
    let text = Text::decoded(&args[0])?;
    vm.reserve(text.characters.len().saturating_mul(2))?;
    let escaped = |character| {
        "()[]{}?*+-|^$\\.&~# \t\n\r\x0b\x0c".contains(character).then_some('\\').into_iter().chain([character])
    };
    Ok(text.like(&String::from_iter(text.characters.chars().flat_map(escaped))))
}

/// `re.compile`, for the assertions that take a pattern.
pub(super) fn compile(vm: &mut Vm, pattern: &Value) -> Result<Value> {
    pattern::compile(vm, pattern, &Value::Unset)
}

/// The text of the first match.
pub(super) fn search(vm: &mut Vm, compiled: &Value, string: &Value) -> Result<Option<Value>> {
    let found = pattern::scan(compiled, string)?.matches(Goal::Presence).next(vm)?;
    Ok(found.map(|found| found.text(0, &Value::None)))
}

/// The names and the texts of the groups that took part in a match.
type Named = Vec<(String, String)>;

/// `re.match` for other modules. It also gives the byte at which the match ends.
pub(super) fn match_named(vm: &mut Vm, pattern: &str, text: &str) -> Result<Option<(Named, usize)>> {
    let scan = pattern::scan(&compile(vm, &pattern.into())?, &text.into())?;
    let engine = scan.engine.clone();
    let Some(found) = scan.matches(Goal::Match).next(vm)? else { return Ok(None) };
    let part = |(name, number): &(String, usize)| Some((name.clone(), text[found.spans[*number].clone()?].to_owned()));
    Ok(Some((engine.parsed.groups.names.iter().filter_map(part).collect(), found.whole().end)))
}
