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

#[test]
fn the_unit_passes_its_audit_without_a_note() {
    let ran = run_in(&repository(""), &["audit", "examples/unit"], b"").exits(0).shows("5 lessons: no hole found");
    assert!(!ran.stdout.contains("NOTE"), "{}", ran.stdout);
}

#[test]
fn the_unit_gives_full_marks_to_right_programs_and_to_few_others() {
    let (mut graded, mut mismarked) = (0, Vec::new());
    for lesson in ["1_sequence", "2_functions", "3_while", "4_if", "5_free_painting"] {
        let [folder, class] = ["examples/unit", "tests/classroom/students"].map(|parent| format!("{parent}/{lesson}"));
        let report = run_in(&repository(""), &["grade", &folder, &class, "--format", "json"], b"").exits(0).json();
        for student in report["students"].as_array().unwrap() {
            let name = student["student"].as_str().unwrap();
            graded += 1;
            if name.starts_with("right") != (student["score"] == student["max_score"]) {
                mismarked.push(format!("{lesson}/{name}"));
            }
        }
    }
    assert_eq!(graded, 50);
    // `docs/lessons.md` explains these two.
    assert_eq!(mismarked, ["5_free_painting/wrong_comment_is_old_code", "5_free_painting/wrong_crashes_at_the_end"]);
}

#[test]
fn the_guide_shows_what_its_commands_print() {
    let folder = Scratch::new();
    copy_folder(&repository("examples/classroom"), &folder.path(""));
    follow("docs/teacher-guide.md", &folder);
}

#[test]
fn the_page_on_lessons_shows_what_its_commands_print() {
    follow("docs/lessons.md", &Scratch::new());
}

/// In a `console` block, each `$ paintscript` line is followed by lines of its output, or by `...` for the rest.
fn follow(page: &str, folder: &Scratch) {
    let guide = fs::read_to_string(repository(page)).unwrap();
    let blocks = guide.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    let transcripts: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(transcripts.len() > 5);
    for transcript in transcripts {
        let mut lines = transcript.lines();
        let words: Vec<&str> = lines.next().unwrap().split(' ').collect();
        if let ["rm", path] = words[..] {
            fs::remove_file(folder.path(path)).unwrap();
            continue;
        }
        let ran = folder.run(&words[1..]);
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
