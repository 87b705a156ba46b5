//! Calls of functions, of methods, and through `super()`.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::access::{Attribute, load_attribute};
use super::arguments::Arguments;
use super::name::slot_value;
use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::builtins;
use crate::interpreter::prelude::*;
use crate::interpreter::types::super_object::{SUPER, Super};
use crate::resolve::{Binding, ScopeKind};
use crate::source::Span;
use crate::syntax::ast::{self, Argument, ExprKind};

pub(super) struct Call(pub Expr, pub Arguments);

impl Node for Call {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let callee = self.0.value(vm, frame)?;
        self.1.pass_to(vm, frame, callee, None)
    }
}

/// Builds `$build` for the count of `$arguments`, which `$count` then is. If they are not plain, it builds `$general`.
macro_rules! by_count {
    ($arguments:expr, $count:ident => $build:expr, $general:expr) => {
        by_count!($arguments, $count => $build, $general, 0 1 2 3 4 5)
    };
    ($arguments:expr, $count:ident => $build:expr, $general:expr, $($number:literal)*) => {
        match $arguments.plain_count() {
            $(Some($number) => {
                const $count: usize = $number;
                Expr::node($build)
            })*
            _ => Expr::node($general),
        }
    };
}
pub(super) use by_count;

/// A call with this many plain arguments.
struct CountedCall<const COUNT: usize>(Call);

impl<const COUNT: usize> Node for CountedCall<COUNT> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let Call(callee, arguments) = &self.0;
        let callee = match callee {
            Expr::Global(global) => global.eval(vm, frame)?,
            _ => {
                rarer_path();
                callee.eval(vm, frame)?
            }
        };
        arguments.pass_counted::<COUNT>(vm, frame, callee)
    }
}

/// `owner.append(item)`, which a list does in line.
struct Append<const IS_ON_LOCAL: bool>(CountedMethodCall<1>);

impl<const IS_ON_LOCAL: bool> Node for Append<IS_ON_LOCAL> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let MethodCall(attribute, arguments) = &self.0.0;
        // No expression can change a local, so its list needs no other reference meanwhile.
        if IS_ON_LOCAL
            && let Expr::Local(local) = &attribute.owner
            && let Some(Value::List(_)) = frame.get(local.slot)
        {
            let item = ManuallyDrop::new(arguments.plain()[0].eval(vm, frame)?);
            let Value::List(list) = &frame[local.slot] else { unreachable!("it was a list just now") };
            list.push(ManuallyDrop::into_inner(item));
            return Ok(Value::None);
        }
        match attribute.owner.eval(vm, frame)? {
            Value::List(list) if !IS_ON_LOCAL => {
                list.push(arguments.plain()[0].eval(vm, frame)?);
                Value::List(list).discard();
                Ok(Value::None)
            }
            owner => self.0.call_on_other(vm, frame, owner),
        }
    }
}

/// `owner.name(...)`, which makes no bound method.
pub(super) struct MethodCall(pub Attribute, pub Arguments);

impl Node for MethodCall {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let owner = self.0.owner.eval(vm, frame)?;
        match self.0.cache.known_method(&owner) {
            Some(method) => self.1.pass_to(vm, frame, method, Some(owner)),
            None => {
                let callee = load_attribute(vm, &self.0.cache, &owner, self.0.span)?;
                owner.discard();
                self.1.pass_to(vm, frame, callee, None)
            }
        }
    }
}

pub(super) struct CountedMethodCall<const COUNT: usize>(pub MethodCall);

impl<const COUNT: usize> Node for CountedMethodCall<COUNT> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let owner = self.0.0.owner.eval(vm, frame)?;
        self.call_on(vm, frame, owner)
    }
}

impl<const COUNT: usize> CountedMethodCall<COUNT> {
    #[inline(always)]
    fn call_on(&self, vm: &mut Vm, frame: &mut Frame, owner: Value) -> Eval<Value> {
        let MethodCall(attribute, arguments) = &self.0;
        let owner = ManuallyDrop::new(owner);
        if let Value::Instance(instance) = &*owner
            && let Some(method) = attribute.cache.known_function(instance)
        {
            return arguments.pass_counted_to_function::<COUNT>(
                vm,
                frame,
                method,
                Some(ManuallyDrop::into_inner(owner)),
            );
        }
        match attribute.cache.known_builtin(&owner) {
            Some(builtin) if builtin.takes(COUNT + 1) => {
                arguments
                    .pass_to_builtin::<COUNT>(vm, frame, builtin, Some(ManuallyDrop::into_inner(owner)), |_, _| None)
            }
            _ => self.call_attribute(vm, frame, ManuallyDrop::into_inner(owner)),
        }
    }

    /// `call_on`, for a node that has its own way with some owners.
    #[inline(never)]
    pub fn call_on_other(&self, vm: &mut Vm, frame: &mut Frame, owner: Value) -> Eval<Value> {
        self.call_on(vm, frame, owner)
    }

    /// Mostly a module's function, such as `math.sqrt`.
    #[inline(never)]
    fn call_attribute(&self, vm: &mut Vm, frame: &mut Frame, owner: Value) -> Eval<Value> {
        let MethodCall(attribute, arguments) = &self.0;
        let callee = match attribute.cache.known_as_stored(&owner) {
            Some(callee) => callee,
            None if let Some(callee) = attribute.cache.known_field(&owner) => callee,
            None if let Some(method) = attribute.cache.known_method(&owner) => {
                return arguments.pass_to(vm, frame, method, Some(owner));
            }
            None => load_attribute(vm, &attribute.cache, &owner, attribute.span)?,
        };
        let callee = ManuallyDrop::new(callee);
        owner.discard();
        arguments.pass_counted::<COUNT>(vm, frame, ManuallyDrop::into_inner(callee))
    }
}

/// `super()` in a method, which takes the class and the first argument from the frame, or `super(Name, name)`.
struct SuperProxy {
    call: Call,
    /// `None` if they are given. Reading two names a second time does no harm.
    class_slot: Option<usize>,
}

impl SuperProxy {
    /// The class and the receiver. `None` if `super` is not the built-in one here, or has nothing to go on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn arguments(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Option<(Rc<Class>, Value)>> {
        let callee = self.call.0.eval(vm, frame)?;
        let is_builtin = matches!(&callee, Value::Class(builtin) if builtin.is(&SUPER));
        callee.discard();
        let (class, receiver) = match (self.class_slot, self.call.1.plain()) {
            (Some(class_slot), _) => (slot_value(frame, class_slot), slot_value(frame, 0)),
            (None, given) => (given[0].value(vm, frame)?, given[1].value(vm, frame)?),
        };
        Ok(match class {
            Value::Class(class) if is_builtin && !receiver.is_unset() => Some((class, receiver)),
            _ => None,
        })
    }
}

impl Node for SuperProxy {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let Some((class, receiver)) = self.arguments(vm, frame)? else { return self.call.eval(vm, frame) };
        let proxy = Super::new(vm, class, receiver).at(vm, self.call.1.span)?;
        Ok(vm.new_object(&SUPER, proxy))
    }
}

/// `super()` outside any method.
struct StraySuper {
    call: Call,
    problem: &'static str,
}

impl Node for StraySuper {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let Self { call, problem } = self;
        if !matches!(call.0.value(vm, frame)?, Value::Class(builtin) if builtin.is(&SUPER)) {
            return call.eval(vm, frame);
        }
        let help = "`super()` works only directly in a method that has `self` as its first parameter.";
        Err(runtime_error(format!("super(): {problem}")).help(help)).at(vm, call.1.span)
    }
}

/// `super().name(...)`, which makes no `super` object.
struct SuperCall {
    owner: SuperProxy,
    member: Name,
    name_span: Span,
    arguments: Arguments,
}

impl Node for SuperCall {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        if let Some((class, Value::Instance(receiver))) = self.owner.arguments(vm, frame)?
            && let Some(method) = Super::member(&class, receiver.class(), self.member).filter(Value::is_plain_method)
        {
            return self.arguments.pass_to(vm, frame, method, Some(Value::Instance(receiver)));
        }
        let owner = self.owner.eval(vm, frame)?;
        let callee = vm.get_attribute(&owner, &self.member.text()).at(vm, self.name_span)?;
        self.arguments.pass_to(vm, frame, callee, None)
    }
}

impl Lowerer<'_> {
    pub(super) fn call(&mut self, callee: &ast::Expr, arguments: &[Argument], span: Span) -> Expr {
        if let Some(proxy) = self.super_proxy(callee, arguments, span) {
            return Expr::node(proxy);
        }
        let ExprKind::Attribute(owner, name) = &callee.kind else {
            return self.function_call(callee, arguments, span);
        };
        let span = self.method_call_span(name, span);
        if let ExprKind::Call(inner, inner_arguments) = &owner.kind
            && let Some(owner) = self.super_proxy(inner, inner_arguments, owner.span)
        {
            return Expr::node(SuperCall {
                owner,
                member: Name::new(&self.mangle(&name.name)),
                name_span: name.span,
                arguments: self.arguments(arguments, span),
            });
        }
        let call = MethodCall(self.attribute(owner, name), self.arguments(arguments, span));
        if name.name == "append" && call.1.only().is_some() {
            return match call.0.owner {
                Expr::Local(_) => Expr::node(Append::<true>(CountedMethodCall(call))),
                _ => Expr::node(Append::<false>(CountedMethodCall(call))),
            };
        }
        super::builtin_call::build_method(&name.name, call)
    }

    /// In a chain of calls over several lines, the call is on the line of its method's name.
    pub(super) fn method_call_span(&self, name: &ast::Ident, whole: Span) -> Span {
        if self.program.file.slice(whole.to(name.span)).contains('\n') { name.span.to(whole) } else { whole }
    }

    fn function_call(&mut self, callee: &ast::Expr, arguments: &[Argument], span: Span) -> Expr {
        let name = if let ExprKind::Name(name) = &callee.kind { name.as_str() } else { "" };
        let (scopes, scope) = (&self.program.scopes, self.program.scopes.frame_owner(self.context.scope));
        match (name, arguments) {
            ("super", []) if scopes.kind(scope) != ScopeKind::Generator => {
                let problem = if scopes.has_receiver(scope) { "__class__ cell not found" } else { "no arguments" };
                let call = Call(self.expr(callee), self.arguments(arguments, span));
                return Expr::node(StraySuper { call, problem });
            }
            // Given an object, these two do not read their caller's variables.
            ("vars" | "dir", [Argument::Positional(_)]) => {
                return Expr::node(Call(self.expr(callee), self.arguments(arguments, span)));
            }
            _ => {}
        }
        let global = self.plain_global(callee).filter(|_| builtins::can_be_called(name));
        let Some(global) = global else {
            let call = Call(self.expr_in_call(callee), self.arguments(arguments, span));
            return by_count!(call.1, COUNT => CountedCall::<COUNT>(call), call);
        };
        let lowered = self.arguments(arguments, span);
        let last = arguments.last().and_then(|last| self.plain_global(last.value()));
        super::builtin_call::build(name, global, lowered, last)
    }

    fn super_proxy(&mut self, callee: &ast::Expr, arguments: &[Argument], span: Span) -> Option<SuperProxy> {
        let is_name =
            |argument: &Argument| matches!(argument, Argument::Positional(ast::Expr { kind: ExprKind::Name(_), .. }));
        let (scopes, scope) = (&self.program.scopes, self.context.scope);
        let function = scopes.frame_owner(scope);
        let class_slot = match arguments {
            _ if !matches!(&callee.kind, ExprKind::Name(name) if name == "super") => return None,
            [] if let Binding::Captured(slot) = scopes.binding(scope, "__class__")
                && scopes.kind(function) == ScopeKind::Function
                && scopes.has_receiver(function) =>
            {
                Some(slot as usize)
            }
            [class, receiver] if is_name(class) && is_name(receiver) => None,
            _ => return None,
        };
        Some(SuperProxy { call: Call(self.expr(callee), self.arguments(arguments, span)), class_slot })
    }
}
