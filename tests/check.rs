//! `paintscript check`, through the binary.

mod support;

use serde_json::{Value, json};
use support::{Ran, Scratch, repository, run_in};

const PAINTER: &str = "from neighborhood import Painter\np = Painter()\n";

fn check(files: &[(&str, &str)], arguments: &[&str]) -> Ran {
    let folder = files.iter().fold(Scratch::new(), |folder, (name, text)| folder.file(name, text));
    folder.run(&[&["check"], arguments].concat())
}

fn entries(files: &[(&str, &str)], arguments: &[&str]) -> Vec<Value> {
    serde_json::from_str(&check(files, &[arguments, &["--format", "json"]].concat()).stdout).unwrap()
}

/// The codes reported for `main.py`, which starts by making a painter `p`.
fn codes(program: &str, helper: &str) -> Vec<Value> {
    let entries = entries(&[("main.py", &format!("{PAINTER}{program}")), ("custom.py", helper)], &["main.py"]);
    entries.iter().map(|entry| entry["code"].clone()).collect()
}

#[test]
fn each_kind_of_mistake_has_its_code() {
    let helper = "from neighborhood import Painter\nclass Robot(Painter):\n  def spin(self): pass";
    for (program, code) in [
        ("if p", "syntax-error"),
        ("if p:\np", "indentation-error"),
        ("import socket\nsocket.gethostname()", "unsupported"),
        ("import turtle", "unsupported"),
        ("class Packet(bytes): pass", "unsupported"),
        ("from decimal import Decimal as D\nD(1)", "unsupported"),
        ("from theater import *\nScene()", "unsupported"),
        ("def go(): p.move()", "never-called"),
        ("if __name__ == '_main_': p.move()", "never-called"),
        ("while p.can_move(): p.paint('red')", "endless-loop"),
        ("while not p.is_facing_west():\n  if p.can_move(): p.move()", "endless-loop"),
        ("print(credits)", "unsupported"),
        ("from collections import ChainMap\nChainMap()", "unsupported"),
        ("import sys as system\nsystem.path.append('..')", "unsupported"),
        ("print(p.get_x)", "missing-brackets"),
        ("steps: 3\nprint(steps)", "undefined-name"),
        ("def f():\n  return stpes", "undefined-name"),
        ("go()\ndef go(): pass", "undefined-name"),
        ("def go(): q.move()\ngo()\nq = Painter()", "undefined-name"),
        ("n = 0\ndef f():\n  while True: n += 1", "undefined-name"),
        ("try: stpes\nexcept ValueError: pass", "undefined-name"),
        ("from custom import *\nspin()", "undefined-name"),
        ("import costum", "unknown-module"),
        ("import os.nope", "unknown-module"),
        ("from custom import Robt", "unknown-import"),
        ("p.turnLeft()", "unknown-attribute"),
        ("import custom\ncustom.Robot().spinn()", "unknown-attribute"),
        ("class A(Painter):\n  def go(self): self.turn_right()", "unknown-attribute"),
        ("p.move(2)", "wrong-arguments"),
        ("p.paint()", "wrong-arguments"),
        ("Painter(1, x=2)", "wrong-arguments"),
        ("Painter.move()", "wrong-arguments"),
        ("from neighborhood import *\npaint(color='purpel')", "invalid-color"),
        ("import neighborhood as n\nn.Painter(0, 0, 'up')", "invalid-direction"),
        ("p.can_move('left')", "invalid-direction"),
        ("p.paint('grey')", "python-lab-color"),
        ("p.move", "missing-brackets"),
        ("while not p.is_on_bucket: pass", "missing-brackets"),
    ] {
        assert_eq!(codes(program, helper), [code], "{program}");
    }
}

#[test]
fn a_programs_own_names_are_not_unsupported() {
    let program = "import time\ndef help(complex: bytearray): return complex\nhelp(time.ctime)\n";
    assert_eq!(entries(&[("main.py", program), ("time.py", "ctime = 1\n")], &["main.py"]), [] as [Value; 0]);
}

#[test]
fn correct_programs_get_no_report() {
    let helper = "from neighborhood import *\ndef turn_right(p): pass\nPainter.spin = turn_right";
    for program in [
        "from custom import *\nmove()\nturn_right(p)\np.spin()",
        "from math import *\nprint(sqrt(4))",
        "p.name = 'Ada'\nprint(p.name, p.x, p.direction.value)\np.paint(1, 2, 3)\np.paint(*['red'])",
        "class A(Painter):\n  def __init__(self, n): super().__init__()\n  def move(self, n): self.hook()\n\
         class B(A):\n  def hook(self): pass\nB('up').move(3)",
        "for action in [p.move, p.turn_left]: action()\nsensor = p.can_move\nwhile sensor(): p.move()",
        "Painter.move(p)\nPainter.paint(p, 'red')",
        "import os\nfrom decimal import Decimal\ndef f(price: Decimal): pass",
        "def go(): p.move()\nwhile p.has_paint(): p.paint('red')\nwhile p.can_move(): go()",
        "def waits():\n  yield later\nstarted = waits()\nlater = 1",
        "p = []\np.append(1)",
        "exec('x = 1')\nprint(x)",
        "setattr(p, 'jump', print)\np.jump()",
        "try: p.fly(missing)\nexcept (NameError, AttributeError): pass",
        "def bad(): p.move(2)\ntry: bad()\nexcept TypeError: pass",
        "try: import optional\nexcept ImportError: pass",
        "def start():\n  global n\n  n = 1\nstart()\nprint(n)",
        "for i in range(2):\n  if i: print(last)\n  last = i",
        "def f(first):\n  if not first: print(later)\nf(True)\nlater = 1",
        "def f():\n  g = None\n  def set():\n    nonlocal g\n    g = 1\n  set()\n  if g: pass",
        "print([y := x for x in 'a'], y, __name__)\nmatch 1:\n  case [a, *b] | {1: a, **b}: print(a, b)",
        "class Piece:\n  @property\n  def can_move(self): return True\ndef f(q):\n  if q.can_move: q.move()",
    ] {
        assert_eq!(codes(program, helper), [""; 0], "{program}");
    }
}

#[test]
fn json_gives_the_place_in_characters() {
    let expected = json!({
        "file": "main.py", "line": 2, "column": 13, "end_line": 2, "end_column": 18,
        "severity": "error", "code": "undefined-name",
        "message": "name 'stpes' is not defined", "help": "Did you mean `steps`?",
    });
    assert_eq!(entries(&[("main.py", "steps = 1\nprint('é🎨', stpes)\n")], &["main.py"]), [expected]);
}

#[test]
fn only_errors_fail_and_an_unreadable_path_is_bad_input() {
    let (warned, wrong) = (format!("{PAINTER}p.move"), format!("{PAINTER}p.fly()"));
    let files = [("good.py", PAINTER), ("warned.py", &warned), ("wrong.py", &wrong)];
    for (path, code) in [("good.py", 0), ("warned.py", 0), ("wrong.py", 1), (".", 1), ("missing.py", 2)] {
        assert_eq!(check(&files, &[path]).code, code, "{path}");
    }
}

#[test]
fn a_file_that_is_not_unicode_gets_one_note() {
    let ran = Scratch::new().file("main.py", b"print('caf\xe9')").run(&["check", "main.py", "--format", "json"]);
    ran.exits(0).shows("\"code\": \"encoding\"");
}

#[test]
fn text_shows_the_source_and_a_summary() {
    let output = check(&[("main.py", "done = true\n")], &["main.py"]);
    assert!(output.stdout.contains(" 1 │ done = true\n"));
    assert_eq!(output.stderr, "Checked 1 file: 1 error, 0 warnings.\n");
}

#[test]
fn each_folder_imports_its_own_modules_and_the_library() {
    let files = [
        ("class/ada/main.py", "from custom import go\nimport shared"),
        ("class/ada/custom.py", "def go(): pass"),
        ("class/bob/main.py", "from custom import go"),
        ("lib/shared.py", ""),
    ];
    let entries = entries(&files, &["class", "--lib", "lib"]);
    let [entry] = entries.as_slice() else { panic!("expected one entry in {entries:?}") };
    assert_eq!(entry["file"].as_str().unwrap().replace('\\', "/"), "class/bob/main.py");
}

#[test]
fn a_solution_imports_from_its_assignment_as_it_does_when_run() {
    let files = [("a/custom.py", ""), ("a/main.py", "oops"), ("a/solution/main.py", "import custom")];
    for path in ["a/solution/main.py", "a/solution"] {
        check(&files, &[path]).exits(0).says("Checked 1 file: no mistakes");
    }
}

#[test]
fn a_flood_of_one_kind_is_cut_short_and_hides_no_other() {
    let floods = ["p.move", "import m#", "n#", "p.fly()", "p.move(#)", "p.paint('c#')", "p.paint('grey')", "complex()"];
    for line in floods {
        let flood: String = (0..300).map(|number| line.replace('#', &number.to_string()) + "\n").collect();
        let codes = codes(&(flood + "p.can_move('up')"), "");
        assert_eq!((codes.len(), codes.last().unwrap()), (101, &json!("invalid-direction")), "{line}");
    }
    let flood = format!("{PAINTER}{}", "p.move\n".repeat(300));
    check(&[("main.py", &flood)], &["main.py"]).shows("Only the first 100");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stderr_is_no_crash() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_paintscript"));
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert!(command.arg("check").arg(repository("examples/maze")).stderr(full).status().unwrap().success());
}

#[test]
fn the_examples_are_clean() {
    run_in(&repository(""), &["check", "examples"], b"").exits(0).prints("").says("no mistakes found");
}

#[test]
fn the_correct_test_programs_are_clean() {
    const WRONG_ON_PURPOSE: [&str; 2] = ["calls.py", "soft_messages.py"];
    let command = "check --format json python cases/neighborhood cases/validation/correct";
    let ran = run_in(&repository("tests"), &command.split(' ').collect::<Vec<_>>(), b"");
    let mut entries: Vec<Value> = serde_json::from_str(&ran.stdout).unwrap();
    entries.retain(|entry| !WRONG_ON_PURPOSE.iter().any(|name| entry["file"].as_str().unwrap().ends_with(name)));
    assert!(entries.is_empty() && ran.stderr.is_empty(), "{entries:#?}{}", ran.stderr);
}
