//! Runs one example and judges it.

use std::rc::Rc;

use super::finder::Docstring;
use super::flags::Flags;
use super::interactive::Prompt;
use super::parser::Example;
use super::{checker, report};
use crate::interpreter::prelude::*;
use crate::library::capture::Capture;
use crate::library::traceback;
use crate::source::{Location, SourceFile};

/// An example that has been tried.
pub(crate) struct Attempt {
    /// The dotted name of the docstring's owner.
    pub owner: String,
    /// The line of the prompt, or the example by itself if it cannot be found in a file.
    pub location: Location,
    pub source: String,
    /// What the report says went wrong. `None` if it passed.
    pub complaint: Option<String>,
    /// An exception, where the example expects none.
    pub surprise: Option<Rc<Instance>>,
}

/// The examples of one docstring, which share their variables and their `sys.stdout`.
pub(super) struct Examiner<'a> {
    docstring: &'a Docstring,
    module: &'a Module,
    prompt: Prompt,
    capture: Capture,
}

impl<'a> Examiner<'a> {
    pub fn new(vm: &mut Vm, docstring: &'a Docstring, module: &'a Module) -> Result<Self> {
        Ok(Self { docstring, module, prompt: Prompt::new(vm, module), capture: Capture::new(vm)? })
    }

    pub fn attempt(&mut self, vm: &mut Vm, example: &Example, flags: Flags) -> Result<Attempt> {
        flags.refuse_unsupported()?;
        let Example { source, expected, .. } = example;
        let owner = self.docstring.owner.clone();
        let code = SourceFile::new(format!("<doctest {owner}[{}]>", example.number), source);
        let (raised, printed) = self.capture.run(vm, |vm| match self.prompt.run(vm, &code) {
            Err(error) if error.is_a(&exception::KEYBOARD_INTERRUPT) => Err(error),
            ending => ending.err().map(|error| vm.catch(error)).transpose(),
        })?;
        let mut actual = printed.as_str().unwrap_or_default().to_owned();
        if !actual.is_empty() && !actual.ends_with('\n') {
            actual.push('\n');
        }
        let traceback = raised.as_ref().map_or(Ok(String::new()), |exception| traceback::format(vm, exception))?;
        vm.reserve_items(actual.len() + traceback.len())?;
        let is_right = match (&raised, example.expected_exception()) {
            (None, _) => checker::output_matches(expected, &actual, flags),
            (Some(raised), Some(wanted)) => checker::exception_matches(wanted, &traceback::ending(vm, raised)?, flags),
            (Some(_), None) => false,
        };
        actual += &traceback;
        let surprise = raised.filter(|_| example.expected_exception().is_none());
        let complaint = match surprise {
            Some(_) => Some(report::surprise(&traceback)),
            None => (!is_right).then(|| report::difference(expected, &actual, flags)),
        };
        let location = self.place(example).unwrap_or_else(|| Location::new(&code, Default::default()));
        Ok(Attempt { owner, location, source: source.clone(), complaint, surprise })
    }

    fn place(&self, example: &Example) -> Option<Location> {
        let file = &self.module.script.get()?.file;
        Some(Location::new(file, file.line_span(self.docstring.line? + example.line)?))
    }
}
