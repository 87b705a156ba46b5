//! `run --show`, `--animate`, `--picture` and `--replay`. The replay page itself is tested in `tests/browser`.

mod support;

use std::fs;

use support::Scratch;

const WALK: &str = "\
from neighborhood import Painter
p = Painter(0, 0, 'east', 5)
p.paint('red')
p.move()
print('done')
";

fn lesson(program: &str) -> Scratch {
    Scratch::new().file("main.py", program).file("main.grid", ". . C\n# 12 .\n. . .\n")
}

fn crashing_lesson() -> Scratch {
    lesson(&format!("{WALK}p.move()\n"))
}

#[test]
fn show_prints_the_grid_in_place_of_signals() {
    let expected = "\
done

    0  1  2
  ┌─────────┐
0 │ r  >  C │
1 │ #  12 . │
2 │ .  .  . │
  └─────────┘
r red   C cone   1-9 paint in a bucket   > painter   # wall
painter-1 is at (1, 0) facing east with 4 paint
";
    lesson(WALK).run(&["run", "main.py", "--show"]).exits(0).prints(expected);
    lesson(WALK).run(&["run", "main.py", "--animate", "--speed", "0.001"]).exits(0).prints(expected);
    lesson(WALK).run(&["run", "main.py", "--show", "--color", "always"]).shows("\x1b[48;");
}

#[test]
fn a_printed_signal_is_only_text() {
    let fake = r#"[NEIGHBORHOOD] PAINT {"color": "blue", "id": "painter-1"}"#;
    let ran = lesson(&format!("{WALK}print('{fake}')\n")).run(&["run", "main.py", "--show"]).shows(fake);
    assert!(!ran.stdout.contains("b blue"));
}

#[test]
fn a_console_program_gets_no_grid_drawn() {
    let ran = Scratch::new().file("main.py", "print('hi')").run(&["run", "main.py", "--show"]).exits(0).prints("hi\n");
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_painters_error_draws_the_squares_around_it() {
    let ran = crashing_lesson().run(&["run", "main.py"]).exits(1);
    assert!(ran.stderr.contains("0 │ r  >  C │"), "{}", ran.stderr);
}

#[test]
fn files_leave_stdout_alone_and_are_the_same_every_time() {
    let lesson = lesson(WALK);
    let plain = lesson.run(&["run", "main.py"]).stdout;
    for (flag, name, start) in
        [("--picture", "a.PNG", &b"\x89PNG"[..]), ("--picture", "a.svg", b"<svg"), ("--replay", "a.html", b"<!doctype")]
    {
        let [first, second] = [(); 2].map(|()| {
            lesson.run(&["run", "main.py", flag, name]).exits(0).prints(&plain);
            fs::read(lesson.path(name)).unwrap()
        });
        assert!(first.starts_with(start) && first == second, "{name}");
    }
}

#[test]
fn a_failed_run_still_shows_where_it_stopped() {
    let lesson = crashing_lesson();
    lesson.run(&["run", "main.py", "--picture", "a.svg", "--replay", "a.html"]).exits(1).says("INVALID_MOVE");
    assert!(lesson.read("a.svg").contains(r##"#art-mark" x="40" y="0""##));
    assert!(lesson.read("a.html").contains("there is a cone at (2, 0)"));
}

#[test]
fn an_endless_run_is_cut_with_a_notice() {
    let lesson = lesson("n = 0\nwhile True:\n    n += 1\n");
    lesson.run(&["run", "main.py", "--replay", "a.html", "--max-steps", "200000"]).exits(3).says("is cut after step");
    assert!(lesson.read("a.html").contains("is cut after step"));
}

#[test]
fn a_replay_credits_the_line_that_paints_and_not_the_helper_it_called() {
    let lesson = lesson(&format!("{WALK}def pick():\n    return 'blue'\np.paint(pick())\n"));
    lesson.run(&["run", "main.py", "--replay", "a.html"]).exits(0);
    let page = lesson.read("a.html");
    let before_paint = page.split_once(r#""PAINT","blue""#).unwrap().0;
    assert!(before_paint.rsplit_once(r#"["line","#).unwrap().1.starts_with("0,8]"));
}

#[test]
fn a_replay_has_the_input_and_the_answers_that_stdout_lacks() {
    let lesson = lesson(&format!("{WALK}input('? ')\np.get_y()\n"));
    let plain = lesson.run_with_input(&["run", "main.py"], "Ada\n").exits(0).stdout;
    lesson.run_with_input(&["run", "main.py", "--replay", "a.html"], "Ada\n").prints(&plain);
    let page = lesson.read("a.html");
    for part in [r#""Ada\n""#, r#"["typed","#, r#"["answer","get_y","#, "Painter painter-1>"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_replay_does_not_use_up_the_programs_memory() {
    let lesson = lesson("for i in range(20000):\n    text = str(i) * 20\n");
    lesson.run(&["run", "main.py", "--replay", "a.html", "--max-memory", "2"]).exits(0);
}

#[test]
fn bad_flags_are_refused_before_the_program_runs() {
    for (flag, value, words) in
        [("--picture", "a.jpg", ".svg or .png"), ("--replay", "main.py", ".html"), ("--speed", "0", "above 0")]
    {
        lesson(WALK).run(&["run", "main.py", flag, value]).exits(2).prints("").says(words);
    }
}

#[test]
fn a_picture_that_cannot_be_written_does_not_hide_the_programs_error() {
    let ran = crashing_lesson().run(&["run", "main.py", "--picture", "absent/a.svg"]);
    ran.exits(2).says("INVALID_MOVE").says("cannot write absent/a.svg");
}
