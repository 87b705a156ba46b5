//! Builds the tree for one program: sends each piece of the AST to the file that knows it.

use std::mem::{Discriminant, discriminant};
use std::rc::Rc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::{Block, Condition, Expr, Stmt};
use crate::interpreter::prelude::*;
use crate::interpreter::rights::Rights;
use crate::resolve::{ResolvedFile, ScopeId};
use crate::syntax::ast::{self, ExprKind, StmtKind};

/// Straight-line code counts no steps, so a long block looks at the clock this often.
const STATEMENTS_BETWEEN_CHECKS: usize = 32;

/// What tells constants apart for `is`.
type Identity = (Discriminant<Value>, u64);

fn identity(constant: &Value) -> Identity {
    let word = match constant {
        Value::Int(int) => int.cast_unsigned(),
        Value::Float(float) => float.get().to_bits(),
        _ => constant.address() as u64,
    };
    (discriminant(constant), word)
}

pub(in crate::interpreter) struct Lowerer<'a> {
    pub(super) vm: &'a mut Vm,
    pub(super) program: &'a ResolvedFile,
    pub(super) globals: &'a Globals,
    /// What `exec` or `eval` puts in front of the globals.
    pub(super) locals: Option<&'a Rc<Dict>>,
    pub(super) rights: Rights,
    pub(super) evaluates_annotations: bool,
    pub(super) context: Context,
    /// Equal constant tuples or sets in a file are one object, as in CPython.
    collections: FxHashMap<Vec<Identity>, Value>,
}

/// The function, class body or module that is being built.
pub(super) struct Context {
    pub scope: ScopeId,
    pub routine: Rc<Routine>,
    /// What comes before a name defined here in its `__qualname__`.
    pub prefix: CompactString,
    pub watch: Option<Rc<super::trace::Watch>>,
}

impl<'a> Lowerer<'a> {
    /// The program's top-level code, as a function without parameters.
    pub fn lower(
        vm: &'a mut Vm,
        program: &'a ResolvedFile,
        globals: &'a Globals,
        locals: Option<&'a Rc<Dict>>,
        trusted: bool,
    ) -> Rc<Function> {
        let routine =
            Rc::new(Routine { name: "<module>".into(), file: program.file.clone(), span: Default::default() });
        let context = Context { scope: ScopeId::MODULE, routine, prefix: "".into(), watch: None };
        let evaluates_annotations = program.evaluates_annotations();
        let rights = match trusted {
            _ if !vm.host.is_guarding() => Rights::Unguarded,
            _ if program.file.is_library() => Rights::Library,
            true => Rights::Teacher,
            false => Rights::Student,
        };
        let mut lowerer = Self {
            vm,
            program,
            globals,
            locals,
            rights,
            evaluates_annotations,
            context,
            collections: FxHashMap::default(),
        };
        let body = lowerer.namespace_body(&program.module.body);
        let code = lowerer.code("<module>".into(), Vec::new(), Value::None, body);
        Function::new(Rc::new(code), Box::default(), Box::default(), Box::default())
    }

    pub(super) fn block(&mut self, statements: &[ast::Stmt]) -> Block {
        let mut block = Vec::<Stmt>::with_capacity(statements.len());
        for (position, statement) in statements.iter().enumerate() {
            if position % STATEMENTS_BETWEEN_CHECKS == STATEMENTS_BETWEEN_CHECKS - 1 {
                block.push(Stmt::of(super::CheckTime(statement.span)));
            }
            block.extend(self.tally_point(statement.span));
            match &statement.kind {
                StmtKind::Expr(ast::Expr { kind: ExprKind::Str(_), .. }) => continue,
                // A `while` is traced at each test instead.
                StmtKind::While { .. } => {}
                _ => block.extend(self.trace_point(statement.span)),
            }
            self.statement(statement, &mut block);
            block.extend(self.closing_after(statement));
        }
        Block(block.into())
    }

    pub(super) fn statement(&mut self, statement: &ast::Stmt, block: &mut Vec<Stmt>) {
        let span = statement.span;
        let lowered = match &statement.kind {
            StmtKind::Pass | StmtKind::Global(_) | StmtKind::Nonlocal(_) => return,
            StmtKind::Expr(expr) => self.evaluate(expr),
            StmtKind::Assign { targets, value } => self.assign(targets, value),
            StmtKind::AugAssign { target, op, value } => self.update(target, *op, value, span),
            StmtKind::AnnAssign { target, annotation, value } => {
                return self.annotated_assign(target, annotation, value.as_ref(), span, block);
            }
            StmtKind::Delete(targets) => return block.extend(targets.iter().map(|target| self.delete(target))),
            StmtKind::If { branches, otherwise } => self.branch(branches, otherwise),
            StmtKind::While { condition, body, otherwise } => self.while_loop(condition, body, otherwise, span),
            StmtKind::For { target, iterable, body, otherwise } => {
                self.for_loop(target, iterable, body, otherwise, span)
            }
            StmtKind::Break => Stmt::of(super::branch::Break),
            StmtKind::Continue => Stmt::of(super::branch::Continue),
            StmtKind::Return(value) => self.return_statement(value.as_ref()),
            StmtKind::Function(function) => self.function_statement(function, span),
            StmtKind::Class(class) => self.class_statement(class, span),
            StmtKind::TypeAlias(alias) => self.type_alias(alias),
            StmtKind::Import(aliases) => return block.extend(aliases.iter().map(|alias| self.import(alias))),
            StmtKind::ImportFrom { module, level, names } => self.import_from(module, *level, names.as_deref(), span),
            StmtKind::Assert { condition, message } => self.assert(condition, message.as_deref(), span),
            StmtKind::Raise { exception, cause } => self.raise(exception.as_ref(), cause.as_deref(), span),
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.try_statement(body, handlers, otherwise, finally)
            }
            StmtKind::With { items, body } => self.with(items, body),
            StmtKind::Match { subject, cases } => self.match_statement(subject, cases),
        };
        block.push(lowered);
    }

    pub(super) fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let span = expr.span;
        match &expr.kind {
            ExprKind::None => Expr::Constant(Value::None),
            ExprKind::Ellipsis => Expr::Constant(Value::Ellipsis),
            ExprKind::Bool(truth) => Expr::Constant((*truth).into()),
            ExprKind::Int(int) => Expr::Constant((*int).into()),
            ExprKind::BigInt(big) => Expr::Constant((**big).clone().into()),
            ExprKind::Float(float) => Expr::Constant((*float).into()),
            ExprKind::Str(text) => Expr::Constant(Value::Str(self.literal(text))),
            ExprKind::Bytes(bytes) => Expr::Constant(Value::bytes(bytes.clone())),
            ExprKind::FString(parts) => self.f_string(parts),
            ExprKind::Name(name) => self.name(name, span),
            ExprKind::Tuple(items) => self.tuple(items),
            ExprKind::List(items) => self.list(items),
            ExprKind::Set(items) => self.set(items, span),
            ExprKind::Dict(entries) => self.dict(entries),
            // The collection around it sees to the star.
            ExprKind::Starred(inner) => self.expr(inner),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ExprKind::Binary(left, op, right) => self.binary(left, *op, right, span),
            ExprKind::And(operands) => self.short_circuit::<false>(operands),
            ExprKind::Or(operands) => self.short_circuit::<true>(operands),
            ExprKind::Compare(first, links) => self.compare(first, links, span),
            ExprKind::Conditional { condition, then, otherwise } => self.conditional(condition, then, otherwise),
            ExprKind::Lambda { parameters, body } => self.lambda(parameters, body, span),
            ExprKind::Walrus(name, value) => self.walrus(name, value),
            ExprKind::Yield(_) | ExprKind::YieldFrom(_) => unreachable!("a generator's steps have taken its place"),
            ExprKind::Call(callee, arguments) => {
                let call = self.call(callee, arguments, span);
                self.closing_after_call(call, span)
            }
            ExprKind::Attribute(owner, name) => self.attribute(owner, name).into_expr(),
            ExprKind::Subscript(container, key) => self.subscript(container, key, span),
            ExprKind::Slice { start, stop, step } => self.slice_object([start, stop, step]),
        }
    }

    pub(super) fn condition(&mut self, expr: &ast::Expr) -> Condition {
        let (tested, is_negated) = match &expr.kind {
            ExprKind::Unary(ast::UnaryOp::Not, operand) => (&**operand, true),
            _ => (expr, false),
        };
        Condition { node: self.expr(tested).into_node(), span: tested.span, is_negated }
    }

    pub(super) fn literal(&mut self, text: &str) -> Rc<Str> {
        if text.len() == 1 {
            return self.vm.text(text);
        }
        self.vm.literals.entry(text.into()).or_insert_with(|| Str::new(text)).clone()
    }

    pub(super) fn constant_tuple(&mut self, items: Vec<Value>) -> Value {
        self.collections.entry(items.iter().map(identity).collect()).or_insert_with(|| Value::tuple(items)).clone()
    }

    /// The file's first set of these constants, whose order it then has.
    pub(super) fn first_equal_set(&mut self, set: Rc<Set>) -> Value {
        let mut key: Vec<_> = set.keys().map(|item| identity(&item)).collect();
        key.sort_by_key(|&(_, word)| word);
        // No tuple of constants has this item.
        key.push(identity(&Value::Unset));
        self.collections.entry(key).or_insert(Value::Set(set)).clone()
    }

    pub(super) fn mangle(&self, name: &str) -> CompactString {
        self.program.scopes.mangle(self.context.scope, name)
    }
}
