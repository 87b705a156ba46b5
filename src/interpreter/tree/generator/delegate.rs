//! `yield from`: passes what a generator is resumed with on to another iterator.

use crate::interpreter::prelude::*;
use crate::interpreter::tree::{Eval, Unwind};

/// The iterator's next item. At its end this gives `Unset`, and puts its result in its place.
pub(super) fn delegate(
    vm: &mut Vm,
    iterator: &mut Value,
    input: Eval<Value>,
    is_thrown_in_handler: bool,
) -> Eval<Value> {
    let item = match (&*iterator, input) {
        (Value::Generator(inner), Ok(sent)) => {
            vm.step().map_err(|error| Unwind::start(vm, error))?;
            let item = inner.pass(vm, Ok(sent));
            return settle(iterator, item);
        }
        (Value::Iterator(object), Ok(Value::None)) => {
            vm.step().map_err(|error| Unwind::start(vm, error))?;
            match object.pull_item(vm) {
                Ok(Value::Unset) => {
                    let result = object.take_stop().map_or(Ok(Value::None), |stop| value_of(vm, stop));
                    *iterator = result.map_err(|error| Unwind::start(vm, error))?;
                    return Ok(Value::Unset);
                }
                item => item,
            }
        }
        (_, input) => {
            let input = input.map_err(|unwind| unwind.into_error(vm));
            match pass_on(vm, iterator, input) {
                Ok(Ok(item)) => Ok(item),
                Ok(Err(result)) => {
                    *iterator = result;
                    return Ok(Value::Unset);
                }
                Err(mut error) => {
                    // Python throws it anew into this generator, whose own exception then becomes its context.
                    if is_thrown_in_handler && let Some(raised) = vm.exception_of(&mut error) {
                        vm.set_context(&raised);
                    }
                    Err(Unwind::start(vm, error))
                }
            }
        }
    };
    item.inspect_err(|_| *iterator = Value::Unset)
}

/// What `delegate` does with the answer of a generator.
#[inline(always)]
pub(super) fn settle(generator: &mut Value, item: Eval<Value>) -> Eval<Value> {
    #[inline(never)]
    fn end(generator: &mut Value, has_failed: bool) {
        generator.replace(match &*generator {
            Value::Generator(inner) if !has_failed => inner.take_result(),
            _ => Value::Unset,
        });
    }
    if let Ok(Value::Unset) | Err(_) = item {
        end(generator, item.is_err());
    }
    item
}

/// An item, or else the iterator's result.
fn pass_on(vm: &mut Vm, iterator: &Value, input: Result<Value>) -> Result<std::result::Result<Value, Value>> {
    vm.step()?;
    let answer = match input {
        Ok(Value::None) => vm.call_method(iterator, "__next__", &[]),
        Ok(sent) => vm.call_method(iterator, "send", &[sent]),
        Err(exit) if exit.is_a(&exception::GENERATOR_EXIT) => {
            vm.find_attribute(iterator, "close")?.map(|close| vm.call(&close, &[])).transpose()?;
            return Err(exit);
        }
        Err(error) => match (iterator, vm.find_attribute(iterator, "throw")?) {
            (Value::Generator(inner), _) => inner.send(vm, Err(error)),
            (_, Some(throw)) => vm.catch(error).and_then(|thrown| vm.call(&throw, &[Value::Instance(thrown)])),
            (_, None) => return Err(error),
        },
    };
    match answer {
        Err(stop) if stop.is_a(&exception::STOP_ITERATION) => value_of(vm, stop).map(Err),
        answer => answer.map(Ok),
    }
}

fn value_of(vm: &mut Vm, stop: Error) -> Result<Value> {
    let stop = Value::Instance(vm.catch(stop)?);
    vm.get_attribute(&stop, "value")
}
