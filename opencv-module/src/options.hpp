#pragma once

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "guard.hpp"
#include "opencv2/chaoscrypt/decrypt.hpp"
#include "opencv2/chaoscrypt/params.hpp"

/// Between the public options and reports, and the engine's.
namespace cv::chaoscrypt {

/// None for the whole image.
std::optional<engine::Region> regionFrom(InputArray region, const engine::ImageInfo& image);
engine::EncryptOptions optionsFrom(const EncryptParams& params, InputArray region,
                                   const engine::ImageInfo& image);
engine::DecryptOptions optionsFrom(const DecryptParams& params);
Report reportFrom(engine::DecryptReport report);
std::vector<Rect> rectsOf(const engine::Region& region);

/// None unless the region is a list of rectangles in whole pixels.
std::optional<std::vector<engine::Rect>> rectsFrom(InputArray region);

}  // namespace cv::chaoscrypt
