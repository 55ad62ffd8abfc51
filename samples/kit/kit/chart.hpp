#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace chaoscrypt::kit {

struct Axis {
  std::string label;
  bool logarithmic = false;  ///< A linear y axis includes 0.
};

struct Series {
  std::string name;
  std::vector<cv::Point2d> points;  ///< Those that the axes cannot show, such as NaN, are left out.
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  bool bars = false;  ///< In place of lines: each series is a named bar that reaches its only point's x.
};

/// Charts, one below another, as BGR. Text is ASCII.
cv::Mat drawCharts(const std::vector<Chart>& charts, cv::Size each = {960, 400});

}  // namespace chaoscrypt::kit
