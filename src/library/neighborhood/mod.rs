//! Python Lab's `neighborhood` package: a thin binding onto `world`.

mod attributes;
mod clues;
mod enums;
mod exception;
mod lines;
mod logs;
mod painter;
mod state;
mod tracker;
mod world;

use std::rc::Rc;

pub(crate) use clues::{BusyPainter, Surprise, WrongStart, note_activity, take_surprises};
pub(crate) use exception::{PainterFault, key_of};
pub(crate) use painter::PAINTER;
pub(super) use tracker::{log, reset_tracker};
pub(super) use world::set_validating;

use crate::interpreter::prelude::*;

/// Tests take `World` and the log classes from these modules, so a program that is being graded may not change them.
const PROTECTED: NativeModule = NativeModule { protected: true, ..NativeModule::EMPTY };

pub(super) static MODULE: NativeModule = NativeModule {
    name: "neighborhood",
    functions: &[painter::FUNCTIONS],
    classes: &[
        &painter::PAINTER,
        &world::WORLD,
        &enums::CONTEXT_TYPE,
        &tracker::TRACKER,
        &logs::NEIGHBORHOOD_LOG,
        &logs::PAINTER_LOG,
        &logs::PAINTER_EVENT,
        &logs::POSITION,
    ],
    setup: Some(|vm, module| {
        let functions = painter::FUNCTIONS.iter().map(Builtin::name);
        module.set(
            "__all__",
            Value::list(["Painter", "painter"].into_iter().chain(functions).map(Value::from).collect()),
        );
        import_all(vm, &[&PAINTER_MODULE, &SUPPORT])
    }),
    ..PROTECTED
};

pub(super) static PAINTER_MODULE: NativeModule = NativeModule {
    name: "neighborhood.painter",
    functions: &[painter::FUNCTIONS],
    classes: &[&painter::PAINTER, &world::WORLD, &exception::RUNTIME_EXCEPTION, &enums::EXCEPTION_KEY],
    ..PROTECTED
};

pub(super) static SUPPORT: NativeModule = NativeModule {
    name: "neighborhood.support",
    setup: Some(|vm, _| import_all(vm, &[&EXCEPTION_MODULE, &KEY_MODULE])),
    ..PROTECTED
};

pub(super) static EXCEPTION_MODULE: NativeModule =
    NativeModule { name: exception::MODULE_NAME, classes: &[&exception::RUNTIME_EXCEPTION], ..PROTECTED };

pub(super) static KEY_MODULE: NativeModule =
    NativeModule { name: enums::KEY_MODULE_NAME, classes: &[&enums::EXCEPTION_KEY], ..PROTECTED };

/// Whether this is an attribute that every painter has.
pub(crate) fn is_painter_state(of: &NativeType, name: &str) -> bool {
    std::ptr::eq(of, &painter::PAINTER) && attributes::NAMES.contains(&name)
}

/// What a painter has besides its methods.
pub(crate) fn has_attribute(name: &str) -> bool {
    attributes::NAMES.contains(&name) || matches!(name, "last_id" | "LARGE_GRID_SIZE")
}

fn import_all(vm: &mut Vm, modules: &[&NativeModule]) -> Result<()> {
    modules.iter().try_for_each(|module| vm.import(module.name).map(drop))
}

/// An object of one of our ordinary classes, made without calling it.
fn object_with(
    vm: &mut Vm,
    class: &'static NativeType,
    fields: impl IntoIterator<Item = (&'static str, Value)>,
) -> Rc<Instance> {
    let object = Instance::new(vm.class(class));
    fields.into_iter().for_each(|(name, value)| object.set_field(&mut vm.shapes, name, value));
    object
}
