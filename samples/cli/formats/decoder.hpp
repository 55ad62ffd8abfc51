#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/image.hpp"
#include "files/input_file.hpp"
#include "shell/failure.hpp"

/// What the readers of the file formats share.
namespace chaoscrypt::cli {

enum class FileType : std::uint8_t { Png, Jpeg, Tiff, WebP, Gif, Heif, Bmp, Pnm };

/// A file that gives no complete picture. The message is "NAME: CAUSE."
class UnreadableImage : public Failure {
 public:
  enum class Cause : std::uint8_t {
    NotAnImage,
    Broken,       ///< Truncated or corrupt.
    Unsupported,  ///< Whole, but it holds more than one picture, or pixels that cannot be kept.
  };
  UnreadableImage(const InputFile& file, Cause cause, const std::string& why)
      : Failure(Status::InputOutput, file.name() + ": " + why + "."), cause_(cause) {}
  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

[[noreturn]] inline void refuseTruncated(const InputFile& file) {
  throw UnreadableImage(file, UnreadableImage::Cause::Broken, "the file is truncated");
}
[[noreturn]] inline void refuseCorrupt(const InputFile& file, const std::string& detail) {
  throw UnreadableImage(file, UnreadableImage::Cause::Broken,
                        "the file is truncated or corrupt (" + detail + ")");
}
[[noreturn]] inline void refuseUnsupported(const InputFile& file, const std::string& why) {
  throw UnreadableImage(file, UnreadableImage::Cause::Unsupported, why);
}

/// Receives a picture as it is stored, before any orientation. A decoder that starts over calls all again.
struct RowSink {
  /// Called with the size that the file claims, before anything large is allocated. It throws to refuse.
  std::function<void(std::uint64_t width, std::uint64_t height)> admit;
  std::function<void(const ImageInfo&)> start;
  std::function<void(int y, const std::uint8_t* pixels)> row;
};

/// What a file holds besides its pixels.
struct Description {
  Attachments metadata;
  int orientation = 1;  ///< As in EXIF.
  int thumbnails = 0;   ///< Further pages that are marked as small copies of the picture, as GIMP adds.
  std::string leftOut;  ///< What else is in the file, such as "a video"; usually empty.
};

}  // namespace chaoscrypt::cli
