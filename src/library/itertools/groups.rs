//! `groupby`, whose groups all read one source.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use super::{tool, tools};
use crate::interpreter::prelude::*;

tools! {
    GROUPBY = "groupby" "(iterable, key=)" groupby;
}
static GROUP: NativeType = tool("itertools._grouper", None);

struct Grouping {
    source: Iter,
    key_function: Option<Value>,
    /// The key of the item that was read last, and that item until a group takes it.
    key: Option<Value>,
    item: Option<Value>,
    /// The key and the number of the group that was given out last. Earlier groups are over.
    group_key: Option<Value>,
    group: usize,
}
holds!(Grouping { source, key_function, key, item, group_key, group });

impl Grouping {
    /// Returns whether there was another item.
    fn read(&mut self, vm: &mut Vm) -> Result<bool> {
        let Some(item) = vm.step().and_then(|()| self.source.pull_often(vm))? else { return Ok(false) };
        let key = self.key_function.as_ref().map(|function| vm.call(function, std::slice::from_ref(&item)));
        (self.key, self.item) = (Some(key.unwrap_or_else(|| Ok(item.clone()))?), Some(item));
        Ok(true)
    }

    fn is_in_group(&self, vm: &mut Vm) -> Result<bool> {
        self.group_key.as_ref().zip(self.key.as_ref()).map_or(Ok(false), |(group, key)| vm.same_or_equal(group, key))
    }
}

fn enter(shared: &RefCell<Grouping>) -> Result<RefMut<'_, Grouping>> {
    shared.try_borrow_mut().map_err(|_| unsupported("Reading a `groupby` from its own key or source"))
}

fn groupby(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (source, key_function) = (vm.iterate(&args[0])?, args.some(1).cloned());
    let grouping = Grouping { source, key_function, key: None, item: None, group_key: None, group: 0 };
    let groups = Iter::custom(Rc::new(RefCell::new(grouping)), |vm, shared| {
        let mut grouping = enter(shared)?;
        grouping.group += 1;
        while grouping.key.is_none() || grouping.is_in_group(vm)? {
            if !grouping.read(vm)? {
                return Ok(None);
            }
        }
        grouping.group_key = grouping.key.clone();
        let (key, number) = (grouping.key.clone(), grouping.group);
        drop(grouping);
        let group = Iter::custom((shared.clone(), number), |vm, (shared, number)| {
            let mut grouping = enter(shared)?;
            let has_item = grouping.group == *number && (grouping.item.is_some() || grouping.read(vm)?);
            Ok(if has_item && grouping.is_in_group(vm)? { grouping.key.take().and(grouping.item.take()) } else { None })
        });
        Ok(Some(Value::pair(key.into(), group.into_value(&GROUP))))
    });
    Ok(groups.into_value(&GROUPBY))
}
