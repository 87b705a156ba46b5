//! The class of each value, and the making of native classes from their tables.

use std::rc::Rc;

use super::compare_plainly::any_plainly;
use crate::interpreter::prelude::*;
use crate::interpreter::types::{self, alias::Union};
use crate::interpreter::value::heap::track_before_change;

impl Value {
    /// `isinstance`, for one class without a metaclass.
    #[inline(always)]
    pub(in crate::interpreter) fn is_plainly_instance(&self, class: &Value) -> Option<bool> {
        match (class, self.own_class()) {
            (Value::Class(class), _) if class.metaclass.is_some() => None,
            (Value::Class(class), Some(own)) => Some(own.is_subclass_of(class)),
            (Value::Class(class), None) => {
                let mut lineage = std::iter::successors(Some(self.native_type()), |native| native.base);
                Some(class.bases.is_empty() || lineage.any(|native| class.is(native)))
            }
            _ => None,
        }
    }

    /// For an instance, the native type that it is built on.
    pub fn native_type(&self) -> &'static NativeType {
        match self {
            Self::Unset | Self::Cell(_) | Self::None => &types::singleton::NONE_TYPE,
            Self::NotImplemented => &types::singleton::NOT_IMPLEMENTED_TYPE,
            Self::Ellipsis => &types::singleton::ELLIPSIS,
            Self::False | Self::True => &types::int::BOOL,
            Self::Int(_) | Self::BigInt(_) => &types::int::INT,
            Self::Float(_) => &types::float::FLOAT,
            Self::Str(_) => &types::str::STR,
            Self::Bytes(_) => &types::bytes::BYTES,
            Self::List(_) => &types::list::LIST,
            Self::Tuple(_) => &types::tuple::TUPLE,
            Self::Dict(_) => &types::dict::DICT,
            Self::Set(set) if set.frozen => &types::set::FROZENSET,
            Self::Set(_) => &types::set::SET,
            Self::Range(_) => &types::range::RANGE,
            Self::Iterator(iterator) => iterator.kind,
            Self::Generator(_) => &types::generator::GENERATOR,
            Self::Builtin(builtin) if builtin.is_def => &types::function::FUNCTION,
            Self::Builtin(builtin) if builtin.role != Role::Function => &types::function::METHOD_DESCRIPTOR,
            Self::Builtin(_) => &types::function::BUILTIN_FUNCTION,
            Self::Function(_) => &types::function::FUNCTION,
            Self::Method(method) => match method.function {
                Self::Builtin(builtin) if !builtin.is_def => &types::function::BUILTIN_FUNCTION,
                _ => &types::function::METHOD,
            },
            Self::Class(_) => &types::class::TYPE,
            Self::Module(_) => &types::module::MODULE,
            Self::Instance(instance) => instance.class().native,
        }
    }

    /// Whether it is a `collections.abc.Mapping`.
    pub fn is_mapping(&self) -> bool {
        matches!(self.base(), Self::Dict(_)) || self.matches_as("mapping")
    }

    /// Whether it is a `collections.abc.Sequence`, but not text or bytes.
    pub fn is_series(&self) -> bool {
        matches!(self.base(), Self::List(_) | Self::Tuple(_) | Self::Range(_)) || self.matches_as("sequence")
    }

    /// A class of ours says which it is, for its subclasses too.
    fn matches_as(&self, kind: &str) -> bool {
        self.own_class()
            .and_then(|class| class.lookup("__matches_as__"))
            .is_some_and(|said| said.as_str() == Some(kind))
    }

    /// The name of the value's class, as error messages give it.
    pub fn type_name(&self) -> &str {
        self.own_class().map_or_else(|| self.native_type().name, |class| class.message_name())
    }
}

impl Error {
    /// A class sets a special method to `None` to say that its objects are not `what`, such as "iterable".
    #[cold]
    pub(in crate::interpreter) fn unless_switched_off(self, value: &Value, method: Special, what: &str) -> Self {
        match value.special(method) {
            Some(Value::None) => type_error(format!("'{}' object is not {what}", value.type_name())),
            _ => self,
        }
    }
}

impl Class {
    pub fn message_name(&self) -> &str {
        if self.is_native { self.native.name } else { &self.name }
    }
}

impl Vm {
    /// This run's class for a native type.
    #[inline]
    pub fn class(&mut self, native: &'static NativeType) -> Rc<Class> {
        self.class_if_built(native).unwrap_or_else(|| self.build_native_class(native))
    }

    #[inline]
    pub(in crate::interpreter) fn class_if_built(&self, native: &'static NativeType) -> Option<Rc<Class>> {
        self.native_classes.get(&std::ptr::from_ref(native).addr()).cloned()
    }

    #[cold]
    fn build_native_class(&mut self, native: &'static NativeType) -> Rc<Class> {
        let object = &types::object::OBJECT;
        let base = (!std::ptr::eq(native, object)).then(|| self.class(native.base.unwrap_or(object)));
        let ancestors = base.iter().flat_map(|base| base.with_ancestors()).collect();
        let class = Rc::new(Class::new(&mut self.shapes, native, base.into_iter().collect(), ancestors));
        if native.module != "builtins" {
            class.define("__module__", native.module.into());
        }
        for method in native.methods.iter().copied().flatten() {
            class.define(method.name(), Value::Builtin(method));
        }
        self.native_classes.insert(std::ptr::from_ref(native).addr(), class.clone());
        if let Some(setup) = native.setup {
            // Only a limit can stop a setup, and the next step meets that limit again.
            let _ = setup(self, &class);
        }
        class
    }

    pub fn class_of(&mut self, value: &Value) -> Rc<Class> {
        value.own_class().cloned().unwrap_or_else(|| self.class(value.native_type()))
    }

    /// An instance of a native type, made without calling the class.
    pub fn new_object<T: Holder>(&mut self, native: &'static NativeType, payload: T) -> Value {
        let instance = Instance::with_fixed_payload(self.class(native), payload);
        track_before_change(&instance);
        Value::Instance(instance)
    }

    /// `new_object`, for a payload that never gains a value and so can close no cycle.
    #[inline(always)]
    pub fn new_fixed_object<T: Holder>(&mut self, native: &'static NativeType, payload: T) -> Value {
        Value::Instance(Instance::with_fixed_payload(self.class(native), payload))
    }

    pub fn is_instance(&mut self, value: &Value, classes: &Value) -> Result<bool> {
        let several = if let Value::Tuple(several) = classes { several } else { std::slice::from_ref(classes) };
        if let Some(answer) = any_plainly(several.iter().map(|class| value.is_plainly_instance(class))) {
            return self.check_time().map(|()| answer);
        }
        let class = self.class_of(value);
        self.is_among(&class, Some(value), classes)
    }

    pub fn is_subclass(&mut self, class: &Rc<Class>, classes: &Value) -> Result<bool> {
        self.is_among(class, None, classes)
    }

    /// For `isinstance`, `class` comes with the `object` that is of it.
    fn is_among(&mut self, class: &Rc<Class>, object: Option<&Value>, classes: &Value) -> Result<bool> {
        let (check, complaint) = match object {
            Some(_) => (Special::InstanceCheck, "isinstance() arg 2 must be a type, a tuple of types, or a union"),
            None => (Special::SubclassCheck, "issubclass() arg 2 must be a class, a tuple of classes, or a union"),
        };
        if let Value::Class(other) = classes
            && (!classes.defines(check) || (object.is_some() && Rc::ptr_eq(class, other)))
        {
            return Ok(class.is_subclass_of(other));
        }
        if let Some(answer) =
            self.call_special(classes, check, &[object.cloned().unwrap_or(Value::Class(class.clone()))])?
        {
            return self.truth(&answer);
        }
        let union = classes.payload::<Union>();
        let alternatives = match (classes.base(), &union) {
            (Value::Tuple(tuple), _) => tuple,
            (_, Some(union)) => union.0.as_slice(),
            _ if classes.payload::<types::alias::Alias>().is_some() => {
                let function = complaint.split(' ').next().unwrap_or_default();
                return Err(type_error(format!("{function} argument 2 cannot be a parameterized generic")));
            }
            _ => return Err(type_error(complaint)),
        };
        for alternative in alternatives {
            if self.nested("in __instancecheck__", |vm| vm.is_among(class, object, alternative))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
