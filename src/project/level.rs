//! Code.org's `.level` files: XML around one JSON object. What is not named here, such as the audit log, is never read.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::file::MAX_GRID_BYTES;
use super::path::{is_plain_name, join};
use super::{File, GRID_FILE};
use crate::source::Diagnostic;

const MAX_FOLDER_DEPTH: usize = 32;
/// A real level has two. The XML parser recurses, so nesting must be bounded before it starts.
const MAX_ELEMENTS: usize = 200;

pub(crate) struct Level {
    /// By path: the starter files, the validation file, and the grid as Python Lab's `serialized_maze.txt`.
    pub files: BTreeMap<String, File>,
    /// The path of the level's own tests.
    pub validation_file: Option<String>,
    /// Markdown.
    pub instructions: Option<String>,
    /// The name of the level that this one takes its grid from, if it has none of its own.
    pub template: Option<String>,
}

#[derive(Deserialize)]
struct Config<'a> {
    #[serde(borrow)]
    properties: Properties<'a>,
}

#[derive(Deserialize)]
struct Properties<'a> {
    #[serde(borrow)]
    serialized_maze: Option<&'a RawValue>,
    start_sources: Option<Sources>,
    validation_file: Option<Source>,
    long_instructions: Option<String>,
    project_template_level_name: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sources {
    files: BTreeMap<String, Source>,
    folders: BTreeMap<String, Folder>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    name: String,
    contents: String,
    folder_id: Option<Id>,
    r#type: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Folder {
    name: String,
    parent_id: Option<Id>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Id {
    Text(String),
    Number(u64),
}

impl Level {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::parse(&File::read_up_to(path, MAX_GRID_BYTES)?)
    }

    pub fn parse(file: &File) -> Result<Self, Diagnostic> {
        let text = file.text()?;
        Self::from_xml(text.trim_start(), &file.origin).map_err(|cause| {
            Diagnostic::input(format!("{} is not a Python Lab level: {cause}", file.origin))
                .help("A level is XML: `<Pythonlab>` around a `<config>` that holds one JSON object.")
        })
    }

    fn from_xml(xml: &str, origin: &str) -> Result<Self, String> {
        let config = config_text(xml)?;
        let Config { properties } =
            serde_json::from_str(&config).map_err(|error| format!("in its `<config>`, {error}"))?;
        let Sources { files, folders } = properties.start_sources.unwrap_or_default();
        let mut level = Self {
            files: BTreeMap::new(),
            validation_file: None,
            instructions: properties.long_instructions.filter(|text| !text.trim().is_empty()),
            template: properties.project_template_level_name.filter(|name| !name.is_empty()),
        };

        let starters = files.into_values().map(|file| (file.r#type.as_deref() == Some("validation"), file));
        for (is_validation, source) in starters.chain(properties.validation_file.map(|file| (true, file))) {
            let path = path_of(&source, &folders)?;
            if is_validation {
                level.validation_file = Some(path.clone());
            }
            level.add(path, source.contents, origin);
        }
        if let Some(grid) = properties.serialized_maze {
            // Either the rows themselves, or a string that holds them.
            let text = serde_json::from_str(grid.get()).unwrap_or_else(|_| grid.get().to_owned());
            if !text.trim().is_empty() {
                level.add(GRID_FILE.to_owned(), text, origin);
            }
        }
        Ok(level)
    }

    fn add(&mut self, path: String, contents: String, origin: &str) {
        let file = File { origin: format!("{origin} ({path})"), ..File::new(&path, contents) };
        self.files.insert(path, file);
    }
}

fn config_text(xml: &str) -> Result<String, String> {
    if count_tags(xml) > MAX_ELEMENTS {
        return Err("it has too many XML elements".into());
    }
    let document = roxmltree::Document::parse(xml).map_err(|error| format!("its XML is damaged ({error})"))?;
    let root = document.root_element();
    if !root.tag_name().name().eq_ignore_ascii_case("Pythonlab") {
        return Err(format!("it is a `<{}>`", root.tag_name().name()));
    }
    let config = root.children().find(|child| child.has_tag_name("config")).ok_or("it has no `<config>`")?;
    Ok(config.children().filter(|child| child.is_text()).filter_map(|child| child.text()).collect())
}

/// Counts the `<` that stand outside comments, processing instructions and CDATA sections.
fn count_tags(mut xml: &str) -> usize {
    let mut count = 0;
    while let Some((_, rest)) = xml.split_once('<') {
        let mut sections = [("![CDATA[", "]]>"), ("!--", "-->"), ("?", "?>")].into_iter();
        match sections.find_map(|(open, close)| Some((rest.strip_prefix(open)?, close))) {
            Some((inside, close)) => xml = inside.split_once(close).map_or("", |(_, after)| after),
            None => (xml, count) = (rest, count + 1),
        }
    }
    count
}

fn path_of(source: &Source, folders: &BTreeMap<String, Folder>) -> Result<String, String> {
    let folder = |id: &Option<Id>| match id.as_ref()? {
        Id::Text(id) => folders.get(id),
        Id::Number(id) => folders.get(&id.to_string()),
    };
    let parents = std::iter::successors(folder(&source.folder_id), |child| folder(&child.parent_id));
    let names = [&source.name].into_iter().chain(parents.map(|parent| &parent.name));
    let mut path = String::new();
    for (depth, name) in names.enumerate() {
        if depth > MAX_FOLDER_DEPTH {
            return Err("its folders lie inside each other without end".into());
        }
        if !is_plain_name(name) || name.contains('\\') || name.len() > 255 {
            return Err(format!("{name:?} is not a plain name for a file or a folder"));
        }
        path = join(name, &path);
    }
    Ok(path)
}
