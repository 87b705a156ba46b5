//! Every file that one student handed in, taken out of its folders and zips, with the attempt that it came in.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::classroom::download::clues::{imports, is_link, is_plain_text, looks_like_python};
use crate::classroom::download::copies::original;
use crate::classroom::download::entry::{Content, Label, Part};
use crate::classroom::layout::is_python;
use crate::classroom::people::words;
use crate::project::{Fetch, File, Kind, MAIN_FILE, Project, has_extension, join, stem};
use crate::source::Diagnostic;

/// These bound the search for a student's files, and what a zip bomb can cost.
const MAX_FOLDERS: usize = 200;
const MAX_ZIPS: usize = 10;
const MAX_ZIP_BYTES: usize = 96 << 20;
const MAX_FILES: usize = 20_000;
const MAX_PYTHON_FILES: usize = 100;
const MAX_PYTHON_BYTES: usize = 16 << 20;

/// A file, or a folder or zip that was not opened.
#[derive(Clone)]
pub(super) struct Piece {
    /// Its folder among the student's files, in which a zip counts as a folder.
    pub folder: String,
    pub label: Label,
    /// How the teacher finds it in the download.
    pub shown: String,
    /// Only for Python that has been read.
    pub code: Option<Sketch>,
    /// Why it cannot be read.
    pub fault: Option<Diagnostic>,
    source: (Arc<Project>, String),
}

#[derive(Clone)]
pub(super) struct Sketch {
    pub file: File,
    pub imports: Vec<String>,
    /// It is blank, or a starter file as it was given out.
    is_untouched: bool,
    /// It does something, beyond imports and definitions.
    pub acts: bool,
}

/// Breadth first, so that a limit costs only what lies deepest. Later attempts come first for the same reason.
pub(super) fn gather(parts: &[Part]) -> Vec<Piece> {
    let piece = |part: &Part| {
        let shown = if parts.len() == 1 && part.label.name.is_empty() && part.label.content == Content::Work {
            String::new()
        } else {
            part.path.clone()
        };
        let source = (Arc::clone(&part.files), part.path.clone());
        (Piece { folder: String::new(), label: part.label.clone(), shown, code: None, fault: None, source }, part.kind)
    };
    let mut queue: VecDeque<(Piece, Kind)> = parts.iter().map(piece).collect();
    queue.make_contiguous().sort_by_key(|(piece, _)| std::cmp::Reverse(piece.label.attempt));
    let (mut pieces, mut folders, mut zips, mut zip_bytes) = (Vec::new(), 0, 0, 0);
    while let Some((mut piece, kind)) = queue.pop_front() {
        let (files, path) = &piece.source;
        let has_room = pieces.len() + queue.len() < MAX_FILES;
        let inner = match kind {
            _ if piece.label.content == Content::OtherAssignment => None,
            Kind::Folder if has_room && folders < MAX_FOLDERS => {
                folders += 1;
                Some(files.subfolder(path))
            }
            Kind::File if has_room && has_extension(path, "zip") && zips < MAX_ZIPS && zip_bytes < MAX_ZIP_BYTES => {
                let zip = files.require(path).inspect(|zip| zip_bytes += zip.bytes.len());
                zips += 1;
                let inner = zip.and_then(|zip| Project::default().with_file("zip", zip).unzip("zip"));
                inner.map_err(|fault| piece.fault = Some(fault)).ok()
            }
            _ => None,
        };
        match inner {
            Some(inner) => queue.extend(piece.contents(inner, &mut pieces)),
            None => pieces.push(piece),
        }
    }
    // A program beside a folder such as `version 1` is later than what that folder keeps.
    if pieces.iter().any(|piece| piece.label.attempt == 0 && piece.is_python()) {
        pieces.iter_mut().filter(|piece| piece.label.attempt == 0).for_each(|piece| piece.label.attempt = u64::MAX);
    }
    pieces
}

/// Reads the Python of one attempt, within the limits.
pub(super) fn read_code<'a>(pieces: impl Iterator<Item = &'a mut Piece>, starter: &Project) -> Result<(), Diagnostic> {
    let (mut files, mut bytes) = (0, 0);
    for piece in pieces.filter(|piece| piece.is_python() && piece.code.is_none()) {
        piece.read(starter);
        (files, bytes) = (files + 1, bytes + piece.code.as_ref().map_or(0, |code| code.file.bytes.len()));
        if files > MAX_PYTHON_FILES || bytes > MAX_PYTHON_BYTES {
            let limit = format!("{MAX_PYTHON_FILES} Python files or {} MiB", MAX_PYTHON_BYTES >> 20);
            return Err(Diagnostic::input(format!("the submission is above the limit of {limit}")));
        }
    }
    Ok(())
}

impl Piece {
    pub fn name(&self) -> &str {
        &self.label.name
    }

    pub fn is_work(&self) -> bool {
        self.label.content == Content::Work
    }

    pub fn is_python(&self) -> bool {
        self.is_work() && (self.code.is_some() || is_python(self.name()) || is_python(&original(self.name()).name))
    }

    /// Whether the student wrote any of it. What cannot be read may be theirs.
    pub fn is_own(&self) -> bool {
        self.code.as_ref().is_none_or(|code| !code.is_untouched)
    }

    pub fn imports(&self) -> impl Iterator<Item = &str> {
        self.code.iter().flat_map(|code| &code.imports).map(String::as_str)
    }

    /// Takes a text file for Python, if that is what it holds.
    pub fn adopt(&mut self, starter: &Project) -> bool {
        let is_code =
            self.is_work() && is_plain_text(self.name()) && self.fetch()().is_ok_and(|it| looks_like_python(&it));
        is_code.then(|| self.read(starter)).is_some()
    }

    /// Errors call the file what the student called it.
    pub fn fetch(&self) -> Fetch {
        let ((files, path), name) = (self.source.clone(), self.label.name.clone());
        match self.code.as_ref().map(|code| code.file.clone()) {
            Some(file) => Box::new(move || Ok(file.clone())),
            None => Box::new(move || Ok(File { name: name.clone(), ..files.read(&path)? })),
        }
    }

    fn read(&mut self, starter: &Project) {
        let file = match self.fetch()() {
            Ok(file) => file,
            Err(error) => return self.fault = Some(error.diagnostic(&self.shown)),
        };
        let source = file.source().map_err(|fault| self.fault = Some(fault)).ok();
        let text = source.as_ref().map_or("?", |source| source.text());
        let name = original(self.name()).name;
        let is_given = |name: &str| {
            let given = starter.read(name).ok().and_then(|file| file.source().ok());
            given.is_some_and(|given| lines(given.text()).eq(lines(text)))
        };
        let is_passive = |line: &str| {
            line.starts_with([' ', '\t', '#', '@', '"', '\''])
                || ["def ", "class ", "import ", "from "].iter().any(|start| line.starts_with(start))
        };
        self.code = Some(Sketch {
            imports: imports(text).filter(|module| *module != stem(&name)).map(str::to_owned).collect(),
            is_untouched: text.trim().is_empty() || is_given(MAIN_FILE) || (name != MAIN_FILE && is_given(&name)),
            acts: lines(text).any(|line| !is_passive(line) && line.contains(['(', ':'])),
            file,
        });
    }

    /// What lies in this folder or zip. An attempt with nothing in it leaves a receipt in `pieces`.
    fn contents(&self, inner: Project, pieces: &mut Vec<Self>) -> Vec<(Self, Kind)> {
        let (mut label, mut folder) = (self.label.clone(), join(&self.folder, self.name()));
        if let [word, number, rest @ ..] = &words(self.name())[..]
            && let ("revision" | "version" | "attempt", Ok(attempt), 0) = (&**word, number.parse(), label.attempt)
        {
            (label.attempt, label.is_late, folder) =
                (attempt, rest.iter().any(|word| word == "late"), self.folder.clone());
        }
        let (items, inner) = (inner.uncluttered(""), Arc::new(inner));
        let piece = |(name, kind): (String, Kind)| {
            let content = if is_link(&name) && self.is_work() { Content::Link } else { label.content };
            let (folder, shown, source) =
                (folder.clone(), join(&self.shown, &name), (Arc::clone(&inner), name.clone()));
            (
                Self {
                    folder,
                    label: Label { name, content, ..label.clone() },
                    shown,
                    code: None,
                    fault: None,
                    source,
                },
                kind,
            )
        };
        let contents: Vec<_> = items.map(piece).collect();
        if contents.is_empty() {
            pieces.push(Self { label: Label { content: Content::Receipt, ..label }, ..self.clone() });
        }
        contents
    }
}

/// Without what editors change unasked: line ends, spaces before them, and blank lines.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty())
}
