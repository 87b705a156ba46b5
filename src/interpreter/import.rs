//! Finds, runs and remembers modules.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use compact_str::CompactString;

use super::prelude::*;
use crate::lacking::{self, Lack};
use crate::project::way_down;

fn no_module(name: &str, is_in_plain_module: bool) -> Error {
    let parent = name.rsplit_once('.').filter(|_| is_in_plain_module);
    let reason = parent.map(|(parent, _)| format!("; '{parent}' is not a package")).unwrap_or_default();
    Error::new(&exception::MODULE_NOT_FOUND_ERROR, format!("No module named '{name}'{reason}"))
        .clue(Clue::UnknownModule(name.into()))
}

impl Vm {
    /// An empty module that no import finds.
    pub fn new_module(&mut self, name: &str, file_name: Option<&str>) -> Rc<Module> {
        self.make_module(name, None, file_name, false)
    }

    /// The module `__main__`, for the program in `file_name`.
    pub fn main_module(&mut self, file_name: &str) -> Rc<Module> {
        let main = self.new_module("__main__", Some(file_name));
        self.modules.insert("__main__".to_owned(), main.clone());
        main
    }

    pub(super) fn make_module(
        &mut self,
        name: &str,
        native: Option<&'static NativeModule>,
        file_name: Option<&str>,
        is_package: bool,
    ) -> Rc<Module> {
        let module = Rc::new(Module {
            name: name.into(),
            native,
            file_name: file_name.map(str::to_owned),
            is_package,
            is_loading: Cell::new(false),
            script: OnceCell::new(),
            shape: self.shapes.mark(),
            variables: RefCell::default(),
        });
        module.set("__name__", name);
        if let Some(file_name) = file_name {
            module.set("__file__", file_name);
        }
        module
    }

    /// The module of this name, if it has been imported.
    pub fn loaded_module(&self, name: &str) -> Option<Rc<Module>> {
        self.modules.get(name).cloned()
    }

    /// Imports the module with this dotted name, and the packages on the way to it.
    pub fn import(&mut self, name: &str) -> Result<Rc<Module>> {
        self.try_import(name)?.ok_or_else(|| {
            let missing = way_down(name, '.').find(|outer| !self.modules.contains_key(*outer)).unwrap_or(name);
            let parent = missing.rsplit_once('.').and_then(|(parent, _)| self.modules.get(parent));
            let is_plain = |module: &Rc<Module>| {
                !module.is_package && (module.native.is_none() || !lacking::is_package(&module.name))
            };
            no_module(missing, parent.is_some_and(is_plain))
        })
    }

    /// What importing this dotted name would stop at, if it is a module that we lack and that need not be refused yet.
    /// The packages on the way to it are imported.
    pub(super) fn lack_of_module(&mut self, name: &str) -> Result<Option<Lack>> {
        for outer in way_down(name, '.') {
            if !self.modules.contains_key(outer)
                && lacking::is_in_python_lab(outer)
                && self.find_module(outer)?.is_none()
            {
                return lacking::impossible_module(name)
                    .map_or(Ok(Lack::module(outer)), |missing| Err(no_module(missing, true)));
            } else if outer == name || self.try_import(outer)?.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// Likewise for `from module import name`.
    pub(super) fn lack_of_member(&mut self, module: &Module, name: &str) -> Option<Lack> {
        let submodule = format!("{}.{name}", module.name);
        if module.get(name).is_some() || self.host.library_module(&submodule).is_some() {
            return None;
        }
        Lack::module(&submodule).filter(|_| module.native.is_some()).or_else(|| self.lack_in_module(module, name))
    }

    fn try_import(&mut self, name: &str) -> Result<Option<Rc<Module>>> {
        self.unseen_changes += 1;
        if let Some(module) = self.modules.get(name).cloned() {
            if module.script.get().is_some_and(|script| script.trusted) {
                // The host may keep this file from untrusted code, even though trusted code has loaded it.
                self.find_module(name)?;
            }
            return Ok(Some(module));
        }
        self.check_stack()?;
        let mut parent = None;
        if let Some((outer, last)) = name.rsplit_once('.') {
            let Some(package) =
                self.try_import(outer)?.filter(|package| package.is_package || package.native.is_some())
            else {
                return Ok(None);
            };
            if let Some(module) = self.modules.get(name) {
                return Ok(Some(module.clone()));
            }
            parent = Some((package, last));
        }
        let Some(source) = self.find_module(name)? else {
            return Lack::module(name).map_or(Ok(None), |lack| Err(lack.into()));
        };
        let module = self.load(name, source)?;
        if let Some((package, last)) = parent {
            package.set(last, Value::Module(module.clone()));
        }
        Ok(Some(module))
    }

    fn find_module(&mut self, name: &str) -> Result<Option<ModuleSource>> {
        let trusted = self.is_trusted();
        match self.host.find_module(name, trusted) {
            Ok(source) => Ok(Some(source)),
            Err(FileError::NotFound | FileError::IsFolder) => Ok(None),
            Err(FileError::Denied) => {
                Err(Error::new(&exception::PERMISSION_ERROR, format!("this program may not import '{name}'")))
            }
            Err(FileError::Unreadable(diagnostic)) => Err(Error::of_kind(ErrorKind::BadInput(diagnostic))),
        }
    }

    /// Makes the module that imports of `name` find from now on.
    pub fn load(&mut self, name: &str, source: ModuleSource) -> Result<Rc<Module>> {
        let (module, code) = match source {
            ModuleSource::Native(native) => (self.library_module(native)?, None),
            ModuleSource::File { code, is_package } => {
                (self.make_module(name, None, Some(code.file.name()), is_package), Some(code))
            }
            ModuleSource::Folder => (self.make_module(name, None, None, true), None),
        };
        self.modules.insert(name.to_owned(), module.clone());
        module.is_loading.set(true);
        let loaded = code.map_or(Ok(()), |code| self.run_script(&code, &module));
        module.is_loading.set(false);
        loaded.inspect_err(|_| drop(self.modules.remove(name))).map(|()| module)
    }

    /// The module of `from ..name import`, where `level` counts the dots.
    pub(super) fn import_relative(&mut self, importer: &Globals, level: u32, name: &str) -> Result<Rc<Module>> {
        if level == 0 {
            return self.import(name);
        }
        let mut package: Vec<&str> = Vec::new();
        if let Globals::Module(module) = importer {
            package.extend(module.name.split('.'));
            package.truncate(package.len() - usize::from(!module.is_package));
        }
        let failure = |reason| {
            Error::new(&exception::IMPORT_ERROR, format!("attempted relative import {reason}"))
                .help("Leave out the dots.")
        };
        match package.len().checked_sub(level as usize) {
            Some(kept) => package.truncate(kept + 1),
            None if package.is_empty() => return Err(failure("with no known parent package")),
            None => return Err(failure("beyond top-level package")),
        }
        package.extend(Some(name).filter(|name| !name.is_empty()));
        self.import(&package.join("."))
    }

    /// `from module import name`
    pub fn import_member(&mut self, module: &Rc<Module>, name: &str) -> Result<Value> {
        if let Some(member) = self.module_member(module, name)? {
            return Ok(member);
        }
        if let Some(submodule) = self.try_import(&format!("{}.{name}", module.name))? {
            return Ok(Value::Module(submodule));
        }
        let owner = Value::Module(module.clone());
        self.refuse_if_lacking(&owner, name)?;
        let source = match module.is_loading.get() {
            true => format!("partially initialized module '{}' (most likely due to a circular import)", module.name),
            false => format!("'{}'", module.name),
        };
        let file = module.file_name.as_deref().unwrap_or("unknown location");
        let error = Error::new(&exception::IMPORT_ERROR, format!("cannot import name '{name}' from {source} ({file})"));
        Err(error.clue(Clue::UnknownAttribute { owner, name: name.into() }))
    }

    /// What `from module import *` binds.
    pub(super) fn exports(&mut self, module: &Rc<Module>) -> Result<Vec<(CompactString, Value)>> {
        self.run_python_of(module)?;
        let Some(listed) = module.get("__all__") else {
            return Ok(module.members().into_iter().filter(|(name, _)| !name.starts_with('_')).collect());
        };
        let mut exports = Vec::new();
        for name in self.collect(&listed)? {
            let not_a_name =
                || type_error(format!("Item in {}.__all__ must be str, not {}", module.name, name.type_name()));
            let name = name.as_str().ok_or_else(not_a_name)?;
            if module.get(name).is_none() {
                self.try_import(&format!("{}.{name}", module.name))?;
            }
            exports.push((name.into(), self.get_attribute(&Value::Module(module.clone()), name)?));
        }
        Ok(exports)
    }
}
