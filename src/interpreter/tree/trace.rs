//! Nodes that tell the host which line is about to run. They are only built when it asks, so otherwise cost nothing.

use std::rc::Rc;

use compact_str::CompactString;

use super::name::slot_value;
use super::{Block, Condition, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt};
use crate::interpreter::format::preview;
use crate::interpreter::prelude::*;
use crate::resolve::ScopeId;
use crate::source::Span;
use crate::syntax::ast;

/// A replay has no room for more, and a huge module would otherwise make each step slow.
const MOST_VARIABLES: usize = 40;
const MOST_NAMES_SEARCHED: usize = 400;

/// The variables to show for one routine.
pub(super) struct Watch {
    routine: Rc<Routine>,
    locals: Vec<(CompactString, usize)>,
    /// At the top level, the module whose globals are shown.
    module: Option<Rc<Module>>,
}

struct TracePoint {
    watch: Rc<Watch>,
    line: usize,
}

impl Statement for TracePoint {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        if !vm.host.is_tracing() {
            return Ok(Flow::Next);
        }
        let Watch { routine, locals, module } = &*self.watch;
        let globals = module.as_ref().map(|module| module.variables.borrow());
        let all = (globals.iter().flat_map(|globals| globals.iter()).map(|(name, variable)| (name, variable.get())))
            .chain(locals.iter().map(|(name, slot)| (name, slot_value(frame, *slot))));
        let is_data = |value: &Value| {
            !matches!(value, Value::Unset | Value::Builtin(_) | Value::Function(_) | Value::Class(_) | Value::Module(_))
        };
        let variables: Vec<_> =
            (all.take(MOST_NAMES_SEARCHED).filter(|(name, value)| is_data(value) && !name.starts_with("__")))
                .take(MOST_VARIABLES)
                .map(|(name, value)| (name.as_str(), preview(&vm.shapes, &value)))
                .collect();
        vm.host.trace(&TracedLine {
            file: &routine.file,
            line: self.line,
            function: &routine.name,
            variables: &variables,
        });
        Ok(Flow::Next)
    }
}

struct TracedCondition(Stmt, Condition);

impl Node for TracedCondition {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.run(vm, frame)?;
        self.1.test(vm, frame).map(Value::from)
    }
}

/// A loop's body, and the point for its header that follows each turn.
struct TracedTurn(Block, Stmt);

impl Statement for TracedTurn {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        match self.0.run(vm, frame)? {
            Flow::Next | Flow::Continue => self.1.run(vm, frame),
            leaving => Ok(leaving),
        }
    }
}

/// A routine's body. What happens after it returns is the work of the line that called it.
struct TracedBody(Block);

impl Statement for TracedBody {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        vm.host.trace_call(CallEdge::Enter);
        let flow = self.0.run(vm, frame);
        vm.host.trace_call(if flow.is_ok() { CallEdge::Return } else { CallEdge::Raise });
        flow
    }
}

impl Lowerer<'_> {
    pub(super) fn is_traced(&self) -> bool {
        self.vm.host.is_tracing() && !self.program.file.is_library()
    }

    pub(super) fn trace_point(&mut self, span: Span) -> Option<Stmt> {
        if !self.is_traced() {
            return None;
        }
        let context = &mut self.context;
        let watch = context.watch.get_or_insert_with(|| {
            let module = match self.globals {
                Globals::Module(module) if context.scope == ScopeId::MODULE => Some(module.clone()),
                _ => None,
            };
            Rc::new(Watch {
                routine: context.routine.clone(),
                locals: self.program.scopes.locals(context.scope),
                module,
            })
        });
        Some(Box::new(TracePoint { watch: watch.clone(), line: self.program.file.line(span.start) }))
    }

    /// A condition that is a step of its own, as that of an `elif` or a `while` is.
    pub(super) fn traced_condition(&mut self, expr: &ast::Expr) -> Condition {
        let condition = self.condition(expr);
        match self.trace_point(expr.span) {
            Some(point) => Condition(Expr::node(TracedCondition(point, condition)), expr.span),
            None => condition,
        }
    }

    pub(super) fn traced_body(&mut self, body: &[ast::Stmt]) -> Block {
        let body = self.block(body);
        if self.is_traced() { Block(Box::new([Box::new(TracedBody(body))])) } else { body }
    }

    /// The body of the `for` loop at `span`.
    pub(super) fn traced_turn(&mut self, body: &[ast::Stmt], span: Span) -> Block {
        let body = self.block(body);
        match self.trace_point(span) {
            Some(point) => Block(Box::new([Box::new(TracedTurn(body, point))])),
            None => body,
        }
    }
}
