//! Writes dates and times.

use chrono::Datelike;
use compact_str::CompactString;

use super::moment::{Kind, Moment};
use crate::interpreter::prelude::*;

pub(super) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub(super) const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// What stands between the brackets of a repr.
pub(super) fn arguments(moment: Moment) -> String {
    let fields = moment.fields();
    let is_shown = |field: &usize| *field < 5 || fields[*field..].iter().any(|value| *value != 0);
    moment.kind.fields().filter(is_shown).map(|field| fields[field].to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn iso(moment: Moment, separator: &str, precision: &str) -> Result<Value> {
    let [year, month, day, hour, minute, second, microsecond] = moment.fields();
    let (date, time) =
        (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}.{microsecond:06}"));
    let time = &time[..match precision {
        "hours" => 2,
        "minutes" => 5,
        "seconds" => 8,
        "auto" if microsecond == 0 => 8,
        "milliseconds" => 12,
        "microseconds" | "auto" => 15,
        _ => return Err(value_error("Unknown timespec value")),
    }];
    Ok(match moment.kind {
        Kind::Date => date.into(),
        Kind::Time => time.into(),
        Kind::DateTime => format!("{date}{separator}{time}").into(),
    })
}

pub(super) fn strftime(vm: &mut Vm, moment: Moment, template: &str) -> Result<Value> {
    let mut out = CompactString::default();
    write(vm, &mut out, moment, template).map(|()| out.into())
}

fn write(vm: &mut Vm, out: &mut CompactString, moment: Moment, template: &str) -> Result<()> {
    let mut rest = template;
    while let Some((plain, code)) = rest.split_once('%') {
        vm.append(out, plain)?;
        let padding = code.chars().next().filter(|flag| "-_0".contains(*flag));
        let mut after = code[usize::from(padding.is_some())..].chars();
        let letter = after.next().unwrap_or(' ');
        rest = after.as_str();
        match (number(moment, letter), padding) {
            (Some((value, _)), Some('-')) if letter != 'f' => out.push_str(&value.to_string()),
            (Some((value, width)), Some('_')) if letter != 'f' => out.push_str(&format!("{value:width$}")),
            (Some((value, width)), None) if letter == 'e' => out.push_str(&format!("{value:width$}")),
            (Some((value, width)), _) if letter != 'f' || padding.is_none() => {
                out.push_str(&format!("{value:0width$}"))
            }
            _ if letter == '%' => out.push('%'),
            _ if let Some(meaning) = words(moment, letter) => write(vm, out, moment, meaning)?,
            _ => {
                let code = code[..code.len() - rest.len()].trim_end();
                return Err(unsupported(format!("`%{code}` in a date's format")).help("Write `%%` for a percent sign."));
            }
        }
    }
    vm.append(out, rest)
}

/// The value of a code that stands for a number, and its usual width.
fn number(moment: Moment, letter: char) -> Option<(i64, usize)> {
    let [year, month, day, hour, minute, second, microsecond] = moment.fields();
    let (at, week) = (moment.at, moment.at.iso_week());
    let [since_monday, since_sunday] = [at.weekday().num_days_from_monday(), at.weekday().num_days_from_sunday()];
    Some(match letter {
        'C' => (year / 100, 2),
        'd' | 'e' => (day, 2),
        'f' => (microsecond, 6),
        'g' => (i64::from(week.year()) % 100, 2),
        'G' => (week.year().into(), 4),
        'H' => (hour, 2),
        'I' => ((hour + 11) % 12 + 1, 2),
        'j' => (at.ordinal().into(), 3),
        'm' => (month, 2),
        'M' => (minute, 2),
        'S' => (second, 2),
        'u' => ((since_monday + 1).into(), 1),
        'U' => (((at.ordinal0() + 7 - since_sunday) / 7).into(), 2),
        'V' => (week.week().into(), 2),
        'w' => (since_sunday.into(), 1),
        'W' => (((at.ordinal0() + 7 - since_monday) / 7).into(), 2),
        'y' => (year % 100, 2),
        'Y' => (year, 4),
        _ => return None,
    })
}

/// The text of any other code, which may hold codes of its own.
fn words(moment: Moment, letter: char) -> Option<&'static str> {
    let weekday = WEEKDAYS[moment.at.weekday().num_days_from_monday() as usize];
    let month = MONTHS[moment.at.month0() as usize];
    Some(match letter {
        'a' => &weekday[..3],
        'A' => weekday,
        'b' | 'h' => &month[..3],
        'B' => month,
        'c' => "%a %b %e %T %Y",
        'D' | 'x' => "%m/%d/%y",
        'F' => "%Y-%m-%d",
        'n' => "\n",
        'p' => ["AM", "PM"][usize::from(moment.fields()[3] >= 12)],
        'r' => "%I:%M:%S %p",
        'R' => "%H:%M",
        't' => "\t",
        'T' | 'X' => "%H:%M:%S",
        'z' | 'Z' => "",
        _ => return None,
    })
}
