//! Reads dates and times, by way of `re`.

use chrono::{Days, NaiveDate};

use super::format::{MONTHS, WEEKDAYS};
use super::moment::{BLANK, Fields, Kind, Moment};
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::interpreter::types::str::unicode::{is_space, numeral};
use crate::library::re;

/// A group is named for the `strptime` code that means the same.
const ISO_DATE: &str =
    r"(?P<Y>\d{4})(?P<dash>-?)(?:(?P<m>\d\d)(?P=dash)(?P<d>\d\d)|W(?P<V>\d\d)(?:(?P=dash)(?P<u>\d))?)";
const ISO_TIME: &str =
    r"(?P<H>\d\d)(?:(?P<colon>:?)(?P<M>\d\d)(?:(?P=colon)(?P<S>\d\d))?)?(?:[.,](?P<f>\d+))?(?P<z>Z|[-+]\d.*)?";

/// The fields of a date, or a date and a time, in the spelling that nearly all have.
fn usual_fields(kind: Kind, text: &str) -> Option<Fields> {
    const SHAPE: &[u8] = b"0000-00-00T00:00:00";
    matches!((kind, text.len()), (Kind::Date, 10) | (Kind::DateTime, 10 | 16 | 19)).then_some(())?;
    let (mut fields, mut field) = ([0; 7], 0);
    for pair in SHAPE.iter().zip(text.bytes()) {
        match pair {
            (b'0', digit @ b'0'..=b'9') => fields[field] = 10 * fields[field] + i64::from(digit - b'0'),
            (b'-', b'-') | (b'T', b'T' | b' ') | (b':', b':') => field += 1,
            _ => return None,
        }
    }
    Some(fields)
}

pub(super) fn iso(vm: &mut Vm, kind: Kind, text: &str) -> Result<Moment> {
    if let Some(fields) = usual_fields(kind, text) {
        return Moment::new(kind, fields);
    }
    let pattern = match kind {
        Kind::Date => format!(r"(?as){ISO_DATE}\Z"),
        Kind::Time => format!(r"(?as)T?{ISO_TIME}\Z"),
        Kind::DateTime => format!(r"(?as){ISO_DATE}(?:.{ISO_TIME})?\Z"),
    };
    let invalid = || value_error(format!("Invalid isoformat string: {}", quote_str(text)));
    assemble(kind, &re::match_named(vm, &pattern, text)?.ok_or_else(invalid)?.0)
}

pub(super) fn strptime(vm: &mut Vm, text: &str, format: &str) -> Result<Moment> {
    assemble(Kind::DateTime, &parts_of(vm, text, format)?)
}

/// A `datetime`, and the day of the week that the text names, from 0 for Monday. The first takes no notice of the second.
pub(in crate::library) fn with_weekday(vm: &mut Vm, text: &str, format: &str) -> Result<Value> {
    let parts = parts_of(vm, text, format)?;
    let weekday = parts.iter().rev().find_map(|(code, text)| match code.as_str() {
        "a" | "A" => position_among(&WEEKDAYS, text),
        "u" | "w" => text.parse().ok().map(|number: usize| (number + 6) % 7),
        _ => None,
    });
    let moment = assemble(Kind::DateTime, &parts).map_err(|error| {
        let in_leap_year = [&[("Y".into(), "1904".into())], &parts[..]].concat();
        assemble(Kind::DateTime, &in_leap_year).map_or(error, |_| unsupported("29 February without a year"))
    })?;
    Ok(Value::pair(moment.value(vm), weekday.into()))
}

fn position_among(names: &[&str], start: &str) -> Option<usize> {
    names.iter().position(|name| name.to_lowercase().starts_with(&start.to_lowercase()))
}

fn parts_of(vm: &mut Vm, text: &str, format: &str) -> Result<Vec<(String, String)>> {
    let mut pattern = String::from("(?i)");
    write_pattern(vm, &mut pattern, format)?;
    let mismatch = || value_error(format!("time data {} does not match format {}", quote_str(text), quote_str(format)));
    let (parts, end) = re::match_named(vm, &pattern, text)?.ok_or_else(mismatch)?;
    if end < text.len() {
        return Err(value_error(format!("unconverted data remains: {}", &text[end..])));
    }
    Ok(parts)
}

fn write_pattern(vm: &mut Vm, out: &mut String, format: &str) -> Result<()> {
    let mut rest = format.chars();
    while let Some(next) = rest.next() {
        vm.check_time()?;
        if is_space(next) {
            *out += if out.ends_with(r"\s+") { "" } else { r"\s+" };
            continue;
        }
        match (next, (next == '%').then(|| rest.next()).flatten()) {
            ('%', Some('%')) => out.push('%'),
            ('%', Some('c')) => write_pattern(vm, out, "%a %b %d %H:%M:%S %Y")?,
            ('%', Some('x')) => write_pattern(vm, out, "%m/%d/%y")?,
            ('%', Some('X')) => write_pattern(vm, out, "%H:%M:%S")?,
            ('%', None) => return Err(unsupported("A `%` at the end of a date's format")),
            (_, Some(code)) => *out += &format!("(?P<{code}>{})", choices(code, format)?),
            (plain, None) => out.extend(plain.is_ascii_punctuation().then_some('\\').into_iter().chain([plain])),
        }
    }
    Ok(())
}

fn choices(code: char, format: &str) -> Result<String> {
    let short = |names: &[&str]| names.iter().map(|name| &name[..3]).collect::<Vec<_>>().join("|");
    Ok(String::from(match code {
        'a' => return Ok(short(&WEEKDAYS)),
        'A' => return Ok(WEEKDAYS.join("|")),
        'b' => return Ok(short(&MONTHS)),
        'B' => return Ok(MONTHS.join("|")),
        'd' => r"3[01]|[12]\d|[0 ]?[1-9]",
        'f' => "[0-9]{1,6}",
        'H' => r"2[0-3]|[01]?\d",
        'I' => "1[0-2]|[0 ]?[1-9]",
        'j' => r"36[0-6]|3[0-5]\d|[12]\d\d|0?[1-9]\d|0{0,2}[1-9]",
        'm' => "1[0-2]|0?[1-9]",
        'M' => r"[0-5]?\d",
        'p' => "am|pm",
        'S' => r"6[01]|[0-5]?\d",
        'u' => "[1-7]",
        'w' => "[0-6]",
        'y' => r"\d\d",
        'Y' => r"\d{4}",
        'G' | 'O' | 'U' | 'V' | 'W' | 'z' | 'Z' => return Err(unsupported(format!("`%{code}` in `strptime`"))),
        _ => return Err(value_error(format!("'{code}' is a bad directive in format '{format}'"))),
    }))
}

/// `parts` holds the text that was found for each code.
fn assemble(kind: Kind, parts: &[(String, String)]) -> Result<Moment> {
    let number = |text: &str| numeral(text).parse::<i64>().unwrap_or_default();
    let part = |wanted: &str| parts.iter().find(|(code, _)| code == wanted).map(|(_, text)| text.as_str());
    let is_afternoon = part("p").is_some_and(|half| half.eq_ignore_ascii_case("pm"));
    let mut fields = BLANK;
    for (code, text) in parts {
        let (field, value) = match code.as_str() {
            "Y" => (0, number(text)),
            "y" => (0, (number(text) + 31) % 100 + 1969),
            "m" => (1, number(text)),
            "b" | "B" => (1, position_among(&MONTHS, text).map_or(0, |earlier| earlier as i64 + 1)),
            "d" => (2, number(text)),
            "H" => (3, number(text)),
            "I" => (3, number(text) % 12 + if is_afternoon { 12 } else { 0 }),
            "M" => (4, number(text)),
            "S" => (5, number(text)),
            "f" => (6, number(&format!("{text:0<6.6}"))),
            "z" => return Err(unsupported("A time zone")),
            _ => continue,
        };
        fields[field] = value;
    }
    let day = if let Some(week) = part("V") {
        Moment::in_iso_week(Kind::Date, [fields[0], number(week), part("u").map_or(1, number)])?
    } else if let Some(ordinal) = part("j") {
        let new_year = NaiveDate::from_yo_opt(fields[0] as i32, 1);
        Moment::on(
            Kind::Date,
            new_year.and_then(|first| first.checked_add_days(Days::new(number(ordinal) as u64 - 1))),
        )?
    } else {
        return Moment::new(kind, fields);
    };
    fields[..3].copy_from_slice(&day.fields()[..3]);
    Moment::new(kind, fields)
}
