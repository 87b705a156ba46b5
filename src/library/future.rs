//! `__future__`. The resolver acts on these imports; this module only gives them something to bind.

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "__future__",
    lacks: "all_feature_names barry_as_FLUFL",
    setup: Some(|vm, module| {
        FEATURES.split(' ').for_each(|name| module.set(name, vm.new_object(&FEATURE, ())));
        Ok(())
    }),
    ..NativeModule::EMPTY
};

const FEATURES: &str = "absolute_import annotations division generator_stop generators nested_scopes print_function \
                        unicode_literals with_statement";

static FEATURE: NativeType = NativeType {
    name: "_Feature",
    module: "__future__",
    methods: &[&[builtin("def _Feature.__repr__(self)", |_, _| Err(unsupported("Printing a `__future__` feature")))]],
    lacks: "compiler_flag getMandatoryRelease getOptionalRelease mandatory optional",
    ..NativeType::SEALED
};
