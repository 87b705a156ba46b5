//! Points back at the argument of `Painter(...)` that makes a later action fail.

use super::{Advice, Mistake};
use crate::analysis::{Analysis, Thing, painter};
use crate::interpreter::{Clue, Value};
use crate::library::neighborhood::{PainterFault, WrongStart};
use crate::resolve;
use crate::source::{Location, Span};
use crate::syntax::ast::{Argument, Expr, ExprKind};
use crate::syntax::visit::{Walker, walk_expr};
use crate::world::{Color, Direction, Fault};

/// Each is parsed again.
const MOST_FILES: usize = 4;

pub(super) fn advise(mistake: &Mistake) -> Option<Advice> {
    let Clue::Library(clue) = mistake.clue else { return None };
    if let Some(WrongStart { parameter, value }) = clue.downcast_ref() {
        let advice = Advice::new(for_wrong_value(parameter, value));
        let is_wrong = |given: &&Expr| match (&given.kind, value) {
            (ExprKind::Int(_), _) => false,
            (ExprKind::Str(text), _) => value.as_str() == Some(text),
            _ => true,
        };
        let cause =
            find(mistake, |_, arguments| argument(arguments, parameter).filter(is_wrong).map(|given| given.span));
        return Some(advice.because(cause, format!("this is the painter's `{parameter}`")));
    }
    let PainterFault { fault: fault @ (Fault::BlockedOffGrid { painter } | Fault::NoSquare { painter, .. }), .. } =
        clue.downcast_ref()?
    else {
        return None;
    };
    let may_be = |given: Option<&Expr>, actual| match given.map(|given| &given.kind) {
        Some(ExprKind::Int(number)) => *number == actual,
        given => given.is_some() || actual == 0,
    };
    let starts_there = |call, arguments: &[Argument]| {
        (may_be(argument(arguments, "x"), painter.x) && may_be(argument(arguments, "y"), painter.y)).then_some(call)
    };
    let start = find(mistake, starts_there).filter(|start| start.to_string() != mistake.place.to_string())?;
    Some(Advice::new(fault.help()).because(start, "the painter starts here"))
}

fn for_wrong_value(parameter: &str, value: &Value) -> String {
    let rule = match parameter {
        "paint" => "The amount of paint, which comes fourth in `Painter(...)`, must be a number.",
        _ => "A painter's `x` and `y`, which come first in `Painter(...)`, must be whole numbers.",
    };
    let example = painter::constructor().example();
    let remedy = match value {
        Value::Str(text) if text.trim().parse::<f64>().is_ok() => {
            "Leave out the quotes, or convert text with `int(...)`.".to_owned()
        }
        Value::Str(text) if Color::parse(text).is_some() => {
            format!("The color goes in `paint(\"{}\")`.", text.as_str())
        }
        Value::Str(text) if Direction::parse(text).is_some() => {
            format!("The direction comes third, as in `{example}`.")
        }
        Value::Float(_) => "Use `int(...)`, and divide with `//`.".to_owned(),
        _ => format!("Give x, y, direction and paint, as in `{example}`."),
    };
    format!("{rule} {remedy}")
}

fn argument<'ast>(arguments: &'ast [Argument], parameter: &str) -> Option<&'ast Expr> {
    let position = painter::constructor().parameters.iter().position(|name| name == parameter)?;
    arguments.iter().enumerate().find_map(|(at, argument)| match argument {
        Argument::Keyword(name, value) => (name.name == parameter).then_some(value),
        Argument::Positional(value) => (at == position).then_some(value),
        _ => None,
    })
}

/// The place that `blame` finds in the making of the painter, in the files on the way to the mistake.
fn find(mistake: &Mistake, blame: impl Fn(Span, &[Argument]) -> Option<Span>) -> Option<Location> {
    let mut calls = Vec::from_iter(mistake.calls);
    calls.dedup_by_key(|call| call.routine.file.name().to_owned());
    calls.into_iter().take(MOST_FILES).find_map(|call| {
        let program = resolve::compile(&call.routine.file).ok()?;
        let analysis = Analysis::new(&program, mistake.project);
        let mut search = Makings { analysis: &analysis, found: Vec::new() };
        search.visit_block(&program.module.body);
        let suspects = Vec::from_iter(search.found.into_iter().filter_map(|(call, arguments)| blame(call, arguments)));
        // Among several, the one on the line that gave the acting variable its value.
        let outline = &analysis.outline;
        let made_at = super::origin::uses_at(outline, &call.location())
            .find_map(|used| super::origin::latest(outline, used))
            .map(|binding| program.file.line(binding.span.start));
        let own = suspects.iter().find(|span| Some(program.file.line(span.start)) == made_at);
        own.or(suspects.first().filter(|_| suspects.len() == 1)).map(|&span| outline.at(span))
    })
}

/// The calls whose arguments go straight to `Painter.__init__`.
struct Makings<'a, 'ast> {
    analysis: &'a Analysis<'a>,
    found: Vec<(Span, &'ast [Argument])>,
}

impl<'ast> Walker<'ast> for Makings<'_, 'ast> {
    fn visit_expr(&mut self, expr: &'ast Expr) {
        if let ExprKind::Call(callee, arguments) = &expr.kind {
            let makes_painter = match (self.analysis.thing(callee), &callee.kind) {
                (Some(Thing::Class(class)), _) => class.is_made_as_painter(),
                (_, ExprKind::Attribute(owner, method)) => {
                    method.name == "__init__" && matches!(owner.kind, ExprKind::Call(..))
                }
                _ => false,
            };
            self.found.extend(makes_painter.then_some((expr.span, arguments.as_slice())));
        }
        walk_expr(self, expr);
    }
}
