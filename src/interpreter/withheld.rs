//! The names that an import would have bound to something that we lack.
//!
//! Such a name is left without a value, so the import costs nothing and does no harm. Whatever then finds the name
//! missing asks here before it blames the program. One list serves the whole run, since names travel between
//! namespaces by `import *`, `exec` and doctests.

use std::cell::RefCell;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::lacking::{Lack, is_listed};

#[derive(Default)]
struct Withheld {
    /// With whether the import was in trusted code.
    names: RefCell<FxHashMap<CompactString, (Lack, bool)>>,
    /// The modules of ours that `import *` has read.
    starred: RefCell<Vec<&'static NativeModule>>,
    /// A module that we lack, whose `*` may have bound any name.
    any_name: RefCell<Option<Lack>>,
}

impl Vm {
    pub(super) fn withhold(&mut self, name: &str, lack: Lack) {
        self.state::<Withheld>().names.borrow_mut().insert(name.into(), (lack, self.is_trusted()));
    }

    pub(super) fn withhold_any_name(&mut self, lack: Lack) {
        self.state::<Withheld>().any_name.replace(Some(lack));
    }

    pub(super) fn withhold_lacks_of(&mut self, module: &'static NativeModule) {
        let withheld = self.state::<Withheld>();
        let mut starred = withheld.starred.borrow_mut();
        if !starred.iter().any(|known| known.name == module.name) {
            starred.push(module);
        }
    }

    /// What an import has bound to exactly this name.
    pub(super) fn withheld(&mut self, name: &str) -> Option<Lack> {
        self.state::<Withheld>().names.borrow().get(name).map(|(lack, _)| lack.clone())
    }

    /// Likewise, where the name would otherwise mean a built-in. A student's import leaves the tests theirs.
    pub(super) fn withheld_before_builtin(&mut self, name: &str) -> Option<Lack> {
        let (lack, was_trusted) = self.state::<Withheld>().names.borrow().get(name).cloned()?;
        (was_trusted == self.is_trusted()).then_some(lack)
    }

    /// What some `import *` may have bound to this name.
    pub(super) fn withheld_by_star(&mut self, name: &str) -> Option<Lack> {
        let withheld = self.state::<Withheld>();
        let owner = withheld.starred.borrow().iter().copied().find(|module| is_listed(module.lacks, name));
        owner.map(|module| Lack::member(module.name, name)).or_else(|| withheld.any_name.borrow().clone())
    }

    /// For a name that has no value in `module`, if it has one in Python Lab.
    pub(super) fn lack_in_module(&mut self, module: &Module, name: &str) -> Option<Lack> {
        match module.native {
            Some(native) => (is_listed(native.lacks, name) || matches!(name, "__all__" | "__file__"))
                .then(|| Lack::member(&module.name, name)),
            None => self.withheld(name).filter(|_| module.variables.borrow().contains_key(name)),
        }
    }
}
