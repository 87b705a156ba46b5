//! The built-ins, members and special methods that we lack.

use super::{ANOTHER_WAY, Lack, is_listed};

/// A built-in that we do have is found first.
pub(crate) const BUILTINS: &str = "\
    BaseExceptionGroup BytesWarning EncodingWarning ExceptionGroup ImportWarning PendingDeprecationWarning \
    PythonFinalizationError ResourceWarning UnicodeTranslateError UnicodeWarning __build_class__ \
    __builtins__ __cached__ __import__ __loader__ __package__ __spec__ aiter anext breakpoint bytearray compile complex \
    copyright credits help license memoryview";

impl Lack {
    pub fn builtin(name: &str) -> Option<Self> {
        let way_round = match name {
            _ if !is_listed(BUILTINS, name) => return None,
            "help" => "Print a docstring instead, as in `print(my_function.__doc__)`.",
            "credits" | "copyright" | "license" => "If it is your own variable, give it a value first.",
            "complex" => "Keep the real and imaginary parts in two variables.",
            "bytearray" | "memoryview" => "Use a list of numbers, and `bytes(numbers)` at the end.",
            "breakpoint" => "Use `print` to look at a value.",
            "compile" => "Give the text straight to `exec` or `eval`.",
            "__import__" => "Use an `import` statement.",
            _ => ANOTHER_WAY,
        };
        Some(Self::of(format_args!("The built-in `{name}`")).way_round(way_round))
    }

    /// For a special method that CPython calls and we do not.
    pub fn special_method(name: &str) -> Option<Self> {
        let way_round = match name.strip_prefix("__")?.strip_suffix("__")? {
            "del" => "Put the clean-up in an ordinary method and call it, or use `with` and `__exit__`.",
            "getattribute" => "Use `__getattr__` or `@property`.",
            "getstate" | "setstate" | "reduce" | "reduce_ex" | "getnewargs_ex" => {
                "To control copying, define `__copy__` or `__deepcopy__`."
            }
            "aenter" | "aexit" | "aiter" | "anext" | "await" | "buffer" | "release_buffer" | "bytes" | "class"
            | "complex" | "dir" | "fspath" | "instancecheck" | "length_hint" | "mro_entries" | "prepare" | "sizeof"
            | "subclasscheck" | "subclasshook" => "Give it an ordinary name, and call it yourself.",
            _ => return None,
        };
        Some(Self { message: format!("the special method `{name}` is not supported"), way_round })
    }

    /// For a name in the `lacks` of the module or class `owner`.
    pub fn member(owner: &str, name: &str) -> Self {
        Self::of(format_args!("`{owner}.{name}`")).way_round(match (owner, name) {
            ("collections", "ChainMap") => "Merge the dicts with `|`.",
            ("random" | "Random", "getstate" | "setstate") => "To repeat the same numbers, call `seed` again.",
            ("random", "SystemRandom") => "Use `random.Random()`.",
            ("string", "Template" | "Formatter") => "Use an f-string or `.format()`.",
            ("sys", "path") => "Put the module beside the program, or name its folder with `--lib`.",
            ("time", "process_time" | "process_time_ns") => "Use `time.perf_counter()`.",
            ("typing", _) => "Use it only in annotations, or leave it out.",
            _ => ANOTHER_WAY,
        })
    }
}
