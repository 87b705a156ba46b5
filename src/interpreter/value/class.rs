//! Classes, native and the program's own alike.

use std::cell::{Cell, RefCell};
use std::mem::take;
use std::rc::Rc;

use compact_str::CompactString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::heap::drop_contents;
use super::{Dict, Holder, NativeType, ShapeId, Value, Variable, Visitor};
use crate::interpreter::ops::construct::Recipe;

thread_local! {
    static EPOCH: Cell<u32> = const { Cell::new(0) };
}

/// Where a class found the special methods that it has been asked for, by the address of each name.
#[derive(Default)]
pub(in crate::interpreter) struct Specials {
    epoch: u32,
    known: Vec<(usize, Option<Rc<Variable>>)>,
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
    /// The shape of a new instance.
    pub empty_shape: ShapeId,
    /// Stands for the class object itself in the caches at attribute sites.
    pub own_shape: ShapeId,
    /// The only attributes that instances may have, if `__slots__` or the native type restricts them.
    pub slots: Option<Vec<CompactString>>,
    /// The most fields that an instance has had, so that new ones make room once.
    pub(in crate::interpreter) field_count: Cell<u32>,
    pub(in crate::interpreter) specials: RefCell<Specials>,
    pub(in crate::interpreter) recipe: RefCell<Option<Recipe>>,
    pub(in crate::interpreter) members: RefCell<IndexMap<CompactString, Rc<Variable>, FxBuildHasher>>,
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
    /// Goes up when any class of this run changes in a way that outdates what has been remembered about members.
    #[inline(always)]
    pub(in crate::interpreter) fn epoch() -> u32 {
        EPOCH.get()
    }

    pub(in crate::interpreter) fn start_new_epoch() {
        EPOCH.set(EPOCH.get().wrapping_add(1));
    }

    /// A special method that the class has in place of the default behaviour.
    #[inline]
    pub fn special(&self, name: &'static str) -> Option<Value> {
        let specials = self.specials.borrow();
        match specials.known.iter().find(|(known, _)| *known == name.as_ptr().addr()) {
            Some((_, member)) if specials.epoch == Self::epoch() => member.as_ref().map(|member| member.get()),
            _ => {
                drop(specials);
                self.find_special(name)
            }
        }
    }

    #[cold]
    fn find_special(&self, name: &'static str) -> Option<Value> {
        let member = self.lineage().filter(|class| !class.holds_defaults()).find_map(|class| class.own_member(name));
        let mut specials = self.specials.borrow_mut();
        if std::mem::replace(&mut specials.epoch, Self::epoch()) != Self::epoch() {
            specials.known.clear();
        }
        specials.known.push((name.as_ptr().addr(), member.clone()));
        member.map(|member| member.get())
    }

    /// The method resolution order.
    pub fn lineage(&self) -> impl Iterator<Item = &Class> {
        std::iter::once(self).chain(self.ancestors.iter().map(|ancestor| &**ancestor))
    }

    pub fn is_subclass_of(&self, other: &Class) -> bool {
        self.lineage().any(|class| std::ptr::eq(class, other))
    }

    pub fn derives_from(&self, native: &NativeType) -> bool {
        self.lineage().any(|class| class.is(native))
    }

    pub fn is(&self, native: &NativeType) -> bool {
        self.is_native && std::ptr::eq(self.native, native)
    }

    pub fn own_member(&self, name: &str) -> Option<Rc<Variable>> {
        self.members.borrow().get(name).cloned()
    }

    pub fn member(&self, name: &str) -> Option<Rc<Variable>> {
        self.lineage().find_map(|class| class.own_member(name))
    }

    /// A member of this class or an ancestor, as it is stored: not bound to anything.
    pub fn lookup(&self, name: &str) -> Option<Value> {
        self.lineage().find_map(|class| class.members.borrow().get(name).map(|member| member.get()))
    }

    /// The members defined in this class itself, in order.
    pub fn own_members(&self) -> Vec<(CompactString, Value)> {
        self.members.borrow().iter().map(|(name, member)| (name.clone(), member.get())).collect()
    }

    /// Adds a member to a class that is still being made. Later changes go through `Vm::set_attribute`.
    pub fn define(&self, name: &str, value: Value) {
        self.members.borrow_mut().insert(name.into(), Variable::new(value));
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
        self.members.borrow().values().for_each(|member| member.visit(visitor));
        self.specials.borrow().known.visit(visitor);
        self.recipe.visit(visitor);
    }
}

impl Drop for Class {
    fn drop(&mut self) {
        drop_contents((
            take(&mut self.bases),
            take(&mut self.ancestors),
            self.members.take(),
            self.recipe.take(),
            self.specials.take(),
        ));
    }
}
