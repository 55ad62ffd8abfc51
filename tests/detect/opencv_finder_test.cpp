// cv::chaoscrypt's Finder.
#include <gtest/gtest.h>

#include <opencv2/chaoscrypt.hpp>
#include <opencv2/imgproc.hpp>

namespace {

namespace cc = cv::chaoscrypt;

TEST(Finder, AddsUpItsFindersAndLabelsTheirRects) {
  cc::Sought sought;
  sought.anyText = true;
  sought.textKinds = {"cards"};
  cv::Ptr<cc::Finder> finder;
  try {
    finder = cc::Finder::create(sought);
  } catch (const cv::Exception& error) {
    ASSERT_EQ(cc::errorCode(error), cc::ERROR_SYSTEM);
    GTEST_SKIP() << error.err;
  }
  cv::Mat picture(200, 500, CV_8UC3, cv::Scalar::all(255));
  cv::putText(picture, "4012 8888 8888 1881", {20, 100}, cv::FONT_HERSHEY_DUPLEX, 0.8, {0, 0, 0}, 1,
              cv::LINE_AA);
  cv::Mat gray;
  cv::extractChannel(picture, gray, 0);
  std::vector<cv::Point> dark;
  cv::findNonZero(gray < 128, dark);
  cv::Rect ink;
  for (const cv::Point& point : dark) ink |= cv::Rect(point, cv::Size(1, 1));

  std::vector<cv::String> labels;
  std::vector<float> scores;
  const std::vector<cv::Rect> rects = finder->findWithLabels(picture, labels, scores);
  ASSERT_EQ(labels, (std::vector<cv::String>{"lettering", "card number"}));
  EXPECT_EQ(finder->labels(), labels);
  for (const cv::Rect& rect : rects) EXPECT_EQ(rect & ink, ink);

  cc::FindParams params;
  params.margin = 4;
  for (const cv::Rect& rect : finder->find(gray, params)) EXPECT_EQ(rect.width, picture.cols);
  params.threshold = 2;
  EXPECT_THROW(finder->find(picture, params), cv::Exception);
}

TEST(Finder, NeedsSomethingToLookFor) {
  EXPECT_THROW(cc::Finder::create(cc::Sought()), cv::Exception);
}

}  // namespace
