//! Decides which of the programs that get full marks are wrong, and what would catch each.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::finding::{Findings, Fix, FixKind, HoleKind, NewGrid, Warning, WarningKind};
use super::outline::{LoopKind, Outline};
use super::subject::{Subject, thin_out};
use super::suspect::{Change, Suspect};
use super::trials::{Novelty, Trial, Trials, final_state};
use super::unasked;
use crate::classroom::aspect::{Aspect, FinalState};
use crate::classroom::layout::files_in;
use crate::project::{MAIN_FILE, Project, stem};
use crate::world::Grid;

/// What trying the survivors may cost, in steps.
const BUDGET: u64 = 900_000;
const FEWEST_TRIALS: usize = 8;

/// A program that gets full marks.
struct Survivor<'a> {
    suspect: &'a Suspect,
    /// The indices of the trials that it fails.
    failed: Vec<usize>,
    /// What else it does differently, and in which trial if not in the lesson's own checks.
    difference: Option<(Aspect, Option<usize>)>,
}

/// The holes among `suspects`, which all get full marks, with the grids that close them.
pub(super) fn on(subject: &Subject, suspects: &[Suspect]) -> Findings {
    if suspects.is_empty() {
        return Findings::default();
    }
    let mut trials = Trials::of(subject);
    thin_out(&mut trials.all, (subject.runs_within(BUDGET) / suspects.len()).max(FEWEST_TRIALS));
    let survivors: Vec<Survivor> = suspects.iter().map(|suspect| Survivor::of(subject, suspect, &trials.all)).collect();
    let mut judge =
        Judge { subject, trials: &trials, fixes: Vec::new(), names: file_stems(subject), found: Findings::default() };
    for index in choose(&survivors, &trials.all) {
        let fix = judge.add(&trials.all[index]);
        judge.fixes.push((index, fix));
    }
    let mut reported = FxHashSet::default();
    for survivor in &survivors {
        let Suspect { kind, .. } = survivor.suspect;
        if !reported.contains(&(*kind, survivor.suspect.place()))
            && let Some(fix) = judge.fix_for(survivor)
        {
            reported.insert((*kind, survivor.suspect.place()));
            judge.found.holes.push(survivor.suspect.hole(fix.for_lesson(subject.lesson)));
        }
    }
    judge.found
}

impl<'a> Survivor<'a> {
    fn of(subject: &Subject, suspect: &'a Suspect, trials: &[Trial]) -> Self {
        let files = suspect.files(subject.solution);
        let mut survivor = Self { suspect, failed: Vec::new(), difference: own_difference(subject, &files) };
        for (index, trial) in trials.iter().enumerate() {
            let is_call = matches!(trial.novelty, Novelty::Call(..));
            let agrees = |actual: &FinalState| match is_call {
                true => actual.printed == trial.expected.printed,
                false => subject.terms.compare(&trial.expected, actual).is_none(),
            };
            match trial.attempt(subject, &files).filter(agrees) {
                None => survivor.failed.push(index),
                Some(actual) if survivor.difference.is_none() && !is_call => {
                    let aspect = unasked::difference(&subject.terms, &trial.expected, &actual);
                    survivor.difference = aspect.map(|aspect| (aspect, Some(index)));
                }
                Some(_) => {}
            }
        }
        survivor
    }
}

fn own_difference(subject: &Subject, files: &Project) -> Option<(Aspect, Option<usize>)> {
    let mut comparisons = subject.assignment.comparisons.iter().filter(|it| !it.terms.aspects.is_empty());
    comparisons.find_map(|it| {
        let actual = final_state(subject.limited(subject.assignment.run_of(files, &it.run)).execute())?;
        Some((unasked::difference(&subject.terms, &it.expected, &actual)?, None))
    })
}

/// A few trials that between them catch all that any does: the safest first, then the one that catches most, and then
/// the smallest, which comes first in `trials`.
fn choose(survivors: &[Survivor], trials: &[Trial]) -> Vec<usize> {
    let risk = |index: usize| if let Novelty::Grid { risk, .. } = trials[index].novelty { risk } else { usize::MAX };
    let catchable = || survivors.iter().filter(|survivor| !survivor.failed.is_empty());
    let is_caught = |survivor: &Survivor, by: &[usize]| by.iter().any(|index| survivor.failed.contains(index));
    let mut chosen = Vec::new();
    loop {
        let free: Vec<&Survivor> = catchable().filter(|survivor| !is_caught(survivor, &chosen)).collect();
        let catch = |index: usize| free.iter().filter(|survivor| survivor.failed.contains(&index)).count();
        let useful = (0..trials.len()).filter(|&index| catch(index) > 0);
        let Some(best) = useful.min_by_key(|&index| (risk(index), Reverse(catch(index)))) else { break };
        chosen.push(best);
    }
    for index in chosen.clone() {
        let others: Vec<usize> = chosen.iter().copied().filter(|&other| other != index).collect();
        if catchable().all(|survivor| is_caught(survivor, &others)) {
            chosen = others;
        }
    }
    chosen
}

/// A new grid or input must not take the name of any file, or it would be paired with that one.
fn file_stems(subject: &Subject) -> FxHashSet<String> {
    let files = files_in(&subject.lesson.starter, "").chain(files_in(subject.solution, ""));
    files.map(|name| stem(&name).to_lowercase()).collect()
}

struct Judge<'a> {
    subject: &'a Subject<'a>,
    trials: &'a Trials,
    /// For each trial that was chosen, by its index.
    fixes: Vec<(usize, Fix)>,
    names: FxHashSet<String>,
    found: Findings,
}

impl Judge<'_> {
    fn new_name(&mut self, word: &str, extension: &str) -> String {
        let numbers = [String::new()].into_iter().chain((2..).map(|number: usize| number.to_string()));
        let mut stems = numbers.map(|number| format!("{}.{word}{number}", stem(MAIN_FILE)));
        format!("{}.{extension}", stems.find(|stem| self.names.insert(stem.clone())).unwrap_or_default())
    }

    /// How the teacher makes `trial` one of the lesson's checks.
    fn add(&mut self, trial: &Trial) -> Fix {
        match &trial.novelty {
            Novelty::Grid { word, grid, .. } => {
                self.keep_usual_grid();
                let new = NewGrid { name: self.new_name(word, "grid"), text: grid.to_text(), grid: Grid::clone(grid) };
                let fix = Fix::grid(&new);
                self.found.grids.push(new);
                fix
            }
            Novelty::Input(input) => {
                let message = format!("Check another input too, by saving this as `{}`:", self.new_name("more", "in"));
                Fix::new(FixKind::Input, message, input)
            }
            Novelty::Call(call, _) => {
                let (arguments, result) = (&call.arguments, trial.expected.printed.trim_end());
                let text = format!("self.assertEqual({}{arguments}, {result})\n", call.callee);
                Fix::new(FixKind::Test, "Add this to a validation test:", text)
            }
        }
    }

    /// The open grid of a lesson without any is a check only until the lesson has one, so it needs a file too.
    fn keep_usual_grid(&mut self) {
        if let (true, Ok(found)) = (self.subject.lesson.grids().is_empty(), self.subject.assignment.usual.grid.load())
            && self.found.grids.is_empty()
        {
            let name = format!("{}.grid", stem(MAIN_FILE));
            self.found.grids.push(NewGrid { name, text: found.grid.to_text(), grid: Grid::clone(&found.grid) });
        }
    }

    /// `None` for a program that may well be right.
    fn fix_for(&mut self, survivor: &Survivor) -> Option<Fix> {
        let by_trial = self.fixes.iter().find(|(index, _)| survivor.failed.contains(index)).map(|(_, fix)| fix.clone());
        match (survivor.suspect.kind, &survivor.suspect.change) {
            _ if by_trial.is_some() => by_trial,
            (HoleKind::Teleport, _) => Some(Fix::aspect(&self.subject.terms.aspects, Aspect::Start)),
            (_, Change::Program(_)) if survivor.difference.is_none() => self.rule_against_writing_out(),
            _ => self.aspect_for(survivor),
        }
    }

    /// Where no fair grid tells the solution from its moves written out, only a rule can.
    fn rule_against_writing_out(&mut self) -> Option<Fix> {
        let outlines = || self.subject.own_outlines();
        let has = |kind: fn(&Outline) -> bool| outlines().any(kind);
        let fix = if has(|it| it.loops.iter().any(|each| matches!(each.kind, LoopKind::While(_)))) {
            Fix::rule("Uses a while loop", "while", 1)
        } else if has(|it| !it.functions.is_empty()) {
            Fix::rule("Defines and calls a function", "function", 1)
        } else if has(|it| !it.loops.is_empty()) {
            Fix::rule("Uses a loop", "loop", 1)
        } else if has(|it| !it.branches.is_empty()) {
            Fix::rule("Uses an if statement", "if", 1)
        } else {
            return None;
        };
        if self.trials.solution_adapts {
            return Some(fix);
        }
        let warning = Warning::new(WarningKind::NoRule, "the solution's steps, written out one by one, get full marks");
        self.found.warnings.push(
            warning.with_fix("If the lesson is about how the code is written", fix.for_lesson(self.subject.lesson)),
        );
        None
    }

    fn aspect_for(&mut self, survivor: &Survivor) -> Option<Fix> {
        let (aspect, trial) = survivor.difference?;
        let mut fix = Fix::aspect(&self.subject.terms.aspects, aspect);
        if unasked::is_part_of_task(self.subject, aspect)? {
            let again =
                if trial.is_some() { "\n# Then audit again, for a grid or input that shows it.\n" } else { "\n" };
            fix.text = fix.text.trim_end().to_owned() + again;
            return Some(fix);
        }
        let message = format!("a program that differs in {} gets full marks", unasked::words(aspect));
        if self.found.warnings.iter().all(|known| known.message != message) {
            let warning =
                Warning { place: survivor.suspect.place(), ..Warning::new(WarningKind::NotCompared, message) };
            self.found
                .warnings
                .push(warning.with_fix("If the task asks for that", fix.for_lesson(self.subject.lesson)));
        }
        None
    }
}
