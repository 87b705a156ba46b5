//! Classes, native and the program's own alike.

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::rc::{Rc, Weak};

use compact_str::CompactString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::heap::{drop_contents, push_weak};
use super::special::SpecialSlots;
use super::{Dict, Holder, Name, NativeType, ShapeId, Shapes, Value, Variable, Visitor};

thread_local! {
    static EPOCH: Cell<u64> = const { Cell::new(0) };
}

pub(crate) struct Class {
    pub name: CompactString,
    pub qualified_name: CompactString,
    pub bases: Vec<Rc<Class>>,
    /// The method resolution order, without the class itself.
    pub ancestors: Vec<Rc<Class>>,
    /// The native type that this class is, or else the nearest that it derives from.
    pub native: &'static NativeType,
    pub is_native: bool,
    /// `None` stands for `type`. Only our own Python defines others.
    pub metaclass: Option<Rc<Class>>,
    /// The shape of a new instance.
    pub empty_shape: ShapeId,
    /// Stands for the class object itself in attribute caches.
    pub own_shape: ShapeId,
    /// The number behind `id` and `hash`, or 0 until one of them is asked for.
    pub(in crate::interpreter) serial: Cell<u32>,
    /// The only attributes that instances may have, if `__slots__` or the native type restricts them.
    pub slots: Option<Vec<CompactString>>,
    /// The most fields that an instance has had, so that new ones make room once.
    pub(in crate::interpreter) field_count: Cell<u32>,
    /// Whether its `__abstractmethods__` names any.
    pub(in crate::interpreter) is_abstract: Cell<bool>,
    /// One of our own Python's, which untrusted code may not change. Only such a class has a `__lacks__` that counts.
    pub(in crate::interpreter) is_protected: Cell<bool>,
    /// Those that were made by programs, oldest first.
    subclasses: RefCell<Vec<Weak<Class>>>,
    pub(super) specials: SpecialSlots,
    members: RefCell<IndexMap<Name, Rc<Variable>, FxBuildHasher>>,
    /// Has the `filter_bit` of each member, so that most classes in a lineage need no search.
    member_filter: [Cell<u64>; 4],
}

/// What a `class` statement hands over once its body has run.
pub(crate) struct ClassDefinition {
    pub name: CompactString,
    pub qualified_name: CompactString,
    pub bases: Vec<Value>,
    pub namespace: Rc<Dict>,
}

impl ClassDefinition {
    /// As for a `class` statement at the top of `module`, with an empty body.
    pub fn new(module: &str, name: &str, bases: Vec<Value>) -> Self {
        let namespace = Dict::new();
        namespace.set_str("__module__", module.into());
        Self { name: name.into(), qualified_name: name.into(), bases, namespace }
    }
}

impl Class {
    /// The class for a native type, with no members yet. That of a program starts as one, and changes what differs.
    pub(in crate::interpreter) fn new(
        shapes: &mut Shapes,
        native: &'static NativeType,
        bases: Vec<Rc<Class>>,
        ancestors: Vec<Rc<Class>>,
    ) -> Self {
        Self {
            name: native.short_name().into(),
            qualified_name: native.short_name().into(),
            bases,
            ancestors,
            native,
            is_native: true,
            metaclass: None,
            empty_shape: shapes.fresh(),
            own_shape: shapes.mark(),
            serial: Cell::new(0),
            slots: (!native.open).then(Vec::new),
            field_count: Cell::new(0),
            is_abstract: Cell::new(false),
            is_protected: Cell::new(false),
            subclasses: RefCell::default(),
            specials: SpecialSlots::default(),
            members: RefCell::default(),
            member_filter: Default::default(),
        }
    }

    /// Goes up when any class of this run changes in a way that outdates what has been remembered about members.
    /// Its lower half is free, for a shape.
    #[inline(always)]
    pub(in crate::interpreter) fn epoch() -> u64 {
        EPOCH.get()
    }

    pub(in crate::interpreter) fn start_new_epoch() {
        EPOCH.set(EPOCH.get().wrapping_add(1 << 32));
    }

    /// The method resolution order.
    pub fn lineage(&self) -> impl Iterator<Item = &Class> {
        std::iter::once(self).chain(self.ancestors.iter().map(|ancestor| &**ancestor))
    }

    /// The `lineage`, to keep.
    pub fn with_ancestors(self: &Rc<Self>) -> impl Iterator<Item = Rc<Self>> {
        std::iter::once(self).chain(&self.ancestors).cloned()
    }

    pub fn is_subclass_of(&self, other: &Class) -> bool {
        self.lineage().any(|class| std::ptr::eq(class, other))
    }

    pub fn derives_from(&self, native: &NativeType) -> bool {
        self.lineage().any(|class| class.is(native))
    }

    /// Its declaration, if it is written in Rust itself and is no program's subclass.
    #[inline(always)]
    pub fn as_native(&self) -> Option<&'static NativeType> {
        self.is_native.then_some(self.native)
    }

    pub fn is(&self, native: &NativeType) -> bool {
        self.is_native && std::ptr::eq(self.native, native)
    }

    /// Whether it is `list`, `int` or another type that `ops` knows by itself.
    pub fn is_basic(&self) -> bool {
        self.is_native && self.native.basic
    }

    pub fn own_member(&self, name: &str) -> Option<Rc<Variable>> {
        self.read_member(Name::known(name)?, Rc::clone)
    }

    #[inline(always)]
    fn read_member<T>(&self, name: Name, read: impl FnOnce(&Rc<Variable>) -> T) -> Option<T> {
        let (word, bit) = name.filter_bit();
        if self.member_filter[word].get() & bit == 0 { None } else { self.members.borrow().get(&name).map(read) }
    }

    pub fn member(&self, name: Name) -> Option<Rc<Variable>> {
        self.owner_and_member(name).map(|(_, member)| member)
    }

    /// The first class in the lineage that has this member.
    pub fn owner_and_member(&self, name: Name) -> Option<(&Class, Rc<Variable>)> {
        self.lineage().find_map(|class| Some((class, class.read_member(name, Rc::clone)?)))
    }

    /// A member of this class or an ancestor, as it is stored: not bound to anything.
    pub fn lookup(&self, name: &str) -> Option<Value> {
        self.lookup_name(Name::known(name)?)
    }

    #[inline]
    pub fn lookup_name(&self, name: Name) -> Option<Value> {
        self.own_value(name).or_else(|| self.ancestors.iter().find_map(|class| class.own_value(name)))
    }

    #[inline(always)]
    pub fn own_value(&self, name: Name) -> Option<Value> {
        self.read_member(name, |member| member.get())
    }

    /// The members defined in this class itself, in order.
    pub fn own_members(&self) -> Vec<(CompactString, Value)> {
        self.members.borrow().iter().map(|(name, member)| (name.text().as_str().into(), member.get())).collect()
    }

    /// Adds a member to a class that is still being made. Later changes go through `Vm::set_attribute`.
    pub fn define(&self, name: &str, value: Value) {
        let name = Name::new(name);
        let (word, bit) = name.filter_bit();
        self.member_filter[word].update(|bits| bits | bit);
        self.members.borrow_mut().insert(name, Variable::new(value));
    }

    /// Returns whether the member was there. A new epoch must follow.
    pub(in crate::interpreter) fn remove(&self, name: &str) -> bool {
        Name::known(name).and_then(|name| self.members.borrow_mut().shift_remove(&name)).is_some()
    }

    pub(in crate::interpreter) fn note_subclass(&self, subclass: &Rc<Class>) {
        push_weak(&mut self.subclasses.borrow_mut(), subclass);
    }

    pub fn subclasses(&self) -> Vec<Rc<Class>> {
        self.subclasses.borrow().iter().filter_map(Weak::upgrade).collect()
    }

    pub fn module_name(&self) -> CompactString {
        match self.own_member("__module__").map(|member| member.get()) {
            Some(Value::Str(name)) => name.as_str().into(),
            _ => self.native.module.into(),
        }
    }

    /// The name as `repr` shows it: after its module, unless it is a built-in.
    pub fn full_name(&self) -> String {
        match self.module_name().as_str() {
            "builtins" => self.qualified_name.to_string(),
            module => format!("{module}.{}", self.qualified_name),
        }
    }

    pub fn allows_attribute(&self, name: &str) -> bool {
        self.slots.as_ref().is_none_or(|slots| slots.iter().any(|slot| slot == name))
    }
}

impl Holder for Class {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.bases.visit(visitor);
        self.ancestors.visit(visitor);
        for (name, member) in self.members.borrow().iter() {
            name.visit(visitor);
            member.visit(visitor);
        }
        self.subclasses.borrow().len().visit(visitor);
        self.metaclass.visit(visitor);
        self.specials.visit(visitor);
    }
}

impl Drop for Class {
    fn drop(&mut self) {
        drop_contents((
            take(&mut self.bases),
            take(&mut self.ancestors),
            self.members.take(),
            self.specials.found.take(),
        ));
    }
}
