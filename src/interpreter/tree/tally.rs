//! The node that notes that a statement was reached. It is only built for a run that keeps a tally.

use std::cell::Cell;
use std::sync::Arc;

use super::{Eval, Flow, Frame, Lowerer, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::source::{SourceFile, Span};

struct TallyPoint {
    /// Taken the first time, so a loop pays once.
    file: Cell<Option<Arc<SourceFile>>>,
    offset: u32,
}

impl Statement for TallyPoint {
    fn run(&self, vm: &mut Vm, _: &mut Frame) -> Eval<Flow> {
        if let Some(file) = self.file.take() {
            vm.host.recorder().add_to_tally(|tally| tally.reach(&file, self.offset));
        }
        Ok(Flow::Next)
    }
}

impl Lowerer<'_> {
    pub(super) fn is_tallied(&self) -> bool {
        self.vm.host.recorder().tally.is_some()
    }

    pub(super) fn tally_point(&self, span: Span) -> Option<Stmt> {
        let point = || TallyPoint { file: Some(self.program.file.clone()).into(), offset: span.start };
        self.is_tallied().then(|| Stmt::of(point()))
    }
}
