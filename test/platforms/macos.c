// The numbers and layouts that the library has for macOS.

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define AT(record, field, offset) (offsetof(struct record, field) == offset)

_Static_assert(O_CREAT == 0x200 && O_TRUNC == 0x400 && O_APPEND == 0x8 && O_EXCL == 0x800 && O_CLOEXEC == 0x1000000, "");
_Static_assert(F_GETFD == 1 && F_SETFD == 2 && FD_CLOEXEC == 1 && WNOHANG == 1 && POLLIN == 1 && POLLOUT == 4 && MSG_PEEK == 2, "");
_Static_assert(RTLD_LAZY == 1 && RTLD_NOW == 2 && RTLD_LOCAL == 4 && RTLD_GLOBAL == 8 && RTLD_NODELETE == 0x80, "");
_Static_assert(CLOCK_REALTIME == 0 && CLOCK_UPTIME_RAW == 8 && _SC_NPROCESSORS_ONLN == 58 && _SC_PHYS_PAGES == 200 && PATH_MAX == 1024, "");
_Static_assert(SIGBUS == 10 && SIGSEGV == 11 && SIGABRT == 6 && (SA_SIGINFO | SA_ONSTACK | SA_RESTART) == 0x43, "");
_Static_assert(AT(sigaction, sa_flags, 12) && offsetof(siginfo_t, si_code) == 8 && offsetof(siginfo_t, si_addr) == 24, "");
_Static_assert(offsetof(stack_t, ss_size) == 8 && AT(dirent, d_name, 21) && AT(passwd, pw_uid, 16) && AT(passwd, pw_gecos, 40), "");
_Static_assert(AT(stat, st_mode, 4) && AT(stat, st_nlink, 6) && AT(stat, st_ino, 8) && AT(stat, st_uid, 16) && AT(stat, st_gid, 20), "");
_Static_assert(AT(stat, st_rdev, 24) && AT(stat, st_atimespec, 32) && AT(stat, st_mtimespec, 48) && AT(stat, st_ctimespec, 64), "");
_Static_assert(AT(stat, st_birthtimespec, 80) && AT(stat, st_size, 96) && AT(stat, st_blocks, 104) && AT(stat, st_blksize, 112), "");
_Static_assert(AT(stat, st_flags, 116) && sizeof(struct stat) <= 144 && sizeof(jmp_buf) <= 512 && sizeof(pthread_key_t) == 8, "");
_Static_assert(sizeof(pthread_mutex_t) <= 64 && sizeof(pthread_cond_t) <= 64 && sizeof(pthread_attr_t) <= 64, "");
