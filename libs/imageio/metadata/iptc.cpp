#include "imageio/metadata/iptc.hpp"

#include "imageio/big_endian.hpp"
#include "imageio/metadata/blocks.hpp"

namespace chaoscrypt::imageio {

/// A record is a marker, two numbers and a size.
std::vector<IptcRecord> splitIptcRecords(ByteSpan bytes) {
  std::vector<IptcRecord> records;
  for (std::size_t at = 0; at + 5 <= bytes.size && bytes.data[at] == 0x1c; at += records.back().whole.size) {
    std::size_t head = 5;
    std::uint64_t size = loadBigEndian(bytes.data + at + 3, 2);
    if (size >= 0x8000) {
      head += std::min<std::uint64_t>({size - 0x8000, 4, bytes.size - at - 5});
      size = loadBigEndian(bytes.data + at + 5, head - 5);
    }
    records.push_back({bytes.data[at + 1], bytes.data[at + 2],
                       ByteSpan(bytes.data + at, std::min<std::uint64_t>(head + size, bytes.size - at))});
  }
  return records;
}

/// A resource is "8BIM", a number, a name and a size, each part padded to an even length.
std::vector<Resource> splitResources(ByteSpan bytes) {
  std::vector<Resource> resources;
  for (std::size_t at = 0; bytes.text().substr(at, 4) == "8BIM" && at + 12 <= bytes.size;) {
    const std::size_t start = at + 6 + (bytes.data[at + 6] + 2) / 2 * 2 + 4;
    if (start > bytes.size) break;
    const ByteSpan data = bytes.text().substr(start, loadBigEndian(bytes.data + start - 4));
    const std::size_t end = std::min(start + (data.size + 1) / 2 * 2, bytes.size);
    resources.push_back({static_cast<int>(loadBigEndian(bytes.data + at + 4, 2)),
                         {bytes.data + at, start - 4 - at},
                         data,
                         bytes.data + end});
    at = end;
  }
  return resources;
}

void appendResource(Bytes& resources, ByteSpan head, ByteSpan data) {
  resources.insert(resources.end(), head.begin(), head.end());
  appendBigEndian(resources, static_cast<std::uint32_t>(data.size));
  resources.insert(resources.end(), data.begin(), data.end());
  resources.resize(resources.size() + data.size % 2);
}

ByteSpan iptcRecordsOf(const Attachments& metadata) {
  for (const Resource& resource : splitResources(iptcOf(metadata))) {
    if (resource.number == Resource::kIptcRecords) return resource.data;
  }
  return iptcOf(metadata);
}

Bytes iptcResource(ByteSpan records) {
  Bytes resource;
  appendResource(resource, {"8BIM\4\4\0\0", 8}, records);
  return resource;
}

}  // namespace chaoscrypt::imageio
