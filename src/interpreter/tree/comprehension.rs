//! Comprehensions, which run in the frame around them.

use smallvec::SmallVec;

use super::define::renew_cells;
use super::iterable::Iterable;
use super::loops::Iteration;
use super::{At, Condition, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::prelude::*;
use crate::resolve::FrameLayout;
use crate::source::Span;
use crate::syntax::ast::{self, ComprehensionKind};

struct Clause {
    iteration: Iteration,
    conditions: Box<[Condition]>,
}

impl Clause {
    /// Counts a turn, and tests its conditions.
    #[inline(always)]
    fn passes(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<bool> {
        vm.step().at(vm, self.iteration.span)?;
        for condition in &self.conditions {
            if !condition.test(vm, frame)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The `for` and `if` clauses. The first iterable belongs to the scope around them.
struct Clauses {
    clauses: Box<[Clause]>,
    layout: FrameLayout,
}

impl Clauses {
    /// Moves the variables on to the next combination that passes every condition, if there is one. `levels` has an
    /// iteration for each clause, of which the one at `depth` is the innermost under way.
    #[inline(always)]
    fn advance(&self, vm: &mut Vm, frame: &mut Frame, levels: &mut [Iter], depth: &mut usize) -> Eval<bool> {
        while let (Some(clause), Some(items)) = (self.clauses.get(*depth), levels.get_mut(*depth)) {
            if !clause.iteration.assign_next(vm, frame, items)? {
                (*items, *depth) = (Iter::Done, depth.wrapping_sub(1));
            } else if clause.passes(vm, frame)? {
                let Some(inner) = self.clauses.get(*depth + 1) else { return Ok(true) };
                *depth += 1;
                inner.iteration.start(vm, frame, &mut levels[*depth])?;
            }
        }
        Ok(false)
    }
}

enum Product {
    List,
    Set,
    Dict(Expr),
}

struct Comprehension {
    clauses: Clauses,
    element: Expr,
    product: Product,
    span: Span,
}

impl Node for Comprehension {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let mut first = Iter::Done;
        self.clauses.clauses[0].iteration.start(vm, frame, &mut first)?;
        if !self.clauses.layout.cells.is_empty() {
            renew_cells(&self.clauses.layout, frame);
        }
        match (&self.product, &*self.clauses.clauses) {
            (Product::List, [only]) => self.list_of_one_loop(vm, frame, only, &mut first),
            (_, [_]) => self.build(vm, frame, std::slice::from_mut(&mut first)),
            _ => self.build_nested(vm, frame, first),
        }
    }
}

impl Comprehension {
    #[inline(always)]
    fn list_of_one_loop(&self, vm: &mut Vm, frame: &mut Frame, clause: &Clause, source: &mut Iter) -> Eval<Value> {
        /// The cap keeps a huge range from being allocated before it is counted.
        const MOST_ROOM: usize = 1 << 16;
        let room = if clause.conditions.is_empty() { source.expected_length().min(MOST_ROOM) } else { 0 };
        let mut items = Vec::with_capacity(room);
        while clause.iteration.assign_next(vm, frame, source)? {
            if clause.passes(vm, frame)? {
                List::push_to(&mut items, self.element.eval(vm, frame)?);
            }
        }
        Ok(Value::list(items))
    }

    #[inline(never)]
    fn build_nested(&self, vm: &mut Vm, frame: &mut Frame, first: Iter) -> Eval<Value> {
        // An earlier run has left its values, which a clause that comes too soon must not see.
        self.clauses.clauses[1..].iter().for_each(|clause| clause.iteration.target.take(frame).discard());
        let mut levels = SmallVec::from([first, Iter::Done]);
        levels.resize_with(self.clauses.clauses.len(), Iter::default);
        // An error ends the innermost first.
        self.build(vm, frame, &mut levels).inspect_err(|_| levels.reverse())
    }

    #[inline(never)]
    fn build(&self, vm: &mut Vm, frame: &mut Frame, levels: &mut [Iter]) -> Eval<Value> {
        let mut depth = 0;
        let product = match &self.product {
            Product::List => Value::list(Vec::new()),
            Product::Set => Value::Set(Set::new(false)),
            Product::Dict(_) => Value::Dict(Dict::new()),
        };
        while self.clauses.advance(vm, frame, levels, &mut depth)? {
            let element = self.element.eval(vm, frame)?;
            match (&product, &self.product) {
                // Nothing else holds it yet, so it can close no cycle.
                (Value::List(list), _) => list.rearrange().push(element),
                (Value::Set(set), _) => set.add(vm, element).at(vm, self.span)?,
                (Value::Dict(dict), Product::Dict(value)) => {
                    let value = value.eval(vm, frame)?;
                    dict.set(vm, element, value).at(vm, self.span)?;
                }
                _ => unreachable!("it was made for this kind"),
            }
        }
        Ok(product)
    }
}

impl Lowerer<'_> {
    pub(super) fn comprehension(&mut self, comprehension: &ast::Comprehension, span: Span) -> Expr {
        let first_iterable = self.looped_in_comprehension(&comprehension.clauses[0].iterable);
        if matches!(comprehension.kind, ComprehensionKind::Generator) {
            let qualified_name = format!("{}<genexpr>", self.context.prefix);
            return self.within("<genexpr>", span, |inner| {
                inner.generator_expression(&qualified_name, comprehension, first_iterable)
            });
        }
        let outer = std::mem::replace(&mut self.context.scope, self.program.scopes.opened_at(span));
        let (clauses, element) = (self.clauses(comprehension, first_iterable), self.expr(&comprehension.element));
        let product = match &comprehension.kind {
            ComprehensionKind::Dict { value } => Product::Dict(self.expr(value)),
            ComprehensionKind::Set => Product::Set,
            _ => Product::List,
        };
        self.context.scope = outer;
        Expr::node(Comprehension { clauses, element, product, span: comprehension.element.span })
    }

    fn clauses(&mut self, comprehension: &ast::Comprehension, first_iterable: Box<dyn Iterable>) -> Clauses {
        let mut first_iterable = Some(first_iterable);
        let clauses = comprehension.clauses.iter().map(|clause| {
            let iterable = first_iterable.take().unwrap_or_else(|| self.looped_in_comprehension(&clause.iterable));
            let iteration = self.iteration(&clause.target, iterable, clause.iterable.span);
            Clause {
                iteration,
                conditions: clause.conditions.iter().map(|condition| self.condition(condition)).collect(),
            }
        });
        Clauses { clauses: clauses.collect(), layout: self.program.scopes.layout(self.context.scope).clone() }
    }
}
