//! `TestCase.subTest`: a block whose failure is recorded without ending the test.

use std::cell::RefCell;
use std::rc::Rc;

use super::case::CaseState;
use super::runner::Part;
use super::trial::{SHOULD_STOP, Trial};
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[builtin("def TestCase.subTest(self, msg=, **params)", |vm, args| {
    let trial = CaseState::of(args.instance()?).trial.borrow().clone();
    let (message, parameters) = (args.get(1).cloned(), args.keywords.to_vec());
    Ok(vm.new_object(&SUB_TEST, SubTest { trial, message, parameters, outer_parameters: RefCell::default() }))
})];

static SUB_TEST: NativeType = NativeType {
    name: "_GeneratorContextManager",
    module: "contextlib",
    methods: &[&[
        builtin("def _GeneratorContextManager.__enter__(self)", enter),
        builtin("def _GeneratorContextManager.__exit__(self, typ, value, traceback)", exit),
    ]],
    ..NativeType::SEALED
};

struct SubTest {
    /// Outside a run the block is ordinary code.
    trial: Option<Rc<Trial>>,
    message: Option<Value>,
    parameters: Vec<Keyword>,
    outer_parameters: RefCell<Vec<Keyword>>,
}

holds!(SubTest { message, parameters, outer_parameters, .. });

fn enter(_: &mut Vm, args: &Args) -> Result<Value> {
    let subtest = args.payload::<SubTest>()?;
    if let Some(trial) = &subtest.trial {
        let outer = trial.parameters.take();
        let is_hidden = |name: &Str| subtest.parameters.iter().any(|(own, _)| own.as_str() == name.as_str());
        let inherited = outer.iter().filter(|(name, _)| !is_hidden(name));
        trial.parameters.replace(subtest.parameters.iter().chain(inherited).cloned().collect());
        subtest.outer_parameters.replace(outer);
    }
    Ok(Value::None)
}

fn exit(vm: &mut Vm, args: &Args) -> Result<Value> {
    let subtest = args.payload::<SubTest>()?;
    let Some(trial) = &subtest.trial else { return Ok(Value::False) };
    let parameters = trial.parameters.replace(subtest.outer_parameters.take());
    if let Value::Instance(exception) = &args[2] {
        let description = describe(vm, subtest.message.as_ref(), &parameters)?;
        trial.absorb(vm, exception.clone(), Part::SubTest(description))?;
    }
    if trial.is_settled() { Err(Error::bare(&SHOULD_STOP)) } else { Ok(Value::True) }
}

/// Such as `[message] (size=3)`.
fn describe(vm: &mut Vm, message: Option<&Value>, parameters: &[Keyword]) -> Result<String> {
    let mut parts = Vec::new();
    if let Some(message) = message {
        parts.push(format!("[{}]", vm.str(message)?.as_str()));
    }
    if !parameters.is_empty() {
        let pairs = parameters.iter().map(|(name, value)| Ok(format!("{}={}", name.as_str(), vm.repr(value)?)));
        parts.push(format!("({})", pairs.collect::<Result<Vec<_>>>()?.join(", ")));
    }
    Ok(if parts.is_empty() { "(<subtest>)".to_owned() } else { parts.join(" ") })
}
