//! Which variable each name means, and where it lives.
//!
//! Functions, generator expressions, class bodies and the module each have a frame of numbered slots.
//! Other comprehensions have their own names, but borrow slots in the frame around them.

mod collect;
mod link;

use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::source::{SourceFile, Span};
use crate::syntax::Rejection;
use crate::syntax::ast::Module;

/// In a class body's frame, the slot of the dict that its names go into.
pub(crate) const NAMESPACE_SLOT: usize = 0;
/// In a class body's frame, the slot of the cell through which methods find their class.
pub(crate) const CLASS_SLOT: usize = 1;

/// The variable in which a class body or a module records its annotations.
pub(crate) const ANNOTATIONS: &str = "__annotations__";

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) struct ScopeId(usize);

impl ScopeId {
    pub const MODULE: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum ScopeKind {
    Module,
    Class,
    Function,
    Generator,
    Comprehension,
    /// Around a definition that has them. It borrows a frame, as a comprehension does, and sees a class's names.
    TypeParameters,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Binding {
    /// In a slot, and assigned only by statements and comprehension clauses.
    Local(u32),
    /// In a cell that sits in a slot, because an inner function shares it or `:=` assigns it.
    Cell(u32),
    /// In a cell that comes from an outer function.
    Captured(u32),
    /// In a slot, as a copy of an outer function's variable that can no longer change.
    Copied(u32),
    /// In the namespace of the class body.
    Member,
    /// A global that top-level code names. `exec` may put its locals in front of those.
    TopLevel,
    Global,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FrameLayout {
    size: u32,
    /// The slots whose value is wrapped in a fresh cell on entry.
    pub cells: Vec<u32>,
    pub captures: Vec<Capture>,
}

impl FrameLayout {
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size as usize
    }

    fn add_slot(&mut self) -> u32 {
        self.size += 1;
        self.size - 1
    }
}

/// A slot that is copied from the frame around a function into the function's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capture {
    pub outer_slot: u32,
    pub slot: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    kind: ScopeKind,
    parent: Option<ScopeId>,
    /// The scope whose frame this one uses.
    frame: ScopeId,
    /// Where it starts in the file.
    start: u32,
    /// In a function, the end of the statement of its own block that is being read. Nothing in that can run after it.
    statement_end: u32,
    /// The innermost class around it, whose name mangles private names.
    class_name: Option<CompactString>,
    /// Parameters come first, so that their slots are their positions.
    symbols: IndexMap<CompactString, Symbol, FxBuildHasher>,
    layout: FrameLayout,
    /// Where each `yield` of a function starts, in order.
    yields: Vec<u32>,
    /// Whether a class body or a module needs its `ANNOTATIONS`.
    has_annotations: bool,
    /// Whether a function has a positional parameter, which `super()` would take for `self`.
    has_receiver: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Symbol {
    is_parameter: bool,
    is_assigned: bool,
    is_read: bool,
    needs_cell: bool,
    /// Code that starts at or after this place in the file sees it change no more.
    settles_at: u32,
    declaration: Option<(Declaration, Span)>,
    binding: Option<Binding>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Declaration {
    Global,
    Nonlocal,
}

impl Declaration {
    fn keyword(self) -> &'static str {
        if self == Self::Global { "global" } else { "nonlocal" }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scopes {
    scopes: Vec<Scope>,
    /// By the span of the `def`, `class`, `lambda` or comprehension.
    by_span: FxHashMap<Span, ScopeId>,
    /// Whether any `yield` stands in a `try` or a `with`.
    pub has_protected_yield: bool,
}

/// A name, which no program can spell, for a slot that a generator adds to its frame.
pub(crate) fn spare_name(slot: usize) -> CompactString {
    format_compact!("#{slot}")
}

pub(crate) fn spare_slot(name: &str) -> Option<u32> {
    name.strip_prefix('#')?.parse().ok()
}

/// Inside a class, `__name` stands for `_Class__name`.
pub(crate) fn mangle(class_name: Option<&str>, name: &str) -> CompactString {
    let is_private = name.starts_with("__") && !name.ends_with("__") && !name.contains('.');
    match class_name.map(|class| class.trim_start_matches('_')) {
        Some(class) if is_private && !class.is_empty() => format_compact!("_{class}{name}"),
        _ => name.into(),
    }
}

impl Scopes {
    pub(super) fn of(file: &Arc<SourceFile>, module: &Module) -> Result<Self, Rejection> {
        let mut scopes = collect::collect(file, module)?;
        link::link(file, &mut scopes)?;
        Ok(scopes)
    }

    /// The scope that the `def`, `class`, `lambda` or comprehension at `span` opens.
    pub fn opened_at(&self, span: Span) -> ScopeId {
        self.by_span[&span]
    }

    pub fn kind(&self, scope: ScopeId) -> ScopeKind {
        self[scope].kind
    }

    /// The scope whose frame `scope` uses.
    pub fn frame_owner(&self, scope: ScopeId) -> ScopeId {
        self[scope].frame
    }

    /// For a comprehension that borrows a frame, only `cells` is filled in.
    pub fn layout(&self, scope: ScopeId) -> &FrameLayout {
        &self[scope].layout
    }

    pub fn mangle(&self, scope: ScopeId, name: &str) -> CompactString {
        mangle(self[scope].class_name.as_deref(), name)
    }

    /// `name` must be mangled already.
    pub fn binding(&self, scope: ScopeId, name: &str) -> Binding {
        let declared = self[scope].symbols.get(name).and_then(|symbol| symbol.binding);
        declared.or_else(|| spare_slot(name).map(Binding::Local)).unwrap_or(Binding::Global)
    }

    pub fn declares_global(&self, scope: ScopeId, name: &str) -> bool {
        self[scope].symbols.get(name).is_some_and(|symbol| matches!(symbol.declaration, Some((Declaration::Global, _))))
    }

    /// Whether the code at `span` holds a `yield` of the function `scope`.
    pub fn yields_within(&self, scope: ScopeId, span: Span) -> bool {
        let yields = &self[scope].yields;
        yields.get(yields.partition_point(|&start| start < span.start)).is_some_and(|&start| start < span.end)
    }

    pub fn is_generator(&self, scope: ScopeId) -> bool {
        !self[scope].yields.is_empty()
    }

    pub fn has_annotations(&self, scope: ScopeId) -> bool {
        self[scope].has_annotations
    }

    pub fn has_receiver(&self, scope: ScopeId) -> bool {
        self[scope].has_receiver
    }

    /// The names that the top level assigns, in order.
    pub fn assigned_globals(&self) -> impl Iterator<Item = &str> {
        self[ScopeId::MODULE].symbols.iter().filter(|(_, symbol)| symbol.is_assigned).map(|(name, _)| name.as_str())
    }

    /// The names that code in `scope` finds in its frame, with their slots. Inner ones come later.
    pub fn locals(&self, scope: ScopeId) -> Vec<(CompactString, usize)> {
        let outer = self[scope].parent.filter(|_| self[scope].frame != scope);
        let mut locals = outer.map(|outer| self.locals(outer)).unwrap_or_default();
        for (name, symbol) in &self[scope].symbols {
            if let Some(Binding::Local(slot) | Binding::Cell(slot) | Binding::Captured(slot) | Binding::Copied(slot)) =
                symbol.binding
            {
                locals.push((name.clone(), slot as usize));
            }
        }
        locals
    }
}

impl std::ops::Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0]
    }
}

impl std::ops::IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, scope: ScopeId) -> &mut Scope {
        &mut self.scopes[scope.0]
    }
}
