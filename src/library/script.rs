//! Loads a project's Python file by its path, as test runners do.

use std::rc::Rc;

use super::io::disk::file_error;
use crate::interpreter::prelude::*;

pub(super) fn read(vm: &mut Vm, path: &str) -> Result<Script> {
    let trusted = vm.is_trusted();
    vm.host.read_script(path, trusted).map_err(|error| file_error(error, path))
}

/// The file's name without its folder and its `.py`.
pub(super) fn module_name(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.strip_suffix(".py").unwrap_or(name)
}

/// Runs the file as a module, unless an import has done so already.
pub(super) fn import(vm: &mut Vm, path: &str, code: Script) -> Result<Rc<Module>> {
    let name = module_name(path);
    match vm.loaded_module(name) {
        Some(module) if module.file_name.as_deref() == Some(code.file.name()) => Ok(module),
        _ => vm.load(name, ModuleSource::File { code, is_package: false }),
    }
}
