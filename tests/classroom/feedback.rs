//! What students get to read: their feedback page, and Gradescope's results.

use std::fs;

use crate::fixtures::{PAINT, painter, solved_lesson};
use crate::support::Scratch;

fn pages(class: &Scratch) -> Vec<String> {
    class.grade(&["--feedback", "out/pages"]).exits(0);
    let entries = fs::read_dir(class.path("out/pages")).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_page_has_one_students_work_and_nobody_elses() {
    let class = solved_lesson(&painter(&format!("{PAINT}# the solution")))
        .file("class/ashley.py", painter(&format!("{PAINT}# by ashley")))
        .file("class/birchwood.py", painter("p.move() # </pre><script>"));
    assert_eq!(pages(&class), ["ashley.html", "birchwood.html"]);
    let [right, wrong] = ["ashley", "birchwood"].map(|name| class.read(&format!("out/pages/{name}.html")));
    assert!(right.contains("1/1") && right.contains("# by ashley") && !right.contains("<iframe"));
    assert!(wrong.contains("0/1") && wrong.contains("should be red") && wrong.contains("<iframe"));
    assert_eq!(wrong.matches("<figure>").count(), 2);
    assert!(!right.contains("birchwood") && !wrong.contains("ashley") && !wrong.contains("# the solution"));
    assert!(!wrong.contains("<script"));
}

#[test]
fn every_student_gets_a_file_of_their_own_inside_the_folder() {
    let class = solved_lesson(&painter(PAINT)).file("class/a.py", "");
    let class = class.file("book.csv", "Name\na\n../up\nnul\nBo\nbo\n");
    class.grade(&["--feedback", "out/pages", "--gradebook", "book.csv"]).exits(0);
    assert_eq!(pages(&class), ["Bo.html", "_nul.html", "_up.html", "a.html", "bo 2.html"]);
    class.grade(&["--feedback", "class"]).exits(2).says("the command reads it");
}

#[test]
fn a_hidden_check_shows_students_only_its_name_and_score() {
    let settings =
        "version = 1\nstdin = \"1\\n\"\n[checks.more]\nstdin = \"424242\\n\"\nhidden = true\ntitle = \"A big one\"";
    let class = Scratch::new()
        .file("lesson/paintscript.toml", settings)
        .file("lesson/solution/main.py", "print(int(input()) * 2)")
        .file("class/a.py", "print(2)")
        .file("class/b.py", "n = input()\nassert n == '1', n\nprint(2)")
        .file("class/c.py", "raise ValueError(input())");
    for page in pages(&class) {
        let program = format!("class/{}", page.replace("html", "py"));
        let results = class.run(&["grade", "lesson", &program, "--single", "--format", "gradescope"]).exits(0).stdout;
        for text in [class.read(&format!("out/pages/{page}")), results] {
            assert!(text.contains("A big one") && !text.contains("424242") && !text.contains("848484"), "{text}");
        }
    }
    assert!(class.read("out/pages/c.html").contains("<iframe") && !class.read("out/pages/b.html").contains("<iframe"));
    class.grade(&[]).shows("424242").shows("848484");
}
