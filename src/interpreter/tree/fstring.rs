//! f-strings, and the uses of `%` that CPython turns into them.

use compact_str::CompactString;

use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::format::escape_non_ascii;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{self, Conversion, ExprKind, FStringPart};

/// A longer text must first be shown to fit in memory.
const SHORT_FIELD: usize = 64;

struct FString(Box<[Part]>);

enum Part {
    Text(CompactString),
    Field { value: Expr, conversion: Option<Conversion>, spec: FString, span: Span },
}

impl FString {
    fn write(&self, vm: &mut Vm, frame: &mut Frame, out: &mut CompactString) -> Eval<()> {
        for part in &self.0 {
            match part {
                Part::Text(text) => out.push_str(text),
                Part::Field { value, conversion: None, spec, span } if spec.0.is_empty() => {
                    let value = value.eval(vm, frame)?;
                    match &value {
                        Value::Str(text) if text.len() <= SHORT_FIELD => {
                            out.push_str(text);
                            value.discard();
                            continue;
                        }
                        _ if value.own_class().is_none() => vm.write_str(out, &value).map(|()| value.discard()),
                        _ => write_field(vm, out, value, None, ""),
                    }
                    .at(vm, *span)?;
                }
                Part::Field { value, conversion, spec, span } => {
                    let (value, mut spec_text) = (value.value(vm, frame)?, CompactString::default());
                    let spec = match &*spec.0 {
                        [Part::Text(fixed)] => fixed,
                        _ => spec.write(vm, frame, &mut spec_text).map(|()| &spec_text)?,
                    };
                    write_field(vm, out, value, *conversion, spec).at(vm, *span)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn write_field(
    vm: &mut Vm,
    out: &mut CompactString,
    value: Value,
    conversion: Option<Conversion>,
    spec: &str,
) -> Result<()> {
    let value = match conversion {
        None => value,
        Some(Conversion::Str) if spec.is_empty() => return vm.write_str(out, &Held::new([value])[0]),
        Some(Conversion::Str) => Value::Str(vm.str(&value)?),
        Some(Conversion::Repr) => vm.repr(&value)?.into(),
        Some(Conversion::Ascii) => escape_non_ascii(&vm.repr(&value)?).into(),
    };
    if spec.is_empty() && value.own_class().is_none() {
        return vm.write_str(out, &value);
    }
    let formatted = vm.format(&value, spec)?;
    vm.append(out, &formatted)
}

impl Node for FString {
    fn eval(&self, vm: &mut Vm, frame: &mut Frame) -> Eval<Value> {
        let mut text = CompactString::default();
        self.write(vm, frame, &mut text)?;
        Ok(text.into())
    }
}

/// Reads what follows a `%`, if it is `s`, `r` or `a` with at most short numbers. Gives that and the f-string's spec.
fn text_field(rest: &mut &str) -> Option<(Conversion, String)> {
    let mut take = |signs: &str| {
        let taken;
        (taken, *rest) = rest.split_at(rest.len() - rest.trim_start_matches(|sign| signs.contains(sign)).len());
        taken
    };
    let [flags, width, dot, precision] = ["-+ #0", "0123456789", ".", "0123456789"].map(&mut take);
    let letters = [('s', Conversion::Str), ('r', Conversion::Repr), ('a', Conversion::Ascii)];
    let (_, conversion) = letters.into_iter().find(|(letter, _)| rest.starts_with(*letter))?;
    *rest = &rest[1..];
    let align = if flags.contains('-') || width.is_empty() { "" } else { ">" };
    let precision = if dot.is_empty() || !precision.is_empty() { precision } else { "0" };
    (width.len() < 3 && dot.len() < 2 && precision.len() < 3)
        .then(|| (conversion, [align, width, dot, precision].concat()))
}

impl Lowerer<'_> {
    /// `"%s %s" % (stack, stack.pop())` shows each value before the next is worked out.
    pub(super) fn percent_as_f_string(&mut self, template: &ast::Expr, values: &ast::Expr) -> Option<Expr> {
        let (ExprKind::Str(template), ExprKind::Tuple(values)) = (&template.kind, &values.kind) else { return None };
        let (mut rest, mut text, mut fields) = (template.as_str(), CompactString::default(), Vec::new());
        while let Some((before, after)) = rest.split_once('%') {
            text += before;
            rest = after.strip_prefix('%').unwrap_or(after);
            if after.starts_with('%') {
                text.push('%');
            } else {
                fields.push((std::mem::take(&mut text), text_field(&mut rest)?));
            }
        }
        if fields.len() != values.len() || values.iter().any(|value| matches!(value.kind, ExprKind::Starred(_))) {
            return None;
        }
        let mut parts = Vec::new();
        for ((text, (conversion, spec)), value) in fields.into_iter().zip(values) {
            let spec = FString([Part::Text(spec.into())].into());
            let field = Part::Field { value: self.expr(value), conversion: Some(conversion), spec, span: value.span };
            parts.extend([Part::Text(text), field]);
        }
        parts.push(Part::Text(text + rest));
        Some(Expr::node(FString(parts.into())))
    }

    pub(super) fn f_string(&mut self, parts: &[FStringPart]) -> Expr {
        Expr::node(self.parts(parts))
    }

    fn parts(&mut self, parts: &[FStringPart]) -> FString {
        let parts = parts.iter().map(|part| match part {
            FStringPart::Text(text, _) => Part::Text(text.into()),
            FStringPart::Field { value, conversion, spec, .. } => Part::Field {
                value: self.expr(value),
                conversion: *conversion,
                spec: self.parts(spec),
                span: value.span,
            },
        });
        FString(parts.collect())
    }
}
