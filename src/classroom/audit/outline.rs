//! What the audit reads off one Python file: its loops and branches, and the values that it compares with.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::source::{SourceFile, Span};
use crate::syntax::ast::{CompareOp, Expr, ExprKind, Module, Stmt, StmtKind, UnaryOp};
use crate::syntax::visit::{Walker, walk_expr, walk_stmt};

pub(super) struct Outline {
    pub file: Arc<SourceFile>,
    pub loops: Vec<Loop>,
    /// The line of each `if` and `elif`, with the lines of its body.
    pub branches: Vec<(usize, RangeInclusive<usize>)>,
    pub functions: Vec<String>,
    /// The whole numbers and texts that something is compared with.
    pub numbers: Vec<i64>,
    pub texts: Vec<String>,
    /// The numbers at which an `if` divides the smaller from the larger.
    pub thresholds: Vec<i64>,
    /// Stretches of lines that were never reached.
    pub unreached: Vec<RangeInclusive<usize>>,
}

pub(super) struct Loop {
    /// From its first line to the last of its body.
    pub lines: RangeInclusive<usize>,
    pub kind: LoopKind,
}

#[derive(Clone, Copy)]
pub(super) enum LoopKind {
    /// With all that comes before its colon.
    While(Span),
    /// `range(n)`, with the place of an `n` that is worked out.
    Computed(Span),
    Fixed,
}

impl Outline {
    /// `reached` has the start of each statement that ran.
    pub fn of(file: &Arc<SourceFile>, module: &Module, reached: &FxHashSet<u32>) -> Self {
        let (loops, branches, functions, numbers, texts, thresholds, unreached) = Default::default();
        let outline = Self { file: file.clone(), loops, branches, functions, numbers, texts, thresholds, unreached };
        let mut reader = Reader { outline, reached, is_reached: true, is_in_while_header: false };
        reader.visit_block(&module.body);
        reader.outline
    }
}

/// A whole number as it is written, with its sign.
pub(super) fn number(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        ExprKind::Int(value) => Some(*value),
        ExprKind::Unary(UnaryOp::Negate, operand) => number(operand).map(|value| -value),
        _ => None,
    }
}

struct Reader<'a> {
    outline: Outline,
    reached: &'a FxHashSet<u32>,
    /// Whether the statement around the one being read ran.
    is_reached: bool,
    is_in_while_header: bool,
}

impl Reader<'_> {
    fn line(&self, offset: u32) -> usize {
        self.outline.file.line(offset)
    }

    fn lines(&self, block: &[Stmt]) -> RangeInclusive<usize> {
        let (first, last) = (block.first().map_or(0, |it| it.span.start), block.last().map_or(0, |it| it.span.end));
        self.line(first)..=self.line(last)
    }

    fn add_loop(&mut self, start: u32, body: &[Stmt], kind: LoopKind) {
        self.outline.loops.push(Loop { lines: self.line(start)..=*self.lines(body).end(), kind });
    }
}

impl Walker<'_> for Reader<'_> {
    fn visit_block(&mut self, block: &[Stmt]) {
        let outer = self.is_reached;
        let ran = block.iter().take_while(|stmt| self.reached.contains(&stmt.span.start)).count();
        if outer && block[ran..].iter().any(|stmt| !matches!(stmt.kind, StmtKind::Pass)) {
            self.outline.unreached.push(self.lines(&block[ran..]));
        }
        for (index, stmt) in block.iter().enumerate() {
            self.is_reached = index < ran;
            self.visit_stmt(stmt);
        }
        self.is_reached = outer;
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::While { condition, body, otherwise } => {
                let after = condition.span.end as usize;
                let colon = after + self.outline.file.text()[after..].find(':').unwrap_or(0);
                self.add_loop(condition.span.start, body, LoopKind::While(Span::new(stmt.span.start as usize, colon)));
                self.is_in_while_header = true;
                self.visit_expr(condition);
                self.is_in_while_header = false;
                self.visit_block(body);
                return self.visit_block(otherwise);
            }
            StmtKind::For { iterable, body, .. } => {
                let kind = match &iterable.kind {
                    ExprKind::Call(callee, arguments)
                        if let (Some("range"), [only]) = (callee.last_name(), &arguments[..])
                            && number(only.value()).is_none() =>
                    {
                        LoopKind::Computed(only.value().span)
                    }
                    _ => LoopKind::Fixed,
                };
                self.add_loop(stmt.span.start, body, kind);
            }
            StmtKind::If { branches, .. } => {
                for (index, (condition, body)) in branches.iter().enumerate() {
                    let start = if index == 0 { stmt.span.start } else { condition.span.start };
                    self.outline.branches.push((self.line(start), self.lines(body)));
                }
            }
            StmtKind::Function(function) => self.outline.functions.push(function.name.name.to_string()),
            _ => {}
        }
        walk_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if let ExprKind::Compare(first, links) = &expr.kind {
            use CompareOp::{Greater, GreaterOrEqual, Less, LessOrEqual};
            let orders = links.iter().any(|(op, _)| matches!(op, Less | LessOrEqual | Greater | GreaterOrEqual));
            for operand in links.iter().map(|(_, operand)| operand).chain([&**first]) {
                self.outline.numbers.extend(number(operand));
                self.outline.thresholds.extend(number(operand).filter(|_| orders && !self.is_in_while_header));
                if let ExprKind::Str(text) = &operand.kind {
                    self.outline.texts.push(text.clone());
                }
            }
        }
        walk_expr(self, expr);
    }
}
