//! `paintscript test`, `validate` and `grade`, through the binary.

mod cases;
mod cheating;
mod downloads;
mod examples;
mod fairness;
mod fixtures;
mod goldens;
mod grading;
mod manifest;
mod reports;
#[path = "../support/mod.rs"]
mod support;
mod validation;
