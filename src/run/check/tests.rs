//! Keeps the names that `check` knows in step with those that a run has.

use std::collections::BTreeSet;

use crate::interpreter::{Builtin, builtin_names};
use crate::library;
use crate::lint::{builtins, painter};
use crate::project::Project;
use crate::run::{Ending, Run};

/// The names without a leading `_` in the list that `expression` gives.
fn public_names(expression: &str) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let program = format!("import neighborhood\np = neighborhood.Painter()\nprint(*{expression})");
    std::fs::write(folder.path().join("main.py"), program).unwrap();
    let stdout = Run::new(Project::open(folder.path()).unwrap()).execute().stdout;
    set(stdout.lines().last().unwrap().split(' ').filter(|name| !name.starts_with('_')))
}

fn set<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<String> {
    names.into_iter().map(String::from).collect()
}

#[test]
fn built_in_names_are_the_interpreters() {
    let outside_its_tables = "EnvironmentError IOError Ellipsis NotImplemented __debug__ __name__";
    let set_by_a_module_or_class = "__class__ __doc__ __file__ __module__ __path__ __qualname__";
    let others = [outside_its_tables, set_by_a_module_or_class].into_iter().flat_map(|names| names.split(' '));
    let at_run_time = set(builtin_names().chain(library::BUILTINS.iter().map(Builtin::name)).chain(others));
    let known = set(builtins::all());
    assert_eq!(known.symmetric_difference(&at_run_time).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_run_refuses_the_built_ins_that_check_does() {
    for name in builtins::LEFT_OUT.split(' ') {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("main.py"), name).unwrap();
        let ending = Run::new(Project::open(folder.path()).unwrap()).execute().ending;
        assert!(matches!(ending, Ending::Unsupported(_)), "{name}");
    }
}

#[test]
fn painter_names_are_the_librarys() {
    assert_eq!(public_names("dir(p)"), set(painter::method_names().chain(painter::ATTRIBUTES)));
    assert_eq!(public_names("neighborhood.__all__"), set(painter::star_names()));
    assert_eq!(public_names("dir(neighborhood)"), set(painter::star_names().chain(painter::OTHER_MEMBERS)));
}

#[test]
fn painter_parameters_are_the_librarys() {
    let class = library::find(painter::MODULE).unwrap().classes.iter().find(|class| class.name == "Painter").unwrap();
    for builtin in class.methods.iter().copied().flatten() {
        let method = match builtin.name() {
            "__init__" => &painter::CONSTRUCTOR,
            name => painter::method(name).unwrap(),
        };
        let parameters = builtin.parameters();
        // `paint(r, g, b)` is checked as a form of its own.
        let names = parameters[1..].iter().map(|parameter| parameter.name.as_str());
        let names: Vec<_> = names.filter(|name| !matches!(*name, "g" | "b")).collect();
        assert_eq!((names.as_slice(), builtin.fewest - 1), (method.parameters, method.required), "{}", method.name);
    }
}
