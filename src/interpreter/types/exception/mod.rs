//! The hierarchy of built-in exceptions.

mod methods;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::interpreter::prelude::*;

/// The payload of every exception.
pub(crate) struct ExceptionState {
    pub arguments: RefCell<Tuple>,
    pub cause: RefCell<Value>,
    pub context: RefCell<Value>,
    pub suppresses_context: Cell<bool>,
    /// Kept here while the exception is caught, in case it is raised again.
    pub(in crate::interpreter) origin: RefCell<Option<Box<Origin>>>,
    /// What the program assigned to attributes such as `errno` and `code`.
    assigned: std::cell::OnceCell<Rc<Dict>>,
}

holds!(ExceptionState { arguments, cause, context, suppresses_context, origin, assigned });

impl ExceptionState {
    /// Reads where it was raised from, if it has been caught.
    pub fn origin<T>(&self, read: impl FnOnce(&Origin) -> Option<T>) -> Option<T> {
        read(self.origin.borrow().as_ref()?)
    }

    pub fn set_cause(&self, cause: Value) {
        self.cause.replace(cause);
        self.suppresses_context.set(true);
    }
}

/// An exception of this class, made without calling any `__init__`.
pub(crate) fn instantiate(class: Rc<Class>, arguments: Vec<Value>) -> Rc<Instance> {
    let exception = Instance::new(class);
    let state = exception.set_payload(ExceptionState {
        arguments: RefCell::new(Tuple::new(arguments)),
        cause: RefCell::new(Value::None),
        context: RefCell::new(Value::None),
        suppresses_context: Cell::new(false),
        origin: RefCell::default(),
        assigned: Default::default(),
    });
    state.take_os_details(exception.class());
    exception
}

/// Whether it is a class of exceptions that does no more with its arguments than `instantiate` does.
pub(in crate::interpreter) fn is_plain(class: &Class) -> bool {
    let has =
        |special, name| matches!(class.special(special), Some(Value::Builtin(method)) if method.qualified_name == name);
    has(Special::Init, "BaseException.__init__")
        && has(Special::New, "BaseException.__new__")
        && class.derives_from(&BASE_EXCEPTION)
        && !class.is(&OS_ERROR)
}

static TRACEBACK: NativeType =
    NativeType { name: "traceback", lacks: "tb_frame tb_lasti tb_lineno tb_next", ..NativeType::SEALED };

/// An object that stands for a traceback, but tells nothing.
pub(crate) fn traceback(vm: &mut Vm) -> Value {
    Value::Instance(Instance::new(vm.class(&TRACEBACK)))
}

/// The declaration of an exception class that has no more than a name.
pub(crate) const fn derived(name: &'static str, base: &'static NativeType) -> NativeType {
    NativeType { name, base: Some(base), subclassable: true, open: true, ..NativeType::SEALED }
}

macro_rules! hierarchy {
    ($($class:ident = $name:literal : $base:ident $({ $($field:ident: $value:expr),* })?,)*) => {
        $(pub(crate) static $class: NativeType = NativeType { $($($field: $value,)*)? ..derived($name, &$base) };)*

        pub(in crate::interpreter) static ALL: &[&NativeType] = &[&BASE_EXCEPTION, $(&$class),*];
    };
}

pub(crate) static BASE_EXCEPTION: NativeType = NativeType {
    name: "BaseException",
    methods: &[methods::BASE],
    lacks: "__setstate__",
    subclassable: true,
    open: true,
    ..NativeType::SEALED
};

hierarchy! {
    GENERATOR_EXIT = "GeneratorExit": BASE_EXCEPTION,
    KEYBOARD_INTERRUPT = "KeyboardInterrupt": BASE_EXCEPTION,
    SYSTEM_EXIT = "SystemExit": BASE_EXCEPTION { methods: &[methods::EXIT] },
    EXCEPTION = "Exception": BASE_EXCEPTION,
    ARITHMETIC_ERROR = "ArithmeticError": EXCEPTION,
    FLOATING_POINT_ERROR = "FloatingPointError": ARITHMETIC_ERROR,
    OVERFLOW_ERROR = "OverflowError": ARITHMETIC_ERROR,
    ZERO_DIVISION_ERROR = "ZeroDivisionError": ARITHMETIC_ERROR,
    ASSERTION_ERROR = "AssertionError": EXCEPTION,
    ATTRIBUTE_ERROR = "AttributeError": EXCEPTION { methods: &[methods::NAMED], lacks: "obj" },
    BUFFER_ERROR = "BufferError": EXCEPTION,
    EOF_ERROR = "EOFError": EXCEPTION,
    IMPORT_ERROR = "ImportError": EXCEPTION { methods: &[methods::NAMED], lacks: "msg name_from path" },
    MODULE_NOT_FOUND_ERROR = "ModuleNotFoundError": IMPORT_ERROR,
    LOOKUP_ERROR = "LookupError": EXCEPTION,
    INDEX_ERROR = "IndexError": LOOKUP_ERROR,
    KEY_ERROR = "KeyError": LOOKUP_ERROR { methods: &[methods::KEY] },
    MEMORY_ERROR = "MemoryError": EXCEPTION,
    NAME_ERROR = "NameError": EXCEPTION { methods: &[methods::NAMED] },
    UNBOUND_LOCAL_ERROR = "UnboundLocalError": NAME_ERROR,
    OS_ERROR = "OSError": EXCEPTION { methods: &[methods::OS], lacks: "characters_written" },
    BLOCKING_IO_ERROR = "BlockingIOError": OS_ERROR,
    CHILD_PROCESS_ERROR = "ChildProcessError": OS_ERROR,
    CONNECTION_ERROR = "ConnectionError": OS_ERROR,
    BROKEN_PIPE_ERROR = "BrokenPipeError": CONNECTION_ERROR,
    CONNECTION_ABORTED_ERROR = "ConnectionAbortedError": CONNECTION_ERROR,
    CONNECTION_REFUSED_ERROR = "ConnectionRefusedError": CONNECTION_ERROR,
    CONNECTION_RESET_ERROR = "ConnectionResetError": CONNECTION_ERROR,
    FILE_EXISTS_ERROR = "FileExistsError": OS_ERROR,
    FILE_NOT_FOUND_ERROR = "FileNotFoundError": OS_ERROR,
    INTERRUPTED_ERROR = "InterruptedError": OS_ERROR,
    IS_A_DIRECTORY_ERROR = "IsADirectoryError": OS_ERROR,
    NOT_A_DIRECTORY_ERROR = "NotADirectoryError": OS_ERROR,
    PERMISSION_ERROR = "PermissionError": OS_ERROR,
    PROCESS_LOOKUP_ERROR = "ProcessLookupError": OS_ERROR,
    TIMEOUT_ERROR = "TimeoutError": OS_ERROR,
    REFERENCE_ERROR = "ReferenceError": EXCEPTION,
    RUNTIME_ERROR = "RuntimeError": EXCEPTION,
    NOT_IMPLEMENTED_ERROR = "NotImplementedError": RUNTIME_ERROR,
    RECURSION_ERROR = "RecursionError": RUNTIME_ERROR,
    STOP_ASYNC_ITERATION = "StopAsyncIteration": EXCEPTION,
    STOP_ITERATION = "StopIteration": EXCEPTION { methods: &[methods::STOP] },
    SYNTAX_ERROR = "SyntaxError": EXCEPTION { methods: &[methods::SYNTAX], lacks: "end_lineno end_offset offset print_file_and_line text" },
    INDENTATION_ERROR = "IndentationError": SYNTAX_ERROR,
    TAB_ERROR = "TabError": INDENTATION_ERROR,
    SYSTEM_ERROR = "SystemError": EXCEPTION,
    TYPE_ERROR = "TypeError": EXCEPTION,
    VALUE_ERROR = "ValueError": EXCEPTION,
    UNICODE_ERROR = "UnicodeError": VALUE_ERROR,
    UNICODE_DECODE_ERROR = "UnicodeDecodeError": UNICODE_ERROR { lacks: "encoding end object reason start" },
    UNICODE_ENCODE_ERROR = "UnicodeEncodeError": UNICODE_ERROR { lacks: "encoding end object reason start" },
    WARNING = "Warning": EXCEPTION,
    DEPRECATION_WARNING = "DeprecationWarning": WARNING,
    FUTURE_WARNING = "FutureWarning": WARNING,
    RUNTIME_WARNING = "RuntimeWarning": WARNING,
    SYNTAX_WARNING = "SyntaxWarning": WARNING,
    USER_WARNING = "UserWarning": WARNING,
}
