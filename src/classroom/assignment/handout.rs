//! A lesson as students may have it: the visible checks and what they expect, without the solution or anything private.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::test_plan::{Test, TestPlan};
use super::workspace::Workspace;
use super::{Assignment, Comparison, Lesson, input_of, test_names};
use crate::classroom::layout::files_in;
use crate::classroom::manifest::Manifest;
use crate::classroom::rules::Rule;
use crate::classroom::terms::Terms;
use crate::interpreter::Limits;
use crate::project::{File, GridSource, Kind, MAIN_FILE, Project, stem};
use crate::run::{Guard, Input, Run, Task};
use crate::source::Diagnostic;

#[derive(Deserialize, Serialize)]
pub(crate) struct Handout {
    pub name: String,
    /// The starter files, instructions and visible grids, by path.
    pub files: BTreeMap<String, String>,
    /// What the teacher should hear about checks that students will not get.
    #[serde(skip)]
    pub left_out: Vec<Diagnostic>,
    usual: Option<Setting>,
    tests: Option<Tests>,
    comparisons: Vec<Recorded>,
    rules: Vec<(String, Rule)>,
    seed: String,
    limits: (Option<u64>, Option<Duration>, Option<u64>, Option<u64>),
}

/// What one run is given.
#[derive(Deserialize, Serialize)]
struct Setting {
    grid: String,
    input: String,
    drops_prompts: bool,
}

#[derive(Deserialize, Serialize)]
struct Recorded {
    key: String,
    name: String,
    setting: Setting,
    terms: Terms,
    goal: Goal,
    outruns_input: bool,
}

#[derive(Deserialize, Serialize)]
struct Tests {
    files: Vec<(String, String)>,
    plan: Vec<Test>,
    wanted_names: Vec<String>,
    has_solution: bool,
}

impl Handout {
    pub fn of(lesson: &Lesson, assignment: &Assignment) -> Result<Self, Diagnostic> {
        let Assignment { usual, comparisons, .. } = assignment;
        let shows_main = comparisons.first().is_none_or(|main| !main.terms.is_hidden);
        let record = |it: &Comparison| {
            let (key, name, terms) = (it.key.clone(), it.name.clone(), it.terms.clone());
            let (setting, goal) = (Setting::of(&it.run)?, Goal::of(&it.expected, &it.terms));
            Ok(Recorded { key, name, terms, setting, goal, outruns_input: it.outruns_input })
        };
        let is_shown = |(_, rule): &&(String, Rule)| !rule.hidden && (shows_main || !rule.count.is_of_run());
        let Limits { steps, time, memory, output } = usual.limits;
        let mut handout = Self {
            name: assignment.name.clone(),
            files: visible_files(assignment),
            left_out: Vec::new(),
            usual: shows_main.then(|| Setting::of(usual)).transpose()?,
            tests: assignment.tests.as_ref().filter(|_| shows_main).and_then(|plan| Tests::of(lesson, plan)),
            comparisons: (comparisons.iter().filter(|it| !it.terms.is_hidden).map(record))
                .collect::<Result<_, Diagnostic>>()?,
            rules: assignment.rules.iter().filter(is_shown).cloned().collect(),
            seed: usual.seed.unwrap_or_default().to_string(),
            limits: (steps, time, memory.map(|bytes| bytes as u64), output.map(|bytes| bytes as u64)),
        };
        handout.files.retain(|path, _| shows_main || stem(path) != stem(MAIN_FILE) || path == MAIN_FILE);
        if handout.tests_need_more(lesson, assignment)? {
            handout.tests = None;
        }
        if handout.tests.is_none() && assignment.tests.iter().flat_map(|plan| &plan.tests).any(|it| !it.is_hidden) {
            let message = "students do not get the validation tests, which need something that is private or hidden";
            handout.left_out.push(Diagnostic::warning(message));
        }
        Ok(handout)
    }

    /// The validation files that it holds, less their hidden tests.
    #[cfg(feature = "web")]
    pub fn test_paths(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().flat_map(|tests| &tests.files).map(|(path, _)| path.as_str())
    }

    /// Whether the tests come out differently without the teacher's files.
    fn tests_need_more(&self, lesson: &Lesson, assignment: &Assignment) -> Result<bool, Diagnostic> {
        let (Some(own), Some(real)) = (self.open()?.tests, &assignment.tests) else { return Ok(false) };
        let program = lesson.solution.clone().unwrap_or_else(super::empty_program);
        let results = |assignment: &Assignment, plan: &TestPlan| {
            let checks = plan.checks(&assignment.run_of(&program, &plan.run).execute().tests.tests, None);
            checks.into_iter().filter(|check| !check.hidden).map(|it| (it.verdict, it.message)).collect::<Vec<_>>()
        };
        Ok(results(&self.open()?, &own) != results(assignment, real))
    }

    /// The assignment, which marks as the teacher's does on the checks that it has.
    pub fn open(&self) -> Result<Assignment, Diagnostic> {
        let file = |(path, text): (&String, &String)| (path.clone(), File::new(path, text.as_str()));
        let starter = self.files.iter().map(file).fold(Project::default(), |all, (path, it)| all.with_file(&path, it));
        let test_files: Vec<_> =
            self.tests.iter().flat_map(|it| &it.files).map(|(path, it)| file((path, it))).collect();
        let workspace = Workspace::new(starter, None, &test_files, &Manifest::default(), &[])?;
        let (steps, time, memory, output) = self.limits;
        let [memory, output] = [memory, output].map(|bytes| bytes?.try_into().ok());
        let base = Run {
            seed: self.seed.parse().ok(),
            limits: Limits { steps, time, memory, output },
            guard: Some(workspace.guard.clone()),
            keeps_tally: !self.rules.is_empty(),
            ..Run::new(workspace.with(&super::empty_program()))
        };
        let usual = self.usual.as_ref().map_or(Ok(base.clone()), |setting| setting.run(&base))?;
        let comparison = |Recorded { key, name, setting, terms, goal, outruns_input }: &Recorded| {
            let (key, name, run) = (key.clone(), name.clone(), Run { keeps_scene: true, ..setting.run(&base)? });
            Ok(Comparison {
                key,
                name,
                run,
                terms: terms.clone(),
                expected: goal.state()?,
                outruns_input: *outruns_input,
            })
        };
        Ok(Assignment {
            name: self.name.clone(),
            tests: self.tests.as_ref().map(|tests| tests.plan(&usual, &workspace.guard)),
            comparisons: self.comparisons.iter().map(comparison).collect::<Result<_, Diagnostic>>()?,
            rules: self.rules.clone(),
            file_notes: Vec::new(),
            seed_warning: None,
            workspace,
            usual,
        })
    }
}

/// A folder comes along only if a file at the top names it, since it may well hold a class's work.
fn visible_files(assignment: &Assignment) -> BTreeMap<String, String> {
    let project = assignment.run_of(&Project::default(), &assignment.usual).project;
    let text = |path: String| Some((path.clone(), project.read(&path).ok()?.text().ok()?.into_owned()));
    let mut files: BTreeMap<String, String> = files_in(&project, "").filter_map(text).collect();
    let is_named = |folder: &str| {
        let uses = [format!("{folder}/"), format!("import {folder}"), format!("from {folder}")];
        files.values().any(|text| uses.iter().any(|words| text.contains(words)))
    };
    let folders_in = |path: &str| project.uncluttered(path).filter(|it| it.1 == Kind::Folder);
    let mut folders: Vec<String> = folders_in("").map(|(name, _)| name).filter(|name| is_named(name)).collect();
    while let Some(folder) = folders.pop() {
        files.extend(files_in(&project, &folder).filter_map(|name| text(format!("{folder}/{name}"))));
        folders.extend(folders_in(&folder).map(|(name, _)| format!("{folder}/{name}")));
    }
    files
}

impl Setting {
    fn of(run: &Run) -> Result<Self, Diagnostic> {
        Ok(Self {
            grid: run.grid.load()?.grid.to_json(),
            input: input_of(run).into(),
            drops_prompts: run.drops_prompts,
        })
    }

    fn run(&self, base: &Run) -> Result<Run, Diagnostic> {
        let grid = GridSource::given(Arc::new(File::new("the handout", self.grid.as_str()).grid()?));
        let stdin = Input::Given(self.input.as_str().into());
        Ok(Run { grid, stdin, drops_prompts: self.drops_prompts, ..base.clone() })
    }
}

impl Tests {
    /// `None` if no test is visible, or a hidden one cannot be taken out of its file.
    fn of(lesson: &Lesson, plan: &TestPlan) -> Option<Self> {
        let (hidden, shown): (Vec<Test>, Vec<Test>) = plan.tests.iter().cloned().partition(|test| test.is_hidden);
        let mut hidden: Vec<String> = hidden.into_iter().map(|test| test.key).collect();
        let files = lesson.test_files.iter().map(|(path, file)| {
            let (text, removed) = test_names::without(path, file, &hidden).ok()?;
            hidden.retain(|name| !removed.contains(name));
            Some((path.clone(), text))
        });
        let files = files.collect::<Option<_>>()?;
        let Guard { wanted_names, has_solution, .. } = plan.run.guard.clone()?;
        (hidden.is_empty() && !shown.is_empty()).then_some(Self { files, plan: shown, wanted_names, has_solution })
    }

    fn plan(&self, usual: &Run, guard: &Guard) -> TestPlan {
        let guard = Guard { wanted_names: self.wanted_names.clone(), has_solution: self.has_solution, ..guard.clone() };
        let task = Task::Validate { files: self.files.iter().map(|(path, _)| path.clone()).collect() };
        TestPlan { run: Run { task, guard: Some(guard), ..usual.clone() }, tests: self.plan.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::Settings;

    const SOLUTION: &str = "from neighborhood import Painter\nsecret_name = Painter(paint=9)\n\
                            while secret_name.can_move():\n  secret_name.move()\n  secret_name.paint('red')\n";
    const TESTS: &str = "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): 'Open'\n  \
                         @unittest.expectedFailure\n  def test_b(self):\n    'Secret'\n    self.fail('secret')\n";
    const MANIFEST: &str = "version = 1\ncompare = ['picture', 'start', 'position']\npartial = true\n\
                            private = ['tools.py']\nchecks.Secret.hidden = true\n\
                            checks.'main.secret.grid'.hidden = true\nrules.Loop = { count = 'while', at-least = 1 }";

    fn project(files: &[(&str, &str)]) -> Project {
        files.iter().fold(Project::default(), |project, (path, text)| project.with_file(path, File::new(path, *text)))
    }

    fn handout(tests: &str) -> (Assignment, Handout) {
        let files = project(&[
            ("main.py", ""),
            ("main.grid", "...\n###\n###"),
            ("main.secret.grid", "..\n##"),
            ("main.secret.in", "secret"),
            ("tools.py", "secret = 1"),
            ("period 1/ash.py", "secret = 2"),
            ("solution/main.py", SOLUTION),
            ("test.py", tests),
            ("paintscript.toml", MANIFEST),
        ]);
        let lesson = Lesson::of("street", files).unwrap();
        let assignment = Assignment::of(&lesson, &Settings::default()).map_err(Diagnostic::from).unwrap();
        let handout = Handout::of(&lesson, &assignment).unwrap();
        (assignment, handout)
    }

    #[test]
    fn it_marks_the_visible_checks_alike_and_holds_nothing_else() {
        let (assignment, handout) = handout(TESTS);
        let stored = serde_json::to_string(&handout).unwrap();
        assert!(!stored.to_lowercase().replace("\"secret_name\"", "").contains("secret"), "{stored}");
        let opened = serde_json::from_str::<Handout>(&stored).unwrap().open().unwrap();
        for program in [SOLUTION, &SOLUTION.replace("while", "if"), &SOLUTION.replace("paint=9", "1, paint=9"), "("] {
            let files = project(&[("main.py", program)]);
            let visible: Vec<_> = assignment.checks(&files).into_iter().filter(|check| !check.hidden).collect();
            assert_eq!(visible.len(), 3);
            assert_eq!(opened.checks(&files), visible);
        }
    }

    #[test]
    fn tests_that_need_a_private_file_stay_behind() {
        let (_, handout) = handout(&format!("import tools\n{TESTS}"));
        assert!(handout.tests.is_none() && handout.left_out.len() == 1);
    }
}
