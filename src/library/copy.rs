//! `copy`: shallow and deep copies.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::collections::default_dict::DEFAULT_DICT;
use super::collections::deque::DEQUE;
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "copy",
    functions: &[&[
        builtin("def copy(x)", copy),
        builtin("def deepcopy(x, memo=, _nil=)", deepcopy),
        builtin("def replace(obj, /, **changes)", replace),
    ]],
    lacks: "Error dispatch_table error",
    ..NativeModule::EMPTY
};

fn replace(vm: &mut Vm, args: &Args) -> Result<Value> {
    match vm.class_of(&args[0]).lookup("__replace__") {
        Some(method) => vm.call_member(method, &args[0], &[], args.keywords),
        None => Err(type_error(format!("replace() does not support {} objects", args[0].type_name()))),
    }
}

fn copy(vm: &mut Vm, args: &Args) -> Result<Value> {
    let original = &args[0];
    if let Some(copy) = vm.call_special(original, Special::Copy, &[])? {
        return Ok(copy);
    }
    match original {
        Value::List(_) | Value::Dict(_) | Value::Set(_) => vm.call_method(original, "copy", &[]),
        Value::Instance(instance) => rebuild(vm, instance, None),
        _ => unchanging(original),
    }
}

/// A value that has no parts to copy is its own copy.
fn unchanging(value: &Value) -> Result<Value> {
    match value {
        Value::Module(_) => Err(type_error("cannot pickle 'module' object")),
        Value::Generator(_) => Err(type_error("cannot pickle 'generator' object")),
        Value::Iterator(_) => Err(unsupported("Copying an iterator")),
        _ => Ok(value.clone()),
    }
}

/// Makes the object anew as `pickle` would: through its class, then its attributes, then its items.
fn rebuild(vm: &mut Vm, instance: &Rc<Instance>, copier: Option<&Copier>) -> Result<Value> {
    let original = Value::Instance(instance.clone());
    let part = |vm: &mut Vm, value: Value| copier.map_or(Ok(value.clone()), |copier| copier.copy(vm, &value));
    let (maker, arguments) = recipe(vm, instance)?;
    let arguments = arguments.into_iter().map(|argument| part(vm, argument)).collect::<Result<Vec<_>>>()?;
    let copy = vm.call(&maker, &arguments)?;
    let Value::Instance(made) = &copy else { return Err(cannot_copy(&original)) };
    copier.map(|copier| copier.remember(vm, &original, copy.clone())).transpose()?;
    let fields = instance.fields(&vm.shapes);
    if !fields.is_empty() && made_up(vm, &copy, "__setstate__")?.is_some() {
        return Err(cannot_copy(&original));
    }
    for (name, value) in fields {
        let value = part(vm, value)?;
        made.set_field(&mut vm.shapes, &name, value);
    }
    match original.base() {
        Value::List(_) => {
            for item in vm.collect(&original)? {
                part(vm, item).and_then(|item| vm.call_method(&copy, "append", &[item]))?;
            }
        }
        Value::Dict(_) => {
            for (key, value) in vm.mapping_items(&original)? {
                let (key, value) = (part(vm, key)?, part(vm, value)?);
                vm.set_item(&copy, key, value)?;
            }
        }
        _ => {}
    }
    Ok(copy)
}

/// Python asks the object for these hooks, and a `__getattr__` often fails when it is asked.
fn made_up(vm: &mut Vm, object: &Value, hook: &str) -> Result<Option<Value>> {
    if object.defines(Special::GetAttr) { vm.find_attribute(object, hook) } else { Ok(None) }
}

/// What to call, and with what, for an object like this one that has no attributes yet.
fn recipe(vm: &mut Vm, instance: &Rc<Instance>) -> Result<(Value, Vec<Value>)> {
    let (class, original) = (Value::Class(instance.class().clone()), Value::Instance(instance.clone()));
    if instance.class().derives_from(&exception::BASE_EXCEPTION) {
        let mut arguments = vm.get_attribute(&original, "args").and_then(|arguments| vm.collect(&arguments))?;
        if arguments.len() == 2 && instance.class().derives_from(&exception::OS_ERROR) {
            let files =
                [vm.get_attribute(&original, "filename")?, Value::None, vm.get_attribute(&original, "filename2")?];
            let count = if files[0].is_none() {
                0
            } else if files[2].is_none() {
                1
            } else {
                3
            };
            arguments.extend_from_slice(&files[..count]);
        }
        Ok((class, arguments))
    } else if instance.class().derives_from(&DEFAULT_DICT) {
        Ok((class, vec![vm.get_attribute(&original, "default_factory")?]))
    } else if let Value::Set(_) = original.base() {
        Ok((class, vec![Value::list(vm.collect(&original)?)]))
    } else if instance.has_payload() || (instance.base().is_none() && !instance.class().native.subclassable) {
        Err(cannot_copy(&original))
    } else {
        let more = match instance.class().lookup("__getnewargs__") {
            Some(method) => vm.call_member(method, &original, &[], &[]).and_then(|more| vm.collect(&more))?,
            None => Vec::new(),
        };
        Ok((vm.get_attribute(&class, "__new__")?, [vec![class], more].concat()))
    }
}

fn cannot_copy(original: &Value) -> Error {
    unsupported(format!("Copying `{}` objects", original.type_name()))
}

fn deepcopy(vm: &mut Vm, args: &Args) -> Result<Value> {
    let memo = if args.some(1).is_some() { args.dict(1)?.clone() } else { Dict::new() };
    let containers = memo
        .get_str(CONTAINERS_KEY)
        .and_then(|kept| kept.payload::<Rc<Copies>>())
        .map(Rc::unwrap_or_clone)
        .unwrap_or_default();
    Copier { memo, containers }.copy(vm, &args[0])
}

/// The original and the copy, by the original's address.
type Copies = RefCell<FxHashMap<usize, (Value, Value)>>;

impl Holder for FxHashMap<usize, (Value, Value)> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.values().for_each(|pair| pair.visit(visitor));
    }
}

/// Where the memo carries `Copier::containers` through a `__deepcopy__` method.
const CONTAINERS_KEY: &str = "containers";
static CONTAINERS: NativeType = NativeType { name: "containers", module: "copy", ..NativeType::SEALED };

/// One deep copy, in which each object is copied once.
struct Copier {
    /// The copies of instances by `id`, as `__deepcopy__` methods expect them.
    memo: Rc<Dict>,
    /// Asking for the `id` of a built-in container would keep it alive for good, so those are kept apart.
    containers: Rc<Copies>,
}

impl Copier {
    fn copy(&self, vm: &mut Vm, original: &Value) -> Result<Value> {
        use Value::{Dict, Instance, List, Method, Set, Tuple};
        if !matches!(original, List(_) | Tuple(_) | Dict(_) | Set(_) | Instance(_) | Method(_)) {
            return unchanging(original);
        }
        match self.recall(vm, original)? {
            Some(copy) => Ok(copy),
            None => vm.nested("", |vm| self.copy_afresh(vm, original)),
        }
    }

    fn recall(&self, vm: &mut Vm, original: &Value) -> Result<Option<Value>> {
        if matches!(original, Value::Instance(_)) || vm.has_given_id(original) {
            let id = vm.id(original).into();
            if let Some(copy) = self.memo.get(vm, &id)? {
                return Ok(Some(copy));
            }
        }
        Ok(self.containers.borrow().get(&original.address()).map(|(_, copy)| copy.clone()))
    }

    fn remember(&self, vm: &mut Vm, original: &Value, copy: Value) -> Result<Value> {
        if let Value::Instance(_) = original {
            let id = vm.id(original).into();
            self.memo.set(vm, id, copy.clone())?;
        } else {
            self.containers.borrow_mut().insert(original.address(), (original.clone(), copy.clone()));
        }
        Ok(copy)
    }

    /// A container is remembered while it is still empty, since it may hold itself.
    fn copy_afresh(&self, vm: &mut Vm, original: &Value) -> Result<Value> {
        match original {
            Value::List(list) => {
                vm.reserve_items(list.len())?;
                let items = List::new(Vec::with_capacity(list.len()));
                let copy = self.remember(vm, original, Value::List(items.clone()))?;
                (0..)
                    .map_while(|at| list.get(at))
                    .try_for_each(|item| self.copy(vm, &item).map(|item| items.push(item)))?;
                Ok(copy)
            }
            Value::Dict(dict) => self.copy_dict(vm, original, dict),
            Value::Tuple(items) => self.copy_tuple(vm, original, items),
            Value::Set(set) => {
                let copy = Set::new(set.frozen);
                set.keys().try_for_each(|key| self.copy(vm, &key).and_then(|key| copy.add(vm, key)))?;
                self.remember(vm, original, Value::Set(copy))
            }
            Value::Method(method) if matches!(method.function, Value::Builtin(_)) => Ok(original.clone()),
            Value::Method(method) => Ok(Value::method(self.copy(vm, &method.receiver)?, method.function.clone())),
            Value::Instance(instance) if instance.class().is(&DEQUE) => {
                let copy = vm.call_method(original, "copy", &[]).and_then(|copy| self.remember(vm, original, copy))?;
                for (at, item) in vm.collect(original)?.iter().enumerate() {
                    self.copy(vm, item).and_then(|item| vm.set_item(&copy, at.into(), item))?;
                }
                Ok(copy)
            }
            Value::Instance(instance) => self.copy_instance(vm, original, instance),
            _ => unchanging(original),
        }
    }

    fn copy_dict(&self, vm: &mut Vm, original: &Value, dict: &Dict) -> Result<Value> {
        let entries = Dict::new();
        let copy = self.remember(vm, original, Value::Dict(entries.clone()))?;
        for (key, value) in dict.entries() {
            let (value, key) = (self.copy(vm, &value)?, self.copy(vm, &key)?);
            entries.set(vm, key, value)?;
        }
        Ok(copy)
    }

    fn copy_tuple(&self, vm: &mut Vm, original: &Value, items: &Tuple) -> Result<Value> {
        let copies = items.iter().map(|item| self.copy(vm, item)).collect::<Result<Vec<_>>>()?;
        // One of the items may have led back to this tuple.
        if let Some(copy) = self.recall(vm, original)? {
            return Ok(copy);
        }
        let is_unchanged = copies.iter().zip(items.iter()).all(|(copy, item)| copy.is(item));
        let copy = if is_unchanged { original.clone() } else { Value::tuple(copies) };
        self.remember(vm, original, copy)
    }

    fn copy_instance(&self, vm: &mut Vm, original: &Value, instance: &Rc<Instance>) -> Result<Value> {
        if let Some(custom) = instance.class().special(Special::DeepCopy) {
            self.memo.set_str(CONTAINERS_KEY, vm.new_object(&CONTAINERS, self.containers.clone()));
            let copy = vm.call_member(custom, original, &[Value::Dict(self.memo.clone())], &[])?;
            return self.remember(vm, original, copy);
        } else if made_up(vm, original, "__deepcopy__")?.is_some_and(|hook| !hook.is_none()) {
            return Err(cannot_copy(original));
        }
        rebuild(vm, instance, Some(self))
    }
}
