// The Finder itself. It is reached through a module, except inside an OpenCV build.
#pragma once

#include "detect/finder.hpp"

namespace chaoscrypt::detect {

extern "C" [[gnu::visibility("default")]] void chaoscryptOpenFaceFinder(const std::string& modelPath,
                                                                        std::unique_ptr<Finder>& finder);

}  // namespace chaoscrypt::detect
