//! `paintscript run`: its inputs, streams, limits and exit codes.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use support::{Scratch, run_program};

const MEASURE: &str = "from neighborhood import *\np = Painter()\nprint(p.world.grid.size)\n";

fn open_grid(side: usize) -> String {
    format!("{}\n", ".".repeat(side)).repeat(side)
}

#[test]
fn takes_a_file_a_folder_or_stdin() {
    let scratch = Scratch::new().file("lesson/main.py", "import helper").file("lesson/helper.py", "print('helped')");
    scratch.run(&["run", "lesson/main.py"]).exits(0).prints("helped\n");
    scratch.run(&["run", "lesson"]).exits(0).prints("helped\n");
    scratch.run_with_input(&["run", "-"], "import lesson.helper").exits(0).prints("helped\n");
    scratch.run(&["run", "absent.py"]).exits(2).says("absent.py");
}

#[test]
fn finds_the_grid_in_order() {
    let scratch = Scratch::new().file("lesson/walk.py", MEASURE);
    scratch.run(&["run", "lesson/walk.py"]).shows("\n20\n").says("no grid was found");
    let scratch = scratch.file("lesson/serialized_maze.txt", open_grid(2));
    assert_eq!(scratch.run(&["run", "lesson/walk.py"]).shows("\n2\n").stderr, "");
    let scratch = scratch.file("serialized_maze.txt", open_grid(3));
    scratch.run(&["run", "lesson/walk.py"]).shows("\n3\n").says("from the working directory");
    let scratch = scratch.file("lesson/walk.grid", open_grid(4)).file("other.grid", open_grid(6));
    scratch.run(&["run", "lesson/walk.py"]).shows("\n4\n");
    scratch.run(&["run", "lesson/walk.py", "--size", "5"]).shows("\n5\n");
    scratch.run(&["run", "lesson/walk.py", "--size", "5", "--grid", "other.grid"]).shows("\n6\n");
}

#[test]
fn a_program_without_a_painter_needs_no_grid() {
    let scratch = Scratch::new().file("main.py", "import neighborhood").file("main.grid", "not a grid");
    assert_eq!(scratch.run(&["run", "main.py"]).exits(0).stderr, "");
    scratch.file("main.py", MEASURE).run(&["run", "main.py"]).exits(2).says("main.grid");
}

#[test]
fn imports_from_the_project_before_a_library() {
    let scratch = Scratch::new().file("lesson/main.py", "import custom").file("kit/custom.py", "print('kit')");
    scratch.run(&["run", "lesson"]).exits(1).says("ModuleNotFoundError");
    scratch.run(&["run", "lesson", "--lib", "kit"]).prints("kit\n");
    scratch.file("lesson/custom.py", "print('own')").run(&["run", "lesson", "--lib", "kit"]).prints("own\n");
}

#[test]
fn a_seed_acts_like_random_seed() {
    let scratch = Scratch::new().file("main.py", "import random\nprint(random.random())");
    scratch.run(&["run", "main.py", "--seed", "1"]).prints("0.13436424411240122\n");
    assert_ne!(scratch.run(&["run", "main.py"]).stdout, scratch.run(&["run", "main.py"]).stdout);
}

#[test]
fn reads_input_as_people_save_it() {
    let scratch = Scratch::new().file("main.py", "print([input(), input()])");
    let utf16: Vec<u8> = "\u{feff}é\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in ["é\nb".as_bytes(), "\u{feff}é\r\nb\r\n".as_bytes(), "é\rb\r".as_bytes(), b"\xe9\nb\n", &utf16] {
        scratch.run_with_input(&["run", "main.py"], input).prints("['é', 'b']\n");
    }
}

#[test]
fn input_costs_no_more_memory_than_its_text_and_damage_names_its_line() {
    let scratch = Scratch::new().file("main.py", "print([input(), input(), input()])");
    scratch.run_with_input(&["run", "main.py", "--max-memory", "8"], "\r".repeat(1 << 20)).prints("['', '', '']\n");
    scratch.run_with_input(&["run", "main.py"], "a\rb\r\nc\0\n").exits(2).says("line 3, column 2");
}

#[test]
fn a_grid_under_a_near_name_is_pointed_out() {
    for (found, wanted) in [("main.grid.txt", "main.grid"), ("Serialized_Maze (1).txt", "serialized_maze.txt")] {
        let scratch = Scratch::new().file("main.py", MEASURE).file(found, open_grid(2));
        scratch.run(&["run", "main.py"]).says(&format!("If `{found}` is the grid, rename it to `{wanted}`."));
    }
}

#[test]
fn an_endless_name_does_not_flood_the_terminal() {
    for before in ["", "import "] {
        assert!(run_program(&format!("{before}{}", "a".repeat(100_000))).exits(1).stderr.len() < 20_000);
    }
}

#[test]
fn exit_gives_its_value_to_stderr() {
    run_program("import sys\nsys.exit(0)\nprint('after')").exits(0).prints("");
    run_program("import sys\nsys.exit(7)").exits(1).says("SystemExit: 7");
    run_program("exit('no paint')").exits(1).says("no paint");
}

#[test]
fn each_limit_names_its_flag_and_zero_lifts_it() {
    let limited = |source: &str, flag, amount| {
        let scratch =
            Scratch::new().file("main.py", format!("try:\n    {source}\nexcept BaseException:\n    exit('caught')\n"));
        scratch.run(&["run", "main.py", flag, amount]).exits(3).says(flag);
        scratch
    };
    limited("sum(range(2000))", "--max-steps", "1000").run(&["run", "main.py", "--max-steps", "0"]).exits(0);
    limited("x = [[n] for n in range(50000)]", "--max-memory", "2")
        .run(&["run", "main.py", "--max-memory", "0"])
        .exits(0);
    limited("print('x' * 2 ** 21)", "--max-output", "1").run(&["run", "main.py", "--max-output", "0"]).exits(0);
    limited("while True: 'y' in 'x' * 10 ** 6", "--timeout", "0.1");
}

#[test]
fn a_limit_points_at_the_loop_that_does_not_end() {
    let source = "def turn():\n    for _ in range(3):\n        pass\n\nwhile True:\n    turn()\n";
    let ran = Scratch::new().file("main.py", source).run(&["run", "main.py", "--max-steps", "10004"]);
    insta::assert_snapshot!(ran.exits(3).stderr);
}

#[test]
fn an_error_lists_the_calls_through_helper_files_and_folds_repeats() {
    let helper = "def walk(painter, left):\n    painter.move()\n    walk(painter, left - 1)\n";
    let main = "from neighborhood import Painter\nfrom custom import walk\nwalk(Painter(), 9)\n";
    let ran = Scratch::new().file("custom.py", helper).file("main.py", main).run(&["run", "main.py", "--size", "6"]);
    assert_eq!(ran.stdout.lines().count(), 6);
    insta::assert_snapshot!(ran.exits(1).stderr);
}

#[test]
fn colour_follows_the_flag() {
    let scratch = Scratch::new().file("main.py", "1 / 0");
    assert!(!scratch.run(&["run", "main.py"]).stderr.contains('\x1b'));
    assert!(scratch.run(&["run", "main.py", "--color", "always"]).stderr.contains('\x1b'));
}

#[test]
fn a_prompt_is_shown_before_the_wait_and_a_closed_pipe_ends_the_run_quietly() {
    let scratch = Scratch::new().file("main.py", "word = input('Word?\\n')\nfor _ in range(10**9):\n    print(word)\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_paintscript"));
    command.arg("run").arg(scratch.path("main.py")).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "Word?");
    child.stdin.take().unwrap().write_all(b"again\n").unwrap();
    assert_eq!(lines.next().unwrap(), "again");
    drop(lines);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &[][..]));
}

#[test]
fn help_and_completions_name_the_commands() {
    let scratch = Scratch::new();
    scratch.run(&["run", "--help"]).exits(0).shows("Examples:");
    scratch.run(&["completions", "bash"]).exits(0).shows("--max-steps");
    scratch.run(&["run", "main.py", "--timeout", "soon"]).exits(2).says("--timeout");
    scratch.run(&["run", "main.py", "--timeout", "-1"]).exits(2).says("a number from 0 up");
}

#[test]
fn a_length_beyond_32_bits_works_here() {
    Scratch::new().file("main.py", "print(len(range(10**10)))").run(&["run"]).exits(0).prints("10000000000\n");
}
