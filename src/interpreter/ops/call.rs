//! Calling any value with arguments that are already evaluated.

use std::rc::Rc;

use smallvec::SmallVec;

use super::bind::{Fit, Signature, native_mismatch};
use crate::interpreter::prelude::*;
use crate::syntax::ast::ParameterKind;

/// Each keyword is looked for among all the parameters, which for more than these can take long.
const MANY_KEYWORDS: usize = 100;

type Values = SmallVec<[Value; 8]>;

impl Value {
    pub fn is_callable(&self) -> bool {
        matches!(self, Self::Function(_) | Self::Builtin(_) | Self::Method(_) | Self::Class(_))
            || self.defines(Special::Call)
    }

    /// The built-in that calling it runs, and the argument that goes in front of the others.
    #[inline(always)]
    pub(in crate::interpreter) fn as_bound_builtin(&self) -> Option<(&'static Builtin, &Value)> {
        match self {
            Self::Method(method) if let Self::Builtin(builtin) = method.function => Some((builtin, &method.receiver)),
            Self::Instance(instance) if let Some(Self::Builtin(builtin)) = instance.class().special(Special::Call) => {
                (builtin.role == Role::Method).then_some((builtin, self))
            }
            _ => None,
        }
    }
}

impl Vm {
    #[inline]
    pub fn call(&mut self, callee: &Value, arguments: &[Value]) -> Result<Value> {
        self.call_with(callee, arguments, &[])
    }

    #[inline]
    pub fn call_with(&mut self, callee: &Value, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        self.call_in_line(callee, arguments, keywords)
    }

    /// `call`, for a place that does little else.
    #[inline(always)]
    pub(in crate::interpreter) fn call_with_one(&mut self, callee: &Value, argument: &Value) -> Result<Value> {
        self.call_in_line(callee, std::slice::from_ref(argument), &[])
    }

    #[inline(always)]
    fn call_in_line(&mut self, callee: &Value, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        match callee {
            Value::Function(function) if keywords.is_empty() && function.fits_plainly(arguments.len()) => {
                function.call_plainly(self, None, arguments).map_err(|unwind| unwind.into_error(self))
            }
            _ => self.call_other(callee, arguments, keywords),
        }
    }

    #[inline(never)]
    fn call_other(&mut self, callee: &Value, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        match callee {
            Value::Builtin(builtin) => self.call_back_in_line(builtin, arguments, keywords),
            Value::Class(class) if let Some(constructor) = class.native_constructor() => {
                self.call_back(constructor, arguments, keywords)
            }
            _ if let ([second], Some((builtin, first))) = (arguments, callee.as_bound_builtin()) => {
                self.call_back_on(builtin, first, second, keywords)
            }
            Value::Function(function) => {
                self.called_back(false, |vm| vm.bind_and_call_function(function, arguments, keywords))
            }
            Value::Method(method) => self.call_on(&method.function, &method.receiver, arguments, keywords),
            _ => self.call_generally(callee, arguments, keywords),
        }
    }

    /// Calls a built-in that our own code has chosen.
    #[inline(never)]
    pub(in crate::interpreter) fn call_back(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.call_back_in_line(builtin, arguments, keywords)
    }

    #[inline(always)]
    fn call_back_in_line(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.check_stack()?;
        self.called_back(
            true,
            #[inline(always)]
            |vm| vm.call_builtin(builtin, arguments, keywords),
        )
    }

    /// `call_back` with two arguments, as for `key=scores.get` and `key=itemgetter(1)`.
    #[inline(never)]
    pub(super) fn call_back_on(
        &mut self,
        builtin: &'static Builtin,
        first: &Value,
        second: &Value,
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.call_back_in_line(builtin, &Held::new([first.clone(), second.clone()]), keywords)
    }

    #[inline(never)]
    fn call_generally(&mut self, callee: &Value, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        self.check_stack()?;
        match callee {
            Value::Class(class) if !callee.defines(Special::Call) => self.construct(class, arguments, keywords),
            _ => match callee.special(Special::Call) {
                Some(call) => {
                    self.nested("while calling a Python object", |vm| vm.call_member(call, callee, arguments, keywords))
                }
                None => Err(type_error(format!("'{}' object is not callable", callee.type_name()))
                    .operands(Operation::Call, &[callee])),
            },
        }
    }

    /// Makes a call with `is_called_back` set as given.
    #[inline(always)]
    pub(in crate::interpreter) fn called_back<T>(&mut self, is: bool, call: impl FnOnce(&mut Self) -> T) -> T {
        let was = std::mem::replace(&mut self.is_called_back, is);
        let result = call(self);
        self.is_called_back = was;
        result
    }

    /// Calls `function` with `first` in front of the arguments.
    pub fn call_on(
        &mut self,
        function: &Value,
        first: &Value,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        // Methods may be bound to methods to any depth.
        self.check_stack()?;
        match (function, arguments) {
            (Value::Function(function), _) if keywords.is_empty() && function.fits_plainly(1 + arguments.len()) => {
                function.call_plainly(self, Some(first), arguments).map_err(|unwind| unwind.into_error(self))
            }
            (_, []) => self.call_with(function, std::slice::from_ref(first), keywords),
            (Value::Builtin(builtin), [second]) => self.call_back_on(builtin, first, second, keywords),
            (_, [second]) => self.call_with(function, &Held::new([first.clone(), second.clone()]), keywords),
            (_, [second, third]) => {
                self.call_with(function, &Held::new([first.clone(), second.clone(), third.clone()]), keywords)
            }
            _ => {
                let all = Discarded(Value::vec_of(1 + arguments.len(), |at| {
                    at.checked_sub(1).map_or(first, |at| &arguments[at]).clone()
                }));
                self.call_with(function, &all.0, keywords)
            }
        }
    }

    /// Calls a member that was found on the class of `receiver`.
    pub fn call_member(
        &mut self,
        member: Value,
        receiver: &Value,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        if member.is_plain_method() {
            return self.call_on(&Held::new([member])[0], receiver, arguments, keywords);
        }
        let class = self.class_of(receiver);
        let bound = self.bind_member(member, Some(receiver), &class)?;
        self.call_with(&bound, arguments, keywords)
    }

    pub fn call_method(&mut self, receiver: &Value, name: &str, arguments: &[Value]) -> Result<Value> {
        let method = self.get_attribute(receiver, name)?;
        self.call(&method, arguments)
    }

    /// Calls a special method, if the value's own class defines it.
    #[inline(always)]
    pub fn call_special(&mut self, receiver: &Value, special: Special, arguments: &[Value]) -> Result<Option<Value>> {
        receiver
            .own_class()
            .filter(|class| class.defines(special))
            .map_or(Ok(None), |class| self.call_special_of(class, receiver, special, arguments))
    }

    #[inline(never)]
    fn call_special_of(
        &mut self,
        class: &Class,
        receiver: &Value,
        special: Special,
        arguments: &[Value],
    ) -> Result<Option<Value>> {
        match class.special(special) {
            None => Ok(None),
            Some(Value::Function(method)) if method.fits_plainly(1 + arguments.len()) => {
                method.call_plainly(self, Some(receiver), arguments).map(Some).map_err(|unwind| unwind.into_error(self))
            }
            Some(Value::Builtin(method @ Builtin { role: Role::Method, .. })) if arguments.len() <= 1 => {
                match arguments {
                    [second] => self.call_back_on(method, receiver, second, &[]).map(Some),
                    _ => self.call_back(method, std::slice::from_ref(receiver), &[]).map(Some),
                }
            }
            Some(method) => self.call_member(method, receiver, arguments, &[]).map(Some),
        }
    }

    #[inline(never)]
    fn bind_and_call_function(
        &mut self,
        function: &Rc<Function>,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.check_stack()?;
        if keywords.len() > MANY_KEYWORDS {
            self.afford(5.0 * keywords.len() as f64 * function.code.parameters.len() as f64)?;
        }
        let result = function.run_bound(self, |frame| bind_function(function, arguments, keywords, frame));
        result.map_err(|unwind| unwind.into_error(self))
    }

    #[inline(always)]
    pub fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.step_into_call()?;
        if keywords.is_empty() && builtin.takes(arguments.len()) {
            return (builtin.run)(self, &Args { values: arguments, keywords, builtin });
        }
        std::hint::cold_path();
        self.bind_and_call_builtin(builtin, arguments, keywords)
    }

    #[cold]
    fn is_wrong_receiver(&mut self, builtin: &Builtin, receiver: Option<&Value>) -> bool {
        let is_it = |member: Rc<Variable>| matches!(member.get(), Value::Builtin(own) if std::ptr::eq(own, builtin));
        let has_it = |class: &Class| class.own_member(builtin.name()).is_some_and(is_it);
        let is_c_method = builtin.role == Role::Method && !builtin.is_def && !builtin.name().starts_with("__");
        is_c_method && receiver.is_some_and(|receiver| !self.class_of(receiver).lineage().any(has_it))
    }

    fn parameters_of(&mut self, builtin: &'static Builtin) -> &Rc<[Parameter]> {
        self.builtin_parameters.entry(std::ptr::from_ref(builtin).addr()).or_insert_with(|| builtin.parameters().into())
    }

    #[cold]
    pub(in crate::interpreter) fn fit(&mut self, builtin: &'static Builtin, count: usize, keywords: &[Keyword]) -> Fit {
        match Signature(self.parameters_of(builtin)) {
            signature if builtin.takes(count) && signature.passes_on(keywords) => Fit::AsKeywords,
            signature if builtin.takes(count + keywords.len()) && signature.continues_with(count, keywords) => {
                Fit::InOrder
            }
            _ => Fit::ByBinding,
        }
    }

    #[inline(never)]
    fn bind_and_call_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        let parameters = self.parameters_of(builtin);
        if builtin.takes(arguments.len()) && Signature(parameters).passes_on(keywords) {
            return (builtin.run)(self, &Args { values: arguments, keywords, builtin });
        }
        let parameters = parameters.clone();
        let (signature, mut values) = (Signature(&parameters), Values::new());
        values.resize_with(parameters.len(), Value::default);
        let extra = signature.bind(arguments, keywords, &mut values).map_err(|mismatch| {
            // CPython looks at the receiver before it counts the arguments.
            if self.is_wrong_receiver(builtin, arguments.first()) {
                let clue = mismatch.clue(signature, Value::Builtin(builtin), &[]);
                return Args { values: arguments, keywords, builtin }.wrong_receiver().clue(clue);
            }
            let clue = mismatch.clue(signature, Value::Builtin(builtin), arguments);
            type_error(native_mismatch(builtin, signature, &mismatch, arguments.len())).clue(clue)
        })?;
        let mut named: SmallVec<[Keyword; 2]> = extra.into_iter().cloned().collect();
        let positional = signature.positional().len();
        for (parameter, value) in parameters[positional..].iter().zip(values.drain(positional..)) {
            if let Some((name, _)) =
                keywords.iter().find(|(name, _)| !value.is_unset() && name.as_str() == parameter.name)
            {
                named.push((name.clone(), value));
            }
        }
        values.extend(arguments.iter().skip(positional).cloned());
        (builtin.run)(self, &Args { values: &values, keywords: &named, builtin })
    }
}

#[inline]
fn gather_keywords<'a>(keywords: impl ExactSizeIterator<Item = &'a Keyword>) -> Value {
    let dict = Dict::with_room_for(keywords.len());
    keywords.for_each(|(name, value)| dict.add_new_str(name, value.clone()));
    Value::Dict(dict)
}

fn bind_function(
    function: &Rc<Function>,
    arguments: &[Value],
    keywords: &[Keyword],
    frame: &mut [Value],
) -> Result<()> {
    let signature = Signature(&function.code.parameters);
    // A decorator's wrapper takes everything as it comes.
    if let (
        [Parameter { kind: ParameterKind::Rest, .. }, Parameter { kind: ParameterKind::KeywordRest, .. }],
        [rest, named, ..],
    ) = (signature.0, &mut *frame)
    {
        rest.replace(Value::Tuple(Tuple::copy_of(arguments)));
        named.replace(gather_keywords(keywords.iter()));
        return Ok(());
    }
    let extra = signature.bind(arguments, keywords, frame).map_err(|mismatch| {
        let clue = mismatch.clue(signature, Value::Function(function.clone()), arguments);
        type_error(format!("{}() {}", function.qualified_name(), mismatch.in_python_words(signature))).clue(clue)
    })?;
    for (slot, parameter) in signature.0.iter().enumerate() {
        match parameter.kind {
            ParameterKind::Rest => {
                frame[slot].replace(Value::Tuple(Tuple::copy_of(arguments.get(slot..).unwrap_or_default())))
            }
            ParameterKind::KeywordRest => frame[slot].replace(gather_keywords(extra.iter().copied())),
            _ if frame[slot].is_unset() => frame[slot].replace(function.defaults[slot].clone()),
            _ => {}
        }
    }
    Ok(())
}
