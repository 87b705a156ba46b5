//! The names that an import would have bound to something that we lack.
//!
//! Such a name is left without a value, so the import costs nothing and does no harm. Whatever then finds the name
//! missing asks here before it blames the program.

use std::cell::RefCell;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::lacking::{Lack, is_listed};

/// Whose globals a name is among.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(super) struct Home(u32);

impl Home {
    /// A dict for `exec` may have been filled from any module, so it has the names of them all.
    const ANY_DICT: Self = Self(u32::MAX);

    pub fn of(globals: &Globals) -> Self {
        if let Globals::Module(module) = globals { Self::of_module(module) } else { Self::ANY_DICT }
    }

    fn of_module(module: &Module) -> Self {
        Self(module.shape.0)
    }
}

#[derive(Clone, Default)]
struct Withheld {
    /// With whether the import was in trusted code.
    names: FxHashMap<CompactString, (Lack, bool)>,
    /// The modules of ours that `import *` has read, each with what it lacks.
    starred: FxHashMap<&'static str, &'static str>,
    /// A module that we lack, whose `*` may have bound any name.
    any_name: Option<Lack>,
}

type Homes = RefCell<FxHashMap<Home, Withheld>>;

impl Vm {
    fn change_withheld(&mut self, home: Home, change: impl Fn(&mut Withheld)) {
        let homes = self.state::<Homes>();
        [home, Home::ANY_DICT].into_iter().for_each(|home| change(homes.borrow_mut().entry(home).or_default()));
    }

    fn find_withheld<T>(&mut self, home: Home, find: impl FnOnce(&Withheld) -> Option<T>) -> Option<T> {
        self.state::<Homes>().borrow().get(&home).and_then(find)
    }

    pub(super) fn withhold(&mut self, home: Home, name: &str, lack: Lack) {
        let is_trusted = self.is_trusted();
        self.change_withheld(home, |withheld| _ = withheld.names.insert(name.into(), (lack.clone(), is_trusted)));
    }

    pub(super) fn withhold_any_name(&mut self, home: Home, lack: Lack) {
        self.change_withheld(home, |withheld| withheld.any_name = Some(lack.clone()));
    }

    /// For `globals` that have been given all the names of `module`.
    pub fn withhold_as_in(&mut self, globals: &Globals, module: &Module) {
        let mut theirs = self.find_withheld(Home::of_module(module), |found| Some(found.clone())).unwrap_or_default();
        theirs.starred.extend(module.native.map(|native| (native.name, native.lacks)));
        self.change_withheld(Home::of(globals), |withheld| {
            withheld.names.extend(theirs.names.clone());
            withheld.starred.extend(&theirs.starred);
            withheld.any_name = theirs.any_name.clone().or(withheld.any_name.take());
        });
    }

    /// What an import has bound to exactly this name.
    pub(super) fn withheld(&mut self, home: Home, name: &str) -> Option<Lack> {
        self.find_withheld(home, |withheld| Some(withheld.names.get(name)?.0.clone()))
    }

    /// Likewise, where the name would otherwise mean a built-in. A student's import leaves the tests theirs.
    pub(super) fn withheld_before_builtin(&mut self, home: Home, name: &str) -> Option<Lack> {
        let (lack, was_trusted) = self.find_withheld(home, |withheld| withheld.names.get(name).cloned())?;
        (was_trusted == self.is_trusted()).then_some(lack)
    }

    /// What some `import *` may have bound to this name.
    pub(super) fn withheld_by_star(&mut self, home: Home, name: &str) -> Option<Lack> {
        self.find_withheld(home, |withheld| {
            let owner = withheld.starred.iter().find(|(_, lacks)| is_listed(lacks, name));
            owner.map(|(module, _)| Lack::member(module, name)).or_else(|| withheld.any_name.clone())
        })
    }

    /// For a name that has no value in `module`, if it has one in Python Lab.
    pub(super) fn lack_in_module(&mut self, module: &Module, name: &str) -> Option<Lack> {
        match module.native {
            Some(native) => (is_listed(native.lacks, name) || matches!(name, "__all__" | "__file__"))
                .then(|| Lack::member(&module.name, name)),
            None => {
                self.withheld(Home::of_module(module), name).filter(|_| module.variables.borrow().contains_key(name))
            }
        }
    }
}
