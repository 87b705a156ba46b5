//! Traces a value that was of no use back to the line it came from.

use super::{Advice, Mistake};
use crate::analysis::outline::{Definition, Meaning, Name, Outline, Usage, Use};
use crate::analysis::{builtins, painter};
use crate::interpreter::Clue;
use crate::interpreter::Operation::{Binary, Compare, Contains};
use crate::resolve::ScopeKind;
use crate::source::Location;
use crate::syntax::ast::BinaryOp;

/// Methods that change their object, and whose result beginners expect to be that object.
const CHANGE_IN_PLACE: [&str; 10] =
    ["append", "extend", "insert", "remove", "sort", "reverse", "clear", "shuffle", "add", "update"];

const NONE_VALUE: &str = "A value here is `None`. That is what a function gives back when it ends without `return`.";

pub(super) fn uses_at<'a>(outline: &'a Outline, place: &Location) -> impl Iterator<Item = &'a Use> {
    outline.uses.range(place.span.start..place.span.end).map(|(_, used)| used)
}

/// The binding that most likely gave a name its value.
pub(super) fn latest<'a>(outline: &'a Outline, used: &Use) -> Option<&'a Definition> {
    let (_, bindings) = outline.look_up(used.scope, &used.name)?;
    bindings.iter().rfind(|binding| binding.order < used.order).or(bindings.last())
}

/// A failed attribute is only the name after the dot, so its owner is the last name before that.
pub(super) fn owner_at<'a>(outline: &'a Outline, place: &Location) -> Option<&'a Use> {
    let before = outline.uses.range(..place.span.start).next_back().map(|(_, used)| used);
    before.filter(|_| place.file.text()[..place.span.start as usize].ends_with('.'))
}

/// For an operation that failed on `None`.
pub(super) fn for_none(mistake: &Mistake) -> Advice {
    let operand = none_operand(mistake);
    let place = operand.as_ref().unwrap_or(mistake.place);
    let traced = mistake.analysis().and_then(|analysis| {
        let outline = &*analysis.outline;
        let (text_before, owner) = (&place.file.text()[..place.span.start as usize], owner_at(outline, place));
        if text_before.ends_with(").") && follows_print(text_before) {
            return Some(Advice::new("This dot comes after the `)` that ends `print`. Move it inside the brackets."));
        }
        let code = operand.as_ref().map(|operand| operand.file.slice(operand.span)).or(text_before.strip_suffix('.'));
        if let Some((function, brackets)) = code.and_then(last_called) {
            return gives_none(outline, function)
                .or_else(|| may_give_none(outline, function))
                .or_else(|| missing_key(outline, function, brackets));
        }
        let suspects = || owner.into_iter().chain(uses_at(outline, place));
        let makers = || suspects().filter_map(|used| maker(outline, place, used));
        suspects()
            .find_map(|used| source_of_none(outline, used))
            .or_else(|| suspects().find_map(|used| action_as_value(outline, place, used)))
            .or_else(|| makers().find_map(|(function, _)| may_give_none(outline, function)))
            .or_else(|| makers().find_map(|(function, line)| missing_key(outline, function, line)))
    });
    traced.unwrap_or_else(|| Advice::new(NONE_VALUE))
}

/// The side of a failed operator that is `None`.
fn none_operand(mistake: &Mistake) -> Option<Location> {
    let Clue::Operands(operation @ (Binary(_) | Compare | Contains), values) = mistake.clue else { return None };
    let [left, _] = &values[..] else { return None };
    // A sequence that is repeated comes first in the clue, on whichever side it was written.
    if *operation == Binary(BinaryOp::Multiply) && !left.is_none() && !left.is_number() {
        return None;
    }
    Some(Location::new(&mistake.place.file, mistake.operands()?[usize::from(!left.is_none())]))
}

/// The `name` and the `(...)` of code that ends with `name(...)`.
fn last_called(code: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let opening = code.strip_suffix(')')?.rfind(|next| {
        depth += i32::from(next == ')') - i32::from(next == '(');
        depth == 0
    })?;
    let name = code[..opening].rsplit(|next: char| !next.is_alphanumeric() && next != '_').next()?;
    (!name.is_empty()).then_some((name, &code[opening..]))
}

/// Whether the line so far is one whole call of `print`, and a dot.
fn follows_print(text_before: &str) -> bool {
    let line = text_before.rsplit('\n').next().unwrap_or_default().trim_start();
    line.starts_with("print(") && line.matches('(').count() == line.matches(')').count()
}

/// `p.move() * 3`
fn action_as_value(outline: &Outline, place: &Location, used: &Use) -> Option<Advice> {
    let Usage::Owner(method) = &used.usage else { return None };
    gives_none(outline, method).filter(|_| used.span.start >= place.span.start)
}

/// The function or method whose result is used here, and the rest of the line that calls it.
fn maker<'a>(outline: &'a Outline, place: &Location, used: &'a Use) -> Option<(&'a Name, &'a str)> {
    let (function, from) = match (&used.usage, latest(outline, used)) {
        (Usage::Owner(method), _) if used.span.start >= place.span.start => (method, used.span),
        (_, Some(Definition { meaning: Meaning::ResultOf(path), span, .. })) => (path.last()?, *span),
        (Usage::Called, _) => (&used.name, used.span),
        _ => return None,
    };
    Some((function, outline.file.text()[from.start as usize..].lines().next()?))
}

/// A function of the program that gives back a value, though perhaps not always.
fn may_give_none(outline: &Outline, function: &str) -> Option<Advice> {
    returns_value(outline, function)
        .then(|| perhaps_from(function, "Check that every path through it ends with `return` and a value."))
}

/// A `get` without a default. Any comma in the code of the `call` may bring one.
fn missing_key(outline: &Outline, function: &str, call: &str) -> Option<Advice> {
    let remedy = match outline.file.text().contains("defaultdict(") {
        true => "A `defaultdict` only fills in a key for `[key]`.",
        false => "It gives that for a missing key, so check with `in` first.",
    };
    (function == "get" && call.contains(')') && !call.contains(',')).then(|| perhaps_from(function, remedy))
}

fn perhaps_from(function: &str, remedy: &str) -> Advice {
    Advice::new(format!("A value here is `None`, perhaps from `{function}`. {remedy}"))
}

/// Whether any of the program's functions and methods of this name does.
fn returns_value(outline: &Outline, function: &str) -> bool {
    outline.bodies.values().any(|body| body.returns_value && body.name == function)
}

fn source_of_none(outline: &Outline, used: &Use) -> Option<Advice> {
    if let Some(Definition { meaning: Meaning::ResultOf(path), span, .. }) = latest(outline, used)
        && let Some(advice) = gives_none(outline, path.last()?)
    {
        return Some(advice.because(outline.at(*span), format!("`{}` gets the result here", used.name)));
    }
    if let Some(Definition { span, .. }) = latest(outline, used)
        && outline.look_up(used.scope, &used.name).is_some_and(|(_, bindings)| bindings.len() == 1)
        && outline.file.text()[span.end as usize..].starts_with(" = None\n")
    {
        let advice = Advice::new(format!("`{}` is still `None`. Give it a real value before you use it.", used.name));
        return Some(advice.because(outline.at(*span), "it is set here"));
    }
    gives_none(outline, &used.name).filter(|_| used.usage == Usage::Called && used.name != "print")
}

fn gives_none(outline: &Outline, function: &str) -> Option<Advice> {
    let own = outline.bodies_of_kind(ScopeKind::Function).find(|body| body.name == function);
    let is_action = painter::method(function).is_some_and(|method| !method.gives_answer());
    Some(Advice::new(match own {
        Some(_) if returns_value(outline, function) => return None,
        Some(_) => {
            format!("`{function}` has no `return`, so it gives back `None`. End it with `return` and the answer.")
        }
        None if CHANGE_IN_PLACE.contains(&function) => {
            format!("`{function}` changes its object and gives back `None`. Call it on a line of its own, without `=`.")
        }
        None if matches!(function, "match" | "fullmatch" | "search") => {
            format!("`{function}` gives back `None` when the pattern does not match. Test its result with `if` first.")
        }
        None if is_action || function == "print" => {
            format!("`{function}` gives back `None`. Call it on a line of its own, and do not use its result.")
        }
        None => return None,
    }))
}

/// For a call of a variable that has taken the name of a function.
pub(super) fn for_hidden_function(mistake: &Mistake) -> Option<Advice> {
    let (outline, place) = (&*mistake.analysis()?.outline, mistake.place);
    let used = uses_at(outline, place).next().filter(|used| used.usage == Usage::Called)?;
    let (name, (_, bindings)) = (&used.name, outline.look_up(used.scope, &used.name)?);
    let was_function = builtins::exists(name)
        || painter::method(name).is_some() && outline.imports_painter()
        || bindings.iter().any(|binding| matches!(binding.meaning, Meaning::Function))
        || outline.bodies_of_kind(ScopeKind::Function).any(|body| body.name == name);
    let variable = latest(outline, used).filter(|_| was_function)?;
    let (help, label) = match variable.meaning {
        Meaning::Decorated { .. } if !mistake.code().contains(")(") => (
            format!("A decorator of `{name}` gave back no function. End it with `return` and its inner function."),
            "decorated here",
        ),
        Meaning::Function | Meaning::Decorated { .. } => return None,
        _ => (
            format!("The variable `{name}` hides the function `{name}`. Give the variable another name."),
            "the variable is set here",
        ),
    };
    Some(Advice::new(help).because(outline.at(variable.span), label))
}

/// For `thing.size(3)` or `thing.set_size(3)`, where that method is marked `@size.setter`.
pub(super) fn for_called_setter(mistake: &Mistake) -> Option<Advice> {
    let outline = &*mistake.analysis()?.outline;
    let name = &mistake.called_method()?;
    let method = outline.bodies_of_kind(ScopeKind::Class).find_map(|class| class.bindings.get(name)?.last())?;
    let Meaning::Decorated { setter_of: Some(property) } = &method.meaning else { return None };
    let help = match property == name {
        true if mistake.code().ends_with("()") => return None,
        true => format!("A setter is not called. Write `.{name} = value`."),
        false => format!("A setter is not called. Rename `{name}` to `{property}`, and write `.{property} = value`."),
    };
    Some(Advice::new(help).because(outline.at(method.span), "defined here"))
}
