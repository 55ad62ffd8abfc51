// The FaceFinder itself. Programs reach it through a module; cv::chaoscrypt, which has OpenCV anyway, links
// it.
#pragma once

#include "detect/face_finder.hpp"

namespace chaoscrypt::detect {

extern "C" [[gnu::visibility("default")]] void chaoscryptOpenFaceFinder(const std::string& modelPath,
                                                                        std::unique_ptr<FaceFinder>& finder);

}  // namespace chaoscrypt::detect
