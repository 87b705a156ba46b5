//! Visiting what a value holds. The cycle collector depends on it, and so does the proof that a loop is endless.
//!
//! A reference that is left out only keeps its target alive. One that is shown but not owned can empty a live object.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::{Str, Value};

/// Anything that a value can lead to. Most types need only a line of `holds!`.
pub(crate) trait Holder: Any {
    /// Shows each thing that it holds directly, once for each reference to it. It runs no Python code.
    fn visit(&self, visitor: &mut dyn Visitor);

    /// Whether it plainly cannot lead back to anything, now or later.
    fn is_leaf(&self) -> bool {
        false
    }

    /// Lets go of what it holds, to break a cycle. Only asked of what `heap::track` knows.
    fn release(&self) {}

    /// Asked of a tracked object that only a dead cycle leads to, before anything is released. One that still has
    /// code to run hands what that needs to something live, and says so.
    fn rescue(&self) -> bool {
        false
    }
}

pub(crate) trait Visitor {
    /// A copy of one counted reference.
    fn shared(&mut self, holder: Rc<dyn Holder>);

    /// A value that holds no other.
    fn leaf(&mut self, _value: &Value) {}

    /// A position, a count or a flag.
    fn number(&mut self, _number: u64) {}

    /// Asked before this many items are shown.
    fn wants_items(&mut self, _count: usize) -> bool {
        true
    }

    /// If not, the items of a collection that are `is_leaf` are passed over.
    fn wants_leaves(&self) -> bool {
        true
    }

    /// There is more state than has been shown.
    fn hidden(&mut self) {}
}

/// Makes a struct a `Holder`: `holds!(Pair { left, right })`. The fields that are left out, by `..` or by giving no
/// braces, must hold no value.
macro_rules! holds {
    ($holder:ty) => {
        impl $crate::interpreter::Holder for $holder {
            fn visit(&self, visitor: &mut dyn $crate::interpreter::Visitor) {
                visitor.hidden();
            }
        }
    };
    ($holder:ty { $($field:ident),* $(,)? }) => {
        impl $crate::interpreter::Holder for $holder {
            fn visit(&self, visitor: &mut dyn $crate::interpreter::Visitor) {
                let Self { $($field),* } = self;
                $($field.visit(visitor);)*
            }
        }
    };
    ($holder:ty { $($field:ident,)* .. }) => {
        impl $crate::interpreter::Holder for $holder {
            fn visit(&self, visitor: &mut dyn $crate::interpreter::Visitor) {
                $(self.$field.visit(visitor);)*
                visitor.hidden();
            }
        }
    };
}
pub(crate) use holds;

impl Holder for Value {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self.as_holder() {
            Some(holder) => visitor.shared(holder),
            None => visitor.leaf(self),
        }
    }

    #[inline]
    fn is_leaf(&self) -> bool {
        self.is_flat()
            || matches!(self, Self::Tuple(items) if items.as_short().is_some_and(|items| items.iter().all(Self::is_flat)))
    }
}

impl Value {
    /// `None` for a value that can hold no other.
    #[inline]
    pub fn as_holder(&self) -> Option<Rc<dyn Holder>> {
        Some(match self {
            Self::List(holder) => holder.clone(),
            Self::Tuple(holder) => holder.as_holder(),
            Self::Dict(holder) => holder.clone(),
            Self::Set(holder) => holder.clone(),
            Self::Iterator(holder) => holder.clone(),
            Self::Generator(holder) => holder.clone(),
            Self::Function(holder) => holder.clone(),
            Self::Method(holder) => holder.clone(),
            Self::Class(holder) => holder.clone(),
            Self::Instance(holder) => holder.clone(),
            Self::Module(holder) => holder.clone(),
            Self::Cell(holder) => holder.clone(),
            Self::Unset | Self::None | Self::False | Self::True | Self::NotImplemented | Self::Ellipsis => return None,
            Self::Int(_) | Self::BigInt(_) | Self::Float(_) | Self::Str(_) | Self::Bytes(_) => return None,
            Self::Range(_) | Self::Builtin(_) => return None,
        })
    }
}

impl<T: Holder> Holder for Rc<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.shared(self.clone());
    }
}

impl Holder for Rc<dyn Holder> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.shared(self.clone());
    }
}

impl Holder for Rc<Str> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.leaf(&Value::Str(self.clone()));
    }
}

impl<T: Holder + ?Sized> Holder for Box<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        (**self).visit(visitor);
    }
}

impl<T: Holder> Holder for RefCell<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        // Whoever is changing it keeps it, and so all that it holds, alive.
        match self.try_borrow() {
            Ok(inner) => inner.visit(visitor),
            Err(_) => visitor.hidden(),
        }
    }
}

impl<T: Holder + Copy> Holder for Cell<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.get().visit(visitor);
    }
}

fn visit_each<'a, T: Holder>(items: impl ExactSizeIterator<Item = &'a T>, visitor: &mut dyn Visitor) {
    if visitor.wants_items(items.len()) {
        let wants_leaves = visitor.wants_leaves();
        items.filter(|item| wants_leaves || !item.is_leaf()).for_each(|item| item.visit(visitor));
    }
}

impl<T: Holder> Holder for OnceCell<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visit_each(self.get().into_iter(), visitor);
    }
}

impl<T: Holder, const LENGTH: usize> Holder for [T; LENGTH] {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visit_each(self.iter(), visitor);
    }
}

macro_rules! collections {
    ($($collection:ty),*) => {$(
        impl<T: Holder> Holder for $collection {
            fn visit(&self, visitor: &mut dyn Visitor) {
                visit_each(self.iter(), visitor);
            }
        }
    )*};
}
collections!([T], Vec<T>, VecDeque<T>, Option<T>);

macro_rules! tuples {
    ($(($($part:ident $position:tt),*))*) => {$(
        impl<$($part: Holder),*> Holder for ($($part,)*) {
            fn visit(&self, _visitor: &mut dyn Visitor) {
                $(self.$position.visit(_visitor);)*
            }
        }
    )*};
}
tuples!(() (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Holder for $number {
            fn visit(&self, visitor: &mut dyn Visitor) {
                visitor.number(*self as u64);
            }
        }
    )*};
}
numbers!(bool, char, u32, u64, usize, i64);

holds!(String);
