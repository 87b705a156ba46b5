//! Code.org's `serialized_maze.txt`: a list of rows, each a list of cell objects.

use std::fmt::{self, Write};
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{GridError, check_shape};
use crate::world::fault::quoted;
use crate::world::{Grid, Square, Tile};

/// Far more than any real cell takes, and little enough to parse into a tree.
const MAX_CELL_BYTES: usize = 64 * 1024;

impl Grid {
    /// Reads only the form that Python Lab reads, and finds mistakes in the order that it does.
    pub fn from_json(text: &str) -> Result<Self, GridError> {
        let Capped(rows) = serde_json::from_str::<Capped<Capped<&RawValue>>>(text).map_err(|error| {
            let is_empty = text.chars().filter(|c| !c.is_whitespace()).eq("{}".chars()) || text.trim() == "\"\"";
            if is_empty { GridError::Empty } else { bad_json(&error) }
        })?;
        let row_lengths: Vec<usize> = rows.iter().map(|row| row.0.len()).collect();
        if row_lengths.iter().chain([&rows.len()]).any(|&length| length > Self::MAX_SIDE) {
            return Err(GridError::TooLarge);
        }
        check_shape(&row_lengths)?;

        // Most cells repeat the one before, and comparing is much quicker than parsing.
        let mut previous = ("", Square::OPEN);
        Self::build(rows.len(), |x, y| {
            let cell = rows[y].0[x].get();
            if cell != previous.0 {
                previous = (cell, read_cell(cell).map_err(|cause| GridError::BadJsonCell { x, y, cause })?);
            }
            Ok(previous.1)
        })
    }

    /// One row per line. Paint is left out, since no grid starts painted.
    pub fn to_json(&self) -> String {
        let mut text = String::from("[");
        for (x, y, Square { tile, bucket, asset, .. }) in self.squares() {
            let before = match (x, y) {
                (0, 0) => "\n[",
                (0, _) => "],\n[",
                _ => ",",
            };
            let _ = write!(text, r#"{before}{{"tileType":{},"value":{bucket},"assetId":{asset}}}"#, *tile as i8);
        }
        text + "]\n]\n"
    }
}

fn bad_json(error: &serde_json::Error) -> GridError {
    let place = format!("line {} column {}", error.line(), error.column());
    let cause = match error.classify() {
        // The parser's own words for this would quote a value of any length.
        serde_json::error::Category::Data => format!("expected a list in `[` and `]` at {place}"),
        serde_json::error::Category::Eof => format!("it is cut off at {place}"),
        _ => error.to_string(),
    };
    GridError::BadJson { cause }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cell {
    tile_type: Option<Value>,
    #[serde(default = "zero")]
    value: Value,
    #[serde(default = "zero")]
    asset_id: Value,
}

fn zero() -> Value {
    0.into()
}

fn read_cell(text: &str) -> Result<Square, String> {
    if !text.starts_with('{') || text.len() > MAX_CELL_BYTES {
        return Err(format!("{} is not a cell", quoted(text)));
    }
    let cell: Cell = serde_json::from_str(text).map_err(|error| format!("the cell cannot be read ({error})"))?;
    let tile = Tile::from_number(whole_number("tileType", &cell.tile_type.ok_or("the cell has no `tileType`")?)?);
    let units = whole_number("value", &cell.value)?.max(0);
    let bucket = u32::try_from(units).map_err(|_| format!("`value` is above the limit of {}", u32::MAX))?;
    let asset = u16::try_from(whole_number("assetId", &cell.asset_id)?).unwrap_or(0);
    Ok(Square { tile, asset, bucket, color: None })
}

/// Python's `int()`, which each field goes through.
fn whole_number(field: &str, value: &Value) -> Result<i64, String> {
    let number = match value {
        Value::Bool(truth) => Some(i64::from(*truth)),
        Value::Number(number) => number.as_i64().or_else(|| number.as_f64().map(|float| float as i64)),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    number.ok_or_else(|| {
        let shown = value.as_str().map_or_else(|| quoted(&value.to_string()), quoted);
        format!("`{field}` is {shown}, which is not a whole number")
    })
}

/// A list that stops growing one item past the longest side, so that no file can exhaust memory.
struct Capped<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Capped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(CappedVisitor(PhantomData))
    }
}

struct CappedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for CappedVisitor<T> {
    type Value = Capped<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Capped<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
            if items.len() > Grid::MAX_SIDE {
                IgnoredAny.visit_seq(list)?;
                break;
            }
        }
        Ok(Capped(items))
    }
}
