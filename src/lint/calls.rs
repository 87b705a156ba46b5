//! Finds unknown painter methods, and painter calls whose arguments cannot work.

use super::{FindingCode, Findings};
use crate::advice;
use crate::analysis::outline::Meaning;
use crate::analysis::painter::{self, Method};
use crate::analysis::{Analysis, Class, Thing};
use crate::english::spelling;
use crate::resolve::ScopeKind;
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::ast::{Argument, Expr, ExprKind, Ident, Module};
use crate::syntax::visit::{Walker, walk_expr};
use crate::world::{Color, Direction, ExceptionKey};

pub(super) fn check(analysis: &Analysis, module: &Module, findings: &mut Findings) {
    Calls { analysis, findings }.visit_block(&module.body);
}

struct Calls<'a> {
    analysis: &'a Analysis<'a>,
    findings: &'a mut Findings,
}

impl Calls<'_> {
    fn report(&mut self, code: FindingCode, title: &str, span: Span, message: String, help: String) {
        if !self.analysis.outline.expects(title, span) {
            let diagnostic = Diagnostic::error(title, message).label(self.analysis.outline.at(span), "").help(help);
            self.findings.add(code, diagnostic);
        }
    }

    fn report_call(&mut self, span: Span, message: String, help: String) {
        self.report(FindingCode::WrongArguments, "TypeError", span, message, help);
    }

    fn check_attribute(&mut self, owner: &Expr, Ident { name, span }: &Ident) {
        if !self.findings.has_room(FindingCode::UnknownAttribute, Severity::Error) {
            return;
        }
        let (subject, help) = match self.analysis.thing(owner) {
            Some(Thing::Module(module)) if self.analysis.lacks(&module, name) => {
                (format!("module '{module}'"), advice::for_member(&module, name, &self.analysis.members(&module)))
            }
            Some(Thing::Instance(class)) if class.is_painter && self.lacks(&class, owner, name) => {
                let own = class.bodies.iter().flat_map(|(outline, body)| outline.names(*body));
                let known: Vec<&str> = own.chain(painter::method_names()).collect();
                (format!("'{}' object", class.name()), self.painter_help(name, &known))
            }
            None => return self.check_possible_painter(owner, name, *span),
            _ => return,
        };
        self.report(
            FindingCode::UnknownAttribute,
            "AttributeError",
            *span,
            format!("{subject} has no attribute '{name}'"),
            help,
        );
    }

    fn painter_help(&self, name: &str, known: &[&str]) -> String {
        let own = advice::function_as_method(self.analysis, name);
        own.map_or_else(|| advice::for_painter_attribute(name, known), |advice| advice.help)
    }

    /// A parameter's class is unknown, so a near miss of a painter's method on it is only a warning.
    fn check_possible_painter(&mut self, owner: &Expr, name: &str, span: Span) {
        if !self.findings.has_room(FindingCode::UnknownAttribute, Severity::Warning) {
            return;
        }
        let outline = &self.analysis.outline;
        let is_like_painter = matches!(&owner.kind, ExprKind::Name(owner) if outline.painter_like.contains(owner));
        if !is_like_painter || !outline.imports_painter() || painter::method(name).is_some() {
            return;
        }
        let is_near_miss = name == "turn_right" || spelling::closest(name, painter::method_names()).is_some();
        let may_exist = || self.is_in_some_class(name) || self.analysis.may_set_attribute(name);
        if is_near_miss && !may_exist() && !outline.expects("AttributeError", span) {
            let help = self.painter_help(name, &painter::method_names().collect::<Vec<_>>());
            let warning = Diagnostic::warning(format!("a painter has no method `{name}`"));
            self.findings.add(FindingCode::UnknownAttribute, warning.label(outline.at(span), "").help(help));
        }
    }

    fn is_in_some_class(&self, name: &str) -> bool {
        let mut classes = self.analysis.related().iter().flat_map(|outline| outline.bodies_of_kind(ScopeKind::Class));
        classes.any(|class| class.bindings.contains_key(name))
    }

    fn lacks(&self, class: &Class, owner: &Expr, name: &str) -> bool {
        let is_built_in = painter::method(name).is_some() || painter::has_attribute(name) || name.starts_with('_');
        let may_have_it = is_built_in || class.own(name).is_some() || self.analysis.may_set_attribute(name);
        // `self` may belong to a subclass, which may have the method.
        !(may_have_it || self.is_receiver(owner) && self.is_in_some_class(name))
    }

    fn is_receiver(&self, owner: &Expr) -> bool {
        let outline = &self.analysis.outline;
        let found = outline.uses.get(&owner.span.start).and_then(|used| outline.look_up(used.scope, &used.name));
        found.is_some_and(|(_, bindings)| matches!(bindings[0].meaning, Meaning::Receiver { .. }))
    }

    fn check_call(&mut self, call: Span, callee: &Expr, arguments: &[Argument]) {
        match (self.analysis.thing(callee), &callee.kind) {
            (Some(Thing::PainterMethod(method)), _) => self.check_arguments(call, &method, arguments),
            (Some(Thing::Class(class)), _) if class.is_made_as_painter() => {
                self.check_arguments(call, &painter::constructor(), arguments);
            }
            (None, ExprKind::Attribute(owner, method)) if painter::method(&method.name).is_some() => {
                let passes_painter =
                    |first: &Argument| !matches!(first.value().kind, ExprKind::Str(_) | ExprKind::Int(_));
                if let Some(Thing::Class(class)) = self.analysis.thing(owner)
                    && class.is_painter
                    && class.own(&method.name).is_none()
                    && !arguments.first().is_some_and(passes_painter)
                {
                    let message = format!("`{}` is called on the class, not on a painter", method.name);
                    self.report_call(call, message, advice::for_uncalled_class(class.name()));
                }
            }
            _ => {}
        }
    }

    fn check_arguments(&mut self, call: Span, method: &Method, arguments: &[Argument]) {
        let is_spread = |argument: &Argument| matches!(argument, Argument::Spread(_) | Argument::KeywordSpread(_));
        let is_red_green_blue = method.name == "paint" && arguments.len() == 3;
        if is_red_green_blue || arguments.iter().any(is_spread) {
            return;
        }
        let mut given = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let parameter = match argument {
                Argument::Keyword(Ident { name, span }, _) if !method.parameters.contains(name) => {
                    let message = format!("`{}` has no parameter called `{name}`", method.name);
                    let help = advice::for_keyword(name, &method.parameters);
                    return self.report_call(*span, message, help);
                }
                Argument::Keyword(keyword, _) => keyword.name.as_str(),
                _ if position < method.parameters.len() => &method.parameters[position],
                _ => return self.report_count(call, method, arguments.len()),
            };
            if given.contains(&parameter) {
                let message = format!("`{}` is given `{parameter}` twice", method.name);
                return self.report_call(call, message, "Remove one of them.".to_owned());
            }
            given.push(parameter);
            self.check_literal(parameter, argument.value());
        }
        if given.len() < method.required {
            self.report_count(call, method, given.len());
        }
    }

    fn report_count(&mut self, call: Span, method: &Method, given: usize) {
        let takes = match (method.required, method.parameters.len()) {
            (_, 0) => "no arguments".to_owned(),
            (1, 1) => "1 argument".to_owned(),
            (_, 1) => "at most 1 argument".to_owned(),
            (_, most) => format!("at most {most} arguments"),
        };
        let message = format!("`{}` takes {takes}, but is given {given}", method.name);
        self.report_call(call, message, advice::for_painter_call(method.name).unwrap_or_default());
    }

    fn check_literal(&mut self, parameter: &str, value: &Expr) {
        let ExprKind::Str(text) = &value.kind else { return };
        let written = self.analysis.outline.file.slice(value.span);
        let has_room = |code| self.findings.has_room(code, Severity::Error);
        match (parameter, Color::parse(text)) {
            ("direction", _) if Direction::parse(text).is_none() && has_room(FindingCode::InvalidDirection) => {
                let (key, message) = (ExceptionKey::InvalidDirection, format!("{written} is not a direction"));
                self.report(FindingCode::InvalidDirection, key.name(), value.span, message, Direction::advice(text));
            }
            ("color", None) if has_room(FindingCode::InvalidColor) => {
                let (key, message) = (ExceptionKey::InvalidColor, format!("{written} is not a color"));
                self.report(FindingCode::InvalidColor, key.name(), value.span, message, Color::advice(text));
            }
            ("color", Some(color)) => {
                if let Some((problem, help)) = color.python_lab_warning() {
                    let warning = Diagnostic::warning(problem).label(self.analysis.outline.at(value.span), "");
                    self.findings.add(FindingCode::PythonLabColor, warning.help(help));
                }
            }
            _ => {}
        }
    }
}

impl<'ast> Walker<'ast> for Calls<'_> {
    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            ExprKind::Attribute(owner, attribute) => self.check_attribute(owner, attribute),
            ExprKind::Call(callee, arguments) => self.check_call(expr.span, callee, arguments),
            _ => {}
        }
        walk_expr(self, expr);
    }
}
