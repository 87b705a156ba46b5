//! `copy`: shallow and deep copies.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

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
    if let Some(copy) = vm.call_special(original, "__copy__", &[])? {
        return Ok(copy);
    }
    match original {
        Value::List(_) | Value::Dict(_) | Value::Set(_) => vm.call_method(original, "copy", &[]),
        Value::Tuple(items) if items.class().is_some() => {
            Ok(Value::Tuple(Tuple::of_class(items.class().cloned(), items.to_vec())))
        }
        Value::Instance(instance) => {
            let copy = blank(vm, instance)?;
            instance
                .fields(&vm.shapes)
                .into_iter()
                .for_each(|(name, value)| copy.set_field(&mut vm.shapes, &name, value));
            Ok(Value::Instance(copy))
        }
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

/// An object of the same class, which has no attributes yet.
fn blank(vm: &mut Vm, original: &Rc<Instance>) -> Result<Rc<Instance>> {
    let (class, as_value) = (Value::Class(original.class().clone()), Value::Instance(original.clone()));
    let made = if original.class().derives_from(&exception::BASE_EXCEPTION) {
        let arguments = vm.get_attribute(&as_value, "args").and_then(|arguments| vm.collect(&arguments))?;
        vm.call(&class, &arguments)?
    } else if original.has_payload() {
        Value::None
    } else if original.class().special("__new__").is_some() {
        vm.call_method(&class, "__new__", std::slice::from_ref(&class))?
    } else {
        return Ok(Instance::new(original.class().clone()));
    };
    if let Value::Instance(made) = made {
        Ok(made)
    } else {
        Err(unsupported(format!("Copying a `{}`", as_value.type_name())))
    }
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
        if let Value::Instance(_) = original {
            let id = vm.id(original).into();
            return self.memo.get(vm, &id);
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
        let entries = match dict.class().zip(dict.subclass_state()) {
            Some((class, state)) => Dict::of_class(class.clone(), state.borrow().clone()),
            None => Dict::new(),
        };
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
        let is_unchanged = items.class().is_none() && copies.iter().zip(items.iter()).all(|(copy, item)| copy.is(item));
        let copy =
            if is_unchanged { original.clone() } else { Value::Tuple(Tuple::of_class(items.class().cloned(), copies)) };
        self.remember(vm, original, copy)
    }

    fn copy_instance(&self, vm: &mut Vm, original: &Value, instance: &Rc<Instance>) -> Result<Value> {
        if let Some(custom) = instance.class().special("__deepcopy__") {
            let carrier = Instance::new(vm.class(&CONTAINERS));
            carrier.set_payload(self.containers.clone());
            self.memo.set_str(CONTAINERS_KEY, Value::Instance(carrier));
            let copy = vm.call_member(custom, original, &[Value::Dict(self.memo.clone())], &[])?;
            return self.remember(vm, original, copy);
        }
        let copy = blank(vm, instance)?;
        self.remember(vm, original, Value::Instance(copy.clone()))?;
        for (name, value) in instance.fields(&vm.shapes) {
            let value = self.copy(vm, &value)?;
            copy.set_field(&mut vm.shapes, &name, value);
        }
        Ok(Value::Instance(copy))
    }
}
