#include "backend/pixel_store.hpp"

#include <array>
#include <cstring>

#include "base/parallel.hpp"

namespace chaoscrypt {
namespace {

void copyStrided(const std::uint8_t* from, std::size_t fromStep, std::uint8_t* to, std::size_t toStep,
                 std::size_t bytes, std::size_t count) {
  for (std::size_t offset = 0; offset < bytes; ++offset) {
    for (std::size_t i = 0; i < count; ++i) to[i * toStep + offset] = from[i * fromStep + offset];
  }
}

}  // namespace

PixelStore::PixelStore(ImageView image, const Region& region, std::size_t cipherBytes, PixelCoding coding,
                       std::uint8_t* spill)
    : image_(image), region_(&region), cipherBytes_(cipherBytes), coding_(coding), spill_(spill) {}

PixelStore::PixelStore(ImageView image, const Plan& plan)
    : PixelStore(
          image, plan.region, plan.cipherBytes(),
          plan.alphaOmitted ? PixelCoding::colours(plan.image.format) : PixelCoding::whole(plan.image.format),
          nullptr) {}

PixelStore::PixelStore(std::uint8_t* bytes) : image_{{}, bytes, 0} {}

std::uint8_t* PixelStore::direct(std::uint64_t first, std::size_t count) const {
  if (region_ == nullptr) return image_.data + first;
  if (!coding_.isWhole()) return nullptr;
  const RegionIndex::Place at = region_->index().find(first);
  const Span& span = region_->spans()[at.span];
  const bool continuous = region_->isWhole() && image_.stride == span.width * cipherBytes_;
  if (!continuous && at.x + count > span.x + span.width) return nullptr;
  return image_.row(at.y) + at.x * cipherBytes_;
}

bool PixelStore::hasSlack(const std::uint8_t* end, std::size_t slack) const {
  return region_ != nullptr && image_.row(image_.info.height - 1) - end >= static_cast<std::ptrdiff_t>(slack);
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
  region_->forEachRun(first, count, [&](std::size_t x, std::size_t y, std::size_t length) {
    if (!coding_.load(image_.row(y) + x * coding_.pixelBytes(), bytes, cipherBytes_, length))
      irregular_ = true;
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
  region_->forEachRun(first, count, [&](std::size_t x, std::size_t y, std::size_t length) {
    coding_.store(bytes, cipherBytes_, image_.row(y) + x * coding_.pixelBytes(), length);
    bytes += length * cipherBytes_;
  });
}

void copyPixels(const PixelStore& from, PixelStore& to, const Plan& plan, int threads) {
  const std::uint64_t pixels = plan.region.pixelCount();
  const std::uint64_t piece = kBandBytes / plan.cipherBytes();
  parallelFor((pixels + piece - 1) / piece, threadCount(pixels * plan.cipherBytes(), threads),
              [&](std::size_t i) {
                std::array<std::uint8_t, kBandBytes> bytes;
                const std::size_t count = std::min(piece, pixels - i * piece);
                from.read(i * piece, count, bytes.data());
                to.write(i * piece, count, bytes.data());
              });
}

}  // namespace chaoscrypt
