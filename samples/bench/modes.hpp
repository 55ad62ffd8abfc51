#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "report.hpp"

namespace chaoscrypt::bench {

/// --size, if it was given.
using GivenSize = std::optional<cv::Size>;

void runCipher(Report& report, GivenSize size);
void runPipelines(Report& report, GivenSize size);
void runThreads(Report& report, GivenSize size);
void runSizes(Report& report, GivenSize largest);
void runBlocks(Report& report, GivenSize size);
void runSort(Report& report, GivenSize largest);
void runFaces(Report& report, GivenSize size, const std::string& picture);

}  // namespace chaoscrypt::bench
