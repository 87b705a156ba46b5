//! What a `date`, a `time` or a `datetime` holds, and the checks on its fields.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Weekday};

use super::delta::{DAY, Delta, SECOND};
use crate::interpreter::prelude::*;

pub(super) const YEARS: RangeInclusive<i32> = 1..=9999;
pub(super) const FIELDS: [&str; 7] = ["year", "month", "day", "hour", "minute", "second", "microsecond"];
pub(super) type Fields = [i64; 7];
/// The fields that a kind lacks have these values.
pub(super) const BLANK: Fields = [1900, 1, 1, 0, 0, 0, 0];

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Kind {
    Date,
    Time,
    DateTime,
}

impl Kind {
    /// A `packed` moment of this kind, after `delta` or before it. A date moves by whole days only.
    #[inline(always)]
    pub fn moved(self, packed: i64, delta: Delta, sign: i128) -> Option<i64> {
        const DAYS_IN_ALL_YEARS: i64 = 3_652_059;
        let length = if self == Self::Date { delta.parts()[0] * i128::from(DAY) } else { delta.0 };
        let moved = i64::try_from(i128::from(packed) + sign * length).ok();
        moved.filter(|moved| (0..DAYS_IN_ALL_YEARS * DAY).contains(moved))
    }

    /// Which of `FIELDS` it has.
    pub fn fields(self) -> std::ops::Range<usize> {
        match self {
            Self::Date => 0..3,
            Self::Time => 3..7,
            Self::DateTime => 0..7,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub kind: Kind,
    pub at: NaiveDateTime,
}

fn bad_year(year: i64) -> Error {
    value_error(format!("year {year} is out of range"))
}

impl Moment {
    /// The microseconds since the start of year 1, which are an object's state.
    #[inline(always)]
    pub fn packed(self) -> i64 {
        let at = self.at;
        let day = i64::from(at.num_days_from_ce() - 1);
        day * DAY + i64::from(at.num_seconds_from_midnight()) * SECOND + i64::from(at.nanosecond() / 1000)
    }

    #[inline(always)]
    pub fn unpacked(kind: Kind, packed: i64) -> Option<Self> {
        let (day, rest) = (packed / DAY, packed % DAY);
        let date = NaiveDate::from_num_days_from_ce_opt(day as i32 + 1)?;
        let time =
            NaiveTime::from_num_seconds_from_midnight_opt((rest / SECOND) as u32, (rest % SECOND * 1000) as u32)?;
        Some(Self { kind, at: date.and_time(time) })
    }

    pub fn new(kind: Kind, fields: Fields) -> Result<Self> {
        let year =
            i32::try_from(fields[0]).ok().filter(|year| YEARS.contains(year)).ok_or_else(|| bad_year(fields[0]))?;
        let within = |field: usize, low: u32, high: u32| {
            let outside = || value_error(format!("{} must be in {low}..{high}", FIELDS[field]));
            u32::try_from(fields[field]).ok().filter(|value| (low..=high).contains(value)).ok_or_else(outside)
        };
        let date = NaiveDate::from_ymd_opt(year, within(1, 1, 12)?, fields[2].try_into().unwrap_or(0));
        let date = date.ok_or_else(|| value_error("day is out of range for month"))?;
        let time = NaiveTime::from_hms_micro_opt(
            within(3, 0, 23)?,
            within(4, 0, 59)?,
            within(5, 0, 59)?,
            within(6, 0, 999_999)?,
        );
        Ok(Self { kind, at: date.and_time(time.unwrap_or_default()) })
    }

    #[inline(always)]
    pub fn fields(self) -> Fields {
        let at = self.at;
        let rest = [at.month(), at.day(), at.hour(), at.minute(), at.second(), at.nanosecond() / 1000];
        std::array::from_fn(|field| if field == 0 { at.year().into() } else { rest[field - 1].into() })
    }

    /// Keeps the fields that `kind` has.
    pub fn to(self, kind: Kind) -> Result<Self> {
        let own = self.fields();
        Self::new(kind, std::array::from_fn(|field| if kind.fields().contains(&field) { own } else { BLANK }[field]))
    }

    pub fn on(kind: Kind, date: Option<NaiveDate>) -> Result<Self> {
        Self { kind, at: date.ok_or_else(|| value_error("year is out of range"))?.into() }.to(kind)
    }

    pub fn in_iso_week(kind: Kind, [year, week, day]: [i64; 3]) -> Result<Self> {
        let bad_week = || value_error(format!("Invalid week: {week}"));
        let year = (i32::try_from(year).ok().filter(|year| YEARS.contains(year)))
            .ok_or_else(|| value_error(format!("Year is out of range: {year}")))?;
        let monday =
            NaiveDate::from_isoywd_opt(year, week.try_into().unwrap_or(0), Weekday::Mon).ok_or_else(bad_week)?;
        if !(1..=7).contains(&day) {
            return Err(value_error(format!("Invalid day: {day} (range is [1, 7])")));
        }
        Self::on(kind, monday.checked_add_signed(TimeDelta::days(day - 1)))
    }

    pub fn after_epoch(kind: Kind, microseconds: i64) -> Result<Self> {
        let at =
            chrono::DateTime::from_timestamp_micros(microseconds).ok_or_else(|| value_error("year is out of range"))?;
        Self { kind, at: at.naive_utc() }.to(kind)
    }

    /// Since the epoch.
    pub fn microseconds(self) -> i64 {
        self.at.and_utc().timestamp_micros()
    }

    pub fn since_epoch(self) -> Delta {
        Delta(self.microseconds().into())
    }
}
