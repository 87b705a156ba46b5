//! Our artwork, as SVG paths. The SVG, the PNG and the replay page all draw from here.
//!
//! A sprite fills a box of 40 by 40, and a digit one of 6 by 10. Digits are drawn so that no font is needed.

use serde::Serialize;

use crate::draw::rgb::Rgb;
use crate::world::{Scenery, Square, Tile};

#[derive(Debug, Serialize)]
pub(in crate::draw) struct Sprite {
    pub name: &'static str,
    pub shapes: &'static [Shape],
}

#[derive(Debug, Serialize)]
pub(in crate::draw) struct Shape {
    pub path: &'static str,
    /// `None` takes the tint that the sprite is stamped with.
    pub color: Option<Rgb>,
    /// The width of a line with round ends. `None` fills the path.
    pub stroke: Option<f32>,
}

const fn fill(color: u32, path: &'static str) -> Shape {
    Shape { path, color: Some(Rgb(color)), stroke: None }
}

const fn line(color: u32, width: f32, path: &'static str) -> Shape {
    Shape { path, color: Some(Rgb(color)), stroke: Some(width) }
}

const fn tinted(shape: Shape) -> Shape {
    Shape { color: None, ..shape }
}

const WHITE: u32 = Rgb::WHITE.0;
const INK: u32 = Rgb::INK.0;
const GLASS: u32 = 0xd9eefb;

/// What stands or is marked on a square, under any bucket or painter.
pub(in crate::draw) fn of_square(square: &Square) -> Option<&'static Sprite> {
    Some(match square.scenery() {
        Scenery::Street => match square.tile {
            Tile::Start => &START,
            Tile::Finish | Tile::StartAndFinish => &FINISH,
            _ => return None,
        },
        Scenery::Wall => &WALL,
        Scenery::Cone => &CONE,
        Scenery::Grass => &GRASS,
        Scenery::Sidewalk => &SIDEWALK,
        Scenery::Bush => &BUSH,
        Scenery::Planter => &PLANTER,
        Scenery::Bench => &BENCH,
        Scenery::Taxi => &TAXI,
        Scenery::Truck => &TRUCK,
        Scenery::Building => &BUILDING,
    })
}

pub(in crate::draw) fn all() -> impl Iterator<Item = &'static Sprite> {
    let scenery = [&START, &FINISH, &WALL, &CONE, &GRASS, &SIDEWALK, &BUSH, &PLANTER, &BENCH, &TAXI, &TRUCK, &BUILDING];
    scenery.into_iter().chain([&BUCKET, &PAINTER, &MARK, &BADGE]).chain(&DIGITS)
}

static START: Sprite = Sprite {
    name: "start",
    shapes: &[
        line(0x3f9d5b, 2.0, "M11 20a9 9 0 1 0 18 0a9 9 0 1 0-18 0"),
        fill(0x3f9d5b, "M16 20a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
    ],
};

static FINISH: Sprite = Sprite {
    name: "finish",
    shapes: &[
        fill(WHITE, "M12 9h18v13.5h-18z"),
        fill(INK, "M12 9h4.5v4.5h-4.5zM21 9h4.5v4.5h-4.5zM16.5 13.5h4.5v4.5h-4.5z"),
        fill(INK, "M25.5 13.5h4.5v4.5h-4.5zM12 18h4.5v4.5h-4.5zM21 18h4.5v4.5h-4.5z"),
        line(INK, 0.8, "M12 9h18v13.5h-18z"),
        line(INK, 1.8, "M11.5 8.5v24"),
    ],
};

static WALL: Sprite = Sprite {
    name: "wall",
    shapes: &[
        fill(0x8791a0, "M1 1h18v8h-18zM21 1h18v8h-18zM11 11h18v8h-18zM1 21h18v8h-18zM21 21h18v8h-18zM11 31h18v8h-18z"),
        fill(0x7e8898, "M0 11h9v8h-9zM31 11h9v8h-9zM0 31h9v8h-9zM31 31h9v8h-9z"),
    ],
};

static CONE: Sprite = Sprite {
    name: "cone",
    shapes: &[
        fill(0xf97316, "M17.5 6.5q2.5-2.5 5 0l7 24.5h-19z"),
        fill(WHITE, "M15.5 13.5h9l1.15 4h-11.3zM13.05 22h13.9l1.15 4h-16.2z"),
        line(0xc2500a, 3.5, "M8 32.5h24"),
    ],
};

static GRASS: Sprite = Sprite {
    name: "grass",
    shapes: &[line(
        0x6aa446,
        1.4,
        "M8 14l-2-4M10 14v-6M12 14l2-4M27 21l-2-4M29 21v-6M31 21l2-4M14 34l-2-4M16 34v-6M18 34l2-4",
    )],
};

static SIDEWALK: Sprite = Sprite {
    name: "sidewalk",
    shapes: &[fill(0xd0d5db, "M1 1h18v18h-18zM21 1h18v18h-18zM1 21h18v18h-18zM21 21h18v18h-18z")],
};

static BUSH: Sprite = Sprite {
    name: "bush",
    shapes: &[
        fill(0x357a3e, "M11 33a7.5 7.5 0 0 1-1.5-14.7a10.6 10.6 0 0 1 21 0a7.5 7.5 0 0 1-1.5 14.7z"),
        line(0x62ab5c, 1.6, "M14 18a6 6 0 0 1 5-5M10 26a4 4 0 0 1 5-3M22 26a4 4 0 0 1 7-1"),
    ],
};

static PLANTER: Sprite = Sprite {
    name: "planter",
    shapes: &[
        line(0x357a3e, 1.6, "M11 24v-8M20 24v-12M29 24v-8"),
        line(0xe0457b, 7.5, "M11 14h.01M29 14h.01"),
        line(0x8b5cf6, 7.5, "M20 10h.01"),
        line(0xfde047, 2.8, "M11 14h.01M20 10h.01M29 14h.01"),
        fill(0xa2603a, "M7 24h26l-2.5 11h-21z"),
        line(0x81492a, 3.0, "M6.5 24h27"),
    ],
};

static BENCH: Sprite = Sprite {
    name: "bench",
    shapes: &[
        line(0x3b4250, 2.2, "M10 11v21M30 11v21"),
        line(0xa9693a, 3.8, "M7 12h26M7 17.5h26"),
        line(0x8a5129, 4.2, "M5.5 25h29"),
    ],
};

static TAXI: Sprite = Sprite {
    name: "taxi",
    shapes: &[
        fill(INK, "M17 8.5h6v3h-6z"),
        fill(0xfbc915, "M3 28v-6q0-2.5 3-3l3.5-.5l3.5-7.5h13l4.5 7.5l3.5.5q3 .5 3 3v6z"),
        fill(GLASS, "M12 18.5l2.5-5.5h4.5v5.5zM20.5 13h4.3l3.2 5.5h-7.5z"),
        line(INK, 8.0, "M11.5 28h.01M28.5 28h.01"),
        line(0xd0d5db, 3.0, "M11.5 28h.01M28.5 28h.01"),
    ],
};

static TRUCK: Sprite = Sprite {
    name: "truck",
    shapes: &[
        fill(0xf58bb4, "M3 29v-18q0-2 2-2h21v20z"),
        fill(0xd9578c, "M26 14h6.5l4.5 7v8h-11z"),
        fill(GLASS, "M28 16h3.5l3 5h-6.5z"),
        line(0xfff1d6, 3.4, "M10.5 17.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0"),
        line(INK, 8.0, "M10.5 29.5h.01M30 29.5h.01"),
        line(0xd0d5db, 3.0, "M10.5 29.5h.01M30 29.5h.01"),
    ],
};

static BUILDING: Sprite = Sprite {
    name: "building",
    shapes: &[
        fill(0xb87357, "M0 37h40v3h-40z"),
        fill(GLASS, "M11 8h18v20h-18z"),
        line(0xfff6ea, 1.8, "M11 8h18v20h-18zM20 8v20M11 18h18"),
        line(0x8f5540, 2.2, "M9 30h22"),
    ],
};

pub(in crate::draw) static BUCKET: Sprite = Sprite {
    name: "bucket",
    shapes: &[
        line(0x59626f, 1.3, "M9.5 18c0-14 19-14 19 0"),
        fill(0xa9b3c0, "M9 17h20l-1.5 16q-8.5 4-17 0z"),
        fill(Rgb::BUCKET.0, "M9 17q10-6 20 0l-.4 4.5q-3.6 3-5.6 1v3.5a2 2 0 0 1-4 0v-3q-5 1.5-9.6-1.5z"),
        line(0x59626f, 1.3, "M9 17q10-6 20 0l-1.5 16q-8.5 4-17 0zM9 17q10 5 20 0"),
    ],
};

const PAINTER_BODY: &str = "M20 4.5l9 10.8a11.5 11.5 0 1 1-18 0z";

/// Faces north.
pub(in crate::draw) static PAINTER: Sprite = Sprite {
    name: "painter",
    shapes: &[
        line(WHITE, 3.6, PAINTER_BODY),
        tinted(fill(0, PAINTER_BODY)),
        line(WHITE, 2.6, "M20 28v-13M14.5 20.5l5.5-6l5.5 6"),
    ],
};

/// A frame around a square that needs attention. One of its three colours stands out on any paint.
pub(in crate::draw) static MARK: Sprite = Sprite {
    name: "mark",
    shapes: &[
        line(Rgb::INK.0, 9.0, "M4.5 4.5h31v31h-31z"),
        line(WHITE, 5.0, "M4.5 4.5h31v31h-31z"),
        line(Rgb::ALERT.0, 3.0, "M1.5 1.5h37v37h-37z"),
    ],
};

/// What lies behind one digit. Those of a number join into one pill.
pub(super) static BADGE: Sprite = Sprite { name: "badge", shapes: &[tinted(line(0, 18.0, "M0 5h6"))] };

const fn pen(path: &'static str) -> Shape {
    tinted(line(0, 1.6, path))
}

pub(super) static DIGITS: [Sprite; 10] = [
    Sprite { name: "0", shapes: &[pen("M3 0c-4 0-4 10 0 10s4-10 0-10z")] },
    Sprite { name: "1", shapes: &[pen("M1 2l2.8-2v10")] },
    Sprite { name: "2", shapes: &[pen("M.2 2.4c.3-3.3 5.7-3.2 5.5.4c-.1 2.2-3.2 4.2-5.5 7.2h5.8")] },
    Sprite {
        name: "3",
        shapes: &[pen("M.4 1.5c1.2-2.4 5.2-1.8 5.1.9q-.1 2.2-3 2.3q3.4 0 3.4 2.6c0 3.2-4.8 3.5-5.8 1")],
    },
    Sprite { name: "4", shapes: &[pen("M4.6 10v-10l-4.8 7.2h6.5")] },
    Sprite { name: "5", shapes: &[pen("M5.4 0h-4.4l-.5 4.6c2-1.6 5.4-1 5.4 2.2c0 3.7-4.6 4-5.7 1.6")] },
    Sprite { name: "6", shapes: &[pen("M5 .4c-3-1.4-5 1.4-5 6.4a3 3.1 0 0 0 6 .2a3 3 0 0 0-6-.2")] },
    Sprite { name: "7", shapes: &[pen("M0 0h6l-3.8 10")] },
    Sprite {
        name: "8",
        shapes: &[pen("M3 4.6a2.6 2.3 0 0 1 0-4.6a2.6 2.3 0 0 1 0 4.6a3 2.7 0 0 0 0 5.4a3 2.7 0 0 0 0-5.4")],
    },
    Sprite { name: "9", shapes: &[pen("M1 9.6c3 1.4 5-1.4 5-6.4a3 3.1 0 0 0-6-.2a3 3 0 0 0 6 .2")] },
];
