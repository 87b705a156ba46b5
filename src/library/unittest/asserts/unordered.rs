//! The assertions that compare collections whatever their order.

use super::Assertion;
use crate::interpreter::prelude::*;
use crate::library::traceback;

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertSetEqual(self, set1, set2, msg=)", set_equal),
    builtin("def TestCase.assertCountEqual(self, first, second, msg=)", count_equal),
];

fn set_equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    let assertion = Assertion::new(args, 3);
    let sides = [("first", &args[1]), ("second", &args[2])];
    let mut lines = Vec::new();
    for ((name, set), (other_name, other)) in sides.into_iter().zip(sides.into_iter().rev()) {
        let extra = difference(vm, assertion, name, set, other)?;
        if vm.truth(&extra)? {
            lines.push(format!("Items in the {name} set but not the {other_name}:"));
            for item in vm.collect(&extra)? {
                lines.push(vm.repr(&item)?.into());
            }
        }
    }
    if lines.is_empty() { Ok(Value::None) } else { assertion.fail(vm, lines.join("\n")) }
}

fn difference(vm: &mut Vm, assertion: Assertion, name: &str, set: &Value, other: &Value) -> Result<Value> {
    let (complaint, error) = match vm.call_method(set, "difference", std::slice::from_ref(other)) {
        Err(error) if error.is_a(&exception::TYPE_ERROR) => {
            ("invalid type when attempting set difference".to_owned(), error)
        }
        Err(error) if error.is_a(&exception::ATTRIBUTE_ERROR) => {
            (format!("{name} argument does not support set difference"), error)
        }
        extra => return extra,
    };
    let exception = vm.catch(error)?;
    let reason = traceback::message(vm, &exception)?;
    assertion.without_msg().fail(vm, format!("{complaint}: {reason}"))
}

/// Each distinct item, and how often each side has it.
type Tally = Vec<(Value, [usize; 2])>;

fn count_equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    let sides = [vm.collect(&args[1])?, vm.collect(&args[2])?];
    let counts = match tally(vm, &sides, hashed_position(Dict::new())) {
        Err(error) if error.is_a(&exception::TYPE_ERROR) => tally(vm, &sides, searched_position)?,
        counts => counts?,
    };
    let mut lines = Vec::new();
    for (item, [first, second]) in counts.into_iter().filter(|(_, [first, second])| first != second) {
        lines.push(format!("First has {first}, Second has {second}:  {}", vm.repr(&item)?));
    }
    if lines.is_empty() {
        return Ok(Value::None);
    }
    Assertion::new(args, 3).fail_with_diff(vm, "Element counts were not equal:\n", &lines.join("\n"))
}

/// `position` says where an item belongs in the tally, which is at the end for a new one.
fn tally(
    vm: &mut Vm,
    sides: &[Vec<Value>; 2],
    position: impl Fn(&mut Vm, &Tally, &Value) -> Result<usize>,
) -> Result<Tally> {
    let mut tally = Tally::new();
    for (side, items) in sides.iter().enumerate() {
        for item in items {
            vm.step()?;
            let at = position(vm, &tally, item)?;
            if at == tally.len() {
                tally.push((item.clone(), [0; 2]));
            }
            tally[at].1[side] += 1;
        }
    }
    Ok(tally)
}

fn hashed_position(positions: std::rc::Rc<Dict>) -> impl Fn(&mut Vm, &Tally, &Value) -> Result<usize> {
    move |vm, tally, item| match positions.get(vm, item)? {
        Some(Value::Int(known)) => Ok(known as usize),
        _ => positions.set(vm, item.clone(), tally.len().into()).map(|()| tally.len()),
    }
}

fn searched_position(vm: &mut Vm, tally: &Tally, item: &Value) -> Result<usize> {
    let found = vm.find_item(|at| tally.get(at).map(|(known, _)| known.clone()), item, 0..tally.len())?;
    Ok(found.unwrap_or(tally.len()))
}
