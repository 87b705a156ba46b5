//! `Painter`, and the functions that drive the implicit painter.

use std::cell::Cell;
use std::rc::Rc;

use super::attributes::{Attribute, Attributes, DIRECTION, nearest_int, parse_direction};
use super::clues::wrong_start;
use super::exception::fault;
use super::state::{Neighborhood, painter_number};
use super::{tracker, world};
use crate::interpreter::prelude::*;
use crate::library::json;
use crate::syntax::ast::{BinaryOp, CompareOp};
use crate::world::{Color, Direction, Effect, Event, Fault, Grid, Position, Sensor, SoftMessage, Square, Start};

pub(crate) static PAINTER: NativeType = NativeType {
    name: "Painter",
    module: "neighborhood.painter",
    methods: &[
        &[builtin("def Painter.__init__(self, x=, y=, direction=, paint=)", |vm, args| {
            Painter::of(vm, args).initialize(args)
        })],
        METHODS,
    ],
    setup: Some(|_, class| {
        class.define("last_id", Value::Int(0));
        class.define("LARGE_GRID_SIZE", Grid::LARGE_SIDE.into());
        Ok(())
    }),
    ..NativeType::ORDINARY
};

/// Declares each action once, as a method and as a function.
macro_rules! actions {
    ($($name:literal ($($parameters:literal)?) => $action:expr,)*) => {
        const METHODS: &[Builtin] = &[$(
            builtin(concat!("def Painter.", $name, "(self", $(", ", $parameters,)? ")"), |vm, args| {
                let action: fn(&mut Painter, &Args) -> Result<Value> = $action;
                action(&mut Painter::of(vm, args), args)
            }),
        )*];

        pub(super) const FUNCTIONS: &[Builtin] = &[$(builtin(concat!("def ", $name, "(", $($parameters,)? ")"), on_implicit_painter),)*];
    };
}

actions! {
    "move"() => |painter, _| painter.step(),
    "turn_left"() => |painter, _| painter.turn_left(),
    "paint"("color, g=, b=") => |painter, args| painter.paint(args),
    "scrape_paint"() => |painter, _| painter.scrape(),
    "take_paint"() => |painter, _| painter.take_paint(),
    "set_paint"("paint") => |painter, args| painter.set_paint(&args[1]),
    "get_my_paint"() => |painter, args| painter.tell_attribute(args, |all| &all.remaining_paint),
    "has_paint"() => |painter, _| painter.has_paint(),
    "can_move"("direction=") => |painter, args| painter.can_move(args.some(1)),
    "is_on_paint"() => |painter, _| painter.own_square().and_then(|square| painter.sense(Sensor::IsOnPaint, square.color.is_some())),
    "is_on_bucket"() => |painter, _| painter.is_on_bucket(),
    "get_color"() => |painter, args| painter.own_square().map(|square| painter.tell(args, square.color.map(|color| color.to_string()))),
    "is_facing_north"() => |painter, args| painter.facing().map(|way| painter.tell(args, way == Direction::North)),
    "is_facing_east"() => |painter, args| painter.facing().map(|way| painter.tell(args, way == Direction::East)),
    "is_facing_south"() => |painter, args| painter.facing().map(|way| painter.tell(args, way == Direction::South)),
    "is_facing_west"() => |painter, args| painter.facing().map(|way| painter.tell(args, way == Direction::West)),
    "get_x"() => |painter, args| painter.tell_attribute(args, |all| &all.x),
    "get_y"() => |painter, args| painter.tell_attribute(args, |all| &all.y),
    "get_direction"() => |painter, args| painter.facing().map(|way| painter.tell(args, way.name())),
    "hide_painter"() => |painter, _| painter.send(Event::HidePainter),
    "show_painter"() => |painter, _| painter.send(Event::ShowPainter),
    "hide_buckets"() => |painter, _| painter.send(Event::HideBuckets),
    "show_buckets"() => |painter, _| painter.send(Event::ShowBuckets),
}

fn on_implicit_painter(vm: &mut Vm, args: &Args) -> Result<Value> {
    let shared = Neighborhood::of(vm);
    let known =
        shared.implicit_painter.borrow().clone().filter(|(_, generation)| *generation == shared.generation.get());
    let painter = match known {
        Some((painter, _)) => painter,
        None => {
            let class = Value::Class(vm.class(&PAINTER));
            let painter = vm.call(&class, &[])?;
            vm.implicit_receiver = painter.clone();
            shared.implicit_painter.replace(Some((painter.clone(), shared.generation.get())));
            painter
        }
    };
    let given = args.values.iter().rposition(|value| !value.is_unset()).map_or(0, |last| last + 1);
    vm.call_method(&painter, args.builtin.name(), &args.values[..given])
}

/// One of the world's rules, for a painter at some position.
trait Rule<T>: Fn(&mut Grid, Position) -> std::result::Result<T, Fault> {}

impl<T, F: Fn(&mut Grid, Position) -> std::result::Result<T, Fault>> Rule<T> for F {}

/// One call of a painter's method.
struct Painter<'a> {
    vm: &'a mut Vm,
    shared: Rc<Neighborhood>,
    this: &'a Value,
}

impl<'a> Painter<'a> {
    #[inline(always)]
    fn of(vm: &'a mut Vm, args: &'a Args) -> Self {
        let shared = Neighborhood::of(vm);
        shared.activity.last_use.set(vm.steps_taken());
        Self { shared, vm, this: &args[0] }
    }

    fn initialize(&mut self, args: &Args) -> Result<Value> {
        let given = |position, default| args.get(position).cloned().unwrap_or(default);
        let (x, y, written, paint) =
            (given(1, Value::Int(0)), given(2, Value::Int(0)), given(3, "east".into()), given(4, Value::None));
        let Self { vm, shared, this } = self;
        let attributes = &shared.attributes;
        attributes.x.set(vm, this, x.clone())?;
        attributes.y.set(vm, this, y.clone())?;
        let direction = parse_direction(vm, &written)?;
        let heading = vm.new_object(&DIRECTION, Cell::new(direction));
        attributes.direction.set(vm, this, heading)?;
        let world = world::singleton(vm);
        attributes.world.set(vm, this, world)?;
        if shared.grid.borrow().is_none() {
            let grid = vm.host.grid()?;
            shared.set_grid(vm, Some(grid))?;
        }
        let id = next_id(vm)?;
        attributes.id.set(vm, this, id.clone())?;
        let large = vm.get_attribute(this, "LARGE_GRID_SIZE")?;
        let side = shared.with_grid("size", |grid| grid.side())?;
        let is_infinite = paint.is_none() && vm.holds(CompareOp::GreaterOrEqual, &side.into(), &large)?;
        let count = if paint.is_none() { Value::Int(0) } else { paint.clone() };
        attributes.remaining_paint.set(vm, this, count.clone())?;
        attributes.has_infinite_paint.set(vm, this, is_infinite.into())?;

        // Under validation nothing is printed, so nothing has to fit into JSON.
        let mut encode = |value| {
            if shared.is_validating.get() {
                Ok(String::new())
            } else {
                json::dumps(vm, value).map_err(|error| error.help(ARGUMENTS))
            }
        };
        let position = Position::new(nearest_int(&x), nearest_int(&y), direction);
        let start = Start {
            position,
            direction_json: encode(&written)?,
            x_json: encode(&x)?,
            y_json: encode(&y)?,
            paint_json: encode(&paint)?,
        };
        if shared.is_validating.get() {
            tracker::require_plain_data(vm, [&x, &y, &written, &count])?;
            shared.history.borrow_mut().note_start(id, [x, y, written], count);
        }
        self.send(Event::Initialize(Box::new(start)))
    }

    #[inline(always)]
    fn send(&mut self, event: Event) -> Result<Value> {
        self.shared.send(self.vm, self.this, event).map(|()| Value::None)
    }

    #[inline(always)]
    fn sense(&mut self, sensor: Sensor, answer: bool) -> Result<Value> {
        self.shared.sense(self.vm, self.this, sensor, answer).map(|()| answer.into())
    }

    /// Answers a question that sends no signal, which only a replay shows.
    #[inline(always)]
    fn tell(&self, args: &Args, answer: impl Into<Value>) -> Value {
        let answer = answer.into();
        if self.shared.recorder.trace.is_some() {
            self.trace_answer(args.builtin.name(), &answer);
        }
        answer
    }

    #[inline(always)]
    fn tell_attribute(&mut self, args: &Args, choose: impl FnOnce(&Attributes) -> &Attribute) -> Result<Value> {
        choose(&self.shared.attributes).get(self.vm, self.this).map(|answer| self.tell(args, answer))
    }

    #[cold]
    fn trace_answer(&self, question: &'static str, answer: &Value) {
        if self.vm.host.is_tracing() {
            let answer = self.vm.preview(answer);
            self.shared.recorder.add_to_trace(|trace| trace.answer(question, &answer));
        }
    }

    fn say(&mut self, message: SoftMessage) -> Result<Value> {
        self.vm.print(message.text()).and_then(|()| self.vm.print("\n")).map(|()| Value::None)
    }

    #[inline(always)]
    fn facing(&mut self) -> Result<Direction> {
        self.shared.attributes.facing(self.vm, self.this)
    }

    /// Applies one of the world's rules where the painter stands. `looking` is set if the rule is about the next square.
    #[inline(always)]
    fn on_grid<T>(&mut self, looking: Option<Direction>, rule: impl Rule<T>) -> Result<T> {
        // A rule that fails changes nothing, so the general way can try it again and say why.
        let Neighborhood { attributes, grid, .. } = &*self.shared;
        if (looking.is_some() || attributes.world.peek(self.this, |_| Some(())).is_some())
            && let Some(position) = attributes.known_position(self.this, looking.unwrap_or(Direction::East))
            && let Some(grid) = &*grid.borrow()
            && let Ok(result) = rule(&mut grid.borrow_mut(), position)
        {
            return Ok(result);
        }
        self.on_grid_generally(looking, rule)
    }

    #[inline(never)]
    fn on_grid_generally<T>(&mut self, looking: Option<Direction>, rule: impl Rule<T>) -> Result<T> {
        let method = if looking.is_some() { "valid_location" } else { "get_square" };
        let direction = match looking {
            Some(direction) => direction,
            // A program's own `direction` attribute is no obstacle to the methods that never read it.
            None => self
                .shared
                .attributes
                .world
                .get(self.vm, self.this)
                .map(|_| self.facing().unwrap_or(Direction::East))?,
        };
        let side = self.shared.with_grid(method, |grid| grid.side())?;
        let position = self.shared.attributes.position(self.vm, self.this, direction, looking.is_some(), side)?;
        self.shared
            .with_grid(method, |grid| rule(grid, position))?
            .map_err(|mistake| fault(self.vm, mistake, self.shared.grid.borrow().clone()))
    }

    fn own_square(&mut self) -> Result<Square> {
        self.on_grid(None, |grid, position| grid.own_square(position).copied())
    }

    fn step(&mut self) -> Result<Value> {
        let direction = self.facing()?;
        self.on_grid(Some(direction), |grid, position| grid.step(position))?;
        match direction.offset() {
            (0, down) => self.shared.attributes.y.add(self.vm, self.this, down)?,
            (across, _) => self.shared.attributes.x.add(self.vm, self.this, across)?,
        }
        self.shared.activity.last_move.set(self.vm.steps_taken());
        self.send(Event::Move(direction))
    }

    fn turn_left(&mut self) -> Result<Value> {
        let heading = self.shared.attributes.heading(self.vm, self.this)?;
        heading.set(heading.get().left());
        self.send(Event::TurnLeft(heading.get()))
    }

    fn can_move(&mut self, towards: Option<&Value>) -> Result<Value> {
        let direction = if let Some(text) = towards { parse_direction(self.vm, text)? } else { self.facing()? };
        let is_free = self.on_grid(Some(direction), |grid, position| Ok(grid.can_move(position)))?;
        self.sense(Sensor::CanMove, is_free)
    }

    #[inline(always)]
    fn is_infinite(&mut self) -> Result<bool> {
        let is_infinite = self.shared.attributes.has_infinite_paint.get(self.vm, self.this)?;
        self.vm.truth(&is_infinite).inspect(|_| is_infinite.discard())
    }

    fn has_paint(&mut self) -> Result<Value> {
        let answer = self.is_infinite()? || {
            let count = self.shared.attributes.remaining_paint.get(self.vm, self.this)?;
            self.vm.holds(CompareOp::Greater, &count, &Value::Int(0)).map_err(wrong_start("paint", &count))?
        };
        self.sense(Sensor::HasPaint, answer)
    }

    fn paint(&mut self, args: &Args) -> Result<Value> {
        if args.get(2).is_some() != args.get(3).is_some() {
            return Err(type_error("Painter.paint() takes 2 positional arguments but 3 were given")
                .help("Give one color, such as `paint(\"red\")`, or three numbers from 0 to 255."));
        }
        let cache = &self.shared.attributes.has_paint;
        let has_paint = match cache.known_method(self.this) {
            Some(Value::Builtin(method)) if method.qualified_name == "Painter.has_paint" => self.has_paint()?,
            Some(method) => self.vm.call(&method, std::slice::from_ref(self.this))?,
            None => cache.get(self.vm, self.this).and_then(|method| self.vm.call(&method, &[]))?,
        };
        self.shared.recorder.add_to_trace(|trace| trace.forget_has_paint());
        if !self.vm.truth(&has_paint).inspect(|_| has_paint.discard())? {
            return self.say(SoftMessage::OutOfPaint);
        }
        let color = match args.rest(1) {
            [Value::Str(text)] | [Value::Str(text), Value::Unset, _] => self.shared.color(self.vm, text),
            [red, green, blue] if !green.is_unset() => color_from_rgb([red, green, blue]),
            _ => None,
        };
        let Some(color) = color else { return Err(self.bad_color(args)?) };
        self.on_grid(None, |grid, position| grid.paint(position, color))?;
        self.vm.unseen_changes += 1;
        self.shared.attributes.remaining_paint.add(self.vm, self.this, -1)?;
        self.send(Event::Paint(color))
    }

    /// A painter without a square has that error first.
    #[cold]
    fn bad_color(&mut self, args: &Args) -> Result<Error> {
        let painter = self.on_grid(None, |grid, position| grid.own_square(position).map(|_| position))?;
        let text = match (&args[1], args.get(2)) {
            (_, Some(_)) => self.vm.repr(&Value::tuple(args.rest(1).to_vec()))?.into(),
            (Value::Str(text), None) => text.to_string(),
            (other, None) => {
                return Ok(type_error(format!("expected string or bytes-like object, got '{}'", other.type_name()))
                    .help("A color is text in quotes, such as `paint(\"red\")`.")
                    .operands(Operation::Convert, &[other]));
            }
        };
        Ok(fault(self.vm, Fault::BadColor { painter, text }, None))
    }

    fn scrape(&mut self) -> Result<Value> {
        match self.on_grid(None, Grid::scrape)? {
            Effect::Soft(message) => drop(self.say(message)?),
            _ => self.vm.unseen_changes += 1,
        }
        self.send(Event::RemovePaint)
    }

    fn take_paint(&mut self) -> Result<Value> {
        let (effect, square) = self.on_grid(None, |grid, at| Ok((grid.take_paint(at)?, (at.x, at.y))))?;
        if let Effect::Soft(message) = effect {
            self.shared.activity.found_no_paint(square);
            return self.say(message);
        }
        self.shared.activity.took_paint(square);
        self.vm.unseen_changes += 1;
        let count = &self.shared.attributes.remaining_paint;
        if let Err(error) = count.add(self.vm, self.this, 1) {
            return Err(wrong_start("paint", &count.get(self.vm, self.this)?)(error));
        }
        self.send(Event::TakePaint)
    }

    fn is_on_bucket(&mut self) -> Result<Value> {
        let (answer, square) = self.on_grid(None, |grid, at| Ok((grid.own_square(at)?.has_bucket(), (at.x, at.y))))?;
        if !answer && self.shared.is_validating.get() {
            self.shared.activity.found_no_paint(square);
        }
        self.sense(Sensor::IsOnBucket, answer)
    }

    fn set_paint(&mut self, count: &Value) -> Result<Value> {
        if self.is_infinite()? {
            return Ok(Value::None);
        }
        if !self
            .vm
            .holds(CompareOp::GreaterOrEqual, count, &Value::Int(0))
            .map_err(|error| error.help(PAINT_IS_A_NUMBER))?
        {
            return self.say(SoftMessage::NegativePaint);
        }
        let attributes = &self.shared.attributes;
        attributes.remaining_paint.set(self.vm, self.this, count.clone())?;
        if self.shared.recorder.is_on()
            && let Some(number) = painter_number(&attributes.id.get(self.vm, self.this)?)
        {
            self.shared.recorder.paint_changed(number, attributes.paint_left(self.vm, self.this));
        }
        Ok(Value::None)
    }
}

const ARGUMENTS: &str = "A painter takes numbers and a direction: `Painter(x, y, direction, paint)`.";
const PAINT_IS_A_NUMBER: &str = "An amount of paint is a number. `input()` gives text, so write `int(input(...))`.";

fn next_id(vm: &mut Vm) -> Result<Value> {
    let class = Value::Class(vm.class(&PAINTER));
    let last = vm.get_attribute(&class, "last_id")?;
    let next = vm.in_place(BinaryOp::Add, &last, &Value::Int(1))?;
    vm.set_attribute(&class, "last_id", next.clone())?;
    Ok(format!("painter-{}", vm.str(&next)?).into())
}

fn color_from_rgb(channels: [&Value; 3]) -> Option<Color> {
    let [red, green, blue] = channels.map(|channel| u8::try_from(channel.as_int()?).ok());
    Some(Color::from_rgb([red?, green?, blue?]))
}
