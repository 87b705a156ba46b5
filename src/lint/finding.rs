//! One mistake that `check` reports, with the stable code that editors know it by.

use crate::source::Diagnostic;
use crate::syntax::{Rejection, RejectionKind};

pub(crate) struct Finding {
    pub code: Code,
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Code {
    Syntax,
    Indentation,
    Unsupported,
    UndefinedName,
    UnknownModule,
    UnknownImport,
    UnknownAttribute,
    WrongArguments,
    InvalidColor,
    InvalidDirection,
    PythonLabColor,
    MissingBrackets,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax-error",
            Self::Indentation => "indentation-error",
            Self::Unsupported => "unsupported",
            Self::UndefinedName => "undefined-name",
            Self::UnknownModule => "unknown-module",
            Self::UnknownImport => "unknown-import",
            Self::UnknownAttribute => "unknown-attribute",
            Self::WrongArguments => "wrong-arguments",
            Self::InvalidColor => "invalid-color",
            Self::InvalidDirection => "invalid-direction",
            Self::PythonLabColor => "python-lab-color",
            Self::MissingBrackets => "missing-brackets",
        }
    }

    pub(super) fn of(self, diagnostic: Diagnostic) -> Finding {
        Finding { code: self, diagnostic }
    }
}

impl From<Rejection> for Finding {
    fn from(rejection: Rejection) -> Self {
        let code = match rejection.kind {
            RejectionKind::Syntax => Code::Syntax,
            RejectionKind::Indentation | RejectionKind::Tab => Code::Indentation,
            RejectionKind::Unsupported => Code::Unsupported,
        };
        code.of(*rejection.diagnostic)
    }
}
