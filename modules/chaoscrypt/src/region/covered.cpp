#include "region/covered.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/parallel.hpp"
#include "image/sample_word.hpp"

namespace chaoscrypt {
namespace {

template <class Visit>
void forEachSpan(const Region& region, std::size_t y, Visit&& visit) {
  const auto slab = std::partition_point(region.slabs().begin(), region.slabs().end(),
                                         [y](const Slab& above) { return above.y + above.height <= y; });
  if (slab == region.slabs().end() || slab->y > y) return;
  for (std::uint32_t i = 0; i < slab->spanCount; ++i) visit(region.spans()[slab->firstSpan + i]);
}

}  // namespace

void copyUncovered(ConstImageView from, ImageView to, const Region& region, int threads) {
  if (region.isWhole()) return;
  const std::size_t pixelBytes = from.info.format.pixelBytes();
  forEachRow(from.info, threads, [&](std::size_t y) {
    std::size_t x = 0;
    const auto copyUpTo = [&](std::size_t end) {
      std::memcpy(to.row(y) + x * pixelBytes, from.row(y) + x * pixelBytes, (end - x) * pixelBytes);
    };
    forEachSpan(region, y, [&](const Span& span) {
      copyUpTo(span.x);
      x = span.x + span.width;
    });
    copyUpTo(from.info.width);
  });
}

void zeroCovered(ImageView image, const Region& region, int threads) {
  const std::size_t pixelBytes = image.info.format.pixelBytes();
  forEachRow(image.info, threads, [&](std::size_t y) {
    forEachSpan(region, y,
                [&](const Span& span) { std::memset(image.at(span.x, y), 0, span.width * pixelBytes); });
  });
}

bool isOpaque(ConstImageView image, const Region& region, int threads) {
  const PixelFormat format = image.info.format;
  if (!format.hasAlpha()) return true;
  const std::size_t pixelBytes = format.pixelBytes();
  std::atomic<bool> opaque{true};
  withSampleWord(format.sampleBytes(), [&](auto word) {
    using Word = decltype(word);
    const auto full = static_cast<Word>(format.fullScale());
    forEachRow(image.info, threads, [&](std::size_t y) {
      if (!opaque) return;
      forEachSpan(region, y, [&](const Span& span) {
        const std::uint8_t* alpha = image.row(y) + (span.x + 1) * pixelBytes - sizeof(Word);
        std::uint64_t differences = 0;
        for (std::size_t x = 0; x < span.width; ++x)
          differences |= loadWord<Word>(alpha + x * pixelBytes) ^ full;
        if (differences != 0) opaque = false;
      });
    });
  });
  return opaque;
}

}  // namespace chaoscrypt
