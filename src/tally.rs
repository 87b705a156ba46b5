//! Which statements a run reached, and how often its painters did each thing. Unlike a trace, it is never cut.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::source::SourceFile;
use crate::world::SignalKey;

/// Each `exec` of a new text is one more file.
const MAX_FILES: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Tally {
    /// With the offsets at which the statements that ran begin.
    files: Vec<(Arc<SourceFile>, FxHashSet<u32>)>,
    actions: Vec<(SignalKey, u64)>,
}

impl Tally {
    pub fn reach(&mut self, file: &Arc<SourceFile>, offset: u32) {
        match self.index(file) {
            Some(index) => drop(self.files[index].1.insert(offset)),
            None if self.files.len() >= MAX_FILES && file.name().starts_with('<') => {}
            None => self.files.push((Arc::clone(file), [offset].into_iter().collect())),
        }
    }

    pub fn act(&mut self, key: SignalKey) {
        match self.actions.iter_mut().find(|(counted, _)| *counted == key) {
            Some((_, count)) => *count += 1,
            None => self.actions.push((key, 1)),
        }
    }

    /// Adds the statements that another run reached, but not its actions.
    pub fn absorb(&mut self, other: &Self) {
        for (file, offsets) in &other.files {
            offsets.iter().for_each(|&offset| self.reach(file, offset));
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.files.iter().map(|(file, _)| file)
    }

    /// Where the statements of `file` that ran begin.
    pub fn reached_in(&self, file: &Arc<SourceFile>) -> FxHashSet<u32> {
        self.index(file).map(|index| self.files[index].1.clone()).unwrap_or_default()
    }

    pub fn count_of(&self, action: &str) -> u64 {
        self.actions.iter().find(|(key, _)| key.name() == action).map_or(0, |(_, count)| *count)
    }

    fn index(&self, file: &Arc<SourceFile>) -> Option<usize> {
        self.files.iter().position(|(known, _)| known.is_same(file))
    }
}
