// cv::chaoscrypt's shapes, against OpenCV's own drawing, and its FaceFinder.
#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <future>
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/chaoscrypt/faces.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "opencv/yuv_frames.hpp"

namespace {

namespace cc = cv::chaoscrypt;
using Rects = std::vector<cv::Rect>;

const cv::Size kSize(120, 90);

Rects rectsOf(cv::InputArray region) {
  cv::Mat sealed;
  cc::EncryptParams exactly;
  exactly.snap = false;
  cc::encrypt(cv::Mat::zeros(kSize, CV_8UC3), sealed, cc::Key::generate(), region, exactly);
  return cc::inspect(sealed).region;
}

cv::Mat maskOf(cv::InputArray region) {
  cv::Mat mask = cv::Mat::zeros(kSize, CV_8UC1);
  for (const cv::Rect& rect : rectsOf(region)) mask(rect) = 255;
  return mask;
}

/// It holds all that was drawn, and reaches no more than two pixels further.
void expectCovers(const cv::Mat& mask, const cv::Mat& drawn) {
  cv::Mat near;
  cv::dilate(drawn, near, cv::Mat::ones(5, 5, CV_8U));
  EXPECT_GT(cv::countNonZero(drawn), 0);
  EXPECT_EQ(cv::countNonZero(drawn & ~mask), 0);
  EXPECT_EQ(cv::countNonZero(mask & ~near), 0);
}

template <class Call>
int codeOf(Call call) {
  try {
    call();
  } catch (const cv::Exception& error) {
    return cc::errorCode(error);
  }
  return 0;
}

TEST(Shapes, RectanglesWithFractionsRoundOutward) {
  const Rects expected{{10, 20, 6, 5}, {100, 80, 20, 10}};
  EXPECT_EQ(rectsOf(std::vector<cv::Rect2f>{{10.9F, 20, 4.2F, 5}, {100.5F, 80.5F, 99, 99}}), expected);
  EXPECT_EQ(rectsOf(std::vector<cv::Rect2d>{{10.9, 20, 4.2, 5}, {100.5, 80.5, 99, 99}, {3, 3, 0, 0}}),
            expected);
  EXPECT_EQ(rectsOf(cv::Matx<float, 2, 4>(10.9, 20, 4.2, 5, 100.5, 80.5, 99, 99)), expected);
}

TEST(Shapes, APolygonCoversWhatFillPolyDraws) {
  EXPECT_EQ(rectsOf(std::vector<cv::Point>{{10, 10}, {20, 10}, {20, 30}, {10, 30}}),
            (Rects{{10, 10, 11, 21}}));
  cv::RNG random(1);
  for (int round = 0; round < 200; ++round) {
    // A star: the corners go round in order, at any distance.
    std::vector<cv::Point> star(3 + round % 9);
    for (std::size_t i = 0; i < star.size(); ++i) {
      const double angle = CV_2PI * static_cast<double>(i) / static_cast<double>(star.size());
      star[i] = cv::Point2d(60, 45) + cv::Point2d(std::cos(angle), std::sin(angle)) * random.uniform(5, 44);
    }
    cv::Mat drawn = cv::Mat::zeros(kSize, CV_8UC1);
    cv::fillPoly(drawn, star, 255);
    expectCovers(maskOf(star), drawn);
  }
}

TEST(Shapes, ContoursCoverTheirMask) {
  cv::Mat drawn = cv::Mat::zeros(kSize, CV_8UC1);
  cv::circle(drawn, {5, 80}, 25, 255, cv::FILLED);
  cv::ellipse(drawn, {{70, 40}, {60, 20}, 30}, 255, cv::FILLED);
  drawn.at<uchar>(2, 110) = 255;
  std::vector<std::vector<cv::Point>> lists;
  std::vector<cv::Mat> mats;
  cv::findContours(drawn, lists, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  cv::findContours(drawn, mats, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  expectCovers(maskOf(lists), drawn);
  expectCovers(maskOf(mats), drawn);
}

TEST(Shapes, ARotatedRectangleCoversItsPixelsAndNotItsBounds) {
  for (const float angle : {0.0F, 17.5F, 45.0F, 90.0F, -120.0F}) {
    const cv::RotatedRect plate({100.3F, 40.6F}, {70, 16}, angle);
    const cv::Point2d along(std::cos(angle * CV_PI / 180), std::sin(angle * CV_PI / 180));
    cv::Mat1b inside(kSize);
    for (auto pixel = inside.begin(); pixel != inside.end(); ++pixel) {
      const cv::Point2d offset = cv::Point2d(pixel.pos()) - cv::Point2d(plate.center);
      const double distance =
          std::hypot(std::max(0.0, std::abs(offset.dot(along)) - plate.size.width / 2),
                     std::max(0.0, std::abs(offset.cross(along)) - plate.size.height / 2));
      *pixel = distance < 0.45 ? 255 : 0;
    }
    expectCovers(maskOf(std::vector{plate}), inside);
  }
}

TEST(Shapes, WhatCouldLeaveSomethingVisibleIsRefused) {
  const auto refuses = [](cv::InputArray region) {
    return codeOf([&] { rectsOf(region); }) == cc::ERROR_BAD_ARGUMENT;
  };
  EXPECT_TRUE(refuses(std::vector<cv::Rect2f>{{1, 1, 9, 9}, {1, 1, NAN, 9}}));
  EXPECT_TRUE(refuses(std::vector<cv::Rect2f>{{1, 1, 9, 9}, {20, 20, -5, 9}}));
  EXPECT_TRUE(refuses(std::vector<cv::Point2f>{{1, 1}, {9, 9}, {1e20F, 4}}));
  EXPECT_TRUE(refuses(std::vector<cv::RotatedRect>()));
  EXPECT_TRUE(refuses(std::vector<std::vector<cv::Point>>()));
  EXPECT_TRUE(refuses(cv::Matx<float, 1, 5>(10, 10, 40, 40, 0.9)));  // A box and its score.
  EXPECT_TRUE(refuses(cv::Mat(cv::Mat::ones(kSize, CV_32FC1))));
}

class Faces : public testing::Test {
 protected:
  void SetUp() override {
    if (!cc::FaceFinder::isAvailable()) GTEST_SKIP() << "the build lacks protozero";
    setenv("CHAOSCRYPT_MODELS", "../shared/models", 0);
    if (!std::filesystem::exists(std::string(std::getenv("CHAOSCRYPT_MODELS")) +
                                 "/face_detection_yunet_2023mar.onnx"))
      GTEST_SKIP() << "CHAOSCRYPT_MODELS has no face model";
    finder = cc::FaceFinder::create();
  }

  const cv::Mat photo = cv::imread("test_data/astronaut.png");
  const cv::Rect face{185, 80, 80, 85};
  cv::Ptr<cc::FaceFinder> finder;
};

TEST_F(Faces, AreFoundInEveryKindOfMat) {
  std::vector<cv::Mat> kinds(4);
  kinds[0] = photo(cv::Rect(0, 0, 300, 250));
  cv::cvtColor(kinds[0], kinds[1], cv::COLOR_BGR2GRAY);
  kinds[0].convertTo(kinds[2], CV_16U, 16);
  kinds[0].convertTo(kinds[3], CV_32F, 1.0 / 255);
  for (const cv::Mat& kind : kinds) {
    std::vector<float> scores;
    const Rects found = finder->findWithScores(kind, scores);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0] & face, face);
    EXPECT_LT(found[0].area(), 5 * face.area());
    EXPECT_GT(scores.at(0), 0.8);
  }
}

TEST_F(Faces, DoNotDependOnEarlierSizesOrOtherThreads) {
  std::vector<cv::Mat> sizes;
  std::vector<Rects> alone;
  for (const int side : {40, 333, 96, 800}) {
    cv::resize(photo(cv::Rect(130, 20, 200, 200)), sizes.emplace_back(), {side, side}, 0, 0, cv::INTER_AREA);
    alone.push_back(cc::FaceFinder::create()->find(sizes.back()));
    EXPECT_FALSE(alone.back().empty()) << side;
  }
  const auto inOrder = [&](const std::vector<int>& order) {
    for (const int i : order) EXPECT_EQ(finder->find(sizes[i]), alone[i]) << i;
  };
  auto other = std::async(std::launch::async, inOrder, std::vector{3, 2, 1, 0});
  inOrder({0, 1, 2, 3});
  other.get();
}

TEST_F(Faces, ABatchGivesWhatEachImageDoes) {
  const std::vector<cv::Mat> images{photo, cv::Mat::zeros(40, 50, CV_16UC1),
                                    photo(cv::Rect(100, 20, 250, 200))};
  const std::vector<Rects> faces = finder->findBatch(images);
  EXPECT_EQ(faces, (std::vector{finder->find(images[0]), Rects(), finder->find(images[2])}));
  EXPECT_EQ(faces.at(2).size(), 1U);
  EXPECT_TRUE(finder->findBatch(std::vector<cv::Mat>()).empty());
}

TEST_F(Faces, AreTheSameInEveryKindOfYuvFrame) {
  using chaoscrypt::test::apart;
  using chaoscrypt::test::joined;
  cv::Mat i420;
  cv::cvtColor(photo(cv::Rect(0, 0, 322, 246)), i420, cv::COLOR_BGR2YUV_I420);
  const Rects wanted = finder->findYuv({cc::YUV_I420, i420});
  ASSERT_EQ(wanted.size(), 1U);
  EXPECT_EQ(wanted[0] & face, face);

  const std::vector<cv::Mat> planes = apart(cc::YUV_I420, i420).planes;
  cv::Mat padded, pairs, p010;
  cv::copyMakeBorder(i420, padded, 0, 0, 0, 7, cv::BORDER_CONSTANT);
  cv::merge(&planes[1], 2, pairs);
  const cv::Mat nv12 = joined({planes[0], pairs});
  nv12.convertTo(p010, CV_16U, 256, 192);
  const std::vector<cc::YuvFrame> frames{apart(cc::YUV_I420, i420),
                                         {cc::YUV_I420, padded.colRange(0, 322)},
                                         apart(cc::YUV_NV12, nv12),
                                         {cc::YUV_NV12, nv12},
                                         {cc::YUV_P010, p010}};
  EXPECT_EQ(finder->findBatch(frames), std::vector(frames.size(), wanted));

  cc::FaceParams nv21;
  nv21.vFirst = true;
  cv::merge(std::vector{planes[2], planes[1]}, pairs);
  EXPECT_EQ(finder->findYuv({cc::YUV_NV12, planes[0], pairs}, nv21), wanted);
}

TEST_F(Faces, BadCallsAreRefused) {
  EXPECT_EQ(codeOf([&] { finder->findYuv({cc::YUV_NV12, photo}); }), cc::ERROR_BAD_ARGUMENT);
  cc::FaceParams params;
  params.threshold = 40;
  EXPECT_EQ(codeOf([&] { finder->find(photo, params); }), cc::ERROR_BAD_ARGUMENT);
  EXPECT_EQ(codeOf([&] { finder->find(cv::Mat()); }), cc::ERROR_BAD_ARGUMENT);
  EXPECT_EQ(codeOf([] { cc::FaceFinder::create("README.md"); }), cc::ERROR_SYSTEM);
  for (const cv::Size& size : {cv::Size(1, 1), {1, 3000}, {3000, 2}})
    EXPECT_EQ(finder->find(cv::Mat(size, CV_8UC3, cv::Scalar::all(90))), Rects());
}

}  // namespace
