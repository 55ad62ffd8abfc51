#pragma once

#include <atomic>
#include <cstdint>

#include "backend/pixel_coding.hpp"
#include "chaoscrypt/image.hpp"
#include "chaoscrypt/plan.hpp"
#include "chaoscrypt/region.hpp"

namespace chaoscrypt {

/// The covered pixels of an image by their numbers, `cipherBytes` each, as planes see them.
/// Threads may use different pixels at once.
class PixelStore {
 public:
  /// Bytes that the coding cannot hold in a pixel lie in `spill`, pixel after pixel.
  PixelStore(ImageView image, const Region& region, std::size_t cipherBytes, PixelCoding coding,
             std::uint8_t* spill);
  /// An original, or its detached form.
  PixelStore(ImageView image, const Plan& plan);
  /// A block of one-byte pixels.
  explicit PixelStore(std::uint8_t* bytes);

  /// The pixels' own memory, if they lie in one piece and uncoded; otherwise null.
  std::uint8_t* direct(std::uint64_t first, std::size_t count) const;
  /// Whether `slack` bytes after these direct pixels are still the image's memory.
  bool hasSlack(const std::uint8_t* end, std::size_t slack) const;
  void read(std::uint64_t first, std::size_t count, std::uint8_t* bytes) const;
  void write(std::uint64_t first, std::size_t count, const std::uint8_t* bytes);

  /// A read has met a value that no write makes, such as alpha that is not opaque.
  bool irregular() const { return irregular_; }

 private:
  ImageView image_;
  const Region* region_ = nullptr;
  std::size_t cipherBytes_ = 1;
  PixelCoding coding_ = PixelCoding::whole({});
  std::uint8_t* spill_ = nullptr;
  mutable std::atomic<bool> irregular_{false};
};

/// Lets a const PixelStore, which only reads, stand on constant memory.
inline ImageView forReading(ConstImageView view) {
  return {view.info, const_cast<std::uint8_t*>(view.data), view.stride};
}

/// Re-encodes every covered pixel. The two may share their image.
void copyPixels(const PixelStore& from, PixelStore& to, const Plan& plan, int threads);

}  // namespace chaoscrypt
