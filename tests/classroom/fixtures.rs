//! A small lesson, and short ways to grade it.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Ran, Scratch};

pub const SHORT: &str = "9 . . C\n. . . .\n. . . .\n. . . .\n";
pub const LONG: &str = "9 . . . C\n. . . . .\n. . . . .\n. . . . .\n. . . . .\n";

pub const WALK: &str = "while p.can_move():\n  p.move()\n";
pub const PAINT: &str = "p.set_paint(9)\nwhile p.can_move():\n  p.move()\n  p.paint('red')\n";

pub const TESTS: &str = r#"
from unittest import TestCase
from unittest_runner import ValidationProtocol

class Route(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.walker = ValidationProtocol().get_neighborhood_log().painter_logs[0]

    def test_end(self):
        """Reaches the cone"""
        self.assertEqual(self.walker.ending_position.x, 2, "Keep going.")

    def test_loop(self):
        self.assertGreater(self.walker.action_count("CAN_MOVE"), 1)
"#;

/// `body` starts on line 3, with a painter `p`.
pub fn painter(body: &str) -> String {
    format!("from neighborhood import Painter\np = Painter()\n{body}")
}

/// An assignment in `lesson` that is graded by its validation file.
pub fn tested_lesson() -> Scratch {
    Scratch::new().file("lesson/main.py", "").file("lesson/serialized_maze.txt", SHORT).file("lesson/test.py", TESTS)
}

/// An assignment in `lesson` that is graded by its solution, on one grid.
pub fn solved_lesson(solution: &str) -> Scratch {
    Scratch::new().file("lesson/serialized_maze.txt", SHORT).file("lesson/solution/main.py", solution)
}

pub fn level(starter: &str) -> String {
    let row = |last| json!([{"tileType": 1}, {"tileType": 1}, {"tileType": 1}, {"tileType": last}]);
    let config = json!({"properties": {
        "serialized_maze": [row(0), row(1), row(1), row(1)],
        "start_sources": {"files": {"0": {"name": "main.py", "contents": starter}}},
        "validation_file": {"name": "checks.py", "contents": TESTS},
    }});
    format!("<Pythonlab><config><![CDATA[{config}]]></config></Pythonlab>")
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// Each student of a JSON report as `name status score/max_score message`.
    #[track_caller]
    pub fn rows(self) -> Vec<String> {
        let row = |student: &Value| {
            let [name, status, message] = ["student", "status", "message"].map(|key| student[key].as_str().unwrap());
            format!("{name} {status} {}/{} {message}", student["score"], student["max_score"])
        };
        self.exits(0).json()["students"].as_array().unwrap().iter().map(row).collect()
    }
}

impl Scratch {
    /// Grades `class` against `lesson`, as JSON.
    pub fn grade(&self, more: &[&str]) -> Ran {
        self.run(&[&["grade", "lesson", "class", "--format", "json"], more].concat())
    }
}

/// Checks that there are as many rows as `starts`, and that each begins with its own.
#[track_caller]
pub fn assert_rows(rows: Vec<String>, starts: &[&str]) {
    let is_match = rows.len() == starts.len() && rows.iter().zip(starts).all(|(row, start)| row.starts_with(start));
    assert!(is_match, "expected {starts:#?}, got {rows:#?}");
}
