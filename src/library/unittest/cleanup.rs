//! `addCleanup` and `addClassCleanup`: calls that are put off until a test, or a class of tests, is over.

use std::cell::RefCell;
use std::rc::Rc;

use super::case::CaseState;
use crate::interpreter::prelude::*;

pub(super) const METHODS: &[Builtin] = &[
    builtin("def TestCase.addCleanup(self, function, /, *args, **kwargs)", |_, args| {
        CaseState::of(args.instance()?).cleanups.borrow_mut().push(Cleanup::new(args));
        Ok(Value::None)
    }),
    builtin("def TestCase.enterContext(self, cm)", |vm, args| {
        let (test, function) = (args.instance()?, vm.get_attribute(&args[1], "__exit__")?);
        let entered = vm.call_method(&args[1], "__enter__", &[])?;
        let exit = Cleanup { function, arguments: vec![Value::None; 3], keywords: Vec::new() };
        CaseState::of(test).cleanups.borrow_mut().push(exit);
        Ok(entered)
    }),
    builtin("def TestCase.addClassCleanup(cls, function, /, *args, **kwargs)", |vm, args| {
        vm.state::<ClassCleanups>().0.borrow_mut().push((args.class(0)?.clone(), Cleanup::new(args)));
        Ok(Value::None)
    }),
];

pub(super) struct Cleanup {
    function: Value,
    arguments: Vec<Value>,
    keywords: Vec<Keyword>,
}

holds!(Cleanup { function, arguments, keywords });

#[derive(Default)]
struct ClassCleanups(RefCell<Vec<(Rc<Class>, Cleanup)>>);

impl Cleanup {
    fn new(args: &Args) -> Self {
        Self { function: args[1].clone(), arguments: args.rest(2).to_vec(), keywords: args.keywords.to_vec() }
    }

    /// Takes the test's newest one.
    pub fn next_of_test(state: &CaseState) -> Option<Self> {
        state.cleanups.borrow_mut().pop()
    }

    /// Takes the class's newest one.
    pub fn next_of_class(vm: &mut Vm, class: &Rc<Class>) -> Option<Self> {
        let state = vm.state::<ClassCleanups>();
        let mut waiting = state.0.borrow_mut();
        let position = waiting.iter().rposition(|(owner, _)| Rc::ptr_eq(owner, class))?;
        Some(waiting.remove(position).1)
    }

    pub fn run(self, vm: &mut Vm) -> Result<Value> {
        vm.call_with(&self.function, &self.arguments, &self.keywords)
    }
}
