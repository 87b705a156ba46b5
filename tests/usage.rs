//! Slips in typing the command.

mod support;

use support::Scratch;

#[test]
fn a_file_in_place_of_a_command_gets_a_tip() {
    Scratch::new().file("main.py", "").run(&["main.py"]).exits(2).says("`paintscript run main.py`");
}

#[test]
fn a_missing_program_names_the_file_that_was_likely_meant() {
    let folder = Scratch::new().file("heart.py", "").file("maze.py.txt", "");
    for (typed, meant) in [("heart", "heart.py"), ("haert.py", "heart.py"), ("maze.py", "maze.py.txt")] {
        folder.run(&["run", typed]).exits(2).says(&format!("Did you mean `{meant}`?"));
    }
    assert!(!folder.run(&["run", "other.py"]).exits(2).stderr.contains("help"));
}
