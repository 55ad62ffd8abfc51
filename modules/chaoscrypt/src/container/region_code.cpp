#include "container/region_code.hpp"

#include <algorithm>

#include "base/byte_io.hpp"

namespace chaoscrypt {

Bytes encodeRegion(const Region& region) {
  ByteWriter code;
  code.reserve(5 * region.slabs().size() + 4 * region.spans().size());
  std::uint32_t y = 0;
  for (const Slab& slab : region.slabs()) {
    code.varint(slab.y - y);
    code.varint(slab.height);
    code.varint(slab.spanCount);
    std::uint32_t x = 0;
    for (std::uint32_t i = 0; i < slab.spanCount; ++i) {
      const Span& span = region.spans()[slab.firstSpan + i];
      code.varint(span.x - x);
      code.varint(span.width);
      x = span.x + span.width;
    }
    y = slab.y + slab.height;
  }
  return code.take();
}

Region decodeRegion(ByteSpan code, int width, int height) {
  ByteReader reader(code, "region");
  // Reads a gap and a length, and moves `end` past both. Returns the start.
  const auto interval = [&reader](std::uint32_t& end, std::uint64_t size) {
    const std::uint64_t start = std::uint64_t{end} + reader.varint();
    const std::uint64_t stop = start + reader.varint();
    reader.require(start < stop && stop <= size);
    end = static_cast<std::uint32_t>(stop);
    return static_cast<std::uint32_t>(start);
  };

  Region::Builder builder(width, height);
  for (std::uint32_t bottom = 0; reader.left() > 0;) {
    const std::uint32_t top = interval(bottom, height);
    std::uint32_t right = 0;
    for (std::uint32_t spans = reader.varint(); spans > 0; --spans) {
      const std::uint32_t left = interval(right, width);
      builder.addSpan(left, right);
    }
    builder.closeRows(top, bottom - top);
  }
  Region region = builder.finish();
  const Bytes canonical = encodeRegion(region);
  reader.require(std::equal(canonical.begin(), canonical.end(), code.begin(), code.end()));
  return region;
}

}  // namespace chaoscrypt
