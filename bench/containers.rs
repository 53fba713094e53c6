// The twin of containers.mojo, on `HashMap` and `sort_unstable`.
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::time::{Duration, Instant};

/// One wide multiplication for an integer, or for each 16 bytes, as in the fastest hashers that Rust programs use.
#[derive(Default)]
struct FastHasher(u64);

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

fn fold(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}

impl Hasher for FastHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let long = |at: usize| u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap());
        let short = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as u64;
        let length = bytes.len();
        let mut state = self.0 ^ (length as u64).wrapping_mul(ODD);
        let (low, high) = match length {
            0 => (0, 0),
            1..=3 => (bytes[0] as u64 | (bytes[length / 2] as u64) << 8, bytes[length - 1] as u64),
            4..=7 => (short(0), short(length - 4)),
            _ => {
                let mut at = 0;
                while at + 16 < length {
                    state = fold(long(at) ^ state, long(at + 8) ^ ODD);
                    at += 16;
                }
                (long(length.saturating_sub(16)), long(length - 8))
            }
        };
        self.0 = fold(low ^ state, high ^ ODD);
    }
    // This is only ever the mark that ends a string.
    fn write_u8(&mut self, _: u8) {}
    fn write_u64(&mut self, word: u64) {
        self.0 = fold(self.0 ^ word, ODD);
    }
    fn finish(&self) -> u64 {
        self.0
    }
}

fn next_random(state: &mut u64) -> u64 {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    *state >> 33
}

fn integers(size: u64, distinct: u64, state: &mut u64) -> Vec<u64> {
    (0..size).map(|_| next_random(state) % distinct).collect()
}

fn words(size: u64, distinct: u64, state: &mut u64) -> Vec<String> {
    let stems = ["", "a", "key", "item_", "customer", "a/rather/long/path/to/a/file"];
    let word = |number: u64| format!("{}{number}", stems[number as usize % stems.len()]);
    integers(size, distinct, state).into_iter().map(word).collect()
}

fn use_dict<K: Hash + Eq + Clone>(keys: &[K], probes: &[K], time: &mut Duration) -> u64 {
    let start = Instant::now();
    let mut counts = HashMap::<K, u64, BuildHasherDefault<FastHasher>>::default();
    for key in keys {
        match counts.get_mut(key) {
            Some(count) => *count += 1,
            None => drop(counts.insert(key.clone(), 1)),
        }
    }
    let mut total = counts.len() as u64;
    for key in probes {
        total += counts.get(key).unwrap_or(&0);
    }
    for count in counts.values() {
        total += count * count;
    }
    for key in &keys[..keys.len() / 4] {
        total += counts.remove(key).unwrap_or(0);
    }
    drop(counts);
    *time += start.elapsed();
    total
}

fn use_sort<T: Ord>(mut items: Vec<T>, time: &mut Duration) -> Vec<T> {
    let start = Instant::now();
    items.sort_unstable();
    *time += start.elapsed();
    items
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let size: u64 = arguments[2].parse().unwrap();
    let (state, time, mut checksum) = (&mut 1, &mut Duration::default(), 0u64);
    let mix = |sum: u64, number: u64| sum.wrapping_mul(31).wrapping_add(number);
    for _ in 0..arguments[3].parse().unwrap() {
        checksum = match arguments[1].as_str() {
            "dict_integers" => checksum + use_dict(&integers(3 * size, size, state), &integers(3 * size, 2 * size, state), time),
            "dict_strings" => checksum + use_dict(&words(3 * size, size, state), &words(3 * size, 2 * size, state), time),
            "sort_strings" => {
                let sorted = use_sort(words(size, size, state), time);
                sorted.iter().map(|word| word.as_bytes()[word.len() - 1] as u64).fold(checksum, mix)
            }
            "sort_floats" => {
                let float = |number: u64| (number as i64 - (1 << 30)) as f64 / 64.0;
                let mut numbers: Vec<f64> = integers(size, 1 << 31, state).into_iter().map(float).collect();
                let start = Instant::now();
                numbers.sort_unstable_by(|a, b| a.partial_cmp(b).unwrap());
                *time += start.elapsed();
                numbers.into_iter().map(f64::to_bits).fold(checksum, mix)
            }
            workload => {
                let distinct = if workload == "sort_repeats" { 100 } else { 1 << 31 };
                use_sort(integers(size, distinct, state), time).into_iter().fold(checksum, mix)
            }
        };
    }
    println!("{} {checksum}", time.as_secs_f64());
}
