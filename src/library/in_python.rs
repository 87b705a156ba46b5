//! The modules that are all Python, and what each lacks.

use super::reflection;
use crate::interpreter::prelude::*;

const IN_PYTHON: NativeModule =
    NativeModule { functions: &[reflection::FUNCTIONS], protected: true, ..NativeModule::EMPTY };

pub(super) static ABC: NativeModule = NativeModule {
    name: "abc",
    python: include_str!("abc.py"),
    lacks: "abstractclassmethod abstractstaticmethod get_cache_token",
    ..IN_PYTHON
};

pub(super) static COLLECTIONS_ABC: NativeModule = NativeModule {
    name: "collections.abc",
    python: include_str!("collections/abc.py"),
    lacks: "AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer ByteString Coroutine",
    ..IN_PYTHON
};

pub(super) static DATACLASSES: NativeModule =
    NativeModule { name: "dataclasses", python: include_str!("dataclasses.py"), lacks: "make_dataclass", ..IN_PYTHON };

pub(super) static ENUM: NativeModule = NativeModule {
    name: "enum",
    python: include_str!("enum.py"),
    lacks: "CONFORM CONTINUOUS DynamicClassAttribute EJECT EnumCheck EnumDict FlagBoundary KEEP NAMED_FLAGS ReprEnum \
            STRICT UNIQUE bin global_enum global_enum_repr global_flag_repr global_str member nonmember \
            pickle_by_enum_name pickle_by_global_name property show_flag_values verify",
    ..IN_PYTHON
};

pub(super) static STATISTICS: NativeModule = NativeModule {
    name: "statistics",
    python: include_str!("statistics.py"),
    lacks: "NormalDist correlation covariance kde kde_random linear_regression median_grouped",
    ..IN_PYTHON
};
