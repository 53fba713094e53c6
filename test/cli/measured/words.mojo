from std.random import random_ui64, seed


def make_text(words: Int) -> String:
    var text = String()
    for _ in range(words):
        text.write("w", random_ui64(0, 50_000), " ")
    return text


def count_words(text: String) -> Dict[String, Int]:
    var counts = Dict[String, Int]()
    for word in text.split():
        counts[String(word)] = counts.get(String(word), 0) + 1
    return counts^


def distance(a: String, b: String) -> Int:
    var row = [j for j in range(b.byte_length() + 1)]
    for x in a.as_bytes():
        var diagonal = row[0]
        row[0] += 1
        for j, y in enumerate(b.as_bytes()):
            var best = min(min(row[j], row[j + 1]) + 1, diagonal + Int(x != y))
            diagonal = row[j + 1]
            row[j + 1] = best
    return row[len(row) - 1]


def nearest(word: String, counts: Dict[String, Int]) -> Int:
    var least = Int.MAX
    for other in counts:
        least = min(least, distance(word, other))
    return least


def main():
    seed(1)
    var counts = count_words(make_text(600_000))
    var total = 0
    for i in range(150):
        total += nearest(String("word", i), counts)
    print(len(counts), total)
