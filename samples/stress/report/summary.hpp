#pragma once

#include <string>

#include "chaoscrypt/image.hpp"
#include "session/outcome.hpp"

/// What is written after a run.
namespace chaoscrypt::stress {

std::string summaryText(const Outcome& outcome);
std::string summaryJson(const Outcome& outcome);
/// One panel for each quantity that was read, with a line for each device.
Image summaryChart(const Outcome& outcome);

}  // namespace chaoscrypt::stress
