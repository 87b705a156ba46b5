//! The command line: one small file per command.

mod audit;
mod check;
mod completions;
mod drawing;
mod grade;
mod grid;
mod import;
mod new;
mod options;
mod overwrite;
mod run;
mod status;
mod test;
mod validate;
mod watch;

use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};
use status::Status;

use crate::source::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  paintscript run main.py                       Run a program and print what Python Lab prints
  paintscript run main.py --show                Draw the result in the terminal
  paintscript check .                           Find mistakes without running
  paintscript test                              Compare programs with their golden output
  paintscript validate lesson.level --solution main.py
  paintscript audit lesson/                     Find wrong programs that get full marks
  paintscript grade assignment/ class.zip --format csv -o marks.csv

Exit codes: 0 success, 1 the program or a test failed, 2 bad usage or input, 3 a limit, 4 unsupported Python";

/// Runs, tests and grades the Python of Code.org's Neighborhood lessons, without Python.
#[derive(Parser)]
#[command(name = "paintscript", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour. `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 100)]
    color: ColorChoice,
}

// Only the chosen command's flags are built, which shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Run a program
    Run(run::Arguments),
    /// Find mistakes in programs without running them
    Check(check::Arguments),
    /// Make an assignment to start from
    New(new::Arguments),
    /// Unpack a Code.org level into a folder
    Import(import::Arguments),
    /// Draw or convert a grid
    Grid(grid::Arguments),
    /// Compare programs with their golden output
    Test(test::Arguments),
    /// Run a level's own tests, as Code.org does
    Validate(validate::Arguments),
    /// Try wrong programs against a lesson's checks
    Audit(audit::Arguments),
    /// Grade a class
    Grade(grade::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

/// Whether each of our streams gets colour.
#[derive(Clone, Copy)]
struct Colours {
    stdout: bool,
    stderr: bool,
}

impl Colours {
    fn choose(choice: ColorChoice) -> Self {
        use anstream::{AutoStream, ColorChoice::Never};
        // A Windows console shows escape sequences as text until it is asked to obey them, which this does.
        AutoStream::always_ansi(std::io::stdout());
        match choice {
            ColorChoice::Auto => Self {
                stdout: AutoStream::choice(&std::io::stdout()) != Never,
                stderr: AutoStream::choice(&std::io::stderr()) != Never,
            },
            forced => Self { stdout: forced == ColorChoice::Always, stderr: forced == ColorChoice::Always },
        }
    }
}

/// A command fails with a diagnostic only for bad usage, or an input or output that cannot be used.
type CommandResult = Result<Status, Diagnostic>;

/// Runs the `paintscript` command with this process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_run_tip(error).exit());
    let colours = Colours::choose(cli.color);
    let result = match cli.command {
        Command::Run(arguments) => arguments.execute(colours),
        Command::Check(arguments) => arguments.execute(colours),
        Command::New(arguments) => arguments.execute(),
        Command::Import(arguments) => arguments.execute(colours),
        Command::Grid(arguments) => arguments.execute(colours),
        Command::Test(arguments) => arguments.execute(colours),
        Command::Validate(arguments) => arguments.execute(colours),
        Command::Audit(arguments) => arguments.execute(colours),
        Command::Grade(arguments) => arguments.execute(colours),
        Command::Completions(arguments) => arguments.execute(),
    };
    let status = result.unwrap_or_else(|diagnostic| {
        diagnostic.report(colours.stderr);
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

/// People who know `python main.py` try `paintscript main.py`.
fn with_run_tip(mut error: clap::Error) -> clap::Error {
    use clap::error::{ContextKind, ContextValue};
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && std::path::Path::new(word).is_file()
    {
        let tip = format!("to run that file, write `paintscript run {word}`");
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Writes a report or a drawing to stdout.
fn print(text: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    use std::io::Write;
    let mut stdout = anstream::AutoStream::always(std::io::stdout().lock());
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).or_else(output_error)
}

fn output_error(error: std::io::Error) -> Result<(), Diagnostic> {
    Diagnostic::output(&error).map_or(Ok(()), Err)
}

/// Like [`print`], for text with ANSI colours, which stay only if they are wanted.
fn print_styled(text: &str, colour: bool) -> Result<(), Diagnostic> {
    if colour { print(text) } else { print(crate::classroom::report::plain(text)) }
}
