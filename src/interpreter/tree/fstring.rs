//! f-strings.

use compact_str::CompactString;

use super::{At, Eval, Expr, Frame, Lowerer, Node};
use crate::interpreter::format::escape_non_ascii;
use crate::interpreter::prelude::*;
use crate::source::Span;
use crate::syntax::ast::{Conversion, FStringPart};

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

impl Lowerer<'_> {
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
