//! What a `class` statement does once its body has run: who makes the class, and who is told of it.
//!
//! Only our own Python may define a metaclass. Programs may inherit one, or name it.

use std::rc::Rc;

use crate::interpreter::prelude::*;
use crate::interpreter::types::alias::Alias;
use crate::interpreter::types::class::TYPE;

/// Carries the variable `__class__` through a metaclass, in the namespace.
const CELL_KEY: &str = "__classcell__";
static CELL: NativeType = NativeType { name: "cell", ..NativeType::SEALED };

/// What a `class` statement has besides its definition.
#[derive(Default)]
pub(in crate::interpreter) struct ClassExtras {
    pub keywords: Vec<Keyword>,
    /// What `prepare_class` gave. It wraps the definition's namespace.
    pub prepared: Option<Value>,
    /// The variable `__class__` of the methods, which they may need before the statement ends.
    pub own_class: Option<Rc<Variable>>,
    pub is_in_library: bool,
}

impl Vm {
    /// What the body's names are stored through, if the metaclass has a say in that.
    pub(in crate::interpreter) fn prepare_class(
        &mut self,
        name: &str,
        bases: &[Value],
        keywords: &[Keyword],
    ) -> Result<Option<Value>> {
        let class = |base: &Value| if let Value::Class(class) = base { Some(class.clone()) } else { None };
        let mut keywords = keywords.to_vec();
        let classes: Vec<_> = bases.iter().filter_map(class).collect();
        let metaclass = choose_metaclass(take_metaclass(&mut keywords).as_ref(), &classes)?;
        let Some(metaclass) = metaclass.filter(|metaclass| metaclass.lookup("__prepare__").is_some()) else {
            return Ok(None);
        };
        let prepare = self.get_attribute(&Value::Class(metaclass), "__prepare__")?;
        let prepared = self.call_with(&prepare, &[name.into(), Value::tuple(bases.to_vec())], &keywords)?;
        if let Value::Dict(_) = prepared.base() { Ok(Some(prepared)) } else { Err(own_metaclass()) }
    }

    pub(in crate::interpreter) fn define_class(
        &mut self,
        mut definition: ClassDefinition,
        extras: ClassExtras,
    ) -> Result<Value> {
        let ClassExtras { mut keywords, prepared, own_class: cell, is_in_library } = extras;
        self.resolve_bases(&mut definition)?;
        if let [base] = definition.bases.as_slice()
            && let Some(made) = self.derive_from_object(base, &definition)
        {
            return made;
        }
        let custom = definition.bases.iter().find_map(|base| match base {
            Value::Class(class) if class.is_native => class.native.derive,
            _ => None,
        });
        if let Some(derive) = custom {
            return if keywords.is_empty() {
                derive(self, definition)
            } else {
                Err(unsupported("A keyword beside this base class"))
            };
        }
        let named = take_metaclass(&mut keywords);
        let bases = self.base_classes(&definition.bases)?;
        if !is_in_library {
            refuse_new_metaclass(&bases)?;
        }
        let Some(metaclass) = choose_metaclass(named.as_ref(), &bases)? else {
            let class = self.build_class_on(bases, None, definition)?;
            return self.introduce(class, cell, &keywords);
        };
        let ClassDefinition { name, qualified_name, namespace, .. } = definition;
        namespace.set_str("__qualname__", qualified_name.into());
        cell.into_iter().for_each(|cell| namespace.set_str(CELL_KEY, self.new_object(&CELL, cell)));
        let bases = Value::tuple(bases.into_iter().map(Value::Class).collect());
        self.call_with(
            &Value::Class(metaclass),
            &[name.into(), bases, prepared.unwrap_or(Value::Dict(namespace))],
            &keywords,
        )
    }

    /// Replaces each base such as `Generic[T]` with the classes that it stands for.
    fn resolve_bases(&mut self, definition: &mut ClassDefinition) -> Result<()> {
        let written = Value::tuple(definition.bases.clone());
        for base in std::mem::take(&mut definition.bases) {
            let stands_in = base.own_class().is_some_and(|class| class.lookup("__mro_entries__").is_some());
            if stands_in || base.payload::<Alias>().is_some() {
                definition.namespace.set_str("__orig_bases__", written.clone());
            }
            if stands_in {
                let entries = self.call_method(&base, "__mro_entries__", std::slice::from_ref(&written))?;
                definition.bases.extend(self.collect(&entries)?);
            } else {
                definition.bases.push(base);
            }
        }
        Ok(())
    }

    /// What `type.__new__` does.
    pub(in crate::interpreter) fn make_class(
        &mut self,
        metaclass: &Value,
        definition: ClassDefinition,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let bases = self.base_classes(&definition.bases)?;
        refuse_new_metaclass(&bases)?;
        let metaclass = choose_metaclass(Some(metaclass), &bases)?;
        let cell = definition.namespace.remove_str(CELL_KEY).and_then(|cell| cell.payload::<Rc<Variable>>());
        let class = self.build_class_on(bases, metaclass, definition)?;
        self.introduce(class, cell.map(Rc::unwrap_or_clone), keywords)
    }

    /// Tells a new class's methods, its members and its nearest base of it.
    fn introduce(&mut self, class: Rc<Class>, cell: Option<Rc<Variable>>, keywords: &[Keyword]) -> Result<Value> {
        let made = Value::Class(class.clone());
        cell.inspect(|cell| cell.set(made.clone()));
        for (name, member) in class.own_members() {
            if member.defines(Special::SetName) {
                self.call_special(&member, Special::SetName, &[made.clone(), name.into()])?;
            }
        }
        if let Some(hook) = class.ancestors.iter().find_map(|base| base.own_member("__init_subclass__")) {
            let hook = self.bind_member(hook.get(), None, &class)?;
            self.call_with(&hook, &[], keywords)?;
        }
        Ok(made)
    }
}

fn take_metaclass(keywords: &mut Vec<Keyword>) -> Option<Value> {
    keywords.iter().position(|(name, _)| name.as_str() == "metaclass").map(|at| keywords.remove(at).1)
}

fn own_metaclass() -> Error {
    unsupported("A metaclass of a program's own").help("Use `__init_subclass__` or a class decorator.")
}

fn refuse_new_metaclass(bases: &[Rc<Class>]) -> Result<()> {
    if bases.iter().any(|base| base.derives_from(&TYPE)) { Err(own_metaclass()) } else { Ok(()) }
}

/// The one that derives from all the others. `None` stands for `type`.
fn choose_metaclass(named: Option<&Value>, bases: &[Rc<Class>]) -> Result<Option<Rc<Class>>> {
    let mut chosen = match named {
        None => None,
        Some(Value::Class(class)) if class.derives_from(&TYPE) => (!class.is_native).then_some(class),
        Some(_) => return Err(own_metaclass()),
    };
    for inherited in bases.iter().filter_map(|base| base.metaclass.as_ref()) {
        match chosen {
            Some(class) if class.is_subclass_of(inherited) => {}
            Some(class) if !inherited.is_subclass_of(class) => {
                return Err(type_error(
                    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the \
                     metaclasses of all its bases",
                ));
            }
            _ => chosen = Some(inherited),
        }
    }
    Ok(chosen.cloned())
}
