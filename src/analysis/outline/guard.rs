//! The parts of a file where an error is expected and caught, so that it is no mistake.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Name, Outline, Usage};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Handler};

#[derive(Default)]
pub(super) struct Guards {
    /// For each exception name that is caught, where the outermost guarded blocks start and end.
    blocks: BTreeMap<Name, BTreeMap<u32, u32>>,
    /// The outermost lambdas and functions that may be called from such a block.
    callbacks: BTreeMap<u32, u32>,
}

const ANY: &str = "Exception";

impl Guards {
    pub fn add_try(&mut self, block: Span, handlers: &[Handler]) {
        for handler in handlers {
            match &handler.class {
                Some(Expr { kind: ExprKind::Tuple(classes), .. }) => {
                    classes.iter().for_each(|class| self.add(block, Some(class)));
                }
                class => self.add(block, class.as_ref()),
            }
        }
    }

    /// `None` stands for anything.
    pub fn add(&mut self, block: Span, class: Option<&Expr>) {
        let name = match class.map(|class| &class.kind) {
            Some(ExprKind::Name(name)) if name.ends_with("Error") => name,
            _ => ANY,
        };
        insert(self.blocks.entry(name.into()).or_default(), block);
    }
}

impl Outline {
    /// Whether the program may be ready for an exception of this class at `span`.
    pub fn expects(&self, class: &str, span: Span) -> bool {
        let parent = match class {
            "UnboundLocalError" => "NameError",
            "ModuleNotFoundError" => "ImportError",
            _ => class,
        };
        let mut catching = [class, parent, ANY].into_iter().filter_map(|name| self.guards.blocks.get(name));
        catching.any(|blocks| covers(blocks, span) || covers(&self.guards.callbacks, span))
    }

    /// Marks the functions, given with their names in source order, that are passed around or called under a guard.
    pub(super) fn find_callbacks(&mut self, functions: &[(Name, Span)]) {
        let is_guarded = |span| self.guards.blocks.values().any(|blocks| covers(blocks, span));
        let escaping = self.uses.values().filter(|used| used.usage != Usage::Called || is_guarded(used.span));
        let escaping: FxHashSet<&Name> = escaping.map(|used| &used.name).collect();
        for (_, span) in functions.iter().filter(|(name, _)| name.is_empty() || escaping.contains(name)) {
            insert(&mut self.guards.callbacks, *span);
        }
    }
}

/// Outer spans must be inserted before the ones inside them.
fn insert(spans: &mut BTreeMap<u32, u32>, span: Span) {
    if !covers(spans, span) {
        spans.insert(span.start, span.end);
    }
}

fn covers(spans: &BTreeMap<u32, u32>, span: Span) -> bool {
    spans.range(..=span.start).next_back().is_some_and(|(_, &end)| span.end <= end)
}
