// The finders that run on ONNX Runtime.
#pragma once

#include "detect/finder.hpp"

namespace chaoscrypt::detect::networks {

std::unique_ptr<Finder> openPlateFinder();
std::unique_ptr<Finder> openPeopleFinder();
std::unique_ptr<Finder> openLetteringFinder();
/// `classes` are names or numbers, or none for all.
std::unique_ptr<Finder> openDetector(const std::string& path, const std::vector<std::string>& classes);

}  // namespace chaoscrypt::detect::networks
