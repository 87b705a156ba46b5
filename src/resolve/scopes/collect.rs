//! The first pass: finds the scopes, and what each one assigns, reads and declares.

use std::sync::Arc;

use super::{ANNOTATIONS, Declaration, FrameLayout, Scope, ScopeId, ScopeKind, Scopes, Symbol};
use crate::source::{Location, SourceFile, Span};
use crate::syntax::Rejection;
use crate::syntax::ast::{
    Argument, Comprehension, ComprehensionKind, Expr, ExprKind, Ident, Module, Parameter, ParameterKind, Pattern, Stmt,
    StmtKind, TypeParameter,
};
use crate::syntax::visit::{Walker, walk_expr, walk_own_scope, walk_parameters, walk_pattern, walk_stmt};

pub(super) fn collect(file: &Arc<SourceFile>, module: &Module) -> Result<Scopes, Rejection> {
    let mut collector = Collector { file, scopes: Scopes::default(), current: ScopeId::MODULE, mistake: None };
    collector.scopes.scopes.push(new_scope(ScopeKind::Module, None, ScopeId::MODULE));
    collector.visit_block(&module.body);
    collector.mistake.map_or(Ok(collector.scopes), Err)
}

fn new_scope(kind: ScopeKind, parent: Option<ScopeId>, frame: ScopeId) -> Scope {
    Scope {
        kind,
        parent,
        frame,
        start: 0,
        statement_end: u32::MAX,
        class_name: None,
        symbols: Default::default(),
        layout: FrameLayout::default(),
        yields: Vec::new(),
        has_annotations: false,
        has_receiver: false,
    }
}

struct Collector<'a> {
    file: &'a Arc<SourceFile>,
    scopes: Scopes,
    current: ScopeId,
    mistake: Option<Rejection>,
}

impl Collector<'_> {
    fn within(&mut self, kind: ScopeKind, span: Span, visit: impl FnOnce(&mut Self)) {
        let (outer, id) = (self.current, ScopeId(self.scopes.scopes.len()));
        let frame = if matches!(kind, ScopeKind::Comprehension | ScopeKind::TypeParameters) {
            self.scopes[outer].frame
        } else {
            id
        };
        let class_name = self.scopes[outer].class_name.clone();
        self.scopes.scopes.push(Scope { class_name, start: span.start, ..new_scope(kind, Some(outer), frame) });
        self.scopes.by_span.insert(span, id);
        self.current = id;
        visit(self);
        self.current = outer;
    }

    fn symbol_in(&mut self, scope: ScopeId, name: &str) -> &mut Symbol {
        let name = self.scopes.mangle(scope, name);
        self.scopes[scope].symbols.entry(name).or_default()
    }

    fn symbol(&mut self, name: &str) -> &mut Symbol {
        self.symbol_in(self.current, name)
    }

    fn assign(&mut self, name: &str) {
        let statement_end = self.scopes[self.current].statement_end;
        let symbol = self.symbol(name);
        (symbol.is_assigned, symbol.settles_at) = (true, statement_end);
    }

    fn function(&mut self, span: Span, parameters: &[Parameter], visit_body: impl FnOnce(&mut Self)) {
        walk_parameters(self, parameters);
        self.within(ScopeKind::Function, span, |inner| {
            for parameter in parameters {
                let symbol = inner.symbol(&parameter.name.name);
                (symbol.is_parameter, symbol.is_assigned) = (true, true);
            }
            inner.scopes[inner.current].has_receiver =
                parameters.first().is_some_and(|it| it.kind < ParameterKind::Rest);
            if inner.scopes[inner.current].symbols.len() < parameters.len() {
                let message = "Two parameters here are the same private name.";
                inner.mistake.get_or_insert(Rejection::syntax(Location::new(inner.file, span), message));
            }
            visit_body(inner);
            inner.scopes[inner.current].yields.sort_unstable();
        });
    }

    fn generic(&mut self, parameters: &[TypeParameter], visit_definition: impl FnOnce(&mut Self)) {
        let Some(span) = TypeParameter::scope_opener(parameters) else { return visit_definition(self) };
        self.within(ScopeKind::TypeParameters, span, |inner| {
            parameters.iter().for_each(|parameter| inner.assign(&parameter.name.name));
            parameters.iter().flat_map(TypeParameter::parts).for_each(|part| inner.deferred(part));
            visit_definition(inner);
        });
    }

    fn deferred(&mut self, expr: &Expr) {
        self.function(expr.deferred(), &[], |inner| inner.visit_expr(expr));
    }

    fn comprehension(&mut self, span: Span, comprehension: &Comprehension) {
        let is_generator = matches!(comprehension.kind, ComprehensionKind::Generator);
        self.visit_exprs(comprehension.clauses.first().map(|clause| &clause.iterable));
        self.within(if is_generator { ScopeKind::Generator } else { ScopeKind::Comprehension }, span, |inner| {
            walk_own_scope(inner, comprehension);
        });
    }

    /// `:=` assigns in the scope around any comprehensions. A cell keeps plain slots from changing mid-expression.
    fn walrus(&mut self, name: &str) {
        self.symbol(name).is_read = true;
        let mut scope = self.current;
        while let (ScopeKind::Generator | ScopeKind::Comprehension | ScopeKind::TypeParameters, Some(parent)) =
            (self.scopes[scope].kind, self.scopes[scope].parent)
        {
            scope = parent;
        }
        let symbol = self.symbol_in(scope, name);
        (symbol.is_assigned, symbol.needs_cell) = (true, true);
    }

    fn declare(&mut self, ident: &Ident, declaration: Declaration) {
        let (name, keyword) = (&ident.name, declaration.keyword());
        let symbol = self.symbol(name);
        let earlier = symbol.declaration.replace((declaration, ident.span));
        let move_it_up = format!("Move `{keyword} {name}` to the top of the function.");
        let (words, help) = if symbol.is_parameter {
            (format!("is parameter and {keyword}"), "Give the parameter another name, or remove this line.".to_owned())
        } else if earlier.is_some_and(|(earlier, _)| earlier != declaration) {
            ("is nonlocal and global".to_owned(), "Keep only one of `global` and `nonlocal`.".to_owned())
        } else if symbol.is_read {
            (format!("is used prior to {keyword} declaration"), move_it_up)
        } else if symbol.is_assigned {
            (format!("is assigned to before {keyword} declaration"), move_it_up)
        } else {
            return;
        };
        let rejection = Rejection::syntax(Location::new(self.file, ident.span), format!("The name `{name}` {words}."));
        self.mistake.get_or_insert(rejection.help(help).python(format!("name '{name}' {words}")));
    }

    fn annotate(&mut self, name: &str, span: Span) {
        let Some((declaration, _)) = self.symbol(name).declaration else { return };
        let keyword = declaration.keyword();
        let rejection = Rejection::syntax(
            Location::new(self.file, span),
            format!("`{name}` is {keyword}, so it cannot have a type here."),
        );
        let help = "Remove the `:` and the type after it. A type can go where the variable is first made.";
        self.mistake.get_or_insert(rejection.help(help).python(format!("annotated name '{name}' can't be {keyword}")));
    }
}

impl<'ast> Walker<'ast> for Collector<'_> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        match &stmt.kind {
            StmtKind::Function(function) => {
                self.assign(&function.name.name);
                self.visit_exprs(&function.decorators);
                return self.generic(&function.type_parameters, |outer| {
                    outer.visit_exprs(&function.returns);
                    outer.function(stmt.span, &function.parameters, |inner| {
                        for stmt in &function.body {
                            inner.scopes[inner.current].statement_end = stmt.span.end;
                            inner.visit_stmt(stmt);
                        }
                    });
                });
            }
            StmtKind::Class(class) => {
                self.assign(&class.name.name);
                self.visit_exprs(&class.decorators);
                return self.generic(&class.type_parameters, |outer| {
                    outer.visit_exprs(class.bases.iter().map(Argument::value));
                    outer.within(ScopeKind::Class, stmt.span, |inner| {
                        inner.scopes[inner.current].class_name = Some(class.name.name.clone());
                        inner.visit_block(&class.body);
                    });
                });
            }
            StmtKind::TypeAlias(alias) => {
                self.assign(&alias.name.name);
                return self.generic(&alias.type_parameters, |outer| outer.deferred(&alias.value));
            }
            StmtKind::Import(aliases) | StmtKind::ImportFrom { names: Some(aliases), .. } => {
                aliases.iter().for_each(|alias| self.assign(crate::resolve::bound_name(alias)));
            }
            StmtKind::Global(names) => names.iter().for_each(|name| self.declare(name, Declaration::Global)),
            StmtKind::Nonlocal(names) => names.iter().for_each(|name| self.declare(name, Declaration::Nonlocal)),
            StmtKind::Try { handlers, .. } => {
                handlers.iter().flat_map(|handler| &handler.name).for_each(|name| self.assign(&name.name));
            }
            StmtKind::AnnAssign { .. } if self.scopes[self.current].kind != ScopeKind::Function => {
                self.scopes[self.current].has_annotations = true;
                self.assign(ANNOTATIONS);
            }
            StmtKind::AnnAssign { target, .. }
                if let ExprKind::Name(name) = &target.kind
                    && target.span.start == stmt.span.start =>
            {
                self.annotate(name, target.span)
            }
            _ => {}
        }
        let yields_before = self.scopes[self.current].yields.len();
        walk_stmt(self, stmt);
        self.scopes.has_protected_yield |= matches!(stmt.kind, StmtKind::Try { .. } | StmtKind::With { .. })
            && self.scopes[self.current].yields.len() > yields_before;
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            ExprKind::Name(name) => {
                self.symbol(name).is_read = true;
                if name == "super" {
                    self.symbol("__class__").is_read = true;
                } else if name == ANNOTATIONS {
                    self.scopes[ScopeId::MODULE].has_annotations = true;
                }
            }
            ExprKind::Lambda { parameters, body } => {
                return self.function(expr.span, parameters, |inner| inner.visit_expr(body));
            }
            ExprKind::Comprehension(comprehension) => return self.comprehension(expr.span, comprehension),
            ExprKind::Walrus(target, _) => self.walrus(&target.name),
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => {
                let function = self.scopes[self.current].frame;
                self.scopes[function].yields.push(expr.span.start);
            }
            _ => {}
        }
        walk_expr(self, expr);
    }

    fn visit_target(&mut self, target: &'ast Expr) {
        match &target.kind {
            ExprKind::Name(name) => self.assign(name),
            ExprKind::Tuple(parts) | ExprKind::List(parts) => parts.iter().for_each(|part| self.visit_target(part)),
            ExprKind::Starred(part) => self.visit_target(part),
            _ => self.visit_expr(target),
        }
    }

    fn visit_pattern(&mut self, pattern: &'ast Pattern) {
        if let Some(name) = pattern.capture() {
            self.assign(&name.name);
        }
        walk_pattern(self, pattern);
    }
}
