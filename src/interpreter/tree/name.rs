//! Reading names that are not plain slots or globals, and the errors for names without a value.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use compact_str::CompactString;

use super::operand::Local;
use super::shortcut::Shortcut;
use super::{At, Eval, Expr, Frame, Lowerer, Node, Unwind, fail, rarely_failing};
use crate::interpreter::prelude::*;
use crate::interpreter::script::{CallerScope, SCOPE_READERS};
use crate::interpreter::types::module::variables_to_index;
use crate::interpreter::withheld::Home;
use crate::resolve::{Binding, NAMESPACE_SLOT, ScopeKind};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};

/// One mention of a name, with what is needed if it turns out to have no value.
#[derive(Clone)]
pub(super) struct NameUse {
    pub name: CompactString,
    pub span: Span,
    binding: Binding,
    home: Home,
    builtin: OnceCell<Value>,
    is_patchable: Cell<bool>,
}

impl NameUse {
    pub fn new(name: CompactString, span: Span, binding: Binding, globals: &Globals) -> Box<Self> {
        Box::new(Self {
            name,
            span,
            binding,
            home: Home::of(globals),
            builtin: OnceCell::new(),
            is_patchable: Cell::new(false),
        })
    }

    /// What the name means when no global has it.
    #[cold]
    #[inline(never)]
    fn builtin(&self, vm: &mut Vm) -> Eval<Value> {
        self.builtin.get().map_or_else(|| self.find_builtin(vm), |builtin| Ok(builtin.clone()))
    }

    #[cold]
    fn find_builtin(&self, vm: &mut Vm) -> Eval<Value> {
        if self.is_patchable.get()
            && let Some(builtin) = vm.patchable_builtin(&self.name).at(vm, self.span)?
        {
            return Ok(builtin);
        }
        if let Some(lack) = vm.withheld_before_builtin(self.home, &self.name) {
            return Err(fail(vm, self.span, lack.into()));
        }
        if PATCHABLE_BUILTINS.contains(&self.name.as_str()) {
            self.is_patchable.set(true);
            return self.find_builtin(vm);
        }
        match vm.builtin(&self.name).at(vm, self.span)? {
            Some(builtin) => Ok(self.builtin.get_or_init(|| builtin).clone()),
            None => Err(self.undefined(vm)),
        }
    }

    #[cold]
    fn undefined(&self, vm: &mut Vm) -> Unwind {
        match vm.withheld_by_star(self.home, &self.name) {
            Some(lack) => fail(vm, self.span, lack.into()),
            None => self.fail(vm, &exception::NAME_ERROR, format!("name '{}' is not defined", self.name)),
        }
    }

    /// The error for a variable that has no value.
    #[cold]
    pub fn unbound(&self, vm: &mut Vm) -> Unwind {
        let (class, kind, place) = match self.binding {
            Binding::Captured(_) | Binding::Copied(_) => (&exception::NAME_ERROR, "free", " in enclosing scope"),
            Binding::Local(_) | Binding::Cell(_) => (&exception::UNBOUND_LOCAL_ERROR, "local", ""),
            _ => return self.undefined(vm),
        };
        let problem = "where it is not associated with a value";
        self.fail(vm, class, format!("cannot access {kind} variable '{}' {problem}{place}", self.name))
    }

    fn fail(&self, vm: &mut Vm, class: &'static NativeType, message: String) -> Unwind {
        let mistake = || Error::new(class, message).clue(Clue::UnknownName(self.name.clone()));
        let error = vm.withheld(self.home, &self.name).map_or_else(mistake, Error::from);
        fail(vm, self.span, error)
    }
}

/// The cell in a slot that the resolver marked as one.
#[inline(always)]
pub(super) fn cell(frame: &Frame, slot: usize) -> &Rc<Variable> {
    match &frame[slot] {
        Value::Cell(cell) => cell,
        _ => unreachable!("cells are made before the code that uses them runs"),
    }
}

/// The value in a slot, whether or not it is in a cell.
#[inline]
pub(super) fn slot_value(frame: &Frame, slot: usize) -> Value {
    if let Value::Cell(cell) = &frame[slot] { cell.get() } else { frame[slot].clone() }
}

pub(super) struct Global {
    pub variable: Rc<Variable>,
    name: Box<NameUse>,
}

impl Global {
    /// Whether no global has the name, so that it means a built-in.
    #[inline(always)]
    pub fn is_builtin(&self) -> bool {
        self.variable.peek().is_unset()
    }

    /// Reads the global or the built-in where it lies. At the first use of a built-in, it only finds that for next time.
    #[inline(always)]
    pub fn peek<T>(&self, vm: &mut Vm, read: impl FnOnce(&Value) -> Option<T>) -> Eval<Option<T>> {
        let global = self.variable.peek();
        let Some(value) = (if global.is_unset() { self.name.builtin.get() } else { Some(&*global) }) else {
            drop(global);
            return self.name.find_builtin(vm).map(|_| None);
        };
        Ok(read(value))
    }

    /// What a call runs, if the name has been found to mean a built-in function or class.
    pub fn builtin_to_call(&self) -> Option<&'static Builtin> {
        match self.name.builtin.get()? {
            Value::Builtin(builtin) => Some(builtin),
            Value::Class(class) => class.native_constructor(),
            _ => None,
        }
    }
}

impl Node for Global {
    #[inline(always)]
    fn eval(&self, vm: &mut Vm, _: &mut Frame) -> Eval<Value> {
        match self.variable.value() {
            Some(value) => Ok(value),
            None => rarely_failing(self.name.builtin(vm)),
        }
    }
}

struct Shared {
    slot: usize,
    name: Box<NameUse>,
}

impl Node for Shared {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        match cell(frame, self.slot).value() {
            Some(value) => Ok(value),
            None => Err(self.name.unbound(vm)),
        }
    }
}

/// A dict that holds variables by name.
#[derive(Clone)]
pub(super) enum Namespace {
    ClassBody,
    Given(Rc<Dict>),
}

impl Namespace {
    pub fn dict<'a>(&'a self, frame: &'a Frame) -> &'a Rc<Dict> {
        match (self, frame.get(NAMESPACE_SLOT).map(Value::base)) {
            (Self::Given(dict), _) | (Self::ClassBody, Some(Value::Dict(dict))) => dict,
            _ => unreachable!("a class body's frame starts with its namespace"),
        }
    }

    #[inline(never)]
    pub fn set(&self, vm: &mut Vm, frame: &Frame, name: &Rc<Str>, value: Value) -> Eval<()> {
        if let (Self::ClassBody, Some(prepared @ Value::Instance(_))) = (self, frame.get(NAMESPACE_SLOT)) {
            let stored = vm.set_item(prepared, Value::Str(name.clone()), value);
            return stored.map_err(|error| super::Unwind::start(vm, error));
        }
        self.dict(frame).set_str(name, value);
        Ok(())
    }
}

/// A name in a class body or under `exec`, which is looked for by its text.
struct Lookup {
    namespace: Namespace,
    name: Rc<Str>,
    otherwise: Expr,
}

impl Node for Lookup {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.namespace.dict(frame).get_name(&self.name).map_or_else(|| self.otherwise.value(vm, frame), Ok)
    }
}

/// A name that no variable has, in code that was given its own `__builtins__`.
struct ChosenBuiltin {
    builtins: Value,
    name: Box<NameUse>,
}

impl Node for ChosenBuiltin {
    fn eval(&self, vm: &mut Vm, _: &mut Frame) -> Eval<Value> {
        match vm.get_item(&self.builtins, &self.name.name.clone().into()) {
            Err(error) if error.is_a(&exception::KEY_ERROR) => Err(self.name.undefined(vm)),
            found => found.at(vm, self.name.span),
        }
    }
}

/// One of the `SCOPE_READERS`, bound to the variables of the code that is about to call it.
struct WithScope {
    function: Expr,
    globals: Globals,
    namespace: Option<Namespace>,
    locals: Vec<(CompactString, usize)>,
    in_function: bool,
}

impl Node for WithScope {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let function = self.function.value(vm, frame)?;
        if !matches!(function, Value::Builtin(builtin) if SCOPE_READERS.contains(&builtin.qualified_name)) {
            return Ok(function);
        }
        let mut locals = self.namespace.as_ref().map(|namespace| namespace.dict(frame).clone());
        if self.in_function || !self.locals.is_empty() {
            let snapshot = locals.map_or_else(Dict::new, |outer| outer.copy());
            for (name, slot) in &self.locals {
                match slot_value(frame, *slot) {
                    Value::Unset => drop(snapshot.remove_str(name)),
                    value => snapshot.set_str(name, value),
                }
            }
            locals = Some(snapshot);
        }
        Ok(CallerScope { globals: self.globals.clone(), locals }.bind(vm, function))
    }
}

/// The `globals()` of `globals()[name]`, whose time must not grow with the number of variables.
struct IndexedGlobals {
    callee: Expr,
    module: Rc<Module>,
    call: Expr,
}

impl Node for IndexedGlobals {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        match self.callee.value(vm, frame)? {
            Value::Builtin(builtin) if builtin.qualified_name == "globals" => Ok(variables_to_index(vm, &self.module)),
            _ => self.call.value(vm, frame),
        }
    }
}

impl Lowerer<'_> {
    /// An expression from which only an item is read.
    pub(super) fn container(&mut self, expr: &ast::Expr) -> Expr {
        let call = self.expr(expr);
        match (&expr.kind, self.globals) {
            (ExprKind::Call(callee, arguments), Globals::Module(module))
                if arguments.is_empty() && matches!(&callee.kind, ExprKind::Name(name) if name == "globals") =>
            {
                Expr::node(IndexedGlobals { module: module.clone(), callee: self.expr(callee), call })
            }
            _ => call,
        }
    }

    pub(super) fn name(&mut self, name: &str, span: Span) -> Expr {
        let name = self.mangle(name);
        let binding = self.program.scopes.binding(self.context.scope, &name);
        let mention = NameUse::new(name.clone(), span, binding, self.globals);
        let look_in = |namespace, otherwise| Expr::node(Lookup { namespace, name: Str::copy_of(&name), otherwise });
        let global = match (binding, self.globals) {
            (Binding::Local(slot) | Binding::Copied(slot), _) => {
                return Expr::Local(Local { slot: slot as usize, name: mention });
            }
            (Binding::Cell(slot) | Binding::Captured(slot), _) => {
                let slot = slot as usize;
                return Expr::with_shortcut(Shortcut::Cell(slot), Shared { slot, name: mention });
            }
            (_, Globals::Module(module)) => {
                let variable = module.variable(&name);
                Expr::Global(Global { variable, name: mention })
            }
            (_, Globals::Dict(dict)) => {
                let builtin = match self.globals.chosen_builtins() {
                    Some(builtins) => Expr::node(ChosenBuiltin { builtins, name: mention }),
                    None => Expr::node(Global { variable: Variable::new(Value::Unset), name: mention }),
                };
                look_in(Namespace::Given(dict.clone()), builtin)
            }
        };
        match self.namespace_in_front(binding) {
            Some(namespace) => look_in(namespace, global),
            None => global,
        }
    }

    /// The slot of the expression, if it is no more than the name of a plain local.
    pub(super) fn local_slot(&self, expr: &ast::Expr) -> Option<usize> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        let binding = self.program.scopes.binding(self.context.scope, &self.mangle(name));
        if let Binding::Local(slot) | Binding::Copied(slot) = binding { Some(slot as usize) } else { None }
    }

    /// The expression as a node of its own type, if it is no more than the name of a module's global.
    pub(super) fn plain_global(&mut self, expr: &ast::Expr) -> Option<Global> {
        let (ExprKind::Name(name), Globals::Module(module)) = (&expr.kind, self.globals) else { return None };
        let name = self.mangle(name);
        let binding = self.program.scopes.binding(self.context.scope, &name);
        let is_plain =
            matches!(binding, Binding::Global | Binding::TopLevel) && self.namespace_in_front(binding).is_none();
        (is_plain && !SCOPE_READERS.contains(&name.as_str())).then(|| Global {
            variable: module.variable(&name),
            name: NameUse::new(name, expr.span, binding, self.globals),
        })
    }

    /// The dict that has the first say on a name, before the globals.
    pub(super) fn namespace_in_front(&self, binding: Binding) -> Option<Namespace> {
        match binding {
            Binding::Member => Some(Namespace::ClassBody),
            Binding::TopLevel => self.locals.cloned().map(Namespace::Given),
            _ => None,
        }
    }

    /// A callee or an argument. Those are the places where `eval` and its like get to see the caller's variables.
    pub(super) fn expr_in_call(&mut self, expr: &ast::Expr) -> Expr {
        let function = self.expr(expr);
        if !matches!(&expr.kind, ExprKind::Name(name) if SCOPE_READERS.contains(&name.as_str())) {
            return function;
        }
        let (scopes, scope) = (&self.program.scopes, self.context.scope);
        let (namespace, in_function) = match scopes.kind(scopes.frame_owner(scope)) {
            ScopeKind::Module => (self.namespace_in_front(Binding::TopLevel), false),
            ScopeKind::Class => (Some(Namespace::ClassBody), false),
            _ => (None, true),
        };
        Expr::node(WithScope {
            function,
            globals: self.globals.clone(),
            namespace,
            locals: scopes.locals(scope),
            in_function,
        })
    }
}
