#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <set>

#include "views.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

/// Floating point with Boost's own parser, so it shares nothing with the renderer's fixed point.
using Precise = boost::multiprecision::number<boost::multiprecision::cpp_bin_float<345>>;

std::uint32_t directCount(const View& view, int x, int y) {
  const Precise re =
      Precise(view.center.re()) + Precise((x + 0.5 - view.width / 2.0) * 4 / view.height / view.zoom);
  const Precise im =
      Precise(view.center.im()) - Precise((y + 0.5 - view.height / 2.0) * 4 / view.height / view.zoom);
  const Precise bailout = 65536;
  Precise a;
  Precise b;
  for (int count = 0; count < view.iterations; ++count) {
    const Precise aa = a * a;
    const Precise bb = b * b;
    if (aa + bb > bailout) return count;
    b = (a + a) * b + im;
    a = aa - bb + re;
  }
  return view.iterations;
}

/// Twelve pixels, spread over the view.
void expectDirectCounts(const Center& center, double zoom, int iterations) {
  const View view{center, zoom, 16, 9, iterations, 1, {}};
  const std::vector<Escape> samples = escapesOf(view);
  std::set<std::uint32_t> counts;
  for (int i = 0; i < 16 * 9; i += 13) {
    EXPECT_EQ(samples[i].count, directCount(view, i % 16, i / 16)) << "pixel " << i << " at zoom " << zoom;
    counts.insert(samples[i].count);
  }
  EXPECT_GE(counts.size(), 3U) << "the view at zoom " << zoom << " shows nothing";
}

TEST(Depth, TheToursCentersMatchDirectIteration) {
  for (const Stop& stop : builtInStops()) {
    for (const double zoom : {1e8, 1e15, 1e250})
      expectDirectCounts(stop.center, zoom, stop.iterationsAt(zoom));
  }
}

TEST(Depth, TheDeepestZoomMatchesDirectIteration) {
  expectDirectCounts({"0", "1"}, kMostZoom, 2000);
  // Here orbits come close to 0 again and again, which needs rebasing.
  expectDirectCounts(builtInStops()[2].center, 1e300, 6000);
}

TEST(Depth, SamplesOutliveAReferenceThatEscapes) {
  const View beside{{"1.3e-250", "1"}, 1e250, 1, 1, 2000, 1, {}};
  ASSERT_TRUE(escapesOf(beside)[0].escaped());
  expectDirectCounts(beside.center, beside.zoom, beside.iterations);
}

}  // namespace
}  // namespace chaoscrypt::mandelbrot
