//! `operator`. Each function takes the path of its operator, so the guard around students' code holds for it too.

use crate::interpreter::prelude::*;
use crate::interpreter::types::object::attribute_name;
use crate::syntax::ast::BinaryOp::*;
use crate::syntax::ast::CompareOp::*;
use crate::syntax::ast::UnaryOp::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "operator",
    functions: &[ARITHMETIC, IN_PLACE, COMPARISONS, FUNCTIONS],
    classes: &[&ATTRGETTER, &ITEMGETTER, &METHODCALLER],
    lacks: "iconcat length_hint __iconcat__",
    setup: Some(|_, module| {
        let names = MODULE.functions.iter().copied().flatten().map(|function| (function.name(), function));
        for (name, function) in
            names.filter(|(name, _)| !["countOf", "indexOf", "is_", "is_not", "truth"].contains(name))
        {
            module.set(&format!("__{}__", name.trim_end_matches('_')), Value::Builtin(function));
        }
        Ok(())
    }),
    ..NativeModule::EMPTY
};

macro_rules! operators {
    ($apply:ident: $($name:ident $op:ident),*) => {
        &[$(builtin(concat!("_operator.", stringify!($name), "(a, b, /)"), |vm, args| vm.$apply($op, &args[0], &args[1]))),*]
    };
}

const ARITHMETIC: &[Builtin] = operators!(binary:
    add Add, sub Subtract, mul Multiply, matmul MatrixMultiply, truediv Divide, floordiv FloorDivide, mod Modulo,
    pow Power, lshift ShiftLeft, rshift ShiftRight, and_ BitAnd, or_ BitOr, xor BitXor);
const IN_PLACE: &[Builtin] = operators!(in_place:
    iadd Add, isub Subtract, imul Multiply, imatmul MatrixMultiply, itruediv Divide, ifloordiv FloorDivide, imod Modulo,
    ipow Power, ilshift ShiftLeft, irshift ShiftRight, iand BitAnd, ior BitOr, ixor BitXor);
const COMPARISONS: &[Builtin] = operators!(compare:
    eq Equal, ne NotEqual, lt Less, le LessOrEqual, gt Greater, ge GreaterOrEqual, is_ Is, is_not IsNot);

const FUNCTIONS: &[Builtin] = &[
    builtin("_operator.abs(a, /)", |vm, args| vm.builtin("abs").and_then(|abs| vm.call(&abs.into(), args.values))),
    builtin("_operator.call(obj, /, *args, **kwargs)", |vm, args| vm.call_with(&args[0], args.rest(1), args.keywords)),
    builtin("_operator.concat(a, b, /)", |vm, args| {
        if matches!(args[0].base(), Value::Dict(_)) || vm.class_of(&args[0]).lookup("__getitem__").is_none() {
            return Err(type_error(format!("'{}' object can't be concatenated", args[0].type_name())));
        }
        vm.binary(Add, &args[0], &args[1])
    }),
    builtin("_operator.contains(a, b, /)", |vm, args| Ok(vm.contains(&args[0], &args[1])?.into())),
    builtin("_operator.countOf(a, b, /)", |vm, args| {
        let (mut items, mut count) = (vm.iterate(&args[0])?, 0);
        while distance_to(vm, &mut items, &args[1])?.is_some() {
            count += 1;
        }
        Ok(Value::Int(count))
    }),
    builtin("_operator.delitem(a, b, /)", |vm, args| vm.delete_item(&args[0], &args[1]).map(|()| Value::None)),
    builtin("_operator.getitem(a, b, /)", |vm, args| vm.get_item(&args[0], &args[1])),
    builtin("_operator.index(a, /)", |vm, args| vm.integer(&args[0])),
    builtin("_operator.indexOf(a, b, /)", |vm, args| {
        let index = vm.iterate(&args[0]).and_then(|mut items| distance_to(vm, &mut items, &args[1]))?;
        index.map(Value::Int).ok_or_else(|| value_error("sequence.index(x): x not in sequence"))
    }),
    builtin("_operator.inv(a, /)", |vm, args| vm.unary(Invert, &args[0])),
    builtin("_operator.invert(a, /)", |vm, args| vm.unary(Invert, &args[0])),
    builtin("_operator.neg(a, /)", |vm, args| vm.unary(Negate, &args[0])),
    builtin("_operator.not_(a, /)", |vm, args| Ok((!vm.truth(&args[0])?).into())),
    builtin("_operator.pos(a, /)", |vm, args| vm.unary(Plus, &args[0])),
    builtin("_operator.setitem(a, b, c, /)", |vm, args| {
        vm.set_item(&args[0], args[1].clone(), args[2].clone()).map(|()| Value::None)
    }),
    builtin("_operator.truth(a, /)", |vm, args| Ok(vm.truth(&args[0])?.into())),
];

/// Reads up to the next item that equals `wanted`, and counts those before it.
fn distance_to(vm: &mut Vm, items: &mut Iter, wanted: &Value) -> Result<Option<i64>> {
    let mut passed = 0;
    while let Some(item) = vm.next(items)? {
        if vm.same_or_equal(&item, wanted)? {
            return Ok(Some(passed));
        }
        passed += 1;
    }
    Ok(None)
}

/// The arguments that a getter or a caller was made with. There is at least one value.
struct Given {
    values: Vec<Value>,
    keywords: Vec<Keyword>,
}
holds!(Given { values, keywords });

const REPR: Builtin = builtin("__repr__(self, /)", |vm, args| {
    let given = args.payload::<Given>()?;
    let values = given.values.iter().map(|value| (String::new(), value));
    let all = values.chain(given.keywords.iter().map(|(name, value)| (format!("{name}="), value)));
    let shown = all.map(|(name, value)| Ok(name + &vm.nested("", |vm| vm.repr(value))?)).collect::<Result<Vec<_>>>()?;
    Ok(format!("{}({})", args[0].type_name(), shown.join(", ")).into())
});

static ITEMGETTER: NativeType = NativeType {
    name: "operator.itemgetter",
    module: "operator",
    construct: Some(builtin("itemgetter(*items)", |vm, args| make(vm, args, &ITEMGETTER))),
    methods: &[&[REPR, builtin("itemgetter.__call__(self, obj, /)", |vm, args| get_each(vm, args, item))]],
    ..NativeType::SEALED
};

static ATTRGETTER: NativeType = NativeType {
    name: "operator.attrgetter",
    construct: Some(builtin("attrgetter(*attrs)", |vm, args| {
        match args.values.iter().all(|name| name.as_str().is_some()) {
            true => make(vm, args, &ATTRGETTER),
            false => Err(type_error("attribute name must be a string")),
        }
    })),
    methods: &[&[REPR, builtin("attrgetter.__call__(self, obj, /)", |vm, args| get_each(vm, args, follow_path))]],
    ..ITEMGETTER
};

static METHODCALLER: NativeType = NativeType {
    name: "operator.methodcaller",
    construct: Some(builtin("methodcaller(*args, **kwargs)", |vm, args| match args.get(0).map(Value::as_str) {
        None => Err(type_error("methodcaller needs at least one argument, the method name")),
        Some(None) => Err(type_error("method name must be a string")),
        Some(_) => make(vm, args, &METHODCALLER),
    })),
    methods: &[&[
        REPR,
        builtin("methodcaller.__call__(self, obj, /)", |vm, args| {
            let given = args.payload::<Given>()?;
            let method = vm.get_attribute_by(&args[1], attribute_name(&given.values[0])?)?;
            vm.call_with(&method, &given.values[1..], &given.keywords)
        }),
    ]],
    ..ITEMGETTER
};

fn make(vm: &mut Vm, args: &Args, class: &'static NativeType) -> Result<Value> {
    if args.values.is_empty() {
        return Err(type_error(format!("{} expected 1 argument, got 0", class.short_name())));
    }
    Ok(vm.new_object(class, Given { values: args.values.to_vec(), keywords: args.keywords.to_vec() }))
}

fn get_each(vm: &mut Vm, args: &Args, get: impl Fn(&mut Vm, &Value, &Value) -> Result<Value>) -> Result<Value> {
    match args.payload::<Given>()?.values.as_slice() {
        [only] => get(vm, &args[1], only),
        several => several.iter().map(|key| get(vm, &args[1], key)).collect::<Result<_>>().map(Value::tuple),
    }
}

#[inline(always)]
fn item(vm: &mut Vm, container: &Value, key: &Value) -> Result<Value> {
    let Value::Int(index @ 0..) = *key else { return vm.get_item(container, key) };
    let stored = container.peek_items(|items| Value::cloned_from(items, to_size(index)));
    stored.map_or_else(|| vm.get_item(container, key), Ok)
}

fn follow_path(vm: &mut Vm, start: &Value, path: &Value) -> Result<Value> {
    let path = attribute_name(path)?;
    if !path.text.bytes().any(|byte| byte == b'.') {
        return vm.get_attribute_by(start, path);
    }
    path.text.split('.').try_fold(start.clone(), |owner, name| vm.get_attribute(&owner, name))
}
