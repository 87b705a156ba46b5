//! What `from main import *` may bring from a student's file into the teacher's.

use std::cell::RefCell;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::source::Diagnostic;

/// `unittest` calls these if a test file has them.
const TEST_HOOKS: [&str; 3] = ["load_tests", "setUpModule", "tearDownModule"];

/// What students' files have bound so far. Another of them may replace it.
#[derive(Default)]
struct Lent(RefCell<FxHashSet<CompactString>>);

impl Vm {
    /// Whether an untrusted module may bind `name` in `globals`, which are trusted.
    pub(super) fn may_lend(&mut self, globals: &Globals, name: &str, value: &Value) -> bool {
        let is_test = matches!(value, Value::Class(class) if class.native.protected && !class.is_native)
            || TEST_HOOKS.contains(&name);
        if is_test {
            return false;
        }
        let (lent, wanted) = (self.state::<Lent>(), self.host.wanted_name(name));
        let may_bind = match globals.get(name) {
            Some(own) if own.is(value) => return false,
            Some(_) => wanted == WantedName::Yes || lent.0.borrow().contains(name),
            None => wanted != WantedName::No || matches!(self.builtin(name), Ok(None)),
        };
        if may_bind {
            lent.0.borrow_mut().insert(name.into());
        } else {
            self.host.warn(Diagnostic::warning(format!("the tests use their own `{name}`, and not the program's")));
        }
        may_bind
    }
}
