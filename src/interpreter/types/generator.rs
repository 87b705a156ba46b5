//! The methods and attributes of generators.

use std::rc::Rc;

use crate::interpreter::prelude::*;
use crate::interpreter::tree::Stage;

pub(crate) static GENERATOR: NativeType =
    NativeType { name: "generator", methods: &[METHODS], lacks: "__del__ gi_code gi_frame", ..NativeType::SEALED };

const METHODS: &[Builtin] = &[
    builtin("generator.__iter__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("generator.__next__(self, /)", |vm, args| generator(args)?.send(vm, Ok(Value::None))),
    builtin("generator.send(self, value, /)", |vm, args| generator(args)?.send(vm, Ok(args[1].clone()))),
    builtin("generator.throw(self, type, value=, traceback=, /)", throw),
    builtin("generator.close(self, /)", |vm, args| generator(args)?.close(vm)),
    builtin("@generator.__name__(self)", |_, args| Ok(generator(args)?.name().into())),
    builtin("@generator.__qualname__(self)", |_, args| Ok(generator(args)?.qualified_name().into())),
    builtin("@generator.gi_running(self)", |_, args| Ok((generator(args)?.stage() == Stage::Running).into())),
    builtin("@generator.gi_suspended(self)", |_, args| Ok((generator(args)?.stage() == Stage::Paused).into())),
    builtin("@generator.gi_yieldfrom(self)", |_, args| Ok(generator(args)?.delegate().into())),
];

fn generator<'a>(args: &'a Args) -> Result<&'a Rc<Generator>> {
    if let Value::Generator(generator) = &args[0] { Ok(generator) } else { Err(args.wrong_receiver()) }
}

fn throw(vm: &mut Vm, args: &Args) -> Result<Value> {
    let thrown = match (&args[1], args.some(2)) {
        (Value::Class(class), Some(value)) if class.derives_from(&exception::BASE_EXCEPTION) => match value {
            _ if vm.is_instance(value, &args[1])? => value.clone(),
            Value::Tuple(arguments) => vm.call(&args[1], arguments)?,
            _ => vm.call(&args[1], std::slice::from_ref(value))?,
        },
        (Value::Instance(instance), Some(_)) if instance.class().derives_from(&exception::BASE_EXCEPTION) => {
            return Err(type_error("instance exception may not have a separate value"));
        }
        (thrown, _) => thrown.clone(),
    };
    let exception = vm.exception_from(&thrown)?.ok_or_else(|| {
        let given = thrown.type_name();
        type_error(format!("exceptions must be classes or instances deriving from BaseException, not {given}"))
    })?;
    generator(args)?.send(vm, Err(Error::raise(exception)))
}
