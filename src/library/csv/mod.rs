//! `csv`: splitting records here, and the rest in Python.
//!
//! Python reads records from any iterator of lines and takes no line before it needs it, which the `csv` crate cannot.

use crate::interpreter::prelude::*;
use crate::interpreter::types::float::FLOAT;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "csv",
    functions: &[&[builtin("_read_record(next_line, settings, longest_field, /)", read_record)]],
    classes: &[&ERROR],
    lacks: "Sniffer",
    protected: true,
    python: include_str!("csv.py"),
    ..NativeModule::EMPTY
};

static ERROR: NativeType = NativeType { module: "_csv", ..exception::derived("Error", &exception::EXCEPTION) };

const QUOTE_NONNUMERIC: i64 = 2;
const QUOTE_NONE: i64 = 3;
const QUOTE_STRINGS: i64 = 4;
const QUOTE_NOTNULL: i64 = 5;

#[derive(Clone, Copy, Eq, PartialEq)]
enum Place {
    RecordStart,
    FieldStart,
    Bare,
    /// After an escaped line break, where the end of the line ends nothing.
    Continued,
    Escaped,
    Quoted,
    EscapedInQuotes,
    AfterQuote,
    LineBreak,
}

struct Record {
    delimiter: Option<char>,
    quote: Option<char>,
    escape: Option<char>,
    /// A bit for each ASCII character that is none of those, nor a line break.
    ordinary: u128,
    doubles_quotes: bool,
    skips_spaces: bool,
    is_strict: bool,
    quoting: i64,
    longest_field: i64,
    fields: Vec<Value>,
    field: String,
    field_length: i64,
    is_quoted: bool,
}

/// `next_line` is called for each line, and gives `None` after the last. So does this.
fn read_record(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Value::Tuple(settings) = &args[1] else { return Err(args.wrong(1, "tuple")) };
    let [delimiter, quote, escape, quoting, doubles_quotes, skips_spaces, is_strict] = &settings[..] else {
        return Err(args.wrong(1, "a dialect's settings"));
    };
    let character = |text: &Value| text.as_str().and_then(|text| text.chars().next());
    let quoting = quoting.as_int().unwrap_or_default();
    let special = [character(delimiter), character(quote), character(escape), Some('\n'), Some('\r')];
    let mut record = Record {
        delimiter: character(delimiter),
        quote: character(quote).filter(|_| quoting != QUOTE_NONE),
        escape: character(escape),
        ordinary: special.into_iter().flatten().fold(!0, |all, sign| all & !1_u128.unbounded_shl(sign.into())),
        doubles_quotes: doubles_quotes.is(&Value::True),
        skips_spaces: skips_spaces.is(&Value::True),
        is_strict: is_strict.is(&Value::True),
        quoting,
        longest_field: vm.index(&args[2])?,
        fields: Vec::new(),
        field: String::with_capacity(32),
        field_length: 0,
        is_quoted: false,
    };
    let mut place = Place::RecordStart;
    while let Some(line) = vm.call(&args[0], &[])?.as_str() {
        let mut rest = line.chars();
        while let Some(next) = rest.next() {
            place = record.take(vm, place, Some(next))?;
            if matches!(place, Place::Bare | Place::Quoted) {
                rest = record.take_ordinary(rest.as_str()).chars();
            }
        }
        place = record.take(vm, place, None)?;
        if place == Place::RecordStart {
            return Ok(Value::list(record.fields));
        }
    }
    if record.field.is_empty() && place != Place::Quoted {
        return Ok(Value::None);
    } else if record.is_strict {
        return Err(Error::new(&ERROR, "unexpected end of data"));
    }
    record.end_field(vm).map(|()| Value::list(record.fields))
}

impl Record {
    /// Gives the place after `next`, which is `None` at the end of a line.
    #[inline(always)]
    fn take(&mut self, vm: &mut Vm, place: Place, next: Option<char>) -> Result<Place> {
        use Place::*;
        let is = |special: Option<char>| special.is_some() && next == special;
        let after_break = if next.is_some() { LineBreak } else { RecordStart };
        let place = match (place, next) {
            (RecordStart | LineBreak, None | Some('\n' | '\r')) => return Ok(after_break),
            (LineBreak, _) => {
                let advice = "do you need to open the file with newline=''?";
                return Err(Error::new(&ERROR, format!("new-line character seen in unquoted field - {advice}")));
            }
            (Quoted | Continued, None) => return Ok(place),
            (Escaped, Some('\n' | '\r')) => Continued,
            (Escaped, _) => Bare,
            (EscapedInQuotes, _) => Quoted,
            (Quoted, _) if is(self.escape) => return Ok(EscapedInQuotes),
            (Quoted, _) if is(self.quote) => return Ok(if self.doubles_quotes { AfterQuote } else { Bare }),
            (Quoted, _) => Quoted,
            (AfterQuote, _) if is(self.quote) => Quoted,
            (_, None | Some('\n' | '\r')) => return self.end_field(vm).map(|()| after_break),
            (RecordStart | FieldStart, _) if is(self.quote) => {
                self.is_quoted = true;
                return Ok(Quoted);
            }
            (RecordStart | FieldStart, Some(' ')) if self.skips_spaces => return Ok(FieldStart),
            _ if is(self.delimiter) => return self.end_field(vm).map(|()| FieldStart),
            (AfterQuote, _) if self.is_strict => {
                let [delimiter, quote] = [self.delimiter, self.quote].map(Option::unwrap_or_default);
                return Err(Error::new(&ERROR, format!("'{delimiter}' expected after '{quote}'")));
            }
            _ if place != AfterQuote && is(self.escape) => return Ok(Escaped),
            (Continued, _) => Continued,
            _ => Bare,
        };
        if self.field_length >= self.longest_field {
            return Err(Error::new(&ERROR, format!("field larger than field limit ({})", self.longest_field)));
        }
        self.field.push(next.unwrap_or('\n'));
        self.field_length += 1;
        Ok(place)
    }

    /// Adds the ASCII characters at the start of `text` that mean nothing inside a field, and gives the rest.
    #[inline(always)]
    fn take_ordinary<'a>(&mut self, text: &'a str) -> &'a str {
        let is_ordinary = |byte: &u8| 1_u128.unbounded_shl((*byte).into()) & self.ordinary != 0;
        let room = to_size(self.longest_field - self.field_length);
        let (ordinary, rest) = text.split_at(text.bytes().take(room).take_while(is_ordinary).count());
        self.field.push_str(ordinary);
        self.field_length += ordinary.len() as i64;
        rest
    }

    fn end_field(&mut self, vm: &mut Vm) -> Result<()> {
        vm.step()?;
        let text = Value::from(self.field.as_str());
        self.field.clear();
        let is_empty = std::mem::take(&mut self.field_length) == 0;
        self.fields.push(match (std::mem::take(&mut self.is_quoted), is_empty, self.quoting) {
            (false, true, QUOTE_NOTNULL | QUOTE_STRINGS) => Value::None,
            (false, false, QUOTE_NONNUMERIC | QUOTE_STRINGS) => {
                let float = Value::Class(vm.class(&FLOAT));
                vm.call(&float, &[text])?
            }
            _ => text,
        });
        Ok(())
    }
}
