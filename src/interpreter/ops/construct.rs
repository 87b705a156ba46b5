//! Calling a class.

use std::rc::Rc;

use crate::interpreter::prelude::*;

/// A class's `__new__` and `__init__`, where they are not `object`'s. It holds for one `Class::epoch`.
#[derive(Clone)]
pub(crate) struct Recipe {
    epoch: u32,
    pub new: Option<Rc<Variable>>,
    pub init: Option<Rc<Variable>>,
}

holds!(Recipe { epoch, new, init });

impl Class {
    pub(in crate::interpreter) fn recipe(&self) -> Recipe {
        if let Some(recipe) = &*self.recipe.borrow()
            && recipe.epoch == Self::epoch()
        {
            return recipe.clone();
        }
        let below_object = || self.lineage().filter(|class| !class.bases.is_empty());
        let find = |name| below_object().find_map(|class| class.own_member(name));
        let recipe = Recipe { epoch: Self::epoch(), new: find("__new__"), init: find("__init__") };
        self.recipe.replace(Some(recipe.clone()));
        recipe
    }

    /// `__init__`, if it is known to be a Python function that alone sets up a new instance.
    #[inline(always)]
    pub(in crate::interpreter) fn plain_initializer(&self) -> Option<Value> {
        match &*self.recipe.borrow() {
            Some(Recipe { epoch, new: None, init: Some(init) })
                if *epoch == Self::epoch() && matches!(*init.peek(), Value::Function(_)) =>
            {
                Some(init.get())
            }
            _ => None,
        }
    }
}

impl Vm {
    pub(super) fn construct(&mut self, class: &Rc<Class>, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        if class.is_native
            && let Some(constructor) = &class.native.construct
        {
            return self.called_back(true, |vm| vm.call_builtin(constructor, arguments, keywords));
        }
        let Recipe { new, init, .. } = class.recipe();
        let object = if let Some(new) = new {
            let new = self.bind_member(new.get(), None, class)?;
            self.call_on(&new, Value::Class(class.clone()), arguments, keywords)?
        } else if init.is_none() && !class.native.subclassable {
            return Err(type_error(format!("cannot create '{}' instances", class.message_name())));
        } else if init.is_none() && arguments.len() + keywords.len() > 0 {
            let clue = Clue::BadCall { callee: Value::Class(class.clone()), arguments: arguments.to_vec() };
            return Err(type_error(format!("{}() takes no arguments", class.name)).clue(clue));
        } else {
            Value::Instance(Instance::new(class.clone()))
        };
        let init = match object.own_class() {
            Some(made) if Rc::ptr_eq(made, class) => init,
            Some(made) if made.is_subclass_of(class) => made.recipe().init,
            _ => None,
        };
        if let Some(init) = init {
            check_init_result(self.call_member(init.get(), &object, arguments, keywords)?)?;
        }
        Ok(object)
    }
}

#[inline]
pub(in crate::interpreter) fn check_init_result(result: Value) -> Result<()> {
    if result.is_none() {
        result.discard();
        return Ok(());
    }
    Err(type_error(format!("__init__() should return None, not '{}'", result.type_name())))
}
