//! Submissions as learning platforms and students pack them.

use serde_json::{Value, json};

use crate::fixtures::{WALK, assert_rows, painter, tested_lesson, zip};
use crate::support::Scratch;

const USES_HELPER: &str = "import custom";

/// A class whose files are right, unless their path ends in `!`.
fn class_of(paths: &[&str]) -> Scratch {
    paths.iter().fold(tested_lesson(), |class, path| match path.strip_suffix('!') {
        Some(path) => class.file(&format!("class/{path}"), painter("")),
        None => class.file(&format!("class/{path}"), painter(WALK)),
    })
}

/// These fields of each student.
fn fields(report: &Value, keys: &[&str]) -> Value {
    let students = report["students"].as_array().unwrap().iter();
    students.map(|student| keys.iter().map(|&key| student[key].clone()).collect::<Value>()).collect()
}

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
    let rows = ["folder", "moodle", "notepad", "zipped", "Zoë Sample"].map(|name| format!("{name} passed"));
    assert_rows(ran.says("not graded, since not Python: index.html").rows(), &rows.each_ref().map(String::as_str));
}

#[test]
fn a_wrapper_is_a_section_only_if_it_says_which() {
    for (wrapper, section) in [("class", ""), ("Class 2", "Class 2"), ("class/Period 1", "Period 1")] {
        let class = class_of(&[&format!("{wrapper}/ash.py"), &format!("{wrapper}/birch.py")]);
        assert_eq!(fields(&class.grade(&[]).json(), &["section"]), json!([[section], [section]]));
    }
}

#[test]
fn the_only_students_folder_is_no_wrapper() {
    for path in ["class/a/main.py", "class/a/walk.py", "class/a/project/main.py"] {
        assert_rows(tested_lesson().file(path, painter(WALK)).grade(&[]).rows(), &["a passed"]);
    }
    let wrapped = tested_lesson().file("class/download/a.py", "").file("class/download/b.py", "");
    assert_rows(wrapped.grade(&[]).rows(), &["a ", "b "]);
    assert_rows(class_of(&["Maze/a/main.py", "Maze/b/essay.pdf"]).grade(&[]).rows(), &["a passed", "b unreadable"]);
}

#[test]
fn files_that_a_platform_renamed_are_put_together_again() {
    let class = tested_lesson()
        .file("class/samplea_12_3456_main.py", USES_HELPER)
        .file("class/samplea_12_3457_custom-1.py", painter(WALK))
        .file("class/sampleb_13_3458_walk.py", painter(WALK));
    assert_rows(class.grade(&[]).rows(), &["samplea passed", "sampleb passed"]);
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

#[test]
fn a_platform_gives_clean_names_ids_and_lateness() {
    let class = class_of(&["ashada_LATE_7_9001_main.py", "ashada_8_9002_main.py", "LATE_anon_x1Y_9003_a.py"]);
    let report = class.grade(&[]).says("read as a download from Canvas").json();
    let rows = json!([["anon_x1Y", "x1Y", true], ["ashada (7)", "7", true], ["ashada (8)", "8", false]]);
    assert_eq!((fields(&report, &["student", "id", "late"]), &report["layouts"]), (rows, &json!(["canvas"])));
}

#[test]
fn the_teacher_can_see_and_overrule_the_reading() {
    let class = class_of(&["ash_1_9001_main.py!", "ash_1_9002_main-1.py"]);
    class.run(&["grade", "lesson", "class", "--list"]).exits(0).prints(
        "ash  id 1\n  ash_1_9002_main-1.py\n  marked: ash_1_9002_main-1.py\n  not marked: ash_1_9001_main.py\n",
    );
    assert_rows(class.grade(&["--layout", "plain"]).rows(), &["ash_1_9001_main failed", "ash_1_9002_main-1 passed"]);
    class.grade(&["--layout", "moodle"]).exits(2).says("not a download from Moodle");
}

#[test]
fn names_that_only_look_like_a_platforms_are_plain() {
    for paths in [["maze_1_2045_ash.py", "maze_1_2046_birch.py"], ["ash_2026_0301_maze.py", "birch_2026_0301_maze.py"]]
    {
        assert_rows(class_of(&paths).grade(&[]).rows(), &paths.map(|path| path.trim_end_matches(".py")));
    }
}

#[test]
fn folders_of_students_and_several_downloads_are_sections() {
    let class = class_of(&["Oak/ash.py", "Oak/birch/main.py", "Pine/cedar.py", "Pine/dune.py"]);
    let rows = json!([["ash", "Oak"], ["birch", "Oak"], ["cedar", "Pine"], ["dune", "Pine"]]);
    assert_eq!(fields(&class.grade(&[]).json(), &["student", "section"]), rows);
    let apart = class.run(&["grade", "lesson", "class/Pine", "class/Oak", "--format", "json"]);
    assert_eq!(fields(&apart.json(), &["student", "section"]), rows);

    let students = class_of(&["ash/maze.py", "ash/flag.py", "birch/maze.py", "birch/flag.py"]);
    assert_rows(students.grade(&[]).rows(), &["ash unreadable", "birch unreadable"]);
    assert_eq!(students.grade(&["--layout", "sections"]).rows().len(), 4);
}

#[test]
fn each_guess_between_a_section_and_a_student_is_noted() {
    let notes =
        |paths: &[&str], more: &[&str]| class_of(paths).grade(more).json()["notes"].as_array().unwrap()[1..].to_vec();
    let students = ["ash/versuch.py", "ash/fertig.py", "birch/neu.py", "birch/alt.py"];
    assert_eq!(notes(&students, &[]), ["taken for sections, not students: ash, birch"]);
    assert_eq!(notes(&students[..2], &[]), ["taken to hold several students' work: ash"]);
    let sections = ["Oak/ash.py", "Oak/birch.py", "Pine/ash.py", "Pine/cedar.py", "Yew/dune.py", "Yew/elm.py"];
    assert_eq!(notes(&sections[..4], &[]), ["taken for students, not sections: Oak, Pine"]);
    assert_eq!(
        notes(&["Oak/a.py", "Oak/b.py", "Pine/c.py", "Pine/d.py", "Yew/e.py"], &[]),
        ["taken for sections, not students: Oak, Pine", "taken for students, not sections: Yew"]
    );
    assert!(notes(&students, &["--layout", "plain"]).is_empty());
    assert!(notes(&sections, &["--layout", "sections"]).is_empty());
    assert!(notes(&["Period 1/a.py", "Period 1/b.py", "Period 2/c.py"], &[]).is_empty());
    assert!(notes(&["ash/maze.py", "birch/maze.py", "Cy Cedar/cedar_lesson3.py"], &[]).is_empty());
}

#[test]
fn a_folder_that_may_be_a_section_of_one_is_noted() {
    let many: Vec<String> = (0..30).map(|number| format!("ash{number}.py")).collect();
    let many: Vec<&str> = many.iter().map(String::as_str).collect();
    let neighbours: [&[&str]; 5] = [&[], &["ash.py"], &["ash/main.py"], &["Oak/ash.py", "Oak/birch.py"], &many];
    for (lone, others) in ["Wrens/carl.py", "Wrens/carl/main.py"].into_iter().cycle().zip(neighbours) {
        let notes = class_of(&[others, &[lone]].concat()).grade(&[]).json()["notes"].to_string();
        assert!(notes.contains("not sections") && notes.contains("Wrens"), "{others:?}: {notes}");
    }
    let settled = class_of(&["Wrens/carl.py"]).grade(&["--layout", "sections"]).json();
    assert_eq!(fields(&settled, &["student", "section"]), json!([["carl", "Wrens"]]));
}

#[test]
fn a_receipt_names_its_student_whatever_its_line_ends() {
    let attempt = "Lab_aa_attempt_2026-03-01-09-30-00";
    let class = class_of(&[&format!("{attempt}_main.py")]);
    let class = class.file(&format!("class/{attempt}.txt"), "Name: Ada Ash (aa)\rAssignment: Lab\r");
    assert_rows(class.grade(&[]).rows(), &["Ada Ash "]);
}

#[test]
fn a_zero_for_no_code_of_their_own_is_noted() {
    let class = class_of(&["c.py!"]).file("lesson/main.py", "# Walk.\n").file("class/a.py", "# Walk.\r\n");
    let note = "the code is empty, or the starter as it was given out";
    assert_eq!(fields(&class.file("class/b.py", "").grade(&[]).json(), &["note"]), json!([[note], [note], [""]]));
}

#[test]
fn a_students_folder_may_sound_like_a_section_or_keep_old_versions() {
    let class = class_of(&["Ada Block/walk.py", "Bo - Period 1/walk.py", "Cy/main.py", "Cy/version 1/main.py!"]);
    assert_rows(class.grade(&[]).rows(), &["Ada Block passed", "Bo - Period 1 passed", "Cy passed"]);
}

#[test]
fn the_latest_attempt_counts_with_what_it_lacks_from_an_earlier_one() {
    let class = class_of(&["A - 1/Revision 1 - On time/custom.py", "B - 2/Revision 1 - On time/main.py"])
        .file("class/A - 1/Revision 2 - Late/main.py", USES_HELPER)
        .file("class/B - 2/Revision 2 - Late/main.py", "\n")
        .file("class/C - 3/Revision 1 - On time/main.py", painter(WALK))
        .file("class/C - 3/Revision 2 - Late/essay.pdf", "");
    let report =
        class.grade(&[]).shows("also used: Revision 1 - On time/custom.py").shows("an earlier one counts").json();
    assert_eq!(
        fields(&report, &["status", "late"]),
        json!([["passed", true], ["passed", false], ["unreadable", true]])
    );
}

#[test]
fn a_link_or_typed_text_is_a_row_that_says_so() {
    let rows = class_of(&["a_1_link.html", "b_2_text.html", "c_3_9001_main.txt"]).grade(&[]).rows();
    let only = |what| format!("unreadable 0/2 no Python file was handed in, only {what}");
    assert_rows(rows, &[&format!("a {}", only("a link")), &format!("b {}", only("typed text")), "c passed"]);
}

#[test]
fn teams_marks_the_folder_that_is_named_like_the_assignment() {
    let class = class_of(&[
        "Submitted files/A/Lesson/Version 1/main.py!",
        "Submitted files/A/Maze/Version 2/main.py",
        "Submitted files/B/Maze/Version 1/main.py",
        "Working files/B/Lesson/main.py",
    ]);
    assert_rows(class.grade(&[]).shows("another assignment: A/Maze").rows(), &["A failed", "B unreadable"]);
}

#[test]
fn each_member_of_a_gradescope_group_has_a_row() {
    let metadata = "submission_1:\n  :submitters:\n  - :name: 'O''Neil, Al'\n    :sid: '07'\n  - :name: Bo\n    :sid:\n  \
                    :history:\n  - :submitters:\n    - :name: Cy\n";
    let class =
        class_of(&["submission_1/main.py", "submission_2/main.py"]).file("class/submission_metadata.yml", metadata);
    let rows = json!([["Bo", ""], ["O'Neil, Al", "07"], ["submission_2", ""]]);
    assert_eq!(fields(&class.grade(&[]).json(), &["student", "id"]), rows);
    let damaged = class.file("class/submission_metadata.yml", "submission_1:\n  :submitters: [\n  }\n");
    damaged.grade(&[]).shows("submission_metadata.yml cannot be read from line 3 on");
}

#[test]
fn files_that_were_numbered_on_a_clash_stay_apart() {
    let class = class_of(&["main.py", "main (1).py!", "ash.py!", "ash (1).py"]);
    let ran = class.grade(&[]).shows("does not say whose it is");
    assert_rows(ran.rows(), &["ash passed", "main passed", "main (1) failed"]);
    assert_eq!(class_of(&["Maze/main.py", "Maze/main (1).py", "Maze/final.py"]).grade(&[]).rows().len(), 3);
}

#[test]
fn a_program_may_have_any_name() {
    let class = class_of(&["a/neighborhood.py", "b/test.py", "c/custom.py", "d/solution.py"])
        .file("class/d/main.py", "import solution")
        .file("lesson/custom.py", "")
        .file("lesson/solution/main.py", painter(WALK));
    assert_rows(class.grade(&[]).rows(), &["a passed", "b passed", "c passed", "d passed"]);
}

#[test]
fn no_member_of_a_zip_is_lost_or_takes_anothers_place() {
    let (good, bad) = (painter(WALK).into_bytes(), painter("").into_bytes());
    let mut class = zip(&[
        ("../b/main (1).py", &bad),
        ("a.py", &good),
        ("b/main.py", &good),
        ("c/../b/main.py", &bad),
        ("/d.py", &good),
        ("e/main.py", &good),
        ("e", b""),
        ("x.py", &good),
        ("x.XY", &bad),
    ]);
    for at in 0..class.len() - 4 {
        if &class[at..at + 4] == b"x.XY" {
            class[at..at + 4].copy_from_slice(b"x.py");
        }
    }
    let ran = tested_lesson().file("class.zip", class).run(&["grade", "lesson", "class.zip", "--format", "json"]);
    let rows = ["a passed", "b passed", "c failed", "d passed", "e passed", "x passed", "x [2] failed"];
    assert_rows(ran.shows("main (1) [2].py").shows("e [2]").rows(), &rows);
}

#[cfg(target_os = "linux")]
#[test]
fn links_to_a_classmate_and_names_that_are_not_utf8_have_their_own_rows() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let class = class_of(&["a.py", "b/main.py", "e/notes.txt"]);
    for (target, link) in [("a.py", "c.py"), ("b", "d"), ("../b/main.py", "e/main.py")] {
        symlink(target, class.path("class").join(link)).unwrap();
    }
    for (name, body) in [(b"z\xe8.py", WALK), (b"z\xe9.py", "")] {
        std::fs::write(class.path("class").join(std::ffi::OsStr::from_bytes(name)), painter(body)).unwrap();
    }
    let rows = [
        "a passed",
        "b passed",
        "c unreadable",
        "d unreadable",
        "e unreadable",
        "z\u{fffd} passed",
        "z\u{fffd} [2] failed",
    ];
    assert_rows(class.grade(&[]).rows(), &rows);
}

#[test]
fn a_class_that_a_teacher_collected_by_hand_is_read_too() {
    let grade = |class: Scratch| class.file("lesson/custom.py", "").grade(&[]).rows();
    assert_rows(grade(class_of(&["P1/a.py", "P1/b.py", "P2/c.py"])), &["a passed", "b passed", "c passed"]);
    assert_rows(grade(class_of(&["a.py", "b.py", "late/c.py", "late/d.py"])), &["a ", "b ", "c passed", "d passed"]);
    assert_rows(
        grade(class_of(&["Oak/a_1_9001_a.py", "Oak/b_2_9002_a.py", "Pine/c_3_9003_a.py"])),
        &["a ", "b ", "c "],
    );
    let joined = class_of(&["a_custom.py", "b_main.py"]).file("class/a_main.py", USES_HELPER);
    assert_rows(grade(joined.file("class/c.txt", "https://example.org/1")), &["a passed", "b passed", "c unreadable"]);
}
