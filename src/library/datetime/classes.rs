//! The classes `date`, `time` and `datetime`.

use std::rc::Rc;

use chrono::{Datelike, NaiveDate};

use super::delta::{DAY, Delta, SECOND};
use super::moment::{BLANK, FIELDS, Fields, Kind, Moment};
use super::{VALUE, format, parse};
use crate::interpreter::ops::hash::hash_int;
use crate::interpreter::prelude::*;
use crate::interpreter::types::tuple::TUPLE;
use crate::library::time::{read_seconds, since_epoch};
use crate::syntax::ast::BinaryOp;

pub(super) static DATE: NativeType = NativeType {
    name: "datetime.date",
    module: "datetime",
    construct: Some(builtin("date(year=, month=, day=)", |vm, args| construct(vm, args, Kind::Date))),
    methods: &[VALUE, COMMON, OF_DAYS],
    lacks: "__replace__ timetuple",
    calculate: Some(|moment, op, other| {
        let sign = match op {
            BinaryOp::Add => 1,
            BinaryOp::Subtract => -1,
            _ => return None,
        };
        shifted(moment, Delta::of(other)?, sign)
    }),
    ordinal: Some(Instance::number),
    hash: Some(|moment| moment.number().map(hash_int)),
    setup: Some(|vm, class| define_extremes(vm, class, Kind::Date)),
    ..NativeType::SEALED
};

pub(super) static TIME: NativeType = NativeType {
    name: "datetime.time",
    construct: Some(builtin("time(hour=, minute=, second=, microsecond=, tzinfo=, *, fold=)", |vm, args| {
        construct(vm, args, Kind::Time)
    })),
    methods: &[VALUE, COMMON, OF_CLOCKS, TIME_METHODS],
    lacks: "__replace__",
    calculate: None,
    setup: Some(|vm, class| define_extremes(vm, class, Kind::Time)),
    ..DATE
};

pub(super) static DATETIME: NativeType = NativeType {
    name: "datetime.datetime",
    base: Some(&DATE),
    construct: Some(builtin(
        "datetime(year=, month=, day=, hour=, minute=, second=, microsecond=, tzinfo=, *, fold=)",
        |vm, args| construct(vm, args, Kind::DateTime),
    )),
    methods: &[OF_CLOCKS, DATETIME_METHODS],
    lacks: "astimezone timetz utctimetuple",
    setup: Some(|vm, class| define_extremes(vm, class, Kind::DateTime)),
    ..DATE
};

static WEEK_DATE: NativeType = NativeType {
    name: "datetime.IsoCalendarDate",
    module: "datetime",
    base: Some(&TUPLE),
    methods: &[&[
        builtin("__repr__(self, /)", |vm, args| {
            let template = "datetime.IsoCalendarDate(year=%d, week=%d, weekday=%d)";
            vm.percent_format(template, args[0].base())
        }),
        builtin("@year(self)", |vm, args| vm.get_item(&args[0], &Value::Int(0))),
        builtin("@week(self)", |vm, args| vm.get_item(&args[0], &Value::Int(1))),
        builtin("@weekday(self)", |vm, args| vm.get_item(&args[0], &Value::Int(2))),
    ]],
    ..NativeType::SEALED
};

const COMMON: &[Builtin] = &[
    builtin("__format__(self, format_spec, /)", |vm, args| match args.str(1)?.as_str() {
        "" => vm.str(&args[0]).map(Value::Str),
        spec => format::strftime(vm, own(args)?, spec),
    }),
    builtin("__hash__(self, /)", |_, args| Ok(hash_int(own_state(args)?.1).into())),
    builtin("__repr__(self, /)", |_, args| {
        Ok(format!("{}({})", args[0].type_name(), format::arguments(own(args)?)).into())
    }),
    builtin("__str__(self, /)", |_, args| format::iso(own(args)?, " ", "auto")),
    builtin("fromisoformat(cls, text, /)", |vm, args| {
        let text = args[1].as_str().ok_or_else(|| type_error("fromisoformat: argument must be str"))?;
        Ok(parse::iso(vm, kind_of(args)?, text)?.value(vm))
    }),
    builtin("strftime(self, /, format)", |vm, args| match args[1].as_str() {
        Some(template) => format::strftime(vm, own(args)?, template),
        None => Err(type_error(format!("strftime() argument 1 must be str, not {}", args[1].type_name()))),
    }),
];

const OF_DAYS: &[Builtin] = &[
    builtin("date.__add__(self, value, /)", |_, args| shift(args, 1)),
    builtin("date.__radd__(self, value, /)", |_, args| shift(args, 1)),
    builtin("date.__sub__(self, value, /)", |vm, args| match (own_state(args)?, state_of(&args[1])) {
        ((kind, own), Some((same, other))) if kind == same => Delta((own - other).into()).value(vm),
        _ => shift(args, -1),
    }),
    builtin("date.ctime(self, /)", |vm, args| format::strftime(vm, own(args)?, "%c")),
    builtin("@date.day(self, value=)", field::<2>),
    builtin("date.fromisocalendar(cls, /, year, week, day)", |vm, args| {
        let parts = [vm.index(&args[1])?, vm.index(&args[2])?, vm.index(&args[3])?];
        Ok(Moment::in_iso_week(kind_of(args)?, parts)?.value(vm))
    }),
    builtin("date.fromordinal(cls, ordinal, /)", |vm, args| match small_int(vm, &args[1])? {
        ..1 => Err(value_error("ordinal must be >= 1")),
        ordinal => Ok(Moment::on(kind_of(args)?, NaiveDate::from_num_days_from_ce_opt(ordinal))?.value(vm)),
    }),
    builtin("date.fromtimestamp(cls, timestamp, /)", from_timestamp),
    builtin("date.isocalendar(self, /)", |vm, args| {
        let at = own(args)?.at;
        let parts =
            [at.iso_week().year().into(), at.iso_week().week().into(), at.weekday().number_from_monday().into()];
        Ok(Instance::wrap(vm.class(&WEEK_DATE), Value::tuple(parts.map(Value::Int).into())))
    }),
    builtin("date.isoformat(self, /)", |_, args| format::iso(own(args)?, "T", "auto")),
    builtin("date.isoweekday(self, /)", |_, args| Ok((days(args)? % 7 + 1).into())),
    builtin("@date.month(self, value=)", field::<1>),
    builtin("date.replace(self, /, year=, month=, day=)", replace),
    builtin("date.today(cls, /)", now),
    builtin("date.toordinal(self, /)", |_, args| Ok((days(args)? + 1).into())),
    builtin("date.weekday(self, /)", |_, args| Ok((days(args)? % 7).into())),
    builtin("@date.year(self, value=)", field::<0>),
];

const OF_CLOCKS: &[Builtin] = &[
    builtin("dst(self, /)", |_, _| Ok(Value::None)),
    builtin("@fold(self)", |_, _| Ok(Value::Int(0))),
    builtin("@hour(self, value=)", field::<3>),
    builtin("@microsecond(self, value=)", field::<6>),
    builtin("@minute(self, value=)", field::<4>),
    builtin("@second(self, value=)", field::<5>),
    builtin("@tzinfo(self)", |_, _| Ok(Value::None)),
    builtin("tzname(self, /)", |_, _| Ok(Value::None)),
    builtin("utcoffset(self, /)", |_, _| Ok(Value::None)),
];

const TIME_METHODS: &[Builtin] = &[
    builtin("time.isoformat(self, /, timespec=)", |_, args| format::iso(own(args)?, "", text_or(args, 1, "auto")?)),
    builtin("time.replace(self, /, hour=, minute=, second=, microsecond=, tzinfo=, *, fold=)", replace),
];

const DATETIME_METHODS: &[Builtin] = &[
    builtin("datetime.combine(cls, /, date, time, tzinfo=)", |vm, args| {
        refuse_zone(args, 3)?;
        let date =
            Moment::of(&args[1]).filter(|date| date.kind != Kind::Time).ok_or_else(|| args.wrong(1, DATE.name))?;
        let time =
            Moment::of(&args[2]).filter(|time| time.kind == Kind::Time).ok_or_else(|| args.wrong(2, TIME.name))?;
        Ok(Moment { kind: Kind::DateTime, at: date.at.date().and_time(time.at.time()) }.value(vm))
    }),
    builtin("datetime.date(self, /)", |vm, args| Ok(own(args)?.to(Kind::Date)?.value(vm))),
    builtin("datetime.fromtimestamp(cls, /, timestamp, tz=)", from_timestamp),
    builtin("datetime.isoformat(self, /, sep=, timespec=)", |_, args| match text_or(args, 1, "T")? {
        separator if separator.chars().count() == 1 => format::iso(own(args)?, separator, text_or(args, 2, "auto")?),
        _ => Err(args.wrong(1, "a unicode character")),
    }),
    builtin("datetime.now(cls, /, tz=)", now),
    builtin(
        "datetime.replace(self, /, year=, month=, day=, hour=, minute=, second=, microsecond=, tzinfo=, *, fold=)",
        replace,
    ),
    builtin("datetime.strptime(cls, string, format, /)", |vm, args| {
        Ok(parse::strptime(vm, args.str(1)?, args.str(2)?)?.value(vm))
    }),
    builtin("datetime.time(self, /)", |vm, args| Ok(own(args)?.to(Kind::Time)?.value(vm))),
    builtin("datetime.timestamp(self, /)", |vm, args| own(args)?.since_epoch().seconds(vm)),
    builtin("datetime.utcfromtimestamp(cls, timestamp, /)", from_timestamp),
    builtin("datetime.utcnow(cls, /)", now),
];

impl Kind {
    #[inline(always)]
    fn class(self) -> &'static NativeType {
        match self {
            Self::Date => &DATE,
            Self::Time => &TIME,
            Self::DateTime => &DATETIME,
        }
    }

    #[inline(always)]
    fn of(class: &Class) -> Option<Self> {
        [Self::Date, Self::DateTime, Self::Time].into_iter().find(|kind| class.is(kind.class()))
    }
}

impl Moment {
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        state_of(value).and_then(|(kind, packed)| Self::unpacked(kind, packed))
    }

    #[inline(always)]
    pub fn value(self, vm: &mut Vm) -> Value {
        Instance::with_state(vm.class(self.kind.class()), self.packed().into())
    }
}

#[inline(always)]
fn own(args: &Args) -> Result<Moment> {
    args.get(0).and_then(Moment::of).ok_or_else(|| args.wrong_receiver())
}

/// Its kind, and the moment `packed`.
#[inline(always)]
fn state_of(value: &Value) -> Option<(Kind, i64)> {
    let Value::Instance(object) = value else { return None };
    Some((Kind::of(object.class())?, object.number()?))
}

#[inline(always)]
fn own_state(args: &Args) -> Result<(Kind, i64)> {
    args.get(0).and_then(state_of).ok_or_else(|| args.wrong_receiver())
}

/// Since the start of year 1, which was a Monday.
#[inline(always)]
fn days(args: &Args) -> Result<i64> {
    Ok(own_state(args)?.1 / DAY)
}

/// What a class method is to make.
fn kind_of(args: &Args) -> Result<Kind> {
    Ok(Kind::of(args.class(0)?).unwrap_or(Kind::DateTime))
}

fn field<const FIELD: usize>(_: &mut Vm, args: &Args) -> Result<Value> {
    if args.values.len() > 1 {
        let class = if Kind::Date.fields().contains(&FIELD) { DATE.name } else { args[0].type_name() };
        return Err(attribute_error(format!("attribute '{}' of '{class}' objects is not writable", FIELDS[FIELD])));
    }
    Ok(own(args)?.fields()[FIELD].into())
}

fn text_or<'a>(args: &Args<'a>, position: usize, default: &'a str) -> Result<&'a str> {
    args.get(position).map_or(Ok(default), |_| Ok(args.str(position)?.as_str()))
}

fn small_int(vm: &mut Vm, value: &Value) -> Result<i32> {
    let int = vm.integer(value)?.as_int().and_then(|int| int.try_into().ok());
    int.ok_or_else(|| overflow_error("Python int too large to convert to C long"))
}

fn refuse_zone(args: &Args, position: usize) -> Result<()> {
    if let Some(zone) = args.some(position) {
        let given = zone.type_name();
        return Err(type_error(format!("tzinfo argument must be None or of a tzinfo subclass, not type '{given}'")));
    }
    if args.keyword("fold").is_some_and(|fold| fold.as_int() != Some(0)) { Err(unsupported("`fold`")) } else { Ok(()) }
}

fn define_extremes(vm: &mut Vm, class: &Rc<Class>, kind: Kind) -> Result<()> {
    for (name, fields) in [("min", [1, 1, 1, 0, 0, 0, 0]), ("max", [9999, 12, 31, 23, 59, 59, 999_999])] {
        class.define(name, Moment::new(kind, fields)?.to(kind)?.value(vm));
    }
    class.define("resolution", Delta(if kind == Kind::Date { DAY.into() } else { 1 }).value(vm)?);
    Ok(())
}

/// Changes the fields that the arguments give, from the one at `first` on.
fn with_arguments(vm: &mut Vm, args: &Args, first: usize, kind: Kind, mut fields: Fields) -> Result<Value> {
    for (field, given) in kind.fields().zip(args.rest(first)).filter(|(_, given)| !given.is_unset()) {
        fields[field] = small_int(vm, given)?.into();
    }
    refuse_zone(args, first + kind.fields().len())?;
    Ok(Moment::new(kind, fields)?.value(vm))
}

fn construct(vm: &mut Vm, args: &Args, kind: Kind) -> Result<Value> {
    match Kind::Date.fields().find(|&field| kind != Kind::Time && args.get(field).is_none()) {
        Some(field) => {
            Err(type_error(format!("function missing required argument '{}' (pos {})", FIELDS[field], field + 1)))
        }
        None => with_arguments(vm, args, 0, kind, BLANK),
    }
}

fn replace(vm: &mut Vm, args: &Args) -> Result<Value> {
    own(args).and_then(|own| with_arguments(vm, args, 1, own.kind, own.fields()))
}

fn shift(args: &Args, sign: i128) -> Result<Value> {
    let Some(delta) = Delta::of(&args[1]) else { return Ok(Value::NotImplemented) };
    own_state(args)?;
    shifted(args.instance()?, delta, sign).ok_or_else(|| overflow_error("date value out of range"))
}

#[inline(always)]
fn shifted(moment: &Instance, delta: Delta, sign: i128) -> Option<Value> {
    let moved = Kind::of(moment.class())?.moved(moment.number()?, delta, sign)?;
    Some(Instance::with_state(moment.class().clone(), moved.into()))
}

fn now(vm: &mut Vm, args: &Args) -> Result<Value> {
    refuse_zone(args, 1)?;
    Ok(Moment::after_epoch(kind_of(args)?, since_epoch(vm).as_micros().try_into().unwrap_or(i64::MAX))?.value(vm))
}

fn from_timestamp(vm: &mut Vm, args: &Args) -> Result<Value> {
    refuse_zone(args, 2)?;
    let seconds = read_seconds(vm, &args[1])?;
    let kind = kind_of(args)?;
    let fraction = if kind == Kind::Date { 0.0 } else { seconds.fract() * SECOND as f64 };
    let whole = if kind == Kind::Date { seconds.floor() } else { seconds.trunc() } as i64;
    let microseconds = whole.saturating_mul(SECOND).saturating_add(fraction.round_ties_even() as i64);
    Ok(Moment::after_epoch(kind, microseconds)?.value(vm))
}
