//! Annotations, which functions, classes and modules keep in `__annotations__`.

use std::rc::Rc;

use super::target::Target;
use super::{At, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::resolve::{ANNOTATIONS, ScopeKind};
use crate::source::{Location, Span};
use crate::syntax::ast::{self, ExprKind, ParameterKind};
use crate::syntax::unparse;

/// Stands for a type that we cannot make. Most annotations are never read, so it is refused only if it is used.
static UNKNOWN_TYPE: NativeType = NativeType {
    name: "annotation",
    methods: &[&[
        // `dataclasses` must know a `ClassVar[...]` whatever is in its brackets.
        builtin("@annotation._source(self)", |_, args| Ok(args.payload::<(String, String)>()?.1.as_str().into())),
        builtin("__repr__(self, /)", use_unknown_type),
        builtin("__eq__(self, value, /)", use_unknown_type),
        builtin("__hash__(self, /)", use_unknown_type),
        builtin("__getattr__(self, name, /)", use_unknown_type),
        builtin("__call__(self, /, *args, **kwargs)", use_unknown_type),
    ]],
    ..NativeType::SEALED
};

fn use_unknown_type(_: &mut Vm, args: &Args) -> Result<Value> {
    Err(Error::of_kind(ErrorKind::Unsupported(args.payload::<(String, String)>()?.0.clone())))
}

struct Annotation(Expr, Location);

impl Node for Annotation {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.value(vm, frame).or_else(|unwind| {
            let error = unwind.into_error(vm);
            match &error.kind {
                // A function of the program's that was cut short may have had more to do.
                ErrorKind::Unsupported(message) if error.origin.calls.is_empty() => {
                    Ok(vm.new_object(&UNKNOWN_TYPE, (message.clone(), self.1.file.slice(self.1.span).to_owned())))
                }
                _ => Err(super::Unwind::start(vm, error)),
            }
        })
    }
}

/// Gives a class body or a module its `__annotations__`, unless it has them.
struct StartAnnotations(Target);

impl Statement for StartAnnotations {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let annotations = match self.0.take(frame) {
            Value::Unset => Value::Dict(Dict::new()),
            earlier => earlier,
        };
        self.0.store_anywhere(vm, frame, annotations).map(|()| Flow::Next)
    }
}

struct Annotate {
    annotation: Expr,
    annotations: Expr,
    name: Rc<Str>,
    span: Span,
}

impl Statement for Annotate {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let (annotation, annotations) = (self.annotation.value(vm, frame)?, self.annotations.value(vm, frame)?);
        vm.set_item(&annotations, Value::Str(self.name.clone()), annotation).at(vm, self.span).map(|()| Flow::Next)
    }
}

impl Lowerer<'_> {
    /// Those in our own Python are only for the type checker.
    fn keeps_annotations(&self) -> bool {
        !self.program.file.is_library()
    }

    fn annotation(&mut self, annotation: &ast::Expr) -> Expr {
        if self.evaluates_annotations {
            Expr::node(Annotation(self.expr(annotation), Location::new(&self.program.file, annotation.span)))
        } else {
            Expr::Constant(unparse(&self.program.file, annotation).into())
        }
    }

    pub(super) fn start_annotations(&mut self) -> Option<Stmt> {
        (self.program.scopes.has_annotations(self.context.scope) && self.keeps_annotations())
            .then(|| Stmt::of(StartAnnotations(self.name_target(ANNOTATIONS))))
    }

    /// A function's annotations by name, in the order in which Python evaluates them.
    pub(super) fn signature_annotations(&mut self, function: &ast::Function) -> (Vec<Rc<Str>>, Vec<Expr>) {
        let mut parameters = Vec::from_iter(function.parameters.iter().filter(|_| self.keeps_annotations()));
        parameters.sort_by_key(|parameter| parameter.kind != ParameterKind::Ordinary);
        let returns = function.returns.as_ref().filter(|_| self.keeps_annotations());
        let named =
            parameters.iter().filter_map(|parameter| Some((&*parameter.name.name, parameter.annotation.as_ref()?)));
        (named.chain(returns.map(|returns| ("return", returns))))
            .map(|(name, annotation)| (self.literal(&self.mangle(name)), self.annotation(annotation)))
            .unzip()
    }

    pub(super) fn annotated_assign(
        &mut self,
        target: &ast::Expr,
        annotation: &ast::Expr,
        value: Option<&ast::Expr>,
        span: Span,
        block: &mut Vec<Stmt>,
    ) {
        match (value, &target.kind) {
            (Some(value), _) => block.push(self.assign(std::slice::from_ref(target), value)),
            (None, ExprKind::Attribute(owner, _)) => block.push(self.evaluate(owner)),
            (None, ExprKind::Subscript(container, key)) => block.extend([self.evaluate(container), self.evaluate(key)]),
            (None, _) => {}
        }
        if self.program.scopes.kind(self.context.scope) == ScopeKind::Function || !self.keeps_annotations() {
            return;
        }
        let annotation = self.annotation(annotation);
        block.push(match &target.kind {
            // A name in brackets is not recorded.
            ExprKind::Name(name) if !self.program.file.slice(span).starts_with('(') => {
                let (annotations, name) = (self.name(ANNOTATIONS, span), self.literal(&self.mangle(name)));
                Stmt::of(Annotate { annotation, annotations, name, span })
            }
            _ => Stmt::evaluating(annotation),
        });
    }
}
