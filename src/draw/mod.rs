//! Showing a scene or a trace: in the terminal, as a picture, and as a replay page.

mod picture;
mod replay;
mod rgb;
mod terminal;

pub(crate) use picture::{Picture, sprite_sheet};
pub(crate) use replay::{escape_html, replay_page};
pub(crate) use terminal::{animate, comparison, surroundings, view};

#[cfg(test)]
mod tests;
