//! `io`, and the built-in `open`.

mod base;
pub(super) mod disk;
mod file;
mod mode;
mod newline;
mod open;
pub(super) mod standard;
pub(super) mod string_io;

use std::rc::Rc;

pub(crate) use open::BUILTINS;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "io",
    functions: &[BUILTINS],
    classes: &[&string_io::STRING_IO],
    lacks: "BlockingIOError BufferedIOBase BufferedRWPair BufferedRandom BufferedReader BufferedWriter BytesIO \
            DEFAULT_BUFFER_SIZE FileIO IOBase IncrementalNewlineDecoder RawIOBase TextIOBase TextIOWrapper open_code \
            text_encoding",
    setup: Some(setup),
    ..NativeModule::EMPTY
};

fn setup(vm: &mut Vm, module: &Rc<Module>) -> Result<()> {
    module.set("UnsupportedOperation", base::refusal_class(vm)?);
    for (whence, name) in ["SEEK_SET", "SEEK_CUR", "SEEK_END"].into_iter().enumerate() {
        module.set(name, whence);
    }
    Ok(())
}
