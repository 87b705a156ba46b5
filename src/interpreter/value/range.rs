//! Python's `range`, for bounds that fit a machine word.

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub start: i64,
    pub stop: i64,
    /// Never 0.
    pub step: i64,
}

impl Range {
    #[inline]
    pub fn len(&self) -> u64 {
        if (self.step > 0 && self.start >= self.stop) || (self.step < 0 && self.start <= self.stop) {
            0
        } else if self.step.unsigned_abs() == 1 {
            self.stop.abs_diff(self.start)
        } else {
            (self.stop.abs_diff(self.start) - 1) / self.step.unsigned_abs() + 1
        }
    }

    /// The item at `index`, which must be less than the length.
    pub fn at(&self, index: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    pub fn position(&self, int: i64) -> Option<u64> {
        let (distance, step) = (i128::from(int) - i128::from(self.start), i128::from(self.step));
        u64::try_from(distance / step).ok().filter(|&index| distance % step == 0 && index < self.len())
    }

    /// Equal for ranges that hold the same numbers.
    pub fn contents(&self) -> (u64, i64, i64) {
        let length = self.len();
        (length, if length > 0 { self.start } else { 0 }, if length > 1 { self.step } else { 0 })
    }
}
