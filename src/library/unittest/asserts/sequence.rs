//! The assertions that compare sequences item by item.

use std::cmp::Ordering;

use super::shorten::{inequality, shortened_reprs};
use super::{Assertion, safe_repr};
use crate::interpreter::prelude::*;
use crate::interpreter::types::{list::LIST, tuple::TUPLE};
use crate::library::unittest::diff;
use crate::syntax::ast::CompareOp;

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertSequenceEqual(self, seq1, seq2, msg=, seq_type=)", |vm, args| {
        check(vm, args, args.some(4))
    }),
    builtin("def TestCase.assertListEqual(self, list1, list2, msg=)", |vm, args| check_as(vm, args, &LIST)),
    builtin("def TestCase.assertTupleEqual(self, tuple1, tuple2, msg=)", |vm, args| check_as(vm, args, &TUPLE)),
];

const ORDINALS: [&str; 2] = ["First", "Second"];

fn check_as(vm: &mut Vm, args: &Args, class: &'static NativeType) -> Result<Value> {
    let class = Value::Class(vm.class(class));
    check(vm, args, Some(&class))
}

fn check(vm: &mut Vm, args: &Args, class: Option<&Value>) -> Result<Value> {
    let (assertion, sides) = (Assertion::new(args, 3), [&args[1], &args[2]]);
    let noun = class.map_or(Ok("sequence".into()), |class| vm.get_attribute(class, "__name__"))?;
    let noun = noun.as_str().unwrap_or_default();
    for (ordinal, side) in ORDINALS.into_iter().zip(sides) {
        if !class.map_or(Ok(true), |class| vm.is_instance(side, class))? {
            let standard = format!("{ordinal} sequence is not a {noun}: {}", safe_repr(vm, side)?);
            return assertion.without_msg().fail(vm, standard);
        }
    }
    let Some(standard) = (Pair { sides, noun }).difference(vm, class.is_none())? else { return Ok(Value::None) };
    let diff = diff::of_values(vm, sides[0], sides[1])?;
    assertion.fail_with_diff(vm, &standard, &diff)
}

struct Pair<'a> {
    sides: [&'a Value; 2],
    /// What the messages call each side.
    noun: &'a str,
}

impl Pair<'_> {
    /// How the two differ, if they do.
    fn difference(&self, vm: &mut Vm, ignores_class: bool) -> Result<Option<String>> {
        let Self { sides: [first, second], noun } = *self;
        let mut lengths = [0; 2];
        for (side, length) in lengths.iter_mut().enumerate() {
            *length = match vm.length(self.sides[side]) {
                Err(error) if is_refusal(&error) => {
                    return Ok(Some(format!("{} {noun} has no length.    Non-sequence?", ORDINALS[side])));
                }
                length => length?,
            };
        }
        if vm.equal(first, second)? {
            return Ok(None);
        }
        let title = vm.call_method(&noun.into(), "capitalize", &[])?;
        let heading = format!("{}s differ: {}\n", title.as_str().unwrap_or(noun), inequality(vm, first, second)?);
        let mismatch = self.first_mismatch(vm, lengths[0].min(lengths[1]))?;
        let is_same_class = std::rc::Rc::ptr_eq(&vm.class_of(first), &vm.class_of(second));
        let excess = match lengths[0].cmp(&lengths[1]) {
            Ordering::Equal if mismatch.is_none() && ignores_class && !is_same_class => return Ok(None),
            Ordering::Equal => String::new(),
            Ordering::Greater => self.excess(vm, 0, lengths[1]..lengths[0])?,
            Ordering::Less => self.excess(vm, 1, lengths[0]..lengths[1])?,
        };
        Ok(Some(format!("{heading}{}{excess}", mismatch.unwrap_or_default())))
    }

    fn first_mismatch(&self, vm: &mut Vm, shared_length: usize) -> Result<Option<String>> {
        for index in 0..shared_length {
            vm.step()?;
            let unreadable = |side| Ok(Some(format!("\n{}", self.unreadable(side, index))));
            let Some(first) = self.item(vm, 0, index)? else { return unreadable(0) };
            let Some(second) = self.item(vm, 1, index)? else { return unreadable(1) };
            if vm.holds(CompareOp::NotEqual, &first, &second)? {
                let [first, second] = shortened_reprs(vm, &first, &second)?;
                return Ok(Some(format!("\nFirst differing element {index}:\n{first}\n{second}\n")));
            }
        }
        Ok(None)
    }

    fn excess(&self, vm: &mut Vm, side: usize, extra: std::ops::Range<usize>) -> Result<String> {
        let first_extra = match self.item(vm, side, extra.start)? {
            Some(item) => format!("First extra element {}:\n{}\n", extra.start, safe_repr(vm, &item)?),
            None => self.unreadable(side, extra.start),
        };
        Ok(format!("\n{} {} contains {} additional elements.\n{first_extra}", ORDINALS[side], self.noun, extra.len()))
    }

    fn item(&self, vm: &mut Vm, side: usize, index: usize) -> Result<Option<Value>> {
        match vm.get_item(self.sides[side], &index.into()) {
            Err(error) if is_refusal(&error) || error.is_a(&exception::INDEX_ERROR) => Ok(None),
            item => item.map(Some),
        }
    }

    fn unreadable(&self, side: usize, index: usize) -> String {
        format!("Unable to index element {index} of {} {}\n", ORDINALS[side].to_lowercase(), self.noun)
    }
}

/// Whether a value is saying that it is no sequence.
fn is_refusal(error: &Error) -> bool {
    error.is_a(&exception::TYPE_ERROR) || error.is_a(&exception::NOT_IMPLEMENTED_ERROR)
}
