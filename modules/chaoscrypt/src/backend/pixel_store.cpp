#include "backend/pixel_store.hpp"

#include <array>
#include <cstring>

#include "base/parallel.hpp"
#include "region/covered.hpp"

namespace chaoscrypt {
namespace {

void copyStrided(const std::uint8_t* from, std::size_t fromStep, std::uint8_t* to, std::size_t toStep,
                 std::size_t bytes, std::size_t count) {
  for (std::size_t offset = 0; offset < bytes; ++offset) {
    for (std::size_t i = 0; i < count; ++i) to[i * toStep + offset] = from[i * fromStep + offset];
  }
}

/// Calls `visit(first, count)` for the covered pixels, at most a band's bytes at a time.
template <class Visit>
void forEachStretch(const Plan& plan, int threads, Visit&& visit) {
  const std::uint64_t pixels = plan.region.pixelCount();
  const std::uint64_t stretch = kBandBytes / plan.cipherBytes();
  parallelFor((pixels + stretch - 1) / stretch, threadCount(pixels * plan.cipherBytes(), threads),
              [&](std::size_t i) { visit(i * stretch, std::min(stretch, pixels - i * stretch)); });
}

/// Calls `visit(byte, y, size)` for every run of the region.
template <class Visit>
void forEachRunOfBytes(const Region& region, const ImageInfo& image, Visit&& visit) {
  const std::size_t pixelBytes = image.format.pixelBytes();
  region.forEachRun(0, region.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
    visit(x * pixelBytes, y, length * pixelBytes);
  });
}

}  // namespace

PixelStore::PixelStore(const FrameView& image, const Region& region, std::size_t cipherBytes,
                       PixelCoding coding, std::uint8_t* spill)
    : image_(image), region_(&region), cipherBytes_(cipherBytes), coding_(coding), spill_(spill) {}

PixelStore::PixelStore(const FrameView& image, const Plan& plan)
    : PixelStore(
          image, plan.region, plan.cipherBytes(),
          plan.alphaOmitted ? PixelCoding::colours(plan.image.format) : PixelCoding::whole(plan.image.format),
          nullptr) {}

PixelStore::PixelStore(std::uint8_t* bytes, std::size_t pixelBytes)
    : image_(ImageView{{}, bytes, 0}), cipherBytes_(pixelBytes) {}

std::uint8_t* PixelStore::direct(std::uint64_t first, std::size_t count) const {
  if (region_ == nullptr) return image_.data[0] + first * cipherBytes_;
  if (!coding_.isWhole()) return nullptr;
  const RegionIndex::Place at = region_->index().find(first);
  const Span& span = region_->spans()[at.span];
  const bool continuous =
      region_->isWhole() && image_.planes == 1 && image_.stride[0] == span.width * cipherBytes_;
  if (!continuous && at.x + count > span.x + span.width) return nullptr;
  const FrameView::Piece piece = image_.piece(at.x * cipherBytes_, at.y, count * cipherBytes_);
  return piece.size == count * cipherBytes_ ? piece.data : nullptr;
}

bool PixelStore::hasSlack(const std::uint8_t* end, std::size_t slack) const {
  return region_ != nullptr && image_.planes == 1 &&
         image_.plane(0).row(image_.info.height - 1) - end >= static_cast<std::ptrdiff_t>(slack);
}

/// Calls `visit(pixels, length)` for the parts of these pixels that lie together.
template <class Visit>
void PixelStore::forEachPiece(std::uint64_t first, std::size_t count, Visit&& visit) const {
  const std::size_t pixelBytes = coding_.pixelBytes();
  const auto walk = [&](auto&& meet) {
    region_->forEachRun(first, count, [&](std::size_t x, std::size_t y, std::size_t length) {
      image_.forEachPiece(x * pixelBytes, y, length * pixelBytes, meet);
    });
  };
  // A face's rows are too short for the processor to fetch ahead, so each would wait for memory in turn.
  walk([](const std::uint8_t* pixels, std::size_t size) {
    constexpr std::size_t kLine = 64;
    constexpr std::size_t kShortRun = 1024;
    for (std::size_t byte = 0; size <= kShortRun && byte < size + kLine - 1; byte += kLine)
      __builtin_prefetch(pixels + std::min(byte, size - 1));
  });
  walk([&](std::uint8_t* pixels, std::size_t size) { visit(pixels, size / pixelBytes); });
}

void PixelStore::read(std::uint64_t first, std::size_t count, std::uint8_t* bytes) const {
  if (const std::uint8_t* pixels = direct(first, count)) {
    std::memcpy(bytes, pixels, count * cipherBytes_);
    return;
  }
  const std::size_t spilled = cipherBytes_ - coding_.heldBytes();
  if (spilled > 0) {
    copyStrided(spill_ + first * spilled, spilled, bytes + coding_.heldBytes(), cipherBytes_, spilled, count);
  }
  forEachPiece(first, count, [&](const std::uint8_t* pixels, std::size_t length) {
    if (!coding_.load(pixels, bytes, cipherBytes_, length)) irregular_ = true;
    bytes += length * cipherBytes_;
  });
}

void PixelStore::write(std::uint64_t first, std::size_t count, const std::uint8_t* bytes) {
  if (std::uint8_t* pixels = direct(first, count)) {
    std::memcpy(pixels, bytes, count * cipherBytes_);
    return;
  }
  const std::size_t spilled = cipherBytes_ - coding_.heldBytes();
  if (spilled > 0) {
    copyStrided(bytes + coding_.heldBytes(), cipherBytes_, spill_ + first * spilled, spilled, spilled, count);
  }
  forEachPiece(first, count, [&](std::uint8_t* pixels, std::size_t length) {
    coding_.store(bytes, cipherBytes_, pixels, length);
    bytes += length * cipherBytes_;
  });
}

PackedPixels::PackedPixels(const Plan& plan)
    : plan_(plan),
      memory_(
          {kBandBytes, static_cast<int>(plan.region.pixelCount() * plan.cipherBytes() / kBandBytes + 1), {}}),
      store_(memory_.view().data, plan.cipherBytes()) {}

void PackedPixels::pack(const ConstFrameView& image, int threads) {
  const PixelStore from(forReading(image), plan_);
  forEachStretch(plan_, threads, [&](std::uint64_t first, std::size_t count) {
    from.read(first, count, store_.direct(first, count));
  });
}

void PackedPixels::unpack(const FrameView& image, int threads) const {
  PixelStore to(image, plan_);
  forEachStretch(plan_, threads, [&](std::uint64_t first, std::size_t count) {
    to.write(first, count, store_.direct(first, count));
  });
}

void copyUncoveredOfFrame(const ConstFrameView& from, const FrameView& to, const Region& region,
                          int threads) {
  if (from.planes == 1 && to.planes == 1) return copyUncovered(from.plane(0), to.plane(0), region, threads);
  forEachRunOfBytes(region.inverted(), to.info, [&](std::size_t byte, std::size_t y, std::size_t size) {
    from.forEachPiece(byte, y, size, [&](const std::uint8_t* source, std::size_t part) {
      to.forEachPiece(byte, y, part, [&](std::uint8_t* target, std::size_t bytes) {
        std::memcpy(target, source, bytes);
        source += bytes;
      });
      byte += part;
    });
  });
}

void zeroCoveredOfFrame(const FrameView& image, const Region& region) {
  forEachRunOfBytes(region, image.info, [&](std::size_t byte, std::size_t y, std::size_t size) {
    image.forEachPiece(byte, y, size,
                       [](std::uint8_t* piece, std::size_t bytes) { std::memset(piece, 0, bytes); });
  });
}

void copyPixels(const PixelStore& from, PixelStore& to, const Plan& plan, int threads) {
  forEachStretch(plan, threads, [&](std::uint64_t first, std::size_t count) {
    std::array<std::uint8_t, kBandBytes> bytes;
    from.read(first, count, bytes.data());
    to.write(first, count, bytes.data());
  });
}

}  // namespace chaoscrypt
