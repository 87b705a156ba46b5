//! How functions, classes and modules that are written in Rust are declared: once, in a table.

use std::rc::Rc;

use compact_str::CompactString;

use super::{Class, ClassDefinition, Dict, Holder, Instance, List, Module, Parameter, Set, Str, Value};
use crate::interpreter::error::{Error, type_error};
use crate::interpreter::ops::iterate::Iter;
use crate::interpreter::{Result, Vm};
use crate::syntax::ast::{BinaryOp, ParameterKind};

pub(crate) type Keyword = (Rc<Str>, Value);
type NativeFn = fn(&mut Vm, &Args) -> Result<Value>;

/// What a built-in does when it is found on a class.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Role {
    Function,
    Method,
    ClassMethod,
    Property,
}

#[derive(Clone, Copy)]
pub(crate) struct Builtin {
    pub qualified_name: &'static str,
    parameters: &'static str,
    pub role: Role,
    /// CPython has this one in Python, so mistakes in calling it are worded as for a `def`.
    pub is_def: bool,
    /// The least and most positional arguments.
    pub fewest: usize,
    pub most: usize,
    pub run: NativeFn,
}

/// Declares a built-in by its signature, such as `"str.split(self, /, sep=, maxsplit=)"`.
///
/// A bare `=` marks an optional parameter. A first parameter `self` makes a method and `cls` a class method.
/// The prefix `def ` sets `is_def`. The prefix `@` makes a property, which can be set if it takes a second argument.
pub(crate) const fn builtin(signature: &'static str, run: NativeFn) -> Builtin {
    let (is_def, signature) = strip(signature, "def ");
    let (is_property, signature) = strip(signature, "@");
    let mut open = 0;
    while signature.as_bytes()[open] != b'(' {
        open += 1;
    }
    let (qualified_name, parameters) = signature.split_at(open);
    let parameters = parameters.split_at(parameters.len() - 1).0.split_at(1).1;
    let role = match (is_property, strip(parameters, "self").0, strip(parameters, "cls").0) {
        (true, ..) => Role::Property,
        (_, true, _) => Role::Method,
        (_, _, true) => Role::ClassMethod,
        _ => Role::Function,
    };
    let (fewest, most) = count_positional(parameters.as_bytes());
    Builtin { qualified_name, parameters, role, is_def, fewest, most, run }
}

const fn strip(text: &'static str, prefix: &str) -> (bool, &'static str) {
    let mut at = 0;
    while at < prefix.len() {
        if at >= text.len() || text.as_bytes()[at] != prefix.as_bytes()[at] {
            return (false, text);
        }
        at += 1;
    }
    (true, text.split_at(at).1)
}

const fn count_positional(list: &[u8]) -> (usize, usize) {
    let (mut fewest, mut most, mut start) = (0, 0, 0);
    while start < list.len() {
        let mut end = start;
        while end < list.len() && list[end] != b',' {
            end += 1;
        }
        if list[start] == b'*' {
            let takes_any_number = end > start + 1 && list[start + 1] != b'*';
            return (fewest, if takes_any_number { usize::MAX } else { most });
        }
        if list[start] != b'/' {
            most += 1;
            fewest += (list[end - 1] != b'=') as usize;
        }
        start = end + ", ".len();
    }
    (fewest, most)
}

impl Builtin {
    /// Whether this many positional arguments need no binding.
    #[inline(always)]
    pub fn takes(&self, count: usize) -> bool {
        self.fewest <= count && count <= self.most
    }

    pub fn name(&self) -> &'static str {
        self.qualified_name.rsplit_once('.').map_or(self.qualified_name, |(_, name)| name)
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        let mut parameters = Vec::<Parameter>::new();
        let mut next_kind = ParameterKind::Ordinary;
        for word in self.parameters.split(',').map(str::trim_ascii).filter(|word| !word.is_empty()) {
            let name = word.trim_matches(['*', '=']);
            let mut kind = next_kind;
            if word == "/" {
                parameters.iter_mut().for_each(|earlier| earlier.kind = ParameterKind::PositionalOnly);
                continue;
            } else if word.starts_with('*') {
                kind = if word.starts_with("**") { ParameterKind::KeywordRest } else { ParameterKind::Rest };
                next_kind = ParameterKind::KeywordOnly;
            }
            if !name.is_empty() {
                parameters.push(Parameter {
                    name: CompactString::const_new(name),
                    kind,
                    optional: word.ends_with('='),
                });
            }
        }
        parameters
    }
}

/// The arguments of a built-in, already checked against its signature.
pub(crate) struct Args<'a> {
    /// By the parameter's position, whether given by position or by name; then those that `*rest` takes.
    pub values: &'a [Value],
    /// Keyword-only arguments, and those that `**rest` takes.
    pub keywords: &'a [Keyword],
    pub builtin: &'static Builtin,
}

impl<'a> Args<'a> {
    /// An optional argument, if it was given.
    #[inline]
    pub fn get(&self, position: usize) -> Option<&'a Value> {
        self.values.get(position).filter(|value| !value.is_unset())
    }

    /// An optional argument, if it was given and is not `None`.
    pub fn some(&self, position: usize) -> Option<&'a Value> {
        self.get(position).filter(|value| !value.is_none())
    }

    pub fn rest(&self, from: usize) -> &'a [Value] {
        self.values.get(from..).unwrap_or_default()
    }

    #[inline]
    pub fn keyword(&self, name: &str) -> Option<&'a Value> {
        self.keywords.iter().find(|(given, _)| given.as_str() == name).map(|(_, value)| value)
    }

    #[inline]
    pub fn str(&self, position: usize) -> Result<&'a Rc<Str>> {
        match self.at(position) {
            Value::Str(text) => Ok(text),
            other if let Value::Str(text) = other.base() => Ok(text),
            _ => Err(self.wrong(position, "str")),
        }
    }

    #[inline]
    pub fn list(&self, position: usize) -> Result<&'a Rc<List>> {
        match self.at(position) {
            Value::List(list) => Ok(list),
            other if let Value::List(list) = other.base() => Ok(list),
            _ => Err(self.wrong(position, "list")),
        }
    }

    #[inline]
    pub fn dict(&self, position: usize) -> Result<&'a Rc<Dict>> {
        match self.at(position) {
            Value::Dict(dict) => Ok(dict),
            other if let Value::Dict(dict) = other.base() => Ok(dict),
            _ => Err(self.wrong(position, "dict")),
        }
    }

    #[inline]
    pub fn set(&self, position: usize) -> Result<&'a Rc<Set>> {
        match self.at(position) {
            Value::Set(set) => Ok(set),
            other if let Value::Set(set) = other.base() => Ok(set),
            _ => Err(self.wrong(position, "set")),
        }
    }

    pub fn class(&self, position: usize) -> Result<&'a Rc<Class>> {
        if let Value::Class(class) = self.at(position) { Ok(class) } else { Err(self.wrong(position, "type")) }
    }

    /// `self`, for a method of a class whose objects are instances.
    #[inline]
    pub fn instance(&self) -> Result<&'a Rc<Instance>> {
        if let Value::Instance(instance) = self.at(0) { Ok(instance) } else { Err(self.wrong_receiver()) }
    }

    /// The native state of `self`.
    #[inline(always)]
    pub fn payload<T: Holder>(&self) -> Result<Rc<T>> {
        self.at(0).payload().ok_or_else(|| self.wrong_receiver())
    }

    /// `payload` without a copy, for a `read` that runs no Python code.
    #[inline(always)]
    pub fn peek_payload<T: Holder, R>(&self, read: impl FnOnce(&T) -> R) -> Result<R> {
        self.instance()?.peek_payload(read).ok_or_else(|| self.wrong_receiver())
    }

    #[inline]
    fn at(&self, position: usize) -> &'a Value {
        self.values.get(position).unwrap_or(&Value::Unset)
    }

    #[cold]
    pub fn wrong_receiver(&self) -> Error {
        let (class, name) =
            self.builtin.qualified_name.rsplit_once('.').unwrap_or(("built-in", self.builtin.qualified_name));
        let given = self.at(0).type_name();
        type_error(format!("descriptor '{name}' for '{class}' objects doesn't apply to a '{given}' object"))
    }

    /// The error for an argument that is not of the type `expected`.
    #[cold]
    pub fn wrong(&self, position: usize, expected: &str) -> Error {
        let hidden = usize::from(self.builtin.role != Role::Function);
        if position < hidden {
            return self.wrong_receiver();
        }
        let number =
            if self.builtin.most == hidden + 1 { String::new() } else { format!(" {}", position + 1 - hidden) };
        let given = if self.at(position).is_none() { "None" } else { self.at(position).type_name() };
        type_error(format!("{}() argument{number} must be {expected}, not {given}", self.builtin.name()))
    }
}

impl std::ops::Index<usize> for Args<'_> {
    type Output = Value;

    #[inline]
    fn index(&self, position: usize) -> &Value {
        self.at(position)
    }
}

/// `None` leaves it to the special method.
type Reader<T> = fn(&Instance) -> Option<T>;
type Calculation = fn(&Instance, BinaryOp, &Value) -> Option<Value>;
type Setup<T> = fn(&mut Vm, &Rc<T>) -> Result<()>;

/// A class written in Rust. A run makes a `Class` of it on first use.
pub(crate) struct NativeType {
    /// As CPython's messages show it, which for some types includes the module.
    pub name: &'static str,
    pub module: &'static str,
    /// `None` stands for `object`.
    pub base: Option<&'static NativeType>,
    /// What calling the class does, if no `__new__` and `__init__` among the methods do it.
    pub construct: Option<Builtin>,
    pub methods: &'static [&'static [Builtin]],
    /// Members that CPython has and we lack, separated by spaces. Reaching for one is unsupported, not a mistake.
    pub lacks: &'static str,
    pub subclassable: bool,
    /// `ops` knows its values by itself, and its special methods are there to be called by name.
    pub basic: bool,
    /// Instances take any attribute.
    pub open: bool,
    /// Programs may set attributes on the class, as on one written in Python.
    pub mutable: bool,
    /// Untrusted code may change neither the class nor its direct instances.
    pub protected: bool,
    /// An instance that is found on a class becomes a bound method, as a function does.
    pub binds: bool,
    /// `len` of a direct instance, without a call of `__len__`.
    pub length: Option<Reader<usize>>,
    /// The next item of a direct instance, where it can be had without a call of `__next__`.
    pub next: Option<Reader<Value>>,
    /// An iteration over a direct instance, without an iterator object.
    pub iterate: Option<Reader<Iter>>,
    /// A plainer iteration for a loop that alone holds a direct instance.
    pub as_loop: Option<Reader<Iter>>,
    /// The item of a direct instance at an index, if it has one there.
    pub item_at: Option<fn(&Instance, i64) -> Option<Value>>,
    /// Replaces that item, and says whether it has one there.
    pub set_item_at: Option<fn(&Instance, i64, &Value) -> bool>,
    /// All the items of a direct instance, without an iteration.
    pub items: Option<Reader<Vec<Value>>>,
    /// Whether a direct instance, which is a dict, gives 0 for a key that it lacks.
    pub counts_from_zero: Option<fn(&Instance) -> bool>,
    /// An operator with a direct instance on its left, where it can be worked out without a call.
    pub calculate: Option<Calculation>,
    /// A number by which a direct instance compares with another.
    pub ordinal: Option<Reader<i64>>,
    /// The hash of a direct instance, without a call of `__hash__`.
    pub hash: Option<Reader<i64>>,
    /// Adds class attributes.
    pub setup: Option<Setup<Class>>,
    /// Makes the class, in place of the usual way, when a `class` statement names this one as a base.
    pub derive: Option<fn(&mut Vm, ClassDefinition) -> Result<Value>>,
}

impl NativeType {
    /// A class like `range`: fixed, and with no room for attributes.
    pub const SEALED: Self = Self {
        name: "",
        module: "builtins",
        base: None,
        construct: None,
        methods: &[],
        lacks: "",
        subclassable: false,
        basic: false,
        open: false,
        mutable: false,
        protected: false,
        binds: false,
        length: None,
        counts_from_zero: None,
        next: None,
        iterate: None,
        calculate: None,
        ordinal: None,
        hash: None,
        as_loop: None,
        item_at: None,
        set_item_at: None,
        items: None,
        setup: None,
        derive: None,
    };

    /// A class like `list`. An object of a subclass wraps one of its values.
    pub const BASIC: Self = Self { subclassable: true, basic: true, ..Self::SEALED };

    /// A class that behaves as if it were written in Python.
    pub const ORDINARY: Self = Self { subclassable: true, open: true, mutable: true, ..Self::SEALED };

    pub fn short_name(&self) -> &'static str {
        self.name.rsplit_once('.').map_or(self.name, |(_, name)| name)
    }
}

/// A module of ours. A run makes a `Module` of it on first import.
pub(crate) struct NativeModule {
    pub name: &'static str,
    pub functions: &'static [&'static [Builtin]],
    pub classes: &'static [&'static NativeType],
    /// Members and submodules that CPython has and we lack, separated by spaces.
    pub lacks: &'static str,
    /// Untrusted code may not change it.
    pub protected: bool,
    /// Adds the other members.
    pub setup: Option<Setup<Module>>,
    /// The source of the part that is written in Python, if any. Members from Rust that start with `_` are then its own.
    pub python: &'static str,
    /// The Python waits until a member is missed, so a program that needs only the Rust pays nothing for it.
    pub defers_python: bool,
}

impl NativeModule {
    pub const EMPTY: Self = Self {
        name: "",
        functions: &[],
        classes: &[],
        lacks: "",
        protected: false,
        setup: None,
        python: "",
        defers_python: false,
    };
}
