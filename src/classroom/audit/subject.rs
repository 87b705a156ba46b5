//! A lesson under audit, with all that is known of its solution.

use std::sync::Arc;

use super::outline::Outline;
use super::slips;
use super::suspect::Suspect;
use super::walk::Walk;
use crate::classroom::aspect::Aspect;
use crate::classroom::assignment::{Assignment, Lesson};
use crate::classroom::check::Check;
use crate::classroom::rules::own_sources;
use crate::classroom::terms::Terms;
use crate::interpreter::Limits;
use crate::project::Project;
use crate::run::{Ending, Guard, Outcome, Run};
use crate::source::{Diagnostic, SourceFile, with_deep_stack};
use crate::syntax::parse;
use crate::tally::Tally;
use crate::trace::Trace;

const FEWEST_STEPS: u64 = 256;
/// A program that needs more memory than this for each step that it may take is running away.
const BYTES_PER_STEP: u64 = 64 << 10;
/// What a run costs before its first step, in steps.
const START_UP: u64 = 600;

pub(super) struct Subject<'a> {
    pub lesson: &'a Lesson,
    pub assignment: &'a Assignment,
    pub solution: &'a Project,
    /// Of each file that the solution runs.
    pub outlines: Vec<Outline>,
    /// The paths of the solution's own files, each with the index of its outline.
    pub own: Vec<(String, usize)>,
    /// The solution's run for each comparison. `None` where it is too long to follow.
    pub walks: Vec<Option<(Trace, Walk)>>,
    /// Those of a check that the teacher would add.
    pub terms: Terms,
    /// What the solution needs for any one run, rounded up.
    steps: u64,
}

impl<'a> Subject<'a> {
    /// Also gives the slips in the solution's own files.
    pub fn of(
        lesson: &'a Lesson,
        assignment: &'a Assignment,
        solution: &'a Project,
    ) -> Result<(Self, Vec<Suspect>), Diagnostic> {
        let mut tally = Tally::default();
        for run in assignment.tests.iter().map(|plan| &plan.run).chain(assignment.comparisons.iter().map(|it| &it.run))
        {
            let run = Run { keeps_tally: true, ..assignment.run_of(solution, run) };
            run.execute().tally.iter().for_each(|more| tally.absorb(more));
        }
        let own = own_sources(solution, &lesson.starter, &tally);
        let is_helper = |file: &&Arc<SourceFile>| {
            !assignment.workspace.guard.hides(file.name()) && own.iter().all(|(_, own)| own.name() != file.name())
        };
        let helpers = tally.files().filter(is_helper).map(|file| (None, file));
        let files: Vec<_> = own.iter().map(|(path, file)| (Some(path), file)).chain(helpers).collect();
        let (outlines, slips) = with_deep_stack(|| {
            let (mut outlines, mut found) = (Vec::new(), Vec::new());
            for (path, file) in &files {
                let module = parse(file).map_err(|rejection| *rejection.diagnostic)?;
                outlines.push(Outline::of(file, &module, &tally.reached_in(file)));
                found.extend(path.iter().flat_map(|path| slips::in_file(path, file, &module)));
            }
            Ok::<_, Diagnostic>((outlines, found))
        })??;

        let implied = Aspect::implied_by(assignment.comparisons.iter().map(|it| &it.expected));
        let (terms, own) =
            (lesson.manifest.terms("", Some(implied)), own.into_iter().map(|it| it.0).zip(0..).collect());
        let steps = steps_needed(assignment, solution);
        let mut subject = Self { lesson, assignment, solution, outlines, own, walks: Vec::new(), terms, steps };
        let follow = |run: &Run| subject.follow(run).map(|(_, trace, walk)| (trace, walk));
        subject.walks = assignment.comparisons.iter().map(|it| follow(&it.run)).collect();
        Ok((subject, slips))
    }

    pub fn own_outlines(&self) -> impl Iterator<Item = &Outline> {
        self.own.iter().map(|(_, index)| &self.outlines[*index])
    }

    /// The solution's run, if it finishes without taking much longer than on the teacher's grids.
    pub fn follow(&self, run: &Run) -> Option<(Outcome, Trace, Walk)> {
        let run = self.assignment.run_of(self.solution, run);
        let run = Run { keeps_trace: true, traces_variables: false, keeps_scene: true, ..run };
        let mut outcome = tightened(run, self.steps * 2).execute();
        let trace =
            outcome.trace.take().filter(|trace| !trace.is_full() && matches!(outcome.ending, Ending::Finished))?;
        let walk = Walk::of(&trace, &self.outlines);
        Some((outcome, trace, walk))
    }

    /// A wrong program often never ends, so it gets only a few times the steps that the solution needs.
    pub fn limited(&self, run: Run) -> Run {
        tightened(run, self.steps * 4)
    }

    pub fn gives_full_marks(&self, files: &Project) -> bool {
        let checks = self.assignment.checks_until(files, |run| self.limited(run), Check::loses_points);
        !checks.iter().any(Check::loses_points)
    }

    /// About how many runs fit into `steps`. The clock plays no part, so an audit always comes out the same.
    pub fn runs_within(&self, steps: u64) -> usize {
        // Our own modules are parsed once for all runs, and only lowered in each.
        let size = |file: &SourceFile| file.text().len() / if file.is_library() { 3 } else { 1 };
        let text: usize = self.outlines.iter().map(|outline| size(&outline.file)).sum();
        let sides = self.assignment.comparisons.iter().filter_map(|it| Some(it.expected.scene.as_ref()?.grid().side()));
        let entries = self.walks.iter().flatten().map(|(trace, _)| trace.entries().len()).max().unwrap_or(0);
        let cost = START_UP + self.steps + (2 * text + entries + sides.max().unwrap_or(0).pow(2) / 4) as u64;
        usize::try_from(steps / cost).unwrap_or(usize::MAX)
    }
}

fn steps_needed(assignment: &Assignment, solution: &Project) -> u64 {
    let fails = |check: &Check| !check.passes();
    let is_enough = |&steps: &u64| {
        assignment.usual.limits.steps.is_some_and(|limit| steps >= limit)
            || !assignment.checks_until(solution, |run| tightened(run, steps), fails).iter().any(fails)
    };
    (0..32).map(|doublings| FEWEST_STEPS << doublings).find(is_enough).unwrap_or(FEWEST_STEPS)
}

fn tightened(run: Run, steps: u64) -> Run {
    let memory = usize::try_from(steps.saturating_mul(BYTES_PER_STEP)).unwrap_or(usize::MAX);
    let Limits { steps: most_steps, memory: most_memory, .. } = run.limits;
    let (steps, memory) =
        (most_steps.map_or(steps, |most| most.min(steps)), most_memory.map_or(memory, |it| it.min(memory)));
    let guard = run.guard.map(|guard| Guard { keeps_all_parsed: true, ..guard });
    Run { limits: Limits { steps: Some(steps), memory: Some(memory), ..run.limits }, guard, ..run }
}

/// Keeps at most `most`, evenly spread.
pub(super) fn thin_out<T>(items: &mut Vec<T>, most: usize) {
    let (all, mut index) = (items.len() as u64, 0);
    items.retain(|_| {
        index += 1;
        (index - 1) * (most as u64).min(all) % all < most as u64
    });
}
