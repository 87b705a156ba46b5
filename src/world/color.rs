//! A colour that has been checked, and that remembers how it was written.

use std::fmt;

use csscolorparser::NAMED_COLORS;

/// Two colours are equal if they were written alike. Compare [`Color::rgb`] to learn whether they look alike.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Color(Spelling);

/// The text in eight bytes, as every square holds one. Bit `n` of `capitals` is set if character `n` is a capital.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
enum Spelling {
    Name { index: u8, capitals: u32 },
    Hex { rgb: [u8; 3], short: bool, capitals: u8 },
}

impl Color {
    /// A CSS name in any letter case, or `#` and three or six hex digits.
    pub fn parse(text: &str) -> Option<Self> {
        let spelling = match text.strip_prefix('#') {
            Some(digits) => {
                Spelling::Hex { rgb: parse_hex(digits)?, short: digits.len() == 3, capitals: capitals(text) as u8 }
            }
            None => Spelling::Name { index: NAMED_COLORS.get_index(text.into())? as u8, capitals: capitals(text) },
        };
        Some(Self(spelling))
    }

    /// The colour written as lower-case `#rrggbb`.
    pub fn from_rgb(rgb: [u8; 3]) -> Self {
        Self(Spelling::Hex { rgb, short: false, capitals: 0 })
    }

    /// Every name that Python Lab accepts.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED_COLORS.keys().map(|name| name.as_str()).filter(|name| !is_missing_from_python_lab(name))
    }

    pub fn rgb(self) -> [u8; 3] {
        match self.0 {
            Spelling::Name { index, .. } => named(index).1,
            Spelling::Hex { rgb, .. } => rgb,
        }
    }

    /// The name in lower case, if the colour was written as one.
    pub fn name(self) -> Option<&'static str> {
        match self.0 {
            Spelling::Name { index, .. } => Some(named(index).0),
            Spelling::Hex { .. } => None,
        }
    }

    /// If Python Lab rejects this CSS name: the problem, and how to write the same colour there.
    pub fn python_lab_warning(self) -> Option<(String, String)> {
        let name = self.name().filter(|name| is_missing_from_python_lab(name))?;
        let spelling =
            if name.contains("grey") { name.replace("grey", "gray") } else { Self::from_rgb(self.rgb()).to_string() };
        Some((format!("Python Lab rejects the color `{self}`"), format!("Write `{spelling}`, which works in both.")))
    }

    /// Appends the colour as it was written.
    pub fn write(self, out: &mut String) {
        let start = out.len();
        let mut capitals = match self.0 {
            Spelling::Name { index, capitals } => {
                out.push_str(named(index).0);
                capitals
            }
            Spelling::Hex { rgb, short, capitals } => {
                out.push('#');
                for channel in rgb {
                    let digits = [channel >> 4, channel & 15].into_iter().take(if short { 1 } else { 2 });
                    out.extend(digits.filter_map(|digit| char::from_digit(digit.into(), 16)));
                }
                capitals.into()
            }
        };
        while capitals != 0 {
            let at = start + capitals.trailing_zeros() as usize;
            out[at..=at].make_ascii_uppercase();
            capitals &= capitals - 1;
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        out.pad(&text)
    }
}

fn named(index: u8) -> (&'static str, [u8; 3]) {
    let (name, rgb) = NAMED_COLORS.index(index.into()).expect("the index came from this table");
    (name.as_str(), *rgb)
}

fn is_missing_from_python_lab(name: &str) -> bool {
    name.ends_with("grey") || name == "rebeccapurple"
}

fn capitals(text: &str) -> u32 {
    text.bytes().rev().fold(0, |mask, byte| mask << 1 | u32::from(byte.is_ascii_uppercase()))
}

fn parse_hex(digits: &str) -> Option<[u8; 3]> {
    let digit = |at: usize| char::from(digits.as_bytes()[at]).to_digit(16).map(|value| value as u8);
    let channel = |high, low| Some(digit(high)? << 4 | digit(low)?);
    match digits.len() {
        3 => Some([channel(0, 0)?, channel(1, 1)?, channel(2, 2)?]),
        6 => Some([channel(0, 1)?, channel(2, 3)?, channel(4, 5)?]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn color(text: &str) -> Color {
        Color::parse(text).unwrap()
    }

    #[test]
    fn keeps_the_text_as_written() {
        for text in ["red", "Red", "LightGoldenrodYelloW", "#0aF", "#AbCdeF", "#000000"] {
            assert_eq!(color(text).to_string(), text);
        }
    }

    #[test]
    fn different_spellings_share_a_value() {
        assert_ne!(color("red"), color("#f00"));
        assert_eq!(color("RED").rgb(), color("#f00").rgb());
        assert_eq!(Color::from_rgb([255, 10, 0]).to_string(), "#ff0a00");
    }

    #[test]
    fn rejects_near_misses() {
        for text in ["", "#", " red", "dark red", "transparent", "f00", "#ff00", "#+f0", "#ggg", "#é0", "rgb(0,0,0)"] {
            assert_eq!(Color::parse(text), None, "{text}");
        }
    }

    #[test]
    fn knows_which_names_python_lab_lacks() {
        assert_eq!(Color::names().count(), 140);
        let advice = |name| color(name).python_lab_warning().map(|(_, advice)| advice);
        assert_eq!(advice("DarkGrey").as_deref(), Some("Write `darkgray`, which works in both."));
        assert_eq!(advice("rebeccapurple").as_deref(), Some("Write `#663399`, which works in both."));
        assert_eq!(advice("gray"), None);
    }
}
