// Prints what `run` finds. With MACH_O defined, `run` is the entry point of that file, which must need no fixups.

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#include "slots.h"

static word agreed;

static void report(word signature, word direction, word wrong_slots) {
  if (wrong_slots == 0) agreed++;
  else printf("%s_%lld: wrong slots %#llx\n", direction == C_CALLS ? "answer" : "ask", signature, wrong_slots);
  fflush(stdout);
}

#ifdef MACH_O
#include <sys/mman.h>

enum { LC_SEGMENT_64 = 0x19, LC_MAIN = 0x80000028, HEADER_SIZE = 32 };

void run(Report *to) {
  int file = open(MACH_O, O_RDONLY);
  char *image = mmap(0, 1 << 26, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  uint32_t header[HEADER_SIZE / 4];
  pread(file, header, sizeof header, 0);
  uint64_t entry = 0;
  for (uint32_t i = 0, at = HEADER_SIZE; i < header[4]; i++) {
    struct { uint32_t kind, size; uint64_t entry, unused, address, memory_size, offset, file_size; } command;
    pread(file, &command, sizeof command, at);
    if (command.kind == LC_SEGMENT_64) pread(file, image + (uint32_t)command.address, command.file_size, command.offset);
    if (command.kind == LC_MAIN) entry = command.entry;
    at += command.size;
  }
  ((void (*)(Report *))(image + entry))(to);
}
#endif

int main(void) {
  run(report);
  printf("%lld calls agree\n", agreed);
}
