//! Words for what a test did that runs without complaint, but cannot be what its author meant.

use crate::interpreter::Vm;
use crate::library::neighborhood::{Surprise, take_surprises};
use crate::source::{Diagnostic, Location, Span};
use crate::world::SignalKey;

pub(super) fn collect(vm: &mut Vm, files: &[String]) -> Vec<Diagnostic> {
    let surprises = take_surprises(vm);
    let remark = |surprise| {
        match surprise {
        Surprise::UnknownAction { name, meant } => {
            let choices = || format!("The actions are {}.", SignalKey::NAMES.join(", "));
            Diagnostic::warning(format!("there is no action called `{name}`, so its count is always 0"))
                .help(meant.map_or_else(choices, |meant| format!("Did you mean `{meant}`?"))).label(in_quotes(vm, files, &name), "")
        }
        Surprise::EmptiedBucket { x, y } => {
            Diagnostic::warning(format!("a second run of the program met the bucket at ({x}, {y}) empty, because an earlier run took its paint"))
                .help("Each `get_neighborhood_log()` runs the program again on the same grid, on Code.org too. Call it once, in `setUpClass`, and share the log.")
        }
    }
    };
    surprises.into_iter().map(remark).collect()
}

/// Where a test file spells `text` as a string.
fn in_quotes(vm: &mut Vm, files: &[String], text: &str) -> Option<Location> {
    files.iter().find_map(|path| {
        let file = vm.host.read_script(path, true).ok()?.file;
        let start = ['"', '\''].iter().find_map(|quote| file.text().find(&format!("{quote}{text}{quote}")))? as u32;
        Some(Location::new(&file, Span { start, end: start + text.len() as u32 + 2 }))
    })
}
