//! The second pass: gives each variable a slot, and links each other name to the variable that it means.

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::{Binding, CLASS_SLOT, Capture, Declaration, ScopeId, ScopeKind, Scopes, Symbol};
use crate::source::{Location, SourceFile, Span};
use crate::syntax::Rejection;

/// A name in `user` that means a variable of `owner`.
struct Use {
    user: ScopeId,
    owner: ScopeId,
    name: CompactString,
}

/// By frame, the slot into which a variable of an outer frame has been captured.
type CapturedSlots = FxHashMap<(ScopeId, ScopeId, CompactString), u32>;

pub(super) fn link(file: &Arc<SourceFile>, scopes: &mut Scopes) -> Result<(), Rejection> {
    let uses = outer_uses(file, scopes)?;
    for Use { user, owner, name } in &uses {
        let (start, is_nonlocal) = (scopes[*user].start, scopes[*user].symbols[name].declaration.is_some());
        if scopes[*user].frame != scopes[*owner].frame
            && let Some(symbol) = scopes[*owner].symbols.get_mut(name)
        {
            symbol.needs_cell |= is_nonlocal || start < symbol.settles_at;
        }
    }
    (0..scopes.scopes.len()).for_each(|scope| bind_own_names(scopes, ScopeId(scope)));
    let mut captured = CapturedSlots::default();
    for Use { user, owner, name } in uses {
        let frame = scopes[user].frame;
        let binding = match own_binding(scopes, owner, &name) {
            own if frame == scopes[owner].frame => own,
            Binding::Local(_) => Binding::Copied(slot_in(scopes, &mut captured, frame, owner, &name)),
            _ => Binding::Captured(slot_in(scopes, &mut captured, frame, owner, &name)),
        };
        scopes[user].symbols[&name].binding = Some(binding);
    }
    Ok(())
}

impl Scopes {
    /// The scope whose variable `name` means in `scope`. That is the module, for a name that nothing assigns.
    pub fn owner(&self, scope: ScopeId, name: &str) -> ScopeId {
        let name = self.mangle(scope, name);
        match self[scope].symbols.get(&name) {
            Some(symbol) if symbol.is_global() => ScopeId::MODULE,
            Some(symbol) if symbol.is_own() => scope,
            Some(Symbol { binding: Some(Binding::Member), .. }) if self[scope].kind == ScopeKind::TypeParameters => {
                self.owner(self[scope].frame, &name)
            }
            _ => owner_of(self, scope, &name).unwrap_or(ScopeId::MODULE),
        }
    }

    /// `scope` and those around it, innermost first.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self[inner].parent)
    }
}

impl Symbol {
    fn is_own(&self) -> bool {
        self.is_assigned && self.declaration.is_none()
    }

    fn is_global(&self) -> bool {
        matches!(self.declaration, Some((Declaration::Global, _)))
    }
}

fn outer_uses(file: &Arc<SourceFile>, scopes: &Scopes) -> Result<Vec<Use>, Rejection> {
    let mut uses = Vec::new();
    for (user, scope) in scopes.scopes.iter().enumerate() {
        for (name, symbol) in scope.symbols.iter().filter(|(_, symbol)| !symbol.is_own() && !symbol.is_global()) {
            match (owner_of(scopes, ScopeId(user), name), symbol.declaration) {
                (Some(owner), _) => uses.push(Use { user: ScopeId(user), owner, name: name.clone() }),
                (None, Some((_, span))) => return Err(stray_nonlocal(file, span, name, scope.kind)),
                (None, None) => {}
            }
        }
    }
    Ok(uses)
}

fn stray_nonlocal(file: &Arc<SourceFile>, span: Span, name: &str, kind: ScopeKind) -> Rejection {
    let python = match kind {
        ScopeKind::Module => "nonlocal declaration not allowed at module level".to_owned(),
        _ => format!("no binding for nonlocal '{name}' found"),
    };
    Rejection::syntax(Location::new(file, span), format!("No function around this line has a variable `{name}`."))
        .help(format!("To change a variable at the top of the file from inside a function, use `global {name}`."))
        .python(python)
}

/// The nearest scope around `user` with a variable of this name. Class bodies show only `__class__` to inner scopes.
fn owner_of(scopes: &Scopes, user: ScopeId, name: &str) -> Option<ScopeId> {
    for outer in scopes.enclosing(user).skip(1) {
        match (scopes[outer].kind, scopes[outer].symbols.get(name)) {
            (ScopeKind::Class, _) if name == "__class__" => return Some(outer),
            (ScopeKind::Class | ScopeKind::Module, _) => {}
            (_, Some(symbol)) if symbol.is_global() => return None,
            (_, Some(symbol)) if symbol.is_own() => return Some(outer),
            _ => {}
        }
    }
    None
}

fn bind_own_names(scopes: &mut Scopes, scope: ScopeId) {
    let (kind, frame) = (scopes[scope].kind, scopes[scope].frame);
    if kind == ScopeKind::Class {
        scopes[scope].layout.size = CLASS_SLOT as u32 + 1;
        scopes[scope].layout.cells.push(CLASS_SLOT as u32);
    }
    for position in 0..scopes[scope].symbols.len() {
        let symbol = scopes[scope].symbols[position];
        let binding = match kind {
            _ if symbol.is_global() => Binding::Global,
            ScopeKind::Module => Binding::TopLevel,
            ScopeKind::Class => Binding::Member,
            ScopeKind::TypeParameters if !symbol.is_own() && scopes[frame].kind == ScopeKind::Class => Binding::Member,
            _ if !symbol.is_own() && frame == ScopeId::MODULE => Binding::TopLevel,
            _ if !symbol.is_own() => Binding::Global,
            _ if symbol.needs_cell => {
                let slot = scopes[frame].layout.add_slot();
                scopes[scope].layout.cells.push(slot);
                Binding::Cell(slot)
            }
            _ => Binding::Local(scopes[frame].layout.add_slot()),
        };
        scopes[scope].symbols[position].binding = Some(binding);
    }
}

fn own_binding(scopes: &Scopes, owner: ScopeId, name: &str) -> Binding {
    if scopes[owner].kind == ScopeKind::Class { Binding::Cell(CLASS_SLOT as u32) } else { scopes.binding(owner, name) }
}

/// The slot of a shared variable in `frame`. Every frame on the way from its owner passes it along.
fn slot_in(
    scopes: &mut Scopes,
    captured: &mut CapturedSlots,
    frame: ScopeId,
    owner: ScopeId,
    name: &CompactString,
) -> u32 {
    if let (true, Binding::Local(slot) | Binding::Cell(slot)) =
        (frame == scopes[owner].frame, own_binding(scopes, owner, name))
    {
        return slot;
    }
    let key = (frame, owner, name.clone());
    if let Some(&slot) = captured.get(&key) {
        return slot;
    }
    let outer_frame = scopes[frame].parent.map(|parent| scopes[parent].frame).expect("the owner lies further out");
    let outer_slot = slot_in(scopes, captured, outer_frame, owner, name);
    let slot = scopes[frame].layout.add_slot();
    scopes[frame].layout.captures.push(Capture { outer_slot, slot });
    captured.insert(key, slot);
    slot
}
