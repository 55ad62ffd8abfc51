#include "job/video/plane_paint.hpp"

#include <cmath>

#include "chaoscrypt/oval_steps.hpp"

namespace chaoscrypt::job::video {
namespace {

using namespace painting;

/// Pixels that are computed across an oval's width.
constexpr int kKnots = 32;

/// The columns of a row that lie within so many radii, and `more` on each side.
std::pair<int, int> spanOf(const Pane& pane, int y, double radii, int more) {
  const double down = static_cast<double>(pane.axes.down(y)) / kOne;
  const double half = pane.bounds.width * std::sqrt(std::max(0.0, radii * radii - down * down)) / 2 + more;
  const double middle = static_cast<double>(pane.axes.twiceX) / 2;
  const auto within = [&pane](double x) {
    return std::clamp(static_cast<int>(std::lround(x)), pane.reach.x, pane.reach.x + pane.reach.width);
  };
  return {within(middle - half), within(middle + half)};
}

void drawRow(const Job& job, const Pane& pane, int y) {
  const auto [left, right] = spanOf(pane, y, Panes::kFadePercent / 100.0, 2);
  // Well inside, where no pixel depends on what lies below it.
  const auto [first, end] = spanOf(pane, y, 0.99, -1);
  const int step = std::max(1, pane.bounds.width / kKnots);
  std::uint8_t* const row = job.at(0, y, 0);
  for (int x = left; x < right; ++x) {
    if (x <= first || x + step > end) {
      drawPane(job, pane, x, y);
      continue;
    }
    const int from = x - 1;
    x = from + step;
    drawPane(job, pane, x, y);
    const int start = row[from] * 256 + 128;
    const int slope = (row[x] - row[from]) * 256 / step;
    for (int i = 1; i < step; ++i) row[from + i] = static_cast<std::uint8_t>((start + slope * i) >> 8);
  }
}

}  // namespace

void paintPlane(ImageView plane, const Region& region, const PaintOptions& options) {
  if (options.ovals.empty() || !options.clear.empty()) return paint(plane, region, options);
  Panes layout(plane.info, region, options);
  Job job(plane, options);
  job.region = region.index();
  for (Pane& pane : layout.panes) {
    std::array<Sector, kSectors> sectors{};
    for (int s = 0; s < kSectors; ++s) sectors[s] = sampleSector(job, pane, s);
    lightPane(job, sectors.data(), pane);
  }
  for (const Pane& pane : layout.panes) {
    for (int y = pane.reach.y; y < pane.reach.y + pane.reach.height; ++y) drawRow(job, pane, y);
  }
  // The rest comes last, so that it takes its colours from the ovals' paint, and not from what they hide.
  PaintOptions plain = options;
  plain.ovals.clear();
  paint(plane, layout.rest, plain);
}

}  // namespace chaoscrypt::job::video
