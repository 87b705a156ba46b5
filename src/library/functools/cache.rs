//! `functools.lru_cache` and `functools.cache`.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::update_wrapper;
use crate::interpreter::prelude::*;
use crate::library::collections::named_tuple;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("def cache(user_function, /)", |vm, args| wrap(vm, &args[0], Settings { capacity: None, typed: false })),
    builtin("def lru_cache(maxsize=, typed=)", lru_cache),
];

/// What `lru_cache(maxsize=...)` gives. Its payload is the `Settings`.
static DECORATOR: NativeType = NativeType {
    name: "function",
    methods: &[&[builtin("def lru_cache.<locals>.__call__(self, user_function)", |vm, args| {
        wrap(vm, &args[1], *args.payload()?)
    })]],
    ..NativeType::SEALED
};

static WRAPPER: NativeType = NativeType {
    name: "functools._lru_cache_wrapper",
    module: "functools",
    methods: &[METHODS],
    open: true,
    binds: true,
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("_lru_cache_wrapper.cache_clear(self, /)", |_, args| {
        let cache = args.payload::<Cache>()?;
        cache.results.clear();
        cache.hits.set(0);
        cache.misses.set(0);
        Ok(Value::None)
    }),
    builtin("_lru_cache_wrapper.cache_info(self, /)", cache_info),
    builtin("_lru_cache_wrapper.cache_parameters(self, /)", |_, args| {
        let (settings, parameters) = (args.payload::<Cache>()?.settings, Dict::new());
        parameters.set_str("maxsize", settings.capacity.into());
        parameters.set_str("typed", settings.typed.into());
        Ok(Value::Dict(parameters))
    }),
    builtin("_lru_cache_wrapper.__call__(self, /, *args, **kwargs)", call),
    builtin("_lru_cache_wrapper.__copy__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("_lru_cache_wrapper.__deepcopy__(self, memo, /)", |_, args| Ok(args[0].clone())),
];

const DEFAULT_CAPACITY: usize = 128;

#[derive(Clone, Copy)]
struct Settings {
    capacity: Option<usize>,
    /// Equal arguments of different classes are cached apart.
    typed: bool,
}

holds!(Settings { capacity, typed });

struct Cache {
    function: Value,
    settings: Settings,
    /// The least recently used comes first.
    results: Rc<Dict>,
    hits: Cell<usize>,
    misses: Cell<usize>,
}

holds!(Cache { function, settings, results, hits, misses });

fn lru_cache(vm: &mut Vm, args: &Args) -> Result<Value> {
    let typed = args.get(1).map_or(Ok(false), |typed| vm.truth(typed))?;
    let capacity = match args.get(0) {
        None => Some(DEFAULT_CAPACITY),
        Some(Value::None) => None,
        Some(size) if size.is_int() => Some(to_size(vm.index(size)?)),
        Some(function) if function.is_callable() => {
            return wrap(vm, function, Settings { capacity: Some(DEFAULT_CAPACITY), typed });
        }
        Some(_) => return Err(type_error("Expected first argument to be an integer, a callable, or None")),
    };
    Ok(vm.new_object(&DECORATOR, Settings { capacity, typed }))
}

fn wrap(vm: &mut Vm, function: &Value, settings: Settings) -> Result<Value> {
    if !function.is_callable() {
        return Err(type_error("the first argument must be callable"));
    }
    let cache =
        Cache { function: function.clone(), settings, results: Dict::new(), hits: Cell::new(0), misses: Cell::new(0) };
    let wrapper = vm.new_object(&WRAPPER, cache);
    update_wrapper(vm, wrapper, function)
}

fn call(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (cache, arguments) = (args.payload::<Cache>()?, args.rest(1));
    let Cache { function, settings, results, hits, misses } = &*cache;
    if settings.capacity == Some(0) {
        misses.update(|misses| misses + 1);
        return vm.call_with(function, arguments, args.keywords);
    }
    let key = key(vm, arguments, args.keywords, settings.typed);
    let hash = vm.hash(&key)?;
    if let Some(result) = results.get_hashed(vm, hash, &key)? {
        hits.update(|hits| hits + 1);
        if settings.capacity.is_some() {
            results.move_to_end(vm, hash, &key, true)?;
        }
        key.discard();
        return Ok(result);
    }
    misses.update(|misses| misses + 1);
    let result = vm.call_with(function, arguments, args.keywords)?;
    results.set_hashed(vm, hash, key, result.clone())?;
    if settings.capacity.is_some_and(|capacity| results.len() > capacity) {
        results.pop_end(false);
    }
    Ok(result)
}

fn key(vm: &mut Vm, arguments: &[Value], keywords: &[Keyword], typed: bool) -> Value {
    match arguments {
        _ if typed || !keywords.is_empty() => {}
        [only @ (Value::Int(_) | Value::BigInt(_) | Value::Str(_))] => return only.clone(),
        _ => return Value::Tuple(Tuple::copy_of(arguments)),
    }
    // No program can pass this class, so it keeps keywords from looking like positional arguments.
    let mut parts = [arguments, &[Value::Class(vm.class(&DECORATOR))]].concat();
    parts.extend(keywords.iter().flat_map(|(name, value)| [Value::Str(name.clone()), value.clone()]));
    if typed {
        let values = arguments.iter().chain(keywords.iter().map(|(_, value)| value));
        parts.extend(values.map(|value| Value::Class(vm.class_of(value))));
    }
    Value::tuple(parts)
}

#[derive(Default)]
struct InfoClass(OnceCell<Rc<Class>>);

fn cache_info(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (cache, known) = (args.payload::<Cache>()?, vm.state::<InfoClass>());
    let class = match known.0.get() {
        Some(class) => class.clone(),
        None => {
            let fields = ["hits", "misses", "maxsize", "currsize"].map(Str::new);
            named_tuple::build(vm, ClassDefinition::new("functools", "CacheInfo", Vec::new()), &fields, Vec::new())?
        }
    };
    let items = [Some(cache.hits.get()), Some(cache.misses.get()), cache.settings.capacity, Some(cache.results.len())];
    Ok(named_tuple::instance(known.0.get_or_init(|| class), items.map(Value::from).into()))
}
