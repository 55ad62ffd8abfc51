// What the readers of the file formats share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "chaoscrypt/envelope.hpp"
#include "chaoscrypt/region.hpp"
#include "files/input_file.hpp"

namespace chaoscrypt::imageio {

enum class FileType : std::uint8_t { Png, Jpeg, Tiff, WebP, Gif, Heif, Bmp, Pnm };

/// A file that gives no complete picture.
class UnreadableImage : public FileError {
 public:
  enum class Cause : std::uint8_t {
    NotAnImage,
    Broken,       ///< Truncated or corrupt.
    Unsupported,  ///< Whole, but it holds more than one picture, or pixels that cannot be kept.
  };
  UnreadableImage(const InputFile& file, Cause cause, const std::string& why, Remedy remedy = Remedy::None)
      : FileError(file.name(), why + ".", ErrorCode::System, remedy), cause_(cause) {}
  Cause cause() const { return cause_; }

  /// The same refusal, as it concerns a caller that expected more of the file.
  UnreadableImage withRemedy(Remedy remedy, ErrorCode code = ErrorCode::System) const {
    UnreadableImage changed = *this;
    changed.remedy_ = remedy;
    changed.code_ = code;
    return changed;
  }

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
[[noreturn]] inline void refuseUnsupported(const InputFile& file, const std::string& why,
                                           Remedy remedy = Remedy::None) {
  throw UnreadableImage(file, UnreadableImage::Cause::Unsupported, why, remedy);
}
[[noreturn]] inline void refuseAnimated(const InputFile& file) {
  refuseUnsupported(file, "is animated, and only one frame would be kept");
}

/// For a library that reports a failed allocation like any other fault. Decoding starts with errno at 0.
inline void requireNoShortage() {
  if (errno == ENOMEM) throw std::bad_alloc();
}

/// Receives a picture as it is stored, before any orientation. A decoder that starts over calls all again.
struct RowSink {
  /// Called with the size that the file claims, before anything large is allocated. It throws to refuse.
  std::function<void(std::uint64_t width, std::uint64_t height)> admit;
  std::function<void(const ImageInfo&)> start;
  std::function<void(int y, const std::uint8_t* pixels)> row;

  void take(ConstImageView image) const {
    start(image.info);
    for (int y = 0; y < image.info.height; ++y) row(y, image.row(y));
  }
};

/// What a file holds besides its pixels.
struct Description {
  Attachments metadata;
  int orientation = 1;  ///< As in EXIF.
  bool turned =
      false;  ///< The decoder has done what the file asks, and the metadata's orientation is a copy.
  BlockGrid grid;
  /// The format predicts each block from others, so a trace of every pixel reaches beyond the grid.
  bool predicted = false;
  std::vector<std::string> leftOut;  ///< What else is in the file, such as "a video"; usually nothing.
  bool damaged = false;              ///< It was salvaged.
  std::vector<Rect> doubtful;        ///< The rows that salvage cannot vouch for.

  void leaveOut(const std::string& what) {
    constexpr std::size_t kMost = 16;
    if (leftOut.size() < kMost && std::count(leftOut.begin(), leftOut.end(), what) == 0)
      leftOut.push_back(what);
  }
  /// Rows come in rising order.
  void doubt(int width, int top, int rows);
};

inline constexpr const char* kFurtherPictures = "further pictures, as of a stereo pair";
inline constexpr const char* kSealedOriginal = "the sealed original of a veiled picture";

/// Every 16x16 macroblock is filtered into its neighbours, and its chroma upsampled.
inline constexpr BlockGrid kWebpGrid{{16, 0, 16}, {16, 0, 16}};

enum class Decoding : std::uint8_t {
  Whole,    ///< May hold a second copy of the picture for a while.
  Pixels,   ///< The pixels alone, a few rows at a time where the format allows.
  Salvage,  ///< What is left of the pixels of a damaged PNG or TIFF.
};

Description decodeBmp(const InputFile& file, const RowSink& sink);
Description decodeGif(const InputFile& file, const RowSink& sink);
Description decodeHeif(const InputFile& file, const RowSink& sink);
Description decodeJpeg(const InputFile& file, const RowSink& sink);
Description decodePng(const InputFile& file, const RowSink& sink, Decoding reading);
Description decodePnm(const InputFile& file, const RowSink& sink);
Description decodeTiff(const InputFile& file, const RowSink& sink, Decoding reading);
Description decodeWebp(const InputFile& file, const RowSink& sink);
Description salvagePng(const InputFile& file, const RowSink& sink);

bool isPnm(ByteSpan start);

}  // namespace chaoscrypt::imageio
