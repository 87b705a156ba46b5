//! An interpreter for the Python of Code.org's Neighborhood lessons.
//!
#![doc = include_str!("../docs/rust-api.md")]
// The printing macros panic if their stream is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod api;
mod classroom;
mod cli;
mod draw;
mod english;
#[cfg(fuzzing)]
pub mod fuzzing;
mod interpreter;
mod interrupt;
mod library;
mod lint;
mod project;
mod resolve;
mod run;
mod source;
mod syntax;
mod trace;
mod world;

pub use api::{Ending, Error, Grid, Outcome, Painter, Program, World};
#[doc(hidden)]
pub use cli::main;
pub use interpreter::{CountingAllocator, Limits};
