// How the commands read their images.
#pragma once

#include <string>

#include "imageio/image_reader.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

inline constexpr Option kMaxPixelsOption{"max-pixels", "N",
                                         "Read an image of up to N pixels. The default grows with the file's "
                                         "size, so that a small file cannot claim much memory."};
/// Reads kMaxPixelsOption.
imageio::ReadOptions readOptionsFrom(const Arguments& arguments);

/// Reads what should be a cipher image. A broken file is Damaged, and one that is no image NotEncrypted.
imageio::Picture readCipherFile(const std::string& path, imageio::ReadOptions options);

/// False also for a file that cannot be read.
bool isCipherFile(const InputFile& file, imageio::ReadOptions options);

/// "a, b and c".
std::string listText(const std::vector<std::string>& parts);

}  // namespace chaoscrypt::apps::cli
