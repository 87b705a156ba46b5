//! The class `TestCase`, apart from its assertions.

use std::cell::RefCell;
use std::rc::Rc;

use super::cleanup::{self, Cleanup};
use super::marks::SKIP_TEST;
use super::trial::Trial;
use super::{asserts, subtest};
use crate::interpreter::prelude::*;
use crate::interpreter::types::str::unicode::is_space;

pub(super) static TEST_CASE: NativeType = NativeType {
    name: "TestCase",
    module: "unittest.case",
    methods: &[
        METHODS,
        cleanup::METHODS,
        subtest::METHODS,
        asserts::simple::METHODS,
        asserts::equal::METHODS,
        asserts::sequence::METHODS,
        asserts::unordered::METHODS,
        asserts::almost::METHODS,
        asserts::raises::METHODS,
        asserts::regex::METHODS,
    ],
    lacks: "_baseAssertEqual _cleanups _formatMessage _outcome _subtest _truncateMessage addTypeEqualityFunc \
            assertLogs assertNoLogs assertWarns assertWarnsRegex debug \
            defaultTestResult doClassCleanups doCleanups enterClassContext run",
    protected: true,
    setup: Some(|vm, class| {
        class.define("failureException", Value::Class(vm.class(&exception::ASSERTION_ERROR)));
        class.define("longMessage", Value::True);
        class.define("maxDiff", Value::Int(640));
        Ok(())
    }),
    ..NativeType::ORDINARY
};

const METHODS: &[Builtin] = &[
    builtin("def TestCase.__init__(self, methodName=)", init),
    builtin("def TestCase.setUp(self)", |_, _| Ok(Value::None)),
    builtin("def TestCase.tearDown(self)", |_, _| Ok(Value::None)),
    builtin("def TestCase.setUpClass(cls)", |_, _| Ok(Value::None)),
    builtin("def TestCase.tearDownClass(cls)", |_, _| Ok(Value::None)),
    builtin("def TestCase.countTestCases(self)", |_, _| Ok(Value::Int(1))),
    builtin("def TestCase.skipTest(self, reason)", |_, args| {
        Err(Error::with_arguments(&SKIP_TEST, vec![args[1].clone()]))
    }),
    builtin("def TestCase.shortDescription(self)", |vm, args| {
        let doc = vm.get_attribute(&args[0], "_testMethodDoc")?;
        let lines = doc.as_str().filter(|doc| !doc.is_empty()).map(|doc| doc.trim_matches(is_space).split('\n'));
        Ok(lines.and_then(|mut lines| lines.next()).map(|first| first.trim_matches(is_space)).into())
    }),
    builtin("def TestCase.id(self)", |vm, args| names(vm, args, |class, method| format!("{class}.{method}"))),
    builtin("def TestCase.__str__(self)", |vm, args| {
        names(vm, args, |class, method| format!("{method} ({class}.{method})"))
    }),
    builtin("def TestCase.__repr__(self)", |vm, args| {
        names(vm, args, |class, method| format!("<{class} testMethod={method}>"))
    }),
    builtin("def TestCase.__call__(self, *args, **kwds)", |_, _| Err(unsupported("Calling a `TestCase`"))),
];

/// The payload of a `TestCase`.
#[derive(Default)]
pub(super) struct CaseState {
    pub cleanups: RefCell<Vec<Cleanup>>,
    /// Set while the test runs.
    pub trial: RefCell<Option<Rc<Trial>>>,
}

holds!(CaseState { cleanups, .. });

impl CaseState {
    /// A subclass need not have called `__init__`, so the state is made on first use.
    pub fn of(test: &Rc<Instance>) -> Rc<Self> {
        test.payload().unwrap_or_else(|| test.set_payload(Self::default()))
    }
}

fn init(vm: &mut Vm, args: &Args) -> Result<Value> {
    let test = &args[0];
    let name = if args.get(1).is_some() { args.str(1)?.clone() } else { Str::new("runTest") };
    vm.set_attribute(test, "_testMethodName", Value::Str(name.clone()))?;
    let doc = match vm.find_attribute(test, &name)? {
        Some(method) => vm.find_attribute(&method, "__doc__")?.into(),
        None if name.as_str() == "runTest" => "No test".into(),
        None => {
            let class = vm.class_of(test).full_name();
            return Err(value_error(format!("no such test method in <class '{class}'>: {}", name.as_str())));
        }
    };
    vm.set_attribute(test, "_testMethodDoc", doc).map(|()| Value::None)
}

pub(super) fn method_name(vm: &mut Vm, test: &Value) -> Result<Rc<Str>> {
    let name = vm.get_attribute(test, "_testMethodName")?;
    vm.str(&name)
}

fn names(vm: &mut Vm, args: &Args, arrange: fn(&str, &str) -> String) -> Result<Value> {
    let method = method_name(vm, &args[0])?;
    Ok(arrange(&vm.class_of(&args[0]).full_name(), &method).into())
}
