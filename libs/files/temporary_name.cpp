#include "files/temporary_name.hpp"

#include <sys/random.h>
#include <unistd.h>

#include <array>

#include "files/descriptor.hpp"

namespace chaoscrypt {
namespace {

/// A signal handler can reach only static, lock-free data.
struct Pending {
  std::array<std::atomic<const char*>, 2048> paths;  // Two for each of the most jobs at a time.
  std::atomic<bool> ending;
};

Pending& pending() {
  static Pending state;
  return state;
}

}  // namespace

TemporaryName::TemporaryName(const std::string& folder) {
  std::uint64_t random = 0;
  if (getentropy(&random, sizeof random) != 0) throw systemFailure(folder, "given a temporary file");
  path_ = folder + "/.chaoscrypt-" + std::to_string(random);
  for (auto& slot : pending().paths) {
    const char* none = nullptr;
    if (!slot.compare_exchange_strong(none, path())) continue;
    slot_ = &slot;
    break;
  }
  stayIfEnding();
}

TemporaryName::~TemporaryName() {
  unlink(path());
  if (slot_ != nullptr) *slot_ = nullptr;
  stayIfEnding();
}

void TemporaryName::removeAll() {
  pending().ending = true;
  for (const auto& slot : pending().paths) {
    if (const char* path = slot) unlink(path);
  }
}

void TemporaryName::stayIfEnding() {
  while (pending().ending) pause();
}

}  // namespace chaoscrypt
