//! What a teacher should hear about an assignment that can be graded by, but perhaps not as they meant.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Assignment, Lesson, empty_program};
use crate::classroom::aspect::Aspect;
use crate::classroom::check::Check;
use crate::classroom::layout::{Role, WHERE_TESTS_ARE, encoding_notes, files_in, is_golden, is_solution_folder};
use crate::classroom::points::Points;
use crate::classroom::wording::listed;
use crate::interpreter::Limits;
use crate::project::{MAIN_FILE, Project, has_extension, stem};
use crate::run::{Ending, Run};
use crate::source::Diagnostic;

/// A coin that is tossed this often shows both sides in all but one lesson of 256.
const OTHER_SEEDS: i128 = 8;
/// An unfinished starter may never end, and the class must not wait for it.
const MAX_STARTER_STEPS: u64 = 200_000;
const MAX_STARTER_TIME: Duration = Duration::from_secs(1);

pub(super) fn on_files(assignment: &Assignment, lesson: &Lesson) -> Result<Vec<Diagnostic>, Diagnostic> {
    let usual = &assignment.usual;
    let needs_grid = lesson.tests_say("neighborhood_log")
        || (lesson.grids().is_empty() && assignment.comparisons.iter().any(|it| it.expected.scene.is_some()));
    let asks = lesson.tests_say("INPUT_PROMPT") || lesson.starter.program().is_ok_and(|file| file.says("input("));
    let no_input = (asks && lesson.solution.is_none() && super::input_of(usual).is_empty())
        .then(|| Diagnostic::warning("the programs ask for input, and are given none").help(lesson.input_advice()));
    let no_grid = usual.grid.load()?.note.filter(|_| needs_grid);
    let unused = [unused_grids(assignment, lesson), unused_tests(assignment, lesson), misnamed_files(lesson)];
    let notes =
        [no_grid, no_input, withheld_files(lesson), blank_picture(assignment)].into_iter().chain(unused).flatten();
    Ok(lesson.solution_notes.iter().cloned().chain(notes).chain(encoding_notes(&lesson.starter)).collect())
}

/// A zip's only folder may be the starter, though it is named `solution`. Only the teacher can tell.
fn withheld_files(lesson: &Lesson) -> Option<Diagnostic> {
    let mut entries = lesson.starter.uncluttered("");
    let (Some((folder, _)), None, None) = (entries.next(), entries.next(), lesson.starter.home()) else { return None };
    let files: Vec<String> =
        lesson.starter.uncluttered(&folder).map(|(name, _)| name).filter(|name| !is_golden(name)).collect();
    (is_solution_folder(&folder) && (files.len() > 1 || !lesson.secrets.is_empty())).then(|| {
        Diagnostic::warning(format!("`{folder}` is taken for the solution, so no student is given {}", listed(&files)))
            .help("If students start with any of those files, put them beside that folder.")
    })
}

fn blank_picture(assignment: &Assignment) -> Option<Diagnostic> {
    let is_painting = |aspect: &Aspect| matches!(aspect, Aspect::Picture | Aspect::Shape);
    let is_compared = assignment.comparisons.iter().flat_map(|it| &it.terms.aspects).any(is_painting);
    (is_compared && !assignment.comparisons.iter().any(|it| it.expected.has_paint())).then(|| {
        Diagnostic::warning("the solution paints nothing, so a student who paints anything loses marks")
            .help("If it should paint, see that it is finished and has all its files.")
    })
}

pub(super) fn starter_earns_full_marks(assignment: &Assignment) -> Option<Diagnostic> {
    let files = if assignment.workspace.starter.program().is_ok() { Project::default() } else { empty_program() };
    let execute = |run: Run| {
        let steps = Some(run.limits.steps.map_or(MAX_STARTER_STEPS, |steps| steps.min(MAX_STARTER_STEPS)));
        let time = Some(run.limits.time.map_or(MAX_STARTER_TIME, |time| time.min(MAX_STARTER_TIME)));
        let outcome = Run { limits: Limits { steps, time, ..run.limits }, ..run }.execute();
        // A run that is cut short may keep a rule that the whole run breaks.
        if let Ending::Limit(failure) = outcome.ending { Err(failure.diagnostic) } else { Ok(outcome) }
    };
    let checks = assignment.checks_through(&files, execute, Check::loses_points);
    (!checks.iter().any(Check::loses_points) && checks.iter().any(|check| check.points > Points::ZERO)).then(|| {
        Diagnostic::warning("the untouched starter earns full marks")
            .help("See that the solution has all its files, and that some check needs a finished program.")
    })
}

fn unused_grids(assignment: &Assignment, lesson: &Lesson) -> Option<Diagnostic> {
    let grids_in = |folder: String| {
        let grids = files_in(&lesson.starter, &folder).filter(|name| has_extension(name, "grid"));
        grids.map(move |name| format!("{folder}/{name}"))
    };
    let is_further = |name: &String| has_extension(name, "grid") && stem(name) != stem(MAIN_FILE);
    let are_checks = lesson.solution.is_some() || !assignment.comparisons.is_empty();
    let further = lesson.grids().into_iter().filter(|name| is_further(name) && !are_checks);
    let grids: Vec<String> = further.chain(lesson.starter.list("").into_keys().flat_map(grids_in)).collect();
    let note = Diagnostic::warning(format!("nobody is graded on {}", listed(&grids)));
    (!grids.is_empty())
        .then(|| note.help("A grid makes a check if it is at the top of an assignment that has a solution."))
}

/// Files that hold no test, or that hold some and are not named so.
fn unused_tests(assignment: &Assignment, lesson: &Lesson) -> Option<Diagnostic> {
    let has_tests = |name: &String| {
        has_extension(name, "py") && name != MAIN_FILE && lesson.starter.read(name).is_ok_and(|it| it.says("TestCase"))
    };
    let named = lesson.test_files.iter().map(|(path, _)| path.clone());
    let files: BTreeSet<String> = named.chain(files_in(&lesson.starter, "").filter(has_tests)).collect();
    (assignment.tests.is_none() && !files.is_empty()).then(|| {
        Diagnostic::warning(format!("nobody is graded by {}", listed(&Vec::from_iter(files)))).help(WHERE_TESTS_ARE)
    })
}

/// Notepad adds `.txt` to a name that it is given, and Windows hides it.
fn misnamed_files(lesson: &Lesson) -> Option<Diagnostic> {
    let is_misnamed = |name: &String| has_extension(name, "txt") && Role::of(stem(name).as_ref()).is_some();
    let files: Vec<String> = files_in(&lesson.starter, "").filter(is_misnamed).collect();
    let note = Diagnostic::warning(format!("not used for grading: {}", listed(&files)));
    (!files.is_empty()).then(|| note.help("Take `.txt` off the end of the name."))
}

/// Says so if the solution fails one of its own checks with other random numbers.
pub(super) fn seed_dependence(assignment: &Assignment, solution: &Project) -> Option<Diagnostic> {
    let project = assignment.workspace.with(solution);
    let modules = project.module_names().into_iter().filter_map(|name| project.read_module(&format!("{name}.py")).ok());
    if !modules.into_iter().any(|file| file.says("random")) {
        return None;
    }
    let failed = (1..=OTHER_SEEDS).find_map(|step| {
        let reseed = |run: Run| Run { seed: run.seed.map(|seed| seed.wrapping_add(step)), ..run };
        assignment.checks_until(solution, reseed, |check| !check.passes()).into_iter().find(|check| !check.passes())
    })?;
    let message = format!("the result of `{}` depends on the seed of the random numbers", failed.name);
    Some(Diagnostic::warning(message).help(
        "A correct program that draws its numbers in another way will fail. Compare only what is always the same, or \
         use `compare = []` with rules.",
    ))
}
