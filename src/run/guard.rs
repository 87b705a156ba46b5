//! Which of a project's files are the teacher's, when a student's code runs beside them.

use crate::project::normalize;

/// Paths of files or folders. Code in any other file is untrusted: it can neither read these nor change the tests.
#[derive(Clone, Default)]
pub(crate) struct Guard {
    pub teacher_paths: Vec<String>,
    /// What the starter and the solution define. Only these may take the place of a name that the tests use.
    pub wanted_names: Vec<String>,
    pub has_solution: bool,
}

impl Guard {
    pub(super) fn trusts(&self, path: &str) -> bool {
        self.owns(path, |ours, asked| ours == asked)
    }

    /// Letter case is ignored here, since `.PY` passes for `.py`.
    pub fn hides(&self, path: &str) -> bool {
        self.owns(path, str::eq_ignore_ascii_case)
    }

    fn owns(&self, path: &str, is_same: fn(&str, &str) -> bool) -> bool {
        let Some(path) = normalize(path) else { return false };
        let mut way_down = path.match_indices('/').map(|(at, _)| &path[..at]).chain([&*path]);
        way_down.any(|asked| self.teacher_paths.iter().any(|ours| is_same(ours, asked)))
    }
}
