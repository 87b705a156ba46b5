//! The formats of `paintscript grade`.

use serde_json::json;

use crate::fixtures::{PAINT, painter, solved_lesson};
use crate::support::{Ran, Scratch};

const HOSTILE: &str = r#"raise ValueError('</pre><script>\x1b[2J\uffff,"\n;=1+1')"#;

fn class() -> Scratch {
    let stops_short = painter("p.set_paint(1)\np.move()\np.paint('red')");
    solved_lesson(&painter(PAINT))
        .file("class/a.py", painter(PAINT))
        .file("class/b.py", &stops_short)
        .file("class/c.py", stops_short.replace("red", "Red"))
}

fn report(class: &Scratch, format: &str) -> Ran {
    class.run(&["grade", "lesson", "class", "--format", format]).exits(0)
}

#[test]
fn text_has_the_rows_the_drawings_and_the_summary() {
    insta::assert_snapshot!(report(&class(), "text").stdout);
}

#[test]
fn csv_has_a_row_for_each_student_and_no_formula() {
    report(&class().file("class/=abs(1).py", "raise ValueError('x;@y')"), "csv").prints(
        "student,status,score,max_score,message,serialized_maze.txt,id,section,late,note\r\n\
         a,passed,1,1,passed every check,1,,,false,\r\n\
         '=abs(1),error,0,1,'=abs(1).py:1: ValueError: x;'@y,0,,,false,\r\n\
         b,failed,0,1,\"(2, 0) should be red but is unpainted\",0,,,false,\r\n\
         c,failed,0,1,\"(2, 0) should be red but is unpainted\",0,,,false,\r\n",
    );
}

#[test]
fn json_has_the_checks_and_the_commonest_failures() {
    let report = report(&class(), "json").json();
    let check = json!({"name": "serialized_maze.txt", "result": "PASS", "message": "", "summary": "", "detail": "",
        "passed": true, "score": 1, "max_score": 1});
    assert_eq!(report["students"][0]["checks"], json!([check]));
    assert_eq!(
        report["commonest_failures"],
        json!([{"message": "(2, 0) should be red but is unpainted", "students": 2}])
    );
}

#[test]
fn html_groups_identical_results() {
    let page = report(&class(), "html").stdout;
    assert_eq!(page.matches("<section").count(), 2);
    assert_eq!(page.matches("<figure>").count(), 4);
    assert_eq!(page.matches("p.move()").count(), 3);
}

#[test]
fn hostile_text_stays_text_in_every_format() {
    let class = class().file("class/d.py", format!("{HOSTILE} # \x1b[2J"));
    for format in ["text", "csv", "json", "junit", "html"] {
        assert!(!report(&class, format).stdout.contains('\x1b'), "{format}");
    }
    assert!(!report(&class, "html").stdout.contains("<script"));
    let junit = report(&class, "junit").stdout;
    assert_eq!(roxmltree::Document::parse(&junit).unwrap().root_element().attribute("tests"), Some("4"));
}

#[test]
fn a_files_extension_chooses_its_format() {
    let class = class().file("class/é.py", "");
    class
        .run(&["grade", "lesson", "class", "-o", "marks.csv"])
        .exits(0)
        .prints("")
        .says("4 students: 1 passed, 3 failed");
    assert!(class.read("marks.csv").starts_with("\u{feff}student,status,"));
    class.run(&["grade", "lesson", "class", "-o", "absent/marks.csv"]).exits(2).says("no such folder");
}

#[test]
fn a_report_never_takes_the_place_of_an_input() {
    let others = ["lesson/main.in", "old.ZIP", "a.level", "b.py.txt", "other.toml", "a.out", "a.err", "chosen"];
    let class = others.into_iter().fold(class(), |class, name| class.file(name, "kept"));
    for name in ["class/a.py", "lesson/solution/main.py", "lesson/serialized_maze.txt"].into_iter().chain(others) {
        let before = class.read(name);
        for format in [&[][..], &["--format", "csv"]] {
            let command = [&["grade", "lesson", "class", "--tests", "chosen", "-o", name], format].concat();
            class.run(&command).exits(2).says("cannot write");
        }
        assert_eq!(class.read(name), before);
    }
    let convert = |to| class.run(&["grid", "convert", "lesson/serialized_maze.txt", "--to", "json", "-o", to]);
    convert("class/a.py").exits(2).says("it is a program");
    convert("lesson/serialized_maze.txt").exits(0);
}

#[test]
fn a_name_that_promises_another_format_needs_the_format_flag() {
    let class = class();
    let grade = |more: &[&str]| class.run(&[&["grade", "lesson", "class", "-o"], more].concat());
    grade(&["m.xlsx"]).exits(2).says("Use `-o m.csv`");
    grade(&["new.py"]).exits(2).says("the name of a program");
    for (arguments, start) in [
        (&["report"][..], "Student"),
        (&["report.txt"], "Student"),
        (&["report.txt", "--format", "json"], "{"),
        (&["m.xlsx", "--format", "csv"], "student,"),
        (&["new.py", "--format", "csv"], "student,"),
        (&["m.htm"], "<!doctype"),
    ] {
        grade(arguments).exits(0);
        assert!(class.read(arguments[0]).starts_with(start), "{arguments:?}");
    }
}

#[test]
fn gradescope_gets_one_students_results_as_plain_text() {
    let class = class();
    class.run(&["grade", "lesson", "class", "--format", "gradescope"]).exits(2).says("Add `--single`");
    let results = class.run(&["grade", "lesson", "class/b.py", "--single", "--format", "gradescope"]).exits(0).json();
    assert_eq!((&results["score"], &results["output_format"]), (&json!(0), &json!("text")));
    assert_eq!((&results["tests"][0]["status"], &results["tests"][0]["max_score"]), (&json!("failed"), &json!(1)));
}

#[test]
fn one_grading_writes_several_reports() {
    let class = class();
    class.run(&["grade", "lesson", "class", "-o", "a.html", "-o", "a.json", "-o", "a.csv"]).exits(0);
    for format in ["html", "json", "csv"] {
        assert_eq!(class.read(&format!("a.{format}")), report(&class, format).stdout);
    }
    class.run(&["grade", "lesson", "class", "-o", "b.csv", "-o", "b.csv"]).exits(2).says("given twice");
}

#[cfg(unix)]
#[test]
fn no_file_is_written_through_a_link_to_an_input() {
    let class = class().file("lesson/words.txt", "kept").file("lesson/solution/main.out", "kept").file("pages/x", "");
    for target in ["lesson/words.txt", "lesson/solution/main.out", "lesson/serialized_maze.txt"] {
        let before = class.read(target);
        for (link, command) in [
            ("a.csv", "grade lesson class -o a.csv"),
            ("pages/a.html", "grade lesson class --feedback pages"),
            ("a.html", "run lesson --solution class/a.py --replay a.html"),
            ("a.svg", "run lesson --solution class/a.py --picture a.svg"),
        ] {
            std::os::unix::fs::symlink(class.path(target), class.path(link)).unwrap();
            class.run(&command.split(' ').collect::<Vec<_>>()).exits(2).says("cannot write");
            std::fs::remove_file(class.path(link)).unwrap();
        }
        assert_eq!(class.read(target), before);
    }
}

#[test]
fn open_ended_pictures_hang_in_a_gallery_without_their_painters() {
    let rules = "version = 1\ncompare = []\n[rules.Paints]\ncount = 'painted'\nat-least = 1";
    let page = report(&class().file("lesson/paintscript.toml", rules), "html").stdout;
    assert!(page.contains("<figcaption>a</figcaption>") && page.contains("<figcaption>b, c</figcaption>"));
    assert!(!page.contains("href=\"#art-painter\""));
}
