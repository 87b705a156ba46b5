//! `*iterable` and `**mapping`, in calls and in collections.

use rustc_hash::FxHashSet;

use crate::interpreter::prelude::*;

impl Vm {
    /// The items of `*iterable`. CPython names the callee in its error when that is the only positional argument.
    pub fn spread_arguments(&mut self, callee: Option<&Value>, iterable: &Value) -> Result<Vec<Value>> {
        let has_items = |class: &std::rc::Rc<Class>| class.as_native().is_some_and(|native| native.items.is_some());
        if matches!(iterable, Value::List(_) | Value::Tuple(_)) || iterable.own_class().is_some_and(has_items) {
            return self.collect(iterable);
        }
        if let Some(mut items) = self.try_iterate(iterable)? {
            return self.drain(&mut items);
        }
        let subject = callee
            .map_or(Ok("Value".to_owned()), |callee| self.describe_callee(callee).map(|name| name + " argument"))?;
        Err(type_error(format!("{subject} after * must be an iterable, not {}", iterable.type_name())))
    }

    /// The entries of a dict, or of anything else with `keys`. `None` for a value that is no mapping.
    pub fn mapping_entries(&mut self, mapping: &Value) -> Result<Option<Vec<(Value, Value)>>> {
        if let Value::Dict(dict) = mapping.base_for(Special::Iter) {
            return self.entries_of(dict).map(Some);
        }
        let Some(keys) = mapping.own_class().map(|_| self.find_attribute(mapping, "keys")).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let keys = self.call(&keys, &[])?;
        let keys = self.collect(&keys)?;
        keys.into_iter().map(|key| Ok((key.clone(), self.get_item(mapping, &key)?))).collect::<Result<_>>().map(Some)
    }

    /// The entries that a mapping's own `items` gives.
    pub fn mapping_items(&mut self, mapping: &Value) -> Result<Vec<(Value, Value)>> {
        if let Value::Dict(dict) = mapping {
            return self.entries_of(dict);
        }
        let pairs = self.call_method(mapping, "items", &[]).and_then(|pairs| self.collect(&pairs))?;
        pairs.iter().map(|pair| self.halves(pair)).collect()
    }

    pub fn halves(&mut self, pair: &Value) -> Result<(Value, Value)> {
        Ok((self.get_item(pair, &Value::Int(0))?, self.get_item(pair, &Value::Int(1))?))
    }

    fn entries_of(&mut self, dict: &Dict) -> Result<Vec<(Value, Value)>> {
        self.reserve_items(dict.len() * 2)?;
        let mut entries = Vec::with_capacity(dict.len());
        entries.extend(dict.entries());
        Ok(entries)
    }

    pub fn spread_keywords(&mut self, callee: &Value, mapping: &Value, mut add: impl FnMut(Keyword)) -> Result<()> {
        let mut add_entry = |name: &Value, value| {
            let Value::Str(name) = name.base() else { return Err(type_error("keywords must be strings")) };
            add((name.clone(), value));
            Ok(())
        };
        if let Value::Dict(dict) = mapping {
            self.reserve_items(dict.len() * 2)?;
            let mut cursor = 0;
            while let Some(added) = dict.advance(&mut cursor, |entry| add_entry(&entry.key(), entry.cloned_value())) {
                added?;
            }
            return Ok(());
        }
        let Some(entries) = self.mapping_entries(mapping)? else {
            let callee = self.describe_callee(callee)?;
            return Err(type_error(format!(
                "{callee} argument after ** must be a mapping, not {}",
                mapping.type_name()
            )));
        };
        entries.into_iter().try_for_each(|(name, value)| add_entry(&name, value))
    }

    pub fn refuse_repeated_keywords(&mut self, callee: &Value, keywords: &[Keyword]) -> Result<()> {
        let mut seen = FxHashSet::default();
        let Some((name, _)) = keywords.iter().find(|(name, _)| !seen.insert(name.as_str())) else { return Ok(()) };
        Err(type_error(format!("{} got multiple values for keyword argument '{name}'", self.describe_callee(callee)?)))
    }

    fn describe_callee(&mut self, callee: &Value) -> Result<String> {
        let Some(Value::Str(name)) = self.find_attribute(callee, "__qualname__")? else {
            return Ok(self.str(callee)?.to_string());
        };
        Ok(match self.find_attribute(callee, "__module__")? {
            Some(Value::Str(module)) if module.as_str() != "builtins" => format!("{module}.{name}()"),
            _ => format!("{name}()"),
        })
    }
}
