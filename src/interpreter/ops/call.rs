//! Calling any value with arguments that are already evaluated.

use std::rc::Rc;

use smallvec::SmallVec;

use super::bind::{Signature, native_mismatch};
use crate::interpreter::prelude::*;
use crate::syntax::ast::ParameterKind;

type Values = SmallVec<[Value; 8]>;

impl Vm {
    #[inline]
    pub fn call(&mut self, callee: &Value, arguments: &[Value]) -> Result<Value> {
        self.call_with(callee, arguments, &[])
    }

    pub fn call_with(&mut self, callee: &Value, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        match callee {
            Value::Function(function) => self.call_function(function, arguments, keywords),
            Value::Builtin(builtin) => self.call_builtin(builtin, arguments, keywords),
            Value::Method(method) => {
                self.check_stack()?;
                self.call_on(&method.function, method.receiver.clone(), arguments, keywords)
            }
            Value::Class(class) => {
                self.check_stack()?;
                self.construct(class, arguments, keywords)
            }
            _ => match callee.own_class().and_then(|class| class.special("__call__")) {
                Some(call) => {
                    self.nested("while calling a Python object", |vm| vm.call_member(call, callee, arguments, keywords))
                }
                None => Err(type_error(format!("'{}' object is not callable", callee.type_name())).operands(&[callee])),
            },
        }
    }

    /// Calls `function` with `first` in front of the arguments.
    pub fn call_on(
        &mut self,
        function: &Value,
        first: Value,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        match arguments {
            [] => self.call_with(function, &[first], keywords),
            [second] => self.call_with(function, &[first, second.clone()], keywords),
            _ => {
                let all: Values = std::iter::once(first).chain(arguments.iter().cloned()).collect();
                self.call_with(function, &all, keywords)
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
        if let (Value::Function(function), []) = (&member, keywords)
            && let Some(result) = function.call_plainly(self, Some(receiver), arguments)
        {
            member.discard();
            return result;
        }
        if member.is_plain_method() {
            return self.call_on(&member, receiver.clone(), arguments, keywords);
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
    #[inline]
    pub fn call_special(&mut self, receiver: &Value, name: &'static str, arguments: &[Value]) -> Result<Option<Value>> {
        let Some(method) = receiver.own_class().and_then(|class| class.special(name)) else { return Ok(None) };
        self.check_stack()?;
        self.call_member(method, receiver, arguments, &[]).map(Some)
    }

    pub fn is_callable(&self, value: &Value) -> bool {
        matches!(value, Value::Function(_) | Value::Builtin(_) | Value::Method(_) | Value::Class(_))
            || value.own_class().is_some_and(|class| class.special("__call__").is_some())
    }

    fn call_function(&mut self, function: &Rc<Function>, arguments: &[Value], keywords: &[Keyword]) -> Result<Value> {
        if keywords.is_empty()
            && let Some(result) = function.call_plainly(self, None, arguments)
        {
            return result;
        }
        let mut frame: Values = std::iter::repeat_with(Value::default).take(function.code.layout.size()).collect();
        bind_function(function, arguments, keywords, &mut frame)?;
        function.run(self, &mut frame).map_err(|unwind| unwind.into_error(self))
    }

    #[inline]
    pub fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.step()?;
        if keywords.is_empty() && builtin.fewest <= arguments.len() && arguments.len() <= builtin.most {
            return (builtin.run)(self, &Args { values: arguments, keywords, builtin });
        }
        self.bind_and_call_builtin(builtin, arguments, keywords)
    }

    #[inline(never)]
    fn bind_and_call_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        let parameters = builtin.parameters();
        let signature = Signature(&parameters);
        let mut values: Values = std::iter::repeat_with(Value::default).take(parameters.len()).collect();
        let mut named = signature.bind(arguments, keywords, &mut values).map_err(|mismatch| {
            let clue = mismatch.clue(signature, Value::Builtin(builtin), arguments);
            type_error(native_mismatch(builtin, signature, &mismatch, arguments.len())).clue(clue)
        })?;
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

fn bind_function(
    function: &Rc<Function>,
    arguments: &[Value],
    keywords: &[Keyword],
    frame: &mut [Value],
) -> Result<()> {
    let signature = Signature(&function.code.parameters);
    let extra = signature.bind(arguments, keywords, frame).map_err(|mismatch| {
        let clue = mismatch.clue(signature, Value::Function(function.clone()), arguments);
        type_error(format!("{}() {}", function.qualified_name(), mismatch.in_python_words(signature))).clue(clue)
    })?;
    for (slot, parameter) in signature.0.iter().enumerate() {
        match parameter.kind {
            ParameterKind::Rest => frame[slot] = Value::tuple(arguments.get(slot..).unwrap_or_default().to_vec()),
            ParameterKind::KeywordRest => {
                let dict = Dict::new();
                extra.iter().for_each(|(name, value)| dict.add_new_str(name, value.clone()));
                frame[slot] = Value::Dict(dict);
            }
            _ if frame[slot].is_unset() => frame[slot] = function.defaults[slot].clone(),
            _ => {}
        }
    }
    Ok(())
}
