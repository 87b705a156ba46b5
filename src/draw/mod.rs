//! Showing a scene or a trace: in the terminal, as a picture, and as a replay page.

mod picture;
mod replay;
mod rgb;
mod terminal;

pub(crate) use picture::{Picture, sprite_sheet};
#[cfg(feature = "web")]
pub(crate) use replay::recording;
pub(crate) use replay::{escape_html, replay_page};
#[cfg(feature = "cli")]
pub(crate) use terminal::{RESTORE_TERMINAL, animate};
pub(crate) use terminal::{comparison, surroundings, view};

#[cfg(test)]
mod tests;
