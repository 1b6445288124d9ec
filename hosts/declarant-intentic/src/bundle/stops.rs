//! Finds the few bytes that the skimmer has to look at, a block at a time.

const BLOCK: usize = u64::BITS as usize;

/// The offsets of braces, quotes, slashes, backslashes and the `po` of `import` and `export`.
pub(super) struct Stops<'a> {
    bytes: &'a [u8],
    block_start: usize,
    /// One bit for each stop of the block that is still to come.
    pending: u64,
}

impl<'a> Stops<'a> {
    pub(super) fn new(bytes: &'a [u8], start: usize) -> Self {
        Self { bytes, block_start: start, pending: block_at(bytes, start) }
    }

    /// Drops the stops before `at`, which must not lie before the last one returned.
    #[inline]
    pub(super) fn skip_to(&mut self, at: usize) {
        let offset = at - self.block_start;
        if offset < BLOCK {
            self.pending &= u64::MAX << offset;
        } else {
            *self = Self::new(self.bytes, at);
        }
    }
}

impl Iterator for Stops<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            if self.block_start + BLOCK >= self.bytes.len() {
                return None;
            }
            *self = Self::new(self.bytes, self.block_start + BLOCK);
        }
        let offset = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(self.block_start + offset)
    }
}

fn block_at(bytes: &[u8], start: usize) -> u64 {
    let rest = &bytes[start..];
    match rest.first_chunk() {
        Some(window) => stop_bits(window),
        None => {
            let mut padded = [0; BLOCK + 1];
            padded[..rest.len()].copy_from_slice(rest);
            stop_bits(&padded)
        }
    }
}

/// Free of branches, so that the compiler turns it into vector instructions.
#[inline(never)]
fn stop_bits(window: &[u8; BLOCK + 1]) -> u64 {
    // Multiplying by this gathers the low bit of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut flags = [0; BLOCK];
    for (at, flag) in flags.iter_mut().enumerate() {
        let byte = window[at];
        let quote = (byte == b'"') | (byte == b'\'') | (byte == b'`');
        let brace = (byte == b'{') | (byte == b'}');
        let slash = (byte == b'/') | (byte == b'\\');
        let keyword = (byte == b'p') & (window[at + 1] == b'o');
        *flag = u8::from(quote | brace | slash | keyword);
    }
    let (groups, _) = flags.as_chunks();
    groups
        .iter()
        .enumerate()
        .fold(0, |bits, (index, &group)| bits | (u64::from_le_bytes(group).wrapping_mul(GATHER) >> 56) << (8 * index))
}
