//! An assignment, ready to grade by: the project that students' code runs in, and the checks.

mod comparison;
#[cfg(any(feature = "web", test))]
mod goal;
#[cfg(any(feature = "web", test))]
mod handout;
mod lesson;
mod notes;
mod refusal;
mod solution;
mod solution_notes;
mod test_names;
mod test_plan;
mod workspace;

use std::path::{Path, PathBuf};

pub(crate) use comparison::Comparison;
pub(super) use comparison::input_of;
#[cfg(feature = "web")]
pub(crate) use handout::Handout;
pub(crate) use lesson::{Lesson, open_project};
pub(crate) use refusal::Refusal;
use refusal::refusal;
pub(crate) use solution::with_solution;
pub(super) use test_plan::TestPlan;
pub(super) use workspace::Workspace;

use super::check::{Check, Verdict};
use super::layout::{is_solution_folder, path_within};
use super::rules::{Census, Observed, Rule};
use super::settings::Settings;
use crate::project::{File, Kind, MAIN_FILE, Project, has_extension};
use crate::run::{Ending, Outcome, Run, Task};
use crate::source::Diagnostic;

/// The paths that a class is graded with. Any of them may lie inside another.
pub(crate) struct Paths<'a> {
    pub assignment: &'a Path,
    pub submissions: &'a [PathBuf],
    pub tests: Option<&'a Path>,
    /// The gradebook, and the reports to write.
    pub records: &'a [PathBuf],
}

pub(crate) struct Assignment {
    pub name: String,
    pub(super) workspace: Workspace,
    /// The program's run on the main grid.
    pub(super) usual: Run,
    pub(super) tests: Option<TestPlan>,
    pub comparisons: Vec<Comparison>,
    pub(super) rules: Vec<(String, Rule)>,
    /// What the teacher should hear about grids, input and files that are missing or play no part.
    pub(super) file_notes: Vec<Diagnostic>,
    /// For a solution whose own marks depend on chance.
    pub(super) seed_warning: Option<Diagnostic>,
}

impl Assignment {
    pub fn open(paths: &Paths, settings: &Settings) -> Result<Self, Diagnostic> {
        Ok(Self::of(&Lesson::at(paths.assignment, open_starter(paths)?, paths.tests, settings)?, settings)?)
    }

    /// Runs the solution through every check, and refuses the lesson if it fails one.
    pub fn of(lesson: &Lesson, settings: &Settings) -> Result<Self, Refusal> {
        let mut assignment = Self::assemble(lesson, settings).map_err(|mut refusal| {
            if is_end_of_input(&refusal.cause) {
                refusal.cause.help = Some(lesson.input_advice());
            }
            refusal
        })?;
        assignment.file_notes = notes::on_files(&assignment, lesson)?;
        if let Some(solution) = &lesson.solution {
            assignment.require_rules_kept(solution)?;
            assignment.seed_warning = notes::seed_dependence(&assignment, solution);
        }
        Ok(assignment)
    }

    /// What anyone who uses the checks should hear.
    pub fn notes(&self) -> Vec<Diagnostic> {
        self.file_notes.iter().chain(&self.seed_warning).cloned().collect()
    }

    /// Only for marking a class: elsewhere the starter may be somebody's finished work.
    pub fn starter_warning(&self) -> Option<Diagnostic> {
        notes::starter_earns_full_marks(self)
    }

    fn assemble(lesson: &Lesson, settings: &Settings) -> Result<Self, Refusal> {
        let Lesson { manifest, solution, test_files, .. } = lesson;
        let secrets: Vec<&Path> = lesson.secrets.iter().map(AsRef::as_ref).collect();
        let workspace = Workspace::new(lesson.starter.clone(), solution.as_ref(), test_files, manifest, &secrets)?;
        let rules = manifest.rules();
        let usual = Run {
            guard: Some(workspace.guard.clone()),
            keeps_tally: !rules.is_empty(),
            ..lesson.usual_run(workspace.with(solution.as_ref().unwrap_or(&empty_program())), settings)?
        };
        usual.grid.load()?;

        let tests = TestPlan::new(&usual, solution.is_some(), test_files, manifest)?;
        let grids = if settings.grid.is_some() { Vec::new() } else { lesson.grids() };
        // Without a solution there is nothing to compare, but a picture is still there to be seen.
        let is_open_ended = !rules.is_empty() && (tests.is_none() || manifest.is_open_ended());
        let comparisons =
            if solution.is_some() || is_open_ended { Comparison::all(lesson, &usual, &grids)? } else { Vec::new() };
        if tests.is_none() && comparisons.is_empty() && rules.is_empty() {
            return Err(nothing_to_grade_by(lesson).into());
        }
        let test_names: Vec<&str> = tests.iter().flat_map(TestPlan::keys).collect();
        let keys: Vec<&str> = comparisons.iter().map(|it| it.key.as_str()).collect();
        manifest.verify(&test_names, &keys, solution.is_some() && !keys.is_empty())?;
        let name = lesson.name.clone();
        Ok(Self { name, workspace, usual, tests, comparisons, rules, file_notes: Vec::new(), seed_warning: None })
    }

    fn require_rules_kept(&self, solution: &Project) -> Result<(), Refusal> {
        let checks = if self.rules.is_empty() { Vec::new() } else { self.checks(solution) };
        let Some(broken) = checks.into_iter().rev().take(self.rules.len()).rfind(|check| !check.passes()) else {
            return Ok(());
        };
        let cause = if broken.detail.is_empty() { broken.message } else { broken.detail };
        Err(refusal(&format!("the solution breaks the rule `{}`", broken.name), Diagnostic::input(cause)))
    }

    /// One of the assignment's runs, with a student's `files` in the solution's place.
    pub fn run_of(&self, files: &Project, run: &Run) -> Run {
        Run { project: self.workspace.for_task(&self.workspace.with(files), &run.task), ..run.clone() }
    }

    /// Every check of one program: the tests, the comparisons, and then the rules.
    pub fn checks(&self, files: &Project) -> Vec<Check> {
        self.checks_until(files, |run| run, |_| false)
    }

    /// Makes no further run once a check `is_enough`. Each run passes through `adjust` first.
    pub(super) fn checks_until(
        &self,
        files: &Project,
        adjust: impl Fn(Run) -> Run,
        is_enough: impl Fn(&Check) -> bool,
    ) -> Vec<Check> {
        self.checks_through(files, |run| Ok(adjust(run).execute()), is_enough)
    }

    fn checks_through(
        &self,
        files: &Project,
        execute: impl Fn(Run) -> Result<Outcome, Diagnostic>,
        is_enough: impl Fn(&Check) -> bool,
    ) -> Vec<Check> {
        let stop = |ending: &Ending| ending.diagnostic().map(|cause| Check::new("", Verdict::Error, cause.summary()));
        self.examine(Ok(files), execute, stop, |checks, _, _| !checks.iter().any(&is_enough))
            .unwrap_or_else(|trouble| self.judge_rules(Err(trouble), &Observed::default()))
    }

    /// `files` are the student's, or how each run ends for lack of them. `stop` gives the check for a run that did not
    /// finish. After each run, `goes_on` sees the checks so far. The error is trouble of our own, and must not become
    /// a mark.
    pub(super) fn examine(
        &self,
        files: Result<&Project, &Ending>,
        execute: impl Fn(Run) -> Result<Outcome, Diagnostic>,
        stop: fn(&Ending) -> Option<Check>,
        mut goes_on: impl FnMut(&mut [Check], &Task, Outcome) -> bool,
    ) -> Result<Vec<Check>, Diagnostic> {
        let (mut checks, mut observed) = (Vec::new(), Observed::default());
        let mut outcome_of = |run: &Run| {
            let outcome = files.map_or_else(|lack| Ok(lack.clone().into()), |it| execute(self.run_of(it, run)));
            outcome.inspect(|outcome| observed.add(&run.task, outcome))
        };
        if let Some(plan) = &self.tests {
            let outcome = outcome_of(&plan.run)?;
            checks = plan.checks(&outcome.tests.tests, stop(&outcome.ending));
            if !goes_on(&mut checks, &plan.run.task, outcome) {
                return Ok(checks);
            }
        }
        for comparison in &self.comparisons {
            let mut outcome = outcome_of(&comparison.run)?;
            checks.push(comparison.check(outcome.scene.take(), &outcome.printed, stop(&outcome.ending)));
            if !goes_on(&mut checks, &comparison.run.task, outcome) {
                return Ok(checks);
            }
        }
        checks.extend(match files {
            _ if self.rules.is_empty() => Vec::new(),
            Ok(files) => self.rule_checks(files, execute, observed)?,
            Err(lack) => lack.diagnostic().map_or(Vec::new(), |it| self.judge_rules(Err(it.clone()), &observed)),
        });
        Ok(checks)
    }

    /// `observed` has seen the other checks of `files` run.
    fn rule_checks(
        &self,
        files: &Project,
        execute: impl Fn(Run) -> Result<Outcome, Diagnostic>,
        mut observed: Observed,
    ) -> Result<Vec<Check>, Diagnostic> {
        if !observed.has_main_run() && self.rules.iter().any(|(_, rule)| rule.count.is_of_run()) {
            let run = Run { keeps_scene: true, ..self.run_of(files, &self.usual) };
            observed.add(&self.usual.task, &execute(run)?.started()?);
        }
        Ok(self.judge_rules(Census::of(files, &self.workspace.starter, &observed.reached)?, &observed))
    }

    fn judge_rules(&self, census: Result<Census, Diagnostic>, observed: &Observed) -> Vec<Check> {
        let census = census.map_err(|cause| cause.summary());
        let census = census.as_ref().map_err(String::as_str);
        self.rules.iter().map(|(name, rule)| rule.check(name, census, observed)).collect()
    }
}

pub(super) fn empty_program() -> Project {
    Project::default().with_file(MAIN_FILE, File::new(MAIN_FILE, ""))
}

pub(super) fn is_end_of_input(cause: &Diagnostic) -> bool {
    cause.title == "EOFError"
}

/// The class and the report are taken out of sight, should they lie in the assignment's folder.
fn open_starter(paths: &Paths) -> Result<Project, Diagnostic> {
    let (path, project) = (paths.assignment, open_project(paths.assignment)?);
    if project.home().is_none() {
        return Ok(project);
    }
    // The folder around one class may hold the others.
    let classes =
        paths.submissions.iter().filter_map(|class| Some(path_within(path, class)?.split('/').next()?.to_owned()));
    let records = paths.records.iter().filter_map(|record| path_within(path, record));
    let hidden: Vec<String> = classes.filter(|name| !is_solution_folder(name)).chain(records).collect();
    Ok(project.hiding(move |path| hidden.iter().any(|hidden| hidden == path)))
}

fn nothing_to_grade_by(lesson: &Lesson) -> Diagnostic {
    let solution =
        lesson.solution.as_ref().map_or("no solution", |_| "its solution makes no painter and prints nothing");
    let is_packed = lesson.starter.home().is_none() && lesson.solution.is_none();
    let has_more = |(name, kind): (String, Kind)| kind == Kind::Folder || has_extension(&name, "zip");
    let help = match is_packed && lesson.starter.uncluttered("").any(has_more) {
        true => {
            "A zip must hold just one lesson. If this one has lessons further inside, unzip it and name their folders."
        }
        false => "Add a validation file or a `solution` folder, or pass `--tests FILE` or `--solution PATH`.",
    };
    Diagnostic::input(format!("{} has no test to grade by, and {solution}", lesson.name)).help(help)
}
