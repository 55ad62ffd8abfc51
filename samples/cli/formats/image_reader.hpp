#pragma once

#include <cstdint>
#include <string>

#include "formats/decoder.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::cli {

inline constexpr Option kMaxPixelsOption{"max-pixels", "N",
                                         "Read an image of up to N pixels. The default grows with the file's "
                                         "size, so that a small file cannot claim "
                                         "much memory."};

struct ReadOptions {
  std::uint64_t maxPixels = 0;   ///< 0 takes a limit from the file's size.
  bool upright = true;           ///< Apply the orientation.
  bool ignoreChecksums = false;  ///< Of a PNG, for salvage.
};

/// Reads kMaxPixelsOption.
ReadOptions readOptionsFrom(const Arguments& arguments);

/// Gray, RGB, either with alpha, or CMYK. A palette is looked up, and fewer than 8 bits are scaled to 8.
struct Picture {
  Image image;
  Attachments metadata;
  std::string leftOut;  ///< As in Description.
  FileType type = FileType::Png;
  std::uint64_t fileBytes = 0;
};

/// The whole picture of a file, which is recognised by its contents; or an UnreadableImage. Thread-safe.
Picture readPicture(const InputFile& file, const ReadOptions& options = {});

/// Whether the file holds exactly these pixels. PNG and TIFF are compared a few rows at a time.
bool holdsPixels(const InputFile& file, ConstImageView pixels);

}  // namespace chaoscrypt::cli
