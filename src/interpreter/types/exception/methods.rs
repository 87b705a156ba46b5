//! The methods and attributes of exceptions.

use std::rc::Rc;

use super::*;

pub(super) const BASE: &[Builtin] = &[
    builtin("BaseException.__new__(class, /, *args, **kwargs)", new),
    builtin("BaseException.__init__(self, /, *args, **kwargs)", |_, args| {
        if let [(keyword, _), ..] = args.keywords {
            let class = args.instance()?.class();
            if [&ATTRIBUTE_ERROR, &IMPORT_ERROR, &NAME_ERROR].iter().any(|named| class.derives_from(named))
                && matches!(keyword.as_str(), "name" | "obj" | "path")
            {
                return Err(unsupported(format!("Giving `{keyword}=` to `{}`", class.name)));
            }
            return Err(type_error(format!("{}() takes no keyword arguments", args[0].type_name())));
        }
        let state = state(args)?;
        state.arguments.replace(Tuple::copy_of(args.rest(1)));
        state.take_os_details(args.instance()?.class());
        Ok(Value::None)
    }),
    builtin("BaseException.__str__(self, /)", text),
    builtin("BaseException.__repr__(self, /)", |vm, args| {
        let (arguments, class) = (arguments(args)?, vm.class_of(&args[0]));
        Ok(match &arguments[..] {
            [only] => format!("{}({})", class.name, vm.repr(only)?),
            _ => format!("{}{}", class.name, vm.repr(&Value::Tuple(arguments.clone()))?),
        }
        .into())
    }),
    builtin("@BaseException.args(self, value=)", |vm, args| match args.get(1) {
        None => arguments(args).map(Value::Tuple),
        Some(items) => Ok(Value::Tuple(state(args)?.arguments.replace(Tuple::new(vm.collect(items)?)))),
    }),
    builtin("@BaseException.__cause__(self, value=)", |_, args| {
        let state = state(args)?;
        args.get(1).inspect(|&cause| state.set_cause(cause.clone()));
        Ok(state.cause.borrow().clone())
    }),
    builtin("@BaseException.__context__(self, value=)", |_, args| {
        let state = state(args)?;
        Ok(args.get(1).map_or_else(|| state.context.borrow().clone(), |context| state.context.replace(context.clone())))
    }),
    builtin("@BaseException.__suppress_context__(self)", |_, args| Ok(state(args)?.suppresses_context.get().into())),
    builtin("@BaseException.__traceback__(self)", |vm, args| {
        let was_raised = state(args)?.origin(|origin| Some(!origin.calls.is_empty())) == Some(true);
        Ok(was_raised.then(|| traceback(vm)).into())
    }),
    builtin("BaseException.with_traceback(self, traceback, /)", |_, args| Ok(args[0].clone())),
    builtin("BaseException.add_note(self, note, /)", |vm, args| {
        args[1].as_str().ok_or_else(|| type_error(format!("note must be a str, not '{}'", args[1].type_name())))?;
        match vm.find_attribute(&args[0], "__notes__")? {
            Some(notes) => vm.call_method(&notes, "append", args.rest(1)),
            None => vm.set_attribute(&args[0], "__notes__", Value::list(args.rest(1).to_vec())).map(|()| Value::None),
        }
    }),
];

pub(super) const KEY: &[Builtin] = &[builtin("KeyError.__str__(self, /)", |vm, args| match &arguments(args)?[..] {
    [key] => Ok(vm.repr(key)?.into()),
    _ => text(vm, args),
})];

pub(super) const EXIT: &[Builtin] = &[builtin("@SystemExit.code(self, value=)", |_, args| {
    attribute(
        args,
        |arguments| {
            if arguments.len() > 1 { Some(Value::tuple(arguments.to_vec())) } else { first(arguments) }
        },
    )
})];

pub(super) const STOP: &[Builtin] = &[builtin("@StopIteration.value(self, value=)", |_, args| attribute(args, first))];

pub(super) const NAMED: &[Builtin] = &[builtin("@name(self, value=)", |_, args| {
    let is_import = args.instance()?.class().derives_from(&IMPORT_ERROR);
    let name = state(args)?.origin(|origin| match &origin.clue {
        Clue::UnknownAttribute { owner: Value::Module(module), .. } if is_import => Some(module.name.clone().into()),
        Clue::UnknownName(name) | Clue::UnknownAttribute { name, .. } | Clue::UnknownModule(name) => {
            Some(name.clone().into())
        }
        _ => None,
    });
    attribute(args, |_| name)
})];

const OS_DETAILS: [&str; 4] = ["errno", "strerror", "filename", "filename2"];

pub(super) const OS: &[Builtin] = &[
    builtin("@OSError.errno(self, value=)", assigned),
    builtin("@OSError.strerror(self, value=)", assigned),
    builtin("@OSError.filename(self, value=)", assigned),
    builtin("@OSError.filename2(self, value=)", assigned),
    builtin("OSError.__str__(self, /)", |vm, args| {
        let state = state(args)?;
        let [number, reason, file, second] = OS_DETAILS.map(|name| state.detail(name, |_| None));
        let file = match file {
            Some(file) if let Some(second) = second => {
                format!(": {} -> {}", vm.repr(&file)?, vm.repr(&second)?)
            }
            Some(file) => format!(": {}", vm.repr(&file)?),
            None if number.is_some() && reason.is_some() => String::new(),
            None => return text(vm, args),
        };
        Ok(format!("[Errno {}] {}{file}", vm.str(&number.into())?, vm.str(&reason.into())?).into())
    }),
];

pub(super) const SYNTAX: &[Builtin] = &[
    builtin("@SyntaxError.msg(self, value=)", |_, args| attribute(args, first)),
    builtin("@SyntaxError.filename(self, value=)", |_, args| attribute(args, syntax_place::<0>)),
    builtin("@SyntaxError.lineno(self, value=)", |_, args| attribute(args, syntax_place::<1>)),
    builtin("SyntaxError.__str__(self, /)", |vm, args| {
        let state = state(args)?;
        let message = vm.str(&state.detail("msg", first).into())?;
        let file = state.detail("filename", syntax_place::<0>);
        let file = file.as_ref().and_then(|file| file.as_str()?.rsplit('/').next().map(String::from));
        let line = state.detail("lineno", syntax_place::<1>).and_then(|line| Some(format!("line {}", line.as_int()?)));
        let place: Vec<_> = file.into_iter().chain(line).collect();
        Ok(if place.is_empty() { Value::Str(message) } else { format!("{message} ({})", place.join(", ")).into() })
    }),
];

fn state(args: &Args) -> Result<Rc<ExceptionState>> {
    args.payload()
}

fn arguments(args: &Args) -> Result<Tuple> {
    Ok(state(args)?.arguments.borrow().clone())
}

fn new(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut class = args
        .class(0)
        .ok()
        .filter(|class| class.derives_from(&BASE_EXCEPTION))
        .ok_or_else(|| args.wrong(0, "an exception class"))?
        .clone();
    if let (true, [Value::Int(number), _, ..]) = (class.is(&OS_ERROR), args.rest(1)) {
        // Python Lab has WebAssembly's numbers, not Linux's.
        class = vm.class(match number {
            2 | 63 => &PERMISSION_ERROR,
            44 => &FILE_NOT_FOUND_ERROR,
            20 => &FILE_EXISTS_ERROR,
            54 => &NOT_A_DIRECTORY_ERROR,
            31 => &IS_A_DIRECTORY_ERROR,
            _ => &OS_ERROR,
        });
    }
    // An `OSError` leaves its arguments to an `__init__` of the program's own.
    let is_left = class.derives_from(&OS_ERROR) && matches!(class.special(Special::Init), Some(Value::Function(_)));
    Ok(Value::Instance(instantiate(class, if is_left { Vec::new() } else { args.rest(1).to_vec() })))
}

fn text(vm: &mut Vm, args: &Args) -> Result<Value> {
    let arguments = arguments(args)?;
    match &arguments[..] {
        [] => Ok("".into()),
        [only] => vm.str(only).map(Value::Str),
        _ => vm.str(&Value::Tuple(arguments)).map(Value::Str),
    }
}

/// Sets or reads an attribute that, until it is set, is worked out from the arguments.
fn attribute(args: &Args, derive: impl FnOnce(&[Value]) -> Option<Value>) -> Result<Value> {
    let (state, name) = (state(args)?, args.builtin.name());
    if let Some(value) = args.get(1) {
        state.assigned.get_or_init(Dict::new).set_str(name, value.clone());
    }
    Ok(state.detail(name, derive).into())
}

fn assigned(_: &mut Vm, args: &Args) -> Result<Value> {
    attribute(args, |_| None)
}

impl ExceptionState {
    /// An `OSError` makes attributes of its arguments, and keeps file names out of `args`.
    pub(super) fn take_os_details(&self, class: &Class) {
        if !matches!(self.arguments.borrow().len(), 2..=5) || !class.derives_from(&OS_ERROR) {
            return;
        }
        let arguments = self.arguments.borrow().clone();
        // A `BlockingIOError` may have a count there.
        let is_name = |file: &&Value| !(file.is_none() || class.is(&BLOCKING_IO_ERROR) && file.is_number());
        let file = arguments.get(2).filter(is_name);
        let second = file.and(arguments.get(4)).filter(|second| !second.is_none());
        for (name, detail) in OS_DETAILS.into_iter().zip([arguments.first(), arguments.get(1), file, second]) {
            detail.inspect(|&detail| self.assigned.get_or_init(Dict::new).set_str(name, detail.clone()));
        }
        if file.is_some() {
            self.arguments.replace(Tuple::copy_of(&arguments[..2]));
        }
    }

    fn detail(&self, name: &str, derive: impl FnOnce(&[Value]) -> Option<Value>) -> Option<Value> {
        self.assigned.get().and_then(|assigned| assigned.get_str(name)).or_else(|| derive(&self.arguments.borrow()))
    }
}

fn first(arguments: &[Value]) -> Option<Value> {
    arguments.first().cloned()
}

fn syntax_place<const PART: usize>(arguments: &[Value]) -> Option<Value> {
    if let [_, Value::Tuple(place)] = arguments { place.get(PART).cloned() } else { None }
}
