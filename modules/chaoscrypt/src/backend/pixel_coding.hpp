#pragma once

#include <cstddef>
#include <cstdint>

#include "chaoscrypt/image.hpp"

namespace chaoscrypt {

/// How a pixel holds bytes.
class PixelCoding {
 public:
  /// Every byte of the pixel.
  static PixelCoding whole(PixelFormat format);
  /// The bytes of the colour samples. Alpha is opaque.
  static PixelCoding colours(PixelFormat format);
  /// What survives any lossless file: like colours(), but a float sample holds a small exact value in [0, 1).
  static PixelCoding carrier(PixelFormat format);

  std::size_t pixelBytes() const { return pixelBytes_; }
  std::size_t heldBytes() const { return heldBytes_; }
  bool isWhole() const { return heldBytes_ == pixelBytes_; }

  /// Pixel i takes its bytes from `bytes + i * step`.
  void store(const std::uint8_t* bytes, std::size_t step, std::uint8_t* pixels, std::size_t count) const;
  /// Returns false if a pixel holds a value that store() never writes.
  bool load(const std::uint8_t* pixels, std::uint8_t* bytes, std::size_t step, std::size_t count) const;

 private:
  PixelCoding(PixelFormat format, std::size_t heldBytes);
  std::size_t colourBytes() const { return format_.colours() * format_.sampleBytes(); }

  PixelFormat format_;
  std::size_t pixelBytes_;
  std::size_t heldBytes_;
};

}  // namespace chaoscrypt
