//! Varies a grid as a teacher would: streets longer and shorter, buckets fuller and emptier, things moved.

use std::rc::Rc;

use indexmap::IndexSet;

use super::walk::Walk;
use crate::world::{Direction, Grid, Position, Sensor, Square};

/// How many rows or columns go or come at once. A solution may need its streets in steps of two or three.
const WIDTHS: [usize; 3] = [1, 2, 3];
const MAX_PLACES: usize = 24;
/// The word for a grid on which one wall has come, gone or moved.
pub(super) const WALL: &str = "wall";

/// The word for the new file's name, and the grid.
pub(super) type Variant = (&'static str, Grid);
pub(super) type Variants<'a> = Box<dyn Iterator<Item = Variant> + 'a>;

/// For each row or column of a new grid, the old one that it copies. `None` is a wall.
type Lines = Vec<Option<usize>>;

/// Each kind of change is one family, with its smallest changes first.
pub(super) fn families<'a>(grid: &'a Grid, walk: &'a Walk) -> Vec<Variants<'a>> {
    let mut families = vec![refills(grid), moved_buckets(grid, walk), moved_walls(grid, walk)];
    for width in WIDTHS.into_iter().filter(|&width| width < grid.side()) {
        families.extend(reshapings(grid, width));
        if walk.has_taken_paint {
            let refilled =
                |family: Variants<'a>| Box::new(family.flat_map(|new| with_paint_to_match(grid, new))) as Variants;
            families.extend(reshapings(grid, width).into_iter().map(refilled));
        }
    }
    families
}

/// One from each family in turn.
pub(super) fn in_turn<'a>(families: Vec<Variants<'a>>) -> impl Iterator<Item = Variant> + 'a {
    let mut families = std::collections::VecDeque::from(families);
    std::iter::from_fn(move || {
        loop {
            let mut family = families.pop_front()?;
            if let Some(variant) = family.next() {
                families.push_back(family);
                return Some(variant);
            }
        }
    })
}

/// A grid is square, so a change to its columns goes with one to its rows, with the opposite one, or with a wall.
fn reshapings(grid: &Grid, width: usize) -> Vec<Variants<'_>> {
    let side = grid.side();
    let same: Lines = (0..side).map(Some).collect();
    let walled = |lines: &Lines| [lines.clone(), vec![None; width]].concat();
    let [columns, rows] = [true, false].map(|are_columns| {
        let cut = |at: usize| [&same[..at], &same[at + width..]].concat();
        let repeat = |at: usize| [&same[..at + width], &same[at..]].concat();
        let places = places(grid, are_columns, width);
        let (fewer, more): (Vec<Lines>, Vec<Lines>) = places.iter().map(|&at| (cut(at), repeat(at))).unzip();
        let shift = |(from, to): (usize, usize)| {
            let at = if to > from { to.checked_sub(width).filter(|&at| at >= from)? } else { to };
            let rest = cut(from);
            (from != to && at + width <= rest.len()).then(|| [&rest[..at + width], &rest[at..]].concat())
        };
        let shifted = diagonally(places.len(), places.len()).filter_map(|(from, to)| shift((places[from], places[to])));
        let padded: Vec<Lines> = fewer.iter().map(walled).collect();
        [fewer, more, shifted.collect(), padded].map(Rc::new)
    });
    let ([fewer_x, more_x, shifted_x, padded_x], [fewer_y, more_y, shifted_y, padded_y]) = (columns, rows);
    let (kept, grown) = (Rc::new(vec![same.clone()]), Rc::new(vec![walled(&same)]));
    let pairs = [
        ("short", fewer_x, fewer_y),
        ("long", more_x.clone(), more_y.clone()),
        ("moved", shifted_x, kept.clone()),
        ("moved", kept.clone(), shifted_y),
        ("short", padded_x, kept.clone()),
        ("short", kept, padded_y),
        ("long", more_x, grown.clone()),
        ("long", grown, more_y),
    ];
    let family = |(word, columns, rows): (_, Rc<Vec<Lines>>, Rc<Vec<Lines>>)| {
        let pairs = diagonally(columns.len(), rows.len());
        Box::new(pairs.filter_map(move |(x, y)| Some((word, rebuilt(grid, &columns[x], &rows[y])?)))) as Variants
    };
    pairs.into_iter().map(family).collect()
}

/// Where a stretch of `width` lines may start, each kind of stretch once. Those that repeat the line before them come
/// first, since they change nothing but a length.
fn places(grid: &Grid, are_columns: bool, width: usize) -> Vec<usize> {
    let side = grid.side() as i64;
    let square = |line, along| if are_columns { grid.get(line, along) } else { grid.get(along, line) };
    let look = |square: &Square| (square.is_passable(), square.tile, square.bucket, square.scenery() as u8);
    let lines: Vec<Vec<_>> =
        (0..side).map(|line| (0..side).filter_map(|it| square(line, it).map(look)).collect()).collect();
    let stretch = |at: usize| lines.get(at..at + width);
    let mut places: Vec<usize> = (0..=lines.len() - width).filter(|&at| stretch(at) != stretch(at + 1)).collect();
    places.sort_by_key(|&at| at < width || stretch(at) != stretch(at - width));
    places.truncate(MAX_PLACES);
    places
}

/// Every pair of indices, those with small ones first.
fn diagonally(first: usize, second: usize) -> impl Iterator<Item = (usize, usize)> {
    let with_sum = move |sum: usize| (0..first.min(sum + 1)).map(move |one| (one, sum - one));
    (0..first + second).flat_map(with_sum).filter(move |&(_, other)| other < second)
}

fn rebuilt(grid: &Grid, columns: &Lines, rows: &Lines) -> Option<Grid> {
    let old = |x: usize, y: usize| grid.get(columns[x]? as i64, rows[y]? as i64).copied();
    Grid::build(columns.len(), |x, y| Ok(old(x, y).unwrap_or(Square::WALL))).ok()
}

fn edited(grid: &Grid, edits: &[((i64, i64), Square)]) -> Option<Grid> {
    let square =
        |at| edits.iter().find(|edit| edit.0 == at).map(|edit| edit.1).or_else(|| grid.get(at.0, at.1).copied());
    Grid::build(grid.side(), |x, y| Ok(square((x as i64, y as i64)).unwrap_or(Square::WALL))).ok()
}

fn buckets(grid: &Grid) -> Vec<((i64, i64), Square)> {
    grid.squares().filter(|(.., square)| square.has_bucket()).map(|(x, y, square)| ((x, y), *square)).collect()
}

/// `None` if that would leave one of them empty.
fn refilled(grid: &Grid, buckets: &[((i64, i64), Square)], change: i64) -> Option<Grid> {
    let refill = |&(at, square): &(_, Square)| {
        let bucket = u32::try_from(i64::from(square.bucket) + change).ok().filter(|&units| units > 0)?;
        Some((at, Square { bucket, ..square }))
    };
    edited(grid, &buckets.iter().map(refill).collect::<Option<Vec<_>>>().filter(|edits| !edits.is_empty())?)
}

fn refills(grid: &Grid) -> Variants<'_> {
    let all = buckets(grid);
    let singles = all.iter().take(MAX_PLACES).map(|&bucket| vec![bucket]);
    let choices: Vec<_> = [all.iter().copied().take(MAX_PLACES).collect()].into_iter().chain(singles).collect();
    let changes = [("full", 1), ("low", -1), ("full", 2), ("low", -2), ("full", 3)];
    let pairs = diagonally(choices.len(), changes.len());
    Box::new(
        pairs.filter_map(move |(which, how)| Some((changes[how].0, refilled(grid, &choices[which], changes[how].1)?))),
    )
}

/// A longer street needs a fuller bucket: by a unit or two, or by as many squares as it has gained.
fn with_paint_to_match(old: &Grid, (word, new): Variant) -> Vec<Variant> {
    let open = |grid: &Grid| grid.rows().flatten().filter(|square| square.is_passable()).count() as i64;
    let sign = if word == "long" { 1 } else { -1 };
    let changes: IndexSet<i64> = [sign, open(&new) - open(old), 2 * sign, 4 * sign, 3 * sign, -sign].into();
    let first: Vec<_> = buckets(&new).into_iter().take(1).collect();
    changes.into_iter().filter_map(|change| Some((word, refilled(&new, &first, change)?))).collect()
}

fn asked_at(walk: &Walk, sensor: Sensor) -> impl Iterator<Item = Position> {
    walk.questions.iter().filter(move |question| question.0 == sensor).map(|question| question.1)
}

/// Buckets come, go and move among the squares on which the solution looks for one.
fn moved_buckets<'a>(grid: &'a Grid, walk: &Walk) -> Variants<'a> {
    let places: IndexSet<_> = asked_at(walk, Sensor::IsOnBucket).map(|at| (at.x, at.y)).collect();
    let is_bucket = |&(x, y): &(i64, i64)| grid.get(x, y).is_some_and(Square::has_bucket);
    let (full, free) = places.into_iter().partition(is_bucket);
    exchanges(grid, "bucket", full, free)
}

/// Walls come, go and move beside the squares on which the solution asks for the way.
fn moved_walls<'a>(grid: &'a Grid, walk: &Walk) -> Variants<'a> {
    let ahead = asked_at(walk, Sensor::CanMove).map(Position::ahead);
    let around = asked_at(walk, Sensor::CanMove).flat_map(|at| Direction::ALL.map(|way| at.facing(way).ahead()));
    let places: IndexSet<_> = ahead.chain(around).map(|at| (at.x, at.y)).collect();
    let on_grid = places.into_iter().filter(|&(x, y)| grid.get(x, y).is_some_and(|square| !square.has_bucket()));
    let (open, walls) = on_grid.partition(|&(x, y)| grid.is_passable(x, y));
    exchanges(grid, WALL, walls, open)
}

/// Clears one of the `taken` places, or fills one of the `free` ones, or both.
fn exchanges<'a>(
    grid: &'a Grid,
    word: &'static str,
    mut taken: Vec<(i64, i64)>,
    mut free: Vec<(i64, i64)>,
) -> Variants<'a> {
    taken.truncate(MAX_PLACES);
    free.truncate(MAX_PLACES);
    let or_first = if word == WALL { Square::WALL } else { buckets(grid).first().map_or(Square::OPEN, |it| it.1) };
    Box::new(diagonally(taken.len() + 1, free.len() + 1).skip(1).filter_map(move |(from, to)| {
        let (from, to) = (from.checked_sub(1).map(|it| taken[it]), to.checked_sub(1).map(|it| free[it]));
        let moved = from.and_then(|(x, y)| grid.get(x, y).copied()).unwrap_or(or_first);
        let edits = [from.map(|at| (at, Square::OPEN)), to.map(|at| (at, moved))];
        Some((word, edited(grid, &edits.into_iter().flatten().collect::<Vec<_>>())?))
    }))
}
