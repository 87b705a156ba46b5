//! Whether a new grid still sets the lesson's task.
//!
//! We know one correct program, and others may go by what it ignores: where it counts three steps, they may walk to
//! the wall. So whatever always held at some point of the solution on the teacher's grids must hold there on a new one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::{AT_EDGE, Line, Step, Turns, USED_UP, Walk};
use crate::world::{Direction, Grid, Position, Scenery, Square, Tile};

/// Fewer turns make a case of their own, which many correct programs never had to handle.
const ENOUGH_TURNS: usize = 2;

/// What is always so on the teacher's grids.
#[derive(Default)]
pub(super) struct Habits {
    /// For each site, the bits that were always set, and those that ever were.
    sights: FxHashMap<u64, (u16, u16)>,
    choices: FxHashSet<(Line, bool)>,
    turns: FxHashMap<Line, Turns>,
    layouts: Vec<Layout>,
    results: Vec<Results>,
}

/// What a grid is like, before anything happens on it.
struct Layout {
    is_large: bool,
    /// How many buckets, cones, starts and finishes it has, where 2 stands for more.
    landmarks: [usize; 4],
    has_open_space: bool,
    has_diagonal_gap: bool,
    has_adjacent_buckets: bool,
}

/// What a run achieves as a whole.
struct Results {
    /// Whether it visits all that it can reach, paints all of that, empties every bucket, and paints at all.
    feats: [bool; 4],
    has_run_dry: bool,
    is_square: bool,
    paint_brought: usize,
}

/// How far a fair grid strays from the teacher's. The lowest that closes a hole is taken.
pub(super) type Risk = usize;

impl Habits {
    /// `after` is `grid` as the `walk` leaves it.
    pub fn learn(&mut self, grid: &Grid, walk: &Walk, after: &Grid) {
        for step in &walk.steps {
            match *step {
                Step::Action { site, sight, .. } => {
                    let (always, ever) = self.sights.entry(site).or_insert((sight, sight));
                    (*always, *ever) = (*always & sight, *ever | sight);
                }
                Step::Choice { branch, is_taken } => drop(self.choices.insert((branch, is_taken))),
            }
        }
        for (&line, &turns) in &walk.while_turns {
            self.turns.entry(line).and_modify(|known| *known = known.with(turns)).or_insert(turns);
        }
        self.layouts.push(Layout::of(grid));
        self.results.push(Results::of(walk, after));
    }

    /// What can be told without running anything.
    pub fn allow(&self, grid: &Grid) -> bool {
        let new = Layout::of(grid);
        let is_known = |has: fn(&Layout) -> bool| !has(&new) || self.layouts.iter().any(has);
        let has_landmarks = |kind: usize| {
            let counts = || self.layouts.iter().map(|layout| layout.landmarks[kind]);
            counts().any(|count| count == new.landmarks[kind] || (count == 2 && new.landmarks[kind] == 1))
        };
        // On a large grid, paint never runs out.
        self.layouts.iter().any(|layout| layout.is_large == new.is_large)
            && is_known(|layout| layout.has_open_space)
            && is_known(|layout| layout.has_diagonal_gap)
            && is_known(|layout| layout.has_adjacent_buckets)
            && (1..4).all(has_landmarks)
            && (has_landmarks(0) || self.layouts.iter().any(|layout| layout.landmarks[0] > 0))
    }

    /// `None` if the grid on which the solution took this `walk` is unfair.
    pub fn risk(&self, grid: &Grid, walk: &Walk, after: &Grid, has_stray_wall: bool) -> Option<Risk> {
        let new = Results::of(walk, after);
        let always = |holds: &dyn Fn(&Results) -> bool| self.results.iter().all(holds);
        let loses_feat = (0..new.feats.len()).any(|feat| !new.feats[feat] && always(&|it| it.feats[feat]));
        let is_cut_short = |(line, turns): (&Line, &Turns)| {
            turns.fewest < self.turns.get(line).map_or(1, |known| known.fewest.min(ENOUGH_TURNS))
        };
        if loses_feat || (new.has_run_dry && always(&|it| !it.has_run_dry)) || walk.while_turns.iter().any(is_cut_short)
        {
            return None;
        }
        // A whole row of wall is as good as the edge, but a stray one blocks a program that heads for the edge.
        let (is_new_case, oddities) = self.oddities(walk, if has_stray_wall { 0 } else { AT_EDGE })?;
        let buckets = Layout::of(grid).landmarks[0];
        let has_other_buckets = self.layouts.iter().all(|layout| layout.landmarks[0] != buckets);
        if has_other_buckets && !is_new_case && self.layouts.iter().all(|layout| layout.landmarks[0] < 2) {
            return None;
        }
        // Students may bring just enough paint for the grids that they have seen.
        let needs_more_paint = always(&|it| it.paint_brought < new.paint_brought);
        let is_oblong = !new.is_square && always(&|it| it.is_square);
        Some(usize::from(needs_more_paint) + 2 * usize::from(is_oblong) + 4 * usize::from(is_new_case) + oddities)
    }

    /// Whether an `if` goes a way that it never went, and how often the painter then sees what it never saw. The
    /// teacher wrote that way for a case that their grids lack, so from there on the unusual is to be expected.
    fn oddities(&self, walk: &Walk, ignored: u16) -> Option<(bool, usize)> {
        let (mut is_new_case, mut before, mut after) = (false, Vec::new(), FxHashSet::default());
        for step in &walk.steps {
            match *step {
                Step::Choice { branch, is_taken } if !is_new_case && !self.choices.contains(&(branch, is_taken)) => {
                    // What the `if` reacts to was already in sight of the action before it.
                    is_new_case = true;
                    before.pop();
                }
                Step::Choice { .. } => {}
                Step::Action { site, sight, within } => {
                    // One turn of a loop is too little to tell a habit by.
                    let is_known = within.is_none_or(|line| self.turns.get(&line).is_some_and(|turns| turns.most > 1));
                    let (always, ever) = self.sights.get(&site).copied().filter(|_| is_known).unwrap_or((0, u16::MAX));
                    let is_odd = (always & !sight | sight & !(ever | USED_UP)) & !ignored != 0;
                    if !is_new_case {
                        before.push(is_odd);
                    } else if is_odd {
                        after.insert(site);
                    }
                }
            }
        }
        (!before.contains(&true)).then_some((is_new_case, after.len()))
    }
}

impl Layout {
    fn of(grid: &Grid) -> Self {
        let kinds: [fn(&Square) -> bool; 4] = [
            Square::has_bucket,
            |square| square.scenery() == Scenery::Cone,
            |square| square.tile == Tile::Start,
            |square| square.tile == Tile::Finish,
        ];
        let blocks = || grid.squares().map(|(x, y, _)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
        let openings = || blocks().map(|block| block.map(|(x, y)| grid.is_passable(x, y)));
        let has_bucket = |(x, y)| grid.get(x, y).is_some_and(Square::has_bucket);
        Self {
            is_large: grid.side() >= Grid::LARGE_SIDE,
            landmarks: kinds.map(|is_kind| grid.rows().flatten().filter(|square| is_kind(square)).take(2).count()),
            has_open_space: openings().any(|open| open == [true; 4]),
            has_diagonal_gap: openings().any(|[a, b, c, d]| a == d && b == c && a != b),
            has_adjacent_buckets: blocks()
                .any(|[here, east, south, _]| has_bucket(here) && (has_bucket(east) || has_bucket(south))),
        }
    }
}

impl Results {
    fn of(walk: &Walk, after: &Grid) -> Self {
        let reachable = reachable(after, walk);
        let is_painted = |&(x, y): &(i64, i64)| after.get(x, y).is_some_and(|square| square.color.is_some());
        let extent = |axis: fn(&(i64, i64)) -> i64| {
            let places = || walk.visited.iter().map(axis);
            places().max().unwrap_or(0).abs_diff(places().min().unwrap_or(0))
        };
        let leaves_no_bucket = !after.rows().flatten().any(Square::has_bucket);
        Self {
            feats: [
                reachable.len() == walk.visited.len(),
                reachable.iter().all(is_painted),
                leaves_no_bucket,
                walk.paint_used > 0,
            ],
            has_run_dry: walk.has_run_dry,
            is_square: extent(|place| place.0) == extent(|place| place.1),
            paint_brought: if walk.has_taken_paint { 0 } else { walk.paint_used },
        }
    }
}

/// The squares that the painters could have walked to.
fn reachable(grid: &Grid, walk: &Walk) -> FxHashSet<(i64, i64)> {
    let (mut found, mut pending) = (walk.visited.clone(), Vec::from_iter(walk.visited.iter().copied()));
    while let Some((x, y)) = pending.pop() {
        let next = Direction::ALL.map(|way| Position::new(x, y, way).ahead()).map(|at| (at.x, at.y));
        pending.extend(next.into_iter().filter(|&(x, y)| grid.is_passable(x, y) && found.insert((x, y))));
    }
    found
}
