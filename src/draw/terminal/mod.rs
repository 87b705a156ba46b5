//! Scenes as text. Each function gives whole lines; `colour` chooses between ANSI colours and letters.

#[cfg(feature = "cli")]
mod animation;
mod board;
mod legend;
mod style;

#[cfg(feature = "cli")]
pub(crate) use animation::{RESTORE_TERMINAL, animate};
use board::{Board, Window};
use legend::Legend;

use crate::world::{Figure, Grid, Position, Scene};

/// What fits 80 columns: one grid, and two side by side.
const MAX_SIDE: usize = 36;
const MAX_COMPARED_SIDE: usize = 16;
/// The whole grid of most levels.
const SURROUNDING_SIDE: usize = 8;
const MAX_LISTED_PAINTERS: usize = 6;

/// The grid, its legend and its painters. A huge grid is cropped around the first painter.
pub(crate) fn view(scene: &Scene, colour: bool) -> String {
    view_within(scene, MAX_SIDE, colour)
}

fn view_within(scene: &Scene, max_side: usize, colour: bool) -> String {
    let focus = scene.painters().next().map_or((0, 0), |figure| (figure.state.position.x, figure.state.position.y));
    let window = Window::around(focus, max_side, scene.grid());
    let mut legend = Legend::new(colour);
    let mut lines = Board::of_scene(scene, window).lines(if window.side <= 24 { 3 } else { 2 }, &mut legend);
    lines.extend(legend.lines());
    let mut visible = scene.painters().filter(|figure| figure.is_visible);
    lines.extend(visible.by_ref().take(MAX_LISTED_PAINTERS).map(describe));
    if let unlisted @ 1.. = visible.count() {
        lines.push(format!("and {unlisted} more"));
    }
    lines.extend(window.notice(scene.grid()));
    joined(lines)
}

/// The squares around one painter, in letters, for its error message.
pub(crate) fn surroundings(grid: &Grid, painter: Position) -> String {
    let window = Window::around((painter.x, painter.y), SURROUNDING_SIDE, grid);
    let mut legend = Legend::for_part_of(grid);
    let mut lines = Board::of_painter(grid, painter, window).lines(3, &mut legend);
    lines.extend(legend.lines());
    joined(lines)
}

/// Expected beside actual, with the squares in `differences` marked. Large grids are cropped around the first of them.
pub(crate) fn comparison(expected: &Scene, actual: &Scene, differences: &[(i64, i64)], colour: bool) -> String {
    let focus = differences.first().copied().unwrap_or_default();
    let [left, right] = [expected, actual].map(|scene| Window::around(focus, MAX_COMPARED_SIDE, scene.grid()));
    let cell_width = if left.side.max(right.side) <= 10 { 3 } else { 2 };
    let mut legend = Legend::new(colour);
    let mut column = |title: &str, scene, window| {
        let board = Board::of_scene(scene, window).marking(differences);
        let mut lines = board.lines(cell_width, &mut legend);
        lines.insert(0, format!("{:1$}{title}", "", board.indent()));
        lines
    };
    let columns = [column("expected", expected, left), column("actual", actual, right)];

    let left_width = columns[0].iter().map(|line| style::width(line)).max().unwrap_or(0) + 2;
    let row = |index| {
        let [left, right] = columns.each_ref().map(|column| column.get(index).map_or("", String::as_str));
        format!("{left}{:1$}{right}", "", left_width - style::width(left))
    };
    let mut lines: Vec<String> = (0..columns[0].len().max(columns[1].len())).map(row).collect();
    lines.extend(legend.lines());
    lines.extend(left.notice(expected.grid()));
    joined(lines)
}

fn describe(figure: &Figure) -> String {
    let paint = figure.state.paint.map_or("unlimited".into(), |units| units.to_string());
    format!("painter-{} is at {} with {paint} paint", figure.number, figure.state.position)
}

fn joined(lines: Vec<String>) -> String {
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
