//! `collections.namedtuple`. Each class that it makes keeps its field names in `_fields`.

use std::rc::Rc;

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashSet;

use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::interpreter::types::descriptor;
use crate::interpreter::types::str::unicode::is_identifier;
use crate::interpreter::types::tuple::TUPLE;
use crate::syntax::KEYWORDS;
use crate::syntax::ast::ParameterKind;

pub(super) const FUNCTIONS: &[Builtin] =
    &[builtin("def namedtuple(typename, field_names, *, rename=, defaults=, module=)", namedtuple)];

/// Finding each field among this many takes no time to speak of.
const FEW_KEYWORDS: usize = 16;

const METHODS: &[Builtin] = &[
    builtin("def __new__(_cls, /, *args, **kwargs)", new),
    builtin("def _asdict(self)", |vm, args| {
        let (class, items) = receiver(args)?;
        let dict = Dict::new();
        fields(class).iter().zip(items).try_for_each(|(name, item)| dict.set(vm, name.clone(), item.clone()))?;
        Ok(Value::Dict(dict))
    }),
    builtin("def _make(cls, iterable)", make),
    builtin("def _replace(self, /, **kwds)", replace),
    builtin("def __replace__(self, /, **kwds)", replace),
    builtin("def __getnewargs__(self)", |_, args| Ok(args[0].base().clone())),
    builtin("def __repr__(self)", repr),
];

fn namedtuple(vm: &mut Vm, args: &Args) -> Result<Value> {
    let name = vm.str(&args[0])?;
    let listed = match args[1].base_for(Special::Iter) {
        Value::Str(text) => vm.call_method(&text.replace(',', " ").into(), "split", &[])?,
        other => other.clone(),
    };
    let mut fields = vm.collect(&listed)?.iter().map(|field| vm.str(field)).collect::<Result<Vec<_>>>()?;
    if args.keyword("rename").map_or(Ok(false), |rename| vm.truth(rename))? {
        let mut seen = FxHashSet::default();
        for (at, field) in fields.iter_mut().enumerate() {
            if !seen.insert(field.to_string()) || field.starts_with('_') || check_name(field).is_err() {
                *field = Str::new(format_compact!("_{at}"));
            }
        }
        check_name(&name)?;
    } else {
        check_names(&name, &fields)?;
    }
    let defaults =
        args.keyword("defaults").filter(|given| !given.is_none()).map_or(Ok(Vec::new()), |given| vm.collect(given))?;
    let module = args.keyword("module").and_then(Value::as_str).unwrap_or("__main__");
    build(vm, ClassDefinition::new(module, &name, Vec::new()), &fields, defaults).map(Value::Class)
}

fn check_name(name: &str) -> Result<()> {
    let rule = match name {
        _ if !is_identifier(name) => "must be valid identifiers",
        _ if KEYWORDS.contains(&name) => "cannot be a keyword",
        _ => return Ok(()),
    };
    Err(value_error(format!("Type names and field names {rule}: {}", quote_str(name))))
}

pub(crate) fn check_names(class: &str, fields: &[Rc<Str>]) -> Result<()> {
    check_name(class)?;
    fields.iter().try_for_each(|field| check_name(field))?;
    let mut seen = FxHashSet::default();
    for field in fields {
        if field.starts_with('_') {
            return Err(value_error(format!("Field names cannot start with an underscore: '{field}'")));
        } else if !seen.insert(field.as_str()) {
            return Err(value_error(format!("Encountered duplicate field name: '{field}'")));
        }
    }
    Ok(())
}

/// Makes the class. The `defaults` belong to the last fields, and members of the definition take precedence.
pub(crate) fn build(
    vm: &mut Vm,
    definition: ClassDefinition,
    fields: &[Rc<Str>],
    defaults: Vec<Value>,
) -> Result<Rc<Class>> {
    let required = fields
        .len()
        .checked_sub(defaults.len())
        .ok_or_else(|| type_error("Got more default values than field names"))?;
    let (names, by_name) = (Value::tuple(fields.iter().cloned().map(Value::Str).collect()), Dict::new());
    fields[required..].iter().zip(defaults).for_each(|(field, default)| by_name.set_str(field, default));
    let listed = fields.iter().map(|field| field.as_str()).collect::<Vec<_>>().join(", ");
    let doc = format!("{}({listed}{})", definition.name, if fields.len() == 1 { "," } else { "" });
    let data = [
        ("__doc__", doc.into()),
        ("__slots__", Value::tuple(Vec::new())),
        ("__match_args__", names.clone()),
        ("_fields", names),
        ("_field_defaults", Value::Dict(by_name)),
    ];
    let namespace = &definition.namespace;
    for (name, member) in data.into_iter().chain(METHODS.iter().map(|method| (method.name(), Value::Builtin(method)))) {
        namespace.set_str(name, namespace.get_str(name).filter(|own| !own.is_none()).unwrap_or(member));
    }
    for (position, field) in fields.iter().enumerate() {
        vm.step()?;
        namespace.set_str(field, descriptor::tuple_field(vm, position));
    }
    let bases = vec![Value::Class(vm.class(&TUPLE))];
    vm.build_class(ClassDefinition { bases, ..definition })
}

fn fields(class: &Class) -> Tuple {
    if let Some(Value::Tuple(fields)) = class.special(Special::Fields) { fields } else { Tuple::new(Vec::new()) }
}

fn receiver<'a>(args: &Args<'a>) -> Result<(&'a Rc<Class>, &'a [Value])> {
    match args.get(0).map(|named| (named.own_class(), named.base())) {
        Some((Some(class), Value::Tuple(items))) => Ok((class, items)),
        _ => Err(args.wrong_receiver()),
    }
}

pub(crate) fn instance(class: &Rc<Class>, items: Vec<Value>) -> Value {
    Instance::wrap(class.clone(), Value::tuple(items))
}

fn tuple_class<'a>(args: &Args<'a>) -> Result<&'a Rc<Class>> {
    Some(args.class(0)?).filter(|class| class.derives_from(&TUPLE)).ok_or_else(|| args.wrong(0, "a subtype of tuple"))
}

fn new(_: &mut Vm, args: &Args) -> Result<Value> {
    let class = tuple_class(args)?;
    let fields = fields(class);
    let by_name = |at: usize| args.keywords.iter().find(|(name, _)| fields[at].as_str() == Some(name));
    let given = |at: usize| args.get(1 + at).or_else(|| by_name(at).map(|(_, value)| value));
    if args.rest(1).len() + args.keywords.len() == fields.len()
        && args.keywords.len() <= FEW_KEYWORDS
        && (args.rest(1).len()..fields.len()).all(|at| by_name(at).is_some())
    {
        let items = Tuple::of(fields.len(), |at| given(at).cloned().into());
        return Ok(Instance::wrap(class.clone(), Value::Tuple(items)));
    }
    let defaults =
        if let Some(Value::Dict(defaults)) = class.lookup("_field_defaults") { defaults } else { Dict::new() };
    let names = || fields.iter().filter_map(Value::as_str);
    let parameter = |name: &str| Parameter {
        name: name.into(),
        kind: ParameterKind::Ordinary,
        optional: defaults.get_str(name).is_some(),
    };
    let parameters: Vec<_> = std::iter::once("_cls").chain(names()).map(parameter).collect();
    let maker = class.lineage().find(|class| class.own_member("_fields").is_some()).unwrap_or(class);
    let bound = args.bind(&format_compact!("{}.__new__", maker.name), &parameters)?;
    let or_default = |(item, name): (Value, _)| if item.is_unset() { defaults.get_str(name).into() } else { item };
    Ok(instance(class, bound.into_iter().skip(1).zip(names()).map(or_default).collect()))
}

fn make(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (class, items) = (tuple_class(args)?, vm.collect(&args[1])?);
    match fields(class).len() {
        count if count == items.len() => Ok(instance(class, items)),
        count => Err(type_error(format!("Expected {count} arguments, got {}", items.len()))),
    }
}

fn replace(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (class, items) = receiver(args)?;
    let (fields, mut items, mut unknown) = (fields(class), items.to_vec(), Vec::new());
    for (name, value) in args.keywords {
        match fields.iter().zip(&mut items).find(|(field, _)| field.as_str() == Some(name)) {
            Some((_, item)) => *item = value.clone(),
            None => unknown.push(Value::Str(name.clone())),
        }
    }
    if !unknown.is_empty() {
        return Err(type_error(format!("Got unexpected field names: {}", vm.repr(&Value::list(unknown))?)));
    }
    Ok(instance(class, items))
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (class, items) = receiver(args)?;
    let mut out = CompactString::from_iter([&class.name, "("]);
    for (at, (field, item)) in fields(class).iter().zip(items).enumerate() {
        out.extend([if at > 0 { ", " } else { "" }, field.as_str().unwrap_or_default(), "="]);
        vm.nested("while getting the repr of an object", |vm| vm.write_repr(&mut out, item))?;
    }
    Ok((out + ")").into())
}
