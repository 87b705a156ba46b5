//! Products, permutations and combinations. Each is a row of indices into a pool, which a rule moves on.

use super::{how_many, tools};
use crate::interpreter::prelude::*;

const NEGATIVE: &str = "r must be non-negative";

tools! {
    COMBINATIONS = "combinations" "(iterable, r)" |vm, args| Ok(combinations(vm, args, 1)?.into_value(&COMBINATIONS));
    WITH_REPLACEMENT = "combinations_with_replacement" "(iterable, r)" |vm, args| {
        Ok(combinations(vm, args, 0)?.into_value(&WITH_REPLACEMENT))
    };
    PERMUTATIONS = "permutations" "(iterable, r=)" permutations;
    PRODUCT = "product" "(*iterables, repeat=)" product;
}

enum Rule {
    /// Each index is at least this much above the one before.
    Rising(usize),
    /// How many other items each place has held since the place before it changed.
    Swapping(Vec<usize>),
    /// The part of the pool that each place runs through.
    Odometer(Vec<std::ops::Range<usize>>),
}

struct Rows {
    pool: Vec<Value>,
    /// A row is the first `length` of these.
    indices: Vec<usize>,
    length: usize,
    rule: Rule,
    has_next: bool,
}
holds!(Rows { pool, .. });

impl Rows {
    fn iterate(self) -> Iter {
        Iter::custom((self, None::<Tuple>, 0_usize), |_, (rows, last, first_changed)| {
            if !rows.has_next {
                return Ok(None);
            }
            let (pool, indices) = (&rows.pool[..], &rows.indices[..rows.length]);
            let item_at = |place: usize| pool[indices[place]].clone();
            // A row that was unpacked and dropped can be the next one too.
            match last.as_mut().and_then(Tuple::unshared_items) {
                Some(row) => (*first_changed..indices.len()).for_each(|place| row[place].replace(item_at(place))),
                None => *last = Some(Tuple::of(indices.len(), item_at)),
            }
            match rows.advance() {
                Some(place) => *first_changed = place,
                None => rows.has_next = false,
            }
            Ok(last.clone().map(Value::Tuple))
        })
    }

    /// Moves on to the next row, and gives the first place that has changed.
    #[inline(always)]
    fn advance(&mut self) -> Option<usize> {
        let last = self.length.checked_sub(1)?;
        // Unless items are swapped, the last place mostly just counts on to the end of the pool.
        if !matches!(self.rule, Rule::Swapping(_)) && self.indices[last] + 1 < self.pool.len() {
            self.indices[last] += 1;
            return Some(last);
        }
        (0..=last).rfind(|&place| self.advance_at(place))
    }

    /// Moves one place on, if it can. Those after it have run out.
    fn advance_at(&mut self, place: usize) -> bool {
        let indices = &mut self.indices[place..];
        match &mut self.rule {
            Rule::Rising(gap) => {
                let first = indices[0] + 1;
                let fits = first + *gap * (indices.len() - 1) < self.pool.len();
                if fits {
                    indices.iter_mut().fold(first, |next, index| {
                        *index = next;
                        next + *gap
                    });
                }
                fits
            }
            Rule::Swapping(turns) => {
                turns[place] = if turns[place] + 1 < indices.len() { turns[place] + 1 } else { 0 };
                match turns[place] {
                    0 => (1..indices.len()).for_each(|at| indices.swap(at - 1, at)),
                    other => indices.swap(0, other),
                }
                turns[place] > 0
            }
            Rule::Odometer(parts) => {
                let fits = indices[0] + 1 < parts[place].end;
                indices[0] = if fits { indices[0] + 1 } else { parts[place].start };
                fits
            }
        }
    }
}

fn combinations(vm: &mut Vm, args: &Args, gap: usize) -> Result<Iter> {
    let (length, pool) = (how_many(vm, &args[1], NEGATIVE)?, vm.collect(&args[0])?);
    vm.reserve_items(length)?;
    let indices: Vec<_> = (0..length).map(|place| place * gap).collect();
    let has_next = indices.last().is_none_or(|last| *last < pool.len());
    Ok(Rows { pool, indices, length, rule: Rule::Rising(gap), has_next }.iterate())
}

fn permutations(vm: &mut Vm, args: &Args) -> Result<Value> {
    let pool = vm.collect(&args[0])?;
    let length = match args.some(1) {
        Some(given) if given.base().is_int() => how_many(vm, given, NEGATIVE)?,
        Some(_) => return Err(type_error("Expected int as r")),
        None => pool.len(),
    };
    let (indices, rule) = ((0..pool.len()).collect(), Rule::Swapping(vec![0; pool.len()]));
    Ok(Rows { has_next: length <= pool.len(), pool, indices, length, rule }.iterate().into_value(&PERMUTATIONS))
}

fn product(vm: &mut Vm, args: &Args) -> Result<Value> {
    let times =
        args.keyword("repeat").map_or(Ok(1), |times| how_many(vm, times, "repeat argument cannot be negative"))?;
    let (mut pool, mut parts) = (Vec::new(), Vec::new());
    for iterable in args.values.iter().filter(|_| times > 0) {
        let start = pool.len();
        pool.extend(vm.collect(iterable)?);
        parts.push(start..pool.len());
    }
    let length = parts.len().saturating_mul(times);
    vm.reserve_items(length.saturating_mul(2))?;
    let parts: Vec<_> = parts.into_iter().cycle().take(length).collect();
    let (indices, has_next) =
        (parts.iter().map(|part| part.start).collect(), parts.iter().all(|part| !part.is_empty()));
    Ok(Rows { pool, indices, length, rule: Rule::Odometer(parts), has_next }.iterate().into_value(&PRODUCT))
}
