//! The small slips that students make, each as one change to the solution's text.

use std::sync::Arc;

use super::finding::HoleKind::{self, Condition, LineDropped, LineMoved, OffByOne, Operator, WhileAsIf};
use super::suspect::{Change, Suspect};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Argument, BinaryOp, CompareOp, Expr, ExprKind, Module, Stmt, StmtKind, UnaryOp};
use crate::syntax::visit::{Walker, walk_expr, walk_stmt};
use crate::world::{Color, Direction};

/// A loop that is longer than this is not rewritten for each of its lines.
const MAX_MOVED_LINES: usize = 12;

pub(super) fn in_file(path: &str, file: &Arc<SourceFile>, module: &Module) -> Vec<Suspect> {
    let mut slips = Slips { path, file, found: Vec::new() };
    slips.visit_block(&module.body);
    slips.found
}

struct Slips<'a> {
    path: &'a str,
    file: &'a Arc<SourceFile>,
    found: Vec<Suspect>,
}

impl<'a> Slips<'a> {
    fn add(&mut self, kind: HoleKind, message: &str, span: Span, text: impl Into<String>) {
        let change = Change::Edit { path: self.path.into(), file: self.file.clone(), span, text: text.into() };
        self.found.push(Suspect { kind, message: message.into(), change });
    }

    fn text(&self, span: Span) -> &'a str {
        self.file.slice(span)
    }

    /// The whole lines that a statement has to itself, and the margin before it.
    fn lines(&self, stmt: &Stmt) -> Option<(Span, &'a str)> {
        let [first, last] = [stmt.span.start, stmt.span.end].map(|at| self.file.line_span(self.file.line(at)));
        let (start, end) = (first?.start, last?.end);
        let (margin, rest) =
            (self.text(Span { start, end: stmt.span.start }), self.text(Span { start: stmt.span.end, end }));
        let end = (end + 1).min(self.file.text().len() as u32);
        (margin.trim().is_empty() && !rest.trim_start().starts_with(';')).then_some((Span { start, end }, margin))
    }

    fn drop_line(&mut self, stmt: &Stmt, is_alone: bool) {
        let message = match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Str(_), .. }) => return,
            StmtKind::Expr(_) | StmtKind::Assign { .. } | StmtKind::AugAssign { .. } => "A line is left out",
            StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue => "A line is left out",
            StmtKind::If { .. } => "An `if` is left out, with all that is in it",
            StmtKind::While { .. } | StmtKind::For { .. } => "A loop is left out",
            _ => return,
        };
        match self.lines(stmt).filter(|_| !is_alone) {
            Some((lines, _)) => self.add(LineDropped, message, lines, ""),
            None => self.add(LineDropped, message, stmt.span, "pass"),
        }
    }

    /// Each statement of `body` goes after `outer`, and the first also goes before it.
    fn move_lines(&mut self, outer: &Stmt, body: &[Stmt], message: &str) {
        let Some((whole, margin)) = self.lines(outer).filter(|_| (2..=MAX_MOVED_LINES).contains(&body.len())) else {
            return;
        };
        for (index, stmt) in body.iter().enumerate() {
            let Some((lines, inner_margin)) = self.lines(stmt) else { continue };
            let outdent = |line: &str| format!("{margin}{}\n", line.strip_prefix(inner_margin).unwrap_or(line));
            let moved: String = self.text(lines).lines().map(outdent).collect();
            let rest = [Span { end: lines.start, ..whole }, Span { start: lines.end, ..whole }].map(|it| self.text(it));
            let rest = rest.concat().trim_end().to_owned() + "\n";
            self.add(LineMoved, message, whole, format!("{rest}{moved}"));
            if index == 0 {
                self.add(LineMoved, message, whole, moved + &rest);
            }
        }
    }

    fn negate(&mut self, condition: &Expr) {
        let text = match &condition.kind {
            ExprKind::Bool(_) => return,
            ExprKind::Unary(UnaryOp::Not, operand) => self.text(operand.span).to_owned(),
            ExprKind::Call(..) | ExprKind::Name(_) => format!("not {}", self.text(condition.span)),
            _ => format!("not ({})", self.text(condition.span)),
        };
        self.add(Condition, "A condition is turned round", condition.span, text);
    }

    /// Replaces the operator that stands between two operands.
    fn swap(&mut self, kind: HoleKind, [left, right]: [&Expr; 2], old: &str, new: &str) {
        let Some(at) = self.text(Span { start: left.span.end, end: right.span.start }).find(old) else { return };
        let start = left.span.end as usize + at;
        self.add(kind, &format!("`{old}` is written as `{new}`"), Span::new(start, start + old.len()), new);
    }

    fn join_otherwise(&mut self, expr: &Expr, operands: &[Expr], old: &str, new: &str) {
        operands.array_windows().for_each(|[left, right]| self.swap(Condition, [left, right], old, new));
        for operand in operands {
            self.add(Condition, "Part of a condition is left out", expr.span, self.text(operand.span));
        }
    }

    fn call(&mut self, expr: &Expr, callee: &Expr, name: &str) {
        let at_name = Span { start: callee.span.end.saturating_sub(name.len() as u32), ..callee.span };
        let call = self.text(expr.span);
        match (name, name.strip_prefix("is_facing_").and_then(Direction::parse)) {
            ("turn_left" | "turn_right", _) => {
                self.add(HoleKind::Direction, "It turns the other way", expr.span, [call; 3].join("; "))
            }
            (_, Some(way)) => {
                let opposite = format!("is_facing_{}", way.left().left());
                self.add(HoleKind::Direction, "A direction is changed", at_name, opposite);
            }
            _ => {}
        }
    }

    fn word(&mut self, span: Span, word: &str) {
        if let Some(way) = Direction::parse(word) {
            for other in [way.left(), way.left().left()] {
                self.add(HoleKind::Direction, "A direction is changed", span, format!("\"{other}\""));
            }
        } else if let Some(color) = Color::parse(word) {
            let other = if color.rgb() == [0, 0, 255] { "\"red\"" } else { "\"blue\"" };
            self.add(HoleKind::Color, "A color is changed", span, other);
        }
    }
}

impl Walker<'_> for Slips<'_> {
    fn visit_block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.drop_line(stmt, block.len() == 1);
            self.visit_stmt(stmt);
        }
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::While { condition, body, .. } => {
                let keyword = Span { end: stmt.span.start + "while".len() as u32, ..stmt.span };
                self.add(WhileAsIf, "`while` is written as `if`", keyword, "if");
                self.negate(condition);
                self.move_lines(stmt, body, "A line is moved out of its loop");
            }
            StmtKind::For { body, .. } => self.move_lines(stmt, body, "A line is moved out of its loop"),
            StmtKind::If { branches, .. } => {
                for (condition, body) in branches {
                    self.negate(condition);
                    self.add(Condition, "A condition is never checked", condition.span, "True");
                    self.move_lines(stmt, body, "A line is moved out of its `if`");
                }
            }
            StmtKind::AugAssign { target, op: BinaryOp::Add, value } => self.swap(Operator, [target, value], "+=", "="),
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Int(value) => {
                for other in [value - 1, value.saturating_add(1)] {
                    self.add(OffByOne, "A number is off by one", expr.span, other.to_string());
                }
            }
            ExprKind::Bool(truth) => {
                self.add(Condition, "A condition is turned round", expr.span, if *truth { "False" } else { "True" });
            }
            ExprKind::Str(word) => self.word(expr.span, word),
            ExprKind::And(operands) => self.join_otherwise(expr, operands, "and", "or"),
            ExprKind::Or(operands) => self.join_otherwise(expr, operands, "or", "and"),
            ExprKind::Compare(first, links) => {
                let lefts = [&**first].into_iter().chain(links.iter().map(|(_, operand)| operand));
                for (left, (op, right)) in lefts.zip(links) {
                    near_comparison(*op)
                        .into_iter()
                        .for_each(|(old, new)| self.swap(Condition, [left, right], old, new));
                }
            }
            ExprKind::Binary(left, op, right) => {
                near_operator(*op).into_iter().for_each(|(old, new)| self.swap(Operator, [left, right], old, new));
            }
            ExprKind::Call(callee, arguments) if let Some(name) = callee.last_name() => {
                self.call(expr, callee, name);
                self.visit_expr(callee);
                let others = arguments.iter().enumerate().filter(|(index, it)| !is_paint_supply(name, *index, it));
                return self.visit_exprs(others.map(|(_, argument)| argument.value()));
            }
            _ => {}
        }
        walk_expr(self, expr);
    }
}

/// How much paint a painter carries is each student's own choice.
fn is_paint_supply(callee: &str, index: usize, argument: &Argument) -> bool {
    match argument {
        Argument::Keyword(name, _) => name.name == "paint",
        _ => callee == "set_paint" || (callee.ends_with("Painter") && index == 3),
    }
}

fn near_comparison(op: CompareOp) -> Option<(&'static str, &'static str)> {
    match op {
        CompareOp::Less => Some(("<", "<=")),
        CompareOp::LessOrEqual => Some(("<=", "<")),
        CompareOp::Greater => Some((">", ">=")),
        CompareOp::GreaterOrEqual => Some((">=", ">")),
        CompareOp::Equal => Some(("==", "!=")),
        CompareOp::NotEqual => Some(("!=", "==")),
        _ => None,
    }
}

fn near_operator(op: BinaryOp) -> Option<(&'static str, &'static str)> {
    match op {
        BinaryOp::Add => Some(("+", "-")),
        BinaryOp::Subtract => Some(("-", "+")),
        BinaryOp::Multiply => Some(("*", "+")),
        BinaryOp::Divide => Some(("/", "//")),
        BinaryOp::FloorDivide => Some(("//", "/")),
        BinaryOp::Modulo => Some(("%", "//")),
        BinaryOp::Power => Some(("**", "*")),
        _ => None,
    }
}
