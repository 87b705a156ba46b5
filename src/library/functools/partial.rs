//! `functools.partial`.

use std::rc::Rc;

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::interpreter::prelude::*;

pub(super) static PARTIAL: NativeType = NativeType {
    name: "functools.partial",
    module: "functools",
    construct: Some(builtin("partial(*args, **keywords)", construct)),
    methods: &[METHODS],
    open: true,
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("@partial.args(self)", |_, args| Ok(Value::Tuple(args.payload::<Partial>()?.arguments.clone()))),
    builtin("@partial.func(self)", |_, args| Ok(args.payload::<Partial>()?.function.clone())),
    builtin("@partial.keywords(self)", |_, args| Ok(Value::Dict(args.payload::<Partial>()?.keywords.clone()))),
    builtin("partial.__call__(self, /, *args, **kwargs)", |vm, args| {
        let partial = args.payload::<Partial>()?;
        if let ([first], 0) = (&partial.arguments[..], partial.keywords.len()) {
            return vm.call_on(&partial.function, first, args.rest(1), args.keywords);
        }
        let (arguments, keywords) = partial.followed_by(args.rest(1), args.keywords);
        vm.call_with(&partial.function, &arguments, &keywords)
    }),
    builtin("partial.__repr__(self, /)", repr),
];

struct Partial {
    function: Value,
    arguments: Tuple,
    keywords: Rc<Dict>,
}

holds!(Partial { function, arguments, keywords });

impl Partial {
    fn followed_by(&self, arguments: &[Value], keywords: &[Keyword]) -> (SmallVec<[Value; 4]>, Vec<Keyword>) {
        let named = |(name, value)| if let Value::Str(name) = name { Some((name, value)) } else { None };
        let merged = if self.keywords.len() == 0 || keywords.is_empty() {
            self.keywords.entries().filter_map(named).chain(keywords.iter().cloned()).collect()
        } else {
            let merged = self.keywords.copy();
            keywords.iter().for_each(|(name, value)| merged.set_str(name, value.clone()));
            merged.entries().filter_map(named).collect()
        };
        (self.arguments.iter().chain(arguments).cloned().collect(), merged)
    }
}

pub(super) fn new(vm: &mut Vm, function: Value, arguments: &[Value], keywords: &[Keyword]) -> Value {
    let named = Dict::new();
    keywords.iter().for_each(|(name, value)| named.set_str(name, value.clone()));
    vm.new_object(&PARTIAL, Partial { function, arguments: Tuple::new(arguments.to_vec()), keywords: named })
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let function = args.get(0).ok_or_else(|| type_error("type 'partial' takes at least one argument"))?;
    if !function.is_callable() {
        return Err(type_error("the first argument must be callable"));
    }
    let Some(inner) = function.payload::<Partial>() else {
        return Ok(new(vm, function.clone(), args.rest(1), args.keywords));
    };
    let (arguments, keywords) = inner.followed_by(args.rest(1), args.keywords);
    Ok(new(vm, inner.function.clone(), &arguments, &keywords))
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let partial = args.payload::<Partial>()?;
    let text = vm.unless_printing(args[0].address(), |vm| {
        let mut out = CompactString::const_new("functools.partial(");
        vm.write_repr(&mut out, &partial.function)?;
        let (arguments, keywords) = partial.followed_by(&[], &[]);
        for argument in &arguments {
            out.push_str(", ");
            vm.write_repr(&mut out, argument)?;
        }
        for (name, value) in &keywords {
            out.extend([", ", name, "="]);
            vm.write_repr(&mut out, value)?;
        }
        Ok(out + ")")
    })?;
    Ok(text.unwrap_or("...".into()).into())
}
