//! A case's `.out` and `.err` on disk: reading them as people save them, and writing them.

use std::path::{Path, PathBuf};

use super::case::Golden;
use crate::classroom::diff::Difference;
use crate::english::counted;
use crate::project::{File, write_atomically};
use crate::run::{Ending, Outcome};
use crate::source::Diagnostic;

pub(super) struct Expectation {
    out: PathBuf,
    err: PathBuf,
}

impl Expectation {
    pub fn at(folder: &Path, golden: &Golden) -> Self {
        Self { out: folder.join(&golden.out), err: folder.join(&golden.err) }
    }

    /// What should have been printed, in the form that is nearest to `actual`. `None` if there is no `.out`.
    pub fn output(&self, actual: &str) -> Result<Option<String>, Diagnostic> {
        let Some(file) = read(&self.out)? else { return Ok(None) };
        if *file.bytes == actual.as_bytes() {
            return Ok(Some(actual.to_owned()));
        }
        let text = file.text()?;
        let mut expected = if text.contains('\n') { text.replace("\r\n", "\n") } else { text.replace('\r', "\n") };
        // Many editors leave the last line without its newline.
        if !expected.is_empty() && !expected.ends_with('\n') && actual.ends_with('\n') {
            expected.push('\n');
        }
        Ok(Some(if text == actual { actual.to_owned() } else { expected }))
    }

    /// How the program should end, if not by finishing.
    pub fn ending(&self) -> Result<Option<String>, Diagnostic> {
        let text = read(&self.err)?.map(|file| file.text().map(|text| text.trim().to_owned())).transpose()?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    pub fn encoding_notes(&self) -> impl Iterator<Item = Diagnostic> {
        [&self.out, &self.err].into_iter().filter_map(|path| read(path).ok()??.encoding_note())
    }

    /// Makes the files agree with `outcome`, and says what that took. A file that agrees is left alone.
    pub fn update(&self, outcome: &Outcome) -> Result<Vec<String>, Diagnostic> {
        let mut changes = Vec::new();
        let lines = counted(outcome.stdout.lines().count(), "line");
        let change = match self.output(&outcome.stdout) {
            Ok(None) => Some(format!("created {} with {lines}", self.out.display())),
            Ok(Some(before)) => Difference::between(&before, &outcome.stdout)
                .map(|found| format!("updated {}, from line {} on", self.out.display(), found.line_number())),
            Err(_) => Some(format!("updated {}, which could not be read", self.out.display())),
        };
        if let Some(change) = change {
            write_atomically(&self.out, outcome.stdout.as_bytes())?;
            changes.push(change);
        }

        let (before, ending) = (self.ending(), describe(&outcome.ending));
        match ending {
            _ if before.is_ok_and(|before| before == ending) => {}
            Some(ending) => {
                let verb = if self.err.exists() { "updated" } else { "created" };
                write_atomically(&self.err, format!("{ending}\n").as_bytes())?;
                changes.push(format!("{verb} {}, since the program stops with `{ending}`", self.err.display()));
            }
            None => {
                let refusal = |error| Diagnostic::input(format!("cannot remove {}: {error}", self.err.display()));
                std::fs::remove_file(&self.err).map_err(refusal)?;
                changes.push(format!("removed {}, since the program finishes", self.err.display()));
            }
        }
        Ok(changes)
    }
}

/// What an `.err` holds. It has none of a message's wording, so that it survives better wording.
pub(super) fn describe(ending: &Ending) -> Option<String> {
    match ending {
        Ending::Finished | Ending::BadInput(_) => None,
        Ending::Limit(_) => Some("limit".into()),
        Ending::Unsupported(_) => Some("unsupported".into()),
        Ending::Exception(failure) => {
            let place = failure.location.as_ref().map(|location| format!("{location}: ")).unwrap_or_default();
            Some(format!("{place}{}", failure.key.map_or(&*failure.diagnostic.title, |key| key.name())))
        }
    }
}

fn read(path: &Path) -> Result<Option<File>, Diagnostic> {
    path.exists().then(|| File::read(path)).transpose()
}
