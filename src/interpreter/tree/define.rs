//! `def`, `lambda` and `class`.

use std::rc::Rc;

use compact_str::{CompactString, format_compact};

use super::collection::Items;
use super::invoke::{MOST_SLOTS, fill};
use super::lower::Context;
use super::name::cell;
use super::{At, Block, Body, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::ops::metaclass::ClassExtras;
use crate::interpreter::prelude::*;
use crate::interpreter::rights::Rights;
use crate::resolve::{CLASS_SLOT, FrameLayout, NAMESPACE_SLOT, ScopeKind};
use crate::source::Span;
use crate::syntax::ast::{self, Argument, ParameterKind, StmtKind};
use crate::syntax::documentation;

/// The cells of `frame` that code with this layout shares.
fn captures(layout: &FrameLayout, frame: &Frame) -> Box<[Value]> {
    Value::vec_of(layout.captures.len(), |at| frame[layout.captures[at].outer_slot as usize].clone()).into()
}

pub(super) fn make_cells(layout: &FrameLayout, frame: &mut Frame) {
    for &slot in &layout.cells {
        let slot = &mut frame[slot as usize];
        let cell = Variable::local(std::mem::take(slot));
        fill(slot, Value::Cell(cell));
    }
}

/// `make_cells`, for a scope that may have run in this frame before.
pub(super) fn renew_cells(layout: &FrameLayout, frame: &mut Frame) {
    layout.cells.iter().for_each(|&slot| frame[slot as usize] = Value::Unset);
    make_cells(layout, frame);
}

/// Readies a new frame for the variables that it shares with outer and inner code.
#[inline(never)]
pub(super) fn share_variables(layout: &FrameLayout, captures: &[Value], frame: &mut Frame) {
    make_cells(layout, frame);
    layout.captures.iter().zip(captures).for_each(|(capture, cell)| frame[capture.slot as usize].replace(cell.clone()));
}

struct MakeFunction {
    code: Rc<FunctionCode>,
    /// By parameter. Empty if no parameter has one.
    defaults: Box<[Expr]>,
    annotations: Vec<Expr>,
}

impl Node for MakeFunction {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let mut values = |exprs: &[Expr]| match exprs {
            [] => Ok(Box::default()),
            _ => exprs.iter().map(|expr| expr.value(vm, frame)).collect(),
        };
        let (defaults, annotations) = (values(&self.defaults)?, values(&self.annotations)?);
        Ok(Value::Function(Function::new(self.code.clone(), defaults, annotations, captures(&self.code.layout, frame))))
    }
}

struct MakeClass {
    code: Rc<FunctionCode>,
    bases: Items,
    /// One without a name is `**mapping`.
    keywords: Vec<(Option<Rc<Str>>, Expr)>,
    span: Span,
}

impl Node for MakeClass {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let (bases, code) = (self.bases.values(vm, frame)?, &self.code);
        let mut keywords = Vec::new();
        for (name, value) in &self.keywords {
            match (name, value.value(vm, frame)?) {
                (Some(name), value) => keywords.push((name.clone(), value)),
                (None, mapping) => vm
                    .spread_keywords(&"__build_class__()".into(), &mapping, |keyword| keywords.push(keyword))
                    .at(vm, self.span)?,
            }
        }
        let prepared = vm.prepare_class(&code.routine.name, &bases, &keywords).at(vm, self.span)?;
        let namespace =
            if let Some(Value::Dict(dict)) = prepared.as_ref().map(Value::base) { dict.clone() } else { Dict::new() };
        namespace.set_str("__module__", code.module_name.clone());
        namespace.set_str("__qualname__", code.qualified_name.clone().into());
        if !code.doc.is_none() {
            namespace.set_str("__doc__", code.doc.clone());
        }
        let mut own_frame = vec![Value::Unset; code.layout.size()];
        own_frame[NAMESPACE_SLOT] = prepared.clone().unwrap_or(Value::Dict(namespace.clone()));
        let body = Function::new(code.clone(), Box::default(), Box::default(), captures(&code.layout, frame));
        body.run(vm, &mut own_frame).map_err(|unwind| unwind.at(vm, self.span))?;
        namespace.remove_str("__qualname__");
        let (name, qualified_name) = (code.routine.name.clone(), code.qualified_name.clone());
        let definition = ClassDefinition { name, qualified_name, bases, namespace };
        let (own_class, is_in_library) = (Some(cell(&own_frame, CLASS_SLOT).clone()), code.routine.file.is_library());
        let class = vm
            .define_class(definition, ClassExtras { keywords, prepared, own_class, is_in_library })
            .at(vm, self.span)?;
        cell(&own_frame, CLASS_SLOT).set_local(class.clone());
        Ok(class)
    }
}

struct Decorated {
    decorators: Vec<(Expr, Span)>,
    definition: Expr,
}

impl Node for Decorated {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let decorators = self
            .decorators
            .iter()
            .map(|(decorator, span)| Ok((decorator.value(vm, frame)?, *span)))
            .collect::<Eval<Vec<_>>>()?;
        let definition = self.definition.value(vm, frame)?;
        decorators.iter().try_rfold(definition, |inner, (decorator, span)| vm.call(decorator, &[inner]).at(vm, *span))
    }
}

/// A body in a run that is guarded.
struct Guarded(Rights, Block);

impl Statement for Guarded {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        vm.with_rights(self.0, |vm| self.1.run(vm, frame))
    }
}

impl Lowerer<'_> {
    /// The `__qualname__` of what is defined here under this name.
    fn qualified(&self, name: &str) -> CompactString {
        let is_global = self.program.scopes.declares_global(self.context.scope, name);
        format_compact!("{}{name}", if is_global { "" } else { &self.context.prefix })
    }

    /// Builds the inside of the function, class or generator at `span`.
    pub(super) fn within<T>(&mut self, name: &str, span: Span, build: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.program.scopes.opened_at(span);
        let routine = Rc::new(Routine { name: name.into(), file: self.program.file.clone(), span });
        let separator = if self.program.scopes.kind(scope) == ScopeKind::Function { ".<locals>." } else { "." };
        let prefix = self.qualified(name) + separator;
        let outer = std::mem::replace(&mut self.context, Context { scope, routine, prefix, watch: None });
        let built = build(self);
        self.context = outer;
        built
    }

    fn body(&mut self, statements: &[ast::Stmt]) -> Body {
        match statements {
            [leading @ .., ast::Stmt { kind: StmtKind::Return(Some(result)), .. }]
                if !self.is_traced() && !self.is_tallied() =>
            {
                let block = self.block(leading);
                self.body_of(block.0.into_vec(), Some(result))
            }
            _ => {
                let block = self.traced_body(statements);
                self.body_of(block.0.into_vec(), None)
            }
        }
    }

    /// The body of a class or a module.
    pub(super) fn namespace_body(&mut self, statements: &[ast::Stmt]) -> Body {
        let Body { statements, result, .. } = self.body(statements);
        Body::new(self.start_annotations().into_iter().chain(statements.0).collect(), result)
    }

    fn body_of(&mut self, mut statements: Vec<Stmt>, mut result: Option<&ast::Expr>) -> Body {
        if self.rights != Rights::Unguarded {
            statements.push(self.return_statement(result.take()));
            statements = vec![Stmt::of(Guarded(self.rights, Block(statements.into())))];
        }
        Body::new(statements, result.map(|result| self.expr(result)))
    }

    /// The code of the routine that is being built.
    pub(super) fn code(
        &self,
        qualified_name: CompactString,
        parameters: Vec<Parameter>,
        doc: Value,
        body: Body,
    ) -> FunctionCode {
        let layout = self.program.scopes.layout(self.context.scope).clone();
        let all_by_position = parameters.iter().all(|parameter| parameter.kind <= ParameterKind::Ordinary);
        FunctionCode {
            routine: self.context.routine.clone(),
            qualified_name,
            globals: self.globals.clone(),
            module_name: self.globals.get("__name__").unwrap_or_else(|| "builtins".into()),
            doc,
            plain_arity: (all_by_position && layout.size() <= MOST_SLOTS).then_some(parameters.len()),
            parameters,
            shares_variables: !layout.cells.is_empty() || !layout.captures.is_empty(),
            layout,
            body,
            annotated: Vec::new(),
        }
    }

    fn function(
        &mut self,
        name: &str,
        parameters: &[ast::Parameter],
        (annotated, annotations): (Vec<Rc<Str>>, Vec<Expr>),
        span: Span,
        body: impl FnOnce(&mut Self, &str) -> (Value, Body),
    ) -> MakeFunction {
        let has_defaults = parameters.iter().any(|parameter| parameter.default.is_some());
        let defaults = (parameters.iter().filter(|_| has_defaults))
            .map(|parameter| {
                parameter.default.as_ref().map_or(Expr::Constant(Value::Unset), |default| self.expr(default))
            })
            .collect();
        let described = (parameters.iter())
            .map(|parameter| Parameter {
                name: self.mangle(&parameter.name.name),
                kind: parameter.kind,
                optional: parameter.default.is_some(),
            })
            .collect();
        let qualified_name = self.qualified(name);
        let code = self.within(name, span, |inner| {
            let (doc, body) = body(inner, &qualified_name);
            Rc::new(FunctionCode { annotated, ..inner.code(qualified_name, described, doc, body) })
        });
        MakeFunction { code, defaults, annotations }
    }

    pub(super) fn lambda(&mut self, parameters: &[ast::Parameter], result: &ast::Expr, span: Span) -> Expr {
        let body = |inner: &mut Self, qualified_name: &str| {
            let body = if inner.program.scopes.is_generator(inner.context.scope) {
                let kind = StmtKind::Return(Some(result.clone()));
                inner.generator_body(qualified_name, vec![ast::Stmt { kind, span: result.span }])
            } else {
                inner.body_of(Vec::new(), Some(result))
            };
            (Value::None, body)
        };
        Expr::node(self.function("<lambda>", parameters, Default::default(), span, body))
    }

    pub(super) fn function_statement(&mut self, function: &ast::Function, span: Span) -> Stmt {
        let body = |inner: &mut Self, qualified_name: &str| {
            let body = if inner.program.scopes.is_generator(inner.context.scope) {
                inner.generator_body(qualified_name, function.body.clone())
            } else {
                inner.body(&function.body)
            };
            (documentation(&function.body).into(), body)
        };
        let made = self.generic(&function.type_parameters, |outer| {
            let annotations = outer.signature_annotations(function);
            Expr::node(outer.function(&function.name.name, &function.parameters, annotations, span, body))
        });
        self.definition(&function.name, &function.decorators, made)
    }

    pub(super) fn class_statement(&mut self, class: &ast::Class, span: Span) -> Stmt {
        let made = self.generic(&class.type_parameters, |outer| outer.class(class, span));
        self.definition(&class.name, &class.decorators, made)
    }

    fn class(&mut self, class: &ast::Class, span: Span) -> Expr {
        let keywords = class.bases.iter().filter_map(|base| match base {
            Argument::Keyword(name, value) => Some((Some(self.literal(&name.name)), self.expr(value))),
            Argument::KeywordSpread(mapping) => Some((None, self.expr(mapping))),
            Argument::Positional(_) | Argument::Spread(_) => None,
        });
        let keywords = keywords.collect();
        let bases = class.bases.iter().filter(|base| matches!(base, Argument::Positional(_) | Argument::Spread(_)));
        let mut bases = self.starred_items(bases.map(|base| (base.value(), matches!(base, Argument::Spread(_)))));
        self.generic_base(&class.type_parameters).into_iter().for_each(|base| bases.push(base));
        let qualified_name = self.qualified(&class.name.name);
        let made = self.within(&class.name.name, span, |inner| {
            let body = inner.namespace_body(&class.body);
            let code = Rc::new(inner.code(qualified_name, Vec::new(), documentation(&class.body).into(), body));
            MakeClass { code, bases, keywords, span: class.name.span }
        });
        Expr::node(made)
    }

    fn definition(&mut self, name: &ast::Ident, decorators: &[ast::Expr], definition: Expr) -> Stmt {
        let decorators = decorators.iter().map(|decorator| (self.expr(decorator), decorator.span)).collect();
        Stmt::assigning(self.name_target(&name.name), Expr::node(Decorated { decorators, definition }))
    }
}
