//! The order and names of a function's parameters and of a call's arguments.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rules;
use crate::source::Span;
use crate::syntax::ast::{Argument, Ident, Parameter, ParameterKind, TypeParameter};

impl Rules<'_> {
    pub(super) fn check_type_parameters(&mut self, parameters: &[TypeParameter]) {
        let (mut seen, mut follows_default) = (FxHashSet::default(), false);
        for TypeParameter { name: Ident { name, span }, default, .. } in parameters {
            if !seen.insert(name) {
                let mistake = self.mistake(*span, format!("two type parameters are called `{name}`"));
                self.report(mistake.python(format!("duplicate type parameter '{name}'")).help("Rename one of them."));
            } else if follows_default && default.is_none() {
                let python = format!("non-default type parameter '{name}' follows default type parameter");
                let mistake =
                    self.mistake(*span, format!("`{name}` has no default, but follows a type parameter that has"));
                self.report(mistake.python(python).help("Put those with defaults last."));
            }
            follows_default |= default.is_some();
        }
    }

    pub(super) fn check_parameters(&mut self, parameters: &[Parameter]) {
        let mut first_default = None;
        for Parameter { name, kind, default, .. } in parameters {
            self.check_bindable(&name.name, name.span);
            match (kind, default, first_default) {
                (ParameterKind::Rest | ParameterKind::KeywordRest, Some(default), _) => {
                    let which = if *kind == ParameterKind::Rest { "positional" } else { "keyword" };
                    let mistake = self.mistake(default.span, "a parameter with a `*` cannot have a default");
                    let mistake = mistake.python(format!("var-{which} argument cannot have default value"));
                    self.report_malformed(
                        mistake.help("Remove the default. The parameter is empty when nothing is passed."),
                    );
                }
                (_, Some(_), None) => first_default = Some(name.span),
                (ParameterKind::PositionalOnly | ParameterKind::Ordinary, None, Some(earlier)) => {
                    let mistake = self
                        .mistake(name.span, format!("`{}` has no default, but follows a parameter with one", name.name))
                        .python("parameter without a default follows parameter with a default")
                        .label(self.at(earlier), "has a default");
                    self.report_malformed(
                        mistake.help(format!("Move `{}` to the front, or give it a default too.", name.name)),
                    );
                }
                _ => {}
            }
        }
        if let Some((Ident { name, span }, first)) = repeated(parameters.iter().map(|parameter| &parameter.name)) {
            let mistake = self
                .mistake(*span, format!("two parameters are called `{name}`"))
                .python(format!("duplicate argument '{name}' in function definition"))
                .label(self.at(first), "the first");
            self.report(mistake.help("Give each parameter its own name."));
        }
    }

    pub(super) fn check_arguments(&mut self, arguments: &[Argument]) {
        let (mut keyword, mut mapping) = (None, None);
        for argument in arguments {
            let (earlier, python) = match (argument, keyword, mapping) {
                (Argument::Positional(_), _, Some(earlier)) => {
                    (earlier, "positional argument follows keyword argument unpacking")
                }
                (Argument::Positional(_), Some(earlier), _) => {
                    (earlier, "positional argument follows keyword argument")
                }
                (Argument::Spread(_), _, Some(earlier)) => {
                    (earlier, "iterable argument unpacking follows keyword argument unpacking")
                }
                (Argument::Keyword(name, _), ..) => {
                    self.check_bindable(&name.name, name.span);
                    keyword = Some(name.span);
                    continue;
                }
                (Argument::KeywordSpread(value), ..) => {
                    mapping = Some(value.span);
                    continue;
                }
                _ => continue,
            };
            let mistake = self
                .mistake(argument.value().span, "a positional argument cannot follow a keyword argument")
                .python(python)
                .label(self.at(earlier), "passed by name");
            return self.report_malformed(
                mistake.help("Put the arguments without names first, or write this one as `name=value`."),
            );
        }
        let keywords = arguments.iter().filter_map(|argument| match argument {
            Argument::Keyword(name, _) => Some(name),
            _ => None,
        });
        if let Some((Ident { name, span }, first)) = repeated(keywords) {
            let mistake = self
                .mistake(*span, format!("the keyword argument `{name}` is repeated"))
                .python(format!("keyword argument repeated: {name}"))
                .label(self.at(first), "the first");
            self.report(mistake.help("Remove one of them."));
        }
    }
}

/// The first name that comes a second time, and where it came first.
pub(super) fn repeated<'a>(names: impl IntoIterator<Item = &'a Ident>) -> Option<(&'a Ident, Span)> {
    let mut seen = FxHashMap::default();
    names.into_iter().find_map(|ident| Some((ident, seen.insert(&ident.name, ident.span)?)))
}
