//! Reading, setting and deleting attributes.

use std::collections::BTreeSet;
use std::rc::Rc;

use compact_str::CompactString;

use crate::interpreter::prelude::*;
use crate::interpreter::types::descriptor::{self, Descriptor};
use crate::interpreter::types::super_object::Super;
use crate::lacking::{Lack, is_listed};

impl Value {
    /// Whether, as a member of a class, it is called with the receiver as its first argument.
    #[inline(always)]
    pub fn is_plain_method(&self) -> bool {
        match self {
            Self::Function(_) => true,
            Self::Builtin(builtin) => builtin.role == Role::Method,
            _ => false,
        }
    }

    /// Whether, as a member of a class, it is read just as it is stored.
    #[inline]
    pub fn is_plain_data(&self) -> bool {
        match self {
            Self::Function(_) | Self::Builtin(_) => false,
            Self::Instance(instance) => !instance.has_payload() && !instance.class().defines(Special::Get),
            _ => true,
        }
    }

    /// Whether, as a member of a class, it takes over setting and deleting the attribute.
    #[inline]
    pub fn is_property(&self) -> bool {
        match self {
            Self::Builtin(builtin) => builtin.role == Role::Property,
            _ => self.defines(Special::Set) || self.defines(Special::Delete),
        }
    }

    /// Whether, as a member of a class, it is read in place of the instance's own attribute.
    pub fn hides_fields(&self) -> bool {
        self.is_property() && (self.own_class().is_none() || self.defines(Special::Get))
    }
}

impl Vm {
    pub fn get_attribute(&mut self, owner: &Value, name: &str) -> Result<Value> {
        self.get_attribute_by(owner, name.into())
    }

    pub fn get_attribute_by(&mut self, owner: &Value, wanted: Wanted) -> Result<Value> {
        self.look_up_attribute(owner, wanted)?.ok_or_else(|| no_attribute(owner, wanted.text))
    }

    /// As `get_attribute`, but an `AttributeError` becomes `None`.
    pub fn find_attribute(&mut self, owner: &Value, name: &str) -> Result<Option<Value>> {
        self.find_attribute_by(owner, name.into())
    }

    pub fn find_attribute_by(&mut self, owner: &Value, wanted: Wanted) -> Result<Option<Value>> {
        match self.look_up_attribute(owner, wanted) {
            Err(error) if error.is_a(&exception::ATTRIBUTE_ERROR) => Ok(None),
            other => other,
        }
    }

    #[inline(always)]
    fn look_up_attribute(&mut self, owner: &Value, wanted: Wanted) -> Result<Option<Value>> {
        // Most are fields or methods.
        if let (Value::Instance(instance), Some(name)) = (owner, wanted.name)
            && instance.shape() != ShapeId::NONE
        {
            match (self.shapes.position(instance.shape(), name), instance.class().lookup_name(name)) {
                (Some(position), member) if member.as_ref().is_none_or(|member| !member.hides_fields()) => {
                    return Ok(Some(instance.field_at(position)));
                }
                (None, Some(method @ Value::Function(_))) => return Ok(Some(Value::method(owner.clone(), method))),
                _ if instance.has_payload() || owner.defines(Special::GetAttr) => {}
                (None, None) => return self.refuse_if_lacking(owner, wanted.text).map(|()| None),
                (None, Some(member)) => return self.bind_member(member, Some(owner), instance.class()).map(Some),
                _ => {}
            }
        }
        self.look_up_any_attribute(owner, wanted)
    }

    fn look_up_any_attribute(&mut self, owner: &Value, wanted: Wanted) -> Result<Option<Value>> {
        self.check_stack()?;
        let name = wanted.text;
        let found = match owner {
            Value::Class(class) => self.class_attribute(owner, class, wanted),
            Value::Module(module) if let Some(value) = self.module_member(module, name)? => return Ok(Some(value)),
            Value::Instance(_) if let Some(proxy) = owner.payload::<Super>() => proxy.attribute(self, name),
            _ => self.object_attribute(owner, wanted),
        };
        match &found {
            Ok(Some(_)) => return found,
            Err(error) if !error.is_a(&exception::ATTRIBUTE_ERROR) => return found,
            Ok(None) => self.refuse_if_lacking(owner, name)?,
            Err(_) => {}
        }
        match owner.special(Special::GetAttr) {
            Some(fallback) => self.call_member(fallback, owner, &[name.into()], &[]).map(Some),
            None => found,
        }
    }

    fn object_attribute(&mut self, owner: &Value, wanted: Wanted) -> Result<Option<Value>> {
        let class = self.class_of(owner);
        let wanted @ Wanted { text: name, name: known } = wanted.found();
        let member = known.and_then(|name| class.lookup_name(name));
        if !member.as_ref().is_some_and(Value::hides_fields) {
            let own = match owner {
                Value::Instance(instance) => instance.field_by(&self.shapes, wanted),
                Value::Function(function) => function.attributes.get().and_then(|dict| dict.get_str(name)),
                Value::Method(method) if member.is_none() => self.find_attribute(&method.function, name)?,
                _ => None,
            };
            if own.is_some() {
                return Ok(own);
            }
        }
        member.map(|member| self.bind_member(member, Some(owner), &class)).transpose()
    }

    fn class_attribute(&mut self, owner: &Value, class: &Rc<Class>, wanted: Wanted) -> Result<Option<Value>> {
        let of_classes = self.class_of(owner);
        let Some(name) = wanted.find() else { return Ok(None) };
        let common = of_classes.lookup_name(name);
        if !common.as_ref().is_some_and(Value::hides_fields)
            && let Some(member) = class.lookup_name(name)
        {
            return self.bind_member(member, None, class).map(Some);
        }
        common.map(|member| self.bind_member(member, Some(owner), &of_classes)).transpose()
    }

    /// What a member of `class` gives when it is read through `receiver`, or through the class itself.
    pub fn bind_member(&mut self, member: Value, receiver: Option<&Value>, class: &Rc<Class>) -> Result<Value> {
        Ok(match (&member, receiver) {
            (Value::Builtin(builtin), _) if builtin.role == Role::ClassMethod => {
                Value::method(Value::Class(class.clone()), member)
            }
            (Value::Builtin(builtin), Some(receiver)) if builtin.role == Role::Property => {
                self.check_stack()?;
                self.call_builtin(builtin, std::slice::from_ref(receiver), &[])?
            }
            (_, Some(receiver)) if member.is_plain_method() => Value::method(receiver.clone(), member),
            (Value::Instance(instance), Some(receiver)) if instance.class().native.binds => {
                Value::method(receiver.clone(), member)
            }
            _ if let Some(descriptor) = Descriptor::of(&member) => {
                descriptor.get(self, receiver, class)?.unwrap_or(member)
            }
            _ if let Some(get) = member.special(Special::Get) => {
                let arguments = [receiver.cloned().into(), Value::Class(class.clone())];
                self.nested("while calling a Python object", |vm| vm.call_member(get, &member, &arguments, &[]))?
            }
            _ => member,
        })
    }

    /// A member that CPython has and we lack is unsupported, so that it never looks like the student's mistake.
    pub(in crate::interpreter) fn refuse_if_lacking(&mut self, owner: &Value, name: &str) -> Result<()> {
        if let Value::Module(module) = owner
            && let Some(lack) = self.lack_in_module(module, name)
        {
            return Err(lack.into());
        }
        let own_class = self.class_of(owner);
        let as_class = if let Value::Class(class) = owner { Some(&**class) } else { None };
        if as_class.is_some_and(|class| class.slots.is_some() && class.allows_attribute(name)) {
            return Err(
                unsupported(format!("Reading the slot `{name}` from its class")).help("Read it from an object.")
            );
        }
        let mut classes = as_class.into_iter().chain([&*own_class]).flat_map(Class::lineage);
        let lacks = |class: &&Class| match class.is_native {
            // All that `object` lacks is special, and most searches come this far.
            true if class.bases.is_empty() && !name.starts_with('_') => false,
            true => is_listed(class.native.lacks, name),
            // A class in our own Python lists them itself.
            false if !class.is_protected.get() => false,
            false => class
                .own_member("__lacks__")
                .map(|listed| listed.get())
                .is_some_and(|listed| listed.as_str().is_some_and(|listed| is_listed(listed, name))),
        };
        match classes.find(lacks) {
            Some(class) => Err(Lack::member(&class.name, name).into()),
            None => Ok(()),
        }
    }

    pub fn set_attribute(&mut self, owner: &Value, name: &str, value: Value) -> Result<()> {
        self.set_attribute_by(owner, name.into(), value)
    }

    pub fn set_attribute_by(&mut self, owner: &Value, wanted: Wanted, value: Value) -> Result<()> {
        match owner.special(Special::SetAttr) {
            Some(custom) => self.call_member(custom, owner, &[wanted.text.into(), value], &[]).map(drop),
            None => self.change_attribute(owner, wanted, Some(value)),
        }
    }

    pub fn delete_attribute(&mut self, owner: &Value, wanted: Wanted) -> Result<()> {
        match owner.special(Special::DelAttr) {
            Some(custom) => self.call_member(custom, owner, &[wanted.text.into()], &[]).map(drop),
            None => self.change_attribute(owner, wanted, None),
        }
    }

    /// Sets an attribute, or deletes it if `value` is `None`, without asking `__setattr__` or `__delattr__`.
    pub fn change_attribute(&mut self, owner: &Value, wanted: Wanted, value: Option<Value>) -> Result<()> {
        let class = self.class_of(owner);
        let wanted @ Wanted { text: name, name: known } = wanted.found();
        if owner.is_protected() {
            self.require_trust(|| format!("change `{name}` of the test machinery"))?;
        }
        let member = known.and_then(|name| class.lookup_name(name));
        if let Value::Class(class) = owner
            && !member.as_ref().is_some_and(|member| member.own_class().is_some() && member.is_property())
        {
            let is_inbuilt = name != "__module__" && member.is_some_and(|member| member.is_property());
            return self.change_class_attribute(class, name, value, is_inbuilt);
        }
        if let Some(property) = member.as_ref().filter(|member| member.is_property()) {
            return descriptor::change(self, property, owner, name, value);
        }
        let existed = match (owner, value) {
            (Value::Instance(instance), Some(value)) if class.allows_attribute(name) => {
                instance.set_field_by(&mut self.shapes, wanted, value);
                true
            }
            (Value::Instance(instance), None) if class.allows_attribute(name) => {
                instance.remove_field(&self.shapes, wanted)
            }
            (Value::Function(function), value) => {
                let attributes = function.attributes.get_or_init(Dict::new);
                value.map(|value| attributes.set_str(name, value)).is_some() || attributes.remove_str(name).is_some()
            }
            (Value::Module(module), value) => {
                let existed = value.is_some() || module.get(name).is_some();
                module.set(name, value.unwrap_or_default());
                existed
            }
            (Value::Method(_), _) if member.is_none() => {
                return Err(no_room_for_attribute(owner, name));
            }
            (Value::Builtin(builtin), _) if builtin.is_def => {
                return Err(unsupported(format!("Adding an attribute to `{}`", builtin.qualified_name)));
            }
            _ if member.is_some() => {
                return Err(attribute_error(format!("'{}' object attribute '{name}' is read-only", owner.type_name())));
            }
            _ if class.defines(Special::SetAttr) => false,
            _ => return self.refuse_if_lacking(owner, name).and(Err(no_room_for_attribute(owner, name))),
        };
        let has_slot = |class: &Class| class.slots.iter().flatten().any(|slot| slot == name);
        match existed {
            true => Ok(()),
            false if member.is_none() && class.lineage().any(has_slot) => Err(attribute_error(name)),
            false => Err(no_attribute(owner, name)),
        }
    }

    fn change_class_attribute(
        &mut self,
        class: &Rc<Class>,
        name: &str,
        value: Option<Value>,
        is_inbuilt: bool,
    ) -> Result<()> {
        if class.is_native && !class.native.mutable {
            // Only CPython's classes in C are immutable. Its messages name those with their module, unless built in.
            if class.native.module != "builtins" && !class.native.name.contains('.') {
                return Err(unsupported(format!("Changing the class `{}`", class.name)));
            }
            return Err(type_error(format!(
                "cannot set '{name}' attribute of immutable type '{}'",
                class.message_name()
            )));
        }
        if is_inbuilt || Lack::special_method(name).is_some() {
            return Err(unsupported(format!("Changing a class's `{name}`")));
        }
        if name == "__abstractmethods__" {
            class.is_abstract.set(value.as_ref().map_or(Ok(false), |names| self.truth(names))?);
        }
        let is_remembered = |member: &Value| match member {
            Value::Builtin(_) => true,
            Value::Function(function) => Rc::weak_count(function) > 0,
            _ => member.is_property() || member.defines(Special::Get),
        };
        let is_same_kind = |new: &Value, old: &Value| {
            !is_remembered(new) && !is_remembered(old) && new.is_plain_data() == old.is_plain_data()
        };
        let old = class.own_member(name);
        match (&old, value) {
            // Caches hold the variable and know its kind, so a counter such as `Shape.made += 1` outdates none of them.
            (Some(member), Some(value)) if is_same_kind(&value, &member.peek()) => {
                member.set(value);
                return Ok(());
            }
            (_, Some(value)) => class.define(name, value),
            (_, None) if class.remove(name) => {}
            (_, None) => return Err(no_attribute(&Value::Class(class.clone()), name)),
        }
        Class::start_new_epoch();
        // An outdated cache may still hold it.
        old.inspect(|old| old.set(Value::Unset));
        Ok(())
    }

    /// What `dir` lists.
    pub fn attribute_names(&mut self, owner: &Value) -> BTreeSet<CompactString> {
        let class = match owner {
            Value::Module(module) => {
                // If a limit stops that, the next step meets it too.
                self.run_python_of(module).ok();
                return module.members().into_iter().map(|(name, _)| name).collect();
            }
            Value::Class(class) => class.clone(),
            _ => owner.payload::<Super>().map_or_else(|| self.class_of(owner), |proxy| proxy.receiver_class.clone()),
        };
        let mut members: Vec<_> = class.lineage().flat_map(Class::own_members).collect();
        if let Value::Instance(instance) = owner {
            members.extend(instance.fields(&self.shapes));
        }
        members.into_iter().map(|(name, _)| name).collect()
    }
}

impl Value {
    /// Whether only trusted code may change it.
    pub fn is_protected(&self) -> bool {
        let guards = |class: &Class| class.is_native && class.native.protected;
        match self {
            Self::Module(module) => module.native.is_some_and(|native| native.protected),
            Self::Class(class) => guards(class) || class.is_protected.get(),
            _ => self.own_class().is_some_and(|class| guards(class)),
        }
    }
}

#[cold]
fn no_room_for_attribute(owner: &Value, name: &str) -> Error {
    let class = owner.type_name();
    attribute_error(format!("'{class}' object has no attribute '{name}' and no __dict__ for setting new attributes"))
        .clue(Clue::UnknownAttribute { owner: owner.clone(), name: name.into() })
}

#[cold]
fn no_attribute(owner: &Value, name: &str) -> Error {
    let clue = Clue::UnknownAttribute { owner: owner.clone(), name: name.into() };
    let subject = match owner {
        Value::Class(class) => format!("type object '{}'", class.message_name()),
        Value::Module(module) if module.is_loading.get() => {
            let cause = "(most likely due to a circular import)";
            let file = module.file_name.as_deref().unwrap_or_default();
            return attribute_error(format!(
                "partially initialized module '{}' from '{file}' has no attribute '{name}' {cause}",
                module.name
            ))
            .clue(clue);
        }
        Value::Module(module) => format!("module '{}'", module.name),
        Value::Method(method) if matches!(method.function, Value::Function(_)) => "'function' object".to_owned(),
        _ => format!("'{}' object", owner.type_name()),
    };
    attribute_error(format!("{subject} has no attribute '{name}'")).clue(clue)
}
