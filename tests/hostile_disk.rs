//! A full disk or Ctrl-C leaves each file that we write as it was or whole, and nothing beside it.
#![cfg(unix)]

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use support::Scratch;

const BINARY: &str = env!("CARGO_BIN_EXE_paintscript");

/// What lies at the top of the folder. A folder has no contents.
fn contents(scratch: &Scratch) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[test]
fn no_command_changes_anything_when_no_byte_can_be_written() {
    let scratch = Scratch::new().file("a.py", "print('new')").file("a.out", "old\n").file("a.html", "old");
    scratch.run(&["new", "lesson"]).exits(0);
    let before = contents(&scratch);
    let commands = [
        "test --update a.py",
        "run a.py --size 3 --picture a.png",
        "run a.py --replay a.html",
        "grid convert lesson/main.grid --to json -o a.json",
        "grade lesson a.py --single -o a.html",
        "new another/lesson",
    ];
    for command in commands {
        let script = format!("ulimit -f 0; exec \"$0\" {command} 2>&1");
        let output = Command::new("sh").args(["-c", &script, BINARY]).current_dir(scratch.path("")).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.code() == Some(2) && said.contains("cannot write"), "{command}: {said}");
        assert_eq!(contents(&scratch), before, "{command}");
    }
}

#[test]
fn ctrl_c_in_the_middle_of_a_write_leaves_the_golden_whole() {
    const LENGTH: usize = 8_000_000;
    let scratch = Scratch::new().file("a.py", format!("print(end='x' * {LENGTH})"));
    let mut command = Command::new(BINARY);
    command.args(["test", "--update", "a.py"]).current_dir(scratch.path("")).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if fs::read_dir(scratch.path("")).unwrap().count() > 1 {
            kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
            break;
        }
    }
    child.wait().unwrap();
    assert_eq!((scratch.read("a.out").len(), contents(&scratch).len()), (LENGTH, 2));
}
