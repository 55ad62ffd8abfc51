#include "shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "chaoscrypt/growth.hpp"
#include "chaoscrypt/limits.hpp"
#include "detect/box.hpp"

namespace cv::chaoscrypt {
namespace {

using Polygon = std::vector<Point2d>;

/// Gathers the pixels of shapes, as rectangles.
class Raster {
 public:
  explicit Raster(const engine::ImageInfo& image) : whole_{0, 0, image.width, image.height} {}

  void add(const Rect2d& rect) {
    if (rect.width < 0 || rect.height < 0)
      refuseArgument("a rectangle's width and height cannot be negative.");
    if (rect.empty()) return;
    keep(engine::regionWithin({engine::detect::givenBox(rect.x, rect.y, rect.br().x, rect.br().y)},
                              whole_.width, whole_.height)
             .bounds());
  }

  void add(const RotatedRect& rect) {
    if (rect.size.width < 0 || rect.size.height < 0)
      refuseArgument("a rectangle's width and height cannot be negative.");
    Point2f corners[4];
    rect.points(corners);
    add(Polygon(corners, corners + 4));
  }

  /// Where it crosses itself, all that it winds around is inside.
  void add(const Polygon& polygon) {
    // A polygon may be a single point or a line, as from findContours.
    const auto [left, right] =
        std::minmax_element(polygon.begin(), polygon.end(), [](Point2d a, Point2d b) { return a.x < b.x; });
    const auto [upper, lower] =
        std::minmax_element(polygon.begin(), polygon.end(), [](Point2d a, Point2d b) { return a.y < b.y; });
    const Rect2d bounds(Point2d(left->x, upper->y), Point2d(right->x, lower->y));
    if (!bounds.empty() && bounds != Rect2d(Rect(bounds)))
      engine::requirePixels(bounds.x, bounds.y, bounds.br().x, bounds.br().y);
    engine::regionWithin(
        {engine::detect::roundedOutward(bounds.x, bounds.y, bounds.br().x + 1, bounds.br().y + 1)},
        whole_.width, whole_.height);
    std::map<int, std::vector<std::pair<double, int>>> crossings;  // By the row: where, and which way.
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      Point2d top = polygon[i];
      Point2d bottom = polygon[(i + 1) % polygon.size()];
      const int way = top.y < bottom.y ? 1 : -1;
      if (way < 0) std::swap(top, bottom);
      const auto xAt = [&](double y) {
        return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
      };
      for (int y = std::max(0, cvFloor(top.y)); y <= std::min(whole_.height - 1, cvFloor(bottom.y + 0.5));
           ++y) {
        addRun(y, y - 0.5 <= top.y ? top.x : xAt(y - 0.5), y + 1 >= bottom.y ? bottom.x : xAt(y + 1));
        if (top.y <= y && y < bottom.y) crossings[y].emplace_back(xAt(y), way);
      }
    }
    for (auto& [y, row] : crossings) {
      std::sort(row.begin(), row.end());
      int winding = 0;
      for (std::size_t i = 0; i + 1 < row.size(); ++i) {
        winding += row[i].second;
        if (winding != 0) addRun(y, row[i].first, row[i + 1].first);
      }
    }
  }

  engine::Region region() {
    return engine::Region::Builder::unite(std::move(rects_), whole_.width, whole_.height);
  }

 private:
  /// To findContours, pixel n has its centre at n; to most detectors it starts there. So it counts as touched
  /// from n - 0.5 to n + 1, in both directions.
  void addRun(int y, double from, double to) {
    const int left = std::max(0, cvFloor(std::min(from, to)));
    keep({left, y, cvFloor(std::max(from, to) + 0.5) + 1 - left, 1});
  }

  void keep(const engine::Rect& rect) {
    engine::limits::check(rects_.size(), engine::limits::kSpans,
                          "the number of runs in the shapes' outlines");
    if (const engine::Rect inside = engine::detect::intersection(rect, whole_); inside.width > 0)
      rects_.push_back(inside);
  }

  engine::Rect whole_;
  std::vector<engine::Rect> rects_;
};

bool holdsCoordinates(int depth) {
  return depth == CV_32S || depth == CV_32F || depth == CV_64F;
}

/// Adds nothing, and returns false, for an array of another kind.
bool addShapes(const Mat& array, bool onlyPolygons, Raster& raster) {
  if (array.empty()) return true;
  if (array.dims > 2 || !holdsCoordinates(array.depth())) return false;
  // Five columns are not taken for rotated rectangles: many detectors give a box and its score so.
  const int numbers = array.channels() > 1 ? array.channels() : array.cols;
  const bool isList = array.channels() == 1 || std::min(array.rows, array.cols) == 1;
  const bool polygons = numbers == 2 && (array.channels() == 2 || array.rows > 2);
  if (!polygons && (onlyPolygons || !isList || (numbers != 4 && array.channels() != 5))) return false;
  Mat values;
  array.convertTo(values, CV_64F);
  constexpr auto kMost = static_cast<double>(engine::limits::kSide) / 2;
  if (!checkRange(values, true, nullptr, -kMost, kMost))
    refuseArgument("a shape has a number that is too large, or is not finite.");
  values = values.reshape(numbers, isList ? 1 : array.rows);
  for (int row = 0; row < values.rows; ++row) {
    if (polygons) raster.add(Polygon(values.ptr<Point2d>(row), values.ptr<Point2d>(row) + values.cols));
    for (int column = 0; !polygons && column < values.cols; ++column) {
      const double* v = values.ptr<double>(row, column);
      if (numbers == 4) {
        raster.add(Rect2d(v[0], v[1], v[2], v[3]));
      } else {
        raster.add(RotatedRect(Point2d(v[0], v[1]), Size2d(v[2], v[3]), static_cast<float>(v[4])));
      }
    }
  }
  return true;
}

}  // namespace

std::optional<engine::Region> regionFromShapes(InputArray shapes, const engine::ImageInfo& image) {
  Raster raster(image);
  if (shapes.isMatVector() || shapes.kind() == _InputArray::STD_VECTOR_VECTOR) {
    for (std::size_t i = 0; i < shapes.total(); ++i) {
      if (!addShapes(shapes.getMat(static_cast<int>(i)), true, raster)) return std::nullopt;
    }
  } else if (shapes.isGpuMat() || !holdsCoordinates(shapes.depth()) ||
             !addShapes(shapes.getMat(), false, raster)) {
    return std::nullopt;
  }
  return raster.region();
}

}  // namespace cv::chaoscrypt
