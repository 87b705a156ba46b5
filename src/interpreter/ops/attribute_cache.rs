//! A place that reads or sets one attribute again and again, and so remembers where it found it.

use std::cell::{Cell, RefCell};
use std::mem::{Discriminant, ManuallyDrop, discriminant};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::interpreter::prelude::*;
use crate::interpreter::types::{descriptor::Descriptor, super_object::SUPER};

/// How many kinds of owner one cache finds without a call.
const REMEMBERED: usize = 4;
/// How many more it remembers, as for a method that many classes inherit.
const MOST_OLDER: usize = 128;

/// Where instances of one shape keep the attribute themselves.
#[derive(Clone, Copy)]
struct Field {
    key: u64,
    position: u32,
    /// The shape that setting it leaves. It differs if that adds the field.
    shape_after: ShapeId,
}

impl Field {
    const UNKNOWN: Self = Self { key: u64::MAX, position: 0, shape_after: ShapeId::NONE };
}

/// Where else an attribute is, for owners of one shape.
#[derive(Clone, Default)]
enum Route {
    #[default]
    Unknown,
    /// A function of the owner's class, or that behind a class method of the owner itself. It may lead back here, so
    /// the reference is weak. Replacing a function that has one starts a new epoch.
    Method(Weak<Function>),
    /// The getter of a property, or in a cache that sets, its setter.
    Accessor(Weak<Function>),
    /// A property in Rust, such as `__name__`.
    Getter(&'static Builtin),
    /// Any other member of the owner's class.
    Member(Rc<Variable>),
    TupleField(usize),
    /// A member of the class that is the owner.
    OfClass(Rc<Variable>),
    /// A module's variable, or a member of a class that needs no binding.
    AsStored(Rc<Variable>),
    /// The position and the `shape_after` of a `Field` that newer ones have pushed out.
    Field(u32, ShapeId),
    /// An `AsStored` that newer ones have pushed out.
    Weakly(Weak<Variable>),
}

/// Each goes by the `key` of its owners.
#[derive(Default)]
struct Routes {
    newest: [(u64, Route); REMEMBERED],
    older: FxHashMap<u64, Route>,
}

impl Routes {
    #[inline(always)]
    fn find(&self, key: u64) -> Option<&Route> {
        for (known, route) in &self.newest {
            if *known == key {
                return Some(route);
            }
        }
        std::hint::cold_path();
        self.find_older(key)
    }

    #[inline(never)]
    fn find_older(&self, key: u64) -> Option<&Route> {
        self.older.get(&key)
    }

    /// Keeps a route that was pushed out, unless its place was unused or its epoch is over. The cycle collector does not
    /// see these, so they must keep no dead class's members alive.
    fn keep_older(&mut self, old_key: u64, route: Route) {
        let route = match route {
            Route::AsStored(variable) => Route::Weakly(Rc::downgrade(&variable)),
            Route::Member(member) | Route::OfClass(member) if !matches!(*member.peek(), Value::Builtin(_)) => return,
            other => other,
        };
        let shape = ShapeId(old_key as u32);
        if shape != ShapeId::NONE && old_key == key(shape) {
            if self.older.len() >= MOST_OLDER {
                self.older.clear();
            }
            self.older.insert(old_key, route);
        }
    }
}

/// A cache either reads or sets: what they remember differs.
pub(crate) struct AttributeCache {
    fields: [Cell<Field>; REMEMBERED],
    /// The last method that it found on a basic value, whose class cannot change.
    basic: Cell<Option<(Discriminant<Value>, &'static Builtin)>>,
    /// The same for an instance or a frozenset, by its key. Replacing a built-in starts a new epoch.
    native: Cell<Option<(u64, &'static Builtin)>>,
    routes: RefCell<Routes>,
    name: Name,
    text: Rc<Str>,
    /// One that serves the whole run keeps no member alive.
    is_shared: bool,
}

#[inline(always)]
fn shape_of(owner: &Value) -> ShapeId {
    #[inline(never)]
    fn of_other(owner: &Value) -> ShapeId {
        match owner {
            Value::Str(_) => ShapeId::STR,
            Value::List(_) => ShapeId::LIST,
            Value::Dict(_) => ShapeId::DICT,
            Value::Set(set) if set.frozen => ShapeId::FROZENSET,
            Value::Set(_) => ShapeId::SET,
            Value::Bytes(_) => ShapeId::BYTES,
            Value::Range(_) => ShapeId::RANGE,
            Value::Tuple(_) => ShapeId::TUPLE,
            Value::Int(_) | Value::BigInt(_) => ShapeId::INT,
            Value::Float(_) => ShapeId::FLOAT,
            Value::Generator(_) => ShapeId::GENERATOR,
            _ => ShapeId::NONE,
        }
    }
    match owner {
        Value::Instance(instance) => instance.shape(),
        Value::Module(module) => module.shape,
        Value::Class(class) => class.own_shape,
        _ => of_other(owner),
    }
}

#[inline(always)]
fn key(shape: ShapeId) -> u64 {
    Class::epoch() | u64::from(shape.0)
}

#[inline(always)]
fn tuple_field(owner: &Value, position: usize) -> Option<Value> {
    if let Value::Tuple(items) = owner.base() { Value::cloned_from(items, position) } else { None }
}

#[inline(always)]
fn set_field(instance: &Rc<Instance>, position: u32, shape_after: ShapeId, value: Value) {
    let value = ManuallyDrop::new(value);
    if shape_after != instance.shape() {
        instance.add_field_at(position as usize, shape_after);
    }
    instance.set_field_at(position as usize, ManuallyDrop::into_inner(value));
}

impl AttributeCache {
    pub fn new(name: &str) -> Self {
        let name = Name::new(name);
        Self {
            fields: std::array::from_fn(|_| Cell::new(Field::UNKNOWN)),
            basic: Cell::default(),
            native: Cell::default(),
            routes: RefCell::default(),
            name,
            text: name.text(),
            is_shared: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.text
    }

    pub fn wanted(&self) -> Wanted<'_> {
        Wanted { text: &self.text, name: Some(self.name) }
    }

    #[inline(always)]
    fn recall_field(&self, shape: ShapeId) -> Option<Field> {
        let (key, [newest, older @ ..]) = (key(shape), &self.fields);
        if newest.get().key == key {
            return Some(newest.get());
        }
        // So that a place which meets one shape takes no jump.
        std::hint::cold_path();
        if older[0].get().key == Field::UNKNOWN.key {
            return None;
        }
        older.iter().map(Cell::get).find(|field| field.key == key)
    }

    fn remember_field(&self, shape: ShapeId, position: usize, shape_after: ShapeId) {
        let newest = Field { key: key(shape), position: position as u32, shape_after };
        let oldest = self.fields.iter().fold(newest, |newer, known| known.replace(newer));
        self.routes.borrow_mut().keep_older(oldest.key, Route::Field(oldest.position, oldest.shape_after));
    }

    #[inline(always)]
    fn recall<T>(&self, shape: ShapeId, follow: impl FnOnce(&Route) -> Option<T>) -> Option<T> {
        follow(self.routes.borrow().find(key(shape))?)
    }

    fn remember(&self, owner: &Value, shape: ShapeId, route: Route) {
        let route = match route {
            Route::Member(_) | Route::OfClass(_) | Route::AsStored(_) if self.is_shared => Route::Unknown,
            route => route,
        };
        if let Route::Member(member) = &route
            && let Some(builtin) = member.as_builtin_method()
        {
            if matches!(owner, Value::Instance(_)) || shape == ShapeId::FROZENSET {
                self.native.set(Some((key(shape), builtin)));
            } else {
                self.basic.set(Some((discriminant(owner), builtin)));
            }
        }
        let mut routes = self.routes.borrow_mut();
        routes.newest.rotate_right(1);
        let (old_key, oldest) = std::mem::replace(&mut routes.newest[0], (key(shape), route));
        routes.keep_older(old_key, oldest);
    }

    /// The attribute, if it is a field whose position is known.
    #[inline(always)]
    pub fn known_field(&self, owner: &Value) -> Option<Value> {
        let Value::Instance(instance) = owner else { return None };
        Some(instance.field_at(self.recall_field(instance.shape())?.position as usize))
    }

    /// `known_field`, for the shape that was met last.
    #[inline(always)]
    pub fn newest_field(&self, owner: &Value) -> Option<Value> {
        let (Value::Instance(instance), field) = (owner, self.fields[0].get()) else { return None };
        if field.key == key(instance.shape()) { Some(instance.field_at(field.position as usize)) } else { None }
    }

    /// The attribute, unbound, if it is known to be a method that takes the owner as its first argument.
    #[inline(never)]
    pub fn known_method(&self, owner: &Value) -> Option<Value> {
        if let Some(builtin) = self.known_builtin(owner) {
            return Some(Value::Builtin(builtin));
        }
        if let Some((dict, member)) = self.own_dict_and_member(owner) {
            return member.filter(|member| member.is_plain_method() && dict.get_name(&self.text).is_none());
        }
        self.recall(shape_of(owner), |route| match route {
            Route::Method(function) => function.upgrade().map(Value::Function),
            Route::Member(member) => member.as_builtin_method().map(Value::Builtin),
            _ => None,
        })
    }

    /// For an instance whose attributes have moved to its `__dict__`, and so have no shape to go by.
    #[inline(always)]
    fn own_dict_and_member(&self, owner: &Value) -> Option<(Rc<Dict>, Option<Value>)> {
        let Value::Instance(instance) = owner else { return None };
        Some((instance.as_dict()?, instance.class().lookup_name(self.name)))
    }

    /// `known_method`, for an instance's method in Python.
    #[inline(always)]
    pub fn known_function(&self, instance: &Instance) -> Option<Rc<Function>> {
        self.recall(
            instance.shape(),
            #[inline(always)]
            |route| if let Route::Method(function) = route { function.upgrade() } else { None },
        )
    }

    /// `known_method`, for the built-in that was found last.
    #[inline(always)]
    pub fn known_builtin(&self, owner: &Value) -> Option<&'static Builtin> {
        let by_shape = |shape| self.native.get().filter(|known| known.0 == key(shape)).map(|known| known.1);
        match owner {
            Value::Instance(instance) => by_shape(instance.shape()),
            Value::Set(set) if set.frozen => by_shape(ShapeId::FROZENSET),
            _ => self.basic.get().filter(|known| known.0 == discriminant(owner)).map(|known| known.1),
        }
    }

    #[inline]
    pub fn get(&self, vm: &mut Vm, owner: &Value) -> Result<Value> {
        self.known_field(owner).map_or_else(|| self.get_otherwise(vm, owner), Ok)
    }

    /// The attribute, if it was last a module's variable, a class's member or a named tuple's item, and still is.
    #[inline(always)]
    pub fn known_as_stored(&self, owner: &Value) -> Option<Value> {
        let (known, route) = &self.routes.borrow().newest[0];
        match route {
            _ if *known != key(shape_of(owner)) => None,
            Route::AsStored(variable) => variable.value(),
            &Route::TupleField(position) => tuple_field(owner, position),
            _ => None,
        }
    }

    /// The same for a module or a class, by its shape alone.
    #[inline(always)]
    pub fn stored_for(&self, shape: ShapeId) -> Option<Value> {
        match &self.routes.borrow().newest[0] {
            (known, Route::AsStored(variable)) if *known == key(shape) => variable.value(),
            _ => None,
        }
    }

    /// For an attribute that is no `known_field`.
    #[inline(always)]
    pub fn get_otherwise(&self, vm: &mut Vm, owner: &Value) -> Result<Value> {
        let routes = self.routes.borrow();
        let found = match routes.find(key(shape_of(owner))) {
            Some(Route::AsStored(variable)) => variable.value(),
            Some(Route::Weakly(variable)) => variable.upgrade().and_then(|variable| variable.value()),
            Some(&Route::Field(position, _)) if let Value::Instance(instance) = owner => {
                Some(instance.field_at(position as usize))
            }
            Some(&Route::TupleField(position)) => tuple_field(owner, position),
            Some(Route::Accessor(getter)) if let Some(getter) = getter.upgrade() => {
                drop(routes);
                return vm.call_with_one(&Held::new([Value::Function(getter)])[0], owner);
            }
            Some(&Route::Getter(getter)) => {
                drop(routes);
                return vm.check_stack().and_then(|()| vm.call_builtin(getter, std::slice::from_ref(owner), &[]));
            }
            _ => None,
        };
        drop(routes);
        found.map_or_else(|| self.get_generally(vm, owner), Ok)
    }

    #[inline(never)]
    fn get_generally(&self, vm: &mut Vm, owner: &Value) -> Result<Value> {
        if let Some((dict, member)) = self.own_dict_and_member(owner)
            && !member.is_some_and(|member| member.hides_fields())
            && let Some(own) = dict.get_name(&self.text)
        {
            return Ok(own);
        }
        // A function's class has only special members, so it hides none of the others.
        if let (Value::Function(function), false) = (owner, self.text.starts_with('_'))
            && let Some(own) = function.attributes.get().and_then(|dict| dict.get_name(&self.text))
        {
            return Ok(own);
        }
        let shape = shape_of(owner);
        let Some(route) = self.recall(shape, |route| Some(route.clone())) else {
            return self.discover_and_get(vm, owner, shape);
        };
        match (route, owner) {
            (Route::OfClass(member), Value::Class(class)) => vm.bind_member(member.get(), None, class),
            (Route::Method(function), _) if let Some(function) = function.upgrade() => {
                Ok(Value::method(owner.clone(), Value::Function(function)))
            }
            (Route::Member(member), _) => {
                let class = vm.class_of(owner);
                vm.bind_member(member.get(), Some(owner), &class)
            }
            _ => vm.get_attribute_by(owner, self.wanted()),
        }
    }

    /// Finds where an instance keeps the attribute, without reading it. Returns whether `known_field` has gained by that.
    pub fn learn_field(&self, vm: &mut Vm, owner: &Value) -> bool {
        let shape = shape_of(owner);
        let is_known = || self.recall_field(shape).is_some();
        matches!(owner, Value::Instance(_)) && shape != ShapeId::NONE && !is_known() && {
            self.discover(vm, owner, shape);
            is_known()
        }
    }

    #[inline(never)]
    fn discover_and_get(&self, vm: &mut Vm, owner: &Value, shape: ShapeId) -> Result<Value> {
        if shape != ShapeId::NONE {
            self.discover(vm, owner, shape);
        }
        vm.get_attribute_by(owner, self.wanted())
    }

    fn discover(&self, vm: &mut Vm, owner: &Value, shape: ShapeId) {
        // A descriptor's AttributeError must reach `__getattr__`, which only the general path arranges.
        let is_direct = |member: &Rc<Variable>| {
            !owner.defines(Special::GetAttr) || !(member.peek().is_property() || member.peek().defines(Special::Get))
        };
        let route = match owner {
            Value::Module(module) => module.variables.borrow().get(self.name()).cloned().map(Route::AsStored),
            Value::Class(_)
                if let Some(member) = vm.class_of(owner).member(self.name)
                    && member.peek().hides_fields() =>
            {
                Some(member).filter(is_direct).map(Route::of_other_member)
            }
            Value::Class(class) => class.member(self.name).filter(is_direct).map(Route::of_class_member),
            _ => {
                let class = vm.class_of(owner);
                let member = class.member(self.name);
                let is_hidden = member.as_ref().is_some_and(|member| member.peek().hides_fields());
                match vm.shapes.position(shape, self.name) {
                    _ if class.is(&SUPER) => None,
                    Some(position) if !is_hidden => return self.remember_field(shape, position, shape),
                    _ => member.filter(is_direct).map(Route::of_member),
                }
            }
        };
        self.remember(owner, shape, route.unwrap_or_default());
    }

    /// Sets the attribute if its position is known, and otherwise gives the value back.
    #[inline(always)]
    pub fn set_known_field(&self, owner: &Value, value: Value) -> Option<Value> {
        let Value::Instance(instance) = owner else { return Some(value) };
        let Some(Field { position, shape_after, .. }) = self.recall_field(instance.shape()) else { return Some(value) };
        set_field(instance, position, shape_after, value);
        None
    }

    #[inline(always)]
    pub fn set(&self, vm: &mut Vm, owner: &Value, value: Value) -> Result<()> {
        self.set_known_field(owner, value).map_or(Ok(()), |value| self.set_otherwise(vm, owner, value))
    }

    #[inline(never)]
    pub fn set_otherwise(&self, vm: &mut Vm, owner: &Value, value: Value) -> Result<()> {
        let before = shape_of(owner);
        let Value::Instance(instance) = owner else { return vm.set_attribute_by(owner, self.wanted(), value) };
        match self.recall(before, |route| Some(route.clone())) {
            Some(Route::Field(position, shape_after)) => {
                set_field(instance, position, shape_after, value);
                return Ok(());
            }
            Some(Route::Accessor(setter)) if let Some(setter) = setter.upgrade() => {
                return vm.call(&Value::Function(setter), &Held::new([owner.clone(), value])).map(Value::discard);
            }
            _ => {}
        }
        let property = instance.class().lookup_name(self.name).filter(Value::is_property);
        let is_direct = !owner.is_protected() && !owner.defines(Special::SetAttr);
        let is_plain = is_direct && property.is_none();
        if is_plain && let Some(dict) = instance.as_dict().filter(|_| instance.class().slots.is_none()) {
            return dict.set(vm, Value::Str(self.text.clone()), value);
        }
        if is_direct
            && before != ShapeId::NONE
            && let Some(Descriptor::Property([_, Value::Function(setter), ..])) =
                property.as_ref().and_then(Descriptor::of).as_deref()
        {
            self.remember(owner, before, Route::Accessor(Rc::downgrade(setter)));
        }
        vm.set_attribute_by(owner, self.wanted(), value)?;
        if let Some(position) = vm.shapes.position(instance.shape(), self.name).filter(|_| is_plain) {
            self.remember_field(before, position, instance.shape());
        }
        Ok(())
    }
}

impl Vm {
    /// `get_attribute_by`, through one cache for each name, as for `getattr`.
    pub fn get_attribute_often(&mut self, owner: &Value, wanted: Wanted) -> Result<Value> {
        let (Some(name), Value::Instance(_)) = (wanted.name, owner) else {
            return self.get_attribute_by(owner, wanted);
        };
        let start = || AttributeCache { is_shared: true, ..AttributeCache::new(wanted.text) }.into();
        self.attribute_caches.entry(name).or_insert_with(start).clone().get(self, owner)
    }
}

impl Route {
    /// Replacing a property starts a new epoch, so what it holds can be remembered.
    fn of_member(member: Rc<Variable>) -> Self {
        let descriptor = Descriptor::of(&member.peek());
        match descriptor.as_deref() {
            Some(Descriptor::Property([Value::Function(getter), ..])) => Self::Accessor(Rc::downgrade(getter)),
            Some(Descriptor::TupleField(position)) => Self::TupleField(*position),
            Some(Descriptor::StaticMethod(function)) => Self::AsStored(Variable::new(function.clone())),
            _ if let Value::Function(function) = member.get() => Self::Method(Rc::downgrade(&function)),
            _ if member.peek().is_plain_data() => Self::AsStored(member),
            _ => Self::of_other_member(member),
        }
    }

    fn of_other_member(member: Rc<Variable>) -> Self {
        match member.get() {
            Value::Builtin(getter @ Builtin { role: Role::Property, .. }) => Self::Getter(getter),
            _ => Self::Member(member),
        }
    }

    /// Only a descriptor needs binding there, and adding or replacing one starts a new epoch.
    fn of_class_member(member: Rc<Variable>) -> Self {
        let value = member.get();
        match Descriptor::of(&value).as_deref() {
            Some(Descriptor::StaticMethod(function)) => Self::AsStored(Variable::new(function.clone())),
            Some(Descriptor::ClassMethod(Value::Function(function))) => Self::Method(Rc::downgrade(function)),
            _ if value.is_plain_method() || value.is_plain_data() => Self::AsStored(member),
            _ => Self::OfClass(member),
        }
    }
}

impl Variable {
    #[inline(always)]
    fn as_builtin_method(&self) -> Option<&'static Builtin> {
        if let Value::Builtin(builtin @ Builtin { role: Role::Method, .. }) = *self.peek() {
            Some(builtin)
        } else {
            None
        }
    }
}
