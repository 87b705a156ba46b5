//! What a trace is made of.

use std::sync::Arc;

use crate::world::{Grid, PainterState, Scene, Signal};

/// An index into the trace's texts.
pub(crate) type TextId = u32;

/// One thing that happened. Entries after a `Line` belong to that line's step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    /// `scope` is an index into the trace's scopes.
    Line {
        scope: u32,
        line: u32,
    },
    /// The last step, which shows what the run left behind. It has a scope if there are variables to show.
    End {
        scope: Option<u32>,
    },
    /// A change since the last step in the same scope, as seen before this step's line runs.
    Variable {
        name: TextId,
        value: Option<TextId>,
    },
    /// The same for the globals of the step's file, as its functions see them.
    Global {
        name: TextId,
        value: Option<TextId>,
    },
    Signal(Signal, PainterState),
    /// A change to a painter that sent no signal.
    Painter(u32, PainterState),
    /// A painter's method that sends no signal, and the `repr` of what it returned.
    Answer(&'static str, TextId),
    Printed(TextId),
    /// A line of input, with its newline.
    Typed(TextId),
    Grid(Arc<Grid>),
    /// The final scene, which the steps of a trace that was cut do not lead to.
    Scene(Box<Scene>),
}

/// A function, or the top level of a file.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Scope {
    /// An index into the trace's files.
    pub file: u32,
    pub function: TextId,
}
