// Regions that are given as rectangles with fractions, as rotated rectangles or as polygons.
#pragma once

#include <optional>

#include "chaoscrypt/region.hpp"
#include "guard.hpp"
#include "opencv2/core.hpp"

namespace cv::chaoscrypt {

/// Every pixel that a shape touches. None if the array holds no such shapes.
std::optional<engine::Region> regionFromShapes(InputArray shapes, const engine::ImageInfo& image);

}  // namespace cv::chaoscrypt
