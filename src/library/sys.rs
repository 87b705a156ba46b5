//! `sys`: the arguments, the standard streams, and leaving.

use std::rc::Rc;

use super::collections::named_tuple;
use super::io::standard::StandardStreams;
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "sys",
    functions: &[FUNCTIONS],
    lacks: "_getframe abiflags activate_stack_trampoline addaudithook api_version audit base_exec_prefix base_prefix \
            breakpointhook builtin_module_names call_tracing copyright deactivate_stack_trampoline \
            displayhook dont_write_bytecode excepthook exec_prefix executable flags \
            float_repr_style get_asyncgen_hooks get_coroutine_origin_tracking_depth get_int_max_str_digits \
            getallocatedblocks getdefaultencoding getdlopenflags getfilesystemencodeerrors getfilesystemencoding \
            getprofile getrefcount getsizeof getswitchinterval gettrace getunicodeinternedsize hash_info hexversion \
            implementation int_info intern is_finalizing is_stack_trampoline_active meta_path modules monitoring \
            orig_argv path path_hooks path_importer_cache platlibdir prefix pycache_prefix \
            set_asyncgen_hooks set_coroutine_origin_tracking_depth set_int_max_str_digits setdlopenflags setprofile \
            setswitchinterval settrace stdlib_module_names thread_info unraisablehook version warnoptions",
    setup: Some(setup),
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("sys.exit(status=, /)", |_, args| {
        let arguments = match args.some(0) {
            Some(Value::Tuple(items)) => items.to_vec(),
            status => status.into_iter().cloned().collect(),
        };
        Err(Error::with_arguments(&exception::SYSTEM_EXIT, arguments))
    }),
    builtin("sys.exc_info()", |vm, _| {
        Ok(Value::tuple(match vm.handled_exception().map(Value::Instance) {
            Some(error) => vec![Value::Class(vm.class_of(&error)), error, exception::traceback(vm)],
            None => vec![Value::None; 3],
        }))
    }),
    builtin("sys.exception()", |vm, _| Ok(vm.handled_exception().map(Value::Instance).into())),
    builtin("sys.getrecursionlimit()", |vm, _| Ok(Value::Int(vm.recursion_limit().into()))),
    builtin("sys.setrecursionlimit(limit, /)", setrecursionlimit),
];

fn setup(vm: &mut Vm, module: &Rc<Module>) -> Result<()> {
    module.set("argv", original_argv(vm));
    module.set("byteorder", "little");
    module.set("platform", "emscripten");
    module.set("maxsize", i64::from(i32::MAX));
    module.set("maxunicode", i64::from(u32::from(char::MAX)));
    add_record(vm, module, "version_info", "major minor micro releaselevel serial", version())?;
    let fields = "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds";
    add_record(vm, module, "float_info", fields, float_limits())?;
    let originals = StandardStreams::open(vm);
    for (name, variable, original) in [
        ("stdin", &vm.streams.stdin, &originals.stdin),
        ("stdout", &vm.streams.stdout, &originals.stdout),
        ("stderr", &vm.streams.stderr, &originals.stderr),
    ] {
        module.share_variable(name, variable.clone());
        module.set(&format!("__{name}__"), original.clone());
    }
    Ok(())
}

/// Python Lab's.
fn version() -> Vec<Value> {
    vec![Value::Int(3), Value::Int(13), Value::Int(2), "final".into(), Value::Int(0)]
}

fn float_limits() -> Vec<Value> {
    let int = Value::Int;
    let extremes = [f64::MAX.into(), int(1024), int(308), f64::MIN_POSITIVE.into(), int(-1021), int(-307)];
    extremes.into_iter().chain([int(15), int(53), f64::EPSILON.into(), int(2), int(1)]).collect()
}

fn add_record(vm: &mut Vm, module: &Module, name: &str, fields: &str, values: Vec<Value>) -> Result<()> {
    let definition = ClassDefinition::new("builtins", &format!("sys.{name}"), Vec::new());
    let class = named_tuple::build(vm, definition, &Vec::from_iter(fields.split(' ').map(Str::new)), Vec::new())?;
    vm.call(&Value::Class(class), &values).map(|record| module.set(name, record))
}

fn original_argv(vm: &mut Vm) -> Value {
    Value::list(vec![vm.host.open_project().entry().into()])
}

/// `sys.argv`, with any changes that the program has made.
pub(super) fn argv(vm: &mut Vm) -> Value {
    vm.loaded_module(MODULE.name).and_then(|sys| sys.get("argv")).unwrap_or_else(|| original_argv(vm))
}

fn setrecursionlimit(vm: &mut Vm, args: &Args) -> Result<Value> {
    let limit = vm.integer(&args[0])?.as_int().and_then(|limit| i32::try_from(limit).ok());
    match limit.ok_or_else(|| overflow_error("Python int too large to convert to C int"))? {
        ..1 => return Err(value_error("recursion limit must be greater or equal than 1")),
        limit => vm.set_recursion_limit(limit.unsigned_abs()),
    }
    Ok(Value::None)
}
