//! From an AST to a program that can run: the rules that are not grammar, what we refuse, and what each name means.

mod refuse;
mod rules;
mod scopes;

use std::sync::Arc;

pub(crate) use rules::{FUTURE_FEATURES, check_form};
pub(crate) use scopes::{
    ANNOTATIONS, Binding, CLASS_SLOT, FrameLayout, NAMESPACE_SLOT, ScopeId, ScopeKind, Scopes, mangle, spare_name,
    spare_slot,
};

use crate::source::SourceFile;
use crate::syntax::ast::{Alias, Module, Stmt, StmtKind};
use crate::syntax::{self, Rejection};

pub(crate) struct ResolvedFile {
    pub file: Arc<SourceFile>,
    pub module: Module,
    pub scopes: Scopes,
}

pub(crate) fn compile(file: &Arc<SourceFile>) -> Result<ResolvedFile, Rejection> {
    let module = syntax::parse(file)?;
    rules::check(file, &module)?;
    let scopes = Scopes::of(file, &module)?;
    refuse::check(file, &module)?;
    Ok(ResolvedFile { file: file.clone(), module, scopes })
}

/// The argument of `eval`, as a program that returns its value.
pub(crate) fn compile_expression(file: &Arc<SourceFile>) -> Result<ResolvedFile, Rejection> {
    let expr = syntax::parse_expression(file)?;
    rules::check_expression(file, &expr)?;
    let module = Module { body: vec![Stmt { span: expr.span, kind: StmtKind::Return(Some(expr)) }] };
    Ok(ResolvedFile { file: file.clone(), scopes: Scopes::of(file, &module)?, module })
}

/// The variable that an import assigns: `import a.b` assigns `a`.
pub(crate) fn bound_name(import: &Alias) -> &str {
    import.alias.as_ref().map_or_else(|| top_level(&import.name.name), |alias| &alias.name)
}

pub(crate) fn top_level(dotted_name: &str) -> &str {
    dotted_name.split_once('.').map_or(dotted_name, |(first, _)| first)
}

impl ResolvedFile {
    /// False after `from __future__ import annotations`.
    pub fn evaluates_annotations(&self) -> bool {
        !self.module.body.iter().any(|stmt| match &stmt.kind {
            StmtKind::ImportFrom { module, names: Some(names), .. } => {
                module.name == "__future__" && names.iter().any(|feature| feature.name.name == "annotations")
            }
            _ => false,
        })
    }
}
