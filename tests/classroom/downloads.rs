//! Submissions as learning platforms and students pack them.

use crate::fixtures::{WALK, assert_rows, painter, tested_lesson, zip};

const USES_HELPER: &str = "import custom";

#[test]
fn a_zip_may_hold_wrappers_clutter_and_more_zips() {
    let good = painter(WALK).into_bytes();
    let class = zip(&[
        ("Period 1/Zoe\u{308} Sample.py", &good),
        ("Period 1/folder/project/MAIN.PY", &good),
        ("Period 1/folder/notes.txt", b""),
        ("Period 1/moodle_1_assignsubmission_file/work.zip", &zip(&[("walk.py", &good)])),
        ("Period 1/notepad.py.txt", &good),
        ("Period 1/zipped.zip", &zip(&[("work/main.py", &good), ("__MACOSX/work/._main.py", b"\0")])),
        ("Period 1/.DS_Store", b""),
        ("Period 1/index.html", b""),
        ("__MACOSX/Period 1/._a.py", b"\0"),
    ]);
    let ran = tested_lesson().file("class.zip", class).run(&["grade", "lesson", "class.zip", "--format", "json"]);
    let rows = ["folder", "moodle_1_assignsubmission_file", "notepad", "zipped", "Zoë Sample"]
        .map(|name| format!("{name} passed"));
    assert_rows(ran.says("not graded, since not Python: index.html").rows(), &rows.each_ref().map(String::as_str));
}

#[test]
fn the_only_students_folder_is_no_wrapper() {
    for path in ["class/a/main.py", "class/a/walk.py", "class/a/project/main.py"] {
        assert_rows(tested_lesson().file(path, painter(WALK)).grade(&[]).rows(), &["a passed"]);
    }
    let wrapped = tested_lesson().file("class/download/a.py", "").file("class/download/b.py", "");
    assert_rows(wrapped.grade(&[]).rows(), &["a ", "b "]);
}

#[test]
fn files_that_a_platform_renamed_are_put_together_again() {
    let class = tested_lesson()
        .file("class/samplea_12_3456_main.py", USES_HELPER)
        .file("class/samplea_12_3457_custom-1.py", painter(WALK))
        .file("class/sampleb_13_3458_walk.py", painter(WALK));
    assert_rows(class.grade(&[]).rows(), &["samplea_12 passed", "sampleb_13_3458_walk passed"]);
}

#[test]
fn a_students_files_lie_over_the_starters() {
    let class = tested_lesson()
        .file("lesson/main.py", USES_HELPER)
        .file("lesson/custom.py", "")
        .file("class/a/custom.py", painter(WALK))
        .file("class/b/walk.py", "import steps")
        .file("class/b/steps.py", painter(WALK))
        .file("class/b/test_walk.py", "")
        .file("class/c.py", USES_HELPER);
    assert_rows(class.grade(&[]).rows(), &["a passed", "b passed", "c failed"]);
}

#[test]
fn what_cannot_be_graded_still_gets_a_row() {
    let class = tested_lesson()
        .file("class/a.docx", "")
        .file("class/b.zip", "not a zip")
        .file("class/c/one.py", "")
        .file("class/c/two.py", "")
        .file("class/d/old/main.py", "")
        .file("class/d/new/main.py", "")
        .file("class/e.zip", zip(&[("main.py", &vec![b' '; 33 << 20])]))
        .file("class/f.zip", (0..9).fold(Vec::new(), |inner, _| zip(&[("again.zip", &inner)])));
    let rows = [
        "a unreadable 0/2 no Python file was handed in, only a.docx",
        "b unreadable 0/2 cannot unzip",
        "c unreadable 0/2 there is no main.py to run, only one.py, two.py",
        "d unreadable 0/2 there are programs in several folders: new/, old/",
        "e unreadable 0/2",
        "f unreadable 0/2",
    ];
    assert_rows(class.grade(&[]).rows(), &rows);
}

#[test]
fn namesakes_are_told_apart() {
    let class = tested_lesson().file("class/a.py", "").file("class/a/main.py", "");
    assert_rows(class.grade(&[]).rows(), &["a ", "a.py "]);
}

#[test]
fn single_takes_the_files_as_one_students() {
    let class = tested_lesson().file("class/main.py", USES_HELPER).file("class/custom.py", painter(WALK));
    assert_rows(class.grade(&["--single"]).rows(), &["class passed"]);
    class.grade(&[]).says("add `--single`");
}

#[test]
fn an_empty_class_is_an_error() {
    tested_lesson().file("class/.DS_Store", "").grade(&[]).exits(2).says("there are no submissions in class");
}

#[test]
fn a_download_need_not_be_unzipped_to_be_put_in_a_folder() {
    let good = painter(WALK).into_bytes();
    let class = tested_lesson().file("class/download.zip", zip(&[("a.py", &good), ("b.py", b"")]));
    assert_rows(class.grade(&[]).rows(), &["a passed", "b failed"]);
    for inside in ["main.py", "walk.py", "work/walk.py"] {
        let class = tested_lesson().file("class/a.zip", zip(&[(inside, &good)]));
        assert_rows(class.grade(&[]).rows(), &["a passed"]);
    }
}

#[test]
fn a_students_tests_do_not_hide_the_program_in_a_folder_beside_them() {
    let class = tested_lesson()
        .file("class/a/test_mine.py", "")
        .file("class/a/project/main.py", painter(WALK))
        .file("class/b/walk/walk.py", painter(WALK))
        .file("class/b/tests/test_walk.py", "")
        .file("class/c/test_walk.py", painter(WALK));
    assert_rows(class.grade(&[]).rows(), &["a passed", "b passed", "c passed"]);
}
