//! Between an `Error` that unwinds and the exception object that a program sees.

use std::iter::successors;
use std::rc::Rc;

use crate::interpreter::prelude::*;
use crate::interpreter::types::exception::ExceptionState;

impl Error {
    /// Raises an exception object. If it was raised before, its traceback goes on from there.
    pub fn raise(exception: Rc<Instance>) -> Self {
        let origin = exception.peek_payload(|state: &ExceptionState| state.origin.take()).flatten();
        Self::from_origin(ErrorKind::Exception(exception), origin.unwrap_or_default())
    }
}

/// The exception of an `except` or `finally` block that is running. Most blocks never look at it, so need no object.
pub(in crate::interpreter) enum Handled {
    Unbuilt(Error),
    Built(Rc<Instance>),
}

impl Holder for Handled {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Unbuilt(error) => error.visit(visitor),
            Self::Built(exception) => exception.visit(visitor),
        }
    }
}

impl Vm {
    /// `catch`, for a block during which it is the `handled_exception`. Gives its class.
    pub(in crate::interpreter) fn start_handling(&mut self, error: Error) -> Result<Rc<Class>> {
        let (class, handled) = match error.kind {
            ErrorKind::Unbuilt { class, .. } => (self.class(class), Handled::Unbuilt(error)),
            _ => self.catch(error).map(|exception| (exception.class().clone(), Handled::Built(exception)))?,
        };
        self.handling.push(handled);
        Ok(class)
    }

    /// Catches an error as `except BaseException` would, or gives it back if nothing can catch it.
    pub fn catch(&mut self, mut error: Error) -> Result<Rc<Instance>> {
        let Some(exception) = self.exception_of(&mut error) else { return Err(error) };
        self.note_context(&exception);
        exception.peek_payload(|state: &ExceptionState| state.origin.replace(Some(error.into_origin())));
        Ok(exception)
    }

    /// The object of an error that can be caught. The error keeps its traceback.
    pub fn exception_of(&mut self, error: &mut Error) -> Option<Rc<Instance>> {
        if let ErrorKind::Unbuilt { class, arguments } = &mut error.kind {
            let built = exception::instantiate(self.class(class), std::mem::take(arguments));
            error.kind = ErrorKind::Exception(built);
        }
        if let ErrorKind::Exception(exception) = &error.kind { Some(exception.clone()) } else { None }
    }

    /// `set_context`, for an exception that may have been given its context since it was raised.
    pub(in crate::interpreter) fn note_context(&mut self, exception: &Rc<Instance>) {
        if exception.peek_payload(|state: &ExceptionState| state.context.borrow().is_none()) == Some(true) {
            self.set_context(exception);
        }
    }

    /// Makes the exception that is being handled the `__context__` of one that is raised, and cuts any cycle in that.
    pub(in crate::interpreter) fn set_context(&mut self, exception: &Rc<Instance>) {
        /// A program can make a cycle of its own.
        const LONGEST_CHAIN: usize = 1000;
        let Some(handled) = self.handled_exception().filter(|handled| !Rc::ptr_eq(handled, exception)) else { return };
        let (raised, handled) = (Value::Instance(exception.clone()), Value::Instance(handled));
        let chain = successors(handled.payload::<ExceptionState>(), |state| state.context.borrow().payload());
        if let Some(last) = chain.take(LONGEST_CHAIN).find(|state| state.context.borrow().is(&raised)) {
            last.context.replace(Value::None);
        }
        exception.peek_payload(|state: &ExceptionState| state.context.replace(handled));
    }

    /// The exception that `raise value` raises, or `None` if the value is neither one nor a class of them.
    pub fn exception_from(&mut self, value: &Value) -> Result<Option<Rc<Instance>>> {
        let made = match value {
            Value::Class(class) if class.derives_from(&exception::BASE_EXCEPTION) => self.call(value, &[])?,
            _ => value.clone(),
        };
        Ok(match made {
            Value::Instance(instance) if instance.class().derives_from(&exception::BASE_EXCEPTION) => Some(instance),
            _ => None,
        })
    }

    /// The exception whose `except` or `finally` block is running.
    pub fn handled_exception(&mut self) -> Option<Rc<Instance>> {
        if let Handled::Built(exception) = self.handling.last()? {
            return Some(exception.clone());
        }
        // The outermost is built first, since each is the context of the next.
        let built = self.handling.iter().rposition(|handled| matches!(handled, Handled::Built(_)));
        for handled in self.handling.split_off(built.map_or(0, |last| last + 1)) {
            let Handled::Unbuilt(error) = handled else { unreachable!("it comes after the last that is built") };
            let Ok(exception) = self.catch(error) else { unreachable!("it was caught once") };
            self.handling.push(Handled::Built(exception));
        }
        self.handled_exception()
    }
}
