//! Passing arguments. Those that are only positional are evaluated straight into the callee's frame.

use std::rc::Rc;

use smallvec::SmallVec;

use super::invoke::{MEDIUM, SMALL, Slots};
use super::{At, Eval, Expr, Frame, Lowerer};
use crate::interpreter::ops::construct::{Recipe, check_init_result};
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::Argument;

pub(super) struct Arguments {
    /// The positional arguments before any star or keyword.
    plain: Box<[Expr]>,
    others: Box<[Other]>,
    /// Of the whole call.
    pub span: Span,
}

enum Other {
    Positional(Expr),
    Spread(Expr),
    Keyword(Rc<Str>, Expr),
    KeywordSpread(Expr),
}

impl Other {
    fn is_positional(&self) -> bool {
        matches!(self, Self::Positional(_) | Self::Spread(_))
    }
}

impl Arguments {
    pub fn only(&self) -> Option<&Expr> {
        if let ([only], []) = (&*self.plain, &*self.others) { Some(only) } else { None }
    }

    /// Calls `callee`, with `receiver` in front of the arguments if there is one.
    #[inline(always)]
    pub fn pass_to(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        let count = self.plain.len() + usize::from(receiver.is_some());
        match callee {
            Value::Function(function) if self.others.is_empty() && function.takes_plainly(count) => {
                match function.code.layout.size() {
                    size if size <= SMALL => self.pass_to_function::<SMALL>(vm, frame, &function, receiver),
                    size if size <= MEDIUM => self.pass_to_larger_function(vm, frame, &function, receiver),
                    _ => self.pass_generally(vm, frame, Value::Function(function), receiver),
                }
            }
            Value::Builtin(builtin) if self.others.is_empty() && count <= SMALL => {
                self.pass_to_builtin(vm, frame, builtin, receiver)
            }
            _ => self.pass_to_object(vm, frame, callee, receiver),
        }
    }

    /// `pass_to` as a call.
    #[inline(never)]
    pub fn pass_on(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        self.pass_to(vm, frame, callee, receiver)
    }

    /// Evaluates the arguments into the first slots, and returns how many that is.
    #[inline(always)]
    fn fill<const N: usize>(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        slots: &mut Slots<N>,
        receiver: Option<Value>,
    ) -> Eval<usize> {
        let mut given = usize::from(receiver.is_some());
        if let Some(receiver) = receiver {
            slots.fill(0, receiver);
        }
        for argument in &self.plain {
            slots.fill(given, argument.eval(vm, frame)?);
            given += 1;
        }
        Ok(given)
    }

    #[inline(always)]
    fn pass_to_function<const N: usize>(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: &Function,
        receiver: Option<Value>,
    ) -> Eval<Value> {
        let mut slots = Slots::<N>::new(function.code.layout.size());
        let given = self.fill(vm, frame, &mut slots, receiver)?;
        function.run_with_defaults(vm, &mut slots, given).map_err(|unwind| unwind.at(vm, self.span))
    }

    #[inline(never)]
    fn pass_to_larger_function(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: &Function,
        receiver: Option<Value>,
    ) -> Eval<Value> {
        self.pass_to_function::<MEDIUM>(vm, frame, function, receiver)
    }

    #[inline(never)]
    fn pass_to_builtin(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        builtin: &'static Builtin,
        receiver: Option<Value>,
    ) -> Eval<Value> {
        let mut slots = Slots::<SMALL>::new(self.plain.len() + usize::from(receiver.is_some()));
        self.fill(vm, frame, &mut slots, receiver)?;
        vm.call_builtin(builtin, slots.frame(), &[]).at(vm, self.span)
    }

    #[inline(never)]
    fn pass_to_object(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        match (&callee, &receiver) {
            (Value::Class(class), None)
                if let (true, Some(constructor)) = (class.is_native, &class.native.construct) =>
            {
                self.pass_on(vm, frame, Value::Builtin(constructor), None)
            }
            (Value::Class(class), None)
                if let Recipe { new: None, init: Some(init), .. } = vm.recipe(class)
                    && let init @ Value::Function(_) = init.get() =>
            {
                let instance = Value::Instance(Instance::new(class.clone()));
                let result = self.pass_on(vm, frame, init, Some(instance.clone()))?;
                check_init_result(result).at(vm, self.span).map(|()| instance)
            }
            (Value::Method(method), None) => {
                self.pass_on(vm, frame, method.function.clone(), Some(method.receiver.clone()))
            }
            _ => self.pass_generally(vm, frame, callee, receiver),
        }
    }

    #[inline(never)]
    fn pass_generally(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        let mut arguments: SmallVec<[Value; 8]> = receiver.into_iter().collect();
        let mut keywords = SmallVec::<[Keyword; 4]>::new();
        for argument in &self.plain {
            arguments.push(argument.value(vm, frame)?);
        }
        let mut has_spread = false;
        for other in &self.others {
            match other {
                Other::Positional(value) => arguments.push(value.value(vm, frame)?),
                Other::Keyword(name, value) => keywords.push((name.clone(), value.value(vm, frame)?)),
                Other::Spread(iterable) => {
                    let iterable = iterable.value(vm, frame)?;
                    let is_alone = self.plain.is_empty() && !self.others.get(1).is_some_and(Other::is_positional);
                    arguments.extend(vm.spread_arguments(is_alone.then_some(&callee), &iterable).at(vm, self.span)?);
                }
                Other::KeywordSpread(mapping) => {
                    let mapping = mapping.value(vm, frame)?;
                    keywords.extend(vm.spread_keywords(&callee, &mapping).at(vm, self.span)?);
                    has_spread = true;
                }
            }
        }
        if has_spread && keywords.len() > 1 {
            vm.refuse_repeated_keywords(&callee, &keywords).at(vm, self.span)?;
        }
        vm.call_with(&callee, &arguments, &keywords).at(vm, self.span)
    }
}

impl Lowerer<'_> {
    pub(super) fn arguments(&mut self, arguments: &[Argument], span: Span) -> Arguments {
        let (mut plain, mut others) = (Vec::new(), Vec::new());
        for argument in arguments {
            let value = self.expr_in_call(argument.value());
            match argument {
                Argument::Positional(_) if others.is_empty() => plain.push(value),
                Argument::Positional(_) => others.push(Other::Positional(value)),
                Argument::Spread(_) => others.push(Other::Spread(value)),
                Argument::Keyword(name, _) => others.push(Other::Keyword(self.literal(&name.name), value)),
                Argument::KeywordSpread(_) => others.push(Other::KeywordSpread(value)),
            }
        }
        // Python evaluates `*rest` before a keyword that was written in front of it.
        others.sort_by_key(|other| !other.is_positional());
        Arguments { plain: plain.into(), others: others.into(), span }
    }
}
