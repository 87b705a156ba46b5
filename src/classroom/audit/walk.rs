//! One run of the solution as its painters lived it: what was around them at each point of the program.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::outline::{Loop, LoopKind, Outline};
use crate::trace::{Entry, Trace};
use crate::world::{Event, Grid, PainterState, Position, Scene, Scenery, Sensor, Signal, Square, Tile};

/// A line of the program, by the index of its file's outline.
pub(super) type Line = (usize, usize);

#[derive(Default)]
pub(super) struct Walk {
    pub steps: Vec<Step>,
    /// By the name of the file and the first line of the loop.
    turns: FxHashMap<(Arc<str>, usize), Turns>,
    pub while_turns: FxHashMap<Line, Turns>,
    pub visited: FxHashSet<(i64, i64)>,
    /// Where a painter asked about the grid, in order.
    pub questions: Vec<(Sensor, Position)>,
    pub has_moved: bool,
    pub has_run_dry: bool,
    pub has_taken_paint: bool,
    pub paint_used: usize,
    /// The moves after the last painted square, by lines that had not run before it.
    pub journey: usize,
    pub ends_with_turn: bool,
    pub lines_read: usize,
    /// Of all that the painters did, asked and printed.
    pub fingerprint: u64,
}

pub(super) enum Step {
    /// `site` stands for the line with the calls that led to it. `sight` has a bit for each thing that was true there.
    Action {
        site: u64,
        sight: u16,
        within: Option<Line>,
    },
    Choice {
        branch: Line,
        is_taken: bool,
    },
}

/// Over all the times that a loop was started.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    pub fewest: usize,
    pub most: usize,
}

/// The bit of a sight that says that a painter has finished with no paint left.
pub(super) const USED_UP: u16 = 1 << 15;
/// The bit that says that it faces the edge of the grid.
pub(super) const AT_EDGE: u16 = 1 << 14;

impl Turns {
    pub fn with(self, other: Self) -> Self {
        Self { fewest: self.fewest.min(other.fewest), most: self.most.max(other.most) }
    }
}

impl Walk {
    pub fn of(trace: &Trace, outlines: &[Outline]) -> Self {
        let outline_of =
            |file: u32| outlines.iter().position(|it| it.file.name() == trace.files()[file as usize].name());
        let scopes: Vec<_> = trace.scopes().map(|scope| outline_of(scope.file)).collect();
        let (walk, frames, scene, sites, hasher) = Default::default();
        let mut reader = Reader { outlines, walk, frames, scene, sites, hasher };
        for entry in trace.entries() {
            match entry {
                Entry::Line { scope, line } => reader.reach(*scope, scopes[*scope as usize], *line as usize),
                Entry::Grid(grid) => reader.scene = Some(Scene::new(Grid::clone(grid))),
                Entry::Signal(signal, state) => reader.signal(signal, *state),
                Entry::Printed(text) => trace.text(*text).hash(&mut reader.hasher),
                Entry::Typed(text) => {
                    reader.walk.lines_read += 1;
                    trace.text(*text).hash(&mut reader.hasher);
                }
                _ => {}
            }
        }
        reader.finish()
    }

    pub fn turns_of(&self, outline: &Outline, each: &Loop) -> Option<Turns> {
        self.turns.get(&(outline.file.name().into(), *each.lines.start())).copied()
    }
}

/// A function or file that is running.
struct Frame<'a> {
    scope: u32,
    outline: Option<usize>,
    line: usize,
    /// The loops that it is in, with their turns so far.
    loops: Vec<(&'a Loop, usize)>,
}

struct Reader<'a> {
    outlines: &'a [Outline],
    walk: Walk,
    frames: Vec<Frame<'a>>,
    scene: Option<Scene>,
    /// The sites that have moved a painter, each with how many squares were painted when it first did.
    sites: FxHashMap<u64, usize>,
    hasher: FxHasher,
}

impl<'a> Reader<'a> {
    fn reach(&mut self, scope: u32, outline: Option<usize>, line: usize) {
        match self.frames.iter().position(|frame| frame.scope == scope) {
            Some(depth) => self.unwind(depth + 1),
            None => self.frames.push(Frame { scope, outline, line: 0, loops: Vec::new() }),
        }
        self.go_to(line);
    }

    fn unwind(&mut self, depth: usize) {
        while self.frames.len() > depth {
            self.go_to(0);
            self.frames.pop();
        }
    }

    /// Moves the innermost frame on. Line 0 is its end.
    fn go_to(&mut self, line: usize) {
        let Some(frame) = self.frames.last_mut().filter(|frame| frame.line != line) else { return };
        let left = std::mem::replace(&mut frame.line, line);
        let Some(index) = frame.outline else { return };
        let outline: &'a Outline = &self.outlines[index];
        if let Some((_, body)) = outline.branches.iter().find(|(header, _)| *header == left) {
            self.walk.steps.push(Step::Choice { branch: (index, left), is_taken: body.contains(&line) });
        }
        while let Some((ended, turns)) = frame.loops.pop_if(|(each, _)| !each.lines.contains(&line)) {
            let (start, turns) = (*ended.lines.start(), Turns { fewest: turns, most: turns });
            let add = |known: &mut Turns| *known = known.with(turns);
            self.walk.turns.entry((outline.file.name().into(), start)).and_modify(add).or_insert(turns);
            if matches!(ended.kind, LoopKind::While(_)) {
                self.walk.while_turns.entry((index, start)).and_modify(add).or_insert(turns);
            }
        }
        if let Some((innermost, turns)) = frame.loops.last_mut() {
            *turns += usize::from(left == *innermost.lines.start());
        }
        if frame.loops.last().is_none_or(|(innermost, _)| *innermost.lines.start() != line) {
            frame.loops.extend(outline.loops.iter().find(|each| *each.lines.start() == line).map(|each| (each, 0)));
        }
    }

    fn signal(&mut self, signal: &Signal, state: PainterState) {
        let at = state.position;
        (signal.painter, signal.event.key().name(), at).hash(&mut self.hasher);
        match signal.event {
            Event::Sense(sensor, answer) => {
                answer.hash(&mut self.hasher);
                self.walk.has_run_dry |= sensor == Sensor::HasPaint && !answer;
                self.walk
                    .questions
                    .extend(matches!(sensor, Sensor::CanMove | Sensor::IsOnBucket).then_some((sensor, at)));
                return;
            }
            // Several turns are one change of course, which is decided by what is seen before the first.
            Event::TurnLeft(_) if self.walk.ends_with_turn => {}
            Event::TurnLeft(way) => self.look(at.facing(way.left().left().left())),
            _ => self.look(at),
        }
        self.walk.ends_with_turn = matches!(signal.event, Event::TurnLeft(_));
        self.walk.visited.insert((at.x, at.y));
        match signal.event {
            Event::Move(_) => {
                let is_new = *self.sites.entry(self.site()).or_insert(self.walk.paint_used) == self.walk.paint_used;
                (self.walk.has_moved, self.walk.journey) = (true, self.walk.journey + usize::from(is_new));
            }
            Event::Paint(_) => (self.walk.paint_used, self.walk.journey) = (self.walk.paint_used + 1, 0),
            Event::TakePaint => self.walk.has_taken_paint = true,
            _ => {}
        }
        self.scene.iter_mut().for_each(|scene| scene.apply(signal, state));
    }

    fn site(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.frames.iter().for_each(|frame| (frame.outline, frame.line).hash(&mut hasher));
        hasher.finish()
    }

    fn look(&mut self, at: Position) {
        let Some(scene) = &self.scene else { return };
        let within = self.frames.iter().rev().find_map(|frame| {
            let (innermost, _) = frame.loops.iter().rfind(|(each, _)| matches!(each.kind, LoopKind::While(_)))?;
            Some((frame.outline?, *innermost.lines.start()))
        });
        self.walk.steps.push(Step::Action { site: self.site(), sight: sight(scene.grid(), at), within });
    }

    fn finish(mut self) -> Walk {
        self.unwind(0);
        if let Some(scene) = &self.scene {
            for (site, figure) in (0..).zip(scene.painters()) {
                let is_used_up = self.walk.has_taken_paint && figure.state.paint == Some(0);
                let sight = sight(scene.grid(), figure.state.position) | if is_used_up { USED_UP } else { 0 };
                self.walk.steps.push(Step::Action { site, sight, within: None });
            }
        }
        Walk { fingerprint: self.hasher.finish(), ..self.walk }
    }
}

/// All that a program could go by at this place, and the landmarks that a task might name.
fn sight(grid: &Grid, at: Position) -> u16 {
    let (here, left) = (grid.get(at.x, at.y).unwrap_or(&Square::OPEN), at.direction.left());
    let ahead = grid.get(at.ahead().x, at.ahead().y);
    let open = [at.direction, left, left.left(), left.left().left()].map(|way| grid.can_move(at.facing(way)));
    let is_by_cone = ahead.is_some_and(|square| square.scenery() == Scenery::Cone);
    let others =
        [here.has_bucket(), here.color.is_some(), here.tile == Tile::Finish, here.tile == Tile::Start, is_by_cone];
    let edge = if ahead.is_none() { AT_EDGE } else { 0 };
    edge | open.into_iter().chain(others).fold(0, |bits, bit| bits << 1 | u16::from(bit))
}
