//! The Mersenne Twister, seeded and read as CPython does it.

use std::cell::{Cell, RefCell};

use num_bigint::{BigInt, BigUint, Sign};
use rand_mt::Mt;
use sha2::{Digest, Sha512};

use crate::interpreter::prelude::*;

pub(super) struct Generator {
    twister: RefCell<Mt>,
    /// Stands for the twister, which is the same while this is. Seeding counts as an unseen change.
    draws: Cell<u64>,
    /// `gauss` makes its numbers two at a time.
    pub spare_gauss: Cell<Option<f64>>,
}

impl Holder for Generator {
    fn visit(&self, visitor: &mut dyn Visitor) {
        (self.draws.get(), self.spare_gauss.get().is_some()).visit(visitor);
    }
}

impl Generator {
    /// `None` seeds from the system.
    pub fn new(vm: &mut Vm, seed: &Value) -> Result<Self> {
        Ok(Self { twister: RefCell::new(twister(vm, seed)?), draws: Cell::new(0), spare_gauss: Cell::new(None) })
    }

    pub fn seed(&self, vm: &mut Vm, seed: &Value) -> Result<()> {
        self.twister.replace(twister(vm, seed)?);
        self.spare_gauss.set(None);
        Ok(())
    }

    #[inline]
    fn word(&self) -> u32 {
        self.draws.update(|draws| draws.wrapping_add(1));
        self.twister.borrow_mut().next_u32()
    }

    /// From 0 up to 1.
    #[inline]
    pub fn fraction(&self) -> f64 {
        let (high, low) = (u64::from(self.word() >> 5), u64::from(self.word() >> 6));
        (high << 26 | low) as f64 / (1u64 << 53) as f64
    }

    /// `count` is from 1 to 64.
    #[inline]
    pub fn bits(&self, count: u32) -> u64 {
        if count <= 32 {
            return (self.word() >> (32 - count)).into();
        }
        u64::from(self.word()) | u64::from(self.word() >> (64 - count)) << 32
    }

    pub fn many_bits(&self, count: u64) -> BigInt {
        let words = (0..count).step_by(32).map(|done| self.bits((count - done).min(32) as u32) as u32);
        BigInt::new(Sign::Plus, words.collect())
    }

    /// `limit` must be positive.
    #[inline]
    pub fn below(&self, limit: u64) -> u64 {
        loop {
            let candidate = self.bits(limit.ilog2() + 1);
            if candidate < limit {
                return candidate;
            }
        }
    }

    pub fn position(&self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// `limit` must be positive.
    pub fn below_big(&self, limit: &BigInt) -> BigInt {
        loop {
            let candidate = self.many_bits(limit.bits());
            if candidate < *limit {
                return candidate;
            }
        }
    }
}

fn twister(vm: &mut Vm, seed: &Value) -> Result<Mt> {
    vm.unseen_changes += 1;
    let of_bytes = |bytes: &[u8]| BigUint::from_bytes_be(&[bytes, &Sha512::digest(bytes)].concat());
    let number = match seed.base() {
        Value::None => vm.host.entropy().into(),
        Value::Float(_) => (vm.hash(seed)? as u32).into(),
        Value::Str(text) => of_bytes(text.as_bytes()),
        Value::Bytes(bytes) => of_bytes(bytes),
        _ => {
            let wrong =
                || type_error("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.");
            seed.to_bigint().ok_or_else(wrong)?.magnitude().clone()
        }
    };
    let mut key = number.to_u32_digits();
    key.resize(key.len().max(1), 0);
    Ok(Mt::new_with_key(key))
}
