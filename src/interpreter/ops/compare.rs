//! Equality and order.

use std::cmp::Ordering;
use std::rc::Rc;

use super::compare_plainly::{
    order_of_large_ints, order_of_ordinals, plain_equality, plain_order, plainly_equal, scalar_order, shared_start,
};
use super::convert::stored_length;
use crate::interpreter::prelude::*;
use crate::syntax::ast::CompareOp::{self, *};

const DOING: &str = "in comparison";

impl CompareOp {
    /// Whether operands in this order pass. Only for the six rich comparisons.
    #[inline(always)]
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        match self {
            Less => order == Some(Ordering::Less),
            LessOrEqual => order.is_some_and(Ordering::is_le),
            Greater => order == Some(Ordering::Greater),
            GreaterOrEqual => order.is_some_and(Ordering::is_ge),
            NotEqual => order != Some(Ordering::Equal),
            _ => order == Some(Ordering::Equal),
        }
    }

    /// The same, as one machine comparison where the operator is known.
    #[inline(always)]
    pub fn passes<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Less => left < right,
            LessOrEqual => left <= right,
            Greater => left > right,
            GreaterOrEqual => left >= right,
            NotEqual => left != right,
            _ => left == right,
        }
    }

    /// The answer, where that takes no Python code and little time.
    #[inline(never)]
    pub fn holds_plainly(self, left: &Value, right: &Value) -> Option<bool> {
        match self {
            Is | IsNot | In | NotIn => None,
            _ if let (Value::Instance(left), Value::Instance(right)) = (left, right)
                && left.class().is_native
                && let Some(order) = order_of_ordinals(left, right) =>
            {
                Some(self.accepts(Some(order)))
            }
            _ if self.is_own_to(left) => None,
            _ if let (Value::BigInt(left), Value::BigInt(right)) = (left, right) => {
                order_of_large_ints(left, right).map(|order| self.accepts(Some(order)))
            }
            Equal | NotEqual if let Some(equal) = plain_equality(left, right) => Some(equal == (self == Equal)),
            _ if let (Value::Set(left), Value::Set(right)) = (left, right) => self.holds_for_small_sets(left, right),
            _ => plain_order(left, right).map(|order| self.accepts(Some(order))),
        }
    }

    /// Whether the value's class is known to have its own method for this.
    #[inline(always)]
    fn is_own_to(self, value: &Value) -> bool {
        matches!(value, Value::Instance(object) if object.class().surely_has(self.spelling().1))
    }

    #[inline(never)]
    pub(in crate::interpreter) fn holds_for_small_sets(self, left: &Set, right: &Set) -> Option<bool> {
        let (smaller, larger) = if matches!(self, Greater | GreaterOrEqual) { (right, left) } else { (left, right) };
        match self {
            NotEqual => None,
            _ if self.passes(left.len(), right.len()) => smaller.is_plainly_within(larger),
            _ => Some(false),
        }
    }

    /// The symbol, the special method, and the operator to ask of the right operand.
    fn spelling(self) -> (&'static str, Special, Self) {
        match self {
            Less => ("<", Special::Lt, Greater),
            LessOrEqual => ("<=", Special::Le, GreaterOrEqual),
            Greater => (">", Special::Gt, Less),
            GreaterOrEqual => (">=", Special::Ge, LessOrEqual),
            NotEqual => ("!=", Special::Ne, NotEqual),
            _ => ("==", Special::Eq, Equal),
        }
    }

    /// Whether it is one of the six that a class can define.
    #[inline(always)]
    pub fn is_rich(self) -> bool {
        !matches!(self, Is | IsNot | In | NotIn)
    }

    #[inline(always)]
    pub fn is_equality(self) -> bool {
        matches!(self, Equal | NotEqual)
    }
}

impl Vm {
    pub fn equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        self.holds(Equal, left, right)
    }

    /// The test that containers use, by which even NaN finds itself.
    #[inline]
    pub fn same_or_equal(&mut self, left: &Value, right: &Value) -> Result<bool> {
        self.check_time()?;
        match plainly_equal(left, right) {
            Some(equal) => Ok(equal),
            None if left.is(right) => Ok(true),
            None => self.equal(left, right),
        }
    }

    #[inline]
    pub fn less(&mut self, left: &Value, right: &Value) -> Result<bool> {
        if Less.is_own_to(left) && left.own_class().is_some_and(|class| !class.is_native) {
            self.holds_generally(Less, left, right)
        } else {
            self.holds(Less, left, right)
        }
    }

    /// The truth of a comparison.
    #[inline]
    pub fn holds(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<bool> {
        op.holds_plainly(left, right).map_or_else(|| self.holds_generally(op, left, right), Ok)
    }

    /// `holds`, for a caller that has tried the plain way itself.
    #[inline(never)]
    pub fn holds_generally(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<bool> {
        let result = self.compare_generally(op, left, right)?;
        self.truth_of_owned(result)
    }

    #[inline(never)]
    pub fn compare(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<Value> {
        op.holds_plainly(left, right).map_or_else(|| self.compare_generally(op, left, right), |holds| Ok(holds.into()))
    }

    /// Objects of one class, as in a sort or a heap, go straight to their method.
    #[inline(always)]
    fn compare_generally(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<Value> {
        if let (Value::Instance(object), Value::Instance(other)) = (left, right)
            && Rc::ptr_eq(object.class(), other.class())
            && op.is_rich()
        {
            let result = match object.class().special(op.spelling().1) {
                Some(Value::Function(method)) if method.fits_plainly(2) => method
                    .call_plainly(self, Some(left), std::slice::from_ref(right))
                    .map_err(|unwind| unwind.into_error(self)),
                Some(Value::Builtin(method @ Builtin { role: Role::Method, .. })) => {
                    self.call_back_on(method, left, right, &[])
                }
                _ => return self.compare_any(op, left, right),
            };
            return match result {
                Ok(Value::NotImplemented) => self.compare_objects(op, left, right, &[true]),
                result => result,
            };
        }
        self.compare_any(op, left, right)
    }

    #[inline(never)]
    fn compare_any(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<Value> {
        match op {
            Is | IsNot => return Ok((left.is(right) == (op == Is)).into()),
            In | NotIn => return Ok((self.contains(right, left)? == (op == In)).into()),
            _ => {}
        }
        // Basic values give the same answer whichever is asked.
        if left.own_class().is_none() && right.own_class().is_none() {
            if let Some(order) = scalar_order(left, right) {
                return Ok(op.accepts(order).into());
            }
            match self.compare_natively(op, left, right)? {
                Value::NotImplemented if op.is_equality() => return Ok((left.is(right) == (op == Equal)).into()),
                Value::NotImplemented => {}
                result => return Ok(result),
            }
        }
        let is_right_first = self.has_priority(right, left);
        self.compare_objects(op, left, right, &[is_right_first, !is_right_first])
    }

    /// Each of the `turns` asks one operand: the right one if it is true.
    #[inline(never)]
    fn compare_objects(&mut self, op: CompareOp, left: &Value, right: &Value, turns: &[bool]) -> Result<Value> {
        let (symbol, _, mirrored) = op.spelling();
        for &is_mirrored in turns {
            let (op, left, right) = if is_mirrored { (mirrored, right, left) } else { (op, left, right) };
            match self.compare_one_way(op, left, right)? {
                Value::NotImplemented => {}
                result => return Ok(result),
            }
        }
        if op.is_equality() {
            return Ok((left.is(right) == (op == Equal)).into());
        }
        let (left_type, right_type) = (left.type_name(), right.type_name());
        Err(type_error(format!("'{symbol}' not supported between instances of '{left_type}' and '{right_type}'"))
            .operands(Operation::Compare, &[left, right]))
    }

    /// A right operand is asked first if its class derives from the left one's.
    #[inline]
    pub(super) fn has_priority(&mut self, right: &Value, left: &Value) -> bool {
        match (right.own_class(), left.own_class()) {
            (Some(class), Some(other)) => !Rc::ptr_eq(class, other) && class.is_subclass_of(other),
            (Some(class), None) => class.is_subclass_of(&self.class_of(left)),
            (None, _) => false,
        }
    }

    /// What `left.__lt__(right)` and its like give.
    pub(in crate::interpreter) fn compare_one_way(
        &mut self,
        op: CompareOp,
        left: &Value,
        right: &Value,
    ) -> Result<Value> {
        if let Some(result) = self.call_special(left, op.spelling().1, std::slice::from_ref(right))? {
            return Ok(result);
        }
        // A basic type has a `__ne__` of its own, which takes no notice of a subclass's `__eq__`.
        if op == NotEqual
            && left.base().own_class().is_some()
            && let Some(equal) = self.call_special(left, Special::Eq, std::slice::from_ref(right))?
        {
            return if matches!(equal, Value::NotImplemented) { Ok(equal) } else { Ok((!self.truth(&equal)?).into()) };
        }
        self.compare_natively(op, left.base(), right.base())
    }

    /// `compare_one_way` for the basic types.
    pub(in crate::interpreter) fn compare_natively(
        &mut self,
        op: CompareOp,
        left: &Value,
        right: &Value,
    ) -> Result<Value> {
        if left.is_int() && matches!(right, Value::Float(_)) {
            return Ok(Value::NotImplemented);
        } else if let Some(order) = scalar_order(left, right) {
            return Ok(op.accepts(order).into());
        }
        let equal = match (left, right) {
            (Value::List(left), Value::List(right)) if op.is_equality() && left.len() != right.len() => false,
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                return self.nested(DOING, |vm| vm.compare_sequences(op, left, right));
            }
            (Value::Set(left), Value::Set(right)) if op.is_equality() && left.len() != right.len() => false,
            (Value::Set(_), Value::Set(_)) => {
                return self.nested(DOING, |vm| vm.compare_as_sets(op, left, right)).map(Value::from);
            }
            _ if !op.is_equality() => return Ok(Value::NotImplemented),
            (Value::Dict(left), Value::Dict(right)) => self.nested(DOING, |vm| vm.dicts_equal(left, right))?,
            (Value::Range(left), Value::Range(right)) => left.contents() == right.contents(),
            (Value::Method(left), Value::Method(right)) => {
                left.receiver.is(&right.receiver) && left.function.is(&right.function)
            }
            _ => return Ok(Value::NotImplemented),
        };
        Ok((equal == (op == Equal)).into())
    }

    /// Items and lengths are fetched afresh each time, since comparing items may change the sequences.
    fn compare_sequences(&mut self, op: CompareOp, left: &Value, right: &Value) -> Result<Value> {
        let items_at = |at| {
            let item = |sequence: &Value| sequence.peek_items(|items| Value::cloned_from(items, at));
            item(left).zip(item(right))
        };
        let mut at = left.peek_items(|left| right.peek_items(|right| shared_start(left, right)));
        while let Some((left, right)) = items_at(at)
            && self.same_or_equal(&left, &right)?
        {
            at += 1;
        }
        match items_at(at) {
            Some(_) if op.is_equality() => Ok((op == NotEqual).into()),
            Some((left, right)) => self.compare(op, &left, &right),
            None => Ok(op.accepts(Some(left.peek_items(<[Value]>::len).cmp(&right.peek_items(<[Value]>::len)))).into()),
        }
    }

    /// For sets and the views of dicts, where `<=` means "is a subset of".
    pub(in crate::interpreter) fn compare_as_sets(
        &mut self,
        op: CompareOp,
        left: &Value,
        right: &Value,
    ) -> Result<bool> {
        if op == NotEqual {
            return Ok(!self.compare_as_sets(Equal, left, right)?);
        }
        let mut length = |value| stored_length(value).map_or_else(|| self.length(value), Ok);
        if !op.accepts(Some(length(left)?.cmp(&length(right)?))) {
            return Ok(false);
        }
        let (smaller, larger) = if matches!(op, Greater | GreaterOrEqual) { (right, left) } else { (left, right) };
        if let (Value::Set(smaller), Value::Set(larger)) = (smaller, larger) {
            let mut cursor = 0;
            loop {
                smaller.offer(&mut cursor, |hash, key| larger.contains_plainly(hash, key) == Some(true));
                self.step()?;
                let Some((hash, key)) = smaller.advance(&mut cursor) else { return Ok(true) };
                if !larger.contains_hashed(self, hash, &key)? {
                    return Ok(false);
                }
            }
        }
        let mut items = self.iterate(smaller)?;
        while let Some(item) = self.next(&mut items)? {
            if !self.contains(larger, &item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn dicts_equal(&mut self, left: &Dict, right: &Dict) -> Result<bool> {
        if left.len() != right.len() {
            return Ok(false);
        }
        left.for_each(|hash, key, value| {
            right.get_hashed(self, hash, &key)?.map_or(Ok(false), |other| self.same_or_equal(&value, &other))
        })
    }
}
