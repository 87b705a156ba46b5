//! Compiles source and runs it in a namespace: for the main program, imports, `exec` and `eval`.

use std::rc::Rc;
use std::sync::Arc;

use super::prelude::*;
use super::tree::Lowerer;
use crate::resolve::{self, ResolvedFile};
use crate::source::SourceFile;
use crate::syntax::{Rejection, RejectionKind, documentation};

/// Compiling takes about this many bytes of memory for each byte of source, and cannot be interrupted.
const MEMORY_PER_SOURCE_BYTE: usize = 40;

/// Where a program's global variables live.
#[derive(Clone)]
pub(crate) enum Globals {
    Module(Rc<Module>),
    /// A dict that was given to `exec` or `eval`.
    Dict(Rc<Dict>),
}

impl Holder for Globals {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Module(module) => module.visit(visitor),
            Self::Dict(dict) => dict.visit(visitor),
        }
    }
}

/// Stands for the dict of built-ins that CPython adds to the globals of `exec` and `eval`.
pub(super) static USUAL_BUILTINS: NativeType = NativeType {
    name: "__builtins__",
    methods: &[&[
        builtin("__getitem__(self, key, /)", look_inside_builtins),
        builtin("__setitem__(self, key, value, /)", look_inside_builtins),
        builtin("__len__(self, /)", look_inside_builtins),
        builtin("__repr__(self, /)", look_inside_builtins),
    ]],
    lacks: "clear copy get items keys pop update values",
    ..NativeType::SEALED
};

fn look_inside_builtins(_: &mut Vm, _: &Args) -> Result<Value> {
    Err(unsupported("Looking inside `__builtins__`").help("`exec` and `eval` add it to the dict. Leave that key out."))
}

impl Globals {
    /// What a program has put in place of the built-ins, as in `eval(text, {"__builtins__": {}})`.
    pub(super) fn chosen_builtins(&self) -> Option<Value> {
        self.get("__builtins__").filter(|chosen| !chosen.own_class().is_some_and(|class| class.is(&USUAL_BUILTINS)))
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        match self {
            Self::Module(module) => module.get(name),
            Self::Dict(dict) => dict.get_str(name),
        }
    }

    pub fn set(&self, name: &str, value: Value) {
        match self {
            Self::Module(module) => module.set(name, value),
            Self::Dict(dict) => dict.set_str(name, value),
        }
    }
}

/// The built-ins that see their caller's variables. The tree binds them to a `CallerScope`.
pub(super) const SCOPE_READERS: [&str; 6] = ["eval", "exec", "vars", "dir", "globals", "locals"];

pub(super) struct CallerScope {
    pub globals: Globals,
    pub locals: Option<Rc<Dict>>,
}

holds!(CallerScope { globals, locals });

static CALLER_SCOPE: NativeType = NativeType { name: "scope", ..NativeType::SEALED };

/// Receives the scope and the built-in, then the program's own arguments.
static CALL_IN_SCOPE: Builtin = builtin("call(self, /, *arguments, **keywords)", |vm, args| {
    let bound = args.payload::<(Rc<CallerScope>, Value)>()?;
    let outer = vm.caller_scope.replace(bound.0.clone());
    let result = vm.call_with(&bound.1, args.rest(1), args.keywords);
    vm.caller_scope = outer;
    result
});

impl CallerScope {
    /// A callable that calls `function` with this scope in `Vm::caller_scope`.
    pub fn bind(self, vm: &mut Vm, function: Value) -> Value {
        Value::method(vm.new_object(&CALLER_SCOPE, (Rc::new(self), function)), Value::Builtin(&CALL_IN_SCOPE))
    }
}

impl Vm {
    /// Runs a file as the top level of `module`.
    pub fn run_script(&mut self, script: &Script, module: &Rc<Module>) -> Result<()> {
        module.script.get_or_init(|| script.clone());
        self.reserve_for_parsing(&script.file)?;
        let program = self.host.compile(script)?;
        module.set("__doc__", documentation(&program.module.body));
        // This gives `globals()` the order in which the file assigns them.
        program.scopes.assigned_globals().for_each(|name| _ = module.variable(name));
        self.run_program(program, &Globals::Module(module.clone()), None, script.trusted).map(drop)
    }

    /// Python's `exec`.
    pub fn exec(
        &mut self,
        file: &Arc<SourceFile>,
        globals: &Globals,
        locals: Option<&Rc<Dict>>,
        trusted: bool,
    ) -> Result<()> {
        let program = self.compile(file)?;
        self.run_program(program, globals, locals, trusted).map(drop)
    }

    /// Python's `eval`.
    pub fn eval(
        &mut self,
        file: &Arc<SourceFile>,
        globals: &Globals,
        locals: Option<&Rc<Dict>>,
        trusted: bool,
    ) -> Result<Value> {
        self.reserve_for_parsing(file)?;
        let program = resolve::compile_expression(file)?;
        self.run_program(program, globals, locals, trusted)
    }

    pub fn reserve_for_parsing(&mut self, file: &SourceFile) -> Result<()> {
        self.reserve(file.text().len().saturating_mul(MEMORY_PER_SOURCE_BYTE))
    }

    pub fn compile(&mut self, file: &Arc<SourceFile>) -> Result<ResolvedFile> {
        self.reserve_for_parsing(file)?;
        Ok(resolve::compile(file)?)
    }

    pub fn run_program(
        &mut self,
        program: impl std::borrow::Borrow<ResolvedFile>,
        globals: &Globals,
        locals: Option<&Rc<Dict>>,
        trusted: bool,
    ) -> Result<Value> {
        let top_level = Lowerer::lower(self, program.borrow(), globals, locals, trusted);
        drop(program);
        self.call(&Value::Function(top_level), &[])
    }
}

impl From<Rejection> for Error {
    fn from(Rejection { kind, diagnostic, python_message }: Rejection) -> Self {
        let class = match kind {
            RejectionKind::Syntax => &exception::SYNTAX_ERROR,
            RejectionKind::Indentation => &exception::INDENTATION_ERROR,
            RejectionKind::Tab => &exception::TAB_ERROR,
            RejectionKind::Unsupported => {
                return Self::of_kind(ErrorKind::Unsupported(diagnostic.message.clone()))
                    .clue(Clue::Explained(diagnostic.into()));
            }
        };
        let place = diagnostic.location().map(|location| {
            let (file, start) = (&location.file, location.span.start);
            let text = file.text().split_inclusive('\n').nth(location.line() - 1);
            Value::tuple(vec![file.name().into(), location.line().into(), file.column(start).into(), text.into()])
        });
        let arguments = std::iter::once(python_message.into()).chain(place).collect();
        Self::with_arguments(class, arguments).clue(Clue::Explained(diagnostic.into()))
    }
}
