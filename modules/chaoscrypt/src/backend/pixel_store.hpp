#pragma once

#include <atomic>
#include <cstdint>

#include "backend/pixel_coding.hpp"
#include "chaoscrypt/frame.hpp"
#include "chaoscrypt/plan.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The covered pixels of an image by their numbers, `cipherBytes` each, as planes see them.
/// Threads may use different pixels at once.
class PixelStore {
 public:
  /// Bytes that the coding cannot hold in a pixel lie in `spill`, pixel after pixel.
  PixelStore(const FrameView& image, const Region& region, std::size_t cipherBytes, PixelCoding coding,
             std::uint8_t* spill);
  /// An original, or its detached form.
  PixelStore(const FrameView& image, const Plan& plan);
  /// A block of pixels, one after another.
  explicit PixelStore(std::uint8_t* bytes, std::size_t pixelBytes = 1);

  /// The pixels' own memory, if they lie in one piece and uncoded; otherwise null.
  std::uint8_t* direct(std::uint64_t first, std::size_t count) const;
  /// Whether `slack` bytes after these direct pixels are still the image's memory.
  bool hasSlack(const std::uint8_t* end, std::size_t slack) const;
  void read(std::uint64_t first, std::size_t count, std::uint8_t* bytes) const;
  void write(std::uint64_t first, std::size_t count, const std::uint8_t* bytes);

  /// A read has met a value that no write makes, such as alpha that is not opaque.
  bool irregular() const { return irregular_; }

 private:
  template <class Visit>
  void forEachPiece(std::uint64_t first, std::size_t count, Visit&& visit) const;

  FrameView image_;
  const Region* region_ = nullptr;
  std::size_t cipherBytes_ = 1;
  PixelCoding coding_ = PixelCoding::whole({});
  std::uint8_t* spill_ = nullptr;
  mutable std::atomic<bool> irregular_{false};
};

/// A copy of an image's covered pixels alone, for work in place. It must end before its plan.
class PackedPixels {
 public:
  explicit PackedPixels(const Plan& plan);

  PixelStore& store() { return store_; }
  void pack(const ConstFrameView& image, int threads);
  /// On one thread it needs no memory, and cannot fail.
  void unpack(const FrameView& image, int threads) const;

 private:
  const Plan& plan_;
  Image memory_;
  PixelStore store_;
};

/// As those of region/covered.hpp, for planes that may lie apart.
void copyUncoveredOfFrame(const ConstFrameView& from, const FrameView& to, const Region& region, int threads);
void zeroCoveredOfFrame(const FrameView& image, const Region& region);

/// Re-encodes every covered pixel. The two may share their image.
void copyPixels(const PixelStore& from, PixelStore& to, const Plan& plan, int threads);

}  // namespace chaoscrypt
