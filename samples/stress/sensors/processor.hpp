#pragma once

#include <filesystem>
#include <string>

#include "sensors/reading.hpp"

/// What Linux says of the CPU. `root` holds proc and sys.
namespace chaoscrypt::stress {

std::string processorName(const std::filesystem::path& root = "/");
/// The load since the last reading, the hottest sensor and the mean clock.
Sensors processorSensors(const std::filesystem::path& root = "/");

}  // namespace chaoscrypt::stress
