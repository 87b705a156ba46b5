//! Printing and reading, through whatever `sys.stdout` and `sys.stdin` are at the time.

use std::rc::Rc;

use super::ops::attribute_cache::AttributeCache;
use super::prelude::*;

/// The variables behind `sys.stdout`, `sys.stderr` and `sys.stdin`. They are unset until a library fills them in.
pub(crate) struct Streams {
    pub stdout: Rc<Variable>,
    pub stderr: Rc<Variable>,
    pub stdin: Rc<Variable>,
    /// Whether `input` writes its prompt as the line that Python Lab's page looks for.
    pub marks_prompts: bool,
    /// Finds the `write` of a file that is printed to.
    write: Option<Rc<AttributeCache>>,
}

impl Default for Streams {
    fn default() -> Self {
        let unset = || Variable::new(Value::Unset);
        Self { stdout: unset(), stderr: unset(), stdin: unset(), marks_prompts: false, write: None }
    }
}

impl Streams {
    pub fn saved(&self) -> [Value; 3] {
        [&self.stdout, &self.stderr, &self.stdin].map(|stream| stream.get())
    }

    pub fn restore(&self, saved: [Value; 3]) {
        // A stream that was unset may have been filled in since, and `sys` would lose it.
        let streams = [&self.stdout, &self.stderr, &self.stdin].into_iter().zip(saved);
        streams.filter(|(_, file)| !file.is_unset()).for_each(|(stream, file)| stream.set(file));
    }
}

/// The payload of a file object that writes straight to the host.
pub(crate) struct HostStream(pub Stream);

impl Holder for HostStream {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(self.0 as u64);
    }
}

impl Vm {
    /// Writes to `sys.stdout`.
    #[inline(always)]
    pub fn print(&mut self, text: &str) -> Result<()> {
        if self.streams.stdout.peek().is_unset() {
            return self.write_to_host(Stream::Out, text);
        }
        self.write_to(&self.streams.stdout.get(), text)
    }

    pub fn write_to(&mut self, file: &Value, text: &str) -> Result<()> {
        match file.payload::<HostStream>() {
            Some(console) => self.write_to_host(console.0, text),
            None if file.is_none() => Ok(()),
            None => {
                let write = self.streams.write.get_or_insert_with(|| AttributeCache::new("write").into()).clone();
                let text = Held::new([text.into()]);
                match write.known_method(file) {
                    Some(method) => self.call_on(&method, file, &text, &[]),
                    None => write.get(self, file).and_then(|bound| self.call(&bound, &text)),
                }
                .map(Value::discard)
            }
        }
    }

    #[inline]
    pub fn write_to_host(&mut self, stream: Stream, text: &str) -> Result<()> {
        self.spend_output(text.len())?;
        self.host.write(stream, text)
    }

    /// A line of the host's input with its newline, or an empty string at the end.
    pub fn read_from_host(&mut self) -> Result<String> {
        self.host.flush()?;
        let line = self.off_the_clock(|vm| vm.host.read_line())?;
        self.unseen_changes += line.len() as u64;
        Ok(line)
    }

    /// A line of `sys.stdin` with its newline, or an empty string at the end.
    pub fn read_line(&mut self) -> Result<String> {
        match self.streams.stdin.get() {
            Value::Unset => self.read_from_host(),
            file => match self.call_method(&file, "readline", &[])?.base() {
                Value::Str(line) => Ok(line.to_string()),
                _ => Err(type_error("object.readline() returned non-string")),
            },
        }
    }
}
