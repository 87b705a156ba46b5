//! An interpreter for the Python of Code.org's Neighborhood lessons.
#![allow(dead_code, unused_imports)]

mod draw;
mod interpreter;
mod interrupt;
mod library;
mod lint;
mod project;
mod resolve;
mod source;
mod syntax;
mod trace;
mod world;
