//! Turns the statements that hold a `yield` into steps.

use std::mem::take;
use std::rc::Rc;

use super::hoist::definition_operands;
use super::steps::{Action, Region, RegionKind, State, Step, Steps};
use super::{Generator, GeneratorCode, Way};
use crate::interpreter::prelude::*;
use crate::interpreter::rights::Rights;
use crate::interpreter::tree::define::make_cells;
use crate::interpreter::tree::invoke::fill;
use crate::interpreter::tree::iterable::Iterable;
use crate::interpreter::tree::loops::Iteration;
use crate::interpreter::tree::{Body, Eval, Expr, Frame, Lowerer, Node, Stmt};
use crate::interpreter::types::iterator::OF_SEQUENCE;
use crate::resolve::FrameLayout;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, StmtKind};

/// The body of a generator function. It moves the call's frame into a new generator.
struct OfFunction(Rc<GeneratorCode>);

impl Node for OfFunction {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Generator::start(vm, &self.0, self.0.steps.frame_size, |_, state| {
            state.frame.iter_mut().zip(frame).for_each(|(own, given)| fill(own, take(given)));
            Ok(())
        })
    }
}

/// A generator expression. Its first loop starts at once, in the frame around it.
struct OfExpression {
    code: Rc<GeneratorCode>,
    first: Rc<Iteration>,
    layout: FrameLayout,
    may_close_generators: bool,
}

#[cold]
fn keep_source(state: &mut State) {
    // These hold no generator.
    if let Iter::Range { .. } | Iter::Str { .. } = state.loops.innermost {
        return;
    }
    let source = take(&mut state.loops.innermost).into_value(&OF_SEQUENCE);
    state.loops.innermost.try_start(&source);
    state.frame.push(source);
}

impl Node for OfExpression {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Generator::start(vm, &self.code, self.layout.size(), |vm, state| {
            state.loops.enter(vm, frame, &self.first)?;
            make_cells(&self.layout, &mut state.frame);
            // CPython keeps the source in a variable, so an error leaves its generators open for longer.
            if self.may_close_generators || vm.abandoned.is_watching() {
                keep_source(state);
            }
            for capture in &self.layout.captures {
                fill(&mut state.frame[capture.slot as usize], frame[capture.outer_slot as usize].clone());
            }
            Ok(())
        })
    }
}

pub(super) struct Flattener<'a, 'b> {
    pub lowerer: &'a mut Lowerer<'b>,
    steps: Vec<Step>,
    regions: Vec<Region>,
    region: Option<usize>,
    /// The first spare slot that is not in use.
    pub free_slot: usize,
    pub frame_size: usize,
}

impl Lowerer<'_> {
    pub(in crate::interpreter::tree) fn generator_body(&mut self, qualified_name: &str, mut body: ast::Block) -> Body {
        let is_traced = self.is_traced();
        let mut flattener = Flattener::new(self);
        flattener.block(&mut body);
        let code = flattener.finish(qualified_name, is_traced, false);
        Body::new(Vec::new(), Some(Expr::node(OfFunction(code))))
    }

    /// The inside of a generator expression.
    pub(in crate::interpreter::tree) fn generator_expression(
        &mut self,
        qualified_name: &str,
        comprehension: &ast::Comprehension,
        first_iterable: Box<dyn Iterable>,
    ) -> Expr {
        let layout = self.program.scopes.layout(self.context.scope).clone();
        let first = Rc::new(self.iteration(
            &comprehension.clauses[0].target,
            first_iterable,
            comprehension.clauses[0].iterable.span,
        ));
        let mut flattener = Flattener::new(self);
        let mut heads = Vec::new();
        for clause in &comprehension.clauses {
            let iteration = if heads.is_empty() {
                first.clone()
            } else {
                let items = flattener.lowerer.looped_in_comprehension(&clause.iterable);
                flattener.start_loop(&clause.target, items, clause.iterable.span)
            };
            let head = flattener.add(Action::Advance(iteration), clause.iterable.span);
            heads.push(head);
            for condition in &clause.conditions {
                let test = flattener.test(condition);
                flattener.steps[test].otherwise = head;
            }
        }
        flattener.pause(Some(&comprehension.element), None, comprehension.element.span);
        for &head in heads.iter().rev() {
            flattener.jump_back(head);
            flattener.land(head);
        }
        let code = flattener.finish(qualified_name, false, heads.len() == 1);
        Expr::node(OfExpression { code, first, layout, may_close_generators: self.program.scopes.has_protected_yield })
    }
}

impl<'a, 'b> Flattener<'a, 'b> {
    fn new(lowerer: &'a mut Lowerer<'b>) -> Self {
        let (size, span) = (lowerer.program.scopes.layout(lowerer.context.scope).size(), lowerer.context.routine.span);
        let mut flattener =
            Self { lowerer, steps: Vec::new(), regions: Vec::new(), region: None, free_slot: size, frame_size: size };
        flattener.add(Action::Receive(None), span);
        flattener
    }

    fn finish(mut self, qualified_name: &str, is_traced: bool, is_one_loop: bool) -> Rc<GeneratorCode> {
        self.add(Action::Finish, Span::default());
        let past_jumps = |steps: &[Step], mut at: usize| {
            while let Some(Step { action: Action::Jump, otherwise, .. }) = steps.get(at) {
                at = *otherwise;
            }
            at
        };
        for at in (0..self.steps.len()).rev() {
            self.steps[at].otherwise = past_jumps(&self.steps, self.steps[at].otherwise);
            self.steps[at].next = past_jumps(&self.steps, at + 1);
        }
        for at in 0..self.steps.len() {
            // A region may still lead to a jump, which is then a step that does nothing.
            if let Action::Jump = self.steps[at].action {
                self.steps[at].next = self.steps[at].otherwise;
            }
        }
        for at in 1..self.steps.len() {
            if let (Action::Yield(_), Action::Receive(target)) = (&self.steps[at - 1].action, &self.steps[at].action) {
                self.steps[at - 1].otherwise = if target.is_none() { self.steps[at].next } else { at };
            }
        }
        let Self { lowerer, steps, regions, frame_size, .. } = self;
        let abandoned = regions.iter().any(Region::catches).then(|| Rc::downgrade(&lowerer.vm.abandoned));
        let delegates = steps.iter().any(|step| matches!(step.action, Action::Delegate(_)));
        let routine = lowerer.context.routine.clone();
        let steps = Steps { steps: steps.into(), regions: regions.into(), frame_size, routine };
        Rc::new(GeneratorCode {
            steps,
            qualified_name: qualified_name.into(),
            rights: lowerer.rights,
            is_traced,
            way: match is_one_loop {
                _ if lowerer.rights != Rights::Unguarded || is_traced || abandoned.is_some() => Way::Resume,
                true => Way::OneLoop,
                false if delegates => Way::Relay,
                false => Way::Steps,
            },
            abandoned,
        })
    }

    /// Returns the step's position.
    pub fn add(&mut self, action: Action, span: Span) -> usize {
        let at = self.steps.len();
        self.steps.push(Step { action, span, next: at + 1, otherwise: at, region: self.region });
        at
    }

    pub fn run(&mut self, statements: impl IntoIterator<Item = Stmt>) {
        statements.into_iter().for_each(|statement| _ = self.add(Action::Run(statement), Span::default()));
    }

    pub fn test(&mut self, condition: &ast::Expr) -> usize {
        let test = Action::Test(self.lowerer.condition(condition));
        self.add(test, condition.span)
    }

    pub fn jump(&mut self) -> usize {
        self.add(Action::Jump, Span::default())
    }

    fn jump_back(&mut self, target: usize) {
        let jump = self.jump();
        self.steps[jump].otherwise = target;
    }

    /// Makes a jump or a test lead to the step that is added next.
    pub fn land(&mut self, jump: usize) {
        self.steps[jump].otherwise = self.steps.len();
    }

    pub fn land_all(&mut self, jumps: Vec<usize>) {
        jumps.into_iter().for_each(|jump| self.land(jump));
    }

    /// Returns the region's position.
    fn inside(&mut self, kind: RegionKind, build: impl FnOnce(&mut Self)) -> usize {
        let (at, outer) = (self.regions.len(), self.region);
        self.regions.push(Region { kind, target: 0, outer });
        self.region = Some(at);
        build(self);
        self.region = outer;
        at
    }

    fn land_region(&mut self, region: usize) {
        self.regions[region].target = self.steps.len();
    }

    fn trace(&mut self, span: Span) {
        let point = self.lowerer.trace_point(span);
        self.run(point);
    }

    fn block(&mut self, mut statements: &mut [ast::Stmt]) {
        loop {
            let count = statements.iter().take_while(|statement| !self.pauses(statement.span)).count();
            let (plain, rest) = statements.split_at_mut(count);
            let plain = self.lowerer.block(plain);
            self.run(plain.0);
            let Some((statement, rest)) = rest.split_first_mut() else { return };
            let first_spare = self.free_slot;
            self.statement(statement);
            if self.free_slot > first_spare {
                self.add(Action::Clear(first_spare..self.free_slot), statement.span);
                self.free_slot = first_spare;
            }
            let closing = self.lowerer.closing_after(statement);
            self.run(closing);
            statements = rest;
        }
    }

    fn statement(&mut self, statement: &mut ast::Stmt) {
        let (span, tally) = (statement.span, self.lowerer.tally_point(statement.span));
        self.run(tally);
        if !matches!(statement.kind, StmtKind::While { .. }) {
            self.trace(span);
        }
        match &mut statement.kind {
            StmtKind::Expr(value) => self.assign(&mut [], value),
            StmtKind::Assign { targets, value } => self.assign(targets, value),
            StmtKind::AnnAssign { target, value, .. } => match value {
                Some(value) => self.assign(std::slice::from_mut(target), value),
                None => self.hoist(target),
            },
            StmtKind::AugAssign { target, op, value } => self.update(target, *op, value, span),
            StmtKind::Delete(targets) => targets.iter_mut().for_each(|target| self.delete(target)),
            StmtKind::Assert { condition, message } => {
                let holds = self.jumps_if(condition, true);
                message.iter_mut().for_each(|message| self.hoist(message));
                condition.kind = ExprKind::Bool(false);
                self.run_as_it_is(statement);
                self.land_all(holds);
            }
            StmtKind::If { branches, otherwise } => self.branch(branches, otherwise),
            StmtKind::While { condition, body, otherwise } => self.while_loop(condition, body, otherwise, span),
            StmtKind::For { target, iterable, body, otherwise } => {
                self.for_loop(target, iterable, body, otherwise, span);
            }
            StmtKind::Try { body, handlers, otherwise, finally } if finally.is_empty() => {
                self.try_except(body, handlers, otherwise);
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.protect(|inner| inner.try_except(body, handlers, otherwise), |inner| inner.block(finally));
            }
            StmtKind::With { items, body } => self.with(items, body),
            StmtKind::Match { subject, cases } => self.match_statement(subject, cases),
            other => {
                self.hoist_in_order(definition_operands(other));
                self.run_as_it_is(statement);
            }
        }
    }

    fn run_as_it_is(&mut self, statement: &ast::Stmt) {
        let mut lowered = Vec::new();
        self.lowerer.statement(statement, &mut lowered);
        self.run(lowered);
    }

    fn branch(&mut self, branches: &mut [(ast::Expr, ast::Block)], otherwise: &mut [ast::Stmt]) {
        let mut ends = Vec::new();
        for (condition, body) in branches {
            if !ends.is_empty() {
                self.trace(condition.span);
            }
            let fails = self.jumps_if(condition, false);
            self.block(body);
            ends.push(self.jump());
            self.land_all(fails);
        }
        self.block(otherwise);
        self.land_all(ends);
    }

    /// `start_turn` returns the jumps that end the loop.
    fn repeat(
        &mut self,
        kind: RegionKind,
        start_turn: impl FnOnce(&mut Self) -> Vec<usize>,
        [body, otherwise]: [&mut [ast::Stmt]; 2],
    ) {
        let (head, mut ends) = (self.steps.len(), Vec::new());
        let region = self.inside(kind, |inner| {
            ends = start_turn(inner);
            inner.block(body);
            inner.jump_back(head);
        });
        self.land_all(ends);
        self.block(otherwise);
        self.land_region(region);
    }

    fn while_loop(
        &mut self,
        condition: &mut ast::Expr,
        body: &mut [ast::Stmt],
        otherwise: &mut [ast::Stmt],
        span: Span,
    ) {
        let header = span.to(condition.span);
        let start_turn = |inner: &mut Self| {
            inner.trace(condition.span);
            let ends = inner.jumps_if(condition, false);
            inner.add(Action::Turn, header);
            ends
        };
        let kind = RegionKind::Loop { head: self.steps.len(), has_iterator: false, header };
        self.repeat(kind, start_turn, [body, otherwise]);
    }

    fn start_loop(&mut self, target: &ast::Expr, items: Box<dyn Iterable>, span: Span) -> Rc<Iteration> {
        let iteration = Rc::new(self.lowerer.iteration(target, items, span));
        self.add(Action::StartLoop(iteration.clone()), span);
        iteration
    }

    fn for_loop(
        &mut self,
        target: &mut ast::Expr,
        iterable: &mut ast::Expr,
        body: &mut [ast::Stmt],
        otherwise: &mut [ast::Stmt],
        span: Span,
    ) {
        self.hoist(iterable);
        let (header, item) = (span.to(iterable.span), self.pauses(target.span).then(|| self.spare(target.span)));
        let items = self.lowerer.looped(iterable);
        let iteration = self.start_loop(item.as_ref().unwrap_or(target), items, iterable.span);
        let first_turn = self.jump();
        let start_turn = |inner: &mut Self| {
            inner.trace(span);
            inner.land(first_turn);
            let end = inner.add(Action::Advance(iteration), header);
            item.inspect(|item| inner.store(target, item));
            vec![end]
        };
        let kind = RegionKind::Loop { head: self.steps.len(), has_iterator: true, header };
        self.repeat(kind, start_turn, [body, otherwise]);
    }

    fn try_except(&mut self, body: &mut [ast::Stmt], handlers: &mut [ast::Handler], otherwise: &mut [ast::Stmt]) {
        if handlers.is_empty() {
            return self.block(body);
        }
        let region = self.inside(RegionKind::Try, |inner| inner.block(body));
        self.block(otherwise);
        let mut ends = vec![self.jump()];
        self.land_region(region);
        self.inside(RegionKind::Handlers, |inner| {
            handlers.iter_mut().for_each(|handler| ends.push(inner.handler(handler)));
            let raise_again = inner.lowerer.raise(None, None, Span::default());
            inner.run([raise_again]);
        });
        self.land_all(ends);
    }

    /// Returns the jump at its end.
    fn handler(&mut self, handler: &mut ast::Handler) -> usize {
        handler.class.iter_mut().for_each(|class| self.hoist(class));
        let test = Action::Test(self.lowerer.handler_test(handler));
        let misses = self.add(test, handler.span);
        match handler.name.as_ref().map(|name| self.lowerer.name_target(&name.name)) {
            Some(name) => _ = self.inside(RegionKind::Named(name), |inner| inner.block(&mut handler.body)),
            None => self.block(&mut handler.body),
        }
        let end = self.lowerer.handler_end(handler);
        self.run([end]);
        let end = self.jump();
        self.land(misses);
        end
    }

    fn protect(&mut self, body: impl FnOnce(&mut Self), finally: impl FnOnce(&mut Self)) {
        let region = self.inside(RegionKind::Protected, body);
        self.add(Action::Postpone, Span::default());
        self.land_region(region);
        self.inside(RegionKind::Finally, finally);
        self.add(Action::Proceed, Span::default());
    }

    fn with(&mut self, items: &mut [ast::WithItem], body: &mut [ast::Stmt]) {
        let [ast::WithItem { manager, target }, others @ ..] = items else { return self.block(body) };
        let (span, slot) = (manager.span, self.free_slot);
        let [kept, _, entered] = [span; 3].map(|span| self.spare(span));
        self.assign(&mut [kept], manager);
        self.add(Action::Enter(slot), span);
        let body = |inner: &mut Self| {
            target.iter_mut().for_each(|target| inner.store(target, &entered));
            inner.with(others, body);
        };
        self.protect(body, |inner| _ = inner.add(Action::Exit(slot), span));
    }

    fn match_statement(&mut self, subject: &mut ast::Expr, cases: &mut [ast::Case]) {
        self.spill(subject);
        let mut ends = Vec::new();
        for case in cases {
            let test = Action::Test(self.lowerer.pattern_test(subject, &case.pattern));
            let mut fails = vec![self.add(test, case.pattern.span)];
            fails.extend(case.guard.iter_mut().flat_map(|guard| self.jumps_if(guard, false)));
            self.block(&mut case.body);
            ends.push(self.jump());
            self.land_all(fails);
        }
        self.land_all(ends);
    }
}
