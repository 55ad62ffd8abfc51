#include "kit/chart.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace chaoscrypt::kit {
namespace {

constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;
constexpr double kFontScale = 0.45;

/// Okabe and Ito's palette, which colour-blind readers can tell apart.
cv::Scalar colour(std::size_t i) {
  constexpr int kRgb[] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x999999};
  const int rgb = kRgb[i % std::size(kRgb)];
  return {static_cast<double>(rgb & 255), static_cast<double>(rgb >> 8 & 255),
          static_cast<double>(rgb >> 16)};
}

int widthOf(const std::string& text) {
  return cv::getTextSize(text, kFont, kFontScale, 1, nullptr).width;
}

/// `anchor` is 0 for text that starts at the point, 0.5 for centred text and 1 for text that ends there.
void write(cv::Mat& image, const std::string& text, cv::Point at, double anchor) {
  cv::putText(image, text, {at.x - cvRound(anchor * widthOf(text)), at.y + 4}, kFont, kFontScale,
              cv::Scalar::all(40), 1, cv::LINE_AA);
}

std::string tickLabel(double value) {
  if (std::abs(value) >= 1e9) return cv::format("%gG", value / 1e9);
  if (std::abs(value) >= 1e6) return cv::format("%gM", value / 1e6);
  return std::abs(value) >= 1e4 ? cv::format("%gk", value / 1e3) : cv::format("%g", value);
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
  /// From 0 to 1.
  double share(double value) const { return (position(value) / step_ - first_) / steps_; }

 private:
  double position(double value) const { return logarithmic_ ? std::log10(value) : value; }

  bool logarithmic_;
  double step_;
  double first_;
  int steps_;
};

/// The title and the x axis.
void drawFrame(cv::Mat& image, const Chart& chart, const Scale& x, const cv::Rect& plot) {
  write(image, chart.title, {image.cols / 2, 16}, 0.5);
  write(image, chart.x.label, {plot.x + plot.width / 2, plot.br().y + 36}, 0.5);
  for (int i = 0; i <= x.steps(); ++i) {
    const cv::Point at(plot.x + cvRound(x.share(x.tick(i)) * plot.width), plot.br().y);
    cv::line(image, at, {at.x, plot.y}, cv::Scalar::all(222));
    write(image, tickLabel(x.tick(i)), at + cv::Point(0, 15), 0.5);
  }
}

void drawBars(const Chart& chart, cv::Mat image) {
  std::vector<double> lengths(chart.x.logarithmic ? 0 : 1, 0.0);
  int names = 0;
  for (const Series& series : chart.series) {
    names = std::max(names, widthOf(series.name));
    lengths.push_back(series.points.at(0).x);
  }
  const Scale x(chart.x, lengths);
  const cv::Rect plot(names + 24, 36, std::max(image.cols / 3, image.cols - names - 90), image.rows - 88);
  drawFrame(image, chart, x, plot);
  const auto count = static_cast<int>(chart.series.size());
  for (int i = 0; i < count; ++i) {
    const double length = chart.series[i].points[0].x;
    const int y = plot.y + (2 * i + 1) * plot.height / (2 * count);
    const int right = plot.x + cvRound(x.share(length) * plot.width);
    const int reach = plot.height / (3 * count);
    cv::rectangle(image, {plot.x, y - reach}, {right, y + reach}, colour(0), cv::FILLED);
    write(image, chart.series[i].name, {plot.x - 8, y}, 1);
    write(image, cv::format(length < 1000 ? "%.3g" : "%.0f", length), {right + 6, y}, 0);
  }
}

void drawLines(const Chart& chart, cv::Mat image) {
  const auto shown = [&chart](cv::Point2d p) {
    return std::isfinite(p.x) && std::isfinite(p.y) && (p.x > 0 || !chart.x.logarithmic) &&
           (p.y > 0 || !chart.y.logarithmic);
  };
  std::vector<double> xs;
  std::vector<double> ys(chart.y.logarithmic ? 0 : 1, 0.0);
  int legend = 0;
  for (const Series& series : chart.series) {
    legend = std::max(legend, widthOf(series.name));
    for (const cv::Point2d& point : series.points) {
      if (!shown(point)) continue;
      xs.push_back(point.x);
      ys.push_back(point.y);
    }
  }
  const Scale x(chart.x, xs);
  const Scale y(chart.y, ys);
  const cv::Rect plot(64, 56, std::max(image.cols / 3, image.cols - 130 - legend), image.rows - 108);
  const auto place = [&](double atX, double atY) {
    return cv::Point(plot.x + cvRound(x.share(atX) * plot.width),
                     plot.br().y - cvRound(y.share(atY) * plot.height));
  };

  drawFrame(image, chart, x, plot);
  write(image, chart.y.label, {12, plot.y - 18}, 0);
  for (int i = 0; i <= y.steps(); ++i) {
    const cv::Point at = place(x.tick(0), y.tick(i));
    cv::line(image, at, {plot.br().x, at.y}, cv::Scalar::all(222));
    write(image, tickLabel(y.tick(i)), at - cv::Point(8, 0), 1);
  }
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    std::vector<cv::Point> line;
    for (const cv::Point2d& point : chart.series[i].points) {
      if (shown(point)) line.push_back(place(point.x, point.y));
    }
    if (line.size() > 1) cv::polylines(image, line, false, colour(i), 2, cv::LINE_AA);
    for (std::size_t p = 0; line.size() <= 48 && p < line.size(); ++p)
      cv::circle(image, line[p], 3, colour(i), cv::FILLED, cv::LINE_AA);
    const cv::Point key(plot.br().x + 20, plot.y + 8 + 22 * static_cast<int>(i));
    cv::line(image, key, key + cv::Point(20, 0), colour(i), 3);
    write(image, chart.series[i].name, key + cv::Point(28, 0), 0);
  }
}

}  // namespace

cv::Mat drawCharts(const std::vector<Chart>& charts, cv::Size each) {
  const auto count = static_cast<int>(charts.size());
  cv::Mat image(each.height * count, each.width, CV_8UC3, cv::Scalar::all(255));
  for (int i = 0; i < count; ++i)
    (charts[i].bars ? drawBars : drawLines)(charts[i],
                                            image.rowRange(i * each.height, (i + 1) * each.height));
  return image;
}

}  // namespace chaoscrypt::kit
