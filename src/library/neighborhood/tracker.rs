//! `NeighborhoodTracker`, which turns the signals of a validation pass into a log.

use rustc_hash::FxHashMap;

use super::attributes::nearest_int;
use super::logs::{self, NEIGHBORHOOD_LOG, PAINTER_LOG, POSITION};
use super::object_with;
use super::state::{Neighborhood, painter_number};
use super::world::require_trust;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp;
use crate::world::{OffTable, PainterLog, Signal, Tracker};

pub(super) static TRACKER: NativeType = NativeType {
    name: "NeighborhoodTracker",
    module: "neighborhood.support.neighborhood_tracker",
    construct: Some(builtin("def NeighborhoodTracker(world)", |vm, args| {
        require_trust(vm, args)?;
        Ok(Neighborhood::of(vm).tracker_object.get_or_init(|| vm.new_object(&TRACKER, ())).clone())
    })),
    methods: &[&[
        builtin("def NeighborhoodTracker.get_neighborhood_log(self)", |vm, args| {
            require_trust(vm, args).and_then(|()| log(vm))
        }),
        builtin("def NeighborhoodTracker.reset(self)", |vm, args| {
            require_trust(vm, args).map(|()| reset_tracker(vm)).map(|()| Value::None)
        }),
        builtin("def NeighborhoodTracker.track_signal(self, signal)", |vm, args| {
            require_trust(vm, args)?;
            let signal = args[1]
                .payload::<Signal>()
                .ok_or_else(|| unsupported("Tracking a signal that did not come from a log"))?;
            let shared = Neighborhood::of(vm);
            shared.history.borrow_mut().track(&signal, 0).map(|()| Value::None)
        }),
        builtin("@NeighborhoodTracker.is_initialized(self)", |vm, _| {
            Ok(Neighborhood::of(vm).history.borrow().tracker.is_initialized().into())
        }),
    ]],
    lacks: "neighborhood_state painter_trackers world",
    protected: true,
    ..NativeType::SEALED
};

/// How a painter began, in the program's own values, which need not be ints.
#[derive(Clone)]
struct Beginning {
    id: Value,
    /// x, y, and the direction as it was written.
    position: [Value; 3],
    paint: Value,
}

#[derive(Default)]
pub(super) struct History {
    tracker: Tracker,
    beginnings: FxHashMap<u32, Beginning>,
}

impl History {
    pub fn note_start(&mut self, id: Value, position: [Value; 3], paint: Value) {
        self.beginnings.insert(painter_number(&id).unwrap_or(0), Beginning { id, position, paint });
    }

    pub fn track(&mut self, signal: &Signal, grid_side: usize) -> Result<()> {
        self.tracker.track(signal, grid_side).map_err(|OffTable| index_error("list index out of range"))
    }
}

/// The log hands a painter's arguments to the tests, where a student's own object could claim to equal anything.
pub(super) fn require_plain_data(vm: &Vm, arguments: [&Value; 4]) -> Result<()> {
    let is_scalar = |value: &Value| {
        (value.is_number() && value.own_class().is_none()) || matches!(value, Value::None | Value::Str(_))
    };
    let is_plain = |value: &Value| match value {
        Value::Tuple(items) => items.iter().all(is_scalar),
        _ => is_scalar(value),
    };
    if arguments.into_iter().all(is_plain) {
        return Ok(());
    }
    vm.require_trust(|| "give a painter anything but numbers and text".to_owned())
}

pub(in crate::library) fn reset_tracker(vm: &mut Vm) {
    let shared = Neighborhood::of(vm);
    let mut history = shared.history.borrow_mut();
    history.tracker.reset();
    history.beginnings.clear();
}

/// `NeighborhoodTracker(World()).get_neighborhood_log()`
pub(in crate::library) fn log(vm: &mut Vm) -> Result<Value> {
    let shared = Neighborhood::of(vm);
    let history = shared.history.borrow();
    let painters: Vec<_> = history
        .tracker
        .painters()
        .filter_map(|log| Some((log.clone(), history.beginnings.get(&log.painter)?.clone())))
        .collect();
    let table = history.tracker.table().map(|table| {
        let row = |colors: &[Option<_>]| {
            Value::list(colors.iter().map(|color| color.as_ref().map(ToString::to_string).into()).collect())
        };
        Value::list(table.rows().map(row).collect())
    });
    drop(history);
    let painters =
        painters.into_iter().map(|(log, beginning)| painter_log(vm, log, beginning)).collect::<Result<_>>()?;
    Ok(Value::Instance(object_with(
        vm,
        &NEIGHBORHOOD_LOG,
        [("painter_logs", Value::list(painters)), ("final_output", table.into())],
    )))
}

fn painter_log(vm: &mut Vm, log: PainterLog, beginning: Beginning) -> Result<Value> {
    vm.step()?;
    let [x, y, direction] = &beginning.position;
    let mut changed = |start: &Value, change: i64| {
        if change == 0 { Ok(start.clone()) } else { vm.binary(BinaryOp::Add, start, &change.into()) }
    };
    let ending = [
        changed(x, log.position.x.wrapping_sub(nearest_int(x)))?,
        changed(y, log.position.y.wrapping_sub(nearest_int(y)))?,
        if log.has_moved_or_turned { log.position.direction.name().into() } else { direction.clone() },
    ];
    let ending_paint = changed(&beginning.paint, log.paint_change)?;
    let [start, end] = [beginning.position, ending]
        .map(|parts| Value::Instance(object_with(vm, &POSITION, ["x", "y", "direction"].into_iter().zip(parts))));
    let counts = Dict::new();
    log.counts.iter().for_each(|(key, count)| counts.set_str(key.name(), Value::Int(*count as i64)));
    let values = [beginning.id.clone(), start, end, beginning.paint, ending_paint];
    let object = object_with(
        vm,
        &PAINTER_LOG,
        logs::PAINTER_LOG_FIELDS.into_iter().zip(values).chain([("signal_counts", Value::Dict(counts))]),
    );
    object.set_payload(logs::Signals::of_events(log.painter, beginning.id, log.events));
    Ok(Value::Instance(object))
}
