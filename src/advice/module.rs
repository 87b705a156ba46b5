//! Advice for a module that does not exist, or that a file of the project hides.

use super::{Advice, Mistake, did_you_mean, name};
use crate::analysis::painter;
use crate::interpreter::{CallSite, Module};
use crate::project::Project;
use crate::resolve::top_level;
use crate::{lacking, library};

/// For a module that does not exist.
pub(crate) fn for_module(dotted_name: &str, project: &Project) -> String {
    if let Some(stem) = dotted_name.strip_suffix(".py") {
        return format!("Leave out the `.py`: the module is called `{stem}`.");
    }
    if dotted_name.eq_ignore_ascii_case("painter") {
        return "Write `from neighborhood import Painter`.".to_owned();
    }
    let (package, member) = dotted_name.rsplit_once('.').unwrap_or(("", dotted_name));
    let home = if member == "Painter" { Some(painter::MODULE) } else { name::library_module(member) };
    if let Some(home) = home.filter(|home| package.is_empty() || package == *home) {
        return format!("`{member}` is not a module, but is in one. Write `from {home} import {member}`.");
    }
    if lacking::is_in_python_lab(package) {
        return format!(
            "Check the spelling. If `{member}` is a function or a class, write `from {package} import {member}`."
        );
    }
    let mut known = project.module_names();
    known.extend(library::names().map(String::from));
    did_you_mean(top_level(dotted_name), &known).unwrap_or_else(|| {
        let file = dotted_name.replace('.', "/");
        format!("If it is your own module, put `{file}.py` beside the program, or name its folder with `--lib`.")
    })
}

/// For a name that is missing from one of the project's own modules.
pub(super) fn hidden_or_circular(mistake: &Mistake, module: &Module) -> Option<Advice> {
    let (name, file) = (&module.name, module.file_name.as_deref()?);
    if library::find(name).is_some() || lacking::is_in_python_lab(name) {
        return Some(Advice::new(format!(
            "Your own file `{file}` hides Python's module `{name}`. Give the file another name."
        )));
    }
    let help = "Two files import each other, and one of them has not finished running. Remove one of the imports.";
    let is_its_top_level = |call: &CallSite| call.routine.name == "<module>" && call.routine.file.name() == file;
    mistake.calls.iter().any(is_its_top_level).then(|| Advice::new(help))
}
