//! A summary of one file: where each name is bound, what to, and where it is used.

mod collect;
mod guard;

use std::collections::BTreeMap;
use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use crate::source::{Location, SourceFile, Span};
use crate::syntax::ast::{Expr, ExprKind};
use guard::Guards;

pub(crate) type Name = CompactString;
pub(crate) type ScopeId = usize;
pub(crate) const TOP_LEVEL: ScopeId = 0;

pub(crate) struct Outline {
    pub file: Arc<SourceFile>,
    pub scopes: Vec<Scope>,
    /// By the offset at which each starts.
    pub uses: BTreeMap<u32, Use>,
    pub star_imports: IndexSet<Name>,
    pub imported_modules: IndexSet<Name>,
    /// Every `name` of an `anything.name = ...`, or of a class's own variable or property.
    pub set_attributes: FxHashSet<Name>,
    /// The names that some `global` or `nonlocal` lets a function set.
    pub shared_names: FxHashSet<Name>,
    /// The names on which a painter's method is called.
    pub painter_like: FxHashSet<Name>,
    /// Whether names or attributes may be made in ways that the text does not show, as by `exec` or `setattr`.
    pub has_hidden_names: bool,
    pub has_hidden_attributes: bool,
    guards: Guards,
}

pub(crate) struct Scope {
    pub kind: ScopeKind,
    /// Empty for the top level, a lambda or a comprehension.
    pub name: Name,
    pub parent: Option<ScopeId>,
    pub returns_value: bool,
    /// Each name's bindings, in the order in which straight-line code reaches them.
    pub bindings: BTreeMap<Name, Vec<Binding>>,
}

impl Scope {
    fn new(kind: ScopeKind, name: &str, parent: Option<ScopeId>) -> Self {
        Self { kind, name: name.into(), parent, returns_value: false, bindings: BTreeMap::new() }
    }
}

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum ScopeKind {
    Module,
    Class,
    Function,
    Comprehension,
}

pub(crate) struct Binding {
    pub span: Span,
    pub meaning: Meaning,
    /// The scope in which the meaning's references are looked up.
    pub scope: ScopeId,
    pub order: usize,
}

/// A name with any attributes after it, such as `neighborhood.Painter`.
pub(crate) type Reference = Vec<Name>;

pub(crate) enum Meaning {
    Function,
    /// A base is `None` if it is not a plain reference.
    Class {
        body: ScopeId,
        bases: Vec<Option<Reference>>,
    },
    /// The first parameter of a method.
    Receiver {
        class: ScopeId,
    },
    Alias(Reference),
    ResultOf(Reference),
    Module(Name),
    Member {
        module: Name,
        name: Name,
    },
    Unknown,
}

pub(crate) struct Use {
    pub name: Name,
    pub span: Span,
    pub scope: ScopeId,
    pub role: Role,
    pub order: usize,
    /// A later line of a loop may have run already.
    pub in_loop: bool,
    /// No branch or loop comes before it in its scope, so every run of that scope gets here.
    pub is_certain: bool,
}

#[derive(Clone, Eq, PartialEq)]
pub(crate) enum Role {
    Called,
    /// It stands before a dot and this attribute.
    Owner(Name),
    /// It is passed to a function or method of this name.
    Argument(Name),
    Other,
}

impl Outline {
    pub fn at(&self, span: Span) -> Location {
        Location::new(&self.file, span)
    }

    pub fn imports_painter(&self) -> bool {
        self.imported_modules.contains(super::painter::MODULE)
    }

    /// `scope` and those around it, innermost first.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self.scopes[inner].parent)
    }

    /// The scopes whose names code in `scope` can see. Those of a class are hidden from its methods.
    pub fn visible(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.enclosing(scope).filter(move |&outer| outer == scope || self.scopes[outer].kind != ScopeKind::Class)
    }

    pub fn bindings(&self, scope: ScopeId, name: &str) -> Option<&[Binding]> {
        self.scopes[scope].bindings.get(name).map(Vec::as_slice)
    }

    /// The scope that `name` belongs to when used in `scope`, and its bindings there.
    pub fn look_up(&self, scope: ScopeId, name: &str) -> Option<(ScopeId, &[Binding])> {
        self.visible(scope).find_map(|owner| Some((owner, self.bindings(owner, name)?)))
    }

    pub fn names(&self, scope: ScopeId) -> impl Iterator<Item = &str> {
        self.scopes[scope].bindings.keys().map(Name::as_str)
    }
}

pub(crate) fn reference(mut expr: &Expr) -> Option<Reference> {
    let mut names = Vec::new();
    while let ExprKind::Attribute(owner, attribute) = &expr.kind {
        names.push(attribute.name.clone());
        expr = owner;
    }
    let ExprKind::Name(first) = &expr.kind else { return None };
    names.push(first.clone());
    names.reverse();
    Some(names)
}
