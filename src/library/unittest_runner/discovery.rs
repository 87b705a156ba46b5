//! Finds test files by a pattern such as `test*.py`.

use crate::interpreter::prelude::*;

/// The files at the top of the project that fit the pattern and can be imported.
pub(super) fn matching_files(vm: &mut Vm, pattern: &str) -> Result<Vec<String>> {
    if pattern.contains('[') {
        return Err(unsupported("A file pattern with `[`").help("Use `*` and `?`."));
    }
    let trusted = vm.is_trusted();
    let mut files = vm.host.list_files(trusted);
    files.retain(|name| is_module_file(name) && fits(pattern, name));
    Ok(files)
}

fn is_module_file(name: &str) -> bool {
    name.strip_suffix(".py").is_some_and(|stem| {
        stem.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && stem.chars().all(|character| character.is_alphanumeric() || character == '_')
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
