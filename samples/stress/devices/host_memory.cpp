#include "devices/host_memory.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace chaoscrypt::stress {
namespace {

namespace fs = std::filesystem;

std::size_t systemBytes(const fs::path& meminfo) {
  std::ifstream file(meminfo);
  std::size_t kibibytes = 0;
  for (std::string word; file >> word;) {
    if (word == "MemAvailable:") file >> kibibytes;
  }
  return kibibytes << 10;
}

/// The least room in `group` and in the groups above it. A group without a limit holds "max", or no file.
std::size_t roomIn(const fs::path& mount, fs::path group, const char* limitFile, const char* usageFile) {
  std::size_t room = SIZE_MAX;
  for (;; group = group.parent_path()) {
    std::size_t limit = 0;
    std::size_t usage = 0;
    if (std::ifstream(mount / group / limitFile) >> limit &&
        std::ifstream(mount / group / usageFile) >> usage) {
      room = std::min(room, limit - std::min(limit, usage));
    }
    if (group.empty()) return room;
  }
}

}  // namespace

std::size_t availableHostBytes(const fs::path& root) {
  std::size_t bytes = systemBytes(root / "proc/meminfo");
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is number:controllers:path, and version 2 names no controllers.
  for (std::string number, controllers, path;
       std::getline(std::getline(std::getline(groups, number, ':'), controllers, ':'), path);) {
    const fs::path group = fs::path(path).relative_path();
    if (controllers.empty()) {
      bytes = std::min(bytes, roomIn(root / "sys/fs/cgroup", group, "memory.max", "memory.current"));
    } else if (controllers == "memory") {
      bytes = std::min(bytes, roomIn(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes",
                                     "memory.usage_in_bytes"));
    }
  }
  return bytes;
}

}  // namespace chaoscrypt::stress
