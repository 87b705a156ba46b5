//! Playing a recorded run in place, on the terminal's second screen.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use terminal_size::{Height, Width, terminal_size};

use super::{MAX_SIDE, view_within};
use crate::interrupt::Deferral;
use crate::source::printable;
use crate::trace::{Entry, Trace};
use crate::world::{Grid, Scene};

/// Switch to the second screen, hide the cursor and stop long lines from wrapping; and all three back again.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
pub(crate) const RESTORE_TERMINAL: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR_REST_OF_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

const FRAME: Duration = Duration::from_millis(25);
/// The coordinates, the frame, the legend, a painter, the notice, the caption and the progress.
const ROWS_AROUND_GRID: usize = 9;
const MAX_CAPTION_BYTES: usize = 1024;

/// Plays `speed` actions a second. However it ends, Ctrl-C included, the terminal is left as it was.
pub(crate) fn animate(trace: &Trace, speed: f64, colour: bool, out: &mut impl Write) -> io::Result<()> {
    let deferral = Deferral::begin();
    out.write_all(ENTER.as_bytes())?;
    let played = play(trace, speed, colour, out, &deferral);
    out.write_all(RESTORE_TERMINAL.as_bytes()).and_then(|()| out.flush()).and(played)
}

fn play(trace: &Trace, speed: f64, colour: bool, out: &mut impl Write, deferral: &Deferral) -> io::Result<()> {
    let mut playback = Playback::new(trace);
    let start = Instant::now();
    while !deferral.is_interrupted() {
        let due = (start.elapsed().as_secs_f64() * speed) as usize + 1;
        if playback.actions < due {
            if !playback.advance_to(due) {
                break;
            }
            let (Width(columns), Height(rows)) = terminal_size().unwrap_or((Width(80), Height(24)));
            out.write_all(playback.frame(colour, columns.into(), rows.into()).as_bytes())?;
            out.flush()?;
        }
        thread::sleep(FRAME);
    }
    Ok(())
}

struct Playback<'a> {
    trace: &'a Trace,
    entries: std::slice::Iter<'a, Entry>,
    scene: Option<Scene>,
    actions: usize,
    all_actions: usize,
    /// The last line that the program printed, with its newline once it has one.
    caption: String,
}

impl<'a> Playback<'a> {
    fn new(trace: &'a Trace) -> Self {
        let is_action = |entry: &&Entry| matches!(entry, Entry::Signal(signal, _) if signal.event.is_action());
        let all_actions = trace.entries().iter().filter(is_action).count();
        Self { trace, entries: trace.entries().iter(), scene: None, actions: 0, all_actions, caption: String::new() }
    }

    /// Whether there was an action left to play.
    fn advance_to(&mut self, actions: usize) -> bool {
        let before = self.actions;
        while self.actions < actions {
            match (self.entries.next(), &mut self.scene) {
                (None, _) => break,
                (Some(Entry::Grid(grid)), None) => self.scene = Some(Scene::new(Grid::clone(grid))),
                (Some(Entry::Grid(grid)), Some(scene)) => scene.replace_grid(Grid::clone(grid)),
                (Some(Entry::Painter(number, state)), Some(scene)) => scene.update(*number, *state),
                (Some(Entry::Signal(signal, state)), Some(scene)) => {
                    scene.apply(signal, *state);
                    self.actions += usize::from(signal.event.is_action());
                }
                (Some(Entry::Printed(text) | Entry::Typed(text)), _) => self.print(self.trace.text(*text)),
                _ => {}
            }
        }
        self.actions > before
    }

    /// One `print` arrives in several pieces.
    fn print(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            if self.caption.ends_with('\n') && piece != "\n" {
                self.caption.clear();
            }
            if self.caption.len() < MAX_CAPTION_BYTES || piece.ends_with('\n') {
                self.caption.push_str(piece);
            }
        }
    }

    fn frame(&self, colour: bool, columns: usize, rows: usize) -> String {
        let max_side = rows.saturating_sub(ROWS_AROUND_GRID).clamp(5, MAX_SIDE);
        let view = self.scene.as_ref().map(|scene| view_within(scene, max_side, colour)).unwrap_or_default();
        let caption: String = printable(self.caption.trim_end()).chars().take(columns).collect();
        let more = if self.trace.is_full() { " or more" } else { "" };
        let progress = format!("Action {} of {}{more}. Ctrl-C stops.", self.actions, self.all_actions);
        let lines: Vec<&str> = view.lines().take(rows.saturating_sub(2)).chain([&*caption, &*progress]).collect();
        format!("{HOME}{}{CLEAR_BELOW}", lines.join(&format!("{CLEAR_REST_OF_LINE}\r\n")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Direction, Event, PainterState, Position, Signal};

    #[test]
    fn a_frame_ends_with_the_last_whole_line_and_the_progress() {
        let mut trace = Trace::default();
        trace.grid(&Grid::open(30).unwrap().into());
        ["old\nrow", " ", "3", "\n", "\n"].into_iter().for_each(|piece| trace.printed(piece));
        let state = PainterState { position: Position::new(0, 0, Direction::East), paint: None };
        (0..2).for_each(|_| trace.signal(&Signal { painter: 1, event: Event::ShowPainter }, state));
        let mut playback = Playback::new(&trace);
        assert!(playback.advance_to(1));
        let frame = anstream::adapter::strip_str(&playback.frame(false, 80, 8)).to_string();
        assert_eq!(frame.lines().skip(6).collect::<Vec<_>>(), ["row 3", "Action 1 of 2. Ctrl-C stops."]);
    }
}
