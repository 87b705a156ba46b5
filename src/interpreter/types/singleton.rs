//! The types of `None`, `NotImplemented` and `...`.

use crate::interpreter::prelude::*;

pub(crate) static NONE_TYPE: NativeType = NativeType {
    name: "NoneType",
    construct: Some(builtin("NoneType()", |_, _| Ok(Value::None))),
    lacks: "__bool__",
    ..NativeType::SEALED
};

pub(crate) static NOT_IMPLEMENTED_TYPE: NativeType =
    NativeType { name: "NotImplementedType", lacks: "__bool__", ..NativeType::SEALED };

pub(crate) static ELLIPSIS: NativeType = NativeType { name: "ellipsis", ..NativeType::SEALED };
