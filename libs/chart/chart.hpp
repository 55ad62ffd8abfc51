// Line and bar charts.
#pragma once

#include <string>
#include <vector>

#include "chart/canvas.hpp"

namespace chaoscrypt::chart {

struct Axis {
  std::string label;
  bool logarithmic = false;  ///< A linear y axis includes 0.
};

struct Series {
  std::string name;
  std::vector<Point> points;  ///< Those that the axes cannot show, such as NaN, are left out.
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  bool bars = false;  ///< In place of lines: each series is a named bar that reaches its only point's x.
};

/// Charts of this size, one below another, as RGB.
Image drawCharts(const std::vector<Chart>& charts, int width = 960, int height = 400);

}  // namespace chaoscrypt::chart
