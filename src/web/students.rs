//! The page for students: what it holds of a lesson, and how it checks their work.

use serde_json::json;

use super::Answer;
use super::files::{Chosen, Files, Work};
use super::marks::problems;
use crate::classroom::assignment::{Assignment, Handout};
use crate::classroom::report::page;
use crate::classroom::{Check, Role, Settings};
use crate::draw::recording::scene;
use crate::project::{INSTRUCTIONS_FILE, MAIN_FILE};
use crate::source::Diagnostic;

pub(super) fn hand_out(work: &Work) -> Answer {
    let lesson = work.lesson()?;
    let assignment = Assignment::of(&lesson, &Settings::default())?;
    if assignment.checks(&Chosen::Main.files(&lesson)).iter().all(Check::passes) {
        return Err(Diagnostic::input(format!(
            "{MAIN_FILE} passes every check, so students would be given the answer"
        ))
        .help(format!("Keep the answer in `solution/{MAIN_FILE}`, and cut `{MAIN_FILE}` down to their start.")));
    }
    let mut handout = Handout::of(&lesson, &assignment)?;
    handout.files.entry(MAIN_FILE.into()).or_default();

    let role = |path: &str| Role::of(path.as_ref());
    let is_instructions = |path: &str| path.eq_ignore_ascii_case(INSTRUCTIONS_FILE);
    let is_fixed = |path: &&String| matches!(role(path), Some(Role::Grid | Role::Input)) || is_instructions(path);
    let files = handout.files.iter().map(|(path, text)| json!({"path": path, "text": text}));
    let opened = handout.open()?;
    let goals = opened.comparisons.iter().filter_map(|it| {
        let grid = Some(&it.key).filter(|key| role(key) == Some(Role::Grid));
        Some(json!([grid, scene(it.expected.scene.as_ref()?)]))
    });
    Ok(json!({
        "handout": {
            "work": {"name": handout.name, "files": files.collect::<Vec<_>>()},
            "fixed": handout.files.keys().filter(is_fixed).collect::<Vec<_>>(),
            "instructions": handout.files.iter().find(|(path, _)| is_instructions(path)).map(|(_, text)| text),
            "goals": goals.collect::<Vec<_>>(),
            "key": serde_json::to_string(&handout).expect("every key is a string"),
        },
        "contents": handout.files.keys().map(String::as_str).chain(handout.test_paths()).collect::<Vec<_>>(),
        "notes": problems(&handout.left_out),
    }))
}

/// `files` are those that the student would hand in, and `key` is the one from [`hand_out`].
pub(super) fn check(files: &Files, key: &str) -> Answer {
    let damaged = |error| Diagnostic::input(format!("this page is damaged: {error}")).help("Ask for a new copy.");
    let assignment = serde_json::from_str::<Handout>(key).map_err(damaged)?.open()?;
    Ok(json!({"marks": page::marks(&assignment.checks(&files.project())), "notes": []}))
}
