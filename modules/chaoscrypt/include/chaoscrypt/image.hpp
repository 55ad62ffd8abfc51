#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "chaoscrypt/pixel_format.hpp"

namespace chaoscrypt {

struct ImageInfo {
  int width = 0;
  int height = 0;
  PixelFormat format;

  std::size_t rowBytes() const { return static_cast<std::size_t>(width) * format.pixelBytes(); }
  std::uint64_t pixels() const {
    return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
  }
  /// Throws unless the image has pixels, a known format and a size within the limits.
  void validate() const;
  /// For example "640x480 rgb u8".
  std::string name() const;

  bool operator==(const ImageInfo& other) const {
    return width == other.width && height == other.height && format == other.format;
  }
  bool operator!=(const ImageInfo& other) const { return !(*this == other); }
};

/// Pixels that someone else owns. Rows are `stride` bytes apart and need no alignment.
template <class Byte>
struct BasicImageView {
  ImageInfo info;
  Byte* data = nullptr;
  std::size_t stride = 0;

  Byte* row(std::size_t y) const { return data + y * stride; }
  Byte* at(std::size_t x, std::size_t y) const { return row(y) + x * info.format.pixelBytes(); }
  BasicImageView rows(int first, int count) const {
    return {{info.width, count, info.format}, row(static_cast<std::size_t>(first)), stride};
  }
  template <class Const,
            class = std::enable_if_t<std::is_same_v<Const, const Byte> && !std::is_const_v<Byte>>>
  operator BasicImageView<Const>() const {
    return {info, data, stride};
  }
};
using ImageView = BasicImageView<std::uint8_t>;
using ConstImageView = BasicImageView<const std::uint8_t>;

/// Throws unless the view's info is valid and its memory can hold it.
void validate(ConstImageView view);

enum class Overlap { None, Same, Partial };
Overlap overlap(ConstImageView a, ConstImageView b);

/// Both views have the same info.
void copyImage(ConstImageView from, ImageView to);
void swapRedAndBlue(ImageView image);

/// Owns continuous pixels. A new image is not initialised.
class Image {
 public:
  Image() = default;
  explicit Image(const ImageInfo& info);
  static Image copyOf(ConstImageView view);

  const ImageInfo& info() const { return info_; }
  bool empty() const { return !pixels_; }
  ImageView view() { return {info_, pixels_.get(), info_.rowBytes()}; }
  ConstImageView view() const { return {info_, pixels_.get(), info_.rowBytes()}; }

 private:
  struct Free {
    void operator()(std::uint8_t* pixels) const;
  };
  ImageInfo info_;
  std::unique_ptr<std::uint8_t, Free> pixels_;
};

/// An EXIF orientation: the corner of the stored picture that is shown at the top left.
struct Turn {
  explicit Turn(int orientation)
      : transposed(orientation >= 5),
        fromRight(orientation == 2 || orientation == 3 || orientation >= 7),
        fromBottom(orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7) {}

  bool transposed;
  bool fromRight;
  bool fromBottom;
};

/// As a viewer shows it for this EXIF orientation.
Image turned(ConstImageView stored, int orientation);

/// Supplies the memory for a result whose size the caller cannot know beforehand.
using ImageAllocator = std::function<ImageView(const ImageInfo&)>;

}  // namespace chaoscrypt
