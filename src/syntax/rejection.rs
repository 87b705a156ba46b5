//! Why a file cannot run at all: a syntax mistake, or Python that we leave out.

use crate::lacking::Lack;
use crate::source::{Diagnostic, Location};

#[derive(Debug)]
pub(crate) struct Rejection {
    pub kind: RejectionKind,
    pub diagnostic: Box<Diagnostic>,
    /// CPython's own words, which a program sees when it catches the error from `eval`, `exec` or `import`.
    pub python_message: String,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum RejectionKind {
    Syntax,
    Indentation,
    Tab,
    Unsupported,
}

impl RejectionKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Syntax => "SyntaxError",
            Self::Indentation => "IndentationError",
            Self::Tab => "TabError",
            Self::Unsupported => "unsupported",
        }
    }
}

impl Rejection {
    pub fn new(kind: RejectionKind, location: Location, message: impl Into<String>) -> Self {
        let diagnostic = Box::new(Diagnostic::error(kind.title(), message).label(location, ""));
        Self { kind, diagnostic, python_message: "invalid syntax".to_owned() }
    }

    pub fn syntax(location: Location, message: impl Into<String>) -> Self {
        Self::new(RejectionKind::Syntax, location, message)
    }

    pub fn unsupported(location: Location, message: impl Into<String>) -> Self {
        Self::new(RejectionKind::Unsupported, location, message)
    }

    pub fn lacking(location: Location, lack: Lack) -> Self {
        Self::unsupported(location, lack.message).help(lack.way_round)
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.diagnostic.help = Some(help.into());
        self
    }

    /// Sets the words under the place of the mistake.
    pub fn pointing(mut self, text: impl Into<String>) -> Self {
        self.diagnostic.labels[0].text = text.into();
        self
    }

    /// Adds a second place, where the cause lies.
    pub fn label(mut self, location: Location, text: impl Into<String>) -> Self {
        *self.diagnostic = self.diagnostic.label(location, text);
        self
    }

    /// Sets what CPython says of this mistake.
    pub fn python(mut self, message: impl Into<String>) -> Self {
        self.python_message = message.into();
        self
    }
}
