//! `--watch`: does the command again each time that one of its files is saved.
//!
//! Each round is a process of its own, so a save also ends a program that loops or waits for input.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, SystemTime};

use super::CommandResult;
use crate::classroom::{Role, open_in_place};
use crate::draw::RESTORE_TERMINAL;
use crate::project::is_clutter;
use crate::source::Diagnostic;

const FLAG: &str = "--watch";
const PAUSE: Duration = Duration::from_millis(150);
/// A program may lie at the top of a home folder. The files that are nearest to it are watched.
const MAX_FILES: usize = 5000;
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// When each file was last changed, and its size.
type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// Watches the projects that `paths` belong to, until Ctrl-C.
pub(super) fn watch<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> CommandResult {
    let roots = paths.map(|path| root(path)).collect::<Result<Vec<_>, _>>()?;
    let failure = |error: io::Error| Diagnostic::input(format!("cannot run the command again: {error}"));
    loop {
        let mut seen = stamps(&roots);
        let mut round = Some(start().map_err(failure)?);
        loop {
            std::thread::sleep(PAUSE);
            let was_running = round.is_some();
            if round.take_if(|child| !matches!(child.try_wait(), Ok(None))).is_some() {
                let _ = writeln!(io::stderr(), "\nWatching for changes. Press Ctrl-C to stop.");
            }
            let now = stamps(&roots);
            // A round writes pictures and goldens itself, so meanwhile only what it reads can count.
            let counts = |(path, _): &(&PathBuf, _)| !was_running || Role::of(path).is_some();
            if !now.iter().filter(counts).eq(seen.iter().filter(counts)) {
                break;
            }
            seen = now;
        }
        if let Some(mut child) = round {
            let _ = child.kill().and_then(|()| child.wait());
            to_terminal(RESTORE_TERMINAL);
        }
    }
}

/// The folder of the project, which for a solution is its whole assignment.
fn root(path: &Path) -> Result<PathBuf, Diagnostic> {
    if path == Path::new("-") {
        return Err(Diagnostic::input("standard input cannot be watched").help("Save the program as a file."));
    }
    let project = open_in_place(path)?;
    Ok(Path::new(".").join(project.home().or(path.parent()).unwrap_or(path)))
}

fn stamps(roots: &[PathBuf]) -> Stamps {
    let mut stamps = Stamps::new();
    for root in roots {
        let (mut folders, mut room) = (std::collections::VecDeque::from([root.clone()]), MAX_FILES);
        while let Some(folder) = folders.pop_front() {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| !is_clutter(&entry.file_name().to_string_lossy())).take(room) {
                room -= 1;
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push_back(entry.path());
                } else if let Ok(file) = entry.path().metadata() {
                    stamps.insert(entry.path(), (file.modified().ok(), file.len()));
                }
            }
        }
    }
    stamps
}

fn start() -> io::Result<Child> {
    to_terminal(CLEAR_SCREEN);
    rewind_stdin();
    let arguments = std::env::args_os().skip(1).filter(|argument| argument != FLAG);
    Command::new(std::env::current_exe()?).args(arguments).spawn()
}

fn to_terminal(codes: &str) {
    if io::stdout().is_terminal() {
        let _ = super::print(codes);
    }
}

/// With `< answers.txt`, each round reads the answers from their start. Nothing else can be rewound.
fn rewind_stdin() {
    #[cfg(unix)]
    let own = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let own = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let _ = own.and_then(|own| std::fs::File::from(own).rewind());
}
