//! Tells the compiler which way a test mostly goes. Each jump that the usual way takes costs a cycle or more.

/// `cold_path`, for a branch that the compiler would merge with its neighbours, and so forget that it is the rarer one.
#[inline(always)]
pub(crate) fn rarer_path() {
    std::hint::cold_path();
    // It takes no instruction, but no test is moved across it.
    std::hint::black_box(());
}
