// Encodes JPEG with nvJPEG, which is loaded on first use, so that all else works where it is not installed.
#pragma once

#include <functional>

#include "chaoscrypt/bytes.hpp"
#include "jpeg/station.hpp"

namespace chaoscrypt::cuda::jpeg {

/// For one picture at a time.
class Encoder : public Station {
 public:
  /// The device memory that nvJPEG has been measured to take for such a picture.
  static std::size_t bytesFor(const ImageInfo& picture, bool halvesColour) {
    return roundedUp(padded(picture.width) * padded(picture.height) * (halvesColour ? 15 : 24));
  }

  virtual ~Encoder() = default;

  /// As DevicePicture::encode().
  virtual Bytes encode(ImageView picture, int quality, bool halvesColour) = 0;
};

using MakeEncoder = std::function<std::unique_ptr<Encoder>()>;

/// Empty without nvJPEG. Any number of threads may call it at a time.
MakeEncoder startNvjpeg();

}  // namespace chaoscrypt::cuda::jpeg
