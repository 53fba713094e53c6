// The twin of text.mojo, on Rust's standard library. Its files and streams are buffered.
use std::fmt::{Debug, Write as _};
use std::hint::black_box;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::time::{Duration, Instant};

fn next_random(state: &mut u64) -> i64 {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (*state >> 33) as i64
}

fn prose(words: usize, state: &mut u64) -> String {
    let stems = ["a", "the", "of", "kiln", "glaze", "potter", "fired,", "earthenware", "café", "in", "clay", "and"];
    let mut text = String::new();
    for _ in 0..words {
        text += stems[next_random(state) as usize % stems.len()];
        text += if next_random(state) % 10 == 0 { "\n" } else { " " };
    }
    text
}

fn integer(state: &mut u64) -> i64 {
    let digits = next_random(state) << 31 | next_random(state);
    (digits - (1 << 61)) >> (next_random(state) % 60)
}

fn fraction(state: &mut u64) -> f64 {
    let digits = (next_random(state) % 1_000_000) as f64;
    digits / if next_random(state) % 2 == 0 { 100.0 } else { 997.0 }
}

/// Mojo's `split` gives a list.
fn listed<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    black_box(parts.collect())
}

fn scan(workload: &str, text: &str) -> i64 {
    let offset = |found: Option<usize>| found.map_or(-1, |at| at as i64);
    match workload {
        "find_byte" => offset(text.find('#')) + offset(text.rfind('#')),
        "find_word" => offset(text.find("the porcelain")) + offset(text.rfind("the porcelain")),
        "contains" => listed(text.split('\n')).iter().filter(|line| line.contains("potter")).count() as i64,
        "count_byte" => text.bytes().filter(|&byte| byte == b'\n').count() as i64,
        "count_word" => text.matches("the").count() as i64,
        "count_codepoints" => text.chars().count() as i64,
        "split_byte" => listed(text.split(' ')).len() as i64,
        "split_word" => listed(text.split(", ")).len() as i64,
        "split_spaces" => listed(text.split_ascii_whitespace()).len() as i64,
        "split_lines" => listed(text.lines()).len() as i64,
        "replace" => black_box(text.replace("kiln", "oven door")).len() as i64,
        "upper" => black_box(text.to_uppercase()).len() as i64,
        _ => std::str::from_utf8(black_box(text.as_bytes())).unwrap().len() as i64,
    }
}

fn timed(time: &mut Duration, work: impl FnOnce() -> i64) -> i64 {
    let start = Instant::now();
    let result = black_box(work());
    *time += start.elapsed();
    result
}

/// `Debug` gives a whole float its ".0", as Mojo does.
fn time_printing(numbers: Vec<impl Debug>, time: &mut Duration) -> i64 {
    let mut text = String::new();
    timed(time, || {
        numbers.iter().for_each(|number| writeln!(text, "{number:?}").unwrap());
        text.len() as i64
    })
}

fn time_parsing(texts: Vec<String>, time: &mut Duration, parse: impl Fn(&str) -> i64) -> i64 {
    timed(time, || texts.iter().fold(0, |total, text| total ^ parse(text)))
}

fn write_lines(size: usize, destination: impl Write) -> i64 {
    let mut output = BufWriter::new(destination);
    (0..size).for_each(|i| writeln!(output, "line {i} of the output").unwrap());
    output.flush().unwrap();
    0
}

fn read_lines(source: impl BufRead) -> i64 {
    source.lines().map(|line| line.unwrap().len() as i64).sum()
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let size: usize = arguments[2].parse().unwrap();
    let (state, time, mut checksum) = (&mut 1, &mut Duration::default(), 0i64);
    for _ in 0..arguments[3].parse().unwrap() {
        match arguments[1].as_str() {
            "print_integers" => checksum += time_printing((0..size).map(|_| integer(state)).collect(), time),
            "print_floats" => checksum += time_printing((0..size).map(|_| fraction(state)).collect(), time),
            "parse_integers" => {
                let texts = (0..size).map(|_| integer(state).to_string()).collect();
                checksum ^= time_parsing(texts, time, |text| text.parse().unwrap())
            }
            "parse_floats" => {
                let texts = (0..size).map(|_| format!("{:?}", fraction(state))).collect();
                checksum ^= time_parsing(texts, time, |text| text.parse::<f64>().unwrap().to_bits() as i64)
            }
            "write_lines" => checksum += timed(time, || write_lines(size, std::fs::File::create(&arguments[4]).unwrap())),
            "print_lines" => checksum += timed(time, || write_lines(size, std::io::stdout().lock())),
            "read_lines" => checksum += timed(time, || read_lines(BufReader::new(std::fs::File::open(&arguments[4]).unwrap()))),
            "input_lines" => checksum += timed(time, || read_lines(std::io::stdin().lock())),
            workload => {
                let text = prose(size, state);
                checksum += timed(time, || scan(workload, black_box(&text)))
            }
        }
    }
    eprintln!("{} {checksum}", time.as_secs_f64());
}
