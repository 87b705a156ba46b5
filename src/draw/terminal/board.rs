//! Some of a grid's squares as lines of text, with coordinates, and a frame where the grid ends.

use std::collections::{HashMap, HashSet};

use super::legend::Legend;
use super::style;
use crate::draw::rgb::Rgb;
use crate::world::{Direction, Grid, Position, Scene, Scenery, Square, Tile};

const CONE: Rgb = Rgb(0xd9530a);
const FAINT: Rgb = Rgb(0xaaa69c);

/// A square part of a grid.
#[derive(Clone, Copy)]
pub(super) struct Window {
    left: i64,
    top: i64,
    pub side: usize,
}

impl Window {
    /// As much of the grid as fits, with `(x, y)` as near the middle as the edges allow.
    pub fn around((x, y): (i64, i64), max_side: usize, grid: &Grid) -> Self {
        let side = max_side.min(grid.side());
        let start = |middle: i64| middle.saturating_sub(side as i64 / 2).clamp(0, (grid.side() - side) as i64);
        Self { left: start(x), top: start(y), side }
    }

    /// Says so if this is not the whole grid.
    pub fn notice(self, grid: &Grid) -> Option<String> {
        let (shown, whole) = (self.side, grid.side());
        (shown < whole).then(|| format!("Only {shown}x{shown} of the {whole}x{whole} squares are shown."))
    }

    fn right(self) -> i64 {
        self.left + self.side as i64 - 1
    }

    fn bottom(self) -> i64 {
        self.top + self.side as i64 - 1
    }
}

pub(super) struct Board<'a> {
    grid: &'a Grid,
    window: Window,
    shows_buckets: bool,
    painters: HashMap<(i64, i64), (Direction, Rgb)>,
    marks: HashSet<(i64, i64)>,
}

impl<'a> Board<'a> {
    pub fn of_scene(scene: &'a Scene, window: Window) -> Self {
        let visible = scene.painters().enumerate().filter(|(_, figure)| figure.is_visible);
        let painters = visible.map(|(index, figure)| entry(figure.state.position, index)).collect();
        Self { grid: scene.grid(), window, shows_buckets: scene.shows_buckets(), painters, marks: HashSet::new() }
    }

    pub fn of_painter(grid: &'a Grid, painter: Position, window: Window) -> Self {
        Self { grid, window, shows_buckets: true, painters: [entry(painter, 0)].into(), marks: HashSet::new() }
    }

    pub fn marking(self, squares: &[(i64, i64)]) -> Self {
        Self { marks: squares.iter().copied().collect(), ..self }
    }

    /// The columns to the left of the first square: the y coordinate, a space and the frame.
    pub fn indent(&self) -> usize {
        self.window.bottom().to_string().len() + 2
    }

    /// `cell_width` is 2 or 3.
    pub fn lines(&self, cell_width: usize, legend: &mut Legend) -> Vec<String> {
        let (window, last) = (self.window, self.grid.side() as i64 - 1);
        let (has_west, has_east) = (window.left == 0, window.right() == last);
        let framed = |label: &str, [west, east]: [char; 2], middle: &str| {
            let (west, east) = (if has_west { west } else { ' ' }, if has_east { east } else { ' ' });
            format!("{label:>0$} {west}{middle}{east}", self.indent() - 2)
        };
        let rule = "─".repeat(window.side * cell_width);

        let mut lines = vec![framed("", [' ', ' '], &self.header(cell_width))];
        lines.extend((window.top == 0).then(|| framed("", ['┌', '┐'], &rule)));
        for y in window.top..=window.bottom() {
            let cells: String = (window.left..=window.right()).map(|x| self.cell(x, y, cell_width, legend)).collect();
            lines.push(framed(&y.to_string(), ['│', '│'], &cells));
        }
        lines.extend((window.bottom() == last).then(|| framed("", ['└', '┘'], &rule)));
        lines
    }

    /// The x coordinates, of every column if they fit with a space between them.
    fn header(&self, cell_width: usize) -> String {
        let digits = self.window.right().to_string().len();
        let step = [1, 2].into_iter().find(|&step| digits < step * cell_width).unwrap_or(5);
        let mut header = String::new();
        for x in (self.window.left..=self.window.right()).filter(|x| x % step as i64 == 0) {
            let column = (x - self.window.left) as usize * cell_width + cell_width - 2;
            header = format!("{header:column$}{x}");
        }
        header
    }

    fn cell(&self, x: i64, y: i64, width: usize, legend: &mut Legend) -> String {
        let square = self.grid.get(x, y).unwrap_or(&Square::OPEN);
        let (mut symbol, mut ink) = self.contents(square, width, legend);
        let mut ground = Rgb::of_square(square);
        let is_marked = self.marks.contains(&(x, y));

        if let Some(&(direction, tint)) = self.painters.get(&(x, y)) {
            let arrows = if legend.colour { ["▲", "►", "▼", "◄"] } else { ["^", ">", "v", "<"] };
            // Paint or a bucket under the painter is shown too, where there is room.
            let has_more = (square.color.is_some() && !legend.colour) || (square.has_bucket() && self.shows_buckets);
            let mut arrow = || legend.explain(arrows[direction as usize], "painter");
            let room = width - usize::from(is_marked) * (width - 1);
            symbol = match has_more {
                true if symbol.len() < room => format!("{}{symbol}", arrow()),
                // It may be just what the square is marked for.
                true if is_marked => symbol,
                _ => arrow().into(),
            };
            (ink, ground) = if square.color.is_some() { (ground.contrast(), ground) } else { (Rgb::WHITE, tint) };
        }

        let text = match (width, symbol.chars().count()) {
            (3, 1) if is_marked => {
                legend.explain("[ ]", "differs");
                format!("[{symbol}]")
            }
            _ if is_marked => format!("{symbol:1$.1$}{}", legend.explain("!", "differs"), width - 1),
            (3, _) => format!("{:>3}", format!("{symbol:2}")),
            _ => format!("{symbol:2}"),
        };
        match legend.colour {
            true if is_marked && square.color.is_none() => style::coloured(&text, Rgb::ALERT, Rgb::of_square(square)),
            true => style::coloured(&text, ink, ground),
            false => text,
        }
    }

    /// What lies on a square, and the colour to write it in.
    fn contents(&self, square: &Square, width: usize, legend: &mut Legend) -> (String, Rgb) {
        let ink = Rgb::of_square(square).contrast();
        match (square.color, square.tile) {
            (Some(color), _) => {
                let letter = legend.letter(color);
                (if legend.colour { ' ' } else { letter }.into(), ink)
            }
            _ if !square.is_passable() => match square.scenery() {
                Scenery::Cone => (legend.explain("C", "cone").into(), CONE),
                _ => (legend.explain("#", "wall").into(), ink),
            },
            _ if square.has_bucket() && self.shows_buckets => {
                legend.explain("1-9", "paint in a bucket");
                let count = square.bucket.to_string();
                (if count.len() <= width { count } else { format!("{}+", "9".repeat(width - 1)) }, Rgb::BUCKET)
            }
            (_, Tile::Start | Tile::StartAndFinish) => (legend.explain("S", "start").into(), ink),
            (_, Tile::Finish) => (legend.explain("F", "finish").into(), ink),
            _ => (if legend.colour { "·" } else { "." }.into(), FAINT),
        }
    }
}

fn entry(painter: Position, index: usize) -> ((i64, i64), (Direction, Rgb)) {
    ((painter.x, painter.y), (painter.direction, Rgb::of_painter(index)))
}
