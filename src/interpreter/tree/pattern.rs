//! `match`.

use std::rc::Rc;

use smallvec::SmallVec;

use super::target::{Place, Target};
use super::{At, Block, Condition, Eval, Expr, Flow, Frame, Lowerer, Node, Statement, Stmt, fail};
use crate::english::counted;
use crate::interpreter::ops::compare_plainly::{any_plainly, equal_at_a_glance};
use crate::interpreter::ops::convert::stored_length;
use crate::interpreter::prelude::*;
use crate::interpreter::types;
use crate::source::Span;
use crate::syntax::ast::{self, CompareOp, PatternKind};

/// Whether a pattern of this class with one argument matches that against the subject itself.
fn is_self_matching(class: &Class) -> bool {
    class.as_native().is_some_and(|native| {
        matches!(
            native.name,
            "bool" | "bytes" | "dict" | "float" | "frozenset" | "int" | "list" | "set" | "str" | "tuple"
        )
    })
}

struct Match {
    subject: Expr,
    cases: Vec<(Pattern, Option<Condition>, Block)>,
}

impl Statement for Match {
    fn run(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Flow> {
        let subject = self.subject.value(vm, frame)?;
        for (pattern, guard, body) in &self.cases {
            if pattern.takes(vm, frame, &subject)? && guard.as_ref().map_or(Ok(true), |guard| guard.test(vm, frame))? {
                return body.run(vm, frame);
            }
        }
        Ok(Flow::Next)
    }
}

/// One `case` of a `match` in a generator, with the subject.
struct PatternTest(Expr, Pattern);

impl Node for PatternTest {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let subject = self.0.value(vm, frame)?;
        self.1.takes(vm, frame, &subject).map(Value::from)
    }
}

struct Pattern(Form, Span);

impl Pattern {
    /// Assigns its names, if it matches.
    #[inline]
    fn takes(&self, vm: &mut Vm, frame: &mut Frame, subject: &Value) -> Eval<bool> {
        self.plainly_takes(subject).map_or_else(|| self.attempt(vm, frame, subject), Ok)
    }

    /// Most cases are constants, or fail at a length or at their first constant.
    fn plainly_takes(&self, subject: &Value) -> Option<bool> {
        match (&self.0, subject) {
            (Form::Anything, _) => Some(true),
            // `case True` does not take 1, which is equal to it.
            (Form::Equal(Expr::Constant(expected)), _) => equal_at_a_glance(subject, expected)
                .or_else(|| CompareOp::Equal.holds_plainly(subject, expected).filter(|is_equal| !is_equal)),
            (Form::Either(alternatives), _) => {
                any_plainly(alternatives.iter().map(|alternative| alternative.plainly_takes(subject)))
            }
            (Form::Sequence(parts, star), Value::List(_) | Value::Tuple(_)) => subject.peek_items(|items| {
                let refuses = |first: &Self| *star != Some(0) && first.plainly_takes(&items[0]) == Some(false);
                (!fits(parts, *star, items.len()) || parts.first().is_some_and(refuses)).then_some(false)
            }),
            _ => None,
        }
    }

    #[inline(never)]
    fn attempt(&self, vm: &mut Vm, frame: &mut Frame, subject: &Value) -> Eval<bool> {
        let mut attempt = Attempt { vm, frame, captured: SmallVec::new() };
        if !attempt.matches(self, subject)? {
            return Ok(false);
        }
        let Attempt { vm, frame, captured } = &mut attempt;
        captured.iter_mut().try_for_each(|(target, value)| target.store(vm, frame, std::mem::take(value)))?;
        Ok(true)
    }
}

enum Form {
    Anything,
    Named(Box<Pattern>, Target),
    Equal(Expr),
    Either(Vec<Pattern>),
    /// With the position of the starred item.
    Sequence(Vec<Pattern>, Option<usize>),
    Mapping(Vec<(Expr, Pattern)>, Option<Target>),
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Rc<Str>, Pattern)>,
    },
}

/// Names are assigned only once the whole pattern has matched.
struct Attempt<'run, 'tree> {
    vm: &'run mut Vm,
    frame: &'run mut Frame,
    captured: SmallVec<[(&'tree Target, Value); 4]>,
}

impl<'tree> Attempt<'_, 'tree> {
    fn matches(&mut self, Pattern(form, span): &'tree Pattern, subject: &Value) -> Eval<bool> {
        match form {
            Form::Anything => Ok(true),
            Form::Named(inner, target) => {
                self.captured.push((target, subject.clone()));
                self.matches_part(inner, subject)
            }
            Form::Equal(Expr::Constant(singleton @ (Value::None | Value::True | Value::False))) => {
                Ok(subject.is(singleton))
            }
            Form::Equal(Expr::Constant(expected)) => self.vm.equal(subject, expected).at(self.vm, *span),
            Form::Equal(expected) => {
                let expected = expected.value(self.vm, self.frame)?;
                self.vm.equal(subject, &expected).at(self.vm, *span)
            }
            Form::Either(alternatives) => {
                let before = self.captured.len();
                for alternative in alternatives {
                    if self.matches(alternative, subject)? {
                        return Ok(true);
                    }
                    self.captured.truncate(before);
                }
                Ok(false)
            }
            Form::Sequence(parts, None) if let Value::Tuple(items) = subject => {
                Ok(items.len() == parts.len() && self.all_match(parts.iter().zip(items.iter()))?)
            }
            Form::Sequence(parts, star) if let Value::List(_) | Value::Tuple(_) = subject => {
                self.matches_items(parts, *star, subject)
            }
            Form::Sequence(parts, star) => match as_list(self.vm, subject, parts, *star).at(self.vm, *span)? {
                Some(items) => self.matches_items(parts, *star, &items),
                None => Ok(false),
            },
            Form::Mapping(entries, rest) => self.matches_mapping(entries, rest.as_ref(), subject, *span),
            Form::Class { class, positional, keywords } => {
                let class = class.value(self.vm, self.frame)?;
                match (subject.is_plainly_instance(&class), &class, &positional[..], keywords.is_empty()) {
                    (Some(false), ..) => return Ok(false),
                    (Some(true), _, [], true) => return Ok(true),
                    (Some(true), Value::Class(class), [whole], true) if is_self_matching(class) => {
                        return self.matches(whole, subject);
                    }
                    _ => {}
                }
                let names = keywords.iter().map(|(name, _)| name);
                match attributes(self.vm, &class, subject, positional.len(), names).at(self.vm, *span)? {
                    Some(values) => self
                        .all_match(positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern)).zip(&values)),
                    None => Ok(false),
                }
            }
        }
    }

    fn all_match<'a>(&mut self, pairs: impl Iterator<Item = (&'tree Pattern, &'a Value)>) -> Eval<bool> {
        for (pattern, value) in pairs {
            if !self.matches_part(pattern, value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `matches`, with no call for a bare name.
    #[inline(always)]
    fn matches_part(&mut self, pattern: &'tree Pattern, value: &Value) -> Eval<bool> {
        match &pattern.0 {
            Form::Anything => {}
            Form::Named(inner, target) if let Form::Anything = inner.0 => self.captured.push((target, value.clone())),
            _ => return self.matches(pattern, value),
        }
        Ok(true)
    }

    /// For a list or a tuple. It copies only the items that a part asks about.
    fn matches_items(&mut self, parts: &'tree [Pattern], star: Option<usize>, sequence: &Value) -> Eval<bool> {
        let length = sequence.peek_items(<[Value]>::len);
        if !fits(parts, star, length) {
            return Ok(false);
        }
        for (at, part) in parts.iter().enumerate().filter(|(_, part)| !matches!(part.0, Form::Anything)) {
            let value = sequence.peek_items(|items| match star {
                Some(star) if at == star => {
                    items.get(at..at + length + 1 - parts.len()).map(Value::copies).map(Value::list)
                }
                Some(star) if at > star => Value::cloned_from(items, at + length - parts.len()),
                _ => Value::cloned_from(items, at),
            });
            // An `__eq__` may have shortened the list.
            let Some(value) = value else { return Ok(false) };
            if !self.matches_part(part, &Held::new([value])[0])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn matches_mapping(
        &mut self,
        entries: &'tree [(Expr, Pattern)],
        rest: Option<&'tree Target>,
        subject: &Value,
        span: Span,
    ) -> Eval<bool> {
        if !subject.is_mapping() || self.vm.length(subject).at(self.vm, span)? < entries.len() {
            return Ok(false);
        }
        let remainder = rest.map(|_| types::dict::copy(self.vm, subject)).transpose().at(self.vm, span)?;
        let (seen, mut values) = (Set::new(false), Vec::new());
        for (key, _) in entries {
            let key = key.value(self.vm, self.frame)?;
            if seen.contains(self.vm, &key).at(self.vm, span)? {
                let key = self.vm.repr(&key).at(self.vm, span)?;
                return Err(fail(self.vm, span, value_error(format!("mapping pattern checks duplicate key ({key})"))));
            }
            let Some(value) = entry(self.vm, subject, &key).at(self.vm, span)? else { return Ok(false) };
            remainder.as_ref().map(|remainder| remainder.remove(self.vm, &key)).transpose().at(self.vm, span)?;
            seen.add(self.vm, key).at(self.vm, span)?;
            values.push(value);
        }
        self.captured.extend(rest.zip(remainder.map(Value::Dict)));
        self.all_match(entries.iter().map(|(_, pattern)| pattern).zip(&values))
    }
}

/// Asks `get`, so that no `__missing__` adds the key.
fn entry(vm: &mut Vm, mapping: &Value, key: &Value) -> Result<Option<Value>> {
    if let Value::Dict(dict) = mapping {
        return dict.get(vm, key);
    }
    let absent = Value::Instance(Instance::new(vm.class(&types::object::OBJECT)));
    Ok(Some(vm.call_method(mapping, "get", &[key.clone(), absent.clone()])?).filter(|found| !found.is(&absent)))
}

#[inline]
fn fits(parts: &[Pattern], star: Option<usize>, length: usize) -> bool {
    if star.is_some() { length + 1 >= parts.len() } else { length == parts.len() }
}

/// The subject's items, if it is a sequence of a length that fits.
fn as_list(vm: &mut Vm, subject: &Value, parts: &[Pattern], star: Option<usize>) -> Result<Option<Value>> {
    if !subject.is_series() || !fits(parts, star, stored_length(subject).map_or_else(|| vm.length(subject), Ok)?) {
        return Ok(None);
    }
    match vm.collect(subject)? {
        items if fits(parts, star, items.len()) => Ok(Some(Value::list(items))),
        _ => Err(unsupported("Matching a sequence whose `len` is not the number of its items")),
    }
}

/// What a class pattern's arguments are matched against, if the subject is an instance that has it all.
fn attributes<'a>(
    vm: &mut Vm,
    class: &Value,
    subject: &Value,
    positional: usize,
    keywords: impl Iterator<Item = &'a Rc<Str>>,
) -> Result<Option<SmallVec<[Value; 4]>>> {
    let Value::Class(called) = class else { return Err(type_error("called match pattern must be a class")) };
    if !vm.is_instance(subject, class)? {
        return Ok(None);
    }
    let declared = called.lookup("__match_args__").filter(|_| positional > 0);
    let matches_itself = positional > 0 && declared.is_none() && called.lineage().any(is_self_matching);
    let declared = match &declared {
        Some(Value::Tuple(names)) => &names[..],
        Some(other) => {
            return Err(type_error(format!(
                "{}.__match_args__ must be a tuple (got {})",
                called.name,
                other.type_name()
            )));
        }
        None => &[],
    };
    let allowed = declared.len() + usize::from(matches_itself);
    if positional > allowed {
        let allowed = counted(allowed, "positional sub-pattern");
        return Err(type_error(format!("{}() accepts {allowed} ({positional} given)", called.name)));
    }
    let mut names = SmallVec::<[&Rc<Str>; 4]>::new();
    for name in declared.iter().take(positional) {
        let Value::Str(name) = name.base() else {
            return Err(type_error(format!("__match_args__ elements must be strings (got {})", name.type_name())));
        };
        names.push(name);
    }
    keywords.for_each(|name| names.push(name));
    let mut values = SmallVec::from_iter(matches_itself.then(|| subject.clone()));
    for (position, name) in names.iter().enumerate() {
        if names[..position].iter().any(|earlier| Str::equal(earlier, name)) {
            return Err(type_error(format!("{}() got multiple sub-patterns for attribute '{name}'", called.name)));
        }
        let Some(value) = vm.find_attribute_by(subject, Wanted::of(name))? else { return Ok(None) };
        values.push(value);
    }
    Ok(Some(values))
}

impl Lowerer<'_> {
    pub(super) fn match_statement(&mut self, subject: &ast::Expr, cases: &[ast::Case]) -> Stmt {
        let subject = self.expr(subject);
        let cases = cases.iter().map(|case| {
            (
                self.pattern(&case.pattern),
                case.guard.as_ref().map(|guard| self.condition(guard)),
                self.block(&case.body),
            )
        });
        Stmt::of(Match { subject, cases: cases.collect() })
    }

    pub(super) fn pattern_test(&mut self, subject: &ast::Expr, pattern: &ast::Pattern) -> Condition {
        Condition::of(PatternTest(self.expr(subject), self.pattern(pattern)), pattern.span)
    }

    fn patterns(&mut self, patterns: &[ast::Pattern]) -> Vec<Pattern> {
        patterns.iter().map(|pattern| self.pattern(pattern)).collect()
    }

    fn pattern(&mut self, pattern: &ast::Pattern) -> Pattern {
        let form = match &pattern.kind {
            PatternKind::Wildcard | PatternKind::Star(None) => Form::Anything,
            PatternKind::Capture(name) | PatternKind::Star(Some(name)) => {
                Form::Named(Box::new(Pattern(Form::Anything, name.span)), self.name_target(&name.name))
            }
            PatternKind::As(inner, name) => Form::Named(Box::new(self.pattern(inner)), self.name_target(&name.name)),
            PatternKind::Value(value) => Form::Equal(self.expr(value)),
            PatternKind::Or(alternatives) => Form::Either(self.patterns(alternatives)),
            PatternKind::Sequence(parts) => Form::Sequence(
                self.patterns(parts),
                parts.iter().position(|part| matches!(part.kind, PatternKind::Star(_))),
            ),
            PatternKind::Mapping { entries, rest } => Form::Mapping(
                entries.iter().map(|(key, value)| (self.expr(key), self.pattern(value))).collect(),
                rest.as_ref().map(|name| self.name_target(&name.name)),
            ),
            PatternKind::Class { class, positional, keywords } => Form::Class {
                class: self.expr(class),
                positional: self.patterns(positional),
                keywords: keywords
                    .iter()
                    .map(|(name, value)| (self.literal(&name.name), self.pattern(value)))
                    .collect(),
            },
        };
        Pattern(form, pattern.span)
    }
}
