// Preloaded. Half of a write to a temporary cache file succeeds. Then the
// process is killed or, with DISK_FULL, every such write fails.
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int fd, const void *data, size_t size) {
  char link[64], path[4096] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, "/fastindex-v"))
    return syscall(SYS_write, fd, data, size);
  syscall(SYS_write, fd, data, size / 2);
#ifndef DISK_FULL
  kill(getpid(), SIGKILL);
#endif
  errno = ENOSPC;
  return -1;
}
