//! The two rules of reading a class, on seeded random classes in every layout: each student has exactly one row,
//! and every file is accounted for.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::fixtures::zip;
use crate::support::Scratch;

const LAYOUTS: [&str; 14] = [
    "plain",
    "zips",
    "periods",
    "canvas",
    "moodle",
    "moodle flat",
    "blackboard",
    "schoology",
    "brightspace",
    "brightspace flat",
    "teams",
    "google",
    "github",
    "gradescope",
];
/// First and last names, with two namesakes at the end.
const PEOPLE: [(&str, &str); 7] = [
    ("Ada", "Ash"),
    ("Bo", "Birch"),
    ("Zoë", "Cedar"),
    ("Di Mae", "Dune"),
    ("Ed", "Elm-Oak"),
    ("Fay", "Fern"),
    ("Fay", "Fern"),
];
const STARTER: &str = "# Print the answer.\n";
const WRONG: &str = "print('wrong')";

#[derive(Clone, Debug)]
struct Work {
    shape: usize,
    is_right: bool,
    has_earlier_attempt: bool,
    has_document: bool,
}

struct HandedIn {
    name: &'static str,
    text: &'static str,
    /// Otherwise the status shows that it was used.
    must_be_named: bool,
}

impl Work {
    /// In the order in which they were uploaded.
    fn files(&self) -> Vec<HandedIn> {
        let (program, helper, data) = match self.is_right {
            true => ("print('right')", "answer = 'right'", "right"),
            false => (WRONG, "answer = 'wrong'", "wrong"),
        };
        let other = if self.is_right { WRONG } else { "print('right')" };
        let importer = "import custom\nprint(custom.answer)";
        let files: &[_] = match self.shape {
            0 => &[("main.py", program, false)],
            1 => &[("lesson 3.py", program, false)],
            2 => &[("main (1).py", importer, false), ("custom(2).py", helper, false)],
            3 => &[("main.py", "print(open('word.txt').read())", false), ("word.txt", data, false)],
            4 => &[("main.py", other, true), ("main (1).py", program, false)],
            5 => &[("my_answer.py", program, false), ("main.py", STARTER, true)],
            6 => &[("main.py", program, false), ("scratch.py", other, true)],
            7 => &[("main.py.txt", program, false)],
            _ => &[("screenshot.png", "", true)],
        };
        let files = files.iter().copied().chain(self.has_document.then_some(("essay.docx", "", true)));
        files.map(|(name, text, must_be_named)| HandedIn { name, text, must_be_named }).collect()
    }

    fn status(&self) -> &'static str {
        match (self.shape, self.is_right) {
            (8.., _) => "unreadable",
            (_, true) => "passed",
            (_, false) => "failed",
        }
    }
}

/// Where a platform puts a file. Attempt 10 is later than attempt 9, though earlier in the alphabet.
fn path(layout: &str, student: usize, attempt: usize, upload: usize, name: &str) -> String {
    let ((first, last), id) = (PEOPLE[student], 100 + student);
    let brightspace = format!("{id}-7001 - {first} {last} - Mar {attempt}, 2026 926 PM");
    let (stem, extension) = name.split_once('.').unwrap();
    match layout {
        "plain" => format!("{first} {last}/{name}"),
        "zips" => format!("{first} {last}.zip/work/{name}"),
        "periods" => format!("Period {}/{first} {last}/{name}", student % 2),
        "canvas" => {
            format!("{}_{id}_{}_{name}", format!("{last}{first}").to_lowercase().replace(' ', ""), 9000 + upload)
        }
        "moodle" => format!("{first} {last}_{id}_assignsubmission_file_/{name}"),
        "moodle flat" => format!("{first} {last}_{id}_assignsubmission_file_{name}"),
        "blackboard" => format!("Lab_3_{last}{id}_attempt_2026-03-{attempt:02}-09-30-00_{name}"),
        "schoology" => format!("{last}, {first} - {id}/Revision {attempt} - On time/{name}"),
        "brightspace" => format!("{brightspace}/{name}"),
        "brightspace flat" => format!("{brightspace} - {name}"),
        "teams" => format!("Submitted files/{first} {last}/Street/Version {attempt}/{name}"),
        "google" if student.is_multiple_of(2) => format!("Street/{stem} - {first} {last}.{extension}"),
        "google" => format!("Street/{first} {last} - {name}"),
        "github" => format!("street-submissions/street-{last}{id}/{name}"),
        _ => format!("assignment_1_export/submission_{id}/{name}"),
    }
}

type Files = Vec<(String, Vec<u8>)>;

/// The download's files, and for each student the names that their note must have.
fn download(layout: &str, class: &[(usize, Work)]) -> (Files, Vec<Vec<String>>) {
    let has_attempts = ["blackboard", "schoology", "brightspace", "teams"].iter().any(|it| layout.starts_with(it));
    let (mut files, mut named, mut metadata) = (Vec::new(), Vec::new(), String::new());
    for (student, work) in class {
        let earlier = HandedIn { name: "first try.py", text: "print('right')", must_be_named: true };
        let earlier = (has_attempts && work.has_earlier_attempt).then_some((9, earlier));
        let (mut own, mut names) = (Vec::new(), Vec::new());
        for (attempt, file) in earlier.into_iter().chain(work.files().into_iter().map(|file| (10, file))) {
            let path = path(layout, *student, attempt, own.len(), file.name);
            names.extend(file.must_be_named.then(|| path.rsplit('/').next().unwrap().to_owned()));
            own.push((path, file.text.as_bytes().to_vec()));
        }
        if let Some((archive, _)) = own[0].0.split_once(".zip/") {
            let members: Vec<_> = own.iter().map(|(path, text)| (&path[archive.len() + 5..], &text[..])).collect();
            own = vec![(format!("{archive}.zip"), zip(&members))];
        }
        let ((first, last), id) = (PEOPLE[*student], 100 + student);
        metadata +=
            &format!("submission_{id}:\n  :submitters:\n  - :name: {first} {last}\n    :sid: '{id}'\n  :score: 1\n");
        files.append(&mut own);
        named.push(names);
    }
    files.extend(
        (layout == "gradescope").then(|| ("assignment_1_export/submission_metadata.yml".into(), metadata.into())),
    );
    files.extend([".DS_Store", "__MACOSX/._main.py", "seating plan.csv"].map(|name| (name.to_owned(), Vec::new())));
    (files, named)
}

fn classes() -> impl Strategy<Value = Vec<(usize, Work)>> {
    let work = (0..9usize, any::<[bool; 3]>()).prop_map(|(shape, [is_right, has_earlier_attempt, has_document])| {
        Work { shape, is_right, has_earlier_attempt, has_document }
    });
    prop::collection::btree_map(0..PEOPLE.len(), work, 1..=PEOPLE.len()).prop_map(Vec::from_iter)
}

fn check(layout: &str, class: &[(usize, Work)], is_zipped: bool) -> Result<(), TestCaseError> {
    // Only an id or a section can tell namesakes apart.
    let has_ids = !["plain", "zips", "teams", "google"].contains(&layout);
    let class: Vec<_> = class.iter().filter(|(student, _)| has_ids || *student < PEOPLE.len() - 1).cloned().collect();
    if class.is_empty() {
        return Ok(());
    }
    let (files, named) = download(layout, &class);
    let lesson = Scratch::new().file("lesson/main.py", STARTER).file("lesson/custom.py", "");
    let lesson = lesson.file("lesson/solution/main.py", "print('right')");
    let scratch = match is_zipped {
        true => lesson.file("class.zip", zip(&Vec::from_iter(files.iter().map(|(path, it)| (&**path, &it[..]))))),
        false => files.iter().fold(lesson, |scratch, (path, bytes)| scratch.file(&format!("class/{path}"), bytes)),
    };
    let source = if is_zipped { "class.zip" } else { "class" };
    let report = scratch.run(&["grade", "lesson", source, "--format", "json"]).exits(0).json();
    let rows = report["students"].as_array().unwrap();
    prop_assert_eq!(rows.len(), class.len(), "{}: {:#}", layout, report);
    prop_assert!(report["notes"].to_string().contains("seating plan.csv"), "{layout}: {report:#}");
    for ((student, work), named) in class.iter().zip(named) {
        let text = |row: &Value, key: &str| row[key].as_str().unwrap().to_lowercase();
        let is_theirs = |row: &&Value| {
            text(row, "student").contains(&PEOPLE[*student].1.to_lowercase())
                && (text(row, "id").is_empty() || text(row, "id").ends_with(&(100 + student).to_string()))
                && (layout != "periods" || text(row, "section") == format!("period {}", student % 2))
        };
        let own: Vec<&Value> = rows.iter().filter(is_theirs).collect();
        prop_assert_eq!(own.len(), 1, "{}: {:#}", layout, report);
        prop_assert_eq!(&own[0]["status"], work.status(), "{}: {:#}", layout, own[0]);
        for name in named {
            prop_assert!(text(own[0], "note").contains(&name.to_lowercase()), "{layout}: no {name} in {:#}", own[0]);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config {
        cases: 16, max_shrink_iters: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn each_student_has_one_row_and_every_file_is_accounted_for(class in classes(), is_zipped: bool) {
        LAYOUTS.into_iter().try_for_each(|layout| check(layout, &class, is_zipped))?;
    }
}
