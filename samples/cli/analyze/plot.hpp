#pragma once

#include <vector>

#include "analyze/canvas.hpp"
#include "analyze/subject.hpp"

namespace chaoscrypt::cli {

/// A row for each image: its histograms, and its neighbours in three directions.
Canvas plot(const std::vector<Subject>& subjects);

}  // namespace chaoscrypt::cli
