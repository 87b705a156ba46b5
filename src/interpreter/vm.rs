//! The state of one run.

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::error::Error;
use super::host::Host;
use super::limits::{Alarm, Budget, Limits};
use super::ops::attribute_cache::AttributeCache;
use super::ops::identity::Identities;
use super::ops::raise::Handled;
use super::streams::Streams;
use super::tree::Abandoned;
use super::value::{Class, Module, Name, Parameter, Shapes, Str, Value, heap};

pub(crate) struct Vm {
    pub host: Box<dyn Host>,
    pub shapes: Shapes,
    pub streams: Streams,
    pub(super) budget: Budget,
    /// The error that the tree is unwinding for. See `tree::Unwind`.
    pub(super) unwinding: Option<Error>,
    /// The exceptions whose `except` or `finally` blocks are running, innermost last.
    pub(super) handling: Vec<Handled>,
    pub(super) abandoned: Rc<Abandoned>,
    /// The addresses of the containers whose repr is being written.
    pub(super) printing: Vec<usize>,
    /// How many calls of untrusted code are under way.
    pub(super) untrusted_calls: u32,
    /// Whether our own code chose the running built-in, as `map` and `partial` do. Anyone may have set that up.
    pub(super) is_called_back: bool,
    /// The variables of the code that is calling `eval` or one of its like, which takes them from here.
    pub(super) caller_scope: Option<Rc<super::script::CallerScope>>,
    /// By the address of their `NativeType`.
    pub(super) native_classes: FxHashMap<usize, Rc<Class>>,
    /// By the address of their `Builtin`, for those that have been called with keywords.
    pub(super) builtin_parameters: FxHashMap<usize, Rc<[Parameter]>>,
    pub(super) attribute_caches: FxHashMap<Name, Rc<AttributeCache>>,
    pub(super) modules: FxHashMap<String, Rc<Module>>,
    /// Ours, whether or not a file of the project has taken the name in `modules`.
    pub(super) library_modules: FxHashMap<&'static str, Rc<Module>>,
    pub(super) patches: super::builtins::patched::Patches,
    pub(super) identities: Identities,
    /// Equal string literals are one object, so that comparing them rarely reads the text.
    pub(super) literals: FxHashMap<compact_str::CompactString, Rc<Str>>,
    /// Goes up whenever the program may have changed or learnt something that no value shows. See `tree::repetition`.
    pub unseen_changes: u64,
    /// What library functions change on a program's behalf: the implicit painter.
    pub implicit_receiver: Value,
    /// The strings of one ASCII character.
    alphabet: [Rc<Str>; 128],
    library_state: Vec<(TypeId, Rc<dyn Any>)>,
}

impl Vm {
    /// A `Vm` needs a deep stack, and its thread to itself while it lives: memory is counted by thread.
    pub fn new(host: Box<dyn Host>, limits: Limits, alarm: Alarm) -> Self {
        super::value::start_run();
        let alphabet = std::array::from_fn(|byte| Str::of_ascii(std::iter::once(byte as u8)));
        Self {
            host,
            shapes: Shapes::default(),
            streams: Streams::default(),
            abandoned: Abandoned::new(alarm.clone()),
            budget: Budget::new(limits, alarm),
            unwinding: None,
            handling: Vec::new(),
            printing: Vec::new(),
            untrusted_calls: 0,
            is_called_back: false,
            caller_scope: None,
            native_classes: FxHashMap::default(),
            builtin_parameters: FxHashMap::default(),
            attribute_caches: FxHashMap::default(),
            modules: FxHashMap::default(),
            library_modules: FxHashMap::default(),
            patches: Default::default(),
            identities: Identities::default(),
            literals: FxHashMap::default(),
            unseen_changes: 0,
            implicit_receiver: Value::None,
            alphabet,
            library_state: Vec::new(),
        }
    }

    /// What a library module keeps for the length of this run. It is made on first use.
    #[inline(always)]
    pub fn state<T: Default + 'static>(&mut self) -> Rc<T> {
        self.unseen_changes += 1;
        self.state_or(|_| T::default())
    }

    /// Like `state`, for one that starts from the run's surroundings, and counts its own `unseen_changes`.
    #[inline(always)]
    pub fn state_or<T: 'static>(&mut self, start: fn(&dyn Host) -> T) -> Rc<T> {
        let known = self.library_state.iter().find(|(kind, _)| *kind == TypeId::of::<T>());
        known.and_then(|(_, state)| state.clone().downcast().ok()).unwrap_or_else(|| self.start_state(start))
    }

    #[cold]
    fn start_state<T: 'static>(&mut self, start: fn(&dyn Host) -> T) -> Rc<T> {
        let state = Rc::new(start(&*self.host));
        self.library_state.push((TypeId::of::<T>(), state.clone()));
        state
    }

    /// A string of one character.
    #[inline]
    pub fn character(&self, character: char) -> Value {
        let letter = u8::try_from(character).ok().and_then(|byte| self.letter(byte));
        letter.unwrap_or_else(|| Value::from(&*character.encode_utf8(&mut [0; 4])))
    }

    /// `character`, if it is ASCII.
    #[inline(always)]
    pub(super) fn letter(&self, byte: u8) -> Option<Value> {
        Some(Value::Str(self.alphabet.get(usize::from(byte))?.clone()))
    }

    /// A string for each ASCII byte.
    pub(super) fn letters(&self, ascii: &[u8]) -> Vec<Value> {
        ascii.iter().map(|&byte| Value::Str(self.alphabet[usize::from(byte & 127)].clone())).collect()
    }

    /// The characters from `start` up to `end`.
    #[inline(always)]
    pub(super) fn substring(&self, text: &Str, start: usize, end: usize) -> Value {
        match text.as_ascii() {
            Some(ascii)
                if end == start + 1
                    && let Some(letter) = self.letter(ascii[start]) =>
            {
                letter
            }
            _ => Value::Str(text.part(start, end)),
        }
    }

    /// A string that is shared if it is one ASCII character.
    #[inline]
    pub fn text(&self, text: &str) -> Rc<Str> {
        match *text.as_bytes() {
            [byte @ ..128] => self.alphabet[usize::from(byte)].clone(),
            _ => Str::copy_of(text),
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // With nowhere to wait, a generator that is dropped is not closed.
        self.abandoned = Abandoned::new(Alarm::default());
        heap::release_all();
    }
}
