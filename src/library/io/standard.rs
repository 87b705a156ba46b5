//! The file objects that `sys.stdin`, `sys.stdout` and `sys.stderr` start as.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::base::{IO_BASE, refusal, size_limit};
use crate::interpreter::prelude::*;

pub(crate) struct StandardStreams {
    pub stdin: Value,
    pub stdout: Value,
    pub stderr: Value,
}

impl StandardStreams {
    /// The run's original streams. They are put into each of the `sys` variables that is still unset.
    pub fn open(vm: &mut Vm) -> Rc<Self> {
        let known = vm.state::<OnceCell<Rc<Self>>>();
        let originals = known.get_or_init(|| {
            Rc::new(Self {
                stdin: vm.new_object(&INPUT, Typed::default()),
                stdout: vm.new_object(&OUTPUT, HostStream(Stream::Out)),
                stderr: vm.new_object(&OUTPUT, HostStream(Stream::Err)),
            })
        });
        let streams = &vm.streams;
        for (variable, original) in [
            (&streams.stdin, &originals.stdin),
            (&streams.stdout, &originals.stdout),
            (&streams.stderr, &originals.stderr),
        ] {
            if variable.peek().is_unset() {
                variable.set(original.clone());
            }
        }
        originals.clone()
    }

    /// Starts the original `sys.stdin` again from its first line.
    pub fn rewind_input(vm: &mut Vm) {
        Self::open(vm).stdin.payload::<Typed>().inspect(|typed| typed.0.borrow_mut().clear());
        vm.host.rewind_input();
    }
}

static OUTPUT: NativeType = NativeType {
    name: "_io.TextIOWrapper",
    module: "_io",
    base: Some(&IO_BASE),
    methods: &[OUTPUT_METHODS, COMMON_METHODS],
    lacks: "close read readline",
    ..NativeType::SEALED
};

static INPUT: NativeType = NativeType { methods: &[INPUT_METHODS, COMMON_METHODS], lacks: "close", ..OUTPUT };

const COMMON_METHODS: &[Builtin] = &[
    builtin("@TextIOWrapper.closed(self)", |_, _| Ok(Value::False)),
    builtin("@TextIOWrapper.encoding(self)", |_, _| Ok("utf-8".into())),
    builtin("TextIOWrapper.flush(self, /)", |vm, _| vm.host.flush().map(|()| Value::None)),
    builtin("TextIOWrapper.isatty(self, /)", |_, _| Ok(Value::False)),
    builtin("@TextIOWrapper.name(self)", |_, args| Ok(name_and_mode(args).0.into())),
    builtin("TextIOWrapper.readable(self, /)", |_, args| Ok((name_and_mode(args).1 == 'r').into())),
    builtin("TextIOWrapper.writable(self, /)", |_, args| Ok((name_and_mode(args).1 == 'w').into())),
    builtin("TextIOWrapper.__repr__(self, /)", |_, args| {
        let (name, mode) = name_and_mode(args);
        Ok(format!("<_io.TextIOWrapper name='{name}' mode='{mode}' encoding='utf-8'>").into())
    }),
];

const OUTPUT_METHODS: &[Builtin] = &[builtin("TextIOWrapper.write(self, text, /)", |vm, args| {
    let text = args.str(1)?;
    vm.write_to_host(args.payload::<HostStream>()?.0, text)?;
    Ok(text.char_count().into())
})];

const INPUT_METHODS: &[Builtin] = &[
    builtin("TextIOWrapper.read(self, size=, /)", |vm, args| read(vm, args, false)),
    builtin("TextIOWrapper.readline(self, size=, /)", |vm, args| read(vm, args, true)),
    builtin("TextIOWrapper.write(self, text, /)", |vm, _| Err(refusal(vm, "not writable"))),
];

fn name_and_mode(args: &Args) -> (&'static str, char) {
    match args[0].payload::<HostStream>().map(|console| console.0) {
        Some(Stream::Out) => ("<stdout>", 'w'),
        Some(Stream::Err) => ("<stderr>", 'w'),
        None => ("<stdin>", 'r'),
    }
}

/// The part of the last line of input that the program has not read yet.
#[derive(Default)]
struct Typed(RefCell<VecDeque<char>>);

impl Holder for Typed {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }
}

fn read(vm: &mut Vm, args: &Args, one_line: bool) -> Result<Value> {
    let (typed, mut wanted) = (args.payload::<Typed>()?, size_limit(vm, args.get(1))?);
    let (mut left_over, mut out) = (typed.0.borrow_mut(), String::new());
    while wanted > 0 && !(one_line && out.ends_with('\n')) {
        vm.step()?;
        if left_over.is_empty() {
            left_over.extend(vm.read_from_host()?.chars());
        }
        let count = left_over.len().min(wanted);
        if count == 0 {
            break;
        }
        out.extend(left_over.drain(..count));
        wanted -= count;
    }
    Ok(out.into())
}
