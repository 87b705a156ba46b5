//! Matches arguments to parameters, for Python functions and built-ins alike, and words each mismatch as CPython does.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::suggest::did_you_mean;
use crate::english::counted;
use crate::interpreter::prelude::*;
use crate::syntax::ast::ParameterKind::{self, KeywordOnly, KeywordRest, Ordinary, PositionalOnly, Rest};

#[derive(Clone, Copy)]
pub(super) struct Signature<'a>(pub &'a [Parameter]);

pub(super) enum Mismatch {
    TooMany {
        given: usize,
        keyword_only: usize,
    },
    /// The positions of the parameters that got nothing.
    Missing(Vec<usize>),
    Unknown(CompactString),
    Twice(usize),
    NotByName(Vec<CompactString>),
}

/// How a built-in takes some keywords after a number of positional arguments.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(in crate::interpreter) enum Fit {
    AsKeywords,
    /// They name the next positional parameters, in order, as in `enumerate(items, start=1)`.
    InOrder,
    ByBinding,
}

impl<'a> Signature<'a> {
    /// Whether the keywords name the parameters from this position on.
    pub fn continues_with(self, first: usize, keywords: &[Keyword]) -> bool {
        let is_at = |(at, (name, _)): (usize, &Keyword)| {
            self.0.get(at).is_some_and(|parameter| parameter.kind == Ordinary && parameter.is_named(name))
        };
        (first..).zip(keywords).all(is_at) && self.needs_no_keyword()
    }

    #[inline]
    fn needs_no_keyword(self) -> bool {
        self.0.iter().all(|parameter| parameter.optional || parameter.kind != KeywordOnly)
    }

    pub fn positional(self) -> &'a [Parameter] {
        &self.0[..self.0.iter().take_while(|parameter| parameter.kind <= Ordinary).count()]
    }

    fn has(self, kind: ParameterKind) -> bool {
        self.0.iter().any(|parameter| parameter.kind == kind)
    }

    fn by_name(self) -> impl Iterator<Item = (usize, &'a Parameter)> {
        self.0.iter().enumerate().filter(|(_, parameter)| matches!(parameter.kind, Ordinary | KeywordOnly))
    }

    /// Whether the keywords need no binding: each is for `**rest` or an optional keyword-only parameter.
    #[inline]
    pub fn passes_on(self, keywords: &[Keyword]) -> bool {
        let takes_any = self.0.last().is_some_and(|last| last.kind == KeywordRest);
        let fits = |name: &str| match self.0.iter().rfind(|parameter| parameter.is_named(name)) {
            Some(parameter) => parameter.kind == KeywordOnly,
            None => takes_any,
        };
        self.needs_no_keyword() && keywords.iter().all(|(name, _)| fits(name))
    }

    /// Fills the slots of the named parameters that were given, and returns the keywords that `**rest` takes.
    #[inline]
    pub fn bind<'k>(
        self,
        arguments: &[Value],
        keywords: &'k [Keyword],
        slots: &mut [Value],
    ) -> std::result::Result<SmallVec<[&'k Keyword; 4]>, Mismatch> {
        let positional = self.positional().len();
        for (slot, argument) in slots[..positional].iter_mut().zip(arguments) {
            slot.replace(argument.clone());
        }
        let mut extra = SmallVec::new();
        for keyword @ (name, value) in keywords {
            match self.by_name().find(|(_, parameter)| parameter.is_named(name)) {
                Some((slot, _)) if slots[slot].is_unset() => slots[slot].replace(value.clone()),
                Some((slot, _)) => return Err(Mismatch::Twice(slot)),
                None if self.has(KeywordRest) => extra.push(keyword),
                None => return Err(self.unknown(name, keywords)),
            }
        }
        if arguments.len() > positional && !self.has(Rest) {
            let keyword_only = slots[positional..].iter().filter(|slot| !slot.is_unset()).count();
            return Err(Mismatch::TooMany { given: arguments.len(), keyword_only });
        }
        let is_missing = |&at: &usize| {
            slots[at].is_unset() && !self.0[at].optional && !matches!(self.0[at].kind, Rest | KeywordRest)
        };
        match (0..self.0.len()).find(is_missing) {
            Some(first) if first < positional => {
                Err(Mismatch::Missing((first..positional).filter(is_missing).collect()))
            }
            Some(first) => Err(Mismatch::Missing((first..self.0.len()).filter(is_missing).collect())),
            None => Ok(extra),
        }
    }

    fn unexpected(self, keyword: &str) -> String {
        let known: Vec<_> = self.by_name().map(|(_, parameter)| parameter.name.as_str()).collect();
        format!("got an unexpected keyword argument '{keyword}'{}", did_you_mean(keyword, &known))
    }

    fn unknown(self, name: &str, keywords: &[Keyword]) -> Mismatch {
        let misused: Vec<_> = (self.0.iter().filter(|parameter| parameter.kind == PositionalOnly))
            .filter(|parameter| keywords.iter().any(|(given, _)| parameter.name == given.as_str()))
            .map(|parameter| parameter.name.clone())
            .collect();
        if misused.is_empty() { Mismatch::Unknown(name.into()) } else { Mismatch::NotByName(misused) }
    }
}

impl Args<'_> {
    /// Matches the arguments to parameters that are only known at run time. An omitted one is left unset.
    pub fn bind(&self, function: &str, parameters: &[Parameter]) -> Result<Vec<Value>> {
        let (signature, mut slots) = (Signature(parameters), vec![Value::Unset; parameters.len()]);
        match signature.bind(self.values, self.keywords, &mut slots) {
            Ok(_) => Ok(slots),
            Err(mismatch) => Err(type_error(format!("{function}() {}", mismatch.in_python_words(signature)))),
        }
    }
}

impl Mismatch {
    pub fn clue(&self, signature: Signature, callee: Value, arguments: &[Value]) -> Clue {
        match self {
            Self::Unknown(name) => {
                let known = signature.by_name().map(|(_, parameter)| parameter.name.clone()).collect();
                Clue::UnknownKeyword { name: name.clone(), known }
            }
            _ => {
                let misfit = match self {
                    Self::TooMany { .. } => Misfit::TooMany,
                    Self::Missing(positions) if signature.0[positions[0]].kind != KeywordOnly => Misfit::TooFew,
                    Self::Twice(_) => Misfit::Twice,
                    _ => Misfit::Naming,
                };
                Clue::BadCall { callee, arguments: arguments.to_vec(), misfit }
            }
        }
    }

    /// What follows `name() ` in the message.
    pub fn in_python_words(&self, signature: Signature) -> String {
        match self {
            Self::TooMany { given, keyword_only } => {
                let most = signature.positional().len();
                let fewest = signature.positional().iter().filter(|parameter| !parameter.optional).count();
                let takes = match fewest == most {
                    true => counted(most, "positional argument"),
                    false => format!("from {fewest} to {most} positional arguments"),
                };
                let given = match (given, keyword_only) {
                    (1, 0) => "1 was".to_owned(),
                    (_, 0) => format!("{given} were"),
                    _ => {
                        let by_name = counted(*keyword_only, "keyword-only argument");
                        format!("{} (and {by_name}) were", counted(*given, "positional argument"))
                    }
                };
                format!("takes {takes} but {given} given")
            }
            Self::Missing(positions) => {
                let names: Vec<_> = positions.iter().map(|&at| format!("'{}'", signature.0[at].name)).collect();
                let listed = match names.as_slice() {
                    [most @ .., last] if most.len() > 1 => format!("{}, and {last}", most.join(", ")),
                    _ => names.join(" and "),
                };
                let kind = if signature.0[positions[0]].kind == KeywordOnly { "keyword-only" } else { "positional" };
                format!("missing {}: {listed}", counted(names.len(), &format!("required {kind} argument")))
            }
            Self::Unknown(name) => signature.unexpected(name),
            Self::Twice(at) => format!("got multiple values for argument '{}'", signature.0[*at].name),
            Self::NotByName(names) => {
                format!("got some positional-only arguments passed as keyword arguments: '{}'", names.join(", "))
            }
        }
    }
}

/// CPython's C functions word a mismatch by how they take their arguments, which the signature tells.
pub(super) fn native_mismatch(builtin: &Builtin, signature: Signature, mismatch: &Mismatch, given: usize) -> String {
    let (full, name) = (builtin.qualified_name, builtin.name());
    if builtin.is_def {
        return format!("{full}() {}", mismatch.in_python_words(signature));
    }
    let hidden = usize::from(builtin.role != Role::Function);
    let Some(given) = given.checked_sub(hidden) else {
        return match full.rsplit_once('.').filter(|_| name.starts_with("__")) {
            Some((class, _)) => format!("descriptor '{name}' of '{class}' object needs an argument"),
            None => format!("unbound method {full}() needs an argument"),
        };
    };
    let (fewest, most) = (builtin.fewest - hidden, builtin.most - hidden);
    let takes_keywords = signature.by_name().any(|(at, _)| at >= hidden);
    let takes = |bound: &str, count, noun| format!("{name}() takes {bound} {} ({given} given)", counted(count, noun));
    // These are classes in CPython, where only functions have a wording for exactly one argument.
    let is_class = matches!(full, "reversed" | "classmethod" | "staticmethod");
    let lacks_unnamed = given < fewest && signature.0[given + hidden].kind == PositionalOnly;
    let as_for = |earlier| native_mismatch(builtin, signature, &earlier, given + hidden);
    match mismatch {
        Mismatch::Unknown(_) | Mismatch::NotByName(_) if !takes_keywords => {
            format!("{full}() takes no keyword arguments")
        }
        // The positional arguments are counted before any keyword is looked at.
        Mismatch::Unknown(_) | Mismatch::NotByName(_) if lacks_unnamed => {
            as_for(Mismatch::Missing(vec![given + hidden]))
        }
        Mismatch::Unknown(_) if given > most && signature.has(KeywordOnly) => {
            as_for(Mismatch::TooMany { given, keyword_only: 0 })
        }
        Mismatch::Unknown(keyword) if full == "enumerate" => {
            format!("'{keyword}' is an invalid keyword argument for enumerate()")
        }
        Mismatch::Unknown(keyword) => {
            format!("{}() {}", if full == "sorted" { "sort" } else { name }, signature.unexpected(keyword))
        }
        Mismatch::NotByName(names) => format!("{name}() {}", signature.unexpected(&names[0])),
        Mismatch::Twice(at) => {
            format!(
                "argument for {name}() given by name ('{}') and position ({})",
                signature.0[*at].name,
                at + 1 - hidden
            )
        }
        _ if !takes_keywords && most == 0 => format!("{full}() takes no arguments ({given} given)"),
        _ if !takes_keywords && (fewest, most) == (1, 1) && !is_class => {
            format!("{full}() takes exactly one argument ({given} given)")
        }
        Mismatch::Missing(positions) if signature.0[positions[0]].kind != PositionalOnly => {
            let at = positions[0];
            format!("{name}() missing required argument '{}' (pos {})", signature.0[at].name, at + 1 - hidden)
        }
        Mismatch::TooMany { .. } if takes_keywords && most == 0 => format!("{name}() takes no positional arguments"),
        Mismatch::TooMany { .. } if takes_keywords && !signature.has(KeywordOnly) && !matches!(full, "int" | "str") => {
            takes("at most", most, "argument")
        }
        Mismatch::Missing(_) if takes_keywords && !signature.has(KeywordOnly) => {
            takes("at least", fewest, "positional argument")
        }
        _ if fewest == most => format!("{name} expected {}, got {given}", counted(most, "argument")),
        Mismatch::Missing(_) => format!("{name} expected at least {}, got {given}", counted(fewest, "argument")),
        Mismatch::TooMany { .. } => format!("{name} expected at most {}, got {given}", counted(most, "argument")),
    }
}
