//! Reads a pattern into a tree. `groups` reads what starts with a round bracket.

mod groups;

use super::flags::{self, ASCII, DOTALL, Flags, IGNORECASE, MULTILINE, UNICODE, VERBOSE};
use super::reader::{Fault, Read, Reader, Token, control};
use super::tree::{Anchor, Greed, Member, Node, Set, Width};
use crate::interpreter::prelude::*;

const MOST_BYTES: usize = 100_000;

/// The capturing groups of a pattern. Number 0 is the whole match.
#[derive(Default)]
pub(super) struct Groups {
    /// By number. A group that is still being read has none.
    pub widths: Vec<Option<Width>>,
    pub names: Vec<(String, usize)>,
    /// The numbers, in the order of their closing brackets.
    pub closing_order: Vec<usize>,
    pub are_referred_to: bool,
    /// Whether any lies in a lookahead or a lookbehind.
    pub are_in_looks: bool,
}

impl Groups {
    pub fn named(&self, wanted: &str) -> Option<usize> {
        self.names.iter().find(|(name, _)| name == wanted).map(|(_, number)| *number)
    }
}

pub(super) struct Parsed {
    pub root: Node,
    pub flags: Flags,
    pub groups: Groups,
}

struct Parser {
    reader: Reader,
    flags: Flags,
    is_bytes: bool,
    groups: Groups,
    depth: usize,
    /// How many groups there were when the outermost lookbehind opened.
    groups_before_lookbehind: Option<usize>,
    has_uneven_lookbehind: bool,
    /// The group that each condition tests, which may come later, and where it is written.
    conditions: Vec<(usize, usize)>,
}

pub(super) fn parse(text: &str, flags: Flags, is_bytes: bool) -> Read<Parsed> {
    if text.len() > MOST_BYTES {
        return Err(Fault::Other(unsupported("A regular expression of this length")));
    }
    let mut parser = Parser {
        reader: Reader::new(text),
        flags,
        is_bytes,
        groups: Groups { widths: vec![None], ..Groups::default() },
        depth: 0,
        groups_before_lookbehind: None,
        has_uneven_lookbehind: false,
        conditions: Vec::new(),
    };
    let root = parser.choice()?;
    let Parser { reader, flags, groups, .. } = parser;
    let flags = settle(flags, is_bytes).map_err(Fault::Other)?;
    if reader.peek()?.is_some() {
        return reader.mistake("unbalanced parenthesis", reader.at);
    } else if let Some((group, at)) = parser.conditions.iter().find(|(group, _)| *group >= groups.widths.len()) {
        return reader.mistake(format!("invalid group reference {group}"), *at);
    } else if parser.has_uneven_lookbehind {
        return Err(Fault::Mistake("look-behind requires fixed-width pattern".into(), None));
    }
    Ok(Parsed { root, flags, groups })
}

fn settle(flags: Flags, is_bytes: bool) -> Result<Flags> {
    if flags & !(flags::ALL.iter().map(|(flag, ..)| flag).sum::<Flags>() - flags::LOCALE) != 0 {
        return Err(unsupported("This flag of `re`"));
    }
    match (is_bytes, flags & ASCII != 0, flags & UNICODE != 0) {
        (true, _, true) => Err(value_error("cannot use UNICODE flag with a bytes pattern")),
        (false, true, true) => Err(value_error("ASCII and UNICODE flags are incompatible")),
        (false, false, _) => Ok(flags | UNICODE),
        _ => Ok(flags),
    }
}

impl Parser {
    fn has(&self, flag: Flags) -> bool {
        self.flags & flag != 0
    }

    fn is_ascii(&self) -> bool {
        self.is_bytes || self.has(ASCII)
    }

    fn choice(&mut self) -> Read<Node> {
        let first = self.sequence(self.depth == 0)?;
        let mut choices = vec![first];
        while self.reader.accept('|')? {
            choices.push(self.sequence(false)?);
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { Node::Choice(choices) })
    }

    fn sequence(&mut self, opens_pattern: bool) -> Read<Node> {
        let mut parts = Vec::new();
        while let Some(token) = self.reader.peek()?.filter(|token| !matches!(token, Token::Plain('|' | ')'))) {
            let start = self.reader.at;
            self.reader.next()?;
            let part = match token {
                Token::Plain(' ' | '\t'..='\r') if self.has(VERBOSE) => continue,
                Token::Plain('#') if self.has(VERBOSE) => {
                    while self.reader.next()?.is_some_and(|token| token != Token::Plain('\n')) {}
                    continue;
                }
                Token::Plain('(') => match self.group(start, opens_pattern && parts.is_empty())? {
                    Some(group) => group,
                    None => continue,
                },
                Token::Plain('[') => self.brackets(start)?,
                Token::Plain('.') if self.has(DOTALL) => self.set(Vec::new(), true),
                Token::Plain('.') => self.set(vec![only('\n')], true),
                Token::Plain('^') => Node::Anchor(if self.has(MULTILINE) { Anchor::LineStart } else { Anchor::Start }),
                Token::Plain('$') if self.has(MULTILINE) => Node::Anchor(Anchor::LineEnd),
                Token::Plain('$') => Node::Anchor(Anchor::LastLineEnd),
                Token::Plain(sign) => match self.counts(sign)? {
                    Some(counts) => self.repeat(parts.pop(), counts, start)?,
                    None => self.single(only(sign)),
                },
                Token::Escaped(letter) => self.escape(letter, start)?,
            };
            parts.push(part);
        }
        Ok(Node::Sequence(parts))
    }

    /// The fewest and the most of a repeat, if `sign` starts one.
    fn counts(&mut self, sign: char) -> Read<Option<(usize, Option<usize>)>> {
        let after_sign = self.reader.at;
        match sign {
            '*' => return Ok(Some((0, None))),
            '+' => return Ok(Some((1, None))),
            '?' => return Ok(Some((0, Some(1)))),
            '{' => {}
            _ => return Ok(None),
        }
        let fewest = self.reader.digits(10, usize::MAX)?;
        let most = if self.reader.accept(',')? { self.reader.digits(10, usize::MAX)? } else { fewest.clone() };
        if self.reader.at == after_sign || !self.reader.accept('}')? {
            self.reader.at = after_sign;
            return Ok(None);
        }
        let count = |digits: String| match digits.parse::<usize>() {
            _ if digits.is_empty() => Ok(None),
            Ok(count) if count < i32::MAX as usize => Ok(Some(count)),
            _ => Err(Fault::Other(overflow_error("the repetition number is too large"))),
        };
        let (fewest, most) = (count(fewest)?.unwrap_or(0), count(most)?);
        if most.is_some_and(|most| most < fewest) {
            return self.reader.mistake("min repeat greater than max repeat", after_sign);
        }
        Ok(Some((fewest, most)))
    }

    fn repeat(&mut self, body: Option<Node>, (fewest, most): (usize, Option<usize>), start: usize) -> Read<Node> {
        let body = match body {
            None | Some(Node::Anchor(_)) => return self.reader.mistake("nothing to repeat", start),
            Some(Node::Repeat { .. }) => return self.reader.mistake("multiple repeat", start),
            Some(body) => Box::new(body),
        };
        let greed = if self.reader.accept('?')? {
            Greed::Lazy
        } else if self.reader.accept('+')? {
            Greed::Possessive
        } else {
            Greed::Greedy
        };
        Ok(Node::Repeat { body, fewest, most, greed })
    }

    fn set(&self, members: Vec<Member>, is_negated: bool) -> Node {
        Node::Set(Set { members, is_negated, ignores_case: self.has(IGNORECASE), is_ascii: self.is_ascii() })
    }

    fn single(&self, member: Member) -> Node {
        match member {
            Member::Range(range) if !self.has(IGNORECASE) => Node::Literal(*range.start()),
            _ => self.set(vec![member], false),
        }
    }

    fn escape(&mut self, letter: char, start: usize) -> Read<Node> {
        Ok(match letter {
            'A' => Node::Anchor(Anchor::Start),
            'Z' => Node::Anchor(Anchor::End),
            'b' | 'B' => Node::Anchor(Anchor::WordEdge { is_wanted: letter == 'b', is_ascii: self.is_ascii() }),
            '1'..='9' if let Some(group) = self.reader.group_number(start)? => {
                if group >= self.groups.widths.len() {
                    return self.reader.mistake(format!("invalid group reference {group}"), start + 1);
                }
                self.reference(group, start)?
            }
            _ => self.member(Token::Escaped(letter), start).map(|member| self.single(member))?,
        })
    }

    fn member(&mut self, token: Token, start: usize) -> Read<Member> {
        Ok(only(match token {
            Token::Escaped(letter @ ('d' | 'D' | 's' | 'S' | 'w' | 'W')) => return Ok(Member::Kind(letter)),
            Token::Escaped('x') => self.hexadecimal(2, start)?,
            Token::Escaped('u') if !self.is_bytes => self.hexadecimal(4, start)?,
            Token::Escaped('U') if !self.is_bytes => self.hexadecimal(8, start)?,
            Token::Escaped('N') if !self.is_bytes => return Err(Fault::Other(unsupported("`\\N` in a pattern"))),
            Token::Escaped('0'..='7') => self.reader.octal(start)?,
            Token::Escaped(letter) if let Some(character) = control(letter) => character,
            Token::Escaped(letter) if letter.is_ascii_alphanumeric() => return self.reader.bad_escape(start),
            Token::Escaped(character) | Token::Plain(character) => character,
        }))
    }

    fn hexadecimal(&mut self, length: usize, start: usize) -> Read<char> {
        let digits = self.reader.digits(16, length)?;
        match u32::from_str_radix(&digits, 16) {
            Ok(0xd800..0xe000) if digits.len() == length => Err(Fault::Other(unsupported("A surrogate in a pattern"))),
            Ok(code) if digits.len() == length => {
                char::from_u32(code).map_or_else(|| self.reader.bad_escape(start), Ok)
            }
            _ => self.reader.mistake(format!("incomplete escape {}", self.reader.since(start)), start),
        }
    }

    fn brackets(&mut self, open: usize) -> Read<Node> {
        let (is_negated, mut members) = (self.reader.accept('^')?, Vec::new());
        let next =
            |reader: &mut Reader| reader.next()?.map_or_else(|| reader.mistake("unterminated character set", open), Ok);
        while members.is_empty() || !self.reader.accept(']')? {
            let start = self.reader.at;
            let first_token = next(&mut self.reader)?;
            let first = self.member(first_token, start)?;
            if !self.reader.accept('-')? {
                members.push(first);
            } else if self.reader.peek()? == Some(Token::Plain(']')) {
                members.extend([first, only('-')]);
            } else {
                let middle = self.reader.at;
                let last_token = next(&mut self.reader)?;
                members.push(match (first, self.member(last_token, middle)?) {
                    (Member::Range(low), Member::Range(high)) if low.start() <= high.end() => {
                        Member::Range(*low.start()..=*high.end())
                    }
                    _ => {
                        let written = format!("{first_token}-{last_token}");
                        let position = self.reader.at - written.chars().count();
                        return self.reader.mistake(format!("bad character range {written}"), position);
                    }
                });
            }
        }
        Ok(self.set(members, is_negated))
    }
}

fn only(character: char) -> Member {
    Member::Range(character..=character)
}
