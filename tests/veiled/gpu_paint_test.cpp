#include "opencv/gpu_fixture.hpp"

namespace chaoscrypt::test {
namespace {

using GpuPaint = GpuTest;

TEST_F(GpuPaint, GivesTheCpusPixels) {
  const std::vector<cv::Rect> boxes{
      {-5, -5, 40, 30}, {60, 20, 150, 90}, {100, 100, 9, 200}, {290, 3, 1, 1}, {150, 60, 70, 90}};
  const cv::Mat specks = noiseMat({301, 203}, CV_8UC1) > 200;
  const cuda::OwnedStream stream = cuda::createStream();
  for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4, CV_16UC2, CV_16UC3}) {
    const cv::Mat plain = noiseMat(specks.size(), type);
    for (const cv::_InputArray& region :
         {cv::_InputArray(boxes), cv::_InputArray(specks), cv::_InputArray()}) {
      cc::PaintParams params;
      params.colour = {10, 20, 30};
      params.snap = type == CV_8UC3;
      for (const int style :
           {cc::PAINT_SMOOTH, cc::PAINT_SOLID, cc::PAINT_NOISE, cc::PAINT_FROSTED, cc::PAINT_TINTED}) {
        params.style = style;
        cv::Mat wanted;
        cc::paint(plain, wanted, region, params);
        GpuMat source(plain);
        GpuMat result;
        cc::paint(source, result, region, params);
        EXPECT_TRUE(sameMat(onHost(result), wanted));
        cc::paintAsync(source, stream.get(), region, params);
        cuda::synchronize(stream.get());
        EXPECT_TRUE(sameMat(onHost(source), wanted));
      }
    }
  }
}

}  // namespace
}  // namespace chaoscrypt::test
