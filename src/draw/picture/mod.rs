//! A scene as a list of things to draw, from which both the SVG and the PNG are made.

mod png;
pub(super) mod sprites;
mod svg;

use std::collections::BTreeMap;

use sprites::Sprite;
pub(crate) use svg::sprite_sheet;

use super::rgb::Rgb;
use crate::world::{Direction, Figure, Grid, Scene, Scenery};

/// A square's side, in the units that sprites are drawn in.
const SQUARE: f32 = 40.0;
/// Squares of a larger grid are too small for artwork, and get only their colour.
pub(super) const MAX_DETAILED_SIDE: usize = 64;
const MAX_COORDINATES: usize = 32;

const COORDINATE: Rgb = Rgb(0x5b6472);
const GRID_LINE_OPACITY: f32 = 0.13;

/// Coordinates have their origin at the grid's north-west corner.
pub(crate) struct Picture {
    side: usize,
    /// How much to enlarge what must stay readable on a big grid.
    zoom: f32,
    items: Vec<Item>,
    /// Where the painters and the counts begin, which marks must not cover.
    foreground: usize,
}

enum Item {
    Rects { color: Rgb, opacity: f32, rects: Vec<Rect> },
    Stamp(Stamp),
}

#[derive(Clone, Copy)]
struct Rect {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

#[derive(Clone, Copy)]
struct Stamp {
    sprite: &'static Sprite,
    x: f32,
    y: f32,
    scale: f32,
    /// Sprites are drawn facing north, and turn about the middle of their square.
    facing: Direction,
    tint: Option<Rgb>,
}

impl Stamp {
    fn on_square(sprite: &'static Sprite, x: i64, y: i64) -> Self {
        Self { sprite, x: x as f32 * SQUARE, y: y as f32 * SQUARE, scale: 1.0, facing: Direction::North, tint: None }
    }

    fn enlarged(self, scale: f32) -> Self {
        let shift = (scale - 1.0) * SQUARE / 2.0;
        Self { x: self.x - shift, y: self.y - shift, scale, ..self }
    }

    fn degrees(&self) -> f32 {
        f32::from(self.facing as u8) * 90.0
    }
}

impl Picture {
    pub fn new(scene: &Scene) -> Self {
        let side = scene.grid().side();
        let mut picture = Self { side, zoom: (side as f32 / 24.0).max(1.0), items: Vec::new(), foreground: 0 };
        picture.add_ground(scene);
        if picture.is_detailed() {
            picture.add_artwork(scene);
            picture.add_grid_lines();
        }
        picture.add_coordinates();
        picture.foreground = picture.items.len();
        picture.add_painters(scene);
        if picture.is_detailed() && scene.shows_buckets() {
            picture.add_bucket_counts(scene.grid());
        }
        picture
    }

    /// Frames some squares in red, such as those that are wrong.
    pub fn marking(mut self, squares: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let on_grid = 0..self.side as i64;
        let squares = squares.into_iter().filter(|(x, y)| on_grid.contains(x) && on_grid.contains(y));
        let marks = squares.map(|(x, y)| Item::Stamp(self.keep_visible(Stamp::on_square(&sprites::MARK, x, y))));
        let marks: Vec<Item> = marks.take(MAX_DETAILED_SIDE * MAX_DETAILED_SIDE).collect();
        self.items.splice(self.foreground..self.foreground, marks);
        self
    }

    /// Leaves the paint in full view.
    pub fn without_painters(mut self) -> Self {
        self.items.truncate(self.foreground);
        self
    }

    fn is_detailed(&self) -> bool {
        self.side <= MAX_DETAILED_SIDE
    }

    fn keep_visible(&self, stamp: Stamp) -> Stamp {
        if self.is_detailed() { stamp } else { stamp.enlarged(self.zoom / 2.0) }
    }

    /// The grid with its margins, which are wider where the coordinates are.
    fn bounds(&self) -> Rect {
        let (before, after) = ((self.zoom * 3.0).round() * 10.0, (self.zoom * 1.5).ceil() * 5.0);
        let size = before + self.length() + after;
        Rect { x: -before, y: -before, width: size, height: size }
    }

    fn length(&self) -> f32 {
        self.side as f32 * SQUARE
    }

    /// A whole number, so that every square is as sharp as the next.
    fn pixels_per_square(&self) -> f32 {
        (1600 / self.side).clamp(1, 120) as f32
    }

    fn add_ground(&mut self, scene: &Scene) {
        let street = Rgb::of_scenery(Scenery::Street);
        let whole = Rect { x: 0.0, y: 0.0, width: self.length(), height: self.length() };
        self.items.push(Item::Rects { color: street, opacity: 1.0, rects: vec![whole] });

        let buckets_are_dots = scene.shows_buckets() && !self.is_detailed();
        let mut runs: BTreeMap<Rgb, Vec<Rect>> = BTreeMap::new();
        for (y, row) in scene.grid().rows().enumerate() {
            let colors: Vec<Rgb> = (row.iter())
                .map(
                    |square| if buckets_are_dots && square.has_bucket() { Rgb::BUCKET } else { Rgb::of_square(square) },
                )
                .collect();
            let mut x = 0.0;
            for run in colors.chunk_by(Rgb::eq) {
                let width = run.len() as f32 * SQUARE;
                runs.entry(run[0]).or_default().push(Rect { x, y: y as f32 * SQUARE, width, height: SQUARE });
                x += width;
            }
        }
        runs.remove(&street);
        self.items.extend(runs.into_iter().map(|(color, rects)| Item::Rects { color, opacity: 1.0, rects }));
    }

    fn add_artwork(&mut self, scene: &Scene) {
        for (x, y, square) in scene.grid().squares() {
            let scenery = sprites::of_square(square).filter(|_| square.color.is_none());
            let bucket = (square.has_bucket() && scene.shows_buckets()).then_some(&sprites::BUCKET);
            self.items.extend(scenery.into_iter().chain(bucket).map(|it| Item::Stamp(Stamp::on_square(it, x, y))));
        }
    }

    fn add_grid_lines(&mut self) {
        let length = self.length();
        let both_ways = |line: usize| {
            let at = line as f32 * SQUARE - 0.5;
            [Rect { x: at, y: 0.0, width: 1.0, height: length }, Rect { x: 0.0, y: at, width: length, height: 1.0 }]
        };
        let rects = (0..=self.side).flat_map(both_ways).collect();
        self.items.push(Item::Rects { color: Rgb::INK, opacity: GRID_LINE_OPACITY, rects });
    }

    fn add_coordinates(&mut self) {
        let step = [1, 2, 5, 10, 20, 50].into_iter().find(|step| self.side <= step * MAX_COORDINATES).unwrap_or(100);
        let scale = self.zoom * if self.side > 100 { 0.65 } else { 0.9 };
        let outside = self.bounds().x * 0.45;
        for index in (0..self.side).step_by(step) {
            let along = (index as f32 + 0.5) * SQUARE;
            for middle in [(along, outside), (outside, along)] {
                self.items.extend(digits(index as u32, middle, scale, COORDINATE).map(Item::Stamp));
            }
        }
    }

    /// Of painters on one square, only the one made last can be seen.
    fn add_painters(&mut self, scene: &Scene) {
        let square = |figure: &Figure| (figure.state.position.x, figure.state.position.y);
        let visible = scene.painters().enumerate().filter(|(_, figure)| figure.is_visible);
        let on_top: BTreeMap<_, _> = visible.map(|(index, figure)| (square(figure), (index, figure))).collect();
        for ((x, y), (index, figure)) in on_top {
            if scene.grid().get(x, y).is_none() {
                continue;
            }
            let tint = Rgb::of_painter(index);
            let stamp = Stamp::on_square(&sprites::PAINTER, x, y);
            let stamp = Stamp { facing: figure.state.position.direction, tint: Some(tint), ..stamp };
            self.items.push(Item::Stamp(self.keep_visible(stamp)));
            if scene.painters().len() > 1 && self.is_detailed() {
                self.add_badge(figure.number, (stamp.x + SQUARE - 1.0, stamp.y + SQUARE - 6.5), tint);
            }
        }
    }

    /// These come last, so that a painter on a bucket does not hide its count.
    fn add_bucket_counts(&mut self, grid: &Grid) {
        for (x, y, square) in grid.squares().filter(|(_, _, square)| square.has_bucket()) {
            self.add_badge(square.bucket, ((x + 1) as f32 * SQUARE - 1.0, y as f32 * SQUARE + 7.0), Rgb::INK);
        }
    }

    /// A white number on a pill that ends at `right`, and shrinks to fit a square.
    fn add_badge(&mut self, number: u32, (right, y): (f32, f32), color: Rgb) {
        let width = number.to_string().len() as f32 * DIGIT_PITCH + 16.0;
        let scale = ((SQUARE - 2.0) / width).min(0.625);
        let digits: Vec<Stamp> = digits(number, (right - width * scale / 2.0, y), scale, Rgb::WHITE).collect();
        let pill = digits.iter().map(|&digit| Stamp { sprite: &sprites::BADGE, tint: Some(color), ..digit });
        self.items.extend(pill.chain(digits.iter().copied()).map(Item::Stamp));
    }
}

const DIGIT_PITCH: f32 = 8.5;

/// A number, centred on a point.
fn digits(number: u32, (x, y): (f32, f32), scale: f32, tint: Rgb) -> impl Iterator<Item = Stamp> {
    let text = number.to_string().into_bytes();
    let left = x - ((text.len() - 1) as f32 * DIGIT_PITCH + 6.0) * scale / 2.0;
    text.into_iter().enumerate().map(move |(place, digit)| Stamp {
        sprite: &sprites::DIGITS[usize::from(digit - b'0')],
        x: left + place as f32 * DIGIT_PITCH * scale,
        y: y - 5.0 * scale,
        scale,
        facing: Direction::North,
        tint: Some(tint),
    })
}
