//! What a file's name and its first look say: whether it names a person, a section or only a piece of work.

use std::sync::Arc;

use super::copies::{original, split_extension};
use crate::classroom::layout::is_test_file;
use crate::classroom::people::{is_number, words};
use crate::project::{File, MAIN_FILE, Project, has_extension, stem};
use crate::source::SourceFile;

/// What students hand in by mistake.
const DOCUMENTS: &str = "7z doc docx gdoc gif gz heic ipynb java jpeg jpg mov mp4 odt pages pdf png pptx rar rtf webp";
const LINKS: &str = "url webloc lnk desktop";
const SECTION_WORDS: &str = "period section block hour class grade year room homeroom form cohort";
const COUNTING_WORDS: &str = "st nd rd th one two three four five six seven eight first second third fourth fifth";
/// People call their files and folders by these, and nobody is called by them alone.
const WORK_WORDS: &str = "activity answer answers assets assignment attempt backup challenge code copy custom data \
    docs download downloads draft ex exercise export extra file files final first fixed functions helper helpers \
    homework hw images index lab late lesson level lib license main mine my neighborhood neighbourhood new notes of \
    old one painter part practice problem program project py python readme revision scratch screenshots script \
    second solution src starter submission submissions task test tests three try two unit untitled utils version \
    work";
const MAX_IMPORTS: usize = 100;

pub(super) fn is_document(name: &str) -> bool {
    is_link(name) || DOCUMENTS.split(' ').any(|extension| has_extension(name, extension))
}

pub(super) fn is_link(name: &str) -> bool {
    LINKS.split(' ').any(|extension| has_extension(name, extension))
}

/// Whether it may be a program that was saved under another name.
pub(super) fn is_plain_text(name: &str) -> bool {
    has_extension(name, "txt") || split_extension(name).1.is_empty()
}

/// Whatever copy of it this is.
pub(super) fn is_main_name(name: &str) -> bool {
    original(name).name.eq_ignore_ascii_case(MAIN_FILE)
}

pub(super) fn is_starter_name(name: &str, starter: &Project) -> bool {
    is_main_name(name) || is_helper_name(name, starter)
}

/// That of a starter file other than the program.
pub(super) fn is_helper_name(name: &str, starter: &Project) -> bool {
    !is_main_name(name) && starter.kind(&original(name).name).is_some()
}

/// Such as `Period 1`, `P1` or `3rd hour`, but not `Ada Block` or `Ada Ash period 1`.
pub(super) fn is_section(name: &str) -> bool {
    let words = words(name);
    if matches!(&words[..], [short, number] if is_among("p per pd sec", short) && is_number(number)) {
        return true;
    }
    let (kinds, others): (Vec<_>, Vec<_>) = words.into_iter().partition(|word| is_among(SECTION_WORDS, word));
    !kinds.is_empty() && others.iter().all(|word| is_number(word) || word.len() == 1 || is_among(COUNTING_WORDS, word))
}

/// Such as `Class 2`. A bare `class` does not say which.
pub(super) fn names_section(name: &str) -> bool {
    is_section(name) && !words(name).iter().all(|word| is_among(SECTION_WORDS, word))
}

pub(super) fn mentions_work(name: &str) -> bool {
    words(name).iter().any(|word| is_among(WORK_WORDS, word) || is_among(SECTION_WORDS, word))
}

/// Such as `lesson 3b` or `my_answer`, but not `ash_lesson3`. `name` has no extension.
pub(super) fn is_only_work(name: &str) -> bool {
    let words = words(name);
    let is_version = matches!(&words[..], [letter, number] if letter == "v" && is_number(number));
    let is_work = |word: &String| is_among(WORK_WORDS, word);
    is_version || words.iter().any(is_work) && words.iter().all(|it| is_work(it) || is_number(it) || it.len() == 1)
}

/// Whether a file, folder or zip may be named after a student.
pub(super) fn is_personal(name: &str, starter: &Project) -> bool {
    !is_only_work(split_extension(&original(name).name).0) && !is_starter_name(name, starter)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The modules that a program imports. It need not be valid Python.
pub(crate) fn imports(text: &str) -> impl Iterator<Item = &str> {
    let lists = text.split(['\n', '\r', ';']).map(str::trim_start).filter_map(|line| {
        line.strip_prefix("import ").or_else(|| line.strip_prefix("from ")?.split_whitespace().next())
    });
    let items = lists.flat_map(|list| list.split(','));
    items.filter_map(|item| item.trim_start().split([' ', '\t', '.', '#']).next()).take(MAX_IMPORTS)
}

/// Those of `names` that may be a program under another name: none of the `sources` imports them, and they are not tests
/// beside other code.
pub(crate) fn possible_programs<'a>(names: &'a [String], sources: &[Arc<SourceFile>]) -> Vec<&'a String> {
    let imported: Vec<&str> = sources.iter().flat_map(|source| imports(source.text())).collect();
    names.iter().filter(|name| !imported.contains(&stem(name)) && (names.len() == 1 || !is_test_file(name))).collect()
}

/// Whether a file of another extension holds Python.
pub(super) fn looks_like_python(file: &File) -> bool {
    let is_code = |line: &str| {
        (line.starts_with("from ") && line.split(' ').nth(2) == Some("import"))
            || (line.starts_with("def ") && line.trim_end().ends_with("):"))
            || line.starts_with("print(")
    };
    file.text().is_ok_and(|text| text.lines().any(is_code))
}

/// Whether a file holds little but the address of a web page.
pub(super) fn looks_like_link(file: &File) -> bool {
    const MAX_BYTES: usize = 1000;
    file.bytes.len() <= MAX_BYTES && (file.says("https://") || file.says("http://"))
}

/// Those of `names` that none of the `programs` imports.
pub(super) fn unimported(mut names: Vec<&str>, programs: impl Iterator<Item = File>) -> Vec<&str> {
    const MAX_READ: usize = 12;
    for file in programs.take(if names.is_empty() { 0 } else { MAX_READ }) {
        for module in imports(&file.text().unwrap_or_default()).filter(|module| *module != stem(&file.name)) {
            names.retain(|name| !name.starts_with(module) || stem(&original(name).name) != module);
        }
    }
    names
}
