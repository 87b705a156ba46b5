//! The names that learning platforms give to files when they put a whole class in one folder.

/// Splits such a name into the part that all of one student's files share, and the name the student gave the file.
pub(super) fn owner_and_file(name: &str) -> Option<(&str, String)> {
    moodle(name).or_else(|| blackboard(name)).or_else(|| canvas(name))
}

/// `Full Name_123_assignsubmission_file_main.py`
fn moodle(name: &str) -> Option<(&str, String)> {
    let (owner, file) = name.split_once("_assignsubmission_file_")?;
    Some((owner, file.to_owned()))
}

/// `Title_user_attempt_2026-01-31-09-30-00_main.py`
fn blackboard(name: &str) -> Option<(&str, String)> {
    let (date, file) = name.split_once("_attempt_")?.1.split_once('_')?;
    date.split('-').all(is_number).then(|| (&name[..name.len() - file.len() - 1], file.to_owned()))
}

/// `lastfirst_LATE_1234_567890_main-1.py`, with the student's number, the file's, and `-1` on a second attempt.
fn canvas(name: &str) -> Option<(&str, String)> {
    const SHORTEST_FILE_NUMBER: usize = 4;
    name.match_indices('_').find_map(|(at, _)| {
        let mut parts = name[at + 1..].splitn(3, '_');
        let (student, number, file) = (parts.next()?, parts.next()?, parts.next()?);
        let is_match = is_number(student) && is_number(number) && number.len() >= SHORTEST_FILE_NUMBER;
        is_match.then(|| (&name[..at + 1 + student.len()], without_attempt(file)))
    })
}

fn without_attempt(file: &str) -> String {
    let first_attempt = file.rsplit_once('.').and_then(|(stem, extension)| {
        let (stem, _) = stem.rsplit_once('-').filter(|(_, attempt)| is_number(attempt))?;
        Some(format!("{stem}.{extension}"))
    });
    first_attempt.unwrap_or_else(|| file.to_owned())
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::owner_and_file;

    #[test]
    fn each_platform_has_its_own_pattern() {
        for (name, owner, file) in [
            ("samplea_LATE_12_34567_my_tools-2.py", "samplea_LATE_12", "my_tools.py"),
            ("Sample A_12_assignsubmission_file_main.py", "Sample A_12", "main.py"),
            ("Lab_sa_attempt_2026-01-31-09-30-00_a_b.py", "Lab_sa_attempt_2026-01-31-09-30-00", "a_b.py"),
        ] {
            assert_eq!(owner_and_file(name), Some((owner, file.into())));
        }
        assert_eq!(owner_and_file("period_3_1_sample.py"), None);
    }
}
