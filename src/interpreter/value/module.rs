//! A module: named variables, which the module's code holds on to directly.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use compact_str::CompactString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Holder, NativeModule, ShapeId, Value, Variable, Visitor};
use crate::interpreter::Script;

pub(crate) struct Module {
    pub name: CompactString,
    pub native: Option<&'static NativeModule>,
    /// The file that it came from, as errors name it.
    pub file_name: Option<String>,
    pub is_package: bool,
    /// Whether an import is still running its code.
    pub is_loading: Cell<bool>,
    /// Its source, once that has started to run.
    pub script: OnceCell<Script>,
    /// Stands for this module in attribute caches.
    pub(in crate::interpreter) shape: ShapeId,
    /// Holds unset variables too: one for each global name that the code mentions.
    pub(in crate::interpreter) variables: RefCell<IndexMap<CompactString, Rc<Variable>, FxBuildHasher>>,
}

impl Module {
    /// The variable of this name, which is made, unset, if there is none yet.
    pub fn variable(&self, name: &str) -> Rc<Variable> {
        let mut variables = self.variables.borrow_mut();
        match variables.get(name) {
            Some(variable) => variable.clone(),
            None => variables.entry(name.into()).or_insert(Variable::new(Value::Unset)).clone(),
        }
    }

    /// Makes `name` another name for a variable that lives elsewhere. Only for a module that is being made.
    pub fn share_variable(&self, name: &str, variable: Rc<Variable>) {
        self.variables.borrow_mut().insert(name.into(), variable);
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.variables.borrow().get(name)?.value()
    }

    pub fn set(&self, name: &str, value: impl Into<Value>) {
        self.variable(name).set(value.into());
    }

    /// Every name that has a value, in the order of first mention.
    pub fn members(&self) -> Vec<(CompactString, Value)> {
        let variables = self.variables.borrow();
        let all = variables.iter().map(|(name, variable)| (name.clone(), variable.get()));
        all.filter(|(_, value)| !value.is_unset()).collect()
    }
}

impl Holder for Module {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.variables.borrow().values().for_each(|variable| variable.visit(visitor));
    }
}
