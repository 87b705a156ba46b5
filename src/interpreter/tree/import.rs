//! `import` and `from ... import`.

use compact_str::CompactString;

use super::name::Namespace;
use super::target::Target;
use super::{At, Block, Eval, Flow, Frame, Lowerer, Statement, Stmt};
use crate::interpreter::prelude::*;
use crate::interpreter::rights::Rights;
use crate::interpreter::withheld::Home;
use crate::lacking::{self, Lack};
use crate::resolve::{Binding, bound_name, top_level};
use crate::source::Span;
use crate::syntax::ast::{self, Alias, ExprKind, Ident, StmtKind};

/// The variable that an import assigns.
struct Bound {
    name: CompactString,
    home: Home,
    target: Target,
}

impl Bound {
    fn withhold(&self, vm: &mut Vm, frame: &mut Frame, lack: Lack) {
        self.target.take(frame);
        vm.withhold(self.home, &self.name, lack);
    }
}

struct Import {
    module: Ident,
    /// `import a.b` gives `a`, but `import a.b as c` gives `b`.
    gives_top_level: bool,
    bound: Bound,
}

impl Statement for Import {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let Ident { name, span } = &self.module;
        let given = if self.gives_top_level { top_level(name) } else { name };
        if given != name && vm.lack_of_module(name).at(vm, *span)?.is_none() {
            vm.import(name).at(vm, *span)?;
        }
        match vm.lack_of_module(given).at(vm, *span)? {
            Some(lack) => self.bound.withhold(vm, frame, lack),
            None => {
                let module = vm.import(given).at(vm, *span)?;
                self.bound.target.store_anywhere(vm, frame, Value::Module(module))?;
            }
        }
        Ok(Flow::Next)
    }
}

struct ImportFrom {
    module: CompactString,
    level: u32,
    /// `None` for `*`.
    names: Option<Vec<(Ident, Bound)>>,
    /// What the file has defined above a `*`, which a module that we lack may replace.
    defined_above: Vec<CompactString>,
    globals: Globals,
    locals: Option<Namespace>,
    is_trusted: bool,
    span: Span,
}

impl ImportFrom {
    fn withhold_all(&self, vm: &mut Vm, frame: &mut Frame, lack: Lack) {
        if let Some(names) = &self.names {
            return names.iter().for_each(|(_, bound)| bound.withhold(vm, frame, lack.clone()));
        }
        let home = Home::of(&self.globals);
        let mut withhold = |name: &str, lack: Lack| {
            match (&self.locals, &self.globals) {
                (Some(locals), _) => drop(locals.dict(frame).remove_str(name)),
                (None, Globals::Dict(dict)) => drop(dict.remove_str(name)),
                (None, Globals::Module(module)) => module.set(name, Value::Unset),
            }
            vm.withhold(home, name, lack);
        };
        lacking::replaced_by_star(&self.module).for_each(|name| withhold(name, lack.clone()));
        let below_own =
            lack.clone().way_round("Its `import *` may replace this name. Move that to the top of the file.");
        self.defined_above.iter().for_each(|name| withhold(name, below_own.clone()));
        vm.withhold_any_name(
            home,
            lack.way_round("This name may come from its `import *`. If not, check the spelling."),
        );
    }
}

impl Statement for ImportFrom {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        if self.level == 0
            && let Some(lack) = vm.lack_of_module(&self.module).at(vm, self.span)?
        {
            self.withhold_all(vm, frame, lack);
            return Ok(Flow::Next);
        }
        let module = vm.import_relative(&self.globals, self.level, &self.module).at(vm, self.span)?;
        let Some(names) = &self.names else {
            let is_guarded = self.is_trusted && module.script.get().is_some_and(|script| !script.trusted);
            if module.native.is_some() || module.get("__all__").is_none() {
                vm.withhold_as_in(&self.globals, &module);
            }
            for (name, value) in vm.exports(&module).at(vm, self.span)? {
                if is_guarded && !vm.may_lend(&self.globals, &name, &value) {
                    continue;
                }
                match &self.locals {
                    Some(locals) => locals.dict(frame).set_str(&name, value),
                    None => self.globals.set(&name, value),
                }
            }
            return Ok(Flow::Next);
        };
        for (name, bound) in names {
            if let Some(lack) = vm.lack_of_member(&module, &name.name) {
                bound.withhold(vm, frame, lack);
                continue;
            }
            let value = vm.import_member(&module, &name.name).at(vm, name.span)?;
            bound.target.store_anywhere(vm, frame, value)?;
        }
        Ok(Flow::Next)
    }
}

/// The public functions, classes and variables that the statements before `place` define.
fn defined_above(body: &[ast::Stmt], place: Span) -> Vec<CompactString> {
    let mut names = Vec::new();
    for stmt in body.iter().take_while(|stmt| stmt.span.end <= place.start) {
        match &stmt.kind {
            StmtKind::Function(function) => names.push(function.name.name.clone()),
            StmtKind::Class(class) => names.push(class.name.name.clone()),
            StmtKind::Assign { targets, .. } => names.extend(targets.iter().filter_map(|target| match &target.kind {
                ExprKind::Name(name) => Some(name.clone()),
                _ => None,
            })),
            _ => {}
        }
    }
    names.retain(|name| !name.starts_with('_'));
    names
}

/// Binds a module, or one member of it, in our own Python.
struct LibraryImport {
    module: Ident,
    member: Option<CompactString>,
    target: Target,
    globals: Globals,
}

impl Statement for LibraryImport {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let Ident { name, span } = &self.module;
        let module = vm.import_for_library(&self.globals, name).at(vm, *span)?;
        let value = match &self.member {
            Some(member) => vm.member_for_library(module, member).at(vm, *span)?,
            None => Value::Module(module),
        };
        self.target.store_anywhere(vm, frame, value)?;
        Ok(Flow::Next)
    }
}

impl Lowerer<'_> {
    fn bound(&mut self, import: &Alias) -> Bound {
        Bound {
            name: self.mangle(bound_name(import)),
            home: Home::of(self.globals),
            target: self.name_target(bound_name(import)),
        }
    }

    fn library_import(&mut self, module: &Ident, member: Option<&Ident>, import: &Alias) -> Stmt {
        // These names are only for the type checker, so a module need not pay for `typing`.
        if module.name == "typing" {
            let value = super::Expr::Constant(Value::Ellipsis);
            return Stmt::assigning(self.name_target(bound_name(import)), value);
        }
        Stmt::of(LibraryImport {
            module: module.clone(),
            member: member.map(|member| member.name.clone()),
            target: self.name_target(bound_name(import)),
            globals: self.globals.clone(),
        })
    }

    pub(super) fn import(&mut self, import: &Alias) -> Stmt {
        if self.program.file.is_library() {
            return self.library_import(&import.name, None, import);
        }
        Stmt::of(Import {
            module: import.name.clone(),
            gives_top_level: import.alias.is_none(),
            bound: self.bound(import),
        })
    }

    pub(super) fn import_from(&mut self, module: &Ident, level: u32, names: Option<&[Alias]>, span: Span) -> Stmt {
        if self.program.file.is_library() {
            // A module's files share one namespace, so what one imports from another is there already.
            let each = names
                .filter(|_| level == 0)
                .into_iter()
                .flatten()
                .map(|import| self.library_import(module, Some(&import.name), import));
            return Stmt::of(Block(each.collect()));
        }
        let is_lacking_star = names.is_none() && Lack::module(top_level(&module.name)).is_some();
        let defined_above = if is_lacking_star { defined_above(&self.program.module.body, span) } else { Vec::new() };
        let names = names.map(|names| names.iter().map(|import| (import.name.clone(), self.bound(import))).collect());
        let (globals, locals) = (self.globals.clone(), self.namespace_in_front(Binding::TopLevel));
        let span = if level == 0 { module.span } else { span };
        Stmt::of(ImportFrom {
            module: module.name.clone(),
            level,
            names,
            defined_above,
            globals,
            locals,
            is_trusted: self.rights == Rights::Teacher,
            span,
        })
    }
}
