//! Checks that the lesson lacks but could fairly have. A program is only called wrong if one of them shows it to be.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::fairness::{Habits, Risk};
use super::grids;
use super::subject::Subject;
use super::values::{Call, Values};
use super::walk::Walk;
use crate::classroom::aspect::FinalState;
use crate::classroom::assignment::input_of;
use crate::classroom::leniency::Leniency;
use crate::project::{File, GridSource, Project, stem};
use crate::run::{Ending, Input, Outcome, Run};
use crate::source::with_deep_stack;
use crate::syntax::parse;
use crate::world::{Grid, SoftMessage};

/// What the search for grids may cost, and that for inputs and calls, in steps.
const GRID_BUDGET: u64 = 400_000;
const VALUE_BUDGET: u64 = 150_000;
/// Most grids are turned down at a glance, which is this many times cheaper than a run.
const GLANCES_PER_RUN: usize = 12;
const FEWEST_RUNS: usize = 24;

pub(super) struct Trial {
    pub novelty: Novelty,
    run: Run,
    pub expected: FinalState,
}

pub(super) enum Novelty {
    Grid {
        word: &'static str,
        grid: Arc<Grid>,
        risk: Risk,
    },
    Input(String),
    /// With the program that makes the call and prints its result last.
    Call(Call, File),
}

#[derive(Default)]
pub(super) struct Trials {
    pub all: Vec<Trial>,
    /// Whether the solution does something else on any other grid, be it fair or not.
    pub solution_adapts: bool,
}

impl Trial {
    /// What a program leaves behind in this trial, if it finishes.
    pub fn attempt(&self, subject: &Subject, files: &Project) -> Option<FinalState> {
        let mut run = subject.limited(subject.assignment.run_of(files, &self.run));
        let Novelty::Call(_, caller) = &self.novelty else { return final_state(run.execute()) };
        run.project = run.project.with_program(caller.clone());
        let state = final_state(run.execute())?;
        Some(FinalState::new(None, state.printed.lines().last()?))
    }
}

pub(super) fn final_state(outcome: Outcome) -> Option<FinalState> {
    matches!(outcome.ending, Ending::Finished).then(|| FinalState::new(outcome.scene, &outcome.printed))
}

impl Trials {
    pub fn of(subject: &Subject) -> Self {
        let drops_prompts = subject.terms.ignored.contains(&Leniency::Prompts);
        let usual = Run { keeps_scene: true, keeps_tally: false, drops_prompts, ..subject.assignment.usual.clone() };
        let seen = subject.walks.iter().flatten().map(|(_, walk)| walk.fingerprint).collect();
        let mut search = Search { subject, usual, seen, trials: Self::default() };
        let values = Values::of(subject.outlines.iter());
        if !subject.terms.aspects.is_empty() {
            search.vary_grids();
            search.vary_inputs(&values);
        }
        search.vary_calls(&values);
        search.trials
    }
}

struct Search<'a> {
    subject: &'a Subject<'a>,
    usual: Run,
    /// The walks that the lesson or an earlier trial already has.
    seen: FxHashSet<u64>,
    trials: Trials,
}

impl Search<'_> {
    fn vary_grids(&mut self) {
        let subject = self.subject;
        let (mut habits, mut bases) = (Habits::default(), Vec::new());
        for (comparison, walk) in subject.assignment.comparisons.iter().zip(&subject.walks) {
            if let (Some((_, walk)), Some(scene), Ok(found)) =
                (walk, &comparison.expected.scene, comparison.run.grid.load())
            {
                habits.learn(&found.grid, walk, scene.grid());
                bases.extend((!walk.questions.is_empty()).then_some((found.grid, walk)));
            }
        }
        let runs = subject.runs_within(GRID_BUDGET).max(FEWEST_RUNS);
        let mut known: FxHashSet<Grid> = bases.iter().map(|(grid, _)| Grid::clone(grid)).collect();
        let variants = grids::in_turn(bases.iter().flat_map(|(grid, walk)| grids::families(grid, walk)).collect());
        let likely =
            variants.take(runs * GLANCES_PER_RUN).filter(|(_, it)| habits.allow(it) && known.insert(it.clone()));
        let mut fair = Vec::new();
        for (word, grid) in likely.take(runs) {
            // What is tried is what would be saved.
            let Ok(grid) = Grid::parse(&grid.to_text()).map(Arc::new) else { continue };
            let run = Run { grid: GridSource::given(grid.clone()), ..self.usual.clone() };
            let Some((expected, walk)) = self.clean_run(&run) else { continue };
            self.trials.solution_adapts = true;
            let after = expected.scene.as_ref().map(|scene| scene.grid());
            if let Some(risk) = after.and_then(|after| habits.risk(&grid, &walk, after, word == grids::WALL)) {
                let rank = (risk, grid.side(), walk.steps.len());
                fair.push((
                    rank,
                    walk.fingerprint,
                    Trial { novelty: Novelty::Grid { word, grid, risk }, run, expected },
                ));
            }
        }
        fair.sort_by_key(|(rank, ..)| *rank);
        fair.retain(|(_, fingerprint, _)| self.seen.insert(*fingerprint));
        self.trials.all.extend(fair.into_iter().map(|(.., trial)| trial));
    }

    fn vary_inputs(&mut self, values: &Values) {
        let comparisons = self.subject.assignment.comparisons.iter();
        let inputs: IndexSet<String> = comparisons.flat_map(|it| values.inputs_near(input_of(&it.run))).collect();
        for input in inputs.into_iter().take(self.subject.runs_within(VALUE_BUDGET).max(FEWEST_RUNS)) {
            let run = Run { stdin: Input::Given(input.as_str().into()), ..self.usual.clone() };
            if let Some((expected, walk)) = self.clean_run(&run)
                && walk.lines_read == input.lines().count()
                && self.seen.insert(walk.fingerprint)
            {
                self.trials.all.push(Trial { novelty: Novelty::Input(input), run, expected });
            }
        }
    }

    fn vary_calls(&mut self, values: &Values) {
        let subject = self.subject;
        let functions: Vec<&String> = subject.own_outlines().flat_map(|outline| &outline.functions).collect();
        let calls_in = |(_, file): &(String, File)| {
            let file = file.source().ok()?;
            with_deep_stack(|| Some(values.calls_near(&file, &parse(&file).ok()?, &functions))).ok()?
        };
        let calls = subject.lesson.test_files.iter().filter(|_| !functions.is_empty()).filter_map(calls_in).flatten();
        for call in calls.take(subject.runs_within(VALUE_BUDGET).max(FEWEST_RUNS)) {
            let owner =
                subject.own.iter().find(|(_, index)| subject.outlines[*index].functions.contains(&call.function));
            let module = owner.map_or_else(String::new, |(path, _)| stem(path).replace('/', "."));
            let text = format!("import {module}\nprint()\nprint(repr({module}.{}{}))\n", call.function, call.arguments);
            let novelty = Novelty::Call(call, File::new("<call>", text));
            let trial = Trial { novelty, run: self.usual.clone(), expected: FinalState::new(None, "") };
            let is_plain = |result: &FinalState| result.printed != "None\n" && !result.printed.contains('<');
            let expected = trial.attempt(subject, subject.solution).filter(is_plain);
            self.trials.all.extend(expected.map(|expected| Trial { expected, ..trial }));
        }
    }

    /// The solution's run, if it finishes with no complaint that it does not have in the lesson, and does something new.
    fn clean_run(&self, run: &Run) -> Option<(FinalState, Walk)> {
        let (outcome, _, walk) = self.subject.follow(run)?;
        let comparisons = &self.subject.assignment.comparisons;
        let is_new = |words: &str| {
            outcome.printed.contains(words) && !comparisons.iter().any(|it| it.expected.printed.contains(words))
        };
        if SoftMessage::ALL.iter().any(|message| is_new(message.text())) || self.seen.contains(&walk.fingerprint) {
            return None;
        }
        Some((final_state(outcome)?, walk))
    }
}
