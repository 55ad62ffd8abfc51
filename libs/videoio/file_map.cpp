#include "videoio/file_map.hpp"

#include <algorithm>

#include "videoio/demuxer.hpp"

namespace chaoscrypt::videoio {

void ByteRanges::add(std::uint64_t start, std::uint64_t end) {
  if (start == end) return;
  auto next = ranges_.upper_bound(start);
  if (next != ranges_.begin() && std::prev(next)->second >= start) --next;
  for (; next != ranges_.end() && next->first <= end; next = ranges_.erase(next)) {
    start = std::min(start, next->first);
    end = std::max(end, next->second);
  }
  ranges_.emplace(start, end);
}

FileMap::FileMap(const std::string& path) : file_(path) {
  ByteRanges held;
  Demuxer source(path);
  while (const std::optional<Packet> packet = source.read()) {
    if (holds(*packet)) held.add(*packet->position, *packet->position + packet->data.size());
  }
  std::uint64_t from = 0;
  const auto gapUntil = [&](std::uint64_t to) {
    limits::check(to - from, veiled_video::kMaxPieceBytes / 2,
                  "the longest run of its bytes that no track uses");
    if (to > from) gaps_.emplace(from, to);
  };
  for (const auto& [start, end] : held.ranges()) {
    gapUntil(start);
    from = end;
  }
  gapUntil(size());
}

bool FileMap::holds(const Packet& packet) const {
  return packet.position && file_.holds(*packet.position, packet.data.size()) &&
         file_.bytesAt(*packet.position, packet.data.size()) == packet.data;
}

std::vector<veiled_video::FileBytes> FileMap::gapsBefore(std::uint64_t end) {
  std::vector<veiled_video::FileBytes> found;
  for (auto gap = gaps_.begin(); gap != gaps_.end() && gap->first < end; gap = gaps_.erase(gap)) {
    found.push_back({gap->first, file_.bytesAt(gap->first, gap->second - gap->first)});
    given_.add(gap->first, gap->first + found.back().data.size());
  }
  return found;
}

std::vector<veiled_video::FileBytes> FileMap::place(Packet& packet) {
  if (!holds(packet)) {
    packet.position.reset();
    return {};
  }
  given_.add(*packet.position, *packet.position + packet.data.size());
  return gapsBefore(*packet.position);
}

std::vector<veiled_video::FileBytes> FileMap::rest() {
  std::vector<veiled_video::FileBytes> found = gapsBefore(size());
  if (!given_.isAllOf(InputFile(Descriptor(dup(file_.descriptor())), file_.name()).size()))
    throw FileError(file_.name(), "changed while it was read. Wait until it is complete.");
  return found;
}

}  // namespace chaoscrypt::videoio
