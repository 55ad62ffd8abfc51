// Cuts a region into planes and bands.
#include "cipher/steps.hpp"

#include <cstring>

namespace chaoscrypt {
namespace {

/// Numbers planes and bands in the order in which they are added.
class PlaneCutter {
 public:
  /// `lasting` says that later images are likely to have planes of the same sizes.
  PlaneCutter(const PermutationKeys& keys, bool lasting) : keys_(keys), lasting_(lasting) {}

  std::uint32_t bands() const { return bands_; }

  /// A rectangle stays in place, in strips of the greatest width.
  std::vector<Plane> strips(const Rect& rect, std::uint32_t pixelBytes) {
    std::vector<Plane> planes;
    const auto width = static_cast<std::uint32_t>(rect.width);
    const std::uint32_t widest = kMaxRowBytes / pixelBytes;
    for (std::uint32_t x = 0; x < width; x += widest) {
      planes.push_back(next(x, width, std::min(widest, width - x), rect.height, pixelBytes));
    }
    return planes;
  }

  /// Any other pixels form a body whose rows are one band each, and a tail of one row.
  std::vector<Plane> packed(std::uint64_t pixels, std::uint32_t pixelBytes) {
    if (pixels == 0) return {};
    const auto width = static_cast<std::uint32_t>(std::min<std::uint64_t>(pixels, kBandBytes / pixelBytes));
    std::vector<Plane> planes{next(0, width, width, static_cast<std::uint32_t>(pixels / width), pixelBytes)};
    if (const auto tail = static_cast<std::uint32_t>(pixels % width); tail > 0) {
      planes.push_back(next(pixels - tail, tail, tail, 1, pixelBytes));
    }
    return planes;
  }

 private:
  Plane next(std::uint64_t first, std::uint64_t stride, std::uint32_t width, std::uint32_t height,
             std::uint32_t pixelBytes) {
    const bool sameSize = last_.width == width && last_.height == height;
    last_ = {planes_++, bands_, first,      stride,
             width,     height, pixelBytes, sameSize ? last_.key : keys_.get(width, height, lasting_)};
    bands_ += last_.bandCount();
    return last_;
  }

  const PermutationKeys& keys_;
  bool lasting_;
  Plane last_;
  std::uint32_t planes_ = 0;
  std::uint32_t bands_ = 0;
};

}  // namespace

std::uint32_t layOutPlanes(Plan& plan, std::uint64_t attachmentBytes, const PermutationKeys& keys) {
  PlaneCutter cutter(keys, plan.region.isWhole());
  const auto pixelBytes = static_cast<std::uint32_t>(plan.cipherBytes());
  const std::optional<Rect> rect = plan.region.asRect();
  plan.planes = rect ? cutter.strips(*rect, pixelBytes) : cutter.packed(plan.region.pixelCount(), pixelBytes);
  plan.imageBands = cutter.bands();
  plan.attachmentPlanes = cutter.packed(attachmentBytes, 1);
  return cutter.bands();
}

chaos::KeystreamKey Plan::keystreamKey() const {
  chaos::KeystreamKey key;
  std::memcpy(&key, keystreamKeyBytes.data(), sizeof key);
  return key;
}

}  // namespace chaoscrypt
