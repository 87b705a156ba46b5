//! Advice for an attribute or module member that does not exist.

use super::{Advice, did_you_mean};
use crate::analysis::outline::{Meaning, Outline};
use crate::analysis::painter;
use crate::analysis::{Analysis, Thing};
use crate::english::spelling;
use crate::resolve::{ScopeId, ScopeKind};

/// `kind` is the name of the owner's type, and `known` its attributes.
pub(super) fn for_attribute(kind: &str, name: &str, known: &[impl AsRef<str>]) -> Option<String> {
    let is_sized = matches!(kind, "list" | "tuple" | "str" | "dict" | "set" | "range");
    let habit = match (kind, plain(name).as_str()) {
        (_, "length" | "size" | "len") if is_sized => "Use the function `len`, as in `len(items)`.",
        (_, "contains" | "includes" | "has" | "haskey" | "containskey") if is_sized => {
            "Use `in`, as in `item in items`."
        }
        (_, "isempty") if is_sized => "Compare its length with 0, as in `len(items) == 0`.",
        (_, "foreach") if is_sized => "Use a loop, as in `for item in items:`.",
        (_, "tostring") => "Use the function `str`, as in `str(value)`.",
        (_, "equals") => "Compare with `==`.",
        ("list", "push" | "add") => "Use `append` to add an item to a list.",
        ("list", "delete" | "removeat") => "Use `remove(item)`, or `pop(index)`.",
        ("list" | "tuple", "indexof" | "find") => "Use `index`.",
        ("list" | "tuple", "get") | ("str", "charat") => "Use square brackets, as in `items[0]`.",
        ("list" | "tuple", "join") => "The separator comes first, as in `\", \".join(items)`.",
        ("list" | "tuple", "sum" | "max" | "min" | "sorted") => "That is a function, not a method, as in `max(items)`.",
        ("list", "split" | "lower" | "upper" | "strip" | "replace") => {
            "That is a method of strings. Call it on each item of the list."
        }
        ("list", "keys" | "values" | "items") => "That is a method of dicts. Loop over the list itself.",
        ("str", "touppercase" | "toupper" | "uppercase") => "Use `upper`.",
        ("str", "tolowercase" | "tolower" | "lowercase") => "Use `lower`.",
        ("str", "trim") => "Use `strip`.",
        ("str", "indexof") => "Use `find`.",
        ("str", "substring" | "substr" | "slice") => "Use a slice, as in `text[1:4]`.",
        ("str", "reverse") => "Use the slice `text[::-1]`.",
        ("str", "append" | "add" | "push") => "A string cannot be changed. Make a longer one, as in `text += \"!\"`.",
        ("tuple", "append" | "add" | "remove" | "pop" | "sort") => {
            "A tuple cannot be changed. Use a list, made with `[ ]`."
        }
        ("dict", "append" | "add" | "put" | "push" | "set") => "Store a value under a key, as in `items[key] = value`.",
        ("dict", "remove" | "delete") => "Use `pop(key)`.",
        ("dict", "sort") => "A dict cannot be sorted in place. Use `sorted(items)` for its keys in order.",
        ("str", "sort") => "A string cannot be changed. Use `sorted(text)` for a list of its characters in order.",
        ("str", "remove") => "A string cannot be changed. Make a new one, as in `text = text.replace(\"a\", \"\")`.",
        ("str", "read" | "readline" | "readlines" | "write" | "close") => {
            "That is a method of files, and this is a string. Use what `open(name)` gives back."
        }
        ("_io.TextIOWrapper", "split" | "strip" | "splitlines" | "lower") => {
            "That is a method of strings, and this is a file. Get its text with `.read()` first."
        }
        ("set", "append" | "push") => "Use `add` to put an item in a set.",
        ("int" | "float", "lower" | "upper" | "split" | "strip" | "isdigit") => {
            "That is a method of strings, and this is a number. Convert it with `str()` first."
        }
        ("int" | "float", "append" | "pop" | "sort" | "remove") => {
            "That is a method of lists, and this is a number. Check what the variable was last set to."
        }
        ("int" | "float" | "str", _) if painter::method(name).is_some() => {
            "That is a painter's method, but this value is not a painter. Check what the variable was last set to."
        }
        _ => return did_you_mean(name, known),
    };
    Some(habit.to_owned())
}

/// `known` holds the attributes of the painter, which may be of a subclass.
pub(crate) fn for_painter_attribute(name: &str, known: &[impl AsRef<str>]) -> String {
    let respelt = known.iter().find(|known| plain(known.as_ref()) == plain(name));
    let guess = respelt.map(|meant| format!("Did you mean `{}`?", meant.as_ref()));
    guess.or_else(|| wished_for(name)).or_else(|| did_you_mean(name, known)).unwrap_or_else(|| {
        format!(
            "A painter has no such method. If `{name}` is your own function, call it without the painter and the dot."
        )
    })
}

/// For a method that a painter lacks, if the program has a function of that name.
pub(crate) fn function_as_method(analysis: &Analysis, name: &str) -> Option<Advice> {
    let definition = |outline: &Outline| {
        let binding = outline.bindings(ScopeId::MODULE, name)?.first()?;
        matches!(binding.meaning, Meaning::Function).then(|| outline.at(binding.span))
    };
    let imported = || {
        let found = |module| Some((module, definition(&*analysis.module(module)?)?));
        let modules = analysis.outline.imported_modules.iter().map(|module| module.as_str());
        let (module, place) = modules.filter_map(found).min_by_key(|(module, _)| *module)?;
        let is_whole = matches!(analysis.named(ScopeId::MODULE, module), Some(Thing::Module(_)));
        Some((if is_whole { format!("{module}.{name}") } else { name.to_owned() }, place))
    };
    let found = definition(&analysis.outline).map(|place| (name.to_owned(), place)).or_else(imported);
    let Some((function, place)) = found else { return method_of_other_class(analysis, name) };
    let call = match place.file.text()[place.span.end as usize..].starts_with("()") {
        true => format!("Call it on its own: `{function}()`."),
        false => format!("Put what it needs in the brackets: `{function}(...)`."),
    };
    Some(
        Advice::new(format!("`{name}` is your own function, not a painter's method. {call}"))
            .because(place, "defined here"),
    )
}

/// A method of the program's own kind of painter, called on another painter.
fn method_of_other_class(analysis: &Analysis, name: &str) -> Option<Advice> {
    let outline = &analysis.outline;
    let mut classes = outline.bodies_of_kind(ScopeKind::Class);
    let (class, method) = classes.find_map(|class| Some((&class.name, class.bindings.get(name)?.first()?)))?;
    let is_painter = matches!(analysis.named(ScopeId::MODULE, class), Some(Thing::Class(class)) if class.is_painter);
    let advice = Advice::new(format!("Only a `{class}` has `{name}`. Make the painter with `{class}()`."));
    is_painter.then(|| advice.because(outline.at(method.span), "defined here"))
}

/// For a name that `module`, whose members are `known`, lacks.
pub(crate) fn for_member(module: &str, name: &str, known: &[impl AsRef<str>]) -> String {
    if module == painter::MODULE && name == "Paint" {
        return "Did you mean `Painter`?".to_owned();
    }
    if module == "math" && matches!(name, "round" | "abs" | "max" | "min" | "sum") {
        return format!("`{name}` is built in. Write it without `math.` before it.");
    }
    let wish = || wished_for(name).filter(|_| module.starts_with(painter::MODULE));
    did_you_mean(name, known)
        .or_else(wish)
        .unwrap_or_else(|| format!("Check the spelling, and that `{module}` defines it."))
}

/// How to do what beginners expect a painter to have a method for.
pub(super) fn wished_for(name: &str) -> Option<String> {
    let plain = plain(name);
    let method = match plain.as_str() {
        _ if matches!(plain.as_str(), "turnright" | "right") || spelling::closest(name, ["turn_right"]).is_some() => {
            let advice = "A painter can only turn left. Call `turn_left()` three times, or write a function that does.";
            return Some(advice.to_owned());
        }
        "turnaround" | "moveback" | "movebackward" | "backward" | "back" => {
            return Some("To face the other way, call `turn_left()` twice.".to_owned());
        }
        "moveleft" | "moveright" | "moveup" | "movedown" | "moveto" | "goto" | "setdirection" => {
            return Some("A painter only moves forward. Turn it with `turn_left()`, then call `move()`.".to_owned());
        }
        "isfacing" | "facing" => {
            return Some("Each direction has its own method, such as `is_facing_north()`.".to_owned());
        }
        "getposition" | "position" | "getlocation" | "location" => {
            return Some("Ask for each coordinate, with `get_x()` and `get_y()`.".to_owned());
        }
        "color" | "colour" | "getcolour" => "get_color",
        "forward" | "moveforward" | "step" | "walk" => "move",
        "left" | "turn" => "turn_left",
        "draw" | "fill" | "setcolor" => "paint",
        "erase" | "scrape" | "removepaint" => "scrape_paint",
        "take" | "pickup" | "collectpaint" => "take_paint",
        "getpaint" => "get_my_paint",
        "canmoveforward" | "frontisclear" => "can_move",
        "onbucket" => "is_on_bucket",
        "onpaint" | "ispainted" => "is_on_paint",
        "hide" => "hide_painter",
        "show" => "show_painter",
        _ => painter::method_names().find(|method| self::plain(method).strip_prefix("is") == Some(&plain))?,
    };
    Some(format!("Did you mean `{method}`?"))
}

/// Without capitals or underscores, so that `toUpperCase` and `to_upper_case` are the same habit.
fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
