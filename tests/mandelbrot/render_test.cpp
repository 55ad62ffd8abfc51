#include <gtest/gtest.h>

#include <cmath>

#include "chaoscrypt/error.hpp"
#include "mandelbrot/colour.hpp"
#include "mandelbrot/escape.hpp"
#include "mandelbrot/renderer.hpp"
#include "views.hpp"

namespace chaoscrypt::mandelbrot {
namespace {

cv::Mat pictureOf(const View& view) {
  cv::Mat picture;
  Renderer().render(view, picture);
  return picture;
}

TEST(Escape, CountsOfKnownPoints) {
  for (const Precision precision : {Precision::Float, Precision::Double, Precision::Perturbation}) {
    const auto at = [precision](const char* re, const char* im) {
      return escapesOf({{re, im}, 1, 1, 1, 101, 1, precision})[0];
    };
    EXPECT_EQ(at("1", "0"), (Escape{5, 677 * 677}));  // 1, 2, 5, 26, 677
    EXPECT_EQ(at("-1", "0"), (Escape{101, 1}));
    EXPECT_EQ(at("-2", "0"), (Escape{101, 4}));
    EXPECT_EQ(at("0", "300"), (Escape{1, 90000}));
  }
}

TEST(Escape, EveryVectorUnitMatchesTheScalarLoop) {
  for (const View& view : variedViews()) {
    const std::vector<Escape> expected = escapesOf(view, Loop::Scalar);
    Framer framer;
    const Frame frame = framer.frameOf(view);
    for (const CpuKernel& kernel : cpuKernels()) {
      std::vector<Escape> samples(expected.size());
      for (int y = 0; y < frame.rows; ++y) kernel.row(frame, y, &samples[y * frame.columns]);
      EXPECT_TRUE(samples == expected) << kernel.name << " at zoom " << view.zoom;
    }
  }
}

TEST(Escape, TheGpusBatchesMatchTheScalarLoop) {
  const View view = variedViews()[0];
  const Frame frame = Framer().frameOf(view);
  const std::vector<Escape> expected = escapesOf(view, Loop::Scalar);
  for (int i = 0; i < view.width * view.height; ++i) {
    ASSERT_EQ((escapeOf<float, false, 32>(frame, i % view.width, i / view.width)), expected[i]) << i;
  }
}

TEST(View, HalfHeightIsTwoOverZoomWithUpAtTheTop) {
  const Frame frame = Framer().frameOf({{"1", "2"}, 4, 8, 4, 10, 1, {}});
  const Complex<double> corner = samplePoint<double>(frame, 0, 0);
  EXPECT_EQ(corner.re, 1 - 1 + 0.125);
  EXPECT_EQ(corner.im, 2 + 0.5 - 0.125);
}

TEST(View, DepthChoosesThePrecision) {
  View view;
  const auto at = [&view](double zoom) {
    view.zoom = zoom;
    return precisionOf(view);
  };
  EXPECT_EQ(at(100), Precision::Float);
  EXPECT_EQ(at(1e4), Precision::Double);
  EXPECT_EQ(at(1e10), Precision::Double);
  EXPECT_EQ(at(1e12), Precision::Perturbation);
  view.supersampling = 8;
  EXPECT_EQ(at(100), Precision::Double);
}

TEST(View, OutOfRangeIsRefused) {
  for (const double zoom : {0.0, -1.0, 1e301, std::nan("")}) {
    EXPECT_THROW(pictureOf({{"0", "0"}, zoom, 8, 8, 10, 1, {}}), Error) << zoom;
  }
  EXPECT_THROW(pictureOf({{"0", "0"}, 1, 0, 8, 10, 1, {}}), Error);
  EXPECT_THROW(pictureOf({{"0", "0"}, 1, 8, 8, 0, 1, {}}), Error);
}

TEST(Center, ReadsDecimalNumbers) {
  const std::pair<const char*, double> cases[] = {
      {"010", 10},  {"-.5", -0.5}, {"+2.", 2},       {"0.09", 0.09}, {"1.5E-300", 1.5e-300},
      {"1e3", 1e3}, {"-0", 0},     {"1e-999999", 0}, {"0e999", 0},   {"0.00001e5", 1}};
  for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(Center(text, "0").rounded().re, value) << text;
  for (const char* text :
       {"", ".", "-", "+-1", "1e", "0x1", "nan", "inf", "1 ", "1.2.3", "1000.1", "1e999999"}) {
    EXPECT_THROW(Center(text, "0"), Error) << text;
  }
  EXPECT_THROW(Center::parse("0.5"), Error);
  EXPECT_THROW(Center::parse("0.5,"), Error);
  EXPECT_THROW(Center::parse("1,2,3"), Error);
  EXPECT_EQ(Center::parse("1, 2").im(), "2");
}

TEST(Colour, LogarithmIsClose) {
  for (int i = 0; i < 200; ++i) {
    const auto x = static_cast<float>(std::pow(1.37, i));
    EXPECT_NEAR(roughLog2(x), std::log2(x), 2e-5) << x;
  }
}

TEST(Colour, OnlyTheInteriorIsBlack) {
  const View view = variedViews()[0];
  const cv::Mat picture = pictureOf(view);
  const std::vector<Escape> samples = escapesOf(view);
  for (int i = 0; i < view.width * view.height; ++i) {
    ASSERT_EQ(picture.at<cv::Vec3b>(i) == cv::Vec3b(), samples[i].count == 203 && samples[i].norm < kBailout)
        << i;
  }
}

TEST(Colour, HasNoBands) {
  const View view{{"0.55", "0"}, 2e4, 2000, 1, 100, 1, {}};
  const std::vector<Escape> samples = escapesOf(view);
  ASSERT_GT(samples.front().count, samples.back().count + 2);
  const cv::Mat line = pictureOf(view);
  EXPECT_LE(cv::norm(line.colRange(1, 2000), line.colRange(0, 1999), cv::NORM_INF), 1);
  EXPECT_GT(cv::norm(line.col(0), line.col(1999), cv::NORM_INF), 10);
}

TEST(Colour, SupersamplingAveragesTheLightOfALargerPicture) {
  const cv::Mat large = pictureOf({{"-0.6", "0"}, 1.3, 60, 40, 100, 1, {}});
  const cv::Mat small = pictureOf({{"-0.6", "0"}, 1.3, 30, 20, 100, 2, {}});
  for (int i = 0; i < 30 * 20; ++i) {
    const cv::Mat four = large(cv::Rect(i % 30 * 2, i / 30 * 2, 2, 2));
    ASSERT_NEAR(cv::norm(small.at<cv::Vec3b>(i)), cv::norm(four) / 2, 2) << i;
  }
}

TEST(Renderer, EarlierViewsLeaveNoTrace) {
  Renderer renderer;
  cv::Mat picture;
  std::vector<View> views = variedViews();
  views.push_back({views.back().center, 1e30, 19, 11, 90, 1, {}});
  for (const View& view : views) {
    renderer.render(view, picture);
    EXPECT_EQ(cv::norm(picture, pictureOf(view)), 0) << view.zoom;
  }
}

TEST(Tour, GoesInToTheLimitAndOutAtEachStop) {
  TourPlan plan;
  plan.zoomStep = 1e100;
  const Tour tour({}, plan);
  ASSERT_EQ(tour.length(), 18);
  const double depths[] = {0, 100, 200, 300, 200, 100};
  for (int frame = 0; frame < 20; ++frame) {
    EXPECT_NEAR(std::log10(tour.viewAt(frame).zoom), depths[frame % 6], 1e-9);
    EXPECT_TRUE(tour.viewAt(frame).center == plan.stops[frame / 6 % 3].center);
  }
  EXPECT_EQ(tour.viewAt(3).zoom, kMostZoom);

  View inFloat;
  inFloat.precision = Precision::Float;
  EXPECT_EQ(Tour(inFloat, plan).viewAt(1).zoom, deepestZoom(inFloat, Precision::Float));
}

TEST(Mouse, DragAndZoomKeepThePointUnderThePointer) {
  for (const double zoom : {2.0, 1e250}) {
    const View view{{"0", "1"}, zoom, 21, 11, 2000, 1, {}};
    const auto count = [](const View& of, int x, int y) { return escapesOf(of)[y * 21 + x].count; };
    for (const auto& [x, y] : {std::pair(2, 1), std::pair(17, 3), std::pair(11, 4), std::pair(5, 8)}) {
      EXPECT_EQ(count(dragged(view, 3, -1), x + 3, y - 1), count(view, x, y));
      EXPECT_EQ(count(zoomedAt(view, 50, x, y), x, y), count(view, x, y));
    }
  }
}

}  // namespace
}  // namespace chaoscrypt::mandelbrot
