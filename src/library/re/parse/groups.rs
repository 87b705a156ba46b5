//! Reads what a pattern has in round brackets, and references to groups.

use super::Parser;
use crate::interpreter::format::quote_str;
use crate::interpreter::prelude::*;
use crate::library::re::flags::{self, ALPHABETS, IGNORECASE, Inline};
use crate::library::re::reader::{Fault, Read, Token};
use crate::library::re::tree::Node;

const DEEPEST: usize = 100;
const CUT_SHORT: &str = "unexpected end of pattern";

impl Parser {
    /// Reads on from the bracket at `open`. A comment and the whole pattern's flags give `None`.
    pub(super) fn group(&mut self, open: usize, opens_pattern: bool) -> Read<Option<Node>> {
        if self.depth == DEEPEST {
            return Err(Fault::Other(unsupported("A regular expression with brackets this deep")));
        }
        self.depth += 1;
        let node = match self.reader.accept('?')? {
            true => self.extension(open, opens_pattern)?,
            false => Some(self.capture(open)?),
        };
        self.depth -= 1;
        Ok(node)
    }

    fn extension(&mut self, open: usize, opens_pattern: bool) -> Read<Option<Node>> {
        Ok(Some(match self.reader.required(CUT_SHORT)? {
            Token::Plain(':') => self.body(open)?,
            Token::Plain('>') => Node::Atomic(Box::new(self.body(open)?)),
            Token::Plain(sign @ ('=' | '!')) => self.look(open, false, sign)?,
            Token::Plain('(') => self.condition(open)?,
            Token::Plain('<') => match self.reader.required(CUT_SHORT)? {
                Token::Plain(sign @ ('=' | '!')) => self.look(open, true, sign)?,
                _ => return self.unknown_extension(open),
            },
            Token::Plain('P') => match self.reader.required(CUT_SHORT)? {
                Token::Plain('<') => self.named_capture(open)?,
                Token::Plain('=') => {
                    let (start, name) = (self.reader.at, self.reader.label(')')?);
                    self.reference(self.known_group(&name, start)?, start)?
                }
                _ => return self.unknown_extension(open),
            },
            Token::Plain('#') => loop {
                match self.reader.next()? {
                    None => return self.reader.mistake("missing ), unterminated comment", open),
                    Some(Token::Plain(')')) => return Ok(None),
                    Some(_) => {}
                }
            },
            token if token == Token::Plain('-') || flags::of_letter(token).is_some() => {
                return self.with_flags(token, open, opens_pattern);
            }
            _ => return self.unknown_extension(open),
        }))
    }

    fn unknown_extension<T>(&self, open: usize) -> Read<T> {
        self.reader.mistake(format!("unknown extension {}", self.reader.since(open + 1)), open + 1)
    }

    fn close(&mut self, open: usize) -> Read<()> {
        if self.reader.accept(')')? { Ok(()) } else { self.reader.mistake("missing ), unterminated subpattern", open) }
    }

    fn body(&mut self, open: usize) -> Read<Node> {
        let body = self.choice()?;
        self.close(open).map(|()| body)
    }

    fn with_flags(&mut self, first: Token, open: usize, opens_pattern: bool) -> Read<Option<Node>> {
        let outer = self.flags;
        match self.reader.inline_flags(first, self.is_bytes)? {
            Inline::Global(on) if opens_pattern => self.flags |= on,
            Inline::Global(_) => return self.reader.mistake("global flags not at the start of the expression", open),
            Inline::Scoped { on, off } => {
                let replaced = if on & ALPHABETS == 0 { 0 } else { ALPHABETS };
                self.flags = (outer & !replaced | on) & !off;
                let body = self.body(open)?;
                self.flags = outer;
                return Ok(Some(body));
            }
        }
        Ok(None)
    }

    fn capture(&mut self, open: usize) -> Read<Node> {
        let number = self.groups.widths.len();
        self.groups.widths.push(None);
        let body = self.body(open)?;
        self.groups.widths[number] = Some(body.width(&self.groups.widths));
        self.groups.closing_order.push(number);
        Ok(Node::Capture(number, Box::new(body)))
    }

    fn named_capture(&mut self, open: usize) -> Read<Node> {
        let (start, name, number) = (self.reader.at, self.reader.label('>')?, self.groups.widths.len());
        self.reader.require_name(&name, start)?;
        if let Some(earlier) = self.groups.named(&name) {
            let name = quote_str(&name);
            let message = format!("redefinition of group name {name} as group {number}; was group {earlier}");
            return self.reader.mistake(message, start);
        }
        self.groups.names.push((name, number));
        self.capture(open)
    }

    fn look(&mut self, open: usize, is_behind: bool, sign: char) -> Read<Node> {
        let (outer, groups_before) = (self.groups_before_lookbehind, self.groups.widths.len());
        self.groups_before_lookbehind = outer.or(is_behind.then_some(groups_before));
        let body = Box::new(self.body(open)?);
        self.groups_before_lookbehind = outer;
        self.groups.are_in_looks |= self.groups.widths.len() > groups_before;
        let (fewest, most) = body.width(&self.groups.widths);
        self.has_uneven_lookbehind |= is_behind && fewest != most;
        Ok(Node::Look { is_behind, is_negated: sign == '!', body })
    }

    fn known_group(&self, name: &str, start: usize) -> Read<usize> {
        self.reader.require_name(name, start)?;
        let unknown = || self.reader.mistake(format!("unknown group name {}", quote_str(name)), start);
        self.groups.named(name).map_or_else(unknown, Ok)
    }

    fn require_closed(&self, group: usize, position: usize) -> Read<()> {
        if self.groups.widths.get(group).is_none_or(Option::is_none) {
            return self.reader.mistake("cannot refer to an open group", position);
        } else if self.groups_before_lookbehind.is_some_and(|before| group >= before) {
            let message = "cannot refer to group defined in the same lookbehind subpattern";
            return self.reader.mistake(message, self.reader.at);
        }
        Ok(())
    }

    pub(super) fn reference(&mut self, group: usize, start: usize) -> Read<Node> {
        self.require_closed(group, start)?;
        let ignores_case = self.has(IGNORECASE);
        if ignores_case && self.is_ascii() {
            return Err(Fault::Other(unsupported("A reference to a group under both `IGNORECASE` and `ASCII`")));
        }
        self.groups.are_referred_to = true;
        Ok(Node::Reference { group, ignores_case })
    }

    fn condition(&mut self, open: usize) -> Read<Node> {
        let (start, label) = (self.reader.at, self.reader.label(')')?);
        let group = match label.parse().ok().filter(|_| !label.starts_with('+')) {
            Some(0) => return self.reader.mistake("bad group number", start),
            Some(number) => number,
            None => self.known_group(&label, start)?,
        };
        if self.groups_before_lookbehind.is_some() {
            self.require_closed(group, self.reader.at)?;
        }
        self.conditions.push((group, start));
        self.groups.are_referred_to = true;
        let yes = Box::new(self.sequence(false)?);
        let no = Box::new(if self.reader.accept('|')? { self.sequence(false)? } else { Node::Sequence(Vec::new()) });
        if self.reader.peek()? == Some(Token::Plain('|')) {
            return self.reader.mistake("conditional backref with more than two branches", self.reader.at);
        }
        self.close(open).map(|()| Node::IfCaptured { group, yes, no })
    }
}
