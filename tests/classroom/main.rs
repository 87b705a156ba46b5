//! `paintscript test`, `validate` and `grade`, through the binary.

mod audit;
mod cases;
mod cheating;
mod downloads;
mod examples;
mod fairness;
mod feedback;
mod fixtures;
mod goldens;
mod gradebooks;
mod grading;
mod layouts;
mod manifest;
mod patches;
mod reports;
mod rules;
#[path = "../support/mod.rs"]
mod support;
mod validation;
mod zips;
