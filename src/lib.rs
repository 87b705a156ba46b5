//! An interpreter for the Python of Code.org's Neighborhood lessons.
//!
#![doc = include_str!("../docs/rust-api.md")]
// The printing macros panic if their stream is closed or full.
#![deny(clippy::print_stdout, clippy::print_stderr)]
// Without the command line, much that it calls has no caller. The linker drops that.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod advice;
mod analysis;
mod api;
mod classroom;
#[cfg(feature = "cli")]
mod cli;
mod draw;
mod english;
#[cfg(fuzzing)]
pub mod fuzzing;
mod interpreter;
#[cfg(feature = "cli")]
mod interrupt;
mod lacking;
mod library;
mod lint;
mod memory;
mod project;
mod recorder;
mod resolve;
mod run;
mod source;
mod syntax;
mod system;
mod tally;
mod trace;
#[cfg(feature = "web")]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "it is built natively only to be checked"))]
mod web;
mod world;

pub use api::{Ending, Error, Grid, Outcome, Painter, Program, World};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use interpreter::Limits;
pub use memory::CountingAllocator;
