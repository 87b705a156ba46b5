//! Names such as `List` and `Optional`, and what subscripting them gives.

use std::rc::Rc;

use compact_str::CompactString;

use crate::interpreter::prelude::*;
use crate::interpreter::types::alias;
use crate::interpreter::types::singleton::NONE_TYPE;

/// What may stand between a name's brackets.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Form {
    Nothing,
    Exactly(usize),
    AnyNumber,
    Callable,
    Literal,
    Optional,
    Union,
}

pub(super) fn names() -> impl Iterator<Item = (&'static str, Form)> {
    let of_one = "AbstractSet ClassVar Collection Container Counter Deque Final FrozenSet Iterable Iterator KeysView List \
                  MutableSequence MutableSet Reversible Sequence Set Type ValuesView";
    let groups = [
        ("Any Hashable Never NoReturn Self Sized TypeAlias", Form::Nothing),
        (of_one, Form::Exactly(1)),
        ("DefaultDict Dict ItemsView Mapping MutableMapping", Form::Exactly(2)),
        ("Generator", Form::Exactly(3)),
        ("Tuple", Form::AnyNumber),
        ("Callable", Form::Callable),
        ("Literal", Form::Literal),
        ("Optional", Form::Optional),
        ("Union", Form::Union),
    ];
    groups.into_iter().flat_map(|(names, form)| names.split(' ').map(move |name| (name, form)))
}

static HINT: NativeType = NativeType {
    name: "_GenericAlias",
    module: "typing",
    methods: &[METHODS, UNION_OPERATORS],
    lacks: "__args__ __name__ __origin__ __parameters__",
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("def _GenericAlias.__call__(self, *args, **kwargs)", call),
    builtin("def _GenericAlias.__copy__(self)", |_, args| Ok(args[0].clone())),
    builtin("def _GenericAlias.__deepcopy__(self, memo)", |_, args| Ok(args[0].clone())),
    builtin("def _GenericAlias.__eq__(self, other)", equal),
    builtin("def _GenericAlias.__getitem__(self, args)", subscript),
    builtin("def _GenericAlias.__hash__(self)", |_, args| Ok(Str::hash_of(args.payload::<Hint>()?.name).into())),
    builtin("def _GenericAlias.__iter__(self)", |_, _| Err(unsupported("Looping over a name from `typing`"))),
    builtin("def _GenericAlias.__repr__(self)", repr),
];

pub(super) const UNION_OPERATORS: &[Builtin] = &[
    builtin("def __or__(self, right)", |vm, args| union(vm, &[args[0].clone(), args[1].clone()])),
    builtin("def __ror__(self, left)", |vm, args| union(vm, &[args[1].clone(), args[0].clone()])),
];

struct Hint {
    name: &'static str,
    form: Form,
    /// `None` until it is subscripted.
    arguments: Option<Rc<Tuple>>,
}

holds!(Hint { arguments, .. });

pub(super) fn bare(vm: &mut Vm, name: &'static str, form: Form) -> Value {
    vm.new_object(&HINT, Hint { name, form, arguments: None })
}

fn applied(vm: &mut Vm, name: &'static str, form: Form, arguments: Vec<Value>) -> Value {
    vm.new_object(&HINT, Hint { name, form, arguments: Some(Tuple::new(arguments)) })
}

fn subscript(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Hint { name, form, arguments: None } = *args.payload()? else {
        return Err(unsupported("Subscripting a type from `typing` twice"));
    };
    let given: &[Value] = if let Value::Tuple(items) = &args[1] { items } else { args.rest(1) };
    let arguments = match (form, given) {
        (Form::Union, []) => return Err(type_error("Cannot take a Union of no types.")),
        (Form::Union, _) => return union(vm, given),
        (Form::Optional, [only]) => return union(vm, &[only.clone(), Value::None]),
        (Form::Optional, _) => {
            return Err(type_error(format!("typing.Optional requires a single type. Got {}.", vm.repr(&args[1])?)));
        }
        (Form::Nothing, _) => return Err(unsupported(format!("Subscripting `typing.{name}`"))),
        (Form::Exactly(wanted), _) if wanted != given.len() => {
            let (amount, actual) = (if given.len() > wanted { "many" } else { "few" }, given.len());
            return Err(type_error(format!(
                "Too {amount} arguments for typing.{name}; actual {actual}, expected {wanted}"
            )));
        }
        (Form::Literal, _) => distinct(vm, given.to_vec())?,
        (Form::Callable, [Value::Ellipsis, result]) => vec![Value::Ellipsis, as_type(vm, result)],
        (Form::Callable, [parameters, result]) => {
            let parameters =
                if let Value::List(_) = parameters { vm.collect(parameters)? } else { vec![parameters.clone()] };
            vec![Value::list(parameters.iter().map(|parameter| as_type(vm, parameter)).collect()), as_type(vm, result)]
        }
        (Form::Callable, _) => return Err(type_error("Callable must be used as Callable[[arg, ...], result].")),
        _ => given.iter().map(|argument| as_type(vm, argument)).collect(),
    };
    Ok(applied(vm, name, form, arguments))
}

/// `None` stands for its class.
fn as_type(vm: &mut Vm, argument: &Value) -> Value {
    if argument.is_none() { Value::Class(vm.class(&NONE_TYPE)) } else { argument.clone() }
}

fn distinct(vm: &mut Vm, values: Vec<Value>) -> Result<Vec<Value>> {
    let (seen, mut kept) = (Set::new(false), Vec::new());
    for value in values {
        let (class, before) = (Value::Class(vm.class_of(&value)), seen.len());
        seen.add(vm, Value::pair(class, value.clone()))?;
        kept.extend((seen.len() > before).then_some(value));
    }
    Ok(kept)
}

fn union(vm: &mut Vm, alternatives: &[Value]) -> Result<Value> {
    let mut flat = Vec::new();
    for alternative in alternatives {
        match (alternative.payload::<Hint>().as_deref(), alternative.payload::<alias::Union>()) {
            (Some(Hint { form: Form::Union, arguments: Some(inner), .. }), _) => flat.extend_from_slice(inner),
            (_, Some(inner)) => flat.extend_from_slice(&inner.0),
            _ => flat.push(alternative.clone()),
        }
        vm.reserve_items(flat.len())?;
    }
    let types = flat.iter().map(|alternative| as_type(vm, alternative)).collect();
    Ok(match distinct(vm, types)? {
        only if only.len() == 1 => only[0].clone(),
        several => applied(vm, "Union", Form::Union, several),
    })
}

fn call(_: &mut Vm, args: &Args) -> Result<Value> {
    Err(match args.payload::<Hint>()?.name {
        name @ ("Dict" | "FrozenSet" | "List" | "Set" | "Tuple" | "Type") => {
            type_error(format!("Type {name} cannot be instantiated; use {}() instead", name.to_lowercase()))
        }
        name => unsupported(format!("Calling `typing.{name}`")).help("The names in `typing` are for annotations."),
    })
}

fn equal(vm: &mut Vm, args: &Args) -> Result<Value> {
    let other = if args[1].payload::<alias::Union>().is_some() { union(vm, args.rest(1))? } else { args[1].clone() };
    let (left, Some(right)) = (args.payload::<Hint>()?, other.payload::<Hint>()) else {
        return Ok(Value::NotImplemented);
    };
    let mut comparable = |hint: &Hint| match &hint.arguments {
        Some(choices) if matches!(hint.form, Form::Union | Form::Literal) => {
            let set = Set::new(true);
            choices.iter().try_for_each(|choice| set.add(vm, choice.clone())).map(|()| Value::Set(set))
        }
        arguments => Ok(arguments.clone().map(Value::Tuple).into()),
    };
    let (ours, theirs) = (comparable(&left)?, comparable(&right)?);
    Ok((left.name == right.name && vm.equal(&ours, &theirs)?).into())
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let hint = args.payload::<Hint>()?;
    let is_none = |value: &Value| matches!(value, Value::Class(class) if class.is(&NONE_TYPE));
    let (name, arguments) = match hint.arguments.as_ref().map(|arguments| &arguments[..]) {
        None => return Ok(format!("typing.{}", hint.name).into()),
        Some([]) => return Ok(format!("typing.{}[()]", hint.name).into()),
        Some([none, other] | [other, none]) if hint.form == Form::Union && is_none(none) => {
            ("Optional", std::slice::from_ref(other))
        }
        Some(arguments) => (hint.name, arguments),
    };
    let mut out = CompactString::from_iter(["typing.", name]);
    write_arguments(vm, &mut out, arguments, hint.form == Form::Literal)?;
    Ok(out.into())
}

fn write_arguments(vm: &mut Vm, out: &mut CompactString, arguments: &[Value], are_literal: bool) -> Result<()> {
    out.push('[');
    for (at, argument) in arguments.iter().enumerate() {
        vm.append(out, if at > 0 { ", " } else { "" })?;
        vm.nested("while getting the repr of an object", |vm| match argument {
            Value::Class(class) => vm.append(out, &class.full_name()),
            Value::Ellipsis => vm.append(out, "..."),
            Value::List(_) => vm.collect(argument).and_then(|inner| write_arguments(vm, out, &inner, false)),
            Value::Str(_) if !are_literal => {
                vm.repr(argument).and_then(|name| vm.append(out, &format!("ForwardRef({name})")))
            }
            _ => vm.write_repr(out, argument),
        })?;
    }
    out.push(']');
    Ok(())
}
