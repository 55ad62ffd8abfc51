// How the commands store an image of the exact form.
#pragma once

#include "chaoscrypt/region.hpp"
#include "imageio/image_writer.hpp"

namespace chaoscrypt::apps::cli {

/// `region` is that of the outer layer. Its noise and the footer are not compressed.
inline void writeExact(DraftFile& file, imageio::OutputFormat format, ConstImageView cipher,
                       const Region& region, int threads, const std::string& mark) {
  const bool mostlyNoise =
      region.pixelCount() > ImageInfo{region.imageWidth(), region.imageHeight(), {}}.pixels() / 4 * 3;
  imageio::writeImage(file, format, cipher, {},
                      {mostlyNoise ? 0 : region.imageHeight(), threads, region.isWhole(), mark});
}

}  // namespace chaoscrypt::apps::cli
