#include "slots.h"

static _Alignas(64) unsigned char given[SLOTS * SLOT_SIZE], seen[SLOTS * SLOT_SIZE], matters[SLOTS * SLOT_SIZE];
// An integer that one side wrongly takes to be extended shows only once it is widened.
static word wide[SLOTS], expected_wide[SLOTS];
static unsigned state;
static Report *report;

void *memset(void *to, int byte, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; i++) ((volatile char *)to)[i] = byte;
  return to;
}

void *memcpy(void *to, const void *from, __SIZE_TYPE__ size) {
  for (__SIZE_TYPE__ i = 0; i < size; i++) ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}

// Clang sometimes moves a `__bf16` by way of a float, and older libgcc lacks the way back.
_Float16 __truncsfbf2(float value) {
  union { float whole; _Float16 halves[2]; } bits = {value};
  return bits.halves[1];
}

void *given_at(word slot) { return given + slot * SLOT_SIZE; }
void *seen_at(word slot) { return seen + slot * SLOT_SIZE; }
void widen(word slot, word value) { wide[slot] = value; }
void expect_wide(word slot, word value) { expected_wide[slot] = value; }

void *prepare(word slot) {
  memset(matters + slot * SLOT_SIZE, 0, SLOT_SIZE);
  expected_wide[slot] = 0;
  return given_at(slot);
}

// With bit 6 clear in every byte, no float is a NaN.
void fill(void *leaf, word size, int is_bool) {
  word start = (unsigned char *)leaf - given;
  for (word i = start; i < start + size; i++) {
    state = state * 1664525 + 1013904223;
    given[i] = (state >> 24) & (is_bool ? 1 : 0xbf);
    matters[i] = 1;
  }
}

void compare(word signature, word direction, word slots) {
  word wrong = 0;
  for (word i = 0; i < slots * SLOT_SIZE; i++) {
    if (matters[i] && seen[i] != given[i]) wrong |= (word)1 << (i / SLOT_SIZE);
    seen[i] = 0x40;
  }
  for (word slot = 0; slot < slots; slot++) {
    if (wide[slot] != expected_wide[slot]) wrong |= (word)1 << slot;
    wide[slot] = 0;
  }
  report(signature, direction, wrong);
}

void run(Report *to) {
  report = to;
  check_all();
}
