//! Passing arguments. Those that are only positional are evaluated straight into the callee's frame.

use std::rc::Rc;

use smallvec::SmallVec;

use super::invoke::{MEDIUM, SMALL, Slots};
use super::{At, Eval, Expr, Frame, Lowerer};
use crate::interpreter::ops::construct::check_init_result;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{Argument, ParameterKind};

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
    fn expr(&self) -> &Expr {
        let (Self::Positional(expr) | Self::Spread(expr) | Self::Keyword(_, expr) | Self::KeywordSpread(expr)) = self;
        expr
    }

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
        #[inline(always)]
        fn call<const N: usize>(
            vm: &mut Vm,
            builtin: &'static Builtin,
            mut slots: Slots<N>,
            span: Span,
        ) -> Eval<Value> {
            vm.call_builtin(builtin, slots.frame(), &[]).at(vm, span)
        }
        let (first, others) = match (receiver, &*self.plain) {
            (Some(receiver), others) => (receiver, others),
            (None, [first, others @ ..]) => (first.eval(vm, frame)?, others),
            (None, []) => return call(vm, builtin, Slots::of([]), self.span),
        };
        match others {
            [] => call(vm, builtin, Slots::of([first]), self.span),
            [second] => {
                let second = second.eval(vm, frame)?;
                call(vm, builtin, Slots::of([first, second]), self.span)
            }
            _ => {
                let mut slots = Slots::<SMALL>::new(1 + others.len());
                slots.fill(0, first);
                for (slot, argument) in (1..).zip(others) {
                    slots.fill(slot, argument.eval(vm, frame)?);
                }
                vm.call_builtin(builtin, slots.frame(), &[]).at(vm, self.span)
            }
        }
    }

    /// The slot of each keyword, if keywords and defaults fill just the parameters that are left after `given`.
    #[inline]
    fn keyword_slots(&self, function: &Function, given: usize) -> Option<[u8; MEDIUM]> {
        let (code, mut slots) = (&*function.code, [0; MEDIUM]);
        if code.layout.size() > MEDIUM || given + self.others.len() > code.plain_arity? {
            return None;
        }
        let mut named = 0u32;
        for (other, slot) in self.others.iter().zip(&mut slots) {
            let Other::Keyword(name, _) = other else { return None };
            let is_it =
                |parameter: &Parameter| parameter.kind == ParameterKind::Ordinary && parameter.name == name.as_str();
            *slot = (given + code.parameters[given..].iter().position(is_it)?) as u8;
            named |= 1 << *slot;
        }
        (given..code.parameters.len()).all(|slot| named >> slot & 1 == 1 || function.has_default(slot)).then_some(slots)
    }

    #[inline(never)]
    fn pass_by_name(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: &Function,
        receiver: Option<Value>,
        keyword_slots: &[u8],
    ) -> Eval<Value> {
        let mut slots = Slots::<MEDIUM>::new(function.code.layout.size());
        let given = self.fill(vm, frame, &mut slots, receiver)?;
        for (other, &slot) in self.others.iter().zip(keyword_slots) {
            slots.fill(slot.into(), other.expr().value(vm, frame)?);
        }
        for (slot, default) in slots.frame().iter_mut().zip(&function.defaults).skip(given) {
            if slot.is_unset() {
                slot.replace(default.clone());
            }
        }
        function.run(vm, slots.frame()).map_err(|unwind| unwind.at(vm, self.span))
    }

    #[inline(never)]
    fn pass_to_object(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        match (&callee, &receiver) {
            (Value::Class(class), None)
                if let (true, Some(constructor)) = (class.is_native, &class.native.construct) =>
            {
                if self.others.is_empty() && self.plain.len() <= SMALL {
                    self.pass_to_builtin(vm, frame, constructor, None)
                } else {
                    self.pass_generally(vm, frame, Value::Builtin(constructor), None)
                }
            }
            (Value::Class(class), None) if let Some(init) = class.plain_initializer() => {
                let instance = Value::Instance(Instance::new(class.clone()));
                let result = self.pass_on(vm, frame, init, Some(instance.clone()))?;
                callee.discard();
                check_init_result(result).at(vm, self.span).map(|()| instance)
            }
            (Value::Method(method), None) => {
                self.pass_on(vm, frame, method.function.clone(), Some(method.receiver.clone()))
            }
            (Value::Instance(instance), None)
                if let Some(call) = instance.class().special("__call__").filter(Value::is_plain_method) =>
            {
                self.pass_on(vm, frame, call, Some(callee))
            }
            (Value::Function(function), _)
                if let Some(slots) =
                    self.keyword_slots(function, self.plain.len() + usize::from(receiver.is_some())) =>
            {
                self.pass_by_name(vm, frame, function, receiver, &slots)
            }
            _ => self.pass_generally(vm, frame, callee, receiver),
        }
    }

    #[inline(never)]
    fn pass_generally(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        let (mut arguments, mut keywords) = (SmallVec::<[Value; 8]>::new(), SmallVec::<[Keyword; 4]>::new());
        receiver.into_iter().for_each(|receiver| arguments.push(receiver));
        for argument in &self.plain {
            arguments.push(argument.value(vm, frame)?);
        }
        let mut has_spread = false;
        for other in &self.others {
            match (other, other.expr().value(vm, frame)?) {
                (Other::Positional(_), value) => arguments.push(value),
                (Other::Keyword(name, _), value) => keywords.push((name.clone(), value)),
                (Other::Spread(_), Value::Tuple(items)) if items.len() <= SMALL && items.class().is_none() => {
                    items.iter().for_each(|item| arguments.push(item.clone()));
                }
                (Other::Spread(_), iterable) => {
                    let is_alone = self.plain.is_empty() && !self.others.get(1).is_some_and(Other::is_positional);
                    arguments.extend(vm.spread_arguments(is_alone.then_some(&callee), &iterable).at(vm, self.span)?);
                }
                (Other::KeywordSpread(_), mapping) => {
                    vm.spread_keywords(&callee, &mapping, |keyword| keywords.push(keyword)).at(vm, self.span)?;
                    has_spread = true;
                }
            }
        }
        if has_spread && keywords.len() > 1 {
            vm.refuse_repeated_keywords(&callee, &keywords).at(vm, self.span)?;
        }
        let result = match callee {
            Value::Builtin(builtin) => vm.call_builtin(builtin, &arguments, &keywords),
            _ => vm.call_with(&callee, &arguments, &keywords),
        };
        result.at(vm, self.span)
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
