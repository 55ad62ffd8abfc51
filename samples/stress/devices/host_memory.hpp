#pragma once

#include <cstddef>
#include <filesystem>

namespace chaoscrypt::stress {

/// What this process can take without swapping, and within the limits of its control groups. `root` holds
/// proc and sys. 0 where Linux does not say.
std::size_t availableHostBytes(const std::filesystem::path& root = "/");

}  // namespace chaoscrypt::stress
