//! The examples, and the guide that walks through them.

use std::fs;
use std::path::Path;

use crate::support::{Scratch, repository, run_in};

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn the_examples_pass_their_goldens() {
    run_in(&repository(""), &["test", "examples"], b"").exits(0).shows("main.long.out");
}

/// In a `console` block, each `$ paintscript` line is followed by lines of its output, or by `...` for the rest.
#[test]
fn the_guide_shows_what_its_commands_print() {
    let folder = Scratch::new();
    copy_folder(&repository("examples/classroom"), &folder.path(""));
    let guide = fs::read_to_string(repository("docs/teacher-guide.md")).unwrap();
    let blocks = guide.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    let transcripts: Vec<&str> = blocks.flat_map(|block| block.split("$ paintscript ").skip(1)).collect();
    assert!(transcripts.len() > 5);
    for transcript in transcripts {
        let mut lines = transcript.lines();
        let ran = folder.run(&lines.next().unwrap().split(' ').collect::<Vec<_>>());
        let printed = (ran.stdout.clone() + &ran.stderr).replace('\\', "/");
        assert_ne!(ran.code, 2, "{ran:#?}");
        for line in lines.filter(|&line| line != "...") {
            assert!(printed.contains(line), "no {line:?} in:\n{printed}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_autograder_runs_in_a_folder_like_gradescopes() {
    let program = crate::fixtures::painter("for step in 1, 2: p.move()");
    let root = Scratch::new().file("submission/walk.py", program);
    copy_folder(&repository("examples/gradescope"), &root.path("source"));
    fs::copy(root.path("source/run_autograder"), root.path("run_autograder")).unwrap();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_paintscript"), root.path("source/paintscript")).unwrap();
    for script in ["source/setup.sh", "run_autograder"] {
        assert_cmd::Command::new("sh").arg(root.path(script)).assert().success();
    }
    let results: serde_json::Value = serde_json::from_str(&root.read("results/results.json")).unwrap();
    assert_eq!(results["score"], 1);
    assert_eq!(results["tests"][1]["status"], "failed");
}
