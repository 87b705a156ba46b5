//! How Python's values are stored. What can be done with them is in `ops` and `types`.

mod class;
mod collector;
mod counting;
mod dict;
mod function;
pub(super) mod heap;
mod holder;
mod index;
mod indexing;
mod instance;
mod items;
mod list;
mod module;
mod name;
mod native;
mod packed;
mod range;
mod set;
mod short_text;
mod special;
mod string;
mod text_hash;
mod tuple;
mod variable;

use std::mem::ManuallyDrop;
use std::rc::Rc;

use compact_str::CompactString;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

pub(crate) use class::{Class, ClassDefinition};
pub(super) use collector::{collect_cycles, collect_new_cycles};
pub(crate) use dict::{Dict, Entry as DictEntry, Version};
pub(crate) use function::{BoundMethod, Function, FunctionCode, Parameter, Routine};
pub(crate) use holder::{Holder, Visitor, holds};
pub(crate) use indexing::Found;
pub(crate) use instance::{Instance, ShapeId, Shapes};
pub(crate) use list::{Discarded, Held, List};
pub(crate) use module::Module;
pub(crate) use name::{Name, Wanted};
pub(crate) use native::{Args, Builtin, Keyword, NativeModule, NativeType, Role, builtin};
pub(crate) use range::Range;
pub(crate) use set::Set;
pub(crate) use special::Special;
pub(crate) use string::Str;
pub(crate) use tuple::Tuple;
pub(crate) use variable::Variable;

use super::ops::iterator_object::IteratorObject;
pub(crate) use super::tree::Generator;

/// Every payload is one machine word, so that a value travels in two registers.
#[derive(Default)]
// `packed` relies on this. With a narrow tag it would also be copied in odd pieces, which stalls the processor.
#[repr(u64)]
pub(crate) enum Value {
    /// An unassigned variable or an omitted argument. Programs never see it.
    #[default]
    Unset = 0,
    None,
    False,
    True,
    NotImplemented,
    Ellipsis,
    Int(i64),
    Float(Float),
    Builtin(&'static Builtin),
    /// Never holds a number that fits `Int`.
    BigInt(Rc<BigInt>),
    Str(Rc<Str>),
    Bytes(Rc<Vec<u8>>),
    List(Rc<List>),
    Tuple(Tuple),
    Dict(Rc<Dict>),
    Set(Rc<Set>),
    Range(Rc<Range>),
    Iterator(Rc<IteratorObject>),
    Generator(Rc<Generator>),
    Function(Rc<Function>),
    Method(Rc<BoundMethod>),
    Class(Rc<Class>),
    /// An object of a program's class, or of a native class with its state as payload. It may wrap a `base`.
    Instance(Rc<Instance>),
    Module(Rc<Module>),
    /// A local variable that an inner function shares. It only ever sits in a frame.
    Cell(Rc<Variable>),
}

/// A float kept as its bits: an `f64` payload would push `Value` out of the integer registers.
#[derive(Clone, Copy)]
pub(crate) struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    #[inline(always)]
    pub fn list(items: Vec<Value>) -> Self {
        Self::List(List::new(items))
    }

    pub fn tuple(items: Vec<Value>) -> Self {
        Self::Tuple(Tuple::new(items))
    }

    #[inline]
    pub fn pair(first: Value, second: Value) -> Self {
        Self::Tuple(Tuple::short([first, second]))
    }

    /// The same number as an `Int`, if it fits.
    #[inline(always)]
    pub fn narrowed(big: &BigInt) -> Option<Self> {
        if big.iter_u64_digits().len() > 1 { None } else { big.to_i64().map(Self::Int) }
    }

    pub fn bytes(bytes: Vec<u8>) -> Self {
        Self::Bytes(Rc::new(bytes))
    }

    pub fn method(receiver: Value, function: Value) -> Self {
        let (receiver, function) = (ManuallyDrop::new(receiver), ManuallyDrop::new(function));
        let own = ManuallyDrop::into_inner;
        Self::Method(heap::allocate(|| BoundMethod { receiver: own(receiver), function: own(function) }))
    }

    #[inline(always)]
    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    #[inline(always)]
    pub fn if_set(self) -> Option<Self> {
        let value = std::mem::ManuallyDrop::new(self);
        if value.is_unset() { None } else { Some(std::mem::ManuallyDrop::into_inner(value)) }
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// Assignment for hot paths.
    #[inline(always)]
    pub fn replace(&mut self, value: Self) {
        std::mem::replace(self, value).discard();
    }

    /// The number that a small `int` or a `bool` stands for. This and the next five see through a subclass.
    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        match self.base() {
            Self::Int(int) => Some(*int),
            Self::True => Some(1),
            Self::False => Some(0),
            _ => None,
        }
    }

    /// Whether this is an `int` of any size or a `bool`.
    pub fn is_int(&self) -> bool {
        matches!(self.base(), Self::Int(_) | Self::BigInt(_) | Self::True | Self::False)
    }

    /// The `int` that equals an `int` or a `bool`.
    pub fn plain_int(&self) -> Self {
        self.as_int().map_or_else(|| self.base().clone(), Self::Int)
    }

    pub fn is_number(&self) -> bool {
        self.is_int() || matches!(self.base(), Self::Float(_))
    }

    pub fn to_bigint(&self) -> Option<std::borrow::Cow<'_, BigInt>> {
        match self.base() {
            Self::BigInt(big) => Some(std::borrow::Cow::Borrowed(big)),
            _ => self.as_int().map(|int| std::borrow::Cow::Owned(int.into())),
        }
    }

    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Str(text) = self.base() { Some(text) } else { None }
    }

    /// What an object of a subclass of `list`, `str` or their like wraps. Any other value is its own base.
    #[inline(always)]
    pub fn base(&self) -> &Self {
        if let Self::Instance(instance) = self { instance.base().unwrap_or(self) } else { self }
    }

    /// The native state of an object, if it is a `T`.
    #[inline(always)]
    pub fn payload<T: Holder>(&self) -> Option<Rc<T>> {
        if let Self::Instance(instance) = self { instance.payload() } else { None }
    }

    /// Python's `is`. Numbers have no address here, so equal ones of one type are the same object.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && match (self, other) {
                (Self::Int(left), Self::Int(right)) => left == right,
                (Self::Float(left), Self::Float(right)) => left.0 == right.0,
                (Self::Str(left), Self::Str(right)) if left.as_str().len() <= 1 => left.as_str() == right.as_str(),
                (Self::Tuple(left), Self::Tuple(right)) if left.is_empty() => right.is_empty(),
                _ => self.address() == other.address(),
            }
    }

    /// Tells live objects apart, and is 0 for values without identity. It must never reach a program's output.
    #[inline]
    pub fn address(&self) -> usize {
        match self {
            Self::Builtin(builtin) => std::ptr::from_ref::<Builtin>(builtin).addr(),
            Self::BigInt(object) => Rc::as_ptr(object).addr(),
            Self::Str(object) => Rc::as_ptr(object).addr(),
            Self::Bytes(object) => Rc::as_ptr(object).addr(),
            Self::List(object) => Rc::as_ptr(object).addr(),
            Self::Tuple(object) => object.address(),
            Self::Dict(object) => Rc::as_ptr(object).addr(),
            Self::Set(object) => Rc::as_ptr(object).addr(),
            Self::Range(object) => Rc::as_ptr(object).addr(),
            Self::Iterator(object) => Rc::as_ptr(object).addr(),
            Self::Generator(object) => Rc::as_ptr(object).addr(),
            Self::Function(object) => Rc::as_ptr(object).addr(),
            Self::Method(object) => Rc::as_ptr(object).addr(),
            Self::Class(object) => Rc::as_ptr(object).addr(),
            Self::Instance(object) => Rc::as_ptr(object).addr(),
            Self::Module(object) => Rc::as_ptr(object).addr(),
            _ => 0,
        }
    }

    /// Reads the items of a list or a tuple, and of anything else none. `read` must run no Python code.
    #[inline(always)]
    pub fn peek_items<T>(&self, read: impl FnOnce(&[Value]) -> T) -> T {
        let borrowed;
        read(match self {
            Self::List(list) => {
                borrowed = list.items();
                &borrowed
            }
            Self::Tuple(items) => items,
            _ => &[],
        })
    }

    /// The class of an object whose special methods must be looked up: an instance, or a class with a metaclass.
    #[inline]
    pub fn own_class(&self) -> Option<&Rc<Class>> {
        match self {
            Self::Instance(instance) => Some(instance.class()),
            Self::Class(class) => class.metaclass.as_ref(),
            _ => None,
        }
    }
}

/// Forgets all that an earlier run left on this thread.
pub(super) fn start_run() {
    heap::release_all();
    Name::forget_all();
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(int: i64) -> Self {
        Self::Int(int)
    }
}

impl From<usize> for Value {
    #[inline(always)]
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(float: f64) -> Self {
        Self::Float(Float(float.to_bits()))
    }
}

impl From<BigInt> for Value {
    #[inline]
    fn from(big: BigInt) -> Self {
        Self::narrowed(&big).unwrap_or_else(|| Self::BigInt(heap::allocate(|| big)))
    }
}

impl From<i128> for Value {
    fn from(wide: i128) -> Self {
        match i64::try_from(wide) {
            Ok(int) => Self::Int(int),
            Err(_) => Self::BigInt(heap::allocate(|| wide.into())),
        }
    }
}

impl From<&str> for Value {
    #[inline]
    fn from(text: &str) -> Self {
        Self::Str(Str::copy_of(text))
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Str(Str::new(text))
    }
}

impl From<CompactString> for Value {
    #[inline]
    fn from(text: CompactString) -> Self {
        Self::Str(Str::new(text))
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}
