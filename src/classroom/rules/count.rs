//! What a rule may count, as `paintscript.toml` spells it and as a report words it.

use serde::{Deserialize, Serialize};

use crate::english::{plural, spelling};
use crate::world::SignalKey;

#[derive(Clone, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Count {
    While,
    For,
    Loop,
    If,
    Function,
    Class,
    Comment,
    Line,
    Call(String),
    Painter,
    Color,
    Painted,
    Action(String),
}

/// Each with its word in the file, and its noun with what follows the noun's plural.
const PLAIN: [(Count, &str, &str, &str); 11] = [
    (Count::While, "while", "`while` loop", ""),
    (Count::For, "for", "`for` loop", ""),
    (Count::Loop, "loop", "loop", ""),
    (Count::If, "if", "use", " of `if`"),
    (Count::Function, "function", "function", ""),
    (Count::Class, "class", "`class` definition", ""),
    (Count::Comment, "comment", "comment", " of its own"),
    (Count::Line, "line", "line", " of code"),
    (Count::Painter, "painter", "painter", ""),
    (Count::Color, "color", "color", " in its picture"),
    (Count::Painted, "painted", "painted square", ""),
];

impl Count {
    pub fn is_of_run(&self) -> bool {
        matches!(self, Self::Painter | Self::Color | Self::Painted | Self::Action(_))
    }

    /// Such as `2 lines of code`.
    pub(super) fn phrase(&self, amount: u64) -> String {
        let (noun, rest) = match self {
            Self::Call(name) => ("call".to_owned(), format!(" of `{name}`")),
            Self::Action(key) => (format!("`{key}` action"), String::new()),
            plain => {
                PLAIN.iter().find(|row| row.0 == *plain).map(|row| (row.2.into(), row.3.into())).unwrap_or_default()
            }
        };
        format!("{amount} {}{rest}", plural(amount.min(2) as usize, &noun))
    }
}

impl From<Count> for String {
    fn from(count: Count) -> Self {
        match count {
            Count::Call(name) => format!("call {name}"),
            Count::Action(key) => format!("action {key}"),
            plain => PLAIN.iter().find(|row| row.0 == plain).map(|row| row.1.into()).unwrap_or_default(),
        }
    }
}

impl TryFrom<String> for Count {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (word, name) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        match (word.to_lowercase().replace("colour", "color").as_str(), name.trim().trim_end_matches("()")) {
            ("call", name) => call(name),
            ("action", key) => action(&key.to_uppercase()),
            (word, "") if let Some((count, ..)) = PLAIN.iter().find(|row| row.1 == word) => Ok(count.clone()),
            (word, _) => {
                let words = PLAIN.iter().map(|row| row.1).chain(["call NAME", "action KEY"]);
                Err(format!("a rule cannot count `{text}`. {}", choices(word, words.collect())))
            }
        }
    }
}

/// Students name their painters and modules as they like, so only the last part of a dotted name matters.
fn call(dotted: &str) -> Result<Count, String> {
    let name = dotted.rsplit('.').next().unwrap_or_default();
    if name.is_empty() || !name.chars().all(unicode_ident::is_xid_continue) {
        return Err("`call` needs the name of one function, as in `call turn_right`".into());
    }
    Ok(Count::Call(name.into()))
}

fn action(key: &str) -> Result<Count, String> {
    if !SignalKey::NAMES.contains(&key) {
        return Err(format!("there is no action called `{key}`. {}", choices(key, SignalKey::NAMES.into())));
    }
    Ok(Count::Action(key.into()))
}

fn choices(typed: &str, words: Vec<&str>) -> String {
    match spelling::closest(typed, words.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => format!("The choices are: {}.", words.join(", ")),
    }
}
