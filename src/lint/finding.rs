//! One mistake that `check` reports, with the stable code that editors know it by.

use rustc_hash::FxHashMap;

use crate::source::{Diagnostic, Severity};
use crate::syntax::{Rejection, RejectionKind};

pub(crate) struct Finding {
    pub code: FindingCode,
    pub diagnostic: Diagnostic,
}

/// Advice may search the whole file, so a flood of findings would take too long, and nobody would read it.
const MOST_OF_A_KIND: usize = 100;

/// The first findings of each kind. Errors are counted apart from warnings, which must not crowd them out.
#[derive(Default)]
pub(super) struct Findings {
    kept: Vec<Finding>,
    counts: FxHashMap<(FindingCode, bool), usize>,
}

impl Findings {
    /// Ask before working out advice that is slow to find.
    pub fn has_room(&self, code: FindingCode, severity: Severity) -> bool {
        self.counts.get(&(code, severity == Severity::Error)).is_none_or(|&count| count < MOST_OF_A_KIND)
    }

    pub fn add(&mut self, code: FindingCode, diagnostic: Diagnostic) {
        let count = self.counts.entry((code, diagnostic.severity == Severity::Error)).or_default();
        *count += 1;
        if *count < MOST_OF_A_KIND {
            self.kept.push(code.of(diagnostic));
        } else if *count == MOST_OF_A_KIND {
            let notice = format!("Only the first {MOST_OF_A_KIND} of this kind in a file are listed.");
            self.kept.push(code.of(diagnostic.note(notice)));
        }
    }

    pub fn in_line_order(mut self) -> Vec<Finding> {
        self.kept.sort_by_key(|finding| finding.diagnostic.location().map(|location| location.span));
        self.kept
    }
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum FindingCode {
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
    NeverCalled,
    EndlessLoop,
    Encoding,
}

impl FindingCode {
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
            Self::NeverCalled => "never-called",
            Self::EndlessLoop => "endless-loop",
            Self::Encoding => "encoding",
        }
    }

    pub fn of(self, diagnostic: Diagnostic) -> Finding {
        Finding { code: self, diagnostic }
    }
}

impl From<Rejection> for Finding {
    fn from(rejection: Rejection) -> Self {
        let code = match rejection.kind {
            RejectionKind::Syntax => FindingCode::Syntax,
            RejectionKind::Indentation | RejectionKind::Tab => FindingCode::Indentation,
            RejectionKind::Unsupported => FindingCode::Unsupported,
        };
        code.of(*rejection.diagnostic)
    }
}
