//! What the `neighborhood` module offers, as far as a program's text can be checked against it.

pub(crate) const MODULE: &str = "neighborhood";

#[derive(Debug, PartialEq)]
pub(crate) struct Method {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// How many of the parameters have no default.
    pub required: usize,
}

const fn plain(name: &'static str) -> Method {
    Method { name, parameters: &[], required: 0 }
}

pub(crate) const CONSTRUCTOR: Method =
    Method { name: "Painter", parameters: &["x", "y", "direction", "paint"], required: 0 };

/// Each is also a function of the module.
pub(super) static METHODS: [Method; 23] = [
    plain("move"),
    plain("turn_left"),
    Method { name: "paint", parameters: &["color"], required: 1 },
    plain("scrape_paint"),
    plain("take_paint"),
    Method { name: "set_paint", parameters: &["paint"], required: 1 },
    plain("get_my_paint"),
    plain("has_paint"),
    Method { name: "can_move", parameters: &["direction"], required: 0 },
    plain("is_on_paint"),
    plain("is_on_bucket"),
    plain("get_color"),
    plain("is_facing_north"),
    plain("is_facing_east"),
    plain("is_facing_south"),
    plain("is_facing_west"),
    plain("get_x"),
    plain("get_y"),
    plain("get_direction"),
    plain("hide_painter"),
    plain("show_painter"),
    plain("hide_buckets"),
    plain("show_buckets"),
];

pub(crate) const ATTRIBUTES: [&str; 9] =
    ["x", "y", "direction", "remaining_paint", "has_infinite_paint", "id", "world", "last_id", "LARGE_GRID_SIZE"];

/// What can be imported by name, but does not come with `*`.
pub(crate) const OTHER_MEMBERS: [&str; 8] = [
    "World",
    "NeighborhoodContextType",
    "NeighborhoodTracker",
    "NeighborhoodLog",
    "PainterLog",
    "PainterEvent",
    "Position",
    "support",
];

pub(crate) fn method(name: &str) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name == name)
}

pub(crate) fn method_names<'a>() -> impl Iterator<Item = &'a str> {
    METHODS.iter().map(|method| method.name)
}

/// What `from neighborhood import *` binds.
pub(crate) fn star_names<'a>() -> impl Iterator<Item = &'a str> {
    ["Painter", "painter"].into_iter().chain(method_names())
}

impl Method {
    pub fn gives_answer(&self) -> bool {
        ["get_", "is_", "has_", "can_"].iter().any(|prefix| self.name.starts_with(prefix))
    }

    /// A call with example arguments, such as `paint("red")`.
    pub fn example(&self) -> String {
        let arguments = match self.name {
            "paint" => "\"red\"",
            "set_paint" => "10",
            "Painter" => "0, 0, \"east\", 10",
            _ => "",
        };
        format!("{}({arguments})", self.name)
    }
}
