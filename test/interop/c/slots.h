// What generated signatures are checked with. It needs no C library, so that code for macOS can run on Linux.

#include <stdarg.h>

typedef long long word;

// Mojo aligns a vector to its size. On AArch64, C would stop at 16.
#define VECTOR(element, size) typedef element element##_##size __attribute__((vector_size(size), aligned(size)))
VECTOR(char, 4); VECTOR(short, 8); VECTOR(float, 8); VECTOR(float, 16); VECTOR(word, 16); VECTOR(float, 32);
typedef word *POINTER;

enum { SLOTS = 24, SLOT_SIZE = 1024, MOJO_CALLS = 0, C_CALLS = 1 };
typedef void Report(word signature, word direction, word wrong_slots);

void *given_at(word slot), *seen_at(word slot), *prepare(word slot);
void fill(void *leaf, word size, int is_bool), widen(word slot, word value), expect_wide(word slot, word value);
void compare(word signature, word direction, word slots);
void check_all(void);
void run(Report *);

#define GIVEN(slot, type) (*(type *)given_at(slot))
#define KEEP(slot, value) (*(__typeof__(value) *)seen_at(slot) = (value))
#define FILL(leaf) fill(&(leaf), sizeof(leaf), _Generic((leaf), _Bool: 1, default: 0))
