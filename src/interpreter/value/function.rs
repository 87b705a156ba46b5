//! Functions written in Python: their code, which is made once, and the object that each `def` makes of it.

use std::cell::OnceCell;
use std::mem::take;
use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::heap::drop_contents;
use super::{Dict, Holder, Str, Value, Visitor, holds};
use crate::interpreter::Globals;
use crate::interpreter::tree::Body;
use crate::resolve::FrameLayout;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::ParameterKind;

/// A stretch of code as a traceback names it: a function, a class body or a module.
pub(crate) struct Routine {
    pub name: CompactString,
    pub file: Arc<SourceFile>,
    pub span: Span,
}

pub(crate) struct Parameter {
    pub name: CompactString,
    pub kind: ParameterKind,
    pub optional: bool,
}

impl Parameter {
    /// The first letters mostly settle it, without a call.
    #[inline(always)]
    pub fn is_named(&self, name: &str) -> bool {
        self.name.bytes().next() == name.bytes().next() && self.name == name
    }
}

pub(crate) struct FunctionCode {
    pub routine: Rc<Routine>,
    pub qualified_name: CompactString,
    pub module_name: Value,
    pub globals: Globals,
    pub doc: Value,
    /// Each parameter's slot is its position here.
    pub parameters: Vec<Parameter>,
    /// The number of parameters, if all can be given by position and the frame fits on the native stack.
    /// Calls then skip the binder.
    pub plain_arity: Option<usize>,
    pub layout: FrameLayout,
    /// Whether the layout has cells to make or captures to copy in.
    pub shares_variables: bool,
    pub body: Body,
    /// The parameters that have an annotation, and `return` if the result has.
    pub annotated: Vec<Rc<Str>>,
}

pub(crate) struct Function {
    pub code: Rc<FunctionCode>,
    /// By parameter, and unset where there is no default. Empty if no parameter has one.
    pub defaults: Box<[Value]>,
    /// One for each name in `FunctionCode::annotated`.
    pub annotations: Box<[Value]>,
    pub captures: Box<[Value]>,
    /// `__dict__`.
    pub attributes: OnceCell<Rc<Dict>>,
    /// What the program assigned to `__name__`, `__doc__` and their like.
    pub overrides: OnceCell<Rc<Dict>>,
}

impl Function {
    pub fn new(
        code: Rc<FunctionCode>,
        defaults: Box<[Value]>,
        annotations: Box<[Value]>,
        captures: Box<[Value]>,
    ) -> Rc<Self> {
        Rc::new(Self { code, defaults, annotations, captures, attributes: OnceCell::new(), overrides: OnceCell::new() })
    }

    pub fn overridden(&self, name: &str) -> Option<Value> {
        self.overrides.get()?.get_str(name)
    }

    pub fn qualified_name(&self) -> CompactString {
        let overridden = self.overridden("__qualname__");
        overridden.as_ref().and_then(Value::as_str).unwrap_or(&self.code.qualified_name).into()
    }
}

impl Holder for Function {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(Rc::as_ptr(&self.code).addr() as u64);
        self.defaults.visit(visitor);
        self.annotations.visit(visitor);
        self.captures.visit(visitor);
        self.attributes.visit(visitor);
        self.overrides.visit(visitor);
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        drop_contents((take(&mut self.defaults), take(&mut self.annotations), take(&mut self.captures)));
    }
}

pub(crate) struct BoundMethod {
    pub receiver: Value,
    pub function: Value,
}

holds!(BoundMethod { receiver, function });

impl Drop for BoundMethod {
    fn drop(&mut self) {
        drop_contents((take(&mut self.receiver), take(&mut self.function)));
    }
}
