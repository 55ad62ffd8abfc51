#pragma once

#include <string>

#include "formats/image_reader.hpp"

namespace chaoscrypt::cli {

struct CipherFile {
  Picture picture;
  bool checksumsFailed = false;
};

/// Reads what should be a cipher image. A broken file is Damaged, and one that is no image NotEncrypted.
/// With `salvage`, a PNG is read past checksums that fail.
CipherFile readCipherFile(const std::string& path, ReadOptions options, bool salvage);

}  // namespace chaoscrypt::cli
