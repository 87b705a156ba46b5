//! The type of modules.

use crate::interpreter::prelude::*;

pub(crate) static MODULE: NativeType = NativeType {
    name: "module",
    lacks: "__annotations__ __builtins__ __cached__ __loader__ __package__ __path__ __spec__",
    ..NativeType::SEALED
};
