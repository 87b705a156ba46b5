//! Checks, and classes of them, in each format.

pub(crate) mod audit;
pub(crate) mod csv;
pub(crate) mod feedback;
mod figure;
pub(crate) mod gradescope;
pub(crate) mod html;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
pub(crate) mod listing;
#[cfg(feature = "web")]
pub(crate) mod page;
mod style;
pub(crate) mod table;
pub(crate) mod text;

pub(crate) use style::plain;
