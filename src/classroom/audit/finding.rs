//! What an audit finds: holes, each with what closes it, and warnings.

use serde::Serialize;

use crate::classroom::aspect::Aspect;
use crate::classroom::assignment::Lesson;
use crate::classroom::wording::one_line;
use crate::source::Diagnostic;
use crate::world::Grid;

#[derive(Default)]
pub(super) struct Findings {
    pub holes: Vec<Hole>,
    pub warnings: Vec<Warning>,
    pub grids: Vec<NewGrid>,
}

/// A wrong program that gets full marks.
#[derive(Serialize)]
pub(crate) struct Hole {
    pub kind: HoleKind,
    /// What the program does.
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    /// From the solution to the wrong program.
    pub diff: String,
    pub fix: Fix,
}

#[derive(Clone, Copy, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum HoleKind {
    Starter,
    Empty,
    HardCoded,
    Teleport,
    LineDropped,
    LineMoved,
    WhileAsIf,
    OffByOne,
    Condition,
    Operator,
    Color,
    Direction,
}

#[derive(Clone, Default, Eq, Hash, PartialEq, Serialize)]
pub(crate) struct Place {
    pub file: Option<String>,
    pub line: Option<usize>,
}

#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Fix {
    pub kind: FixKind,
    pub message: String,
    /// To paste where the message says.
    pub text: String,
}

#[derive(Clone, Copy, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FixKind {
    Grid,
    Rule,
    Aspect,
    Input,
    Test,
    Starter,
}

#[derive(Serialize)]
pub(crate) struct Warning {
    pub kind: WarningKind,
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    pub help: Option<String>,
    /// To paste where the help says.
    pub text: Option<String>,
}

#[derive(Clone, Copy, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum WarningKind {
    Solution,
    NoSolution,
    Starter,
    Empty,
    NeverRun,
    Seed,
    ActionName,
    Tests,
    NoRule,
    NotCompared,
    Files,
    TooLarge,
}

/// A grid that closes holes.
#[derive(Serialize)]
pub(crate) struct NewGrid {
    /// The name of a file that the lesson does not have.
    pub name: String,
    pub text: String,
    #[serde(skip)]
    pub grid: Grid,
}

impl Fix {
    pub(super) fn new(kind: FixKind, message: impl Into<String>, text: impl Into<String>) -> Self {
        Self { kind, message: message.into(), text: text.into() }
    }

    pub(super) fn grid(new: &NewGrid) -> Self {
        Self::new(FixKind::Grid, format!("Save this grid as `{}`, or let `--write-grids` do it:", new.name), &new.text)
    }

    pub(super) fn rule(name: &str, count: &str, at_least: usize) -> Self {
        let text = format!("[rules.\"{name}\"]\ncount = \"{count}\"\nat-least = {at_least}\n");
        Self::new(FixKind::Rule, "Add this rule at the end of `paintscript.toml`:", text)
    }

    /// Compares `added` beside the `present` aspects.
    pub(super) fn aspect(present: &[Aspect], added: Aspect) -> Self {
        let all = [present, &[added]].concat();
        let list = serde_json::to_string(&all).unwrap_or_default().replace(',', ", ");
        let message = "Compare more, with this under `version = 1` in `paintscript.toml`, in place of any `compare`:";
        Self::new(FixKind::Aspect, message, format!("compare = {list}\n"))
    }

    /// A lesson without the settings file needs its first line too.
    pub(super) fn for_lesson(self, lesson: &Lesson) -> Self {
        let (what, gap) = match self.kind {
            _ if lesson.manifest.exists() => return self,
            FixKind::Aspect => ("Compare more", ""),
            FixKind::Rule => ("Add a rule", "\n"),
            _ => return self,
        };
        let message = format!("{what}, by saving this as `paintscript.toml`:");
        Self { message, text: format!("version = 1\n{gap}{}", self.text), ..self }
    }
}

impl Warning {
    pub(super) fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), place: Place::default(), help: None, text: None }
    }

    pub(super) fn of(kind: WarningKind, diagnostic: &Diagnostic) -> Self {
        let at = diagnostic.location();
        let place = Place { file: at.map(|at| one_line(at.file.name())), line: at.map(|at| at.line()) };
        Self { place, help: diagnostic.help.clone(), ..Self::new(kind, &diagnostic.message) }
    }

    pub(super) fn help(self, help: &str) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// For a `fix` that the lesson needs only under some `condition`.
    pub(super) fn with_fix(self, condition: &str, fix: Fix) -> Self {
        let (first, rest) = fix.message.split_at(1);
        Self { text: Some(fix.text), ..self.help(&format!("{condition}, {}{rest}", first.to_lowercase())) }
    }
}
