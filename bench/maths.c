// The twin of maths.mojo, on the C library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static double chain(long calls) {
  double x = 0.5, total = 0;
  for (long i = 0; i < calls / 4; i++) {
    x = sin(pow(log(exp(x) + (i & 1023)), 1.7));
    total += x;
  }
  return total;
}

static double power(double x) { return pow(x, 1.7); }

static double sum_of(double function(double), long calls) {
  double total = 0;
  for (long i = 0; i < calls; i++) total += function((i * 40503 & 0xFFFF) / 4096.0 + 0.01);
  return total;
}

int main(int argc, char **argv) {
  const char *name = argv[1];
  long calls = atol(argv[2]);
  double start = now();
  double total = !strcmp(name, "chain") ? chain(calls)
                 : !strcmp(name, "exp") ? sum_of(exp, calls)
                 : !strcmp(name, "log") ? sum_of(log, calls)
                 : !strcmp(name, "sin") ? sum_of(sin, calls)
                 : !strcmp(name, "cos") ? sum_of(cos, calls)
                                        : sum_of(power, calls);
  printf("%f %ld\n", now() - start, (long)(total / calls * 1000));
}
