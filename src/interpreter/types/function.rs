//! The attributes of functions and bound methods.

use crate::interpreter::prelude::*;
use crate::syntax::ast::ParameterKind;

pub(crate) static FUNCTION: NativeType = NativeType {
    name: "function",
    methods: &[
        NAMES,
        &[
            GET,
            builtin("@function.__defaults__(self)", defaults),
            builtin("@function.__annotations__(self, value=)", annotations),
        ],
    ],
    lacks: "__builtins__ __closure__ __code__ __globals__ __kwdefaults__",
    ..NativeType::SEALED
};

pub(crate) static BUILTIN_FUNCTION: NativeType = NativeType {
    name: "builtin_function_or_method",
    methods: &[NAMES, BOUND],
    lacks: "__text_signature__",
    ..NativeType::SEALED
};

pub(crate) static METHOD_DESCRIPTOR: NativeType = NativeType {
    name: "method_descriptor",
    methods: &[NAMES],
    lacks: "__get__ __objclass__ __text_signature__",
    ..NativeType::SEALED
};

pub(crate) static METHOD: NativeType = NativeType { name: "method", methods: &[BOUND, &[CALL]], ..NativeType::SEALED };

const CALL: Builtin =
    builtin("__call__(self, /, *args, **kwargs)", |vm, args| vm.call_with(&args[0], args.rest(1), args.keywords));

const GET: Builtin = builtin("function.__get__(self, instance, owner=, /)", |_, args| match (&args[0], args.some(1)) {
    (function @ (Value::Function(_) | Value::Builtin(_)), Some(receiver)) => {
        Ok(Value::method(receiver.clone(), function.clone()))
    }
    (function @ (Value::Function(_) | Value::Builtin(_)), None) => Ok(function.clone()),
    _ => Err(args.wrong_receiver()),
});

const NAMES: &[Builtin] = &[
    builtin("@__name__(self, value=)", describe),
    builtin("@__qualname__(self, value=)", describe),
    builtin("@__doc__(self, value=)", describe),
    builtin("@__module__(self, value=)", describe),
    builtin("@__type_params__(self, value=)", describe),
    CALL,
];

const BOUND: &[Builtin] = &[
    builtin("@__self__(self)", |_, args| bound(args).map(|method| method.receiver.clone())),
    builtin("@__func__(self)", |_, args| bound(args).map(|method| method.function.clone())),
];

fn bound<'a>(args: &'a Args) -> Result<&'a BoundMethod> {
    if let Value::Method(method) = &args[0] {
        Ok(method)
    } else {
        Err(unsupported(format!("`{}` of a built-in function", args.builtin.name())))
    }
}

fn describe(_: &mut Vm, args: &Args) -> Result<Value> {
    let attribute = args.builtin.name();
    let function = if let Value::Method(method) = &args[0] { &method.function } else { &args[0] };
    match (function, args.get(1), attribute) {
        (Value::Function(_), Some(value), "__name__" | "__qualname__") if value.as_str().is_none() => {
            Err(type_error(format!("{attribute} must be set to a string object")))
        }
        (Value::Function(function), Some(value), _) => {
            function.overrides.get_or_init(Dict::new).set_str(attribute, value.clone());
            Ok(Value::None)
        }
        (Value::Function(function), None, _) => Ok(function.overridden(attribute).unwrap_or_else(|| match attribute {
            "__name__" => function.code.routine.name.clone().into(),
            "__qualname__" => function.code.qualified_name.clone().into(),
            "__doc__" => function.code.doc.clone(),
            "__type_params__" => Value::tuple(Vec::new()),
            _ => function.code.module_name.clone(),
        })),
        (Value::Builtin(builtin), None, "__name__") => Ok(builtin.name().into()),
        (Value::Builtin(builtin), None, "__qualname__" | "__module__") => {
            let (module, name) = builtin
                .qualified_name
                .rsplit_once('.')
                .filter(|_| builtin.role == Role::Function)
                .unwrap_or(("builtins", builtin.qualified_name));
            Ok(if attribute == "__module__" { module } else { name }.into())
        }
        _ => Err(unsupported(format!("This use of a built-in function's `{attribute}`"))),
    }
}

fn annotations(_: &mut Vm, args: &Args) -> Result<Value> {
    let Value::Function(function) = &args[0] else { return Ok(Value::Dict(Dict::new())) };
    let annotations = match (args.get(1), function.overridden(args.builtin.name())) {
        (None, Some(known)) => return Ok(known),
        (None, None) => {
            let annotations = Dict::new();
            let named = function.code.annotated.iter().zip(&function.annotations);
            named.for_each(|(name, annotation)| annotations.set_str(name, annotation.clone()));
            annotations
        }
        (Some(Value::Dict(given)), _) => given.clone(),
        (Some(Value::None), _) => Dict::new(),
        (Some(_), _) => return Err(type_error("__annotations__ must be set to a dict object")),
    };
    function.overrides.get_or_init(Dict::new).set_str(args.builtin.name(), Value::Dict(annotations.clone()));
    Ok(Value::Dict(annotations))
}

fn defaults(_: &mut Vm, args: &Args) -> Result<Value> {
    let Value::Function(function) = &args[0] else { return Err(unsupported("`__defaults__` of a built-in function")) };
    let positional = function
        .code
        .parameters
        .iter()
        .zip(&function.defaults)
        .filter(|(parameter, _)| parameter.optional && parameter.kind <= ParameterKind::Ordinary);
    let defaults: Vec<_> = positional.map(|(_, default)| default.clone()).collect();
    Ok(if defaults.is_empty() { Value::None } else { Value::tuple(defaults) })
}
