//! `re.Pattern`, and the searches that it shares with the module's functions.

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::engine::{Engine, Goal};
use super::flags::{self, Flags};
use super::matched::{MATCH, Scan};
use super::parse::parse;
use super::scanner::scanner;
use super::template::Template;
use super::text::Text;
use crate::interpreter::prelude::*;
use crate::interpreter::types::{iterator, protocol};

const MOST_CACHED: usize = 256;

pub(super) static PATTERN: NativeType =
    NativeType { name: "re.Pattern", module: "re", methods: &[METHODS, protocol::GENERIC], ..NativeType::SEALED };

static MATCHES: NativeType = iterator::kind("callable_iterator");

const METHODS: &[Builtin] = &[
    builtin("Pattern.__copy__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("Pattern.__deepcopy__(self, memo, /)", |_, args| Ok(args[0].clone())),
    builtin("Pattern.__eq__(self, value, /)", |_, args| {
        let key = args.payload::<Pattern>()?.key();
        Ok(args[1].payload::<Pattern>().map_or(Value::NotImplemented, |other| (other.key() == key).into()))
    }),
    builtin("Pattern.__hash__(self, /)", |_, args| Ok(args.payload::<Pattern>()?.source.characters.hash().into())),
    builtin("Pattern.__repr__(self, /)", repr),
    builtin("Pattern.findall(self, /, string, pos=, endpos=)", |vm, args| bounded(vm, args)?.find_all(vm)),
    builtin("Pattern.finditer(self, /, string, pos=, endpos=)", |vm, args| Ok(bounded(vm, args)?.iterator())),
    builtin("@Pattern.flags(self)", |_, args| Ok(args.payload::<Pattern>()?.engine.parsed.flags.into())),
    builtin("Pattern.fullmatch(self, /, string, pos=, endpos=)", |vm, args| {
        bounded(vm, args)?.first(vm, Goal::FullMatch)
    }),
    builtin("@Pattern.groupindex(self)", |_, args| {
        let (pattern, numbers) = (args.payload::<Pattern>()?, Dict::new());
        pattern.engine.parsed.groups.names.iter().for_each(|(name, number)| numbers.set_str(name, (*number).into()));
        Ok(Value::Dict(numbers))
    }),
    builtin("@Pattern.groups(self)", |_, args| {
        Ok(args.payload::<Pattern>()?.engine.parsed.groups.closing_order.len().into())
    }),
    builtin("Pattern.match(self, /, string, pos=, endpos=)", |vm, args| bounded(vm, args)?.first(vm, Goal::Match)),
    builtin("@Pattern.pattern(self)", |_, args| Ok(args.payload::<Pattern>()?.source.value())),
    builtin("Pattern.scanner(self, /, string, pos=, endpos=)", |vm, args| {
        bounded(vm, args).map(|scan| scanner(vm, scan))
    }),
    builtin("Pattern.search(self, /, string, pos=, endpos=)", |vm, args| bounded(vm, args)?.first(vm, Goal::Search)),
    builtin("Pattern.split(self, /, string, maxsplit=)", |vm, args| scan(&args[0], &args[1])?.split(vm, &args[2])),
    builtin("Pattern.sub(self, /, repl, string, count=)", |vm, args| {
        Ok(scan(&args[0], &args[2])?.replace(vm, &args[1], &args[3])?.0)
    }),
    builtin("Pattern.subn(self, /, repl, string, count=)", |vm, args| {
        scan(&args[0], &args[2])?.replace(vm, &args[1], &args[3]).map(|(text, count)| Value::pair(text, count))
    }),
];

struct Pattern {
    source: Text,
    engine: Rc<Engine>,
}

holds!(Pattern);

/// A pattern's text, whether it is `bytes`, and its flags.
type Key = (CompactString, bool, Flags);

impl Pattern {
    fn key(&self) -> Key {
        (self.source.characters.as_str().into(), self.source.is_bytes, self.engine.parsed.flags)
    }
}

#[derive(Default)]
pub(super) struct Cache(pub RefCell<FxHashMap<Key, Value>>);

/// `flags` may be unset.
pub(super) fn compile(vm: &mut Vm, pattern: &Value, flags: &Value) -> Result<Value> {
    let flags = if flags.is_unset() { 0 } else { vm.index(flags)? };
    let Some(source) = Text::of(pattern) else {
        return match pattern.payload::<Pattern>() {
            Some(_) if flags == 0 => Ok(pattern.clone()),
            Some(_) => Err(value_error("cannot process flags argument with a compiled pattern")),
            None => vm.hash(pattern).and(Err(type_error("first argument must be string or compiled pattern"))),
        };
    };
    let (cache, key) = (vm.state::<Cache>(), (source.characters.as_str().into(), source.is_bytes, flags));
    if let Some(known) = cache.0.borrow().get(&key) {
        return Ok(known.clone());
    }
    let parsed = parse(&source.characters, flags, source.is_bytes).map_err(|fault| fault.into_error(vm, &source))?;
    let compiled = vm.new_object(&PATTERN, Pattern { source, engine: Rc::new(Engine::new(parsed)) });
    let mut known = cache.0.borrow_mut();
    if known.len() == MOST_CACHED {
        known.clear();
    }
    known.insert(key, compiled.clone());
    Ok(compiled)
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let pattern = args.payload::<Pattern>()?;
    let is_shown = |flag: Flags| pattern.engine.parsed.flags & flag & !flags::UNICODE != 0;
    let names: Vec<_> =
        flags::ALL.iter().filter(|(flag, ..)| is_shown(*flag)).map(|(.., name)| format!("re.{name}")).collect();
    let source = String::from_iter(vm.repr(&pattern.source.value())?.chars().take(200));
    Ok(format!("re.compile({source}{}{})", if names.is_empty() { "" } else { ", " }, names.join("|")).into())
}

pub(super) fn scan(compiled: &Value, string: &Value) -> Result<Scan> {
    let pattern = compiled.payload::<Pattern>().ok_or_else(|| type_error("expected a compiled pattern"))?;
    let not_text = || type_error(format!("expected string or bytes-like object, got '{}'", string.type_name()));
    let subject = Text::of(string).ok_or_else(not_text)?;
    match (pattern.source.is_bytes, subject.is_bytes) {
        (false, true) => Err(type_error("cannot use a string pattern on a bytes-like object")),
        (true, false) => Err(type_error("cannot use a bytes pattern on a string-like object")),
        _ => {
            let indices = 0..subject.characters.char_count();
            Ok(Scan { pattern: compiled.clone(), engine: pattern.engine.clone(), subject, indices })
        }
    }
}

/// For the methods that take `string, pos, endpos`.
fn bounded(vm: &mut Vm, args: &Args) -> Result<Scan> {
    let whole = scan(&args[0], &args[1])?;
    let length = whole.indices.end;
    let mut bound =
        |position, default| args.get(position).map_or(Ok(default), |given| Ok(to_size(vm.index(given)?).min(length)));
    bound(2, 0).and_then(|start| Ok(Scan { indices: start..bound(3, length)?, ..whole }))
}

/// `count` or `maxsplit`, where 0 means all.
fn most(vm: &mut Vm, limit: &Value) -> Result<i64> {
    let limit = if limit.is_unset() { 0 } else { vm.index(limit)? };
    Ok(if limit == 0 { i64::MAX } else { limit })
}

impl Scan {
    pub fn first(self, vm: &mut Vm, goal: Goal) -> Result<Value> {
        self.matches(goal).next_object(vm).map(Value::from)
    }

    pub fn iterator(self) -> Value {
        Iter::custom(self.matches(Goal::Search), |vm, matches| matches.next_object(vm)).into_value(&MATCHES)
    }

    pub fn find_all(self, vm: &mut Vm) -> Result<Value> {
        let (empty, mut all) = (self.subject.like(""), Vec::new());
        let mut matches = self.matches(Goal::Search);
        while let Some(found) = matches.next(vm)? {
            all.push(match found.spans.len() {
                count @ (1 | 2) => found.text(count - 1, &empty),
                _ => Value::tuple(found.groups(&empty)),
            });
        }
        Ok(Value::list(all))
    }

    pub fn split(self, vm: &mut Vm, limit: &Value) -> Result<Value> {
        let (subject, mut pieces, mut taken) = (self.subject.clone(), Vec::new(), 0);
        let mut matches = self.matches(Goal::Search);
        for _ in 0..most(vm, limit)? {
            let Some(found) = matches.next(vm)? else { break };
            pieces.push(subject.like(&subject.characters[taken..found.whole().start]));
            pieces.extend(found.groups(&Value::None));
            taken = found.whole().end;
        }
        pieces.push(subject.like(&subject.characters[taken..]));
        Ok(Value::list(pieces))
    }

    /// The new text, and the number of replacements.
    pub fn replace(self, vm: &mut Vm, replacement: &Value, limit: &Value) -> Result<(Value, Value)> {
        let (subject, groups) = (self.subject.clone(), &self.engine.parsed.groups);
        let template =
            (!replacement.is_callable()).then(|| Template::of(vm, replacement, &subject, groups)).transpose()?;
        let (mut matches, limit) = (self.matches(Goal::Search), most(vm, limit)?);
        // Python joins the pieces at the end, and a mistake names one by its number.
        let (mut out, mut taken, mut count, mut pieces) = (CompactString::default(), 0, 0, 0);
        while count < limit
            && let Some(found) = matches.next(vm)?
        {
            let whole = found.whole();
            vm.append(&mut out, &subject.characters[taken..whole.start])?;
            pieces += usize::from(taken < whole.start);
            (taken, count) = (whole.end, count + 1);
            if let Some(template) = &template {
                template.write(vm, &mut out, &subject.characters, &found.spans)?;
                continue;
            }
            let found = vm.new_fixed_object(&MATCH, found);
            let piece = vm.call(replacement, &[found])?;
            match Text::of(&piece) {
                Some(text) if text.is_bytes == subject.is_bytes => vm.append(&mut out, &text.characters)?,
                None if piece.is_none() => continue,
                _ => {
                    let wanted = if subject.is_bytes { "a bytes-like object" } else { "str instance" };
                    let given = piece.type_name();
                    return Err(type_error(format!("sequence item {pieces}: expected {wanted}, {given} found")));
                }
            }
            pieces += 1;
        }
        vm.append(&mut out, &subject.characters[taken..])?;
        Ok((subject.like(&out), count.into()))
    }
}
