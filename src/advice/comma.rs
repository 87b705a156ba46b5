//! Advice for a value that a stray comma has made into a tuple.

use super::{Advice, Mistake, origin};
use crate::analysis::outline::{Meaning, reference};
use crate::analysis::painter;
use crate::english;
use crate::interpreter::{Clue, Value};
use crate::library::neighborhood::WrongStart;
use crate::source::{Location, SourceFile, Span};
use crate::syntax::ast::{Expr, ExprKind, Stmt, StmtKind};
use crate::syntax::visit::{Walker, walk_stmt};

pub(super) fn advise(mistake: &Mistake) -> Option<Advice> {
    let is_single = |value: &Value| matches!(value, Value::Tuple(items) if items.len() == 1);
    // In `p = Painter(0, 0), "east"`, it is a bracket that has strayed.
    let wants_painter = matches!(mistake.clue, Clue::UnknownAttribute { owner: Value::Tuple(_), name } if painter::method(name).is_some());
    let is_suspect = match mistake.clue {
        Clue::UnknownAttribute { owner, .. } => is_single(owner) || wants_painter,
        Clue::Operands(_, values) => mistake.class == "TypeError" && values.iter().any(is_single),
        Clue::Library(clue) => clue.downcast_ref().is_some_and(|WrongStart { value, .. }| is_single(value)),
        _ => false,
    };
    let (program, analysis) = is_suspect.then(|| mistake.source())??;
    let mut search = Search { file: &program.file, function: "", found: Vec::new() };
    search.visit_block(&program.module.body);
    search.found.retain(|tuple| wants_painter || tuple.is_single);

    let outline = &analysis.outline;
    let line = mistake.place.file.line_span(mistake.place.line())?;
    let words = Vec::from_iter(english::words(program.file.slice(line)));
    let callers = Vec::from_iter(outline.uses.range(line.start..line.end).filter_map(|(_, used)| {
        match &origin::latest(outline, used)?.meaning {
            Meaning::ResultOf(path) => path.last(),
            _ => None,
        }
    }));
    let is_named =
        |tuple: &&Stray| words.contains(&tuple.name.as_str()) || callers.iter().any(|name| **name == tuple.name);
    let named = Vec::from_iter(search.found.iter().filter(is_named));
    let nearest = named.iter().rfind(|tuple| tuple.comma.start < line.start).or(named.last()).copied();
    // The value may have travelled under another name.
    let tuple = nearest.or(search.found.first().filter(|_| search.found.len() == 1))?;
    let help = match tuple.is_single {
        true => "A comma after a value makes a tuple that holds the value. Remove the comma.",
        false => "A comma outside the brackets makes a tuple. Put all the values inside `Painter(...)`.",
    };
    Some(Advice::new(help).because(Location::new(&program.file, tuple.comma), "this comma makes a tuple"))
}

/// A tuple without brackets.
struct Stray {
    /// The variable or attribute that gets it, or the function that returns it.
    name: String,
    comma: Span,
    is_single: bool,
}

struct Search<'ast> {
    file: &'ast SourceFile,
    function: &'ast str,
    found: Vec<Stray>,
}

impl Search<'_> {
    fn note(&mut self, name: &str, value: &Expr) {
        if let ExprKind::Tuple(items) = &value.kind
            && let Some(first) = items.first().filter(|first| first.span.start == value.span.start)
            && let Some(offset) = self.file.text()[first.span.end as usize..].find(',')
        {
            let start = first.span.end + offset as u32;
            self.found.push(Stray {
                name: name.into(),
                comma: Span { start, end: start + 1 },
                is_single: items.len() == 1,
            });
        }
    }
}

impl<'ast> Walker<'ast> for Search<'ast> {
    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        let outer = self.function;
        match &stmt.kind {
            StmtKind::Function(function) => self.function = &function.name.name,
            StmtKind::Return(Some(value)) => self.note(self.function, value),
            StmtKind::Assign { targets, value } => {
                targets.iter().filter_map(|target| reference(target)?.pop()).for_each(|name| self.note(&name, value));
            }
            _ => {}
        }
        walk_stmt(self, stmt);
        self.function = outer;
    }

    fn visit_expr(&mut self, _: &'ast Expr) {}
}
