//! Groups a flat list of operands and operators by precedence, with pest's Pratt parser.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::children::Children;
use super::{Builder, Built};
use crate::lacking::LeftOut;
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, UnaryOp};
use crate::syntax::grammar::{Pair, Pairs, Rule};

/// From loosest to tightest.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(Op::postfix(Rule::conditional))
        .op(left(Rule::OR))
        .op(left(Rule::AND))
        .op(Op::prefix(Rule::NOT))
        .op(left(Rule::comparison))
        .op(left(Rule::bit_or))
        .op(left(Rule::bit_xor))
        .op(left(Rule::bit_and))
        .op(left(Rule::shift))
        .op(left(Rule::sum))
        .op(left(Rule::product))
        .op(Op::prefix(Rule::sign))
        .op(Op::infix(Rule::power, Assoc::Right))
        .op(Op::prefix(Rule::AWAIT))
        .op(Op::postfix(Rule::call) | Op::postfix(Rule::attribute) | Op::postfix(Rule::subscript))
});

struct Operand {
    expr: Expr,
    /// The span with any brackets around the expression.
    extent: Span,
}

impl Operand {
    fn new(kind: ExprKind, span: Span) -> Self {
        Self { expr: Expr { kind, span }, extent: span }
    }

    fn is_bracketed(&self) -> bool {
        self.extent != self.expr.span
    }
}

impl Builder<'_> {
    pub(super) fn operation(&self, pairs: Pairs) -> Built<Expr> {
        if pairs.len() == 1 {
            return self.expr(Children::from(pairs).required());
        }
        let operand = PRECEDENCE
            .map_primary(|pair| Ok(Operand { extent: self.span(&pair), expr: self.expr(pair)? }))
            .map_prefix(|operator, operand: Built<Operand>| self.prefix(&operator, operand?))
            .map_postfix(|operand, trailer| self.postfix(operand?, trailer))
            .map_infix(|left, operator, right| Ok(infix(left?, &operator, right?)))
            .parse(pairs)?;
        Ok(operand.expr)
    }

    fn prefix(&self, operator: &Pair, operand: Operand) -> Built<Operand> {
        let op = match operator.as_str() {
            "not" => UnaryOp::Not,
            "-" => UnaryOp::Negate,
            "+" => UnaryOp::Plus,
            "~" => UnaryOp::Invert,
            _ => return Err(self.left_out(self.span(operator), LeftOut::Await)),
        };
        Ok(Operand::new(ExprKind::Unary(op, Box::new(operand.expr)), self.span(operator).to(operand.extent)))
    }

    fn postfix(&self, operand: Operand, trailer: Pair) -> Built<Operand> {
        let span = operand.extent.to(self.span(&trailer));
        let value = Box::new(operand.expr);
        let kind = match trailer.as_rule() {
            Rule::call => ExprKind::Call(value, self.arguments(trailer)?),
            Rule::attribute => ExprKind::Attribute(value, Box::new(self.ident(&Children::of(trailer).required()))),
            Rule::subscript => ExprKind::Subscript(value, Box::new(self.index(trailer)?)),
            _ => {
                let mut children = Children::after_keyword(trailer);
                let condition = Box::new(self.expr(children.required())?);
                children.accept(Rule::ELSE);
                ExprKind::Conditional { condition, then: value, otherwise: Box::new(self.expr(children.required())?) }
            }
        };
        Ok(Operand::new(kind, span))
    }
}

fn infix(mut left: Operand, operator: &Pair, right: Operand) -> Operand {
    let span = left.extent.to(right.extent);
    let chains = !left.is_bracketed();
    match (operator.as_rule(), &mut left.expr.kind) {
        (Rule::AND, ExprKind::And(operands)) | (Rule::OR, ExprKind::Or(operands)) if chains => {
            operands.push(right.expr)
        }
        (Rule::comparison, ExprKind::Compare(_, links)) if chains => {
            links.push((compare_op(operator.as_str()), right.expr));
        }
        (rule, _) => {
            let (left, right) = (left.expr, right.expr);
            let kind = match rule {
                Rule::AND => ExprKind::And(vec![left, right]),
                Rule::OR => ExprKind::Or(vec![left, right]),
                Rule::comparison => ExprKind::Compare(Box::new(left), vec![(compare_op(operator.as_str()), right)]),
                _ => ExprKind::Binary(Box::new(left), binary_op(operator.as_str()), Box::new(right)),
            };
            return Operand::new(kind, span);
        }
    }
    Operand::new(left.expr.kind, span)
}

pub(super) fn binary_op(symbol: &str) -> BinaryOp {
    match symbol {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "@" => BinaryOp::MatrixMultiply,
        "/" => BinaryOp::Divide,
        "//" => BinaryOp::FloorDivide,
        "%" => BinaryOp::Modulo,
        "**" => BinaryOp::Power,
        "<<" => BinaryOp::ShiftLeft,
        ">>" => BinaryOp::ShiftRight,
        "&" => BinaryOp::BitAnd,
        "|" => BinaryOp::BitOr,
        "^" => BinaryOp::BitXor,
        _ => unreachable!("`{symbol}` is not a binary operator"),
    }
}

fn compare_op(symbol: &str) -> CompareOp {
    match symbol {
        "==" => CompareOp::Equal,
        "!=" => CompareOp::NotEqual,
        "<" => CompareOp::Less,
        "<=" => CompareOp::LessOrEqual,
        ">" => CompareOp::Greater,
        ">=" => CompareOp::GreaterOrEqual,
        "in" => CompareOp::In,
        "is" => CompareOp::Is,
        _ if symbol.starts_with("is") => CompareOp::IsNot,
        _ => CompareOp::NotIn,
    }
}
