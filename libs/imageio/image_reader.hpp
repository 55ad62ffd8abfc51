// Recognises a file, and reads its picture.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "imageio/decoder.hpp"
#include "imageio/jpeg/device_codec.hpp"

namespace chaoscrypt::imageio {

struct ReadOptions {
  std::uint64_t maxPixels = 0;  ///< 0 takes a limit from the file's size.
  bool upright = true;          ///< Apply the orientation.
  bool salvage = false;         ///< Give what is left of a damaged PNG or TIFF.
};

/// Gray, RGB, either with alpha, or CMYK. A palette is looked up, and fewer than 8 bits are scaled to 8. The
/// grid is that of the image as it lies here.
struct Picture : Description {
  /// Wherever the pixels lie.
  ImageInfo info() const { return onDevice ? onDevice->view().info : image.info(); }

  Image image;
  FileType type = FileType::Png;
  std::uint64_t fileBytes = 0;
  /// From readOnDevice(), in place of `image`.
  std::unique_ptr<DevicePicture> onDevice{};
};

/// A broken file of which ReadOptions::salvage may give a part.
struct SalvageableImage : UnreadableImage {
  explicit SalvageableImage(const UnreadableImage& refusal) : UnreadableImage(refusal) {}
};

/// By a file's first 256 bytes.
std::optional<FileType> typeOf(ByteSpan start);

/// Whether no other thread may take memory while this file is read. The HEIC decoder hangs where its memory
/// runs out, so under a limit that is tried first.
bool mustBeReadAlone(const std::string& path);

/// The whole picture of a file, which is recognised by its contents; or an UnreadableImage. Thread-safe.
Picture readPicture(const InputFile& file, const ReadOptions& options = {});

/// Gives the codec for a JPEG of this size, or null.
using CodecFor = std::function<const DeviceCodec*(int width, int height)>;

/// The picture in a GPU's memory, upright and in sRGB. None for a file that is left to readPicture(): another
/// format or kind of JPEG, one with the least sign of damage, and one that shows a cipher image. It throws
/// only what that would too, and GpuFailure.
std::optional<Picture> readOnDevice(const InputFile& file, const ReadOptions& options,
                                    const CodecFor& codecFor);

/// Whether the file holds exactly these pixels. PNG and TIFF are compared a few rows at a time.
bool holdsPixels(const InputFile& file, ConstImageView pixels);

/// Whether a PNG, TIFF or JPEG file has its end. It reads next to nothing.
bool reachesItsEnd(const InputFile& file);

}  // namespace chaoscrypt::imageio
