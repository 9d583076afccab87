//! Counting and numbering the words of an alphabet.

/// The number of words of `length` letters, saturating.
pub fn count_words(letters: usize, length: u32) -> u128 {
    (letters as u128).saturating_pow(length)
}

/// The word of `length` letters with this place in dictionary order.
pub fn nth_word(letters: usize, length: u32, mut ordinal: u64) -> Vec<usize> {
    let mut word = vec![0; length as usize];
    for digit in word.iter_mut().rev() {
        *digit = (ordinal % letters as u64) as usize;
        ordinal /= letters as u64;
    }
    word
}

/// The words of `length` letters whose tally is `wanted`, in dictionary order, each with its
/// ordinal and its two halves.
///
/// `half(ordinal, length, after)` gives the tally of a half word that has `after` letters behind
/// it, and what to keep of it.
pub fn words_with_tally<T: Copy>(
    letters: u64,
    length: u32,
    wanted: u32,
    half: impl Fn(u64, u32, u32) -> (u32, T),
) -> impl Iterator<Item = (u64, T, T)> {
    let back_length = length / 2;
    let front_length = length - length / 2;
    let back_count = letters.pow(back_length);
    let mut backs: Vec<(u64, (u32, T))> = (0..back_count)
        .map(|back| (back, half(back, back_length, 0)))
        .collect();
    backs.sort_by_key(|(_, (tally, _))| *tally);
    let mut fronts = 0..letters.pow(front_length);
    let mut current = None;
    let mut matching = 0..0;
    std::iter::from_fn(move || {
        loop {
            if let Some(((first, front), place)) = current.zip(matching.next()) {
                let (ordinal, (_, back)) = backs[place];
                return Some((first + ordinal, front, back));
            }
            let ordinal = fronts.next()?;
            let (tally, front) = half(ordinal, front_length, back_length);
            let below = |total: u32| backs.partition_point(|(_, (more, _))| tally + more < total);
            current = Some((ordinal * back_count, front));
            matching = below(wanted)..below(wanted + 1);
        }
    })
}

/// The binomial coefficient, for `n` up to 64.
pub fn choose(n: u32, k: u32) -> u64 {
    (0..u128::from(k)).fold(1, |product, i| {
        product * u128::from(n).saturating_sub(i) / (i + 1)
    }) as u64
}
