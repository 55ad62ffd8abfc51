#pragma once

#include "program/request.hpp"

namespace chaoscrypt::boids {

/// Prints the largest crowd that each back end holds at 25 steps a second, and draws the chart.
void reportLargestCrowds(const Request& request);

}  // namespace chaoscrypt::boids
