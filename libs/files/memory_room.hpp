// For libraries that crash or hang where memory runs out.
#pragma once

#include <sys/mman.h>
#include <sys/resource.h>

#include <cstdint>
#include <new>

namespace chaoscrypt {

/// As by `ulimit -v` or `ulimit -d`.
inline bool isMemoryLimited() {
  rlimit space{};
  rlimit data{};
  return getrlimit(RLIMIT_AS, &space) == 0 && getrlimit(RLIMIT_DATA, &data) == 0 &&
         (space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY);
}

/// Throws std::bad_alloc unless the process's limits leave room for so many bytes.
inline void requireRoom(std::uint64_t bytes) {
  void* const room =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) throw std::bad_alloc();
  munmap(room, bytes);
}

}  // namespace chaoscrypt
