// Preloaded. At exit, writes to the file `counts` how often the folder `cache`
// and the list of mappings were opened, and how many MiB pread was asked for.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEXT(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))

static atomic_long listings, maps, bytes;

__attribute__((constructor)) static void spare_children(void) {
  unsetenv("LD_PRELOAD");
}

__attribute__((destructor)) static void report(void) {
  FILE *out = fopen("counts", "w");
  fprintf(out, "listings=%ld maps=%ld mib=%ld\n", listings, maps, bytes >> 20);
  fclose(out);
}

DIR *opendir(const char *path) {
  listings += strcmp(basename(path), "cache") == 0;
  return NEXT(opendir)(path);
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  maps += strcmp(path, "/proc/self/maps") == 0;
  return NEXT(open)(path, flags, mode);
}

ssize_t pread(int fd, void *into, size_t size, off_t offset) {
  bytes += size;
  return NEXT(pread)(fd, into, size, offset);
}
