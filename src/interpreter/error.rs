//! Why Python code stopped. Library code fails without a position; the evaluator adds that as the error unwinds.

use std::any::Any;
use std::borrow::Cow;
use std::rc::Rc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::limits::Limit;
use super::types::exception as class;
use super::value::{Holder, Instance, NativeType, Routine, Value, Visitor};
use crate::lacking::Lack;
use crate::source::{Diagnostic, Location, Span};
use crate::syntax::ast::BinaryOp;

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) struct Error(Box<ErrorDetails>);

pub(crate) struct ErrorDetails {
    pub kind: ErrorKind,
    /// It moves to the exception object while that is caught.
    pub origin: Box<Origin>,
}

/// Only the first two can be caught.
pub(crate) enum ErrorKind {
    /// A built-in exception whose object has not been needed yet.
    Unbuilt {
        class: &'static NativeType,
        arguments: Vec<Value>,
    },
    Exception(Rc<Instance>),
    Limit(Limit),
    /// Valid Python that we do not run. The text is a whole sentence.
    Unsupported(String),
    /// A file that the run needs cannot be read.
    BadInput(Box<Diagnostic>),
    /// Nobody is reading the output any more.
    OutputClosed,
}

/// Where an error came from, and what is known that could help to explain it.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// Innermost first.
    pub calls: SmallVec<[CallSite; 2]>,
    pub clue: Clue,
    pub help: Option<Cow<'static, str>>,
    /// For a limit, the innermost loop that took most of the run's steps.
    pub busiest_loop: Option<Location>,
    /// Whether that loop was stopped early, because it had come back to a state that it had been in.
    pub is_repeating: bool,
    /// Python's traceback keeps each call's variables, which shows only in when the generators that they hold are closed.
    pub variables: Vec<Value>,
    place: Place,
}

/// The position in the call that is being unwound.
#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Unknown,
    At(Span),
    Recorded,
}

#[derive(Clone)]
pub(crate) struct CallSite {
    pub routine: Rc<Routine>,
    pub span: Span,
}

impl CallSite {
    pub fn location(&self) -> Location {
        Location::new(&self.routine.file, self.span)
    }
}

/// Facts for whoever explains an uncaught error. They are cheap to note, since most errors are never explained.
#[derive(Clone, Default)]
pub(crate) enum Clue {
    #[default]
    None,
    UnknownName(CompactString),
    UnknownAttribute {
        owner: Value,
        name: CompactString,
    },
    UnknownKeyword {
        name: CompactString,
        known: Vec<CompactString>,
    },
    UnknownModule(CompactString),
    /// The arguments did not fit this function's parameters.
    BadCall {
        callee: Value,
        arguments: Vec<Value>,
        misfit: Misfit,
    },
    /// An operation did not work on these values.
    Operands(Operation, Vec<Value>),
    /// The mistake has been explained already, as a syntax error has.
    Explained(Rc<Diagnostic>),
    /// Something that only the library module that failed understands.
    Library(Rc<dyn Any>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Misfit {
    TooMany,
    TooFew,
    Twice,
    /// One was named that may not be, or the other way round.
    Naming,
}

/// What was being done to the values of a `Clue::Operands`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Binary(BinaryOp),
    Compare,
    Call,
    /// Taking an item from something that has none.
    Subscript,
    /// With the container, and the index or key that it refused.
    Index,
    SetItem,
    Contains,
    Iterate,
    Unpack,
    Length,
    Hash,
    Format,
    /// `int(value)` and its like.
    Convert,
    /// Using the value as one.
    Number,
    WholeNumber,
}

impl Error {
    #[cold]
    pub fn of_kind(kind: ErrorKind) -> Self {
        Self::from_origin(kind, Box::default())
    }

    pub(super) fn from_origin(kind: ErrorKind, origin: Box<Origin>) -> Self {
        Self(Box::new(ErrorDetails { kind, origin }))
    }

    pub fn into_origin(self) -> Box<Origin> {
        self.0.origin
    }

    #[cold]
    pub fn new(class: &'static NativeType, message: impl Into<String>) -> Self {
        Self::with_arguments(class, vec![message.into().into()])
    }

    #[cold]
    pub fn bare(class: &'static NativeType) -> Self {
        Self::with_arguments(class, Vec::new())
    }

    #[cold]
    pub fn with_arguments(class: &'static NativeType, arguments: Vec<Value>) -> Self {
        Self::of_kind(ErrorKind::Unbuilt { class, arguments })
    }

    #[cold]
    pub fn limit(limit: Limit) -> Self {
        Self::of_kind(ErrorKind::Limit(limit))
    }

    pub fn help(mut self, help: impl Into<Cow<'static, str>>) -> Self {
        self.origin.help = Some(help.into());
        self
    }

    pub fn clue(mut self, clue: Clue) -> Self {
        self.origin.clue = clue;
        self
    }

    #[cold]
    pub fn operands(self, operation: Operation, operands: &[&Value]) -> Self {
        self.clue(Clue::Operands(operation, Value::vec_of(operands.len(), |at| operands[at].clone())))
    }

    /// As `operands`, for an error that may have come from deeper down with a clue of its own.
    pub fn operands_unless_known(self, operation: Operation, operands: &[&Value]) -> Self {
        if matches!(self.origin.clue, Clue::None) && self.origin.calls.is_empty() {
            self.operands(operation, operands)
        } else {
            self
        }
    }

    pub fn is_catchable(&self) -> bool {
        matches!(self.kind, ErrorKind::Unbuilt { .. } | ErrorKind::Exception(_))
    }

    /// Whether `except wanted:` would catch it.
    pub fn is_a(&self, wanted: &NativeType) -> bool {
        match &self.kind {
            ErrorKind::Unbuilt { class, .. } => {
                std::iter::successors(Some(*class), |class| class.base).any(|class| std::ptr::eq(class, wanted))
            }
            ErrorKind::Exception(exception) => exception.class().derives_from(wanted),
            _ => false,
        }
    }
}

/// For a file that the run needs and cannot read.
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::of_kind(ErrorKind::BadInput(Box::new(diagnostic)))
    }
}

impl From<Lack> for Error {
    #[cold]
    fn from(lack: Lack) -> Self {
        Self::of_kind(ErrorKind::Unsupported(lack.message)).help(lack.way_round)
    }
}

impl std::ops::Deref for Error {
    type Target = ErrorDetails;

    fn deref(&self) -> &ErrorDetails {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut ErrorDetails {
        &mut self.0
    }
}

impl Holder for Error {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match &self.kind {
            ErrorKind::Unbuilt { arguments, .. } => arguments.visit(visitor),
            ErrorKind::Exception(exception) => exception.visit(visitor),
            _ => {}
        }
        self.origin.visit(visitor);
    }
}

impl Holder for Origin {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.variables.visit(visitor);
        match &self.clue {
            Clue::UnknownAttribute { owner, .. } => owner.visit(visitor),
            Clue::BadCall { callee, arguments, .. } => {
                callee.visit(visitor);
                arguments.visit(visitor);
            }
            Clue::Operands(_, operands) => operands.visit(visitor),
            _ => {}
        }
    }
}

impl Origin {
    /// The innermost position in each call is the one that is kept.
    pub(super) fn note_position(&mut self, span: Span) {
        if matches!(self.place, Place::Unknown) {
            self.place = Place::At(span);
        }
    }

    /// Called where the error leaves `routine`, or is caught in it.
    pub(super) fn note_routine(&mut self, routine: &Rc<Routine>) {
        let Place::At(span) = std::mem::take(&mut self.place) else { return };
        if !routine.file.is_library() {
            self.calls.push(CallSite { routine: routine.clone(), span });
        } else if self.calls.is_empty() && !matches!(self.clue, Clue::Library(_) | Clue::Explained(_)) {
            // It is about a line that will not be shown.
            self.clue = Clue::None;
        }
    }

    /// For an error that goes on from where it was caught, which is in `calls` already.
    pub(super) fn resume(&mut self) {
        self.place = Place::Recorded;
    }
}

macro_rules! shorthands {
    ($($name:ident => $class:ident,)*) => {$(
        #[cold]
        pub(crate) fn $name(message: impl Into<String>) -> Error {
            Error::new(&class::$class, message)
        }
    )*};
}

shorthands! {
    attribute_error => ATTRIBUTE_ERROR,
    index_error => INDEX_ERROR,
    overflow_error => OVERFLOW_ERROR,
    runtime_error => RUNTIME_ERROR,
    type_error => TYPE_ERROR,
    value_error => VALUE_ERROR,
    zero_division_error => ZERO_DIVISION_ERROR,
}

#[cold]
pub(crate) fn key_error(key: Value) -> Error {
    Error::with_arguments(&class::KEY_ERROR, vec![key])
}

#[cold]
pub(super) fn recursion_error(doing: &str) -> Error {
    Error::new(&class::RECURSION_ERROR, format!("maximum recursion depth exceeded {doing}").trim_end())
}

/// See `Lack::of`.
#[cold]
pub(crate) fn unsupported(feature: impl std::fmt::Display) -> Error {
    Lack::of(feature).into()
}
