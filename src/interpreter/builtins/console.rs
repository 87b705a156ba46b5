//! `print`, `input` and `exit`.

use compact_str::CompactString;

use crate::interpreter::prelude::*;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("print(*objects, sep=, end=, file=, flush=)", print),
    builtin("input(prompt=, /)", input),
    builtin("exit(code=)", exit),
    builtin("quit(code=)", exit),
];

fn print(vm: &mut Vm, args: &Args) -> Result<Value> {
    let text = |name, default| match args.keyword(name) {
        None | Some(Value::None) => Ok(default),
        Some(value) => value
            .as_str()
            .ok_or_else(|| type_error(format!("{name} must be None or a string, not {}", value.type_name()))),
    };
    let (separator, end) = (text("sep", " ")?, text("end", "\n")?);
    let file = args.keyword("file").filter(|file| !file.is_none());
    // Each piece goes out by itself, since a `__str__` may print or fail in between.
    let write = |vm: &mut Vm, text: &str| match file {
        Some(file) => vm.write_to(file, text),
        None => vm.print(text),
    };
    for (position, object) in args.values.iter().enumerate() {
        if position > 0 {
            write(vm, separator)?;
        }
        if let Value::Str(text) = object {
            write(vm, text)?;
        } else {
            let mut text = CompactString::default();
            vm.write_str(&mut text, object)?;
            write(vm, &text)?;
        }
    }
    write(vm, end)?;
    if args.keyword("flush").map_or(Ok(false), |flush| vm.truth(flush))? {
        let file = file.cloned().unwrap_or_else(|| vm.streams.stdout.get());
        if !file.is_unset() && !file.is_none() {
            vm.call_method(&file, "flush", &[])?;
        }
    }
    Ok(Value::None)
}

fn input(vm: &mut Vm, args: &Args) -> Result<Value> {
    let prompt = args.get(0).map(|prompt| vm.str(prompt)).transpose()?;
    if vm.streams.marks_prompts {
        vm.print(&format!("[INPUT_PROMPT]{}\n", prompt.as_deref().map_or("", Str::as_str)))?;
    } else if let Some(prompt) = prompt {
        vm.host.recorder().as_prompt(|| vm.print(&prompt))?;
    }
    let line = vm.read_line()?;
    if line.is_empty() {
        vm.host.recorder().has_outrun_input.set(true);
        return Err(Error::new(&exception::EOF_ERROR, "EOF when reading a line").help(
            "The program asked for more input than it was given. Type it in, or pipe it in with `< answers.txt`.",
        ));
    }
    Ok(line.strip_suffix('\n').unwrap_or(&line).into())
}

fn exit(_: &mut Vm, args: &Args) -> Result<Value> {
    Err(Error::with_arguments(&exception::SYSTEM_EXIT, vec![args.get(0).cloned().into()]))
}
