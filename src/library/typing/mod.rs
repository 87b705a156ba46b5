//! `typing`: the names that annotations use. They check nothing about the values that a program passes.

mod classes;
mod hint;

use std::rc::Rc;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "typing",
    functions: &[FUNCTIONS],
    classes: &[
        &classes::GENERIC,
        &classes::NAMED_TUPLE,
        &classes::TYPE_VARIABLE,
        &classes::TEXT_IO,
        &classes::BINARY_IO,
    ],
    lacks: "Annotated AnyStr AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable \
            ByteString ChainMap Concatenate ContextManager Coroutine ForwardRef IO LiteralString MappingView Match \
            NewType NotRequired OrderedDict ParamSpec ParamSpecArgs ParamSpecKwargs Pattern Protocol Required \
            SupportsAbs SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound Text \
            TypeAliasType TypeGuard TypeVarTuple TypedDict Unpack assert_never assert_type clear_overloads \
            dataclass_transform get_args get_origin get_overloads get_type_hints is_typeddict no_type_check \
            no_type_check_decorator overload reveal_type runtime_checkable",
    setup: Some(setup),
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("def cast(typ, val)", |_, args| Ok(args[1].clone())),
    builtin("def final(f)", |_, args| Ok(args[0].clone())),
    builtin("def override(method, /)", |_, args| Ok(args[0].clone())),
];

fn setup(vm: &mut Vm, module: &Rc<Module>) -> Result<()> {
    module.set("TYPE_CHECKING", false);
    for (name, form) in hint::names() {
        module.set(name, hint::bare(vm, name, form));
    }
    Ok(())
}
