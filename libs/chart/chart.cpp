#include "chart/chart.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace chaoscrypt::chart {
namespace {

constexpr Colour kGrid{222, 222, 222};
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array<Colour, 8> kColours{{{0, 114, 178},
                                          {213, 94, 0},
                                          {0, 158, 115},
                                          {204, 121, 167},
                                          {230, 159, 0},
                                          {86, 180, 233},
                                          {0, 0, 0},
                                          {153, 153, 153}}};
/// From the top of a line of text to its middle.
constexpr int kHalfLine = 7;

std::string numberText(double value, int digits = 6) {
  std::ostringstream text;
  text << std::setprecision(digits) << value;
  return text.str();
}

std::string tickLabel(double value) {
  if (std::abs(value) >= 1e9) return numberText(value / 1e9) + 'G';
  if (std::abs(value) >= 1e6) return numberText(value / 1e6) + 'M';
  return std::abs(value) >= 1e4 ? numberText(value / 1e3) + 'k' : numberText(value);
}

/// An axis that ends on round numbers.
class Scale {
 public:
  Scale(const Axis& axis, std::vector<double> values) : logarithmic_(axis.logarithmic) {
    if (values.empty()) values.push_back(1);
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    const double span = position(*most) > position(*least) ? position(*most) - position(*least) : 1;
    const double decade = std::pow(10, std::floor(std::log10(span)));
    step_ = logarithmic_ ? std::ceil(span / 10)
                         : decade * (span > 4 * decade     ? 1
                                     : span > 1.6 * decade ? 0.5
                                                           : 0.2);
    first_ = std::floor(position(*least) / step_);
    steps_ = std::max(1, static_cast<int>(std::ceil(position(*most) / step_) - first_));
  }

  int steps() const { return steps_; }
  double tick(int i) const {
    return logarithmic_ ? std::pow(10, (first_ + i) * step_) : (first_ + i) * step_;
  }
  /// In pixels, along an axis of this length.
  int offset(double value, int length) const {
    return static_cast<int>(std::lround((position(value) / step_ - first_) / steps_ * length));
  }

 private:
  double position(double value) const { return logarithmic_ ? std::log10(value) : value; }

  bool logarithmic_;
  double step_;
  double first_;
  int steps_;
};

/// The title and the x axis.
void drawFrame(Canvas& canvas, const Rect& area, const Chart& chart, const Scale& x, const Rect& plot) {
  canvas.write(chart.title, area.width / 2, area.y + 8, 0.5);
  canvas.write(chart.x.label, plot.x + plot.width / 2, plot.y + plot.height + 29, 0.5);
  for (int i = 0; i <= x.steps(); ++i) {
    const int at = plot.x + x.offset(x.tick(i), plot.width);
    canvas.fill({at, plot.y, 1, plot.height + 1}, kGrid);
    canvas.write(tickLabel(x.tick(i)), at, plot.y + plot.height + 8, 0.5);
  }
}

void drawBars(Canvas& canvas, const Rect& area, const Chart& chart) {
  std::vector<double> lengths(chart.x.logarithmic ? 0 : 1, 0.0);
  int names = 0;
  for (const Series& series : chart.series) {
    names = std::max(names, canvas.widthOf(series.name));
    lengths.push_back(series.points.at(0).x);
  }
  const Scale x(chart.x, lengths);
  const Rect plot{names + 24, area.y + 36, std::max(area.width / 3, area.width - names - 90),
                  area.height - 88};
  drawFrame(canvas, area, chart, x, plot);
  const auto count = static_cast<int>(chart.series.size());
  for (int i = 0; i < count; ++i) {
    const double length = chart.series[i].points[0].x;
    const int y = plot.y + (2 * i + 1) * plot.height / (2 * count);
    const int width = x.offset(length, plot.width);
    const int reach = plot.height / (3 * count);
    canvas.fill({plot.x, y - reach, width + 1, 2 * reach + 1}, kColours[0]);
    canvas.write(chart.series[i].name, plot.x - 8, y - kHalfLine, 1);
    canvas.write(length < 999 ? numberText(length, 3) : std::to_string(std::llround(length)),
                 plot.x + width + 6, y - kHalfLine, 0);
  }
}

void drawLines(Canvas& canvas, const Rect& area, const Chart& chart) {
  const auto shown = [&chart](Point p) {
    return std::isfinite(p.x) && std::isfinite(p.y) && (p.x > 0 || !chart.x.logarithmic) &&
           (p.y > 0 || !chart.y.logarithmic);
  };
  std::vector<double> xs;
  std::vector<double> ys(chart.y.logarithmic ? 0 : 1, 0.0);
  int legend = 0;
  for (const Series& series : chart.series) {
    legend = std::max(legend, canvas.widthOf(series.name));
    for (const Point& point : series.points) {
      if (!shown(point)) continue;
      xs.push_back(point.x);
      ys.push_back(point.y);
    }
  }
  const Scale x(chart.x, xs);
  const Scale y(chart.y, ys);
  const Rect plot{64, area.y + 56, std::max(area.width / 3, area.width - 130 - legend), area.height - 108};
  const auto rowOf = [&](double value) { return plot.y + plot.height - y.offset(value, plot.height); };

  drawFrame(canvas, area, chart, x, plot);
  canvas.write(chart.y.label, 12, plot.y - 26, 0);
  for (int i = 0; i <= y.steps(); ++i) {
    canvas.fill({plot.x, rowOf(y.tick(i)), plot.width, 1}, kGrid);
    canvas.write(tickLabel(y.tick(i)), plot.x - 8, rowOf(y.tick(i)) - kHalfLine, 1);
  }
  for (int i = 0; i < static_cast<int>(chart.series.size()); ++i) {
    const Colour& colour = kColours.at(i % kColours.size());
    std::vector<Point> line;
    for (const Point& point : chart.series[i].points) {
      if (shown(point)) line.emplace_back(plot.x + x.offset(point.x, plot.width), rowOf(point.y));
    }
    canvas.stroke(line, colour, 2);
    for (std::size_t p = 0; line.size() <= 48 && p < line.size(); ++p) canvas.stroke({line[p]}, colour, 7);
    const Rect key{plot.x + plot.width + 20, plot.y + 7 + 22 * i, 20, 3};
    canvas.fill(key, colour);
    canvas.write(chart.series[i].name, key.x + 28, key.y - kHalfLine, 0);
  }
}

}  // namespace

Image drawCharts(const std::vector<Chart>& charts, int width, int height) {
  const auto count = static_cast<int>(charts.size());
  Canvas canvas(width, height * count);
  for (int i = 0; i < count; ++i)
    (charts[i].bars ? drawBars : drawLines)(canvas, {0, i * height, width, height}, charts[i]);
  return canvas.image();
}

}  // namespace chaoscrypt::chart
