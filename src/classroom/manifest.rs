//! `paintscript.toml`, in which an assignment may say how it is run and graded.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use super::aspect::Aspect;
use super::points::Points;
use super::wording::listed;
use crate::english::spelling;
use crate::project::Project;
use crate::run::{Input, LimitChanges};
use crate::source::{Diagnostic, Location, SourceFile, Span};

pub(super) const FILE_NAME: &str = "paintscript.toml";
const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "version")]
    _version: i64,
    compare: Option<Aspects>,
    points: Option<Points>,
    stdin: Option<String>,
    /// More files and folders that are the teacher's.
    pub private: Vec<String>,
    pub limits: LimitChanges,
    checks: BTreeMap<Spanned<String>, Choices>,
    #[serde(skip)]
    file: Option<Arc<SourceFile>>,
}

/// What may be set for one check, and at the top for all.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Choices {
    pub compare: Option<Aspects>,
    pub points: Option<Points>,
    pub stdin: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Vec<Aspect>")]
pub(super) struct Aspects(pub Vec<Aspect>);

impl TryFrom<Vec<Aspect>> for Aspects {
    type Error = &'static str;

    fn try_from(aspects: Vec<Aspect>) -> Result<Self, Self::Error> {
        if aspects.is_empty() { Err("with nothing to compare, every program would pass") } else { Ok(Self(aspects)) }
    }
}

/// Read first and alone, since another version may have other keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

impl Manifest {
    pub fn of(assignment: &Project) -> Result<Self, Diagnostic> {
        let Some(name) = assignment.find_file(FILE_NAME) else { return Ok(Self::default()) };
        let file = assignment.require(&name)?;
        let file = SourceFile::new(&file.origin, file.text()?);
        let explain = |error: toml::de::Error| mistake(&file, error.span().unwrap_or_default(), error.message());
        match toml::from_str::<Versioned>(file.text()).map_err(explain)?.version {
            Some(version) if *version.get_ref() == VERSION => {}
            Some(version) => {
                let message = format!("this paintscript reads version {VERSION}, not version {}", version.get_ref());
                return Err(mistake(&file, version.span(), &message));
            }
            None => {
                return Err(
                    mistake(&file, 0..0, "no version is given").help(format!("Start with `version = {VERSION}`."))
                );
            }
        }
        let manifest = toml::from_str(file.text()).map_err(explain)?;
        Ok(Self { file: Some(file), ..manifest })
    }

    /// What holds for the check of this name. `stdin` is the check's own, if it has any.
    pub fn choices(&self, check: &str) -> Choices {
        let own = self.checks.iter().find(|(key, _)| is_named(check, key.get_ref())).map(|(_, own)| own.clone());
        let own = own.unwrap_or_default();
        Choices { compare: own.compare.or_else(|| self.compare.clone()), points: own.points.or(self.points), ..own }
    }

    /// For where no `.in` file applies.
    pub fn input(&self) -> Option<Input> {
        self.stdin.as_deref().map(|text| Input::Given(text.into()))
    }

    /// The input that this check has to itself, which comes before any file's.
    pub fn input_of(&self, check: &str) -> Option<Input> {
        self.choices(check).stdin.map(|text| Input::Given(text.into()))
    }

    /// The names of the checks that have an input of their own.
    pub fn checks_with_input(&self) -> impl Iterator<Item = &str> {
        self.checks.iter().filter(|(_, own)| own.stdin.is_some()).map(|(key, _)| key.get_ref().as_str())
    }

    /// A setting that would have no effect is a mistake, since the teacher believes that it has one.
    pub fn verify(&self, tests: &[&str], comparisons: &[&str]) -> Result<(), Diagnostic> {
        let Some(file) = &self.file else { return Ok(()) };
        if self.compare.is_some() && comparisons.is_empty() {
            let message = format!("{}: `compare` needs a solution to compare with", file.name());
            return Err(Diagnostic::input(message));
        }
        for (key, own) in &self.checks {
            let (name, refuse) = (key.get_ref(), |message: String| mistake(file, key.span(), &message));
            if tests.iter().any(|test| is_named(test, name)) {
                if own.compare.is_some() || own.stdin.is_some() {
                    return Err(refuse(format!("`{name}` is a validation test, so only its `points` can be set")));
                }
            } else if !comparisons.contains(&name.as_str()) {
                let all = [tests, comparisons].concat();
                let help = match spelling::closest(name, all.iter().copied()) {
                    Some(meant) => format!("Did you mean `{meant}`?"),
                    None => format!("The checks are: {}.", listed(&all)),
                };
                return Err(refuse(format!("there is no check called `{name}`")).help(help));
            }
        }
        Ok(())
    }
}

/// A test without a docstring, `test_a (test.Class.test_a)`, also goes by its first word.
fn is_named(check: &str, key: &str) -> bool {
    check.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.ends_with(&format!(".{key})")))
}

fn mistake(file: &Arc<SourceFile>, place: std::ops::Range<usize>, message: &str) -> Diagnostic {
    let location = Location::new(file, Span::new(place.start, place.end));
    Diagnostic::input(format!("{FILE_NAME}: {}", message.trim_end())).label(location, "")
}
