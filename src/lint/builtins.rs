//! The names that CPython 3.12 provides to every file.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

const EVERYDAY: &str = "\
    print input range len int str float bool list dict set tuple abs min max sum round sorted reversed enumerate zip \
    type isinstance open any all map filter super exit quit ArithmeticError AssertionError AttributeError \
    BaseException BlockingIOError BrokenPipeError BufferError ChildProcessError ConnectionAbortedError \
    ConnectionError ConnectionRefusedError ConnectionResetError EOFError EnvironmentError Exception FileExistsError \
    FileNotFoundError FloatingPointError IOError ImportError IndentationError IndexError InterruptedError \
    IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError \
    NotADirectoryError NotImplementedError OSError OverflowError PermissionError ProcessLookupError RecursionError \
    ReferenceError RuntimeError StopIteration SyntaxError SystemError SystemExit TabError TimeoutError TypeError \
    UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError ValueError \
    ZeroDivisionError";

const RARE: &str = "\
    BaseExceptionGroup BytesWarning DeprecationWarning Ellipsis EncodingWarning ExceptionGroup FutureWarning \
    GeneratorExit ImportWarning NotImplemented PendingDeprecationWarning ResourceWarning RuntimeWarning \
    StopAsyncIteration SyntaxWarning UnicodeWarning UserWarning Warning __build_class__ __debug__ __doc__ __import__ \
    __loader__ __name__ __package__ __spec__ aiter anext ascii bin breakpoint bytearray bytes callable chr \
    classmethod compile complex copyright credits delattr dir divmod eval exec format frozenset getattr globals \
    hasattr hash help hex id issubclass iter license locals memoryview next object oct ord pow property repr setattr \
    slice staticmethod vars __file__ __builtins__ __annotations__ __class__ __module__ __qualname__ __path__ \
    __cached__";

/// The functions and classes among those that a run refuses.
pub(crate) const LEFT_OUT: &str = "\
    BaseExceptionGroup ExceptionGroup __import__ aiter anext breakpoint bytearray compile complex globals help locals \
    memoryview";

pub(super) fn is_left_out(name: &str) -> bool {
    LEFT_OUT.split(' ').any(|left_out| left_out == name)
}

pub(super) fn exists(name: &str) -> bool {
    static ALL: LazyLock<FxHashSet<&str>> = LazyLock::new(|| all().collect());
    ALL.contains(name)
}

pub(crate) fn all() -> impl Iterator<Item = &'static str> {
    everyday().chain(RARE.split(' '))
}

/// The ones that a beginner's misspelling is likely to mean.
pub(super) fn everyday() -> impl Iterator<Item = &'static str> {
    EVERYDAY.split(' ')
}
