// Preloaded. Runs the shell command $ACTION, once, just before the $NTH call of
// stat for a path that matches the pattern $MOMENT.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

static atomic_int calls;

__attribute__((constructor)) static void spare_children(void) {
  unsetenv("LD_PRELOAD");
}

int stat(const char *path, struct stat *status) {
  const char *nth = getenv("NTH");
  if (fnmatch(getenv("MOMENT"), path, 0) == 0 &&
      ++calls == (nth ? atoi(nth) : 1) && system(getenv("ACTION")) != 0)
    abort();
  return ((typeof(&stat))dlsym(RTLD_NEXT, "stat"))(path, status);
}
