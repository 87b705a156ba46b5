//! Type parameters and the `type` statement. The objects that they make come from `typing`.

use super::define::renew_cells;
use super::{At, Block, Eval, Expr, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::resolve::FrameLayout;
use crate::source::Span;
use crate::syntax::ast::{self, TypeParameter, TypeParameterKind};

/// Calls a class method of a class in `typing`.
struct FromTyping {
    class: &'static str,
    method: &'static str,
    arguments: Vec<Expr>,
    span: Span,
}

impl Node for FromTyping {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let arguments = self.arguments.iter().map(|argument| argument.value(vm, frame)).collect::<Eval<Vec<_>>>()?;
        let mut call = || {
            let typing = vm.host.library_module("typing").ok_or_else(|| unsupported("The module `typing`"))?;
            let typing = Value::Module(vm.library_module(typing)?);
            let class = vm.get_attribute(&typing, self.class)?;
            vm.call_method(&class, self.method, &arguments)
        };
        call().at(vm, self.span)
    }
}

/// A function, class or alias that is made with its type parameters in scope.
struct Generic {
    layout: FrameLayout,
    declarations: Block,
    parameters: Expr,
    definition: Expr,
    span: Span,
}

impl Node for Generic {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        renew_cells(&self.layout, frame);
        self.declarations.run(vm, frame)?;
        let (parameters, made) = (self.parameters.value(vm, frame)?, self.definition.value(vm, frame)?);
        vm.set_attribute(&made, "__type_params__", parameters).at(vm, self.span).map(|()| made)
    }
}

impl Lowerer<'_> {
    pub(super) fn generic(&mut self, parameters: &[TypeParameter], define: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let Some(span) = TypeParameter::scope_opener(parameters) else { return define(self) };
        let outer = std::mem::replace(&mut self.context.scope, self.program.scopes.opened_at(span));
        let generic = Generic {
            layout: self.program.scopes.layout(self.context.scope).clone(),
            declarations: Block(parameters.iter().map(|parameter| self.declare(parameter)).collect()),
            parameters: self.type_parameters(parameters),
            definition: define(self),
            span,
        };
        self.context.scope = outer;
        Expr::node(generic)
    }

    /// `Generic[...]`, the last base of a class that has type parameters.
    pub(super) fn generic_base(&mut self, parameters: &[TypeParameter]) -> Option<Expr> {
        let span = TypeParameter::scope_opener(parameters)?;
        let arguments = vec![self.type_parameters(parameters)];
        Some(Expr::node(FromTyping { class: "Generic", method: "__class_getitem__", arguments, span }))
    }

    pub(super) fn type_alias(&mut self, alias: &ast::TypeAlias) -> Stmt {
        let value = self.generic(&alias.type_parameters, |inner| {
            inner.declared("TypeAliasType", &alias.name, [Some(&alias.value)])
        });
        Stmt::assigning(self.name_target(&alias.name.name), value)
    }

    fn type_parameters(&mut self, parameters: &[TypeParameter]) -> Expr {
        let name = |ast::Ident { name, span }: &_| ast::Expr { kind: ast::ExprKind::Name(name.clone()), span: *span };
        self.tuple(&Vec::from_iter(parameters.iter().map(|parameter| name(&parameter.name))))
    }

    fn declare(&mut self, TypeParameter { name, kind, bound, default, .. }: &TypeParameter) -> Stmt {
        let class = match kind {
            TypeParameterKind::Plain => "TypeVar",
            TypeParameterKind::Tuple => "TypeVarTuple",
            TypeParameterKind::Spec => "ParamSpec",
        };
        let value = self.declared(class, name, [bound.as_ref(), default.as_ref()]);
        Stmt::assigning(self.name_target(&name.name), value)
    }

    /// Each part is evaluated only when it is asked for, so it is passed as a function.
    fn declared<const N: usize>(
        &mut self,
        class: &'static str,
        name: &ast::Ident,
        parts: [Option<&ast::Expr>; N],
    ) -> Expr {
        let parts =
            parts.map(|part| part.map_or(Expr::Constant(Value::None), |part| self.lambda(&[], part, part.deferred())));
        let arguments = std::iter::once(Expr::Constant(name.name.clone().into())).chain(parts).collect();
        Expr::node(FromTyping { class, method: "_declared", arguments, span: name.span })
    }
}
