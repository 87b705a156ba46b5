//! Reads names without running anything: those of the tests in a validation file, and those that a program defines.

use std::collections::BTreeMap;

use crate::project::{File, stem};
use crate::source::{Diagnostic, with_deep_stack};
use crate::syntax::ast::{Class, ExprKind, Function, StmtKind, docstring};
use crate::syntax::parse;

/// The names that the tests written in a file will get, in the order that they run.
pub(super) fn written_in(path: &str, file: &File) -> Result<Vec<String>, Diagnostic> {
    let source = file.source()?;
    with_deep_stack(|| {
        let module = parse(&source).map_err(|rejection| *rejection.diagnostic)?;
        let mut classes: BTreeMap<&str, Tests> = BTreeMap::new();
        for statement in &module.body {
            if let StmtKind::Class(class) = &statement.kind {
                classes.insert(&class.name.name, Tests::of(class, &classes));
            }
        }
        let cases = classes.iter().filter(|(_, tests)| tests.is_test_case);
        let names = cases.flat_map(|(class, tests)| tests.methods.values().map(|method| name(path, class, method)));
        Ok(names.collect())
    })?
}

/// The text of a validation file without the tests of these names, and the names that were found in it.
#[cfg(any(feature = "web", test))]
pub(super) fn without(path: &str, file: &File, names: &[String]) -> Result<(String, Vec<String>), Diagnostic> {
    let source = file.source()?;
    with_deep_stack(|| {
        let module = parse(&source).map_err(|rejection| *rejection.diagnostic)?;
        let (mut text, mut removed) = (source.text().to_owned(), Vec::new());
        for statement in module.body.iter().rev() {
            let StmtKind::Class(class) = &statement.kind else { continue };
            for member in class.body.iter().rev() {
                let StmtKind::Function(method) = &member.kind else { continue };
                let name = name(path, &class.name.name, method);
                if names.contains(&name) {
                    let at_sign = method.decorators.first().and_then(|it| text[..it.span.start as usize].rfind('@'));
                    text.replace_range(at_sign.unwrap_or(member.span.start as usize)..member.span.end as usize, "pass");
                    removed.push(name);
                }
            }
        }
        Ok((text, removed))
    })?
}

/// The names that the top of a file gives to functions, classes and values. A file with mistakes has none.
pub(super) fn defined_in(file: &File) -> Result<Vec<String>, Diagnostic> {
    let Ok(source) = file.source() else { return Ok(Vec::new()) };
    with_deep_stack(|| {
        let module = parse(&source).ok();
        let names = module.iter().flat_map(|module| &module.body).filter_map(|statement| match &statement.kind {
            StmtKind::Function(function) => Some(&function.name.name),
            StmtKind::Class(class) => Some(&class.name.name),
            StmtKind::Assign { targets, .. } if let ExprKind::Name(name) = &targets[0].kind => Some(name),
            _ => None,
        });
        names.map(ToString::to_string).collect()
    })
}

/// A class's test methods, with those that it inherits within the file.
#[derive(Default)]
struct Tests<'a> {
    is_test_case: bool,
    methods: BTreeMap<&'a str, &'a Function>,
}

impl<'a> Tests<'a> {
    fn of(class: &'a Class, earlier: &BTreeMap<&str, Self>) -> Self {
        let mut tests = Self::default();
        for base in class.bases.iter().rev() {
            let Some(base) = base.value().last_name() else { continue };
            let inherited = earlier.get(base);
            tests.is_test_case |= inherited.map_or(base.ends_with("TestCase"), |base| base.is_test_case);
            tests.methods.extend(inherited.into_iter().flat_map(|base| &base.methods));
        }
        for statement in &class.body {
            if let StmtKind::Function(method) = &statement.kind
                && method.name.name.starts_with("test")
            {
                tests.methods.insert(&method.name.name, method);
            }
        }
        tests
    }
}

fn name(path: &str, class: &str, method: &Function) -> String {
    match docstring(&method.body).and_then(|text| text.trim().lines().next()) {
        Some(summary) => summary.trim().to_owned(),
        None => format!("{0} ({1}.{class}.{0})", method.name.name, stem(path)),
    }
}
