#include "job/video/archive/retention.hpp"

#include <algorithm>
#include <filesystem>

#include "files/descriptor.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

/// Deleting takes time from the recording, so what is not urgent is spread out.
constexpr std::size_t kMostAtLeisure = 8;

/// How many of the oldest hold so many bytes. It spares the newest, and is none where the others are too few.
std::optional<std::size_t> holding(const std::deque<Segment>& kept, std::uint64_t bytes) {
  std::size_t count = 0;
  for (std::uint64_t sum = 0; sum < bytes; sum += kept[count++].bytes) {
    if (count + 1 >= kept.size()) return std::nullopt;
  }
  return count;
}

std::uint64_t excess(std::uint64_t amount, std::uint64_t bound) {
  return amount - std::min(amount, bound);
}

}  // namespace

Disk Disk::of(const std::string& folder) {
  std::error_code error;
  const std::filesystem::space_info space = std::filesystem::space(folder, error);
  if (error) throw FileError(folder, "cannot be written: " + error.message() + '.');
  // Some network file systems tell no size.
  return space.capacity == 0 ? Disk{UINT64_MAX, UINT64_MAX} : Disk{space.capacity, space.available};
}

std::size_t Retention::due(const std::deque<Segment>& kept, std::uint64_t bytes, const Disk& disk,
                           std::int64_t now) const {
  if (!deletes() || kept.empty()) return 0;
  std::size_t count = 0;
  while (age && count < kept.size() && kept[count].end < now - *age) ++count;
  if (size) count = std::max(count, holding(kept, excess(bytes, *size)).value_or(kept.size() - 1));
  // Where other files have taken the room, so that deleting would not make it, the footage stays.
  if (free) count = std::max(count, holding(kept, excess(*free, disk.free)).value_or(0));
  const std::uint64_t leastRoom = std::clamp<std::uint64_t>(disk.size / 100, 1 << 20, 256 << 20);
  return std::max(std::min(count, kMostAtLeisure), holding(kept, excess(leastRoom, disk.free)).value_or(0));
}

}  // namespace chaoscrypt::job::video::archive
