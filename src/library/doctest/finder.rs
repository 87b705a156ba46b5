//! Gathers the docstrings of a module, and of the functions and classes that it defines.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::flags::{Flag, Flags};
use super::parser::{self, Example};
use crate::english::is_in_word;
use crate::interpreter::prelude::*;
use crate::source::SourceFile;

/// Decorators may be stacked this deep before we stop looking for the function under them.
const MOST_WRAPPERS: usize = 100;

pub(super) struct Docstring {
    /// Such as `__main__.Stack.push`.
    pub owner: String,
    /// Where it starts in the module's file, counted from 1.
    pub line: Option<usize>,
    pub examples: Vec<Example>,
}

impl Docstring {
    /// The examples that are not skipped, each with its own flags.
    pub fn examples_to_try(&self, defaults: Flags) -> impl Iterator<Item = (&Example, Flags)> {
        let flags_of = move |example: &Example| {
            example.switches.iter().fold(defaults, |flags, &(flag, is_on)| flags.switched(flag, is_on))
        };
        self.examples
            .iter()
            .map(move |example| (example, flags_of(example)))
            .filter(|(_, flags)| !flags.has(Flag::Skip))
    }
}

/// Sorted by owner. An owner without a docstring has an empty one.
pub(super) fn find(vm: &mut Vm, module: &Rc<Module>, name: &str) -> Result<Vec<Docstring>> {
    if module.native.is_some() {
        return Err(unsupported(format!("Running the doctests of `{}`", module.name)));
    }
    if module.get("__test__").is_some() {
        return Err(unsupported("Listing doctests in `__test__`").help("Put the examples in docstrings."));
    }
    let mut finder = Finder { module, seen: FxHashSet::default(), found: Vec::new() };
    finder.visit(vm, &Value::Module(module.clone()), name.to_owned())?;
    finder.found.sort_by(|first, second| first.owner.cmp(&second.owner));
    Ok(finder.found)
}

struct Finder<'a> {
    module: &'a Module,
    seen: FxHashSet<usize>,
    found: Vec<Docstring>,
}

impl Finder<'_> {
    fn visit(&mut self, vm: &mut Vm, object: &Value, owner: String) -> Result<()> {
        if !self.seen.insert(object.address()) {
            return Ok(());
        }
        let (examples, line) = match vm.find_attribute(object, "__doc__")? {
            Some(doc @ Value::Str(_)) => {
                let doc = vm.call_method(&doc, "expandtabs", &[])?;
                let text = doc.as_str().unwrap_or_default();
                vm.reserve_items(text.len())?;
                (parser::parse(text, &owner)?, self.docstring_line(vm, object)?)
            }
            _ => (Vec::new(), None),
        };
        let members = match object {
            Value::Module(module) => module.members(),
            Value::Class(class) => class.own_members(),
            _ => Vec::new(),
        };
        for (name, member) in members {
            if let Some(member) = self.own_definition(vm, member)? {
                vm.nested("", |vm| self.visit(vm, &member, format!("{owner}.{name}")))?;
            }
        }
        self.found.push(Docstring { owner, line, examples });
        Ok(())
    }

    /// The function, class or property that `member` stands for, if this module defined it.
    fn own_definition(&self, vm: &mut Vm, member: Value) -> Result<Option<Value>> {
        let definition = match (member.native_type().name, &member) {
            ("property", _) => return Ok(Some(member)),
            ("staticmethod" | "classmethod", _) => vm.get_attribute(&member, "__func__")?,
            (_, Value::Function(_) | Value::Method(_) | Value::Class(_)) => member,
            _ if member.type_name() == "cached_property" => vm.get_attribute(&member, "func")?,
            _ if wrapped(vm, &member).is_some() => member,
            _ => return Ok(None),
        };
        let home = vm.find_attribute(&definition, "__module__")?;
        Ok((home.as_ref().and_then(Value::as_str) == Some(&self.module.name)).then_some(definition))
    }

    /// CPython's guess: the first line that starts a string, from the object's own line on.
    fn docstring_line(&self, vm: &mut Vm, object: &Value) -> Result<Option<usize>> {
        let Some(Script { file, .. }) = self.module.script.get() else { return Ok(None) };
        let start = match object {
            Value::Module(_) => Some(1),
            Value::Class(class) => first_line(file, 1, |line| opens_class(line, &class.name)),
            _ => {
                let is_property = object.native_type().name == "property";
                let outer = if is_property { vm.get_attribute(object, "fget")? } else { object.clone() };
                match std::iter::successors(Some(outer), |outer| wrapped(vm, outer)).take(MOST_WRAPPERS).last() {
                    Some(Value::Function(function)) => Some(file.line(function.code.routine.span.start)),
                    _ => None,
                }
            }
        };
        Ok(start.and_then(|start| first_line(file, start, opens_string)))
    }
}

/// What `functools.wraps` says lies under a decorator.
fn wrapped(vm: &Vm, wrapper: &Value) -> Option<Value> {
    match wrapper {
        Value::Function(function) => function.attributes.get()?.get_str("__wrapped__"),
        Value::Instance(instance) => instance.field(&vm.shapes, "__wrapped__"),
        _ => None,
    }
}

fn first_line(file: &SourceFile, start: usize, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let mut lines = (start..).map_while(|number| Some((number, file.slice(file.line_span(number)?))));
    lines.find(|(_, line)| is_wanted(line)).map(|(number, _)| number)
}

fn opens_class(line: &str, name: &str) -> bool {
    let after = line.trim_start().strip_prefix("class").and_then(|rest| rest.trim_start().strip_prefix(name));
    after.is_some_and(|after| !after.starts_with(is_in_word))
}

fn opens_string(line: &str) -> bool {
    line.split(':').any(|clause| clause.trim_start().trim_start_matches(is_in_word).starts_with(['"', '\'']))
}
