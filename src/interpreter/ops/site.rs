//! A place that reads or sets one attribute again and again, and so remembers where it found it.

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;

use crate::interpreter::prelude::*;
use crate::interpreter::types::{class::TYPE, super_object::SUPER};

/// How many kinds of owner one site remembers.
const REMEMBERED: usize = 4;

/// Where an attribute is, for owners of one shape.
#[derive(Clone, Default)]
enum Route {
    #[default]
    Unknown,
    Field(u32),
    /// Setting it adds the field at this position, which gives the instance this shape.
    NewField(u32, ShapeId),
    /// A member of the owner's class.
    Member(Rc<Variable>),
    /// A member of the class that is the owner.
    OfClass(Rc<Variable>),
    OfModule(Rc<Variable>),
}

/// A site either reads or sets: the routes differ.
pub(crate) struct Site {
    name: CompactString,
    routes: RefCell<[(u64, Route); REMEMBERED]>,
}

#[inline(always)]
fn shape_of(owner: &Value) -> ShapeId {
    if let Value::Instance(instance) = owner {
        return instance.shape();
    }
    match owner {
        Value::Str(_) => ShapeId::STR,
        Value::List(_) => ShapeId::LIST,
        Value::Dict(dict) => dict.class().map_or(ShapeId::DICT, |class| class.empty_shape),
        Value::Tuple(tuple) => tuple.class().map_or(ShapeId::NONE, |class| class.empty_shape),
        Value::Set(set) if !set.frozen => ShapeId::SET,
        Value::Class(class) => class.own_shape,
        Value::Module(module) => module.shape,
        _ => ShapeId::NONE,
    }
}

#[inline(always)]
fn key(shape: ShapeId) -> u64 {
    u64::from(Class::epoch()) << 32 | u64::from(shape.0)
}

impl Site {
    pub fn new(name: impl Into<CompactString>) -> Self {
        Self { name: name.into(), routes: RefCell::default() }
    }

    #[inline(always)]
    fn recall<T>(&self, shape: ShapeId, follow: impl FnOnce(&Route) -> Option<T>) -> Option<T> {
        let key = key(shape);
        self.routes.borrow().iter().find(|(known, _)| *known == key).and_then(|(_, route)| follow(route))
    }

    #[inline(never)]
    fn route(&self, vm: &mut Vm, owner: &Value) -> Route {
        let shape = shape_of(owner);
        if shape == ShapeId::NONE {
            return Route::Unknown;
        }
        self.recall(shape, |route| Some(route.clone())).unwrap_or_else(|| {
            let route = self.discover(vm, owner);
            self.remember(key(shape), route.clone());
            route
        })
    }

    fn remember(&self, key: u64, route: Route) {
        let mut routes = self.routes.borrow_mut();
        routes.rotate_right(1);
        routes[0] = (key, route);
    }

    /// The attribute, if it is a field whose position is known.
    #[inline(always)]
    pub fn known_field(&self, owner: &Value) -> Option<Value> {
        let Value::Instance(instance) = owner else { return None };
        let position =
            self.recall(instance.shape(), |route| if let Route::Field(at) = route { Some(*at) } else { None })?;
        Some(instance.field_at(position as usize))
    }

    /// The attribute, unbound, if it is known to be a method that takes the owner as its first argument.
    #[inline(always)]
    pub fn known_method(&self, owner: &Value) -> Option<Value> {
        self.recall(shape_of(owner), |route| {
            if let Route::Member(member) = route { member.peek().as_plain_method() } else { None }
        })
    }

    #[inline]
    pub fn get(&self, vm: &mut Vm, owner: &Value) -> Result<Value> {
        self.known_field(owner).map_or_else(|| self.get_otherwise(vm, owner), Ok)
    }

    #[inline(never)]
    pub fn get_otherwise(&self, vm: &mut Vm, owner: &Value) -> Result<Value> {
        let global = |route: &Route| if let Route::OfModule(variable) = route { Some(variable.get()) } else { None };
        if let Value::Module(module) = owner
            && let Some(value) = self.recall(module.shape, global).filter(|value| !value.is_unset())
        {
            return Ok(value);
        }
        match (self.route(vm, owner), owner) {
            (Route::Field(position), Value::Instance(instance)) => Ok(instance.field_at(position as usize)),
            (Route::Member(member) | Route::OfClass(member), _) if member.peek().is_plain_data() => Ok(member.get()),
            (Route::OfClass(member), Value::Class(class)) => vm.bind_member(member.get(), None, class),
            (Route::Member(member), _) => {
                let class = vm.class_of(owner);
                vm.bind_member(member.get(), Some(owner), &class)
            }
            _ => vm.get_attribute(owner, &self.name),
        }
    }

    fn discover(&self, vm: &mut Vm, owner: &Value) -> Route {
        let class = match owner {
            Value::Module(module) => {
                return module.variables.borrow().get(&self.name).cloned().map_or(Route::Unknown, Route::OfModule);
            }
            Value::Class(_) if vm.class(&TYPE).member(&self.name).is_some() => return Route::Unknown,
            Value::Class(class) => return class.member(&self.name).map_or(Route::Unknown, Route::OfClass),
            _ => vm.class_of(owner),
        };
        let member = class.member(&self.name);
        let is_property = member.as_ref().is_some_and(|member| member.peek().is_property());
        match vm.shapes.position(shape_of(owner), &self.name) {
            // A property's AttributeError must reach `__getattr__`, which only the general path arranges.
            _ if class.is(&SUPER) || (is_property && class.special("__getattr__").is_some()) => Route::Unknown,
            Some(position) if !is_property => Route::Field(position as u32),
            _ => member.map_or(Route::Unknown, Route::Member),
        }
    }

    /// Sets the attribute if its position is known, and otherwise gives the value back.
    #[inline(always)]
    pub fn set_known_field(&self, owner: &Value, value: Value) -> Option<Value> {
        let Value::Instance(instance) = owner else { return Some(value) };
        let place = self.recall(instance.shape(), |route| match route {
            Route::Field(position) => Some((*position, None)),
            Route::NewField(position, shape) => Some((*position, Some(*shape))),
            _ => None,
        });
        match place {
            Some((position, None)) => instance.set_field_at(position as usize, value),
            Some((position, Some(shape))) => instance.add_field_at(position as usize, shape, value),
            None => return Some(value),
        }
        None
    }

    #[inline]
    pub fn set(&self, vm: &mut Vm, owner: &Value, value: Value) -> Result<()> {
        self.set_known_field(owner, value).map_or(Ok(()), |value| self.set_otherwise(vm, owner, value))
    }

    #[inline(never)]
    pub fn set_otherwise(&self, vm: &mut Vm, owner: &Value, value: Value) -> Result<()> {
        let before = shape_of(owner);
        let is_plain = matches!(owner, Value::Instance(instance) if !owner.is_protected()
            && instance.class().special("__setattr__").is_none()
            && !instance.class().lookup(&self.name).is_some_and(|member| member.is_property()));
        vm.set_attribute(owner, &self.name, value)?;
        let after = shape_of(owner);
        if let Some(position) = vm.shapes.position(after, &self.name).filter(|_| is_plain) {
            let route =
                if before == after { Route::Field(position as u32) } else { Route::NewField(position as u32, after) };
            self.remember(key(before), route);
        }
        Ok(())
    }
}

impl Value {
    #[inline(always)]
    fn as_plain_method(&self) -> Option<Value> {
        match self {
            Self::Function(function) => Some(Self::Function(function.clone())),
            Self::Builtin(builtin) if builtin.role == Role::Method => Some(Self::Builtin(builtin)),
            _ => None,
        }
    }
}
