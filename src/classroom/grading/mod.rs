//! Grading: each student of a roster against one assignment, in parallel and apart from each other.

mod class;
mod evidence;
mod marking;
mod replay;

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

pub(crate) use class::{Class, Group, Listing, Marks, Status, Student};
pub(crate) use evidence::{Detail, Evidence};
use marking::{Marked, Marking};

use super::assignment::Assignment;
use super::download::{Entry, HandIn, Roster};
use super::parallel;
use super::wording::{all_listed, one_line};
use crate::project::{File, normalize};
use crate::run::{Ending, Failure};
use crate::source::{Diagnostic, printable};

/// How much of their code a whole class may show, and the least and the most for one student.
const CLASS_CODE_BYTES: usize = 8 << 20;
const STUDENT_CODE_BYTES: (usize, usize) = (512, 64 << 10);

pub(crate) struct Grading<'a> {
    pub assignment: &'a Assignment,
    pub roster: &'a Roster,
    /// What the class keeps.
    pub evidence: Evidence,
    /// Whether each student is first handed over with all their evidence, and a replay.
    pub gives_feedback: bool,
    pub jobs: Option<NonZeroUsize>,
}

/// One student, just marked.
pub(crate) struct Graded {
    pub student: Student,
    pub marks: Marks,
    /// A page that steps through the first failure that the student may see.
    pub replay: Option<String>,
}

impl Grading<'_> {
    /// Hands each student in turn to `accept`, on this thread. Its error, or trouble of our own, ends the grading.
    pub fn run(&self, mut accept: impl FnMut(&Graded) -> Result<(), Diagnostic>) -> Result<Class, Diagnostic> {
        let entries = &self.roster.entries;
        let code_bytes = (CLASS_CODE_BYTES / entries.len().max(1)).clamp(STUDENT_CODE_BYTES.0, STUDENT_CODE_BYTES.1);
        let (mut class, trouble) = (Class::new(self.assignment.name.clone(), self.roster), OnceLock::new());
        let grade = |entry: &Entry| trouble.get().is_none().then(|| self.contained(entry, code_bytes));
        parallel::in_order(entries, self.jobs, grade, |graded| {
            match graded.map(|graded| graded.and_then(|graded| accept(&graded).map(|()| graded))) {
                Some(Ok(mut graded)) => {
                    self.evidence.trim(&mut graded.student, &mut graded.marks, code_bytes);
                    class.add(graded.student, graded.marks);
                }
                Some(Err(error)) => drop(trouble.set(error)),
                None => {}
            }
        });
        trouble.into_inner().map_or(Ok(class), Err)
    }

    /// A bug of ours, in unzipping or anywhere else, costs one student a row that says so.
    fn contained(&self, entry: &Entry, code_bytes: usize) -> Result<Graded, Diagnostic> {
        let grade = |hand_in: HandIn, lack: fn(Diagnostic) -> Ending| self.grade(entry, hand_in, lack, code_bytes);
        let usually = || grade(HandIn::open(entry, &self.assignment.workspace), Ending::BadInput);
        catch_unwind(AssertUnwindSafe(usually)).unwrap_or_else(|_| {
            grade(HandIn::lacking(Failure::internal().diagnostic), |bug| Ending::Unsupported(Failure::new(bug)))
        })
    }

    /// `lack` ends the runs of a student who has nothing to run.
    fn grade(
        &self,
        entry: &Entry,
        hand_in: HandIn,
        lack: fn(Diagnostic) -> Ending,
        code_bytes: usize,
    ) -> Result<Graded, Diagnostic> {
        let (evidence, code_bytes) = match self.gives_feedback {
            true => (Evidence { detail: Detail::All, ..self.evidence }, STUDENT_CODE_BYTES.1),
            false => (self.evidence, code_bytes),
        };
        let files = hand_in.files.map_err(lack);
        let Marked { mut marks, words, words_for_student } =
            Marking::of(self.assignment, files.as_ref(), evidence.detail)?;
        if entry.is_missing() {
            marks.status = Status::Missing;
        }
        let listing = |file: &File| {
            let text = printable(file.source().ok()?.text()).into_owned();
            Some(Listing { name: one_line(&file.name), text, is_cut: false })
        };
        let code = hand_in.code.iter().filter(|_| evidence.detail == Detail::All).filter_map(listing).collect();
        let (notes, lack) = (entry.notes.iter().chain(&hand_in.notes), self.ungiven_note(&marks));
        let joined = |notes: Vec<&str>| printable(&notes.join("; ")).replace(['\n', '\t'], " ");
        let mut student = Student {
            number: 0,
            who: entry.who.clone(),
            row: entry.row,
            is_late: hand_in.is_late,
            note: joined(notes.clone().chain(&lack).map(String::as_str).collect()),
            note_for_student: joined(notes.map(String::as_str).filter(|note| !HandIn::gives_away(note)).collect()),
            words,
            words_for_student,
            code,
        };
        evidence.trim(&mut student, &mut marks, code_bytes);
        let replay =
            files.ok().filter(|_| self.gives_feedback).and_then(|it| replay::page(self.assignment, &it, &marks));
        Ok(Graded { student, marks, replay })
    }

    /// Names the teacher's files for lack of which a run failed.
    fn ungiven_note(&self, marks: &Marks) -> Option<String> {
        let messages = marks.checks.iter().map(|check| &check.message).chain([&marks.cause]);
        let quoted_after = |words| messages.clone().filter_map(move |it| it.split_once(words)?.1.split('\'').next());
        let modules = quoted_after("No module named '").flat_map(|name| [format!("{name}.py"), name.to_owned()]);
        let paths = quoted_after("No such file or directory: '").filter_map(normalize);
        let missed: Vec<String> = modules.chain(paths).collect();
        let was_missed = |name: &&String| missed.iter().any(|path| path.split('/').next() == Some(name));
        let names: Vec<&String> = self.assignment.workspace.ungiven.iter().filter(was_missed).collect();
        (!names.is_empty()).then(|| format!("not found, and not given to students: {}", all_listed(&names)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::Settings;
    use crate::classroom::assignment::Lesson;
    use crate::classroom::download::Download;
    use crate::project::{Fetch, Project};

    #[test]
    fn a_panic_costs_only_its_own_student_a_mark() {
        let program = |name: &str| File::new(name, "print(1)");
        let lesson = Project::default().with_file("solution/main.py", program("solution/main.py"));
        let lesson = Lesson::of("lesson", lesson).unwrap();
        let assignment = Assignment::of(&lesson, &Settings::default()).map_err(Diagnostic::from).unwrap();
        let files = ["a.py", "b.py", "c.py"].map(|name| {
            let fetch: Fetch = Box::new(move || if name == "b.py" { panic!("on purpose") } else { Ok(program(name)) });
            (name.to_owned(), fetch)
        });
        let download = Download::of_picked(Project::gathered(files)).unwrap();
        let roster = Roster::of_class(&[download], &assignment, None).unwrap();
        for jobs in [1, 2].map(NonZeroUsize::new) {
            let evidence = Evidence { detail: Detail::None, has_full_messages: false };
            let grading = Grading { assignment: &assignment, roster: &roster, evidence, gives_feedback: true, jobs };
            let class = grading.run(|_| Ok(())).unwrap();
            let statuses: Vec<Status> = class.students().map(|(_, marks)| marks.status).collect();
            assert_eq!(statuses, [Status::Passed, Status::Unsupported, Status::Passed]);
            assert!(class.students().any(|(student, _)| student.words.message.contains("bug of its own")));
        }
    }
}
