#include "job/picture/ellipses.hpp"

#include <array>
#include <cmath>
#include <optional>

#include "chaoscrypt/ovals.hpp"
#include "job/picture/region_map.hpp"

namespace chaoscrypt::job {
namespace {

constexpr double kLeastRadius = 8;
constexpr double kMostAspect = 2;
/// Of an ellipse's outline, the share that must lie open. A picture's corner leaves a quarter.
constexpr double kLeastArc = 0.2;
constexpr std::size_t kLeastEdges = 24;
/// A pattern of more dots than this may spell something.
constexpr std::size_t kMostEllipses = 64;

/// One side of a selected pixel, with the step to its neighbour that is not selected.
struct Edge {
  double middleX() const { return x + (1 + dx) / 2.0; }
  double middleY() const { return y + (1 + dy) / 2.0; }

  int x;
  int y;
  int dx;
  int dy;
};
using Edges = std::vector<Edge>;

/// Clockwise around a connected part, without the edges of the picture and of what is known.
Edges outlineOf(const Region& part, const RegionMap& selected, const RegionMap& known) {
  const Edge first{static_cast<int>(part.spans().front().x), static_cast<int>(part.slabs().front().y), 0, -1};
  Edges edges;
  Edge edge = first;
  do {
    const auto [x, y, dx, dy] = edge;
    if (selected.isInPicture(x + dx, y + dy) && (!known.has(x, y) || known.has(x + dx, y + dy)))
      edges.push_back(edge);
    if (!selected.has(x - dy, y + dx)) {
      edge = {x, y, -dy, dx};
    } else if (!selected.has(x - dy + dx, y + dx + dy)) {
      edge = {x - dy, y + dx, dx, dy};
    } else {
      edge = {x - dy + dx, y + dx + dy, dy, -dx};
    }
  } while (edge.x != first.x || edge.y != first.y || edge.dy != first.dy);
  return edges;
}

struct Ellipse {
  /// In pixels. The outline of a feathered ellipse is not quite one.
  double tolerance() const { return 1 + 0.015 * std::min(radiusX, radiusY); }

  /// By the first-order estimate of the distance.
  bool passes(const Edge& edge) const {
    const double u = (edge.middleX() - x) / radiusX;
    const double v = (edge.middleY() - y) / radiusY;
    return std::abs(u * u + v * v - 1) <= 2 * std::hypot(u / radiusX, v / radiusY) * tolerance();
  }

  Rect bounds(double padding) const {
    const auto round = [](double value) { return static_cast<int>(std::lround(value)); };
    const int left = round(x - radiusX - padding);
    const int top = round(y - radiusY - padding);
    return {left, top, round(x + radiusX + padding) - left, round(y + radiusY + padding) - top};
  }

  double x;
  double y;
  double radiusX;
  double radiusY;
};

/// The least-squares solution of A (x² - y²) + D x + E y + F = -y², if that is an ellipse that could be
/// meant.
std::optional<Ellipse> fitted(const Edges& edges, double mostRadius) {
  if (edges.size() < kLeastEdges) return std::nullopt;
  const Edge& origin = edges[edges.size() / 2];
  std::array<std::array<double, 5>, 4> rows{};
  for (const Edge& edge : edges) {
    const double x = edge.middleX() - origin.x;
    const double y = edge.middleY() - origin.y;
    const std::array terms{x * x - y * y, x, y, 1.0, -y * y};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < terms.size(); ++j) rows[i][j] += terms[i] * terms[j];
    }
  }
  // The normal equations need no pivoting.
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!(rows[i][i] > 1e-9)) return std::nullopt;
    for (std::size_t other = 0; other < rows.size(); ++other) {
      const double factor = other == i ? 0 : rows[other][i] / rows[i][i];
      for (std::size_t j = 0; j < rows[i].size(); ++j) rows[other][j] -= factor * rows[i][j];
    }
  }
  const auto unknown = [&rows](std::size_t i) { return rows[i].back() / rows[i][i]; };
  const double a = unknown(0);
  const double c = 1 - a;
  if (!(std::min(a, c) * kMostAspect * kMostAspect >= std::max(a, c))) return std::nullopt;
  const double x = -unknown(1) / (2 * a);
  const double y = -unknown(2) / (2 * c);
  const double level = std::max(0.0, a * x * x + c * y * y - unknown(3));
  const Ellipse ellipse{x + origin.x, y + origin.y, std::sqrt(level / a), std::sqrt(level / c)};
  const auto [least, most] = std::minmax(ellipse.radiusX, ellipse.radiusY);
  return least >= kLeastRadius && most <= mostRadius ? std::optional(ellipse) : std::nullopt;
}

Edges edgesOn(const Ellipse& ellipse, const Edges& edges) {
  Edges on;
  std::copy_if(edges.begin(), edges.end(), std::back_inserter(on),
               [&ellipse](const Edge& edge) { return ellipse.passes(edge); });
  return on;
}

class Recogniser {
 public:
  Recogniser(const Region& selection, const Region& known)
      : width_(selection.imageWidth()),
        height_(selection.imageHeight()),
        selected_(selection),
        known_(known) {}

  std::vector<Rect> ovalsOf(const Region& part) const {
    if (part.asRect()) return {};
    Edges edges = outlineOf(part, selected_, known_);
    std::vector<Rect> ovals;
    while (ovals.size() <= kMostEllipses) {
      const std::optional<Ellipse> ellipse = nextAmong(edges);
      if (!ellipse) break;
      ovals.push_back(boundsAround(*ellipse, edgesOn(*ellipse, edges)));
      const auto isOn = [&ellipse](const Edge& edge) { return ellipse->passes(edge); };
      edges.erase(std::remove_if(edges.begin(), edges.end(), isOn), edges.end());
    }
    if (ovals.empty()) return ovals;
    const Region rest = without(part, regionOfOvals(ovals, width_, height_));
    return rest.empty() || known_.holds(rest) ? ovals : std::vector<Rect>();
  }

 private:
  /// Tries ever shorter stretches of the outline, until one lies on a single ellipse.
  std::optional<Ellipse> nextAmong(const Edges& edges) const {
    const std::size_t shortest = std::max(kLeastEdges, edges.size() / (2 * kMostEllipses));
    for (std::size_t length = edges.size(); length >= shortest; length = length * 2 / 3) {
      for (std::size_t start = 0; start + length <= edges.size(); start += length / 4) {
        const Edges stretch(&edges[start], &edges[start] + length);
        if (const std::optional<Ellipse> ellipse = through(stretch, edges)) return ellipse;
      }
    }
    return std::nullopt;
  }

  std::optional<Ellipse> through(const Edges& stretch, const Edges& all) const {
    const double mostRadius = std::max(width_, height_);
    std::optional<Ellipse> ellipse = fitted(stretch, mostRadius);
    if (!ellipse || edgesOn(*ellipse, stretch).size() < stretch.size()) return std::nullopt;
    // A short arc gives a rough ellipse, which gathers more of the outline at each step.
    for (int step = 0; step < 8 && ellipse; ++step) ellipse = fitted(edgesOn(*ellipse, all), mostRadius);
    if (!ellipse) return std::nullopt;
    const double arc =
        static_cast<double>(edgesOn(*ellipse, all).size()) / (4 * (ellipse->radiusX + ellipse->radiusY));
    const Rect inner = ellipse->bounds(-ellipse->tolerance() - 1);
    return arc >= kLeastArc && selected_.holds(regionOfOvals({inner}, width_, height_)) ? ellipse
                                                                                        : std::nullopt;
  }

  static Rect boundsAround(const Ellipse& ellipse, const Edges& edges) {
    for (double padding = 0;; padding += 0.5) {
      const OvalAxes axes(ellipse.bounds(padding));
      const auto isInside = [&axes](const Edge& edge) {
        return OvalAxes::reach(axes.across(edge.x), axes.down(edge.y)) <= OvalAxes::kRadius;
      };
      if (std::all_of(edges.begin(), edges.end(), isInside)) return ellipse.bounds(padding);
    }
  }

  int width_;
  int height_;
  RegionMap selected_;
  RegionMap known_;
};

}  // namespace

std::vector<Rect> ellipsesIn(const Region& selection, const Region& known) {
  if (selection == known) return {};
  const Recogniser recogniser(selection, known);
  std::vector<Rect> all;
  for (const Region& part : partsOf(selection)) {
    for (const Rect& oval : recogniser.ovalsOf(part)) all.push_back(oval);
    if (all.size() > kMostEllipses) return {};
  }
  return all;
}

}  // namespace chaoscrypt::job
