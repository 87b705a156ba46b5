//! Runs code as the `>>>` prompt does: one statement at a time, showing the value of each expression.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::interpreter::prelude::*;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Argument, Block, Expr, ExprKind, Stmt, StmtKind};

/// The global that shows a value. No program can spell it.
const ECHO_NAME: &str = "<echo>";

static ECHO: NativeType = NativeType {
    name: "displayhook",
    methods: &[&[builtin("displayhook.__call__(self, value, /)", echo)]],
    ..NativeType::SEALED
};

struct Echo {
    underscore: Rc<Variable>,
    last_shown: RefCell<Value>,
}

holds!(Echo { underscore, last_shown });

pub(super) struct Prompt {
    globals: Globals,
    trusted: bool,
}

impl Prompt {
    /// Starts with a copy of the module's variables, and has no more trust than the module.
    pub fn new(vm: &mut Vm, module: &Module) -> Self {
        let copy = vm.new_module(&module.name, None);
        module.members().into_iter().for_each(|(name, value)| copy.set(&name, value));
        copy.set(
            ECHO_NAME,
            vm.new_object(&ECHO, Echo { underscore: copy.variable("_"), last_shown: RefCell::default() }),
        );
        let globals = Globals::Module(copy);
        vm.withhold_as_in(&globals, module);
        Self { globals, trusted: module.script.get().is_some_and(|script| script.trusted) }
    }

    pub fn run(&self, vm: &mut Vm, file: &Arc<SourceFile>) -> Result<()> {
        let mut program = vm.compile(file)?;
        let is_on_new_line = |[first, second]: &[Stmt; 2]| {
            !file.slice(Span { start: first.span.end, end: second.span.start }).trim_start().starts_with(';')
        };
        if program.module.body.array_windows().any(is_on_new_line) {
            return Err(Error::new(
                &exception::SYNTAX_ERROR,
                "multiple statements found while compiling a single statement",
            ));
        }
        add_echoes(&mut program.module.body);
        vm.run_program(program, &self.globals, None, self.trusted).map(drop)
    }
}

fn echo(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (echo, value) = (args.payload::<Echo>()?, &args[1]);
    if !value.is_none() {
        let shown = vm.repr(value)?;
        vm.print(&format!("{shown}\n"))?;
        // CPython keeps `_` among the built-ins, where a global of the program's own hides it.
        if echo.underscore.get().is(&echo.last_shown.replace(value.clone())) {
            echo.underscore.set(value.clone());
        }
    }
    Ok(Value::None)
}

/// Passes each expression statement's value to the echo, except inside functions and classes.
fn add_echoes(block: &mut Block) {
    for statement in block {
        match &mut statement.kind {
            StmtKind::Expr(expr) => {
                let (span, callee) = (expr.span, ExprKind::Name(ECHO_NAME.into()));
                let shown = Expr { kind: std::mem::replace(&mut expr.kind, ExprKind::None), span };
                expr.kind = ExprKind::Call(Box::new(Expr { kind: callee, span }), vec![Argument::Positional(shown)]);
            }
            StmtKind::If { branches, otherwise } => {
                branches.iter_mut().map(|(_, body)| body).chain([otherwise]).for_each(add_echoes)
            }
            StmtKind::While { body, otherwise, .. } | StmtKind::For { body, otherwise, .. } => {
                [body, otherwise].into_iter().for_each(add_echoes);
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                handlers
                    .iter_mut()
                    .map(|handler| &mut handler.body)
                    .chain([body, otherwise, finally])
                    .for_each(add_echoes);
            }
            StmtKind::With { body, .. } => add_echoes(body),
            StmtKind::Match { cases, .. } => cases.iter_mut().for_each(|case| add_echoes(&mut case.body)),
            _ => {}
        }
    }
}
