//! Types as values: `list[int]` and `int | None`.

use std::rc::Rc;

use super::singleton::NONE_TYPE;
use crate::interpreter::prelude::*;

pub(crate) struct Alias {
    pub origin: Value,
    pub arguments: Vec<Value>,
}

holds!(Alias { origin, arguments });

pub(crate) struct Union(pub Vec<Value>);

impl Holder for Union {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }
}

static ALIAS: NativeType = NativeType {
    name: "types.GenericAlias",
    module: "types",
    methods: &[&[
        builtin("GenericAlias.__repr__(self, /)", |vm, args| {
            let alias = args.payload::<Alias>()?;
            Ok(format!(
                "{}[{}]",
                spell(vm, std::slice::from_ref(&alias.origin), "")?,
                spell(vm, &alias.arguments, ", ")?
            )
            .into())
        }),
        builtin("GenericAlias.__call__(self, /, *args, **kwargs)", |vm, args| {
            vm.call_with(&args.payload::<Alias>()?.origin, args.rest(1), args.keywords)
        }),
        builtin("GenericAlias.__getitem__(self, key, /)", |_, _| {
            Err(unsupported("Subscripting a type such as `list[T]` again"))
        }),
        builtin("GenericAlias.__eq__(self, value, /)", equal),
        builtin("GenericAlias.__hash__(self, /)", |vm, args| Ok(vm.hash(&args.payload::<Alias>()?.origin)?.into())),
        builtin("@GenericAlias.__origin__(self)", |_, args| Ok(args.payload::<Alias>()?.origin.clone())),
        builtin("@GenericAlias.__args__(self)", |_, args| Ok(Value::tuple(args.payload::<Alias>()?.arguments.clone()))),
        builtin("GenericAlias.__getattr__(self, name, /)", |vm, args| {
            vm.get_attribute(&args.payload::<Alias>()?.origin, args.str(1)?)
        }),
    ]],
    lacks: "__or__ __parameters__ __ror__ __unpacked__",
    ..NativeType::SEALED
};

static UNION: NativeType = NativeType {
    name: "types.UnionType",
    module: "types",
    methods: &[&[
        builtin("UnionType.__repr__(self, /)", |vm, args| Ok(spell(vm, &args.payload::<Union>()?.0, " | ")?.into())),
        builtin("UnionType.__eq__(self, value, /)", equal),
        builtin("UnionType.__hash__(self, /)", |_, args| Ok(args.payload::<Union>()?.0.len().into())),
        builtin("@UnionType.__args__(self)", |_, args| Ok(Value::tuple(args.payload::<Union>()?.0.clone()))),
    ]],
    lacks: "__getitem__ __or__ __parameters__ __ror__",
    ..NativeType::SEALED
};

pub(crate) fn new(vm: &mut Vm, origin: Value, key: &Value) -> Result<Value> {
    let arguments = if let Value::Tuple(several) = key { several.to_vec() } else { vec![key.clone()] };
    Ok(vm.new_object(&ALIAS, Alias { origin, arguments }))
}

/// `class[key]`
pub(in crate::interpreter) fn subscript(vm: &mut Vm, class: &Rc<Class>, key: &Value) -> Result<Value> {
    let Some(member) = class.lookup("__class_getitem__") else {
        return Err(type_error(format!("type '{}' is not subscriptable", class.message_name()))
            .operands(Operation::Subscript, &[&Value::Class(class.clone())]));
    };
    let method = vm.bind_member(member, None, class)?;
    vm.call(&method, std::slice::from_ref(key))
}

/// `left | right`, if both are types.
pub(in crate::interpreter) fn union(vm: &mut Vm, left: &Value, right: &Value) -> Result<Option<Value>> {
    let mut members = Vec::new();
    for side in [left, right] {
        let alternatives = match side {
            Value::None if !(left.is_none() && right.is_none()) => vec![Value::Class(vm.class(&NONE_TYPE))],
            _ if let Some(union) = side.payload::<Union>() => union.0.clone(),
            _ if matches!(side, Value::Class(_)) || side.payload::<Alias>().is_some() => vec![side.clone()],
            _ if side.own_class().is_some_and(|class| class.full_name() == "typing.TypeAliasType") => {
                vec![side.clone()]
            }
            _ => return Ok(None),
        };
        for alternative in alternatives {
            if vm.find_item(|at| members.get(at).cloned(), &alternative, 0..usize::MAX)?.is_none() {
                members.push(alternative);
            }
        }
    }
    Ok(if members.len() == 1 { members.pop() } else { Some(vm.new_object(&UNION, Union(members))) })
}

fn equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut comparable = |value: &Value| match (value.payload::<Alias>(), value.payload::<Union>()) {
        (Some(alias), _) => Ok(Some(Value::pair(alias.origin.clone(), Value::tuple(alias.arguments.clone())))),
        (_, Some(union)) => {
            super::set::build(vm, true, Some(&Value::tuple(union.0.clone()))).map(|set| Some(Value::Set(set)))
        }
        _ => Ok(None),
    };
    match (comparable(&args[0])?, comparable(&args[1])?) {
        (Some(left), Some(right)) => Ok(vm.equal(&left, &right)?.into()),
        _ => Ok(Value::NotImplemented),
    }
}

fn spell(vm: &mut Vm, types: &[Value], separator: &str) -> Result<String> {
    let names = types.iter().map(|value| match value {
        Value::Class(class) if class.is(&NONE_TYPE) && separator == " | " => Ok("None".to_owned()),
        Value::Class(class) => Ok(class.full_name()),
        Value::Ellipsis => Ok("...".to_owned()),
        Value::List(list) => {
            let items = list.items().to_vec();
            vm.nested("while getting the repr of an object", |vm| Ok(format!("[{}]", spell(vm, &items, ", ")?)))
        }
        other => vm.repr(other).map(String::from),
    });
    Ok(names.collect::<Result<Vec<_>>>()?.join(separator))
}
