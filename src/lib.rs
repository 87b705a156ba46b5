//! An interpreter for the Python of Code.org's Neighborhood lessons.
#![allow(dead_code, unused_imports)]

mod classroom;
mod cli;
mod draw;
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

#[doc(hidden)]
pub use cli::main;
pub use interpreter::{CountingAllocator, Limit, Limits};
