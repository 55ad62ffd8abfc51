// The options of every command that reads pictures.
#pragma once

#include "chaoscrypt/limits.hpp"
#include "imageio/image_reader.hpp"
#include "shell/arguments.hpp"

namespace chaoscrypt::apps::cli {

inline constexpr Option kMaxPixelsOption{"max-pixels", "N",
                                         "Read an image of up to N pixels. The default grows with the file's "
                                         "size, so that a small file cannot claim much memory."};

inline imageio::ReadOptions readOptionsFrom(const Arguments& arguments) {
  imageio::ReadOptions options;
  options.maxPixels = arguments.integer(kMaxPixelsOption.name, 1, limits::kPixels).value_or(0);
  return options;
}

}  // namespace chaoscrypt::apps::cli
