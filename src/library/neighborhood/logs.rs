//! The classes that validation tests read: `NeighborhoodLog`, `PainterLog`, `PainterEvent` and `Position`.

use std::cell::RefCell;

use super::clues::check_action;
use super::enums::{self, SIGNAL_KEY, SIGNAL_TYPE};
use super::object_with;
use crate::interpreter::prelude::*;
use crate::syntax::ast::{BinaryOp, CompareOp};
use crate::world::{Event, Signal};

const LOG_CLASS: NativeType = NativeType { protected: true, ..NativeType::ORDINARY };

pub(super) static POSITION: NativeType = NativeType {
    name: "Position",
    module: "neighborhood.position",
    methods: &[&[builtin("def Position.__init__(self, x, y, direction)", store_arguments)]],
    ..LOG_CLASS
};

pub(super) static PAINTER_EVENT: NativeType = NativeType {
    name: "PainterEvent",
    module: "neighborhood.painter_event",
    methods: &[&[builtin("def PainterEvent.__init__(self, neighborhood_action_type, details)", store_arguments)]],
    ..LOG_CLASS
};

static SIGNAL: NativeType = NativeType {
    name: "NeighborhoodSignalMessage",
    module: "neighborhood.support.neighborhood_signal_message",
    ..LOG_CLASS
};

pub(super) static NEIGHBORHOOD_LOG: NativeType = NativeType {
    name: "NeighborhoodLog",
    module: "neighborhood.neighborhood_log",
    methods: &[&[
        builtin("def NeighborhoodLog.__init__(self, painter_logs, final_output)", store_arguments),
        builtin(
            "def NeighborhoodLog.one_painter_did_action(self, neighborhood_signal_message_value, times)",
            |vm, args| {
                let counts = Value::list(counts_by_painter(vm, args)?);
                vm.contains(&counts, &args[2]).map(Value::from)
            },
        ),
        builtin("def NeighborhoodLog.action_happened(self, neighborhood_signal_message_value, times)", |vm, args| {
            let total = counts_by_painter(vm, args)?
                .iter()
                .try_fold(Value::Int(0), |total, count| vm.binary(BinaryOp::Add, &total, count))?;
            vm.compare(CompareOp::Equal, &total, &args[2])
        }),
        builtin("def NeighborhoodLog.final_output_matches(self, expected_output)", |vm, args| {
            every_cell(vm, args, |vm, expected, actual| match (expected.as_str(), actual.as_str()) {
                (Some(expected), Some(actual)) => Ok(expected.to_lowercase() == actual.to_lowercase()),
                _ => vm.equal(expected, actual),
            })
        }),
        builtin("def NeighborhoodLog.final_output_contains_paint(self, expected_output)", |vm, args| {
            every_cell(vm, args, |vm, expected, actual| vm.equal(expected, &(!actual.is_none()).into()))
        }),
    ]],
    ..LOG_CLASS
};

pub(super) const PAINTER_LOG_FIELDS: [&str; 5] =
    ["painter_id", "starting_position", "ending_position", "starting_paint_count", "ending_paint_count"];

pub(super) static PAINTER_LOG: NativeType = NativeType {
    name: "PainterLog",
    module: "neighborhood.painter_log",
    methods: &[&[
        builtin(
            "def PainterLog.__init__(self, painter_id, starting_position, ending_position, starting_paint_count, ending_paint_count, signals)",
            initialize_painter_log,
        ),
        builtin("@PainterLog.signals(self, value=)", signals),
        builtin("def PainterLog.action_count(self, neighborhood_signal_message_value)", |vm, args| {
            count(vm, &args[0], &args[1])
        }),
        builtin("def PainterLog.did_action_once(self, neighborhood_signal_message_value)", |vm, args| {
            compare_count(vm, args, CompareOp::Equal, &Value::Int(1))
        }),
        builtin("def PainterLog.did_action_exactly(self, neighborhood_signal_message_value, times)", |vm, args| {
            compare_count(vm, args, CompareOp::Equal, &args[2])
        }),
        builtin("def PainterLog.did_action_at_least(self, neighborhood_signal_message_value, times)", |vm, args| {
            compare_count(vm, args, CompareOp::GreaterOrEqual, &args[2])
        }),
        builtin("def PainterLog.get_events(self)", events),
    ]],
    ..LOG_CLASS
};

/// A `PainterLog`'s `signals`. Most tests only count, so the objects are made when they are first asked for.
#[derive(Default)]
pub(super) struct Signals {
    painter: u32,
    id: Value,
    events: Vec<Event>,
    objects: RefCell<Option<Value>>,
}

holds!(Signals { id, objects, .. });

holds!(Signal);

impl Signals {
    pub fn of_events(painter: u32, id: Value, events: Vec<Event>) -> Self {
        Self { painter, id, events, objects: RefCell::default() }
    }

    fn object(&self, vm: &mut Vm, event: &Event) -> Result<Value> {
        vm.step()?;
        let detail = Dict::new();
        match event {
            Event::Move(direction) | Event::TurnLeft(direction) => detail.set_str("direction", direction.name().into()),
            Event::Paint(color) => detail.set_str("color", color.to_string().into()),
            Event::Sense(_, answer) => detail.set_str("boolean_result", if *answer { "True" } else { "False" }.into()),
            _ => {}
        }
        detail.set_str("id", self.id.clone());
        let (kind, key) =
            (enums::member(vm, &SIGNAL_TYPE, "NEIGHBORHOOD"), enums::member(vm, &SIGNAL_KEY, event.key().name()));
        let object = object_with(vm, &SIGNAL, [("type", kind), ("key", key), ("detail", Value::Dict(detail))]);
        object.set_payload(Signal { painter: self.painter, event: event.clone() });
        Ok(Value::Instance(object))
    }
}

/// An `__init__` that keeps each argument in the attribute of the same name.
fn store_arguments(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut named = args.builtin.parameters().into_iter().zip(args.values).skip(1);
    named
        .try_for_each(|(parameter, value)| vm.set_attribute(&args[0], &parameter.name, value.clone()))
        .map(|()| Value::None)
}

fn initialize_painter_log(vm: &mut Vm, args: &Args) -> Result<Value> {
    args.instance()?.set_payload(Signals::default());
    store_arguments(vm, args)?;
    let counts = Dict::new();
    for signal in vm.collect(&args[6])? {
        let key = key_name(vm, &signal)?;
        let seen = counts.get(vm, &key)?.and_then(|count| count.as_int()).unwrap_or(0);
        counts.set(vm, key, Value::Int(seen + 1))?;
    }
    vm.set_attribute(&args[0], "signal_counts", Value::Dict(counts)).map(|()| Value::None)
}

fn signals(vm: &mut Vm, args: &Args) -> Result<Value> {
    let signals = args.payload::<Signals>()?;
    let known = args.get(1).cloned().or_else(|| signals.objects.take());
    let objects = known.map_or_else(
        || signals.events.iter().map(|event| signals.object(vm, event)).collect::<Result<_>>().map(Value::list),
        Ok,
    )?;
    signals.objects.replace(Some(objects.clone()));
    Ok(objects)
}

fn key_name(vm: &mut Vm, signal: &Value) -> Result<Value> {
    let key = vm.get_attribute(signal, "key")?;
    vm.get_attribute(&key, "value")
}

fn events(vm: &mut Vm, args: &Args) -> Result<Value> {
    let signals = vm.get_attribute(&args[0], "signals")?;
    let events = vm.collect(&signals)?.into_iter().map(|signal| {
        let fields =
            [("neighborhood_action_type", key_name(vm, &signal)?), ("details", vm.get_attribute(&signal, "detail")?)];
        Ok(Value::Instance(object_with(vm, &PAINTER_EVENT, fields)))
    });
    events.collect::<Result<_>>().map(Value::list)
}

fn count(vm: &mut Vm, painter_log: &Value, key: &Value) -> Result<Value> {
    check_action(vm, key);
    let counts = vm.get_attribute(painter_log, "signal_counts")?;
    vm.call_method(&counts, "get", &[key.clone(), Value::Int(0)])
}

fn compare_count(vm: &mut Vm, args: &Args, op: CompareOp, times: &Value) -> Result<Value> {
    let count = count(vm, &args[0], &args[1])?;
    vm.compare(op, &count, times)
}

fn counts_by_painter(vm: &mut Vm, args: &Args) -> Result<Vec<Value>> {
    check_action(vm, &args[1]);
    let logs = vm.get_attribute(&args[0], "painter_logs")?;
    vm.collect(&logs)?.iter().map(|log| count(vm, log, &args[1])).collect()
}

/// Whether the expected table has the shape of `final_output`, and each pair of cells `agree`.
fn every_cell(vm: &mut Vm, args: &Args, agree: fn(&mut Vm, &Value, &Value) -> Result<bool>) -> Result<Value> {
    let actual = vm.get_attribute(&args[0], "final_output")?;
    let Some(rows) = side_by_side(vm, &args[1], &actual)? else { return Ok(Value::False) };
    for (expected, actual) in rows {
        let Some(cells) = side_by_side(vm, &expected, &actual)? else { return Ok(Value::False) };
        for (expected, actual) in cells {
            if !agree(vm, &expected, &actual)? {
                return Ok(Value::False);
            }
        }
    }
    Ok(Value::True)
}

/// `None` if their lengths differ.
fn side_by_side(vm: &mut Vm, left: &Value, right: &Value) -> Result<Option<Vec<(Value, Value)>>> {
    if vm.length(left)? != vm.length(right)? {
        return Ok(None);
    }
    Ok(Some(vm.collect(left)?.into_iter().zip(vm.collect(right)?).collect()))
}
