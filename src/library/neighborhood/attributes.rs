//! A painter's state, which lives in attributes that a program may read and change.

use std::cell::Cell;
use std::rc::Rc;

use super::clues::wrong_start;
use super::exception::fault;
use crate::interpreter::ops::attribute_cache::AttributeCache;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp;
use crate::world::{Direction, Fault, Grid, Position};

pub(super) struct Attribute {
    reader: AttributeCache,
    writer: AttributeCache,
}

impl Attribute {
    fn new(name: &str) -> Self {
        Self { reader: AttributeCache::new(name), writer: AttributeCache::new(name) }
    }

    #[inline]
    pub fn get(&self, vm: &mut Vm, painter: &Value) -> Result<Value> {
        self.reader.get(vm, painter)
    }

    /// What `read` makes of the attribute, if that can be had without a lookup. Otherwise ask `get`.
    #[inline(always)]
    pub fn peek<T>(&self, painter: &Value, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let field = self.reader.known_field(painter)?;
        let result = read(&field);
        field.discard();
        result
    }

    #[inline(always)]
    fn peek_int(&self, painter: &Value) -> Option<i64> {
        self.peek(painter, |value| if let Value::Int(int) = value { Some(*int) } else { None })
    }

    /// For where Python Lab reads an attribute that we have no use for.
    #[inline(always)]
    pub fn require(&self, vm: &mut Vm, painter: &Value) -> Result<()> {
        self.peek(painter, |_| Some(())).map_or_else(|| self.get(vm, painter).map(drop), Ok)
    }

    #[inline(always)]
    pub fn set(&self, vm: &mut Vm, painter: &Value, value: Value) -> Result<()> {
        self.writer.set(vm, painter, value)
    }

    /// `+=`, or `-=` for a negative change.
    #[inline]
    pub fn add(&self, vm: &mut Vm, painter: &Value, change: i64) -> Result<()> {
        let changed = match self.peek_int(painter).and_then(|int| int.checked_add(change)) {
            Some(sum) => Value::Int(sum),
            None => {
                let op = if change < 0 { BinaryOp::Subtract } else { BinaryOp::Add };
                self.get(vm, painter).and_then(|old| vm.in_place(op, &old, &change.abs().into()))?
            }
        };
        self.set(vm, painter, changed)
    }
}

pub(super) const NAMES: [&str; 7] = ["x", "y", "direction", "remaining_paint", "has_infinite_paint", "id", "world"];

pub(super) struct Attributes {
    pub x: Attribute,
    pub y: Attribute,
    pub direction: Attribute,
    pub remaining_paint: Attribute,
    pub has_infinite_paint: Attribute,
    pub id: Attribute,
    pub world: Attribute,
    /// `paint` calls it, and a subclass may override it.
    pub has_paint: AttributeCache,
}

impl Default for Attributes {
    fn default() -> Self {
        let [x, y, direction, remaining_paint, has_infinite_paint, id, world] = NAMES.map(Attribute::new);
        Self {
            x,
            y,
            direction,
            remaining_paint,
            has_infinite_paint,
            id,
            world,
            has_paint: AttributeCache::new("has_paint"),
        }
    }
}

/// The payload of a painter's `direction`.
pub(super) type Heading = Cell<Direction>;

impl Holder for Direction {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(*self as u64);
    }
}

pub(super) static DIRECTION: NativeType = NativeType {
    name: "Direction",
    module: "neighborhood.support.direction",
    methods: &[&[builtin("@Direction.value(self, value=)", |vm, args| {
        let heading = args.payload::<Heading>()?;
        heading.set(args.get(1).map_or(Ok(heading.get()), |text| parse_direction(vm, text))?);
        Ok(heading.get().name().into())
    })]],
    lacks: "is_east is_north is_south is_west turn_left",
    ..NativeType::SEALED
};

pub(super) fn parse_direction(vm: &mut Vm, text: &Value) -> Result<Direction> {
    let Some(text) = text.as_str() else {
        return Err(attribute_error(format!("'{}' object has no attribute 'lower'", text.type_name())).help(
            "A direction is text in quotes, such as `\"north\"`. The order is `Painter(x, y, direction, paint)`.",
        ));
    };
    Direction::parse(text).ok_or_else(|| fault(vm, Fault::BadDirection { text: text.to_owned() }, None))
}

impl Attributes {
    #[inline(always)]
    pub fn facing(&self, vm: &mut Vm, painter: &Value) -> Result<Direction> {
        let known = self.direction.peek(painter, |direction| match direction {
            Value::Instance(direction) => direction.peek_payload(Heading::get),
            _ => None,
        });
        known.map_or_else(|| self.heading(vm, painter).map(|heading| heading.get()), Ok)
    }

    #[inline(never)]
    pub fn heading(&self, vm: &mut Vm, painter: &Value) -> Result<Rc<Heading>> {
        let direction = self.direction.get(vm, painter)?;
        direction.payload().ok_or_else(|| {
            attribute_error(format!("'{}' object has no attribute 'value'", direction.type_name()))
                .help("The painter's `direction` has been replaced. Turn it with `turn_left()`, and give your own attribute another name.")
        })
    }

    /// Where the painter is, if its coordinates are ints that can be had without a lookup.
    #[inline(always)]
    pub fn known_position(&self, painter: &Value, direction: Direction) -> Option<Position> {
        Some(Position::new(self.x.peek_int(painter)?, self.y.peek_int(painter)?, direction))
    }

    /// Where the painter is. `ahead` says whether the square that matters is the next one in `direction`.
    pub fn position(
        &self,
        vm: &mut Vm,
        painter: &Value,
        direction: Direction,
        ahead: bool,
        side: usize,
    ) -> Result<Position> {
        match (self.x.get(vm, painter)?, self.y.get(vm, painter)?) {
            (Value::Int(x), Value::Int(y)) => Ok(Position::new(x, y, direction)),
            (x, y) => odd_position(vm, [x, y], direction, ahead, side),
        }
    }

    /// For drawings: `None` if the paint never runs out.
    pub fn paint_left(&self, vm: &Vm, painter: &Value) -> Option<i64> {
        let Value::Instance(instance) = painter else { return Some(0) };
        let field = |attribute: &Attribute, name| {
            attribute.reader.known_field(painter).or_else(|| instance.field(&vm.shapes, name))
        };
        let is_infinite = matches!(field(&self.has_infinite_paint, "has_infinite_paint"), Some(Value::True));
        (!is_infinite).then(|| field(&self.remaining_paint, "remaining_paint").as_ref().map_or(0, nearest_int))
    }
}

/// Any value as a coordinate or a count, for where no error may be raised.
pub(super) fn nearest_int(value: &Value) -> i64 {
    const FAR_AWAY: i64 = Grid::MAX_SIDE as i64 * 1000;
    match value.base() {
        Value::Float(float) if float.get().is_finite() => float.get().floor() as i64,
        Value::Float(_) | Value::BigInt(_) => FAR_AWAY,
        Value::Str(text) => text.trim().parse().unwrap_or(0),
        other => other.as_int().unwrap_or(0),
    }
}

/// Python Lab steps, compares with the grid's bounds, and indexes, and a coordinate that is no int fails at one of those.
#[cold]
fn odd_position(
    vm: &mut Vm,
    mut coordinates: [Value; 2],
    direction: Direction,
    ahead: bool,
    side: usize,
) -> Result<Position> {
    let given = coordinates.clone();
    let blame = |axis: usize| wrong_start(["x", "y"][axis], &given[axis]);
    let position = Position::new(nearest_int(&coordinates[0]), nearest_int(&coordinates[1]), direction);
    let (across, down) = if ahead { direction.offset() } else { (0, 0) };
    for (axis, change) in [across, down].into_iter().enumerate().filter(|(_, change)| *change != 0) {
        let op = if change < 0 { BinaryOp::Subtract } else { BinaryOp::Add };
        coordinates[axis] = vm.binary(op, &coordinates[axis], &Value::Int(1)).map_err(blame(axis))?;
    }
    for (axis, coordinate) in coordinates.iter().enumerate() {
        let is_on_grid =
            vm.holds(crate::syntax::ast::CompareOp::LessOrEqual, &Value::Int(0), coordinate).map_err(blame(axis))?;
        if !is_on_grid || !vm.less(coordinate, &side.into())? {
            return Ok(position);
        }
    }
    match coordinates.iter().enumerate().find(|(_, coordinate)| !coordinate.is_int()) {
        Some((axis, odd)) => {
            Err(blame(axis)(type_error(format!("list indices must be integers or slices, not {}", odd.type_name()))))
        }
        None => Ok(position),
    }
}
