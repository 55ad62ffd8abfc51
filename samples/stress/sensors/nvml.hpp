#pragma once

#include <string>

#include "sensors/reading.hpp"

namespace chaoscrypt::stress {

/// A card's sensors, through NVIDIA's management library. That comes with the driver, so it is loaded at run
/// time; whatever it lacks reads as unknown. No call here changes a setting.
Sensors nvmlSensors(const std::string& pciAddress, const std::string& library = "libnvidia-ml.so.1");

}  // namespace chaoscrypt::stress
