//! Loads a project's Python file by its path, as test runners do.

use std::rc::Rc;

use super::io::disk::file_error;
use crate::interpreter::prelude::*;

const PACKAGE_FILE: &str = "/__init__.py";

pub(super) fn read(vm: &mut Vm, path: &str) -> Result<Script> {
    let trusted = vm.is_trusted();
    vm.host.read_script(path, trusted).map_err(|error| file_error(error, path))
}

/// The dotted name under which an import would find the file.
pub(super) fn module_name(path: &str) -> String {
    path.strip_suffix(PACKAGE_FILE).or(path.strip_suffix(".py")).unwrap_or(path).replace('/', ".")
}

/// Runs the file as a module, unless an import has done so already.
pub(super) fn import(vm: &mut Vm, path: &str, code: Script) -> Result<Rc<Module>> {
    let name = module_name(path);
    match vm.loaded_module(&name) {
        Some(module) if module.file_name.as_deref() == Some(code.file.name()) => Ok(module),
        _ => vm.load(&name, ModuleSource::File { code, is_package: path.ends_with(PACKAGE_FILE) }),
    }
}
