//! The built-ins that `unittest.mock.patch` can replace.

use crate::interpreter::prelude::*;

/// The tree remembers what any other built-in's name means.
pub(crate) const PATCHABLE_BUILTINS: [&str; 3] = ["print", "input", "open"];

/// What stands for each of them, or is unset.
#[derive(Default)]
pub(in crate::interpreter) struct Patches {
    for_all: [Value; 3],
    /// A program that is being graded patches only what its own code finds.
    for_untrusted: [Value; 3],
}

holds!(Patches { for_all, for_untrusted });

fn position(name: &str) -> Option<usize> {
    PATCHABLE_BUILTINS.iter().position(|&patchable| patchable == name)
}

impl Vm {
    pub fn patch_builtin(&mut self, name: &str, stand_in: Value) {
        let Some(at) = position(name) else { return };
        if self.is_trusted() {
            self.patches.for_all[at] = stand_in.clone();
        }
        self.patches.for_untrusted[at] = stand_in;
    }

    /// What the name means at present, if it is one that can be patched.
    pub fn patchable_builtin(&mut self, name: &str) -> Result<Option<Value>> {
        let Some(at) = position(name) else { return Ok(None) };
        match &(if self.is_trusted() { &self.patches.for_all } else { &self.patches.for_untrusted })[at] {
            Value::Unset => self.builtin(name),
            stand_in => Ok(Some(stand_in.clone())),
        }
    }
}
