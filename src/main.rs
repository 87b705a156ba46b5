//! The `paintscript` command.

fn main() -> std::process::ExitCode {
    paintscript::main()
}
