//! The projects in `tests/cases` whose results in Python Lab are known.

use std::fs;

use serde_json::{Value, json};

use crate::support::{repository, run_in};

#[test]
fn each_validation_case_gets_python_labs_results() {
    let cases = fs::read_dir(repository("tests/cases/validation")).unwrap();
    let folders: Vec<_> = cases.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let expected: Vec<Value> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        let passes = expected.iter().all(|test| test["result"] == "PASS" || test["result"] == "EXPECTED_FAILURE");
        let report = run_in(&folder, &["validate", "--format", "json"], b"").exits(i32::from(!passes)).json();
        let tests = report["tests"].as_array().unwrap().iter();
        let results: Vec<Value> = tests.map(|test| json!({"name": test["name"], "result": test["result"]})).collect();
        assert_eq!((results, &report["passed"]), (expected, &json!(passes)), "{}", folder.display());
    }
}

#[test]
fn the_level_fails_as_it_is_and_passes_with_its_solution() {
    let validate = |more: &[&str]| {
        run_in(&repository("tests/cases/level"), &[&["validate", "to the cone.level"], more].concat(), b"")
    };
    validate(&[]).exits(1).shows("The level is not passed.");
    validate(&["--solution", "solution"]).exits(0).shows("The level is passed.");
}
