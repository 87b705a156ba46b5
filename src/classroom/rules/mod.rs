//! Rules: checks that count one thing in a student's code, or in its run on the main grid.

mod census;
mod count;
mod observed;

use serde::{Deserialize, Serialize};

pub(super) use census::{Census, own_sources};
pub(super) use count::Count;
pub(crate) use observed::Observed;

use super::check::{Check, Verdict};
use super::points::Points;

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Rule {
    pub(super) count: Count,
    at_least: Option<u64>,
    at_most: Option<u64>,
    points: Option<Points>,
    hint: Option<String>,
    #[serde(default)]
    pub(super) hidden: bool,
}

impl Rule {
    /// Why the rule would be kept by every program, or by none.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        match (self.at_least, self.at_most) {
            (None, None) => Some("needs `at-least`, `at-most` or both"),
            (Some(0), None) => Some("is kept by every program, since its `at-least` is 0"),
            (Some(least), Some(most)) if least > most => Some("has an `at-least` that is above its `at-most`"),
            _ => None,
        }
    }

    /// `census` is that of the student's code, or the reason why it cannot be read.
    pub(super) fn check(&self, name: &str, census: Result<&Census, &str>, observed: &Observed) -> Check {
        let check = match (census.map(|census| self.breach(census, observed)), &self.hint) {
            (Err(cause), _) => Check::new(name, Verdict::Error, cause),
            (Ok(None), _) => Check::new(name, Verdict::Pass, ""),
            (Ok(Some(breach)), None) => Check::new(name, Verdict::Fail, breach),
            (Ok(Some(detail)), Some(hint)) => Check { detail, ..Check::new(name, Verdict::Fail, hint) },
        };
        Check { points: self.points.unwrap_or(Points::ONE), hidden: self.hidden, ..check }
    }

    fn breach(&self, census: &Census, observed: &Observed) -> Option<String> {
        let (written, used) = observed.amount(&self.count).map_or_else(|| census.amount(&self.count), |it| (it, it));
        let (bound, limit, found) = match (self.at_least, self.at_most) {
            (Some(least), _) if used < least => ("at least", least, used),
            (_, Some(most)) if written > most => ("at most", most, written),
            _ => return None,
        };
        let remark = match self.count {
            _ if found == written => "",
            Count::Function => " (a function counts only if it is called)",
            _ => " (a loop counts only if its body runs)",
        };
        Some(format!("the program should have {bound} {} but has {found}{remark}", self.count.phrase(limit)))
    }
}
