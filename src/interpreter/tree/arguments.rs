//! Passing arguments. Without `*` and `**`, they are evaluated straight into the callee's frame.

use std::cell::OnceCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use smallvec::SmallVec;

use super::invoke::{MOST_SLOTS, fill, fill_from};
use super::{At, Eval, Expr, Frame, Lowerer};
use crate::interpreter::ops::bind::Fit;
use crate::interpreter::ops::construct::check_init_result;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{Argument, ParameterKind};

/// A built-in gets up to this many arguments without the general path.
const FEW: usize = 8;

pub(super) struct Arguments {
    /// The positional arguments before any star or keyword.
    plain: Box<[Expr]>,
    others: Box<[Other]>,
    /// The first built-in that they went to with one or two keywords, the count before those, and how it takes them.
    fitted: OnceCell<(&'static Builtin, usize, Fit)>,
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

    #[inline(always)]
    pub fn plain(&self) -> &[Expr] {
        &self.plain
    }

    /// How many there are, if they are few and none has a star or a name.
    pub fn plain_count(&self) -> Option<usize> {
        Some(self.plain.len()).filter(|&count| count <= FEW && self.others.is_empty())
    }

    /// `pass_to`, for a node that is compiled for their `plain_count`.
    #[inline(always)]
    pub fn pass_counted<const COUNT: usize>(&self, vm: &mut Vm, frame: &mut Frame, callee: Value) -> Eval<Value> {
        let callee = match callee {
            Value::Function(function) => return self.pass_counted_to_function::<COUNT>(vm, frame, function, None),
            other => ManuallyDrop::new(other),
        };
        rarer_path();
        match &*callee {
            Value::Builtin(builtin) if builtin.takes(COUNT) => {
                self.pass_to_builtin::<COUNT>(vm, frame, builtin, None, |_, _| None)
            }
            Value::Class(class) => {
                let result = ManuallyDrop::new(self.pass_to_class(vm, frame, class));
                ManuallyDrop::into_inner(callee).discard();
                ManuallyDrop::into_inner(result)
            }
            _ => self.pass_to_bound::<COUNT>(vm, frame, ManuallyDrop::into_inner(callee)),
        }
    }

    #[inline(always)]
    pub fn pass_counted_to_function<const COUNT: usize>(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: Rc<Function>,
        receiver: Option<Value>,
    ) -> Eval<Value> {
        if function.code.plain_arity != Some(COUNT + usize::from(receiver.is_some())) {
            std::hint::cold_path();
            return self.pass_to_object(vm, frame, Value::Function(function), receiver);
        }
        let function = ManuallyDrop::new(function);
        if let (0, Some(owner)) = (COUNT, &receiver)
            && let Some(field) = function.get_without_frame(vm, owner)
        {
            let field = ManuallyDrop::new(field);
            Value::discard_all([receiver.unwrap_or_default(), Value::Function(ManuallyDrop::into_inner(function))]);
            return Ok(ManuallyDrop::into_inner(field));
        }
        let result = ManuallyDrop::new(self.pass_exactly(vm, frame, &function, &self.plain[..COUNT], receiver));
        Value::Function(ManuallyDrop::into_inner(function)).discard();
        ManuallyDrop::into_inner(result)
    }

    /// `pass_counted` to an object, which is mostly a built-in with its receiver, as `random.choice` is.
    #[inline(never)]
    fn pass_to_bound<const COUNT: usize>(&self, vm: &mut Vm, frame: &mut Frame, callee: Value) -> Eval<Value> {
        let callee = ManuallyDrop::new(callee);
        if let Value::Method(method) = &*callee
            && let Value::Function(_) = method.function
        {
            let result = self.pass_to(vm, frame, method.function.clone(), Some(method.receiver.clone()));
            ManuallyDrop::into_inner(callee).discard();
            return result;
        }
        let Some((builtin, receiver)) = callee.as_bound_builtin().filter(|(builtin, _)| builtin.takes(COUNT + 1))
        else {
            return self.pass_to_object(vm, frame, ManuallyDrop::into_inner(callee), None);
        };
        let result = self.pass_to_builtin::<COUNT>(vm, frame, builtin, Some(receiver.clone()), |_, _| None);
        ManuallyDrop::into_inner(callee).discard();
        result
    }

    /// `pass_counted`, to a built-in that `takes` them. It is not called if `quick` has its result.
    #[inline(always)]
    pub fn pass_to_builtin<const COUNT: usize>(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        builtin: &'static Builtin,
        receiver: Option<Value>,
        quick: impl FnOnce(&Vm, &[Value]) -> Option<Value>,
    ) -> Eval<Value> {
        self.pass_few(vm, frame, builtin, &self.plain[..COUNT], receiver, quick)
    }

    /// Calls `callee`, with `receiver` in front of the arguments if there is one.
    #[inline(never)]
    pub fn pass_to(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        let (count, is_plain) = (self.plain.len() + usize::from(receiver.is_some()), self.others.is_empty());
        let callee = ManuallyDrop::new(callee);
        match &*callee {
            Value::Function(function) if is_plain && function.code.plain_arity == Some(count) => {
                let result = self.pass_exactly(vm, frame, function, &self.plain, receiver);
                ManuallyDrop::into_inner(callee).discard();
                result
            }
            Value::Builtin(builtin) if is_plain && count <= FEW && builtin.takes(count) => {
                self.pass_few(vm, frame, builtin, &self.plain, receiver, |_, _| None)
            }
            Value::Builtin(builtin)
                if let Some(&(known, known_count, fit @ (Fit::AsKeywords | Fit::InOrder))) = self.fitted.get()
                    && std::ptr::eq(known, *builtin)
                    && known_count == count =>
            {
                self.pass_with_keywords(vm, frame, builtin, receiver, fit)
            }
            _ if is_plain => self.pass_to_object(vm, frame, ManuallyDrop::into_inner(callee), receiver),
            _ => self.pass_to_other(vm, frame, ManuallyDrop::into_inner(callee), receiver),
        }
    }

    /// To a function whose `plain_arity` is their count.
    #[inline(always)]
    fn pass_exactly(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: &Function,
        plain: &[Expr],
        receiver: Option<Value>,
    ) -> Eval<Value> {
        Value::with_slots::<MOST_SLOTS, _>(
            function.code.layout.size(),
            #[inline(always)]
            |slots| {
                fill_from(plain, vm, frame, slots, receiver)?;
                function.run(vm, slots).map_err(|unwind| unwind.at(vm, self.span))
            },
        )
    }

    /// To a built-in that `takes` them.
    #[inline(always)]
    fn pass_few(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        builtin: &'static Builtin,
        plain: &[Expr],
        receiver: Option<Value>,
        quick: impl FnOnce(&Vm, &[Value]) -> Option<Value>,
    ) -> Eval<Value> {
        let count = plain.len() + usize::from(receiver.is_some());
        Value::with_slots::<FEW, _>(
            count,
            #[inline(always)]
            |slots| {
                fill_from(plain, vm, frame, slots, receiver)?;
                if let Some(result) = quick(vm, &slots[..count]) {
                    return Ok(result);
                }
                vm.step_into_call().at(vm, self.span)?;
                (builtin.run)(vm, &Args { values: &slots[..count], keywords: &[], builtin }).at(vm, self.span)
            },
        )
    }

    /// To the built-in that is `fitted`.
    #[inline(never)]
    fn pass_with_keywords(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        builtin: &'static Builtin,
        receiver: Option<Value>,
        fit: Fit,
    ) -> Eval<Value> {
        let given = self.plain.len() + usize::from(receiver.is_some());
        let count = given + if fit == Fit::InOrder { self.others.len() } else { 0 };
        Value::with_slots::<FEW, _>(
            count,
            #[inline(always)]
            |slots| {
                fill_from(&self.plain, vm, frame, slots, receiver)?;
                let mut keywords = SmallVec::<[Keyword; 2]>::new();
                for (at, other) in (given..).zip(&self.others) {
                    match (other, other.expr().value(vm, frame)?) {
                        (Other::Keyword(name, _), value) if fit == Fit::AsKeywords => {
                            keywords.push((name.clone(), value))
                        }
                        (_, value) => fill(&mut slots[at], value),
                    }
                }
                vm.step_into_call().at(vm, self.span)?;
                (builtin.run)(vm, &Args { values: &slots[..count], keywords: &keywords, builtin }).at(vm, self.span)
            },
        )
    }

    /// The slot of each keyword, if keywords and defaults fill just the parameters that are left after `given`.
    /// One that `**kwargs` takes has the slot of that.
    #[inline]
    fn keyword_slots(&self, function: &Function, given: usize) -> Option<[u8; MOST_SLOTS]> {
        use ParameterKind::{KeywordOnly, KeywordRest, Ordinary, Rest};
        let (parameters, mut slots) = (&*function.code.parameters, [0; MOST_SLOTS]);
        let filled = parameters.iter().take(given).take_while(|parameter| parameter.kind <= Ordinary).count();
        let size = function.code.layout.size().max(given).max(self.others.len());
        if size > MOST_SLOTS || (filled < given && parameters.get(filled)?.kind != Rest) {
            return None;
        }
        let mut named = 0u32;
        for (other, slot) in self.others.iter().zip(&mut slots) {
            let Other::Keyword(name, _) = other else { return None };
            let takes_it = |parameter: &Parameter| match parameter.kind {
                Ordinary | KeywordOnly => parameter.is_named(name),
                kind => kind == KeywordRest,
            };
            *slot = parameters.iter().position(takes_it).filter(|&slot| slot >= filled)? as u8;
            named |= 1 << *slot;
        }
        let is_met = |slot: usize| {
            named >> slot & 1 == 1 || function.has_default(slot) || matches!(parameters[slot].kind, Rest | KeywordRest)
        };
        (filled..parameters.len()).all(is_met).then_some(slots)
    }

    #[inline(never)]
    fn pass_to_function(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: &Function,
        receiver: Option<Value>,
        keyword_slots: &[u8],
    ) -> Eval<Value> {
        Value::with_slots::<MOST_SLOTS, _>(
            function.code.layout.size(),
            #[inline(always)]
            |slots| {
                fill_from(&self.plain, vm, frame, slots, receiver)?;
                for (other, &slot) in self.others.iter().zip(keyword_slots) {
                    fill(&mut slots[usize::from(slot)], other.expr().value(vm, frame)?);
                }
                function.run_with_defaults(vm, slots).map_err(|unwind| unwind.at(vm, self.span))
            },
        )
    }

    /// `pass_to_function`, for one that has `*args` or `**kwargs`.
    #[inline(never)]
    fn pass_gathering(
        &self,
        vm: &mut Vm,
        frame: &mut Frame,
        function: &Function,
        receiver: Option<Value>,
        keyword_slots: &[u8],
    ) -> Eval<Value> {
        let (parameters, given) = (&*function.code.parameters, self.plain.len() + usize::from(receiver.is_some()));
        Value::with_slots::<MOST_SLOTS, _>(function.code.layout.size().max(given), |slots| {
            fill_from(&self.plain, vm, frame, slots, receiver)?;
            if let Some(rest) = parameters.iter().position(|parameter| parameter.kind == ParameterKind::Rest) {
                let spare = &mut slots[rest..given.max(rest)];
                let gathered = Tuple::copy_of(spare);
                spare.iter_mut().for_each(|slot| slot.replace(Value::Unset));
                fill(&mut slots[rest], Value::Tuple(gathered));
            }
            if let [before @ .., Parameter { kind: ParameterKind::KeywordRest, .. }] = parameters {
                fill(&mut slots[before.len()], Value::Dict(Dict::with_room_for(self.others.len())));
            }
            for (other, &slot) in self.others.iter().zip(keyword_slots) {
                let value = other.expr().value(vm, frame)?;
                match (other, &mut slots[usize::from(slot)]) {
                    (Other::Keyword(name, _), Value::Dict(gathered)) => gathered.add_new_str(name, value),
                    (_, slot) => fill(slot, value),
                }
            }
            function.run_with_defaults(vm, slots).map_err(|unwind| unwind.at(vm, self.span))
        })
    }

    #[inline(never)]
    fn pass_to_class(&self, vm: &mut Vm, frame: &mut Frame, class: &Rc<Class>) -> Eval<Value> {
        if let Some(constructor) = class.native_constructor() {
            return self.pass_to(vm, frame, Value::Builtin(constructor), None);
        }
        let Some(init) = class.plain_initializer() else { return self.pass_to_maker(vm, frame, class) };
        let instance = Instance::new(class.clone());
        let receiver = Some(Value::Instance(instance.clone()));
        let result = match self.others.is_empty() && init.code.plain_arity == Some(self.plain.len() + 1) {
            true => self.pass_exactly(vm, frame, &init, &self.plain, receiver)?,
            false => self.pass_to_object(vm, frame, Value::Function(init), receiver)?,
        };
        check_init_result(result).at(vm, self.span).map(|()| Value::Instance(instance))
    }

    #[inline(never)]
    fn pass_to_maker(&self, vm: &mut Vm, frame: &mut Frame, class: &Rc<Class>) -> Eval<Value> {
        let (Some(count @ ..FEW), Some(new)) = (self.plain_count(), class.plain_maker()) else {
            return self.pass_generally(vm, frame, Value::Class(class.clone()), None);
        };
        Value::with_slots::<FEW, _>(count + 1, |slots| {
            fill_from(&self.plain, vm, frame, slots, Some(Value::Class(class.clone())))?;
            vm.call_back(new, &slots[..=count], &[]).at(vm, self.span)
        })
    }

    #[inline(never)]
    fn pass_to_object(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        let count = self.plain.len() + usize::from(receiver.is_some());
        let callee = ManuallyDrop::new(callee);
        match &*callee {
            Value::Function(function) if self.others.is_empty() && function.fits_plainly(count) => {
                let result = self.pass_to_function(vm, frame, function, receiver, &[]);
                ManuallyDrop::into_inner(callee).discard();
                result
            }
            _ => self.pass_to_other(vm, frame, ManuallyDrop::into_inner(callee), receiver),
        }
    }

    #[inline(never)]
    fn pass_to_other(&self, vm: &mut Vm, frame: &mut Frame, callee: Value, receiver: Option<Value>) -> Eval<Value> {
        let count = self.plain.len() + usize::from(receiver.is_some());
        if let Value::Function(function) = &callee
            && let Some(slots) = self.keyword_slots(function, count)
        {
            let pass = if function.gathers() { Self::pass_gathering } else { Self::pass_to_function };
            let result = ManuallyDrop::new(pass(self, vm, frame, function, receiver, &slots));
            callee.discard();
            return ManuallyDrop::into_inner(result);
        }
        match (&callee, &receiver) {
            (Value::Class(class), None) => self.pass_to_class(vm, frame, class),
            (Value::Method(method), None) => {
                self.pass_to(vm, frame, method.function.clone(), Some(method.receiver.clone()))
            }
            (Value::Instance(instance), None)
                if let Some(call) = instance.class().special(Special::Call).filter(Value::is_plain_method) =>
            {
                self.pass_to(vm, frame, call, Some(callee))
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
        // CPython expands a `*` that is the only positional argument after it has evaluated the keywords.
        let is_alone = self.plain.is_empty() && !self.others.get(1).is_some_and(Other::is_positional);
        let (mut lone_spread, mut passed_on, mut has_spread) = (None, None, false);
        for other in &self.others {
            match (other, other.expr().value(vm, frame)?) {
                (Other::Positional(_), value) => arguments.push(value),
                (Other::Keyword(name, _), value) => keywords.push((name.clone(), value)),
                (Other::Spread(_), Value::Tuple(items)) if is_alone && arguments.is_empty() => passed_on = Some(items),
                (Other::Spread(_), Value::Tuple(items)) if items.len() <= FEW => {
                    items.iter().for_each(|item| arguments.push(item.clone()));
                }
                (Other::Spread(_), Value::List(list)) if list.len() <= FEW && self.others.len() == 1 => {
                    list.items().iter().for_each(|item| arguments.push(item.clone()));
                }
                (Other::Spread(_), iterable) if is_alone => lone_spread = Some(iterable),
                (Other::Spread(_), iterable) => {
                    arguments.extend(vm.spread_arguments(None, &iterable).at(vm, self.span)?)
                }
                (Other::KeywordSpread(_), Value::Dict(dict)) if dict.len() == 0 => {}
                (Other::KeywordSpread(_), mapping) => {
                    vm.spread_keywords(&callee, &mapping, |keyword| keywords.push(keyword)).at(vm, self.span)?;
                    has_spread = true;
                }
            }
        }
        // One dict cannot give a name twice.
        let has_two_sources = || self.others.iter().filter(|other| !other.is_positional()).nth(1).is_some();
        if has_spread && has_two_sources() {
            vm.refuse_repeated_keywords(&callee, &keywords).at(vm, self.span)?;
        }
        if let Some(iterable) = lone_spread {
            arguments.extend(vm.spread_arguments(Some(&callee), &iterable).at(vm, self.span)?);
        }
        let positional = passed_on.as_ref().map_or(&arguments[..], |items| &items[..]);
        let result = match callee {
            Value::Builtin(builtin) => {
                let are_few = matches!(*self.others, [Other::Keyword(..)] | [Other::Keyword(..), Other::Keyword(..)]);
                if are_few && positional.len() + keywords.len() <= FEW {
                    self.fitted
                        .get_or_init(|| (builtin, positional.len(), vm.fit(builtin, positional.len(), &keywords)));
                }
                vm.call_builtin(builtin, positional, &keywords)
            }
            _ => vm.call_with(&callee, positional, &keywords),
        };
        while let Some(argument) = arguments.pop() {
            argument.discard();
        }
        callee.discard();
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
        Arguments { plain: plain.into(), others: others.into(), fitted: OnceCell::new(), span }
    }
}
