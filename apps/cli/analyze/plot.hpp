// The figure of analyze --plot.
#pragma once

#include <vector>

#include "analyze/subject.hpp"

namespace chaoscrypt::apps::cli {

/// A row for each image: its histograms, and its neighbours in three directions.
Image plot(const std::vector<Subject>& subjects);

}  // namespace chaoscrypt::apps::cli
