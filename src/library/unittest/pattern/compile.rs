//! Reads a regular expression into instructions. `None` stands for one that is malformed, huge or beyond us.

use super::{Instruction, Member};

const MAX_BYTES: usize = 2_000;
const MAX_INSTRUCTIONS: usize = 5_000;

type Code = Vec<Instruction>;

pub(super) fn instructions(pattern: &str) -> Option<Code> {
    const MAX_GROUPS: usize = 100;
    if pattern.len() > MAX_BYTES || pattern.matches(['(', '|']).count() > MAX_GROUPS {
        return None;
    }
    let mut reader = Reader { rest: pattern };
    reader.alternatives().filter(|_| reader.rest.is_empty())
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn skip(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn alternatives(&mut self) -> Option<Code> {
        let mut code = Code::new();
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) && code.len() <= MAX_INSTRUCTIONS {
            let atom = self.atom()?;
            code.extend(self.repeated(atom)?);
        }
        if self.skip("|") {
            let others = self.alternatives()?;
            code.insert(0, Instruction::Fork(1, length(&code) + 2));
            code.push(Instruction::Jump(length(&others) + 1));
            code.extend(others);
        }
        (code.len() <= MAX_INSTRUCTIONS).then_some(code)
    }

    fn atom(&mut self) -> Option<Code> {
        let take = |member, is_negated| Instruction::Take { members: vec![member], is_negated };
        if self.counts().is_some() {
            return None;
        }
        Some(vec![match self.next()? {
            '(' => {
                self.skip("?:");
                return self.alternatives().filter(|_| self.skip(")"));
            }
            '[' => self.class()?,
            '.' => take(Member::only('\n'), true),
            '^' => Instruction::Start,
            '$' => Instruction::End { allows_newline: true },
            '\\' => match self.next()? {
                'A' => Instruction::Start,
                'Z' => Instruction::End { allows_newline: false },
                letter @ ('b' | 'B') => Instruction::WordEdge(letter == 'b'),
                letter => take(Member::escaped(letter)?, false),
            },
            character => take(Member::only(character), false),
        }])
    }

    fn class(&mut self) -> Option<Instruction> {
        let (is_negated, mut members) = (self.skip("^"), Vec::new());
        while members.is_empty() || !self.skip("]") {
            let first = self.member()?;
            if self.rest.starts_with("-]") || !self.skip("-") {
                members.push(first);
                continue;
            }
            let (Member::Range(first), Member::Range(last)) = (first, self.member()?) else { return None };
            members.push((first.start() <= last.end()).then(|| Member::Range(*first.start()..=*last.end()))?);
        }
        Some(Instruction::Take { members, is_negated })
    }

    fn member(&mut self) -> Option<Member> {
        if self.skip("\\") { Member::escaped(self.next()?) } else { self.next().map(Member::only) }
    }

    /// The fewest and the most of a repeat, if one comes next. Any other `{` is an ordinary character.
    fn counts(&mut self) -> Option<(usize, Option<usize>)> {
        let signs = [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))];
        if let Some((_, counts)) = signs.into_iter().find(|(sign, _)| self.skip(sign)) {
            return Some(counts);
        }
        let (inside, rest) = self.rest.strip_prefix('{')?.split_once('}')?;
        let (fewest, most) = inside.split_once(',').unwrap_or((inside, inside));
        if inside.is_empty() || !fewest.chars().chain(most.chars()).all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        self.rest = rest;
        let count = |digits: &str| (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX));
        Some((count(fewest).unwrap_or(0), count(most)))
    }

    fn repeated(&mut self, atom: Code) -> Option<Code> {
        let Some((fewest, most)) = self.counts() else { return Some(atom) };
        let optional = most.map_or(Some(1), |most| most.checked_sub(fewest))?;
        if fewest.saturating_add(optional).saturating_mul(atom.len() + 1) > MAX_INSTRUCTIONS {
            return None;
        }
        let is_lazy = self.skip("?");
        let fork = |past| if is_lazy { Instruction::Fork(past, 1) } else { Instruction::Fork(1, past) };
        let mut code: Code = (0..fewest).flat_map(|_| atom.clone()).collect();
        for left in (1..=optional as isize).rev() {
            code.push(fork(left * (length(&atom) + 1) + isize::from(most.is_none())));
            code.extend(atom.clone());
        }
        code.extend(most.is_none().then(|| Instruction::Jump(-length(&atom) - 1)));
        Some(code)
    }
}

fn length(code: &Code) -> isize {
    code.len() as isize
}
