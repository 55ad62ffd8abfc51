// Makes the file that a veiled picture shows.
#pragma once

#include "chaoscrypt/paint.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/image_writer.hpp"

namespace chaoscrypt::imageio {

struct ShownOptions {
  static constexpr int kDefaultQuality = 80;

  OutputFormat format = OutputFormat::Jpeg;  ///< Or PNG.
  int quality = kDefaultQuality;             ///< Of a JPEG.
  int maxSide = 0;                           ///< 0 keeps the picture's size.
  PaintOptions paint;                        ///< Its threads do the other steps too.
  Attachments metadata;                      ///< All that shows of it.
};

/// The picture in 8-bit sRGB with `region` painted over, and then scaled, as a JPEG or PNG file. Unless the
/// paint is tinted, no byte of it depends on a pixel in the region. `name` is for messages.
Bytes encodeShownCopy(Picture picture, const Region& region, const ShownOptions& options,
                      const std::string& name);

}  // namespace chaoscrypt::imageio
