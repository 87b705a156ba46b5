//! Rules, and the ways to compare and to score that `paintscript.toml` offers.

use crate::fixtures::{LONG, PAINT, WALK, assert_rows, level, painter, solved_lesson, tested_lesson};
use crate::support::Scratch;

fn with_manifest(lesson: Scratch, settings: &str) -> Scratch {
    lesson.file("lesson/paintscript.toml", format!("version = 1\n{settings}"))
}

fn console_lesson(solution: &str, settings: &str) -> Scratch {
    with_manifest(Scratch::new().file("lesson/solution/main.py", solution), settings)
}

#[test]
fn each_thing_is_counted() {
    let program = "# Given\n'''No code'''\nimport helper  # mine\nfrom neighborhood import Painter\nclass A: pass\n\
                   def f(p):\n  for color in 'red', '#F00', 'tan':\n    p.paint(color); p.move()\n\
                   f(Painter(paint=3) if helper else 0)\nPainter()\nif 'while': pass\n";
    let counts = [
        ("while", 1),
        ("for", 1),
        ("loop", 2),
        ("if", 2),
        ("function", 1),
        ("class", 1),
        ("comment", 1),
        ("line", 12),
        ("call paint", 1),
        ("call Painter", 2),
        ("painter", 2),
        ("color", 2),
        ("painted", 3),
        ("action MOVE", 3),
    ];
    let rule = |(count, amount)| {
        format!("rules.'{count}' = {{ count = '{count}', at-least = {amount}, at-most = {amount} }}\n")
    };
    let lesson = with_manifest(Scratch::new().file("lesson/main.py", "# Given"), &counts.map(rule).concat());
    let class = lesson.file("class/a/main.py", program).file("class/a/helper.py", "while True:\n  break");
    assert_rows(class.file("class/a/spare.py", "while 1: pass # never runs").grade(&[]).rows(), &["a passed 14/14"]);
}

#[test]
fn what_never_runs_counts_only_against_a_limit() {
    let class = |bound| {
        let rules = format!("rules.L = {{ count = 'loop', {bound} }}\nrules.F = {{ count = 'function', {bound} }}");
        with_manifest(Scratch::new(), &rules)
            .file("class/a.py", "def f(): return 1\nwhile False: f()")
            .file("class/b.py", "(")
    };
    let message =
        "a failed 0/2 L: the program should have at least 1 loop but has 0 (a loop counts only if its body runs)";
    assert_rows(class("at-least = 1").grade(&[]).rows(), &[message, "b error 0/2"]);
    assert_rows(
        class("at-most = 0").grade(&[]).rows(),
        &["a failed 0/2 L: the program should have at most 0 loops", "b error 0/2"],
    );
}

#[test]
fn a_starter_file_that_is_left_as_it_was_is_not_the_students() {
    let helper = "for _ in 'a': pass\n";
    let lesson =
        with_manifest(Scratch::new().file("lesson/helper.py", helper), "rules.L = { count = 'loop', at-least = 1 }");
    let class = lesson.file("class/a/main.py", "import helper").file("class/a/helper.py", helper.replace('\n', "\r\n"));
    assert_rows(class.grade(&[]).rows(), &["a failed 0/1"]);
}

#[test]
fn a_picture_earns_its_share_unless_something_else_is_wrong() {
    let lesson =
        with_manifest(solved_lesson(&painter(PAINT)), "compare = ['shape', 'start']\npartial = true\npoints = 6");
    let class = (lesson.file("class/any_colour.py", painter(&PAINT.replace("red", "tan"))))
        .file("class/crash.py", painter(&format!("{PAINT}p.move()")))
        .file("class/half.py", painter(&PAINT.replace("while", "if")))
        .file("class/more.py", painter(&format!("{PAINT}for _ in 'abc': p.turn_left()\np.move()\np.paint('red')")))
        .file("class/start.py", painter(&PAINT.replace("while", "if")).replace("Painter()", "Painter(1)"))
        .file("class/two.py", painter(&format!("{PAINT}Painter()")));
    let rows = [
        "any_colour passed 6/6",
        "crash error 0/6",
        "half failed 3/6 (2, 0) should be painted but is unpainted",
        "more failed 4/6",
        "start failed 0/6",
        "two failed 0/6 the program should make 1 painter but makes 2",
    ];
    assert_rows(class.grade(&[]).rows(), &rows);
}

#[test]
fn each_leniency_lets_only_its_own_difference_pass() {
    let programs = [
        ("case", "input('? '); print('TOTAL: 1 2')"),
        ("digits", "input('? '); print('Total: 12')"),
        ("prompts", "input('Well?\\n'); print('Total: 1 2')"),
        ("spacing", "input('? '); print('Total :1  2')"),
    ];
    for ignored in ["case", "prompts", "spacing"] {
        let lesson =
            console_lesson("input('? '); print('Total: 1 2')", &format!("stdin = 'x'\nignore = ['{ignored}']"));
        let class = programs.iter().fold(lesson, |class, (name, text)| class.file(&format!("class/{name}.py"), text));
        let rows = programs.map(|(name, _)| format!("{name} {}", if name == ignored { "passed" } else { "failed" }));
        assert_rows(class.grade(&[]).rows(), &rows.each_ref().map(String::as_str));
    }
}

#[test]
fn further_inputs_are_checks_beside_the_usual_one_and_are_shown() {
    let lesson =
        console_lesson("print(input())", "stdin = '1'\nchecks.third.stdin = '3'").file("lesson/main.second.in", "2\n");
    let row = "a failed 1/3 main.second.in: line 1 of the output should be `2` but is `1` (input: `2`)";
    assert_rows(lesson.file("class/a.py", "print(1)").grade(&[]).rows(), &[row]);
}

#[test]
fn a_level_takes_its_input_from_the_file_beside_it() {
    let lesson = Scratch::new().file("step.level", level("")).file("class/a.py", painter(&format!("input()\n{WALK}")));
    let grade = ["grade", "step.level", "class", "--solution", "class/a.py", "--format", "json"];
    lesson.run(&grade).exits(2).says("Put the answers to `input()` in `step.in`");
    let lesson = lesson.file("step.in", "yes\n").file("answer.py", painter(&format!("input()\n{WALK}")));
    assert_rows(
        lesson.run(&grade.map(|word| word.replace("class/a", "answer")).each_ref().map(String::as_str)).rows(),
        &["a passed"],
    );
    lesson.run(&["validate", "step.level", "--solution", "answer.py"]).exits(0);
}

#[test]
fn titles_name_checks_and_a_hidden_grid_cannot_be_read() {
    let settings =
        "checks.test_loop.title = 'Asks first'\nchecks.'main.long.grid' = { title = 'Longer', hidden = true }";
    let lesson = tested_lesson().file("lesson/solution/main.py", painter(WALK)).file("lesson/main.long.grid", LONG);
    let class = with_manifest(lesson, settings).file("class/a.py", "print(open('main.long.grid').read())");
    let report = class.grade(&[]).json();
    let names: Vec<_> =
        report["students"][0]["checks"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Reaches the cone", "Asks first", "serialized_maze.txt", "Longer"]);
    assert!(report["students"][0]["message"].as_str().unwrap().contains("PermissionError"), "{report:#}");
}

#[test]
fn a_rule_that_cannot_work_is_refused() {
    for (rule, words) in [
        ("count = 'whiel', at-least = 1", "Did you mean `while`?"),
        ("count = 'action TURNLEFT', at-least = 1", "Did you mean `TURN_LEFT`?"),
        ("count = 'call', at-least = 1", "needs the name of one function"),
        ("count = 'if'", "needs `at-least`, `at-most` or both"),
        ("count = 'if', at-least = 2, at-most = 1", "above its `at-most`"),
        ("count = 'if', at_least = 1", "unknown field"),
        ("count = 'if', at-least = 1", "the solution breaks the rule `R`"),
        ("count = 'if', at-most = 1 }\nchecks.'main.py' = { title = 'R'", "a name of its own"),
    ] {
        console_lesson("print(1)", &format!("rules.R = {{ {rule} }}"))
            .file("class/a.py", "")
            .grade(&[])
            .exits(2)
            .says(words);
    }
    console_lesson("print(1)", "compare = []")
        .file("class/a.py", "")
        .grade(&[])
        .exits(2)
        .says("every program would pass");
}
