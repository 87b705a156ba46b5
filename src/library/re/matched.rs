//! `re.Match`.

use std::ops::Range;
use std::rc::Rc;

use super::engine::{Engine, Goal, Spans};
use super::template::Template;
use super::text::Text;
use crate::interpreter::prelude::*;
use crate::interpreter::types::protocol;

pub(super) static MATCH: NativeType =
    NativeType { name: "re.Match", module: "re", methods: &[METHODS, protocol::GENERIC], ..NativeType::SEALED };

const METHODS: &[Builtin] = &[
    builtin("Match.__copy__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("Match.__deepcopy__(self, memo, /)", |_, args| Ok(args[0].clone())),
    builtin("Match.__getitem__(self, key, /)", |vm, args| args.payload::<Match>()?.group(vm, &args[1])),
    builtin("Match.__repr__(self, /)", |vm, args| {
        let found = args.payload::<Match>()?;
        let ([start, end], text) = (found.span(0), vm.repr(&found.text(0, &Value::None))?);
        Ok(format!("<re.Match object; span=({start}, {end}), match={}>", String::from_iter(text.chars().take(50)))
            .into())
    }),
    builtin("Match.end(self, group=, /)", |vm, args| Ok(asked_span(vm, args)?[1].into())),
    builtin("@Match.endpos(self)", |_, args| Ok(args.payload::<Match>()?.scan.indices.end.into())),
    builtin("Match.expand(self, /, template)", |vm, args| {
        let (found, mut out) = (args.payload::<Match>()?, Default::default());
        let Scan { subject, engine, .. } = &*found.scan;
        Template::of(vm, &args[1], subject, &engine.parsed.groups)?.write(
            vm,
            &mut out,
            &subject.characters,
            &found.spans,
        )?;
        Ok(subject.like(&out))
    }),
    builtin("Match.group(self, /, *groups)", |vm, args| {
        let found = args.payload::<Match>()?;
        match args.rest(1) {
            [] | [_] => found.group(vm, &args[1]),
            several => several.iter().map(|key| found.group(vm, key)).collect::<Result<_>>().map(Value::tuple),
        }
    }),
    builtin("Match.groupdict(self, /, default=)", |_, args| {
        let (found, named) = (args.payload::<Match>()?, Dict::new());
        for (name, number) in &found.scan.engine.parsed.groups.names {
            named.set_str(name, found.text(*number, args.get(1).unwrap_or(&Value::None)));
        }
        Ok(Value::Dict(named))
    }),
    builtin("Match.groups(self, /, default=)", |_, args| {
        Ok(Value::tuple(args.payload::<Match>()?.groups(args.get(1).unwrap_or(&Value::None))))
    }),
    builtin("@Match.lastgroup(self)", |_, args| {
        let found = args.payload::<Match>()?;
        let (last, names) = (found.last_closed()?, &found.scan.engine.parsed.groups.names);
        Ok(names.iter().find(|(_, number)| Some(*number) == last).map(|(name, _)| name.as_str()).into())
    }),
    builtin("@Match.lastindex(self)", |_, args| Ok(args.payload::<Match>()?.last_closed()?.into())),
    builtin("@Match.pos(self)", |_, args| Ok(args.payload::<Match>()?.scan.indices.start.into())),
    builtin("@Match.re(self)", |_, args| Ok(args.payload::<Match>()?.scan.pattern.clone())),
    builtin("@Match.regs(self)", |_, args| {
        let found = args.payload::<Match>()?;
        Ok(Value::tuple((0..found.spans.len()).map(|number| pair(found.span(number))).collect()))
    }),
    builtin("Match.span(self, group=, /)", |vm, args| asked_span(vm, args).map(pair)),
    builtin("Match.start(self, group=, /)", |vm, args| Ok(asked_span(vm, args)?[0].into())),
    builtin("@Match.string(self)", |_, args| Ok(args.payload::<Match>()?.scan.subject.value())),
];

fn asked_span(vm: &mut Vm, args: &Args) -> Result<[i64; 2]> {
    let found = args.payload::<Match>()?;
    Ok(found.span(found.number(vm, &args[1])?))
}

fn pair([start, end]: [i64; 2]) -> Value {
    Value::pair(start.into(), end.into())
}

/// One pattern, set to work on part of one text. Neither leads to any other value, so it is in no cycle.
pub(super) struct Scan {
    pub pattern: Value,
    pub engine: Rc<Engine>,
    pub subject: Text,
    pub indices: Range<usize>,
}

impl Scan {
    /// The first is the one that `goal` asks for.
    pub fn matches(self, goal: Goal) -> Matches {
        let text = &self.subject.characters;
        let left = text.byte_offset(self.indices.start)..text.byte_offset(self.indices.end);
        Matches { scan: Rc::new(self), left, goal }
    }
}

pub(super) struct Matches {
    scan: Rc<Scan>,
    /// The bytes that are still to be searched.
    left: Range<usize>,
    goal: Goal,
}
holds!(Matches);

impl Matches {
    pub fn next(&mut self, vm: &mut Vm) -> Result<Option<Match>> {
        let Scan { engine, subject, .. } = &*self.scan;
        let Some(spans) = engine.find(vm, &subject.characters, self.left.clone(), self.goal)? else { return Ok(None) };
        let found = Match { scan: self.scan.clone(), spans };
        self.left.start = found.whole().end;
        self.goal = if found.whole().is_empty() { Goal::SearchOn } else { Goal::Search };
        Ok(Some(found))
    }

    /// `next`, as a search or as a match at the present place.
    pub fn next_for(&mut self, vm: &mut Vm, goal: Goal) -> Result<Option<Match>> {
        let place = self.left.start;
        if self.goal != Goal::SearchOn {
            self.goal = goal;
        }
        Ok(self.next(vm)?.filter(|found| !goal.is_anchored() || found.whole().start == place))
    }

    pub fn next_object(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        Ok(self.next(vm)?.map(|found| vm.new_fixed_object(&MATCH, found)))
    }
}

pub(super) struct Match {
    scan: Rc<Scan>,
    pub spans: Spans,
}

holds!(Match);

impl Match {
    pub fn whole(&self) -> Range<usize> {
        self.spans[0].clone().unwrap_or_default()
    }

    pub fn text(&self, number: usize, default: &Value) -> Value {
        let subject = &self.scan.subject;
        self.spans[number].clone().map_or_else(|| default.clone(), |span| subject.like(&subject.characters[span]))
    }

    pub fn groups(&self, default: &Value) -> Vec<Value> {
        (1..self.spans.len()).map(|number| self.text(number, default)).collect()
    }

    fn number(&self, vm: &mut Vm, key: &Value) -> Result<usize> {
        let number = match key.base() {
            Value::Unset => Some(0),
            Value::Str(name) => self.scan.engine.parsed.groups.named(name),
            _ => vm.try_integer(key)?.and_then(|int| int.as_int()?.try_into().ok()),
        };
        number.filter(|number| *number < self.spans.len()).ok_or_else(|| index_error("no such group"))
    }

    fn group(&self, vm: &mut Vm, key: &Value) -> Result<Value> {
        Ok(self.text(self.number(vm, key)?, &Value::None))
    }

    fn span(&self, number: usize) -> [i64; 2] {
        let indices =
            |span: &Range<usize>| [span.start, span.end].map(|at| self.scan.subject.characters.index_at(at) as i64);
        self.spans[number].as_ref().map_or([-1, -1], indices)
    }

    /// The crate does not say which group closed last, so it is worked out from where they end.
    fn last_closed(&self) -> Result<Option<usize>> {
        let groups = &self.scan.engine.parsed.groups;
        let closed = || groups.closing_order.iter().filter_map(|&number| Some((number, self.spans[number].clone()?)));
        let Some((last, span)) = closed().max_by_key(|(_, span)| span.end) else { return Ok(None) };
        // In a repeat, an empty group may have closed after one that is written later.
        let is_rival = |(number, other): (usize, Range<usize>)| number < last && other == (span.end..span.end);
        if groups.are_in_looks || closed().any(is_rival) {
            return Err(unsupported("`lastindex` or `lastgroup` with empty groups, or groups in a lookahead,"));
        }
        Ok(Some(last))
    }
}
