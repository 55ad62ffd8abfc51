// Finds faces with OpenCV's cascades.
#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::apps::video {

struct FaceOptions {
  std::vector<std::string> cascades;  ///< None takes OpenCV's for frontal faces.
  int minSide = 24;                   ///< In pixels.
  int marginPercent = 25;  ///< Of a face's size, on each side: a detector's box leaves out hair and chin.
};

/// The faces in a BGR frame, with their margins, which can reach outside it.
using FaceFinder = std::function<std::vector<Rect>(const cv::Mat&)>;

FaceFinder makeFaceFinder(const FaceOptions& options);

}  // namespace chaoscrypt::apps::video
