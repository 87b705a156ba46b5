//! The decorators that mark a test, or a class of tests, as skipped or as expected to fail.

use crate::interpreter::prelude::*;
use crate::library::functools::update_wrapper;

const IS_SKIPPED: &str = "__unittest_skip__";
const SKIP_REASON: &str = "__unittest_skip_why__";
const EXPECTS_FAILURE: &str = "__unittest_expecting_failure__";

pub(super) static SKIP_TEST: NativeType =
    NativeType { module: "unittest.case", ..exception::derived("SkipTest", &exception::EXCEPTION) };

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("def skip(reason)", |vm, args| match &args[0] {
        test @ Value::Function(_) => mark_skipped(vm, &"".into(), test),
        reason => Ok(decorator(true, reason)),
    }),
    builtin("def skipIf(condition, reason)", |vm, args| Ok(decorator(vm.truth(&args[0])?, &args[1]))),
    builtin("def skipUnless(condition, reason)", |vm, args| Ok(decorator(!vm.truth(&args[0])?, &args[1]))),
    builtin("def expectedFailure(test_item)", |vm, args| {
        vm.set_attribute(&args[0], EXPECTS_FAILURE, Value::True).map(|()| args[0].clone())
    }),
];

static SKIP: Builtin = builtin("def decorator(reason, test_item)", |vm, args| mark_skipped(vm, &args[0], &args[1]));
static KEEP: Builtin = builtin("def _id(obj)", |_, args| Ok(args[0].clone()));

/// Stands in for a skipped function, so that skipping a hook or a helper skips the tests that call it.
static SKIP_WRAPPER: NativeType = NativeType {
    name: "function",
    methods: &[&[builtin("def skip_wrapper.__call__(self, *args, **kwargs)", |_, args| {
        Err(Error::with_arguments(&SKIP_TEST, vec![Value::clone(&*args.payload()?)]))
    })]],
    open: true,
    binds: true,
    ..NativeType::SEALED
};

fn decorator(skips: bool, reason: &Value) -> Value {
    if skips { Value::method(reason.clone(), Value::Builtin(&SKIP)) } else { Value::Builtin(&KEEP) }
}

fn mark_skipped(vm: &mut Vm, reason: &Value, item: &Value) -> Result<Value> {
    let item = if let Value::Class(_) = item {
        item.clone()
    } else {
        let wrapper = vm.new_object(&SKIP_WRAPPER, reason.clone());
        update_wrapper(vm, wrapper, item)?
    };
    vm.set_attribute(&item, IS_SKIPPED, Value::True)?;
    vm.set_attribute(&item, SKIP_REASON, reason.clone())?;
    Ok(item)
}

fn has_mark(vm: &mut Vm, item: &Value, mark: &str) -> Result<bool> {
    vm.find_attribute(item, mark)?.map_or(Ok(false), |value| vm.truth(&value))
}

/// Why a class or a method is skipped, if it is.
pub(super) fn skip_reason(vm: &mut Vm, item: &Value) -> Result<Option<String>> {
    if !has_mark(vm, item, IS_SKIPPED)? {
        return Ok(None);
    }
    let reason = vm.find_attribute(item, SKIP_REASON)?.unwrap_or_else(|| "".into());
    Ok(Some(vm.str(&reason)?.to_string()))
}

pub(super) fn expects_failure(vm: &mut Vm, item: &Value) -> Result<bool> {
    has_mark(vm, item, EXPECTS_FAILURE)
}
