//! Which of a project's files are the teacher's, when a student's code runs beside them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::memory::uncounted;
use crate::project::{normalize, way_down};
use crate::resolve::{self, ResolvedFile};
use crate::source::SourceFile;
use crate::syntax::Rejection;

/// Paths of files or folders. Code in any other file is untrusted: it can neither read these nor change the tests.
#[derive(Clone, Default)]
pub(crate) struct Guard {
    pub teacher_paths: Vec<String>,
    /// What the starter and the solution define. Only these may take the place of a name that the tests use.
    pub wanted_names: Vec<String>,
    pub has_solution: bool,
    /// The teacher's files by name, parsed once for all the runs of a class.
    pub parsed: Arc<Mutex<BTreeMap<String, Arc<ResolvedFile>>>>,
    /// Whether `parsed` takes the other files too, for an audit, which runs each of its programs many times in a row.
    pub keeps_all_parsed: bool,
}

impl Guard {
    /// Its memory counts for no run, so that the first student has as much as the rest.
    pub(super) fn compiled(&self, file: &Arc<SourceFile>) -> Result<Arc<ResolvedFile>, Rejection> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = parsed.get(file.name()).filter(|known| known.file.text() == file.text()) {
            return Ok(known.clone());
        }
        uncounted(|| {
            let program = Arc::new(resolve::compile(file)?);
            parsed.insert(file.name().to_owned(), program.clone());
            Ok(program)
        })
    }

    pub(super) fn trusts(&self, path: &str) -> bool {
        self.owns(path, |ours, asked| ours == asked)
    }

    /// Letter case is ignored here, since `.PY` passes for `.py`.
    pub fn hides(&self, path: &str) -> bool {
        self.owns(path, str::eq_ignore_ascii_case)
    }

    fn owns(&self, path: &str, is_same: fn(&str, &str) -> bool) -> bool {
        let Some(path) = normalize(path) else { return false };
        way_down(&path, '/').any(|asked| self.teacher_paths.iter().any(|ours| is_same(ours, asked)))
    }
}
