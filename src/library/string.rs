//! `string`: the alphabets, and `capwords`.

use std::rc::Rc;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "string",
    functions: &[&[builtin("def capwords(s, sep=)", capwords)]],
    lacks: "Formatter Template",
    setup: Some(setup),
    ..NativeModule::EMPTY
};

fn setup(_: &mut Vm, module: &Rc<Module>) -> Result<()> {
    let (lower, upper, digits) = (String::from_iter('a'..='z'), String::from_iter('A'..='Z'), "0123456789");
    let punctuation = String::from_iter(('!'..='~').filter(char::is_ascii_punctuation));
    let whitespace = " \t\n\r\x0b\x0c";
    module.set("ascii_letters", format!("{lower}{upper}"));
    module.set("hexdigits", format!("{digits}abcdefABCDEF"));
    module.set("octdigits", &digits[..8]);
    module.set("printable", format!("{digits}{lower}{upper}{punctuation}{whitespace}"));
    module.set("ascii_lowercase", lower);
    module.set("ascii_uppercase", upper);
    module.set("digits", digits);
    module.set("punctuation", punctuation);
    module.set("whitespace", whitespace);
    Ok(())
}

fn capwords(vm: &mut Vm, args: &Args) -> Result<Value> {
    let words = vm.call_method(&args[0], "split", &[args.some(1).cloned().into()])?;
    let words: Result<_> = vm.collect(&words)?.iter().map(|word| vm.call_method(word, "capitalize", &[])).collect();
    vm.call_method(args.some(1).unwrap_or(&" ".into()), "join", &[Value::list(words?)])
}
