// Preloaded into the command line by test_output.py. The words in $DISK_FAULTS say how its disk misbehaves.
#include <dlfcn.h>
#include <linux/fcntl.h>
#include <sys/types.h>

#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

bool wanted(const char* fault) {
  const char* faults = std::getenv("DISK_FAULTS");
  return faults != nullptr && std::strstr(faults, fault) != nullptr;
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int failWith(int error) {
  errno = error;
  return -1;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int open(const char* path, int flags, ...) {
  const bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
  if (nameless && wanted("nfs")) return failWith(EOPNOTSUPP);
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = nameless || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return real<int(const char*, int, ...)>("open")(path, flags, mode);
}

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) {
  static int calls = 0;
  if (wanted(++calls == 1 ? "first-name" : "second-name")) real<int(int)>("raise")(9);
  return real<decltype(linkat)>("linkat")(fromFolder, from, toFolder, to, flags);
}

int renameat2(int fromFolder, const char* from, int toFolder, const char* to, unsigned flags) {
  if (wanted("nfs")) return failWith(EINVAL);
  return real<decltype(renameat2)>("renameat2")(fromFolder, from, toFolder, to, flags);
}

ssize_t write(int descriptor, const void* bytes, size_t count) {
  const bool large = descriptor > 2 && count > 100;
  if (large && wanted("full")) return failWith(ENOSPC);
  std::vector<char> copy(static_cast<const char*>(bytes), static_cast<const char*>(bytes) + count);
  if (large && wanted("flip")) copy[count / 2] ^= 1;
  return real<decltype(write)>("write")(descriptor, copy.data(), count);
}

int fsync(int descriptor) {
  if (wanted("kill")) real<int(int)>("raise")(9);
  if (wanted("term")) real<int(int)>("raise")(15);
  if (wanted("late")) return failWith(ENOSPC);
  return real<decltype(fsync)>("fsync")(descriptor);
}
}
#pragma GCC visibility pop
