// Scenes, and the search for faces in them.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "detect/finder.hpp"

namespace chaoscrypt::detect {
namespace {

ConstImageView viewOf(const cv::Mat& image) {
  return {{image.cols, image.rows, {Sample::U8, Layout::Bgr}}, image.data, image.step};
}

cv::Mat bgrOf(const YuvView& frame) {
  Image converted;
  pictureOf(frame, converted);
  return cv::Mat(frame.height, frame.width, CV_8UC3, converted.view().data).clone();
}

TEST(Scenes, AFrameHasTheColoursThatOpenCvGivesIt) {
  cv::Mat nv12(90, 100, CV_8U);
  cv::randu(nv12, 16, 256);
  cv::Mat wanted;
  cv::cvtColor(nv12, wanted, cv::COLOR_YUV2BGR_NV12);
  for (const cv::Size& size : {cv::Size(100, 60), {99, 59}, {1, 1}}) {
    const YuvView frame{Yuv::Nv12,  size.width,      size.height, {nv12.data, nv12.ptr(60)},
                        {100, 100}, YuvMatrix::Bt601};
    EXPECT_LE(cv::norm(bgrOf(frame), wanted({{}, size}), cv::NORM_INF), 1) << size;
  }
}

TEST(Scenes, TheMatrixAndTheRangeAreHeeded) {
  // What FFmpeg's scale filter makes of this colour.
  const cv::Vec3d colour(50, 120, 200);
  const auto expectColour = [&](YuvMatrix matrix, bool fullRange, std::array<std::uint8_t, 3> yuv) {
    const YuvView frame{Yuv::I420, 1, 1, {yuv.data(), &yuv[1], &yuv[2]}, {1, 1, 1}, matrix, fullRange};
    EXPECT_LE(cv::norm(cv::Vec3d(bgrOf(frame).at<cv::Vec3b>(0)), colour, cv::NORM_INF), 1);
  };
  expectColour(YuvMatrix::Bt601, false, {133, 85, 168});
  expectColour(YuvMatrix::Bt601, true, {136, 79, 174});
  expectColour(YuvMatrix::Bt709, false, {129, 89, 166});
  expectColour(YuvMatrix::Bt709, true, {132, 84, 171});
  expectColour(YuvMatrix::Bt2020, false, {134, 87, 166});
  expectColour(YuvMatrix::Bt2020, true, {137, 82, 171});
}

TEST(Scenes, WhatCannotBeReadIsRefused) {
  const std::array<std::uint8_t, 64> bytes{};
  const auto refuses = [](const Scene& scene) {
    try {
      Image converted;
      pictureOf(scene, converted);
    } catch (const Error& error) {
      return error.code() == ErrorCode::BadArgument;
    }
    return false;
  };
  Scene good = YuvView{Yuv::Nv12, 3, 4, {bytes.data(), bytes.data()}, {3, 4}};
  EXPECT_FALSE(refuses(good));
  EXPECT_TRUE(refuses(YuvView{Yuv::Nv12, 3, 4, {bytes.data(), bytes.data()}, {3, 3}}));
  EXPECT_TRUE(refuses(YuvView{Yuv::I420, 3, 4, {bytes.data(), bytes.data()}, {3, 2, 2}}));
  EXPECT_TRUE(refuses(YuvView{}));
  good.onDevice = true;
  EXPECT_TRUE(refuses(good));
}

class FaceSearch : public testing::Test {
 protected:
  void SetUp() override {
    if (!canFindFaces()) GTEST_SKIP() << "the build lacks protozero";
    const char* const folder = std::getenv("CHAOSCRYPT_MODELS");
    const std::string model =
        std::string(folder ? folder : "../shared/models") + "/face_detection_yunet_2023mar.onnx";
    if (!std::filesystem::exists(model)) GTEST_SKIP() << "CHAOSCRYPT_MODELS has no face model";
    finder = openFaceFinder(model);
  }

  const cv::Mat photo = cv::imread("test_data/astronaut.png");
  std::unique_ptr<Finder> finder;
};

TEST_F(FaceSearch, AnExpectedFaceIsFoundAtAScaleThatMissesIt) {
  cv::Mat small;
  cv::resize(photo, small, {64, 64}, 0, 0, cv::INTER_AREA);
  cv::Mat street(360, 640, CV_8UC3, cv::Scalar::all(120));
  small.copyTo(street(cv::Rect(300, 100, 64, 64)));
  const Rect face{322, 108, 12, 14};
  std::vector<Scene> scenes(4, viewOf(street));
  for (int i = 0; i < 4; ++i) scenes[i].maxScale = i < 2 ? 0.25 : 0;
  scenes[1].expected = scenes[2].expected = {{face.x + 12, face.y - 5, 12, 14}, {-50, 0, 9, 9}, {}};
  scenes[3].expected = {{face.x + 40, face.y, 12, 14}};
  const auto faces = finder->findInEach(scenes, {});
  for (int i = 0; i < 4; ++i) {
    const auto isFace = [&](const Box& box) { return overlapOf(box.rect, face) > 0.5; };
    EXPECT_EQ(std::count_if(faces[i].begin(), faces[i].end(), isFace), i == 1 || i == 2 ? 1 : 0) << i;
  }
}

TEST_F(FaceSearch, ProgressRisesInSmallStepsAndCanEndTheSearch) {
  std::vector<double> shares{0};
  FindSettings settings;
  settings.progress = [&](double share) { shares.push_back(share); };
  finder->find(viewOf(photo), settings);
  for (std::size_t i = 1; i < shares.size(); ++i) {
    EXPECT_GE(shares[i], shares[i - 1] - 1e-9);
    EXPECT_LT(shares[i], shares[i - 1] + 0.1);
  }
  EXPECT_GT(shares.back(), 0.95);
  settings.progress = [](double) { throw std::range_error("cancelled"); };
  EXPECT_THROW(finder->find(viewOf(photo), settings), std::range_error);
}

TEST_F(FaceSearch, ASmallFaceGetsMoreMarginUnlessOneIsGiven) {
  cv::Mat small;
  cv::resize(photo, small, {128, 128}, 0, 0, cv::INTER_AREA);
  FindSettings settings;
  EXPECT_EQ(finder->find(viewOf(photo), settings).at(0).margin, 0.15);
  EXPECT_NEAR(finder->find(viewOf(small), settings).at(0).margin, 0.24, 0.015);
  settings.margin = 0.05;
  EXPECT_EQ(finder->find(viewOf(small), settings).at(0).margin, 0.05);
}

}  // namespace
}  // namespace chaoscrypt::detect
