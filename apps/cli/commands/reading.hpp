// How the commands read their images.
#pragma once

#include <string>

#include "chaoscrypt/cipher.hpp"
#include "imageio/image_reader.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

inline constexpr Option kMaxPixelsOption{"max-pixels", "N",
                                         "Read an image of up to N pixels. The default grows with the file's "
                                         "size, so that a small file cannot claim much memory."};
/// Reads kMaxPixelsOption.
imageio::ReadOptions readOptionsFrom(const Arguments& arguments);

/// What should be a cipher image, a veiled picture or a sidecar.
struct CipherFile {
  /// A broken file is Damaged, and one that is no image NotEncrypted. A sidecar and its picture bring each
  /// other along, if they lie side by side.
  CipherFile(const std::string& path, imageio::ReadOptions options);

  bool isVeiled() const { return !veiled.empty(); }
  Inspection inspection() const;

  InputFile file;
  imageio::Picture pixels;  ///< Of a form that lies in them.
  Bytes veiled;             ///< The file that holds a sealed original.
  Bytes picture;            ///< What that belongs to, if it is a sidecar.
  bool isSidecar = false;   ///< The named file is.
  std::string companion;    ///< The path of the one that was brought along.
};

/// Of any form. False also for a file that cannot be read.
bool isCipherFile(const InputFile& file, imageio::ReadOptions options);

/// "a, b and c".
std::string listText(const std::vector<std::string>& parts);

}  // namespace chaoscrypt::apps::cli
