//! `assertRaises` and `assertRaisesRegex`, with a function to call or as a context manager.

use super::Assertion;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::library::re;

pub(in crate::library::unittest) const METHODS: &[Builtin] = &[
    builtin("def TestCase.assertRaises(self, expected_exception, *args, **kwargs)", |vm, args| {
        assert_raises(vm, args, None, args.rest(2))
    }),
    builtin("def TestCase.assertRaisesRegex(self, expected_exception, expected_regex, *args, **kwargs)", |vm, args| {
        let pattern = args.some(2).map(|pattern| re::compile(vm, pattern)).transpose()?;
        assert_raises(vm, args, pattern, args.rest(3))
    }),
];

static CONTEXT: NativeType = NativeType {
    name: "_AssertRaisesContext",
    module: "unittest.case",
    methods: &[&[
        builtin("def _AssertRaisesContext.__enter__(self)", |_, args| Ok(args[0].clone())),
        builtin("def _AssertRaisesContext.__exit__(self, exc_type, exc_value, tb)", exit),
    ]],
    lacks: "expected expected_regex msg obj_name test_case",
    protected: true,
    ..NativeType::ORDINARY
};

struct Expectation {
    test: Value,
    classes: Value,
    /// What the message must hold.
    pattern: Option<Value>,
    msg: Option<Value>,
}

holds!(Expectation { test, classes, msg, .. });

impl Expectation {
    /// `ending` follows "not raised".
    fn disappoint(&self, vm: &mut Vm, ending: &str) -> Result<Value> {
        let standard = format!("{} not raised{ending}", name_of(vm, &self.classes)?);
        Assertion { test: &self.test, msg: self.msg.as_ref() }.fail(vm, standard)
    }

    fn check_message(&self, vm: &mut Vm, exception: &Value) -> Result<()> {
        let Some(pattern) = &self.pattern else { return Ok(()) };
        let message = vm.str(exception)?;
        if re::search(vm, pattern, &Value::Str(message.clone()))?.is_some() {
            return Ok(());
        }
        let text = vm.get_attribute(pattern, "pattern").and_then(|text| vm.str(&text))?;
        let standard = format!("\"{}\" does not match \"{}\"", text.as_str(), message.as_str());
        Assertion { test: &self.test, msg: self.msg.as_ref() }.fail(vm, standard)
    }
}

/// `call` is a function with its arguments, or empty for a context manager.
fn assert_raises(vm: &mut Vm, args: &Args, pattern: Option<Value>, call: &[Value]) -> Result<Value> {
    if !are_exception_classes(vm, &args[1])? {
        let name = args.builtin.name();
        return Err(type_error(format!("{name}() arg 1 must be an exception type or tuple of exception types")));
    }
    let expectation = Expectation { test: args[0].clone(), classes: args[1].clone(), pattern, msg: None };
    let Some((function, arguments)) = call.split_first() else {
        if let Some((name, _)) = args.keywords.iter().find(|(name, _)| name.as_str() != "msg") {
            return Err(type_error(format!("{} is an invalid keyword argument for this function", quote_str(name))));
        }
        let msg = args.keyword("msg").filter(|msg| !msg.is_none()).cloned();
        return Ok(vm.new_object(&CONTEXT, Expectation { msg, ..expectation }));
    };
    let Err(error) = vm.call_with(function, arguments, args.keywords) else {
        let ending = format!(" by {}", name_of(vm, function)?);
        return expectation.disappoint(vm, &ending);
    };
    let exception = vm.catch(error)?;
    if vm.is_subclass(exception.class(), &expectation.classes)? {
        expectation.check_message(vm, &Value::Instance(exception)).map(|()| Value::None)
    } else {
        Err(Error::raise(exception))
    }
}

fn exit(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (expectation, exception) = (args.payload::<Expectation>()?, &args[2]);
    if exception.is_none() {
        return expectation.disappoint(vm, "");
    }
    let is_expected = vm.is_instance(exception, &expectation.classes)?;
    if is_expected {
        args.instance()?.set_field(&mut vm.shapes, "exception", exception.clone());
        expectation.check_message(vm, exception)?;
    }
    Ok(is_expected.into())
}

fn are_exception_classes(vm: &mut Vm, classes: &Value) -> Result<bool> {
    match classes {
        Value::Class(class) => Ok(class.derives_from(&exception::BASE_EXCEPTION)),
        Value::Tuple(several) => several
            .iter()
            .try_fold(true, |so_far, inner| Ok(so_far && vm.nested("", |vm| are_exception_classes(vm, inner))?)),
        _ => Ok(false),
    }
}

fn name_of(vm: &mut Vm, value: &Value) -> Result<String> {
    let name = vm.find_attribute(value, "__name__")?;
    Ok(vm.str(name.as_ref().unwrap_or(value))?.to_string())
}
