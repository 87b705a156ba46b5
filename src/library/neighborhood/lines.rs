//! The lines that signals print. A program prints the same few again and again, so the last ones are remembered.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::state::painter_number;
use crate::interpreter::prelude::*;
use crate::library::json;
use crate::world::{Event, Signal};

const REMEMBERED: usize = 12;

struct Line {
    id: Rc<Str>,
    event: Event,
    text: Rc<String>,
}

#[derive(Default)]
pub(super) struct Lines {
    known: RefCell<[Option<Line>; REMEMBERED]>,
    oldest: Cell<usize>,
}

impl Lines {
    #[inline]
    pub fn line(&self, vm: &mut Vm, id: Value, event: Event) -> Result<Rc<String>> {
        if let Value::Str(text) = &id
            && let Some(Some(line)) = self
                .known
                .borrow()
                .iter()
                .find(|line| line.as_ref().is_some_and(|line| Rc::ptr_eq(&line.id, text) && line.event == event))
        {
            id.discard();
            return Ok(line.text.clone());
        }
        self.write(vm, id, event)
    }

    #[inline(never)]
    fn write(&self, vm: &mut Vm, id: Value, event: Event) -> Result<Rc<String>> {
        let mut text = String::with_capacity(80);
        let (Some(painter), Value::Str(id)) = (painter_number(&id), id.clone()) else {
            event.write_line_with_id(&json::dumps(vm, &id)?, &mut text);
            return Ok(Rc::new(text));
        };
        let signal = Signal { painter, event };
        signal.write_line(&mut text);
        let text = Rc::new(text);
        let oldest = self.oldest.replace((self.oldest.get() + 1) % REMEMBERED);
        self.known.borrow_mut()[oldest] = Some(Line { id, event: signal.event, text: text.clone() });
        Ok(text)
    }
}
