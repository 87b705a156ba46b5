//! Code.org's `.level` files: XML around one JSON object. What is not named here, such as the audit log, is never read.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::file::MAX_GRID_BYTES;
use super::path::{is_plain_name, join, spellings, stem};
use super::{File, GRID_FILE};
use crate::source::Diagnostic;

pub(crate) const INSTRUCTIONS_FILE: &str = "instructions.md";
const MAX_FOLDER_DEPTH: usize = 32;
/// A real level has four. The XML parser recurses, and is quadratic in namespaces, so this is counted before it starts.
const MAX_MARKUP: usize = 200;

pub(crate) struct Level {
    /// By path: the starter files, the validation file, and the grid as Python Lab's `serialized_maze.txt`.
    pub files: BTreeMap<String, File>,
    /// The path of the level's own tests.
    pub validation_file: Option<String>,
    /// Markdown.
    pub instructions: Option<String>,
    /// For the user, if the encoding of the level or of its template is a guess.
    pub encoding_note: Option<Diagnostic>,
    /// The name of the level whose files are still to be taken. See [`Level::with_template`].
    template: Option<String>,
    origin: String,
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

/// A string or a number. It stays as text, since a tree of whatever else stands there could exhaust memory.
type Id = Box<RawValue>;

impl Level {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::parse(&File::read_up_to(path, MAX_GRID_BYTES)?)?.with_template(|name| Self::read_beside(path, name))
    }

    /// The level's file called `name`, if there is one in the folder of `path`.
    pub(super) fn read_beside(path: &Path, name: &str) -> Result<Option<File>, Diagnostic> {
        let mut places = spellings(stem(name), "level").map(|name| path.with_file_name(name));
        places.find(|place| place.is_file()).map(|place| File::read_up_to(&place, MAX_GRID_BYTES)).transpose()
    }

    /// A level that is built on a template has the template's starter files, and its grid for lack of its own.
    /// `find` is asked for the template's file by name.
    pub fn with_template(
        mut self,
        find: impl FnOnce(&str) -> Result<Option<File>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let Some(name) = self.template.take().map(|name| format!("{name}.level")) else { return Ok(self) };
        let file = if is_plain_name(&name) { find(&name)? } else { None }.ok_or_else(|| {
            Diagnostic::input(format!("{} takes its files from a template, and `{name}` is not beside it", self.origin))
                .help(format!("Fetch `{name}` from where you got this level, and put both in one folder."))
        })?;
        let mut template = Self::parse(&file)?;
        template.files.retain(|path, _| Some(path) != template.validation_file.as_ref());
        self.files.retain(|path, _| path == GRID_FILE || Some(path) == self.validation_file.as_ref());
        template.files.append(&mut self.files);
        Ok(Self { files: template.files, encoding_note: self.encoding_note.or(template.encoding_note), ..self })
    }

    /// The level as its own file has it, without any template.
    pub fn parse(file: &File) -> Result<Self, Diagnostic> {
        let text = file.text()?;
        // XML allows blank lines at the top, which count in an error's place, except before a declaration.
        let xml = Some(text.trim_start()).filter(|xml| xml.starts_with("<?")).unwrap_or(&text);
        let level = Self::from_xml(xml, &file.origin).map_err(|cause| {
            Diagnostic::input(format!("{} is not a Python Lab level: {cause}", file.origin))
                .help("A level is XML: `<Pythonlab>` around a `<config>` that holds one JSON object.")
        })?;
        Ok(Self { encoding_note: file.encoding_note(), ..level })
    }

    fn from_xml(xml: &str, origin: &str) -> Result<Self, String> {
        let config = config_text(xml)?;
        let Config { properties } =
            serde_json::from_str(&config).map_err(|error| format!("in its `<config>`, {error}"))?;
        let Sources { files, folders } = properties.start_sources.unwrap_or_default();
        let mut level = Self {
            files: BTreeMap::new(),
            validation_file: None,
            encoding_note: None,
            instructions: properties.long_instructions.filter(|text| !text.trim().is_empty()),
            template: properties.project_template_level_name.filter(|name| !name.is_empty()),
            origin: origin.to_owned(),
        };

        let starters = files.into_values().map(|file| (file.r#type.as_deref() == Some("validation"), file));
        for (is_validation, source) in starters.chain(properties.validation_file.map(|file| (true, file))) {
            let path = path_of(&source, &folders)?;
            if is_validation {
                level.validation_file = Some(path.clone());
            }
            level.add(path, source.contents);
        }
        if let Some(grid) = properties.serialized_maze {
            // Either the rows themselves, or a string that holds them.
            let text = serde_json::from_str(grid.get()).unwrap_or_else(|_| grid.get().to_owned());
            if !text.trim().is_empty() {
                level.add(GRID_FILE.to_owned(), text);
            }
        }
        Ok(level)
    }

    /// Its files as a folder would hold them, with the instructions last, under a name that none of them has.
    pub fn unpacked(&self) -> Vec<(String, File)> {
        let instructions = self.instructions.as_ref().map(|text| {
            let mut name = INSTRUCTIONS_FILE.to_owned();
            while self.files.keys().any(|path| path.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "level_");
            }
            (name.clone(), File::new(&name, text.replace("\r\n", "\n").trim_end().to_owned() + "\n"))
        });
        self.files.clone().into_iter().chain(instructions).collect()
    }

    fn add(&mut self, path: String, contents: String) {
        let file = File { origin: format!("{} ({path})", self.origin), ..File::new(&path, contents) };
        self.files.insert(path, file);
    }
}

/// Blank lines stand for those above the `<config>`, so that errors count lines as the file does.
fn config_text(xml: &str) -> Result<String, String> {
    if xml.trim().is_empty() {
        return Err("it is empty".into());
    } else if count_markup(xml) > MAX_MARKUP {
        return Err(format!("it has too many XML tags, comments and namespaces; the limit is {MAX_MARKUP}"));
    }
    let document = roxmltree::Document::parse(xml).map_err(|error| format!("its XML is damaged ({error})"))?;
    let root = document.root_element();
    if !root.tag_name().name().eq_ignore_ascii_case("Pythonlab") {
        return Err(format!("it is a `<{}>`", root.tag_name().name()));
    }
    let config = root.children().find(|child| child.has_tag_name("config")).ok_or("it has no `<config>`")?;
    let mut text = "\n".repeat(document.text_pos_at(config.range().start).row as usize - 1);
    text.extend(config.children().filter(|child| child.is_text()).filter_map(|child| child.text()));
    Ok(text)
}

/// Counts the tags, comments, processing instructions and namespaces, none of which can lie in a CDATA section.
fn count_markup(mut xml: &str) -> usize {
    let mut count = 0;
    while let Some((_, rest)) = xml.split_once('<') {
        let mut sections = [("![CDATA[", "]]>", 0), ("!--", "-->", 1), ("?", "?>", 1)].into_iter();
        match sections.find_map(|(open, close, weight)| Some((rest.strip_prefix(open)?, close, weight))) {
            Some((inside, close, weight)) => {
                (xml, count) = (inside.split_once(close).map_or("", |(_, after)| after), count + weight);
            }
            None => {
                let tag = rest.split('<').next().unwrap_or_default();
                (xml, count) = (rest, count + 1 + tag.matches("xmlns").count());
            }
        }
    }
    count
}

fn path_of(source: &Source, folders: &BTreeMap<String, Folder>) -> Result<String, String> {
    let folder = |id: &Option<Id>| {
        let id = id.as_ref()?.get();
        folders.get(&serde_json::from_str(id).unwrap_or_else(|_| id.to_owned()))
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

#[cfg(test)]
mod tests {
    use super::*;

    fn mistake(xml: &str) -> String {
        Level::parse(&File::new("a.level", xml)).err().expect("it is refused").message
    }

    #[test]
    fn damage_is_placed_on_the_files_own_line() {
        assert!(mistake("\n\n<Pythonlab>\n<config>\n</oops>").contains("at 5:1"));
        assert!(mistake("\n\n<Pythonlab>\n<config>\n<![CDATA[{\noops}]]></config></Pythonlab>").contains("line 6"));
    }

    #[test]
    fn a_flood_of_any_markup_is_refused_before_it_is_parsed() {
        for piece in ["<a>", "<!---->", "<?a?>", " xmlns:a='b'"] {
            assert!(mistake(&format!("<Pythonlab {}", piece.repeat(1000))).contains("the limit is"), "{piece}");
        }
    }
}
