//! Tuples, lists, sets and dicts that are written out.

use std::rc::Rc;

use super::invoke::fill_from;
use super::{At, Eval, Expr, Frame, Lowerer, Node, fail};
use crate::interpreter::prelude::*;
use crate::interpreter::types;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, ExprKind};

/// CPython builds a set of at least this many constants from a frozenset, which affects its order.
const FEWEST_FOR_A_CONSTANT_SET: usize = 3;

struct Item {
    value: Expr,
    /// Where `*` stands in front of it.
    star: Option<Span>,
}

pub(super) struct Items(Vec<Item>);

impl Items {
    pub fn values(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Vec<Value>> {
        let mut values = Vec::with_capacity(self.0.len());
        for item in &self.0 {
            let value = item.value.eval(vm, frame)?;
            match item.star {
                None => List::push_to(&mut values, value),
                Some(span) => spread(vm, &mut values, value).at(vm, span)?,
            }
        }
        Ok(values)
    }

    pub fn push(&mut self, value: Expr) {
        self.0.push(Item { value, star: None });
    }

    fn into_sequence<const IS_LIST: bool>(self) -> Expr {
        match Some(self.0.len()).filter(|_| self.0.iter().all(|item| item.star.is_none())) {
            Some(0) if IS_LIST => Expr::node(FewOf::<0, true>([])),
            Some(1) => Expr::node(FewOf::<1, IS_LIST>(self.into_array())),
            Some(2) => Expr::node(FewOf::<2, IS_LIST>(self.into_array())),
            Some(3) => Expr::node(FewOf::<3, IS_LIST>(self.into_array())),
            Some(4) => Expr::node(FewOf::<4, IS_LIST>(self.into_array())),
            _ => Expr::node(SequenceOf(self, if IS_LIST { Value::list } else { Value::tuple })),
        }
    }

    fn into_array<const COUNT: usize>(mut self) -> [Expr; COUNT] {
        std::array::from_fn(|_| self.0.remove(0).value)
    }

    fn constants(&self) -> Option<Vec<Value>> {
        self.0.iter().map(|item| item.value.constant().filter(|_| item.star.is_none()).cloned()).collect()
    }
}

#[inline(never)]
fn spread(vm: &mut Vm, values: &mut Vec<Value>, iterable: Value) -> Result<()> {
    // The spare room is one place for each item still to come, this one included. The others keep theirs.
    let make_room = |values: &mut Vec<Value>, length: usize| {
        values.reserve_exact((values.capacity() - values.len() + length).saturating_sub(1));
    };
    let (Value::List(_) | Value::Tuple(_)) = iterable else {
        return vm.spread_arguments(None, &iterable).map(|mut items| {
            make_room(values, items.len());
            values.append(&mut items);
        });
    };
    let length = iterable.peek_items(<[Value]>::len);
    vm.reserve_items(length)?;
    make_room(values, length);
    iterable.peek_items(|items| values.extend_from_slice(items));
    Ok(())
}

/// A tuple or a list of a few items without a star.
struct FewOf<const COUNT: usize, const IS_LIST: bool>([Expr; COUNT]);

impl<const COUNT: usize, const IS_LIST: bool> Node for FewOf<COUNT, IS_LIST> {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        Value::with_slots::<4, _>(
            COUNT,
            #[inline(always)]
            |items| {
                fill_from(&self.0, vm, frame, items, None)?;
                let item = |at: usize| std::mem::take(&mut items[at]);
                if !IS_LIST {
                    return Ok(Value::Tuple(Tuple::short::<COUNT>(std::array::from_fn(item))));
                }
                let mut all = Vec::with_capacity(COUNT);
                all.extend((0..COUNT).map(item));
                Ok(Value::list(all))
            },
        )
    }
}

/// A tuple or a list, according to the function.
struct SequenceOf(Items, fn(Vec<Value>) -> Value);

impl Node for SequenceOf {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        self.0.values(vm, frame).map(self.1)
    }
}

struct ListOfConstants(Vec<Value>);

impl Node for ListOfConstants {
    fn eval(&self, _: &mut Vm, _: &mut Frame) -> Eval<Value> {
        Ok(Value::list(Value::copies(&self.0)))
    }
}

struct SetOf(Items, Span);

impl Node for SetOf {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let set = Set::new(false);
        for item in &self.0.0 {
            let value = item.value.value(vm, frame)?;
            match item.star {
                None => set.add(vm, value).at(vm, self.1)?,
                Some(span) => types::set::update(vm, BinaryOp::BitOr, &set, &value).at(vm, span)?,
            }
        }
        Ok(Value::Set(set))
    }
}

/// An entry without a key is `**mapping`.
struct DictOf(Box<[(Option<Expr>, Expr, Span)]>);

impl Node for DictOf {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let mut dict = Dict::with_room_for(self.0.len());
        for (key, value, span) in &self.0 {
            let key = key.as_ref().map(|key| key.value(vm, frame)).transpose()?;
            let value = value.value(vm, frame)?;
            if let Some(key) = key {
                dict.set(vm, key, value).at(vm, *span)?;
                continue;
            }
            if let (Value::Dict(_), 0) = (&value, dict.len()) {
                dict = types::dict::copy(vm, &value).at(vm, *span)?;
                continue;
            }
            let Some(entries) = vm.mapping_entries(&value).at(vm, *span)? else {
                return Err(fail(vm, *span, type_error(format!("'{}' object is not a mapping", value.type_name()))));
            };
            entries.into_iter().try_for_each(|(key, value)| dict.set(vm, key, value)).at(vm, *span)?;
        }
        Ok(Value::Dict(dict))
    }
}

/// A dict whose keys are constants, and so are hashed only once.
struct DictLike {
    pattern: Rc<Dict>,
    /// The values that are not constants, with their positions.
    computed: Box<[(usize, Expr)]>,
}

impl Node for DictLike {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let dict = self.pattern.copy();
        for (position, value) in &self.computed {
            dict.set_at(*position, value.eval(vm, frame)?);
        }
        Ok(Value::Dict(dict))
    }
}

impl Lowerer<'_> {
    fn items(&mut self, items: &[ast::Expr]) -> Items {
        self.starred_items(items.iter().map(|item| (item, matches!(item.kind, ExprKind::Starred(_)))))
    }

    pub(super) fn starred_items<'ast>(&mut self, items: impl Iterator<Item = (&'ast ast::Expr, bool)>) -> Items {
        Items(
            items
                .map(|(item, has_star)| Item { value: self.expr(item), star: has_star.then_some(item.span) })
                .collect(),
        )
    }

    pub(super) fn tuple(&mut self, items: &[ast::Expr]) -> Expr {
        let items = self.items(items);
        if let Some(constants) = items.constants() {
            return Expr::Constant(self.constant_tuple(constants));
        }
        items.into_sequence::<false>()
    }

    pub(super) fn list(&mut self, items: &[ast::Expr]) -> Expr {
        let items = self.items(items);
        match items.constants() {
            Some(constants) if constants.len() > 2 => Expr::node(ListOfConstants(constants)),
            _ => items.into_sequence::<true>(),
        }
    }

    pub(super) fn set(&mut self, items: &[ast::Expr], span: Span) -> Expr {
        let mut items = self.items(items);
        if items.0.len() >= FEWEST_FOR_A_CONSTANT_SET
            && let Some(frozen) = self.constant_set(&items)
        {
            items = Items(vec![Item { value: Expr::Constant(frozen), star: Some(span) }]);
        }
        Expr::node(SetOf(items, span))
    }

    /// CPython's compiler builds such a set twice, the second time in the order of the first.
    fn constant_set(&mut self, items: &Items) -> Option<Value> {
        let mut build = |keys: Vec<Value>| {
            let set = Set::new(true);
            keys.into_iter().try_for_each(|key| set.add(self.vm, key)).ok().map(|()| set)
        };
        let first = build(items.constants()?)?;
        build(first.keys().collect()).map(|set| self.first_equal_set(set))
    }

    /// What a loop or `in` reads. It cannot be changed through them, so a collection of constants is built once.
    pub(super) fn iterable(&mut self, expr: &ast::Expr) -> Expr {
        match &expr.kind {
            ExprKind::List(items) => self.tuple(items),
            ExprKind::Set(items) => {
                let items = self.items(items);
                self.constant_set(&items).map_or_else(|| Expr::node(SetOf(items, expr.span)), Expr::Constant)
            }
            _ => self.expr(expr),
        }
    }

    pub(super) fn dict(&mut self, entries: &[(Option<ast::Expr>, ast::Expr)]) -> Expr {
        let entries = entries.iter().map(|(key, value)| {
            (key.as_ref().map(|key| self.expr(key)), self.expr(value), key.as_ref().unwrap_or(value).span)
        });
        let entries: Box<_> = entries.collect();
        let Some(pattern) = self.dict_pattern(&entries) else { return Expr::node(DictOf(entries)) };
        let values = entries.into_iter().map(|(_, value, _)| value).enumerate();
        Expr::node(DictLike { pattern, computed: values.filter(|(_, value)| value.constant().is_none()).collect() })
    }

    /// `None` unless the keys are constants that all differ.
    fn dict_pattern(&mut self, entries: &[(Option<Expr>, Expr, Span)]) -> Option<Rc<Dict>> {
        let dict = Dict::with_room_for(entries.len());
        for (key, value, _) in entries {
            let (key, value) = (key.as_ref()?.constant()?, value.constant().unwrap_or(&Value::None));
            // A limit that is met here is met again at the first step.
            dict.set(self.vm, key.clone(), value.clone()).ok()?;
        }
        (dict.len() == entries.len()).then_some(dict)
    }
}
