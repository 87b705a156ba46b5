//! `__future__`. The resolver acts on these imports; this module only gives them something to bind.

use crate::interpreter::prelude::*;
use crate::resolve::FUTURE_FEATURES;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "__future__",
    lacks: "all_feature_names barry_as_FLUFL",
    setup: Some(|vm, module| {
        FUTURE_FEATURES.into_iter().for_each(|name| module.set(name, vm.new_object(&FEATURE, ())));
        Ok(())
    }),
    ..NativeModule::EMPTY
};

static FEATURE: NativeType = NativeType {
    name: "_Feature",
    module: "__future__",
    methods: &[&[builtin("def _Feature.__repr__(self)", |_, _| Err(unsupported("Printing a `__future__` feature")))]],
    lacks: "compiler_flag getMandatoryRelease getOptionalRelease mandatory optional",
    ..NativeType::SEALED
};
