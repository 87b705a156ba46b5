//! Finds test files by a pattern such as `test*.py`.

use crate::english::is_in_word;
use crate::interpreter::prelude::*;

/// The importable files that fit the pattern, at the top of the project and in its packages.
pub(super) fn matching_files(vm: &mut Vm, pattern: &str) -> Result<Vec<String>> {
    if pattern.contains('[') {
        return Err(unsupported("A file pattern with `[`").help("Use `*` and `?`."));
    }
    let (top, mut found) = (vm.host.list("", vm.is_trusted()), Vec::new());
    search(vm, top, pattern, &mut found).map(|()| found)
}

fn search(vm: &mut Vm, paths: Vec<String>, pattern: &str, found: &mut Vec<String>) -> Result<()> {
    for path in paths {
        vm.step()?;
        let name = path.rsplit('/').next().unwrap_or_default();
        if is_module_file(name) {
            found.extend(fits(pattern, name).then_some(path));
            continue;
        }
        let mut inner = vm.host.list(&path, vm.is_trusted());
        // A package's own file is searched for tests whatever the pattern.
        if let Some(position) = inner.iter().position(|file| file.ends_with("/__init__.py")) {
            found.push(inner.remove(position));
            vm.nested("", |vm| search(vm, inner, pattern, found))?;
        }
    }
    Ok(())
}

fn is_module_file(name: &str) -> bool {
    name.strip_suffix(".py").is_some_and(|stem| {
        stem.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') && stem.chars().all(is_in_word)
    })
}

fn fits(pattern: &str, name: &str) -> bool {
    let name = Vec::from_iter(name.chars());
    // For each length, whether the pattern so far fits that much of the name.
    let mut fitting = Vec::from_iter((0..=name.len()).map(|length| length == 0));
    for symbol in pattern.chars() {
        if symbol == '*' {
            let shortest = fitting.iter().position(|&fits| fits).unwrap_or(fitting.len());
            fitting[shortest..].fill(true);
        } else {
            let longer = name.iter().zip(&fitting).map(|(&next, &fits)| fits && (symbol == '?' || symbol == next));
            fitting = std::iter::once(false).chain(longer).collect();
        }
    }
    fitting[name.len()]
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn wildcards() {
        assert!(fits("test*.py", "test.py") && fits("*_t?st*.py", "a_t_test_b.py"));
        assert!(!fits("test*.py", "my_test.py") && !fits("test?.py", "test.py") && !fits("", "test.py"));
    }
}
