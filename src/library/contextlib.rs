//! `contextlib`: redirecting the standard streams. The rest is in Python.

use std::cell::RefCell;
use std::rc::Rc;

use super::io::standard::StandardStreams;
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "contextlib",
    functions: &[&[builtin("_ends_by(generator, error, /)", ends_by)]],
    classes: &[&REDIRECT_STDOUT, &REDIRECT_STDERR],
    lacks: "AbstractAsyncContextManager AbstractContextManager AsyncContextDecorator AsyncExitStack \
            ExitStack aclosing asynccontextmanager chdir",
    python: include_str!("contextlib.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};

/// `generator.throw(error)`, but it says whether the generator has returned, which takes no `StopIteration`.
fn ends_by(vm: &mut Vm, args: &Args) -> Result<Value> {
    match args.values {
        [Value::Generator(generator), Value::Instance(error)]
            if error.class().derives_from(&exception::BASE_EXCEPTION) =>
        {
            Ok(generator.answer(vm, Err(Error::raise(error.clone())))?.is_none().into())
        }
        _ => vm.call_method(&args[0], "throw", args.rest(1)).map(|_| Value::False),
    }
}

const REDIRECT: NativeType = NativeType { module: "contextlib", methods: &[METHODS], ..NativeType::ORDINARY };
static REDIRECT_STDOUT: NativeType = NativeType { name: "redirect_stdout", ..REDIRECT };
static REDIRECT_STDERR: NativeType = NativeType { name: "redirect_stderr", ..REDIRECT };

const METHODS: &[Builtin] = &[
    builtin("def _RedirectStream.__init__(self, new_target)", init),
    builtin("def _RedirectStream.__enter__(self)", |vm, args| {
        let redirect = args.payload::<Redirect>()?;
        StandardStreams::open(vm);
        redirect.replaced.borrow_mut().push(redirect.stream.get());
        redirect.stream.set(redirect.target.clone());
        Ok(redirect.target.clone())
    }),
    builtin("def _RedirectStream.__exit__(self, exctype, excinst, exctb)", |_, args| {
        let redirect = args.payload::<Redirect>()?;
        redirect.stream.set(redirect.replaced.borrow_mut().pop().ok_or_else(|| index_error("pop from empty list"))?);
        Ok(Value::None)
    }),
];

struct Redirect {
    stream: Rc<Variable>,
    target: Value,
    /// One for each `with` that is using this object.
    replaced: RefCell<Vec<Value>>,
}

holds!(Redirect { stream, target, replaced });

fn init(vm: &mut Vm, args: &Args) -> Result<Value> {
    let instance = args.instance()?;
    let stream = if instance.class().derives_from(&REDIRECT_STDERR) { &vm.streams.stderr } else { &vm.streams.stdout };
    instance.set_payload(Redirect { stream: stream.clone(), target: args[1].clone(), replaced: RefCell::default() });
    Ok(Value::None)
}
