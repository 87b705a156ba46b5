//! The built-in functions that see their caller's variables: `eval`, `exec`, `globals`, `locals`, `vars` and `dir`.

use std::rc::Rc;
use std::sync::Arc;

use crate::interpreter::prelude::*;
use crate::interpreter::script::{CallerScope, USUAL_BUILTINS};
use crate::interpreter::types::module::{module_behind, variables_of};
use crate::source::SourceFile;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("eval(source, /, globals=, locals=)", |vm, args| {
        let (file, scope) = prepare(vm, args)?;
        if file.text().trim_matches([' ', '\t']).is_empty() {
            return Err(nothing_to_evaluate());
        }
        vm.eval(&file, &scope.globals, scope.locals.as_ref(), !vm.host.is_guarding())
    }),
    builtin("exec(source, /, globals=, locals=)", |vm, args| {
        let (file, scope) = prepare(vm, args)?;
        // Tests `exec` a student's source, which must not gain their trust.
        vm.exec(&file, &scope.globals, scope.locals.as_ref(), !vm.host.is_guarding()).map(|()| Value::None)
    }),
    builtin("vars(object=, /)", |vm, args| match (vm.caller_scope.take(), args.get(0)) {
        (_, Some(object)) => vm
            .find_attribute(object, "__dict__")?
            .ok_or_else(|| type_error("vars() argument must have __dict__ attribute")),
        (scope, None) => caller_scope(scope, args).map(|scope| locals(vm, &scope)),
    }),
    builtin("globals()", |vm, args| caller_scope(vm.caller_scope.take(), args).map(|scope| globals(vm, &scope))),
    builtin("locals()", |vm, args| caller_scope(vm.caller_scope.take(), args).map(|scope| locals(vm, &scope))),
    builtin("dir(object=, /)", dir),
];

fn globals(vm: &mut Vm, scope: &CallerScope) -> Value {
    match &scope.globals {
        Globals::Module(module) => variables_of(vm, module),
        Globals::Dict(dict) => Value::Dict(dict.clone()),
    }
}

fn locals(vm: &mut Vm, scope: &CallerScope) -> Value {
    scope.locals.clone().map_or_else(|| globals(vm, scope), Value::Dict)
}

/// CPython puts this mistake on line 0, and a calculator that gets an empty answer prints it.
fn nothing_to_evaluate() -> Error {
    let place = Value::tuple(vec!["<string>".into(), Value::Int(0), Value::Int(0), "".into()]);
    Error::with_arguments(&exception::SYNTAX_ERROR, vec!["invalid syntax".into(), place])
        .help("`eval` was given empty text. It needs an expression, such as `\"1 + 2\"`.")
}

fn caller_scope(scope: Option<Rc<CallerScope>>, args: &Args) -> Result<Rc<CallerScope>> {
    let name = args.builtin.name();
    scope.ok_or_else(|| {
        unsupported(format!("Calling `{name}` under another name")).help(format!("Call it directly, as `{name}(...)`."))
    })
}

fn prepare(vm: &mut Vm, args: &Args) -> Result<(Arc<SourceFile>, CallerScope)> {
    let (name, caller) = (args.builtin.name(), vm.caller_scope.take());
    let namespace = |position, complaint: &str| match args.some(position) {
        Some(Value::Dict(dict)) => Ok(Some(dict.clone())),
        Some(other) if other.own_class().is_some() => {
            Err(unsupported(format!("A `{}` as the variables of `{name}`", other.type_name())))
        }
        Some(other) if name == "exec" => Err(type_error(format!(
            "{}, not {}",
            complaint.replace("globals", "exec() globals").replace("mapping", "mapping or None"),
            other.type_name()
        ))),
        Some(_) => Err(type_error(complaint)),
        None => Ok(None),
    };
    let module = args.get(1).and_then(module_behind);
    if let Some(module) = &module
        && Value::Module(module.clone()).is_protected()
    {
        vm.require_trust(|| format!("run code in `{}`", module.name))?;
    }
    let given_globals = if module.is_some() { None } else { namespace(1, "globals must be a dict")? };
    let is_one_namespace = args.some(2).is_some_and(|locals| locals.is(&args[1]));
    let given_locals = if is_one_namespace { None } else { namespace(2, "locals must be a mapping")? };
    let scope = match (given_globals, given_locals) {
        (None, locals) if let Some(module) = module => CallerScope { globals: Globals::Module(module), locals },
        (Some(globals), locals) => {
            if globals.get_str("__builtins__").is_none() {
                globals.set_str("__builtins__", vm.new_object(&USUAL_BUILTINS, ()));
            }
            CallerScope { locals, globals: Globals::Dict(globals) }
        }
        (None, locals) => {
            let caller = caller_scope(caller, args)?;
            CallerScope { globals: caller.globals.clone(), locals: locals.or_else(|| caller.locals.clone()) }
        }
    };
    let source = match args[0].base() {
        Value::Str(text) => text.to_string(),
        Value::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        _ => return Err(type_error(format!("{name}() arg 1 must be a string, bytes or code object"))),
    };
    Ok((SourceFile::new("<string>", source), scope))
}

fn dir(vm: &mut Vm, args: &Args) -> Result<Value> {
    let owner = match (vm.caller_scope.take(), args.get(0)) {
        (_, Some(object)) => object.clone(),
        (scope, None) => match &*caller_scope(scope, args)? {
            CallerScope { locals: None, globals: Globals::Module(module) } => Value::Module(module.clone()),
            CallerScope { locals: Some(variables), .. } | CallerScope { globals: Globals::Dict(variables), .. } => {
                let mut names = variables.entries().map(|(name, _)| name).collect();
                return vm.sort(&mut names, None, false).map(|()| Value::list(names));
            }
        },
    };
    Ok(Value::list(vm.attribute_names(&owner).into_iter().map(Value::from).collect()))
}
