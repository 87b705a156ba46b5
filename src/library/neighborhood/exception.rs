//! `NeighborhoodRuntimeException`.

use std::cell::RefCell;
use std::rc::Rc;

use super::enums::{self, EXCEPTION_KEY};
use crate::interpreter::prelude::*;
use crate::interpreter::types::exception::ExceptionState;
use crate::world::{ExceptionKey, Fault, Grid};

pub(super) const MODULE_NAME: &str = "neighborhood.support.neighborhood_runtime_exception";

pub(super) static RUNTIME_EXCEPTION: NativeType = NativeType {
    name: "NeighborhoodRuntimeException",
    module: MODULE_NAME,
    base: Some(&exception::EXCEPTION),
    methods: &[&[
        builtin("def NeighborhoodRuntimeException.__init__(self, key, message=)", |vm, args| {
            initialize(vm, &args[0], args[1].clone(), args.get(2).cloned().into()).map(|()| Value::None)
        }),
        builtin("def NeighborhoodRuntimeException.__str__(self)", |vm, args| {
            let (key, message) = (vm.get_attribute(&args[0], "key")?, vm.get_attribute(&args[0], "message")?);
            let key = vm.get_attribute(&key, "value")?;
            if vm.truth(&message)? { Ok(format!("{}: {}", vm.str(&key)?, vm.str(&message)?).into()) } else { Ok(key) }
        }),
    ]],
    ..NativeType::ORDINARY
};

/// The clue in a painter's error.
pub(crate) struct PainterFault {
    pub fault: Fault,
    /// The grid, if a picture of it would help.
    pub grid: Option<Rc<RefCell<Grid>>>,
}

fn initialize(vm: &mut Vm, exception: &Value, key: Value, message: Value) -> Result<()> {
    let shown = if vm.truth(&message)? { message.clone() } else { vm.get_attribute(&key, "value")? };
    exception.payload::<ExceptionState>().inspect(|state| drop(state.arguments.replace(Tuple::new(vec![shown]))));
    vm.set_attribute(exception, "key", key)?;
    vm.set_attribute(exception, "message", message)
}

#[cold]
pub(super) fn raise(vm: &mut Vm, key: ExceptionKey, message: Option<&str>) -> Error {
    let (made, key) = (
        exception::instantiate(vm.class(&RUNTIME_EXCEPTION), Vec::new()),
        enums::member(vm, &EXCEPTION_KEY, key.name()),
    );
    initialize(vm, &Value::Instance(made.clone()), key, message.into())
        .map_or_else(|stop| stop, |()| Error::raise(made))
}

#[cold]
pub(super) fn fault(vm: &mut Vm, fault: Fault, grid: Option<Rc<RefCell<Grid>>>) -> Error {
    raise(vm, fault.key(), None).clue(Clue::Library(Rc::new(PainterFault { fault, grid })))
}

/// The key of a `NeighborhoodRuntimeException`.
pub(crate) fn key_of(vm: &Vm, exception: &Instance) -> Option<ExceptionKey> {
    let key = exception.field(&vm.shapes, "key").filter(|_| exception.class().derives_from(&RUNTIME_EXCEPTION))?;
    let name = enums::name_of(&key)?;
    ExceptionKey::ALL.into_iter().find(|key| key.name() == name)
}
