//! The hash of a string. It decides the order of a set of strings, which teachers' goldens hold, so it must be the same
//! on every system and in every release. Hashing crates promise neither. This is FxHash as it is on 64 bits.

const SEEDS: [u64; 3] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344, 0xa409_3822_299f_31d0];
const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;

fn folded_product(left: u64, right: u64) -> u64 {
    let product = u128::from(left) * u128::from(right);
    (product >> 64) as u64 ^ product as u64
}

/// The first and the last `WIDTH` bytes, as numbers.
fn ends<const WIDTH: usize>(bytes: &[u8]) -> Option<(u64, u64)> {
    let number = |chunk: &[u8; WIDTH]| {
        let mut padded = [0; 8];
        padded[..WIDTH].copy_from_slice(chunk);
        u64::from_le_bytes(padded)
    };
    Some((number(bytes.first_chunk()?), number(bytes.last_chunk()?)))
}

pub(super) fn of(bytes: &[u8]) -> u64 {
    let (blocks, _) = bytes[..bytes.len().saturating_sub(1)].as_chunks::<16>();
    let state = blocks
        .iter()
        .filter_map(|block| ends::<8>(block))
        .fold((SEEDS[0], SEEDS[1]), |state, block| (state.1, folded_product(state.0 ^ block.0, SEEDS[2] ^ block.1)));
    let tail = &bytes[bytes.len().saturating_sub(16)..];
    let few = || ends::<1>(tail).map(|(first, last)| (first, last << 8 | u64::from(tail[tail.len() / 2])));
    let (low, high) = ends::<8>(tail).or_else(|| ends::<4>(tail)).or_else(few).unwrap_or_default();
    let length = bytes.len() as u64;
    let mixed = folded_product(state.0 ^ low, state.1 ^ high) ^ length;
    length.wrapping_mul(MULTIPLIER).wrapping_add(mixed).wrapping_mul(MULTIPLIER).rotate_left(26)
}
