//! The valid syntax that we do not run, and the way round each piece.

use super::Lack;

#[derive(Clone, Copy)]
pub(crate) enum LeftOut {
    Async,
    Await,
    ExceptStar,
    Complex,
    StarredAnnotation,
    NamedEscape,
    Surrogate,
    Metaclass,
    ModuleGetattr,
    HiddenDefault,
}

impl From<LeftOut> for Lack {
    fn from(feature: LeftOut) -> Self {
        let (subject, way_round) = match feature {
            LeftOut::Async => ("`async` is", "Use an ordinary function, without `async` and `await`."),
            LeftOut::Await => ("`await` is", "Call the function directly, without `await`."),
            LeftOut::ExceptStar => ("`except*` is", "Use a plain `except`."),
            LeftOut::Complex => ("complex numbers are", "Keep the real and imaginary parts in two variables."),
            LeftOut::StarredAnnotation => ("a `*` in an annotation is", "Leave out the annotation."),
            LeftOut::NamedEscape => ("the escape `\\N{...}` is", "Type the character itself, or use its `\\u` code."),
            LeftOut::Surrogate => (
                "half of a surrogate pair (`\\ud800` to `\\udfff`) is",
                "Type the character itself, or use its eight-digit `\\U` code.",
            ),
            LeftOut::HiddenDefault => {
                ("a type parameter's name in a default is", "Give the type parameter another name.")
            }
            LeftOut::Metaclass => ("a `metaclass` is", "Use an ordinary base class or a class decorator."),
            LeftOut::ModuleGetattr => {
                ("`__getattr__` outside a class is", "Define each of the module's names directly.")
            }
        };
        Self { message: format!("{subject} not supported"), way_round }
    }
}
