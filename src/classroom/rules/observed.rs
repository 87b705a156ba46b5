//! What the rules need to know of a student's runs.

use std::collections::HashSet;

use super::Count;
use crate::classroom::pictures::paint;
use crate::run::{Outcome, Task};
use crate::tally::Tally;

#[derive(Default)]
pub(crate) struct Observed {
    /// The statements that any run reached.
    pub(in crate::classroom) reached: Tally,
    main: Option<MainRun>,
}

#[derive(Default)]
struct MainRun {
    actions: Tally,
    painters: usize,
    colors: usize,
    painted: usize,
}

impl Observed {
    /// The first run of the program itself is the one on the main grid.
    pub fn add(&mut self, task: &Task, outcome: &Outcome) {
        let Some(tally) = &outcome.tally else { return };
        self.reached.absorb(tally);
        if matches!(task, Task::Program) && self.main.is_none() {
            let squares = || outcome.scene.iter().flat_map(|scene| scene.grid().rows().flatten()).filter_map(paint);
            self.main = Some(MainRun {
                actions: tally.clone(),
                painters: outcome.scene.as_ref().map_or(0, |scene| scene.painters().len()),
                colors: squares().collect::<HashSet<_>>().len(),
                painted: squares().count(),
            });
        }
    }

    pub(in crate::classroom) fn has_main_run(&self) -> bool {
        self.main.is_some()
    }

    /// `None` for what is counted in the code instead.
    pub(super) fn amount(&self, count: &Count) -> Option<u64> {
        let nothing = MainRun::default();
        let main = self.main.as_ref().unwrap_or(&nothing);
        match count {
            Count::Painter => Some(main.painters as u64),
            Count::Color => Some(main.colors as u64),
            Count::Painted => Some(main.painted as u64),
            Count::Action(key) => Some(main.actions.count_of(key)),
            _ => None,
        }
    }
}
