//! Tells a folder that holds a class, or a section of one, from a folder that is one student's.

use std::collections::{BTreeSet, HashMap};

use super::clues::{is_helper_name, is_only_work, is_personal, is_section, unimported};
use super::copies::without_number;
use super::doubt::Doubt;
use super::layout::Layout;
use super::place::{Item, Place, is_container, title};
use super::platform::{self, Context, SUBMITTED_FOLDER};
use crate::classroom::layout::{is_python, is_test_file};
use crate::classroom::people::{folded, words};
use crate::project::Kind;

/// A school has few sections, so among more folders and zips than this only one that is named like a section can be one.
const MAX_SECTIONS: usize = 24;
/// More independent programs than this are no one student's, whatever the neighbours hold.
const MAX_OWN_PROGRAMS: usize = 5;
/// These bound what folders and zips inside each other can cost.
const MAX_DEPTH: usize = 16;
const MAX_VISITS: usize = 2000;
const MAX_ZIPS: usize = 200;

pub(super) struct Survey<'a> {
    context: Context<'a>,
    visits: usize,
    zips: usize,
}

/// Who a folder would hold, if it were a class.
#[derive(Default)]
struct Headcount {
    names: BTreeSet<String>,
    /// The Python files that are no helper or test, whatever they are called.
    programs: usize,
    is_by_platform: bool,
}

/// Only words and counts tell sections from students, so each close call is also a doubt.
pub(super) struct Division {
    pub sections: Vec<Item>,
    /// Each with the name of its item.
    pub doubts: Vec<(Doubt, String)>,
}

impl<'a> Survey<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, visits: 0, zips: 0 }
    }

    /// What lies in the only folder or zip of `place`, unless that is the class's only student.
    pub fn unwrap(&mut self, place: &Place) -> Option<(Place, Option<Doubt>)> {
        let inner = self.enter(place, only_item(place)?)?;
        let count = self.count(&inner, 0);
        let is_wrapper = is_section(&inner.name)
            || is_only_work(&inner.name)
            || [&*place.name, self.context.assignment].map(folded).contains(&folded(&inner.name));
        let allowed = usize::from(!is_wrapper);
        let is_clear = is_wrapper || count.is_by_platform || count.names.len() > MAX_OWN_PROGRAMS;
        (count.is_by_platform || count.names.len() > allowed || count.programs > allowed + 1)
            .then_some((inner, (!is_clear).then_some(Doubt::TakenForClass)))
    }

    /// The items of `place` that are sections.
    pub fn sections(&mut self, place: &Place, is_outermost: bool) -> Division {
        let total = place.submissions().count();
        let is_chosen = self.context.layout == Some(Layout::Sections) && is_outermost;
        let are_few = place.items.iter().filter(|item| is_container(item)).count() <= MAX_SECTIONS;
        let may_be = |name: &str| is_section(name) || (are_few && self.context.layout != Some(Layout::Plain));
        let items: Vec<_> = place.items.iter().filter(|it| is_container(it) && (is_chosen || may_be(&it.0))).collect();
        let counts: Vec<_> = items
            .into_iter()
            .filter_map(|item| Some((item, self.enter(place, item).map(|it| self.count(&it, 0))?)))
            .collect();

        // Students share the names of their files, and sections do not share those of their students.
        let mut uses: HashMap<&String, usize> = HashMap::new();
        counts.iter().flat_map(|(_, count)| &count.names).for_each(|name| *uses.entry(name).or_default() += 1);
        let heads = |count: &Headcount| count.names.iter().filter(|name| uses[name] == 1).count();
        let is_named =
            |item: &Item, count: &Headcount| is_section(title(item)) && (!count.names.is_empty() || count.programs > 1);
        let likely = counts.iter().filter(|(item, count)| heads(count) > 1 || is_named(item, count)).count();
        let has_platform_class = counts.iter().any(|(_, count)| count.is_by_platform && heads(count) > 1);
        let is_one = |(item, count): &&(&Item, Headcount)| {
            let least = match count.is_by_platform {
                true if has_platform_class => 1,
                false if likely * 2 <= total && !is_only_work(title(item)) => MAX_OWN_PROGRAMS + 1,
                _ => 2,
            };
            is_chosen || is_named(item, count) || heads(count) >= least
        };
        let (sections, students): (Vec<_>, Vec<_>) = counts.iter().partition(is_one);
        let is_guess = |(item, count): &&&(&Item, Headcount)| !is_named(item, count) && !count.is_by_platform;
        // A folder whose work goes by a name other than its own may be a section of one.
        let is_among_sections = sections.len() * 2 >= total;
        let is_crowded = |(item, count): &&&(&Item, Headcount)| {
            let is_anothers = |name: &String| {
                (is_among_sections || (uses[name] == 1 && count.programs < 2))
                    && says_more(name, [title(item), self.context.assignment])
            };
            count.names.len() > 1 || count.names.iter().any(is_anothers)
        };
        let guesses = sections.iter().filter(is_guess).map(|(item, _)| (Doubt::TakenForSection, item.0.clone()));
        let crowded = students.iter().filter(is_crowded).map(|(item, _)| (Doubt::TakenForStudent, item.0.clone()));
        let is_settled = is_chosen || self.context.layout == Some(Layout::Plain);
        Division {
            sections: sections.iter().map(|(item, _)| (*item).clone()).collect(),
            doubts: guesses.chain(crowded).filter(|_| !is_settled).collect(),
        }
    }

    fn enter(&mut self, place: &Place, item: &Item) -> Option<Place> {
        self.visits += 1;
        self.zips += usize::from(item.1 == Kind::File);
        let is_affordable = self.visits <= MAX_VISITS && (item.1 == Kind::Folder || self.zips <= MAX_ZIPS);
        (is_affordable && place.path.matches('/').count() < MAX_DEPTH).then(|| place.enter(item))?
    }

    fn count(&mut self, place: &Place, zips: usize) -> Headcount {
        const MAX_NESTED_ZIPS: usize = 2;
        if let Some((_, claims)) = platform::recognise(place, self.context) {
            let names = claims.into_iter().map(|claim| claim.student + &claim.id).collect();
            return Headcount { names, programs: 0, is_by_platform: true };
        }
        let only = only_item(place).filter(|item| item.1 == Kind::Folder || zips < MAX_NESTED_ZIPS);
        if let Some((item, inner)) = only.and_then(|item| Some((item, self.enter(place, item)?))) {
            let count = self.count(&inner, zips + usize::from(item.1 == Kind::File));
            if count.is_by_platform || count.names.len() > 1 || count.programs > 2 {
                return count;
            }
        }
        let has_loose_python = place.items.iter().any(|(name, _)| is_python(name));
        let is_program = |item @ (name, kind): &&Item| match kind {
            Kind::Folder => !has_loose_python || is_section(&place.name) || place.holds_python(name),
            Kind::File => is_python(name) || is_container(item) || is_section(&place.name),
        };
        let items: Vec<&Item> = place.submissions().filter(is_program).take(4 * MAX_SECTIONS).collect();
        let programs = items.iter().filter(|(name, _)| is_python(name)).filter_map(|(name, _)| place.read(name));
        let names = unimported(items.iter().map(|(name, _)| name.as_str()).collect(), programs);
        let starter = self.context.starter;
        let programs = names
            .iter()
            .filter(|name| is_python(name) && !is_helper_name(name, starter) && !is_test_file(name))
            .count();
        let people = items.iter().filter(|(name, _)| names.contains(&name.as_str()) && is_personal(name, starter));
        Headcount {
            names: people.map(|item| folded(without_number(title(item)))).collect(),
            programs,
            is_by_platform: false,
        }
    }
}

/// Whether a folded `name` may be a person's, even without the words of the `known` names.
fn says_more(name: &str, known: [&str; 2]) -> bool {
    let known = known.into_iter().flat_map(words).filter(|word| word.len() > 1);
    let rest = known.fold(name.to_owned(), |rest, word| rest.replace(&word, " "));
    rest.contains(char::is_alphabetic) && !is_only_work(&rest)
}

/// Teams keeps drafts in a folder beside the work that was handed in.
pub(super) fn only_item(place: &Place) -> Option<&Item> {
    let submitted = place.items.iter().find(|(name, _)| name.eq_ignore_ascii_case(SUBMITTED_FOLDER));
    let mut submissions = place.submissions();
    submitted.or_else(|| submissions.next().filter(|_| submissions.next().is_none())).filter(|item| is_container(item))
}
