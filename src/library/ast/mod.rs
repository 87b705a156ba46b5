//! `ast`: our own syntax tree, shown as Python's nodes. The node classes and the functions on them are in Python.

mod expression;
mod pattern;
mod signature;
mod statement;
mod view;

use view::View;

use crate::interpreter::prelude::*;
use crate::source::SourceFile;
use crate::{resolve, syntax};

pub(super) static MODULE: NativeModule = NativeModule {
    name: "ast",
    functions: &[&[builtin("_parse(source, filename, is_expression, classes, /)", parse)]],
    lacks: "AugLoad AugStore ExtSlice Index NodeTransformer Param PyCF_ALLOW_TOP_LEVEL_AWAIT PyCF_ONLY_AST \
            PyCF_OPTIMIZED_AST PyCF_TYPE_COMMENTS Suite copy_location fix_missing_locations increment_lineno main \
            slice unparse",
    protected: true,
    python: include_str!("ast.py"),
    ..NativeModule::EMPTY
};

fn parse(vm: &mut Vm, args: &Args) -> Result<Value> {
    let file = SourceFile::new(args.str(1)?.as_str(), args.str(0)?.as_str());
    vm.reserve_for_parsing(&file)?;
    let is_expression = vm.truth(&args[2])?;
    let mut view = View::new(vm, &file, args.dict(3)?);
    if is_expression {
        let expr = syntax::parse_expression(&file)?;
        resolve::check_form(&file, &[], Some(&expr))?;
        let body = view.expr(&expr)?;
        view.part("Expression", [body])
    } else {
        let module = syntax::parse(&file)?;
        resolve::check_form(&file, &module.body, None)?;
        let body = view.block(&module.body)?;
        view.part("Module", [body, Value::list(Vec::new())])
    }
}
