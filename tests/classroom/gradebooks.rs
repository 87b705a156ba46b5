//! `--gradebook`: the class list, and the column of marks that goes back to the platform.

use std::fs;

use crate::fixtures::{WALK, assert_rows, painter, tested_lesson};
use crate::support::{Ran, Scratch};

/// Earns one point of two.
const HALF: &str = "p.can_move()\np.can_move()";

fn class(ada: &str, bo: &str) -> Scratch {
    tested_lesson().file(&format!("class/{ada}"), painter(WALK)).file(&format!("class/{bo}"), painter(HALF))
}

fn plain_class() -> Scratch {
    class("ada_ash.py", "Birch, Zoë.py")
}

fn fill(class: Scratch, gradebook: &str, column: &str, more: &[&str]) -> Ran {
    let command = ["grade", "lesson", "class", "--gradebook", "book.csv", "--column", column, "--format", "gradebook"];
    class.file("book.csv", gradebook).run(&[&command, more].concat())
}

/// In `filled`, `«` and `»` stand around what is to be added.
#[track_caller]
fn assert_fills(class: Scratch, column: &str, filled: &str) -> Ran {
    let blank: String = filled.split(['«', '»']).step_by(2).collect();
    fill(class, &blank, column, &[]).exits(0).prints(&filled.replace(['«', '»'], ""))
}

#[test]
fn each_platforms_export_gets_one_column_filled_and_scaled() {
    assert_fills(
        class("renamed_101_9001_main.py", "birchbo_LATE_102_9002_main.py"),
        "street",
        "Student,ID,Section,Street (77),Street 2 (78)\n    Points Possible,,,15.00,5.00\n\
         \"Ash, Ada\",101,P1,«15»,007\n\"Birch, Bo\",102,P1,«7.5», x \n\"Cedar, Cy\",103,P1,,\n\"Student, Test\",9,P1,,",
    )
    .says("given no mark: Cedar, Cy (missing)");
    assert_fills(
        class("Participant_7_assignsubmission_file/main.py", "Participant_8_assignsubmission_file/main.py"),
        "Grade",
        "\u{feff}Identifier,Grade,\"Maximum Grade\"\r\n\"Participant 8\",«50»,100.00\r\nTeilnehmer/in7,«100»,100.00\r\n",
    );
    assert_fills(
        class("Lab_aa_attempt_2026-03-01-09-30-00_main.py", "Lab_bb_attempt_2026-03-01-09-30-00_main.py"),
        "Street",
        "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Street [Total Pts: 10 Score] |5\"\n\
         \"Ash\"\t\"Ada\"\t\"aa\"\t\"«10»\"\n\"Birch\"\t\"Bo\"\t\"bb\"\t\"«5»\"\n",
    );
    assert_fills(
        class("1-70 - Ada Ash - Mar 1, 2026 926 PM/main.py", "2-70 - Bo Birch - Mar 1, 2026 926 PM/main.py"),
        "Street",
        "OrgDefinedId,Last Name,First Name,Street Points Grade <Numeric MaxPoints:4>,End-of-Line Indicator\n\
         #2,Ash,Ada,«4»,#\n#1,Birch,Bo,«2»,#\n",
    );
    assert_fills(
        class("A, A - s1/Revision 1 - On time/main.py", "B, B - s2/Revision 1 - Late/main.py"),
        "Street",
        "First Name,Last Name,Unique User ID,Street\nAda,Ash,s1,«2»\nBo,Birch,s2,«1»\n",
    )
    .says("in the assignment's own points");
}

#[test]
fn a_teachers_own_sheet_may_be_saved_in_any_way() {
    for filled in [
        "Marks, term 1;;\r\n;;\r\nName;Quiz;Street /5\r\nASH ADA;1,5;«5»\r\n\r\nZoe Birch;;«2,5»\r\nAverage;1,5;\r\n",
        "sep=;\nSurname;Forename;Street /5;Quiz\nAsh;Ada;«5»;1.5\nBirch;Zoë;«2.5»;\n",
        "Pupil,Quiz,Street /5\r\"Ash, Ada\",\"1,5\",«5»\rZoë Birch«,,\"2,5\"»",
        "NAME,STREET [TOTAL PTS: 5 SCORE] |9\nAda Ash,«5»\nZoë Birch,«2.5»",
        "Name:,Ms Lee,Class:,7B\nStudent,Street /5\nAda Ash,«5»\nZoë Birch,«2.5»",
        "Name,Street (5pts),\nOut of,5\nAda Ash,«5»\n\nName,Street (5pts)\nOut of,5\nZoë Birch,«2.5»",
        "Name,Quiz,Street (max 5)\nAda Ash,1,«5»,\nZoë Birch,2,«2.5»,",
        "Name,Street (max 20 moves) /5,Notes\nAda Ash,«5»,,late\nNAME,STREET (MAX 20 MOVES) /5\nZoë Birch,«2.5»\nMaximum,0",
        "Student,Street (out of 3 mazes)\nPoints Possible,5\nAda Ash,«5»\nZoë Birch,«2.5»",
        "Who,Comment,Street /5\nAda Ash,\"two\nlines, \"\"quoted\"\"\",«5»\nZoë Birch,,«2.5»",
    ] {
        assert_fills(plain_class(), "Street", filled);
    }
}

#[test]
fn a_typed_list_of_names_loses_nobody_unsaid() {
    let grade = |list| plain_class().file("list.txt", list).grade(&["--gradebook", "list.txt"]);
    assert_rows(grade("Name\nAsh, Ada\nBirch, Zoë\n").rows(), &["Ash, Ada passed", "Birch, Zoë failed"]);
    grade("Cy Cedar\nAda Ash\nZoë Birch\n").says("below `Cy Cedar` on line 1");
}

#[test]
fn the_file_keeps_its_encoding() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect();
    for encode in [utf16, latin] as [fn(&str) -> Vec<u8>; 2] {
        let class = plain_class().file("book.csv", encode("Name\tStreet\nZoë Birch\t\nRenée Noël\t\n"));
        class.run(&["grade", "lesson", "class", "--gradebook=book.csv", "--column=Street", "-o=out.csv"]).exits(0);
        assert_eq!(fs::read(class.path("out.csv")).unwrap(), encode("Name\tStreet\nZoë Birch\t1\nRenée Noël\t\n"));
    }
}

#[test]
fn a_name_that_cannot_be_written_back_is_not_changed() {
    let common = encoding_rs::BIG5.encode("Name,Street\nAda Ash,\n陳大文,\n黃小明,\n張美玲,\n李志強,\n林").0;
    let grade = |last_letter: &[u8]| {
        let class = plain_class().file("book.csv", [&common, last_letter, b",\n"].concat());
        class.run(&["grade", "lesson", "class", "--gradebook=book.csv", "--column=Street", "-o=out.csv"])
    };
    grade(b"\xa4\xe5").exits(0);
    grade(b"\x8b\xd3").exits(2).says("book.csv has letters that cannot be written back in Big5");
}

#[test]
fn a_mark_that_is_there_is_kept_unless_overwritten() {
    let book = "Name,Street\nAda Ash,2.00\nZoë Birch,EX\nCy Cedar,1\nDi Dune,Needs Grading\n";
    let class = || plain_class().file("class/cy cedar.docx", "").file("class/di dune.py", "");
    let kept = book.replace("Needs Grading", "0");
    fill(class(), book, "Street", &[]).prints(&kept).says("Zoë Birch has EX and earns 1");
    fill(class(), book, "Street", &["--overwrite"]).prints(&kept.replace("EX", "1")).says("Cy Cedar (unreadable)");
}

#[test]
fn nobody_is_matched_by_a_guess() {
    let book = "Name,Street\nAda Ash,\nAda Ash,\nZoë Birch,\nCy Cedar,\n";
    let class = || plain_class().file("class/zoe birch.py", "").file("class/cy.py", "");
    let ran = fill(class(), book, "Street", &[]).prints(book).says("not found in book.csv: cy");
    ran.says("ada_ash (fits lines 2, 3)").says("zoe birch (like another student, fits line 4)");
    let rows = class().file("book.csv", book).grade(&["--gradebook", "book.csv"]).rows();
    assert_rows(
        rows,
        &["ada_ash passed", "Birch, Zoë failed", "cy failed", "Cy Cedar missing 0/2", "zoe birch failed"],
    );
}

#[test]
fn a_section_tells_namesakes_apart() {
    let class = class("Period 1/Ada Ash.py", "Period 2/Ada Ash.py");
    assert_fills(class, "Street", "Name,Period,Street\nAda Ash,2,«1»\nAda Ash,1,«2»\n");
}

#[test]
fn what_cannot_be_filled_is_refused_with_its_cause() {
    let refuses = |book, column, words| fill(plain_class(), book, column, &[]).exits(2).prints("").says(words);
    refuses("Name,Street (1)\nAda Ash,", "Stret", "It has these: Street (1)");
    refuses("Name,Street (1)\nAda Ash,", "Street (2)", "has no column");
    refuses("Name,Street\nAda Ash,", "Name", "has no column");
    refuses("Name,Street (1),Street (2)\nAda Ash,,", "Street", "several columns");
    refuses("Name,Street\nPoints Possible,\"1,000\"\nAda Ash,", "Street", "book.csv:2: the maximum");
    refuses("Name,Street\n\"Ada Ash,\nZoë Birch,\n", "Street", "book.csv:2: a quote");
    refuses("Name,Street /15\nAda Ash,\nMaximum,12", "Street", "book.csv:3: the maximum of `Street /15` is 12 here");
    refuses("Name,Street\nOut of,15\nAda Ash,\nName,Street\nOut of,20\nZoë Birch,", "Street", "20 here, but 15");
    refuses("Name,Quiz,Street\nAda Ash,,\nName,Street,Quiz\nZoë Birch,,", "Street", "book.csv:3: a second table");
    refuses(
        "Name,Grade,Maximum Grade\nAda Ash,,\nZoë Birch,,15",
        "Grade",
        "book.csv:2: the maximum of `Grade` is missing",
    );
    refuses("Name,Quiz,Street\nAda Ash,4,5,\nZoë Birch,3,", "Street", "book.csv:2: this row has 4 cells");
    refuses("Name|Street\nAda Ash|", "Street", "only one column");
    refuses("Name,Street\n", "Street", "lists no students");
    fill(plain_class(), "Name,Street\nAda Ash,", "Street", &["-o", "book.csv"]).exits(2).says("the command reads it");
}

#[test]
fn a_name_counts_unless_ids_of_the_same_kind_differ() {
    let class = || class("ashada_101_9001_main.py", "birchbo_102_9002_main.py");
    assert_fills(class(), "Street (A)", "Name,ID,Street (A) (7)\nAda Ash,1,«2»\nBo Birch,2,«1»\n");
    assert_fills(class(), "Street", "ID,Street\n101.0,«2»\n102.0,«1»\n");
    assert_fills(class(), "Street", "Name,ID,Street\nAda Ash,101,«2»\nBo Birch,555,\n")
        .says("not found in book.csv: birchbo");
}

#[test]
fn a_match_by_id_under_another_name_is_listed() {
    let class = class("ashada_1_9001_main.py", "birchbo_2_9002_main.py");
    assert_fills(class, "Street", "ID,Name,Street\n1,Ada Ash,«2»\n2,Cy Cedar,«1»\n")
        .says("under another name in book.csv: birchbo as Cy Cedar")
        .says("Cy Cedar: matched by id alone: the download has the name birchbo");
}
