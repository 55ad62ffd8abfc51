// Finds faces, or whatever else they were trained on, with OpenCV's cascades.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "detect/face_finder.hpp"

namespace chaoscrypt::apps::video {

/// Of FaceSettings, it heeds the margin and the least size. It takes 8-bit BGR, on one thread.
std::unique_ptr<detect::FaceFinder> openCascades(const std::vector<std::string>& paths);
/// The path of OpenCV's cascade for frontal faces. Empty if it is not installed, or this build cannot run it.
std::string frontalFaceCascade();

}  // namespace chaoscrypt::apps::video
