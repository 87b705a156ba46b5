//! Where a run's grid comes from. Nothing is looked for until the first painter needs it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::file::MAX_GRID_BYTES;
use super::{File, GRID_FILE, Level, Project, ReadError, spellings, stem};
use crate::source::Diagnostic;
use crate::world::{Grid, GridError, Scene};

/// Clones share one parsed grid, so many runs read it once.
#[derive(Clone)]
pub(crate) struct GridSource(Arc<Lazy>);

struct Lazy {
    choice: Choice,
    found: OnceLock<Result<FoundGrid, Diagnostic>>,
}

enum Choice {
    Given(Arc<Grid>),
    Open(usize),
    Path(PathBuf),
    InProject(Project, String),
    Search { project: Project, working_directory: Option<PathBuf> },
}

#[derive(Clone, Debug)]
pub(crate) struct FoundGrid {
    pub grid: Arc<Grid>,
    /// What the user should be told once, on stderr.
    pub note: Option<Diagnostic>,
}

impl FoundGrid {
    /// The grid before anything has happened on it.
    pub fn scene(&self) -> Scene {
        Scene::new(Grid::clone(&self.grid))
    }
}

impl GridSource {
    pub fn given(grid: Arc<Grid>) -> Self {
        Self::new(Choice::Given(grid))
    }

    /// `--size N`.
    pub fn open(side: usize) -> Self {
        Self::new(Choice::Open(side))
    }

    /// `--grid FILE`: either form of grid, or a level.
    pub fn file(path: &Path) -> Self {
        Self::new(Choice::Path(path.to_owned()))
    }

    /// One of a project's files, such as a variant's grid.
    pub fn in_project(project: &Project, path: &str) -> Self {
        Self::new(Choice::InProject(project.clone(), path.to_owned()))
    }

    /// `NAME.grid` beside the entry, else `serialized_maze.txt` in `working_directory`, else that file in the project,
    /// else an open grid. A level or a zip never takes the working directory's.
    pub fn search(project: &Project, working_directory: Option<&Path>) -> Self {
        let working_directory = working_directory.filter(|_| project.home().is_some()).map(Path::to_owned);
        Self::new(Choice::Search { project: project.clone(), working_directory })
    }

    fn new(choice: Choice) -> Self {
        Self(Arc::new(Lazy { choice, found: OnceLock::new() }))
    }

    pub fn load(&self) -> Result<FoundGrid, Diagnostic> {
        self.0.found.get_or_init(|| self.0.choice.load()).clone()
    }
}

impl Choice {
    fn load(&self) -> Result<FoundGrid, Diagnostic> {
        match self {
            Self::Given(grid) => Ok(FoundGrid { grid: Arc::clone(grid), note: None }),
            Self::Open(side) => open_grid(*side, None),
            Self::Path(path) => {
                let file = File::read_up_to(path, MAX_GRID_BYTES)?;
                let grid = file.grid_beside(|name| Level::read_beside(path, name))?;
                Ok(FoundGrid { grid: Arc::new(grid), note: file.encoding_note() })
            }
            Self::InProject(project, path) => {
                found(&read(project, path)?.ok_or_else(|| ReadError::Missing.diagnostic(path))?)
            }
            Self::Search { project, working_directory } => search(project, working_directory.as_deref()),
        }
    }
}

fn search(project: &Project, working_directory: Option<&Path>) -> Result<FoundGrid, Diagnostic> {
    let own_name = format!("{}.grid", stem(project.entry()));
    if let Some(file) = read(project, &own_name)? {
        return found(&file);
    }
    let beside = read(project, GRID_FILE);
    let elsewhere = working_directory.filter(|&folder| Some(folder) != project.home());
    if let Some(path) = elsewhere.map(|folder| folder.join(GRID_FILE)).filter(|path| path.is_file()) {
        let file = File::read_up_to(&path, MAX_GRID_BYTES)?;
        let chosen = found(&file)?;
        let is_different = |other: &File| other.bytes != file.bytes && !other.grid().is_ok_and(|it| it == *chosen.grid);
        let note = beside.ok().flatten().filter(is_different).map(|other| passed_over(&other));
        return Ok(FoundGrid { note: note.or(chosen.note), ..chosen });
    }
    match beside? {
        Some(file) => found(&file),
        None => open_grid(Grid::LARGE_SIDE, Some(no_grid(project, &own_name))),
    }
}

/// Takes the name with its extension in any letter case.
fn read(project: &Project, path: &str) -> Result<Option<File>, Diagnostic> {
    let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
    for path in spellings(stem, extension) {
        match project.read_up_to(&path, MAX_GRID_BYTES) {
            Err(ReadError::Missing) => {}
            other => return other.map(Some).map_err(|error| error.diagnostic(&path)),
        }
    }
    Ok(None)
}

fn found(file: &File) -> Result<FoundGrid, Diagnostic> {
    Ok(FoundGrid { grid: Arc::new(file.grid()?), note: file.encoding_note() })
}

fn open_grid(side: usize, note: Option<Diagnostic>) -> Result<FoundGrid, Diagnostic> {
    let grid = Grid::open(side).map_err(|error| Diagnostic::input(format!("with a size of {side}, {error}")))?;
    Ok(FoundGrid { grid: Arc::new(grid), note })
}

fn passed_over(other: &File) -> Diagnostic {
    let origin = &other.origin;
    Diagnostic::remark(format!(
        "using {GRID_FILE} from the working directory, as Python Lab does, and not {origin}, which differs"
    ))
    .help(format!("To use that one, pass `--grid {origin}`."))
}

fn no_grid(project: &Project, own_name: &str) -> Diagnostic {
    let help = match (project.level(), misnamed(project, own_name)) {
        (_, Some((found, wanted))) => format!("If `{found}` is the grid, rename it to `{wanted}`."),
        (None, _) if !own_name.starts_with('<') => format!("Pass `--grid FILE` or `--size N`, or write `{own_name}`."),
        _ => "Pass `--grid FILE` or `--size N`.".into(),
    };
    Diagnostic::remark(format!("no grid was found, so the painter is on an open {0}x{0} grid", Grid::LARGE_SIDE))
        .help(help)
}

/// A file that was likely meant as the grid, and the name that it needs. Notepad adds `.txt`, and browsers add ` (1)`.
fn misnamed<'a>(project: &Project, own_name: &'a str) -> Option<(String, &'a str)> {
    let starts = [(own_name.to_lowercase(), own_name), (stem(GRID_FILE).to_owned(), GRID_FILE)];
    project.list("").into_keys().find_map(|name| {
        let (_, wanted) = starts.iter().find(|(start, _)| name.to_lowercase().starts_with(start))?;
        Some((name, *wanted))
    })
}

impl File {
    /// The grid in this file, which holds either form of grid or a level.
    pub fn grid(&self) -> Result<Grid, Diagnostic> {
        self.grid_beside(|_| Ok(None))
    }

    /// `find` is for the template of a level that has no grid of its own.
    fn grid_beside(&self, find: impl FnOnce(&str) -> Result<Option<File>, Diagnostic>) -> Result<Grid, Diagnostic> {
        if self.text()?.trim_start().starts_with('<') {
            let level = Level::parse(self)?;
            let level = if level.files.contains_key(GRID_FILE) { level } else { level.with_template(find)? };
            let no_grid = || Diagnostic::input(format!("the level {} has no grid", self.origin));
            return level.files.get(GRID_FILE).ok_or_else(no_grid)?.parse_grid();
        }
        self.parse_grid()
    }

    fn parse_grid(&self) -> Result<Grid, Diagnostic> {
        let explain = |error: GridError| Diagnostic::input(format!("{}: {error}", self.origin)).help(error.help());
        Grid::parse(&self.text()?).map_err(explain)
    }
}
