//! Ways round the built-ins and members that CPython has and we lack.

/// `feature` is a built-in's name, or a member's after its module or class and a dot.
pub(crate) fn for_left_out(feature: &str) -> &'static str {
    let (owner, name) = feature.rsplit_once('.').unwrap_or(("", feature));
    match (owner, name) {
        ("", "globals") => "Keep the values in a dict of your own, or use `global` to set a variable.",
        ("", "locals") => "Inside a function, `vars()` gives the same dict. For text, use an f-string.",
        ("", "help") => "Print a docstring instead, as in `print(my_function.__doc__)`.",
        ("", "credits" | "copyright" | "license") => "If it is your own variable, give it a value first.",
        ("", "complex") => "Keep the real and imaginary parts in two variables.",
        ("", "bytearray" | "memoryview") => "Use a list of numbers, and `bytes(numbers)` at the end.",
        ("", "breakpoint") => "Use `print` to look at a value.",
        ("", "compile") => "Give the text straight to `exec` or `eval`.",
        ("", "__import__") => "Use an `import` statement.",
        ("collections", "OrderedDict") => "Use a plain dict, which keeps its keys in the order they were added.",
        ("collections", "ChainMap") => "Merge the dicts with `|`.",
        ("contextlib", "suppress") => "Use `try` with `except`.",
        ("contextlib", "contextmanager") => "Write a class with `__enter__` and `__exit__`.",
        ("functools", "cached_property") => "Use `@property`, and keep the answer in an attribute.",
        ("random" | "Random", "getstate" | "setstate") => "To repeat the same numbers, call `seed` again.",
        ("random", "SystemRandom") => "Use `random.Random()`.",
        ("string", "Template" | "Formatter") => "Use an f-string or `.format()`.",
        ("sys", "path") => "Put the module beside the program, or name its folder with `--lib`.",
        ("sys", "float_info") => "For a number larger than all others, use `float(\"inf\")`.",
        ("time", "process_time" | "process_time_ns") => "Use `time.perf_counter()`.",
        ("typing", "Protocol") => "Use an ordinary base class.",
        ("typing", "TypedDict") => "Annotate with `dict`, or use a `NamedTuple`.",
        ("typing", _) => "Annotations have no effect, so leave it out, or write the annotation in quotes.",
        (_, "__subclasses__") => "Keep the classes in a list of your own.",
        (_, "__add__" | "__sub__" | "__mul__" | "__truediv__" | "__floordiv__" | "__mod__" | "__pow__") => {
            "Use the operator itself, as in `a + b`."
        }
        _ => "This is not a mistake in the program. Do it another way, or run the program in Python Lab.",
    }
}
