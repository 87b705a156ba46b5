//! The teacher's loop: golden tests, a level's validation, and grading a class. Each gives checks, which `report` writes.

mod aspect;
pub(crate) mod assignment;
mod check;
mod diff;
#[cfg(feature = "cli")]
pub(crate) mod golden;
pub(crate) mod grading;
mod layout;
mod leniency;
mod manifest;
mod parallel;
mod pictures;
mod points;
pub(crate) mod report;
mod rules;
mod settings;
mod terms;
mod validation;
mod wording;

pub(crate) use check::Check;
pub(crate) use layout::{Role, in_place, is_test_file, open_in_place};
pub(crate) use pictures::illustrated;
pub(crate) use settings::Settings;
pub(crate) use validation::Validation;
