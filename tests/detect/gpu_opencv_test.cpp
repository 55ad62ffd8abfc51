// cv::chaoscrypt's FaceFinder on pixels in GPU memory. It wraps that memory, so any OpenCV will do.
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "chaoscrypt/cuda/free_memory.hpp"
#include "opencv/yuv_frames.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::test {
namespace {

using cv::cuda::GpuMat;
using Rects = std::vector<cv::Rect>;

/// scripts/gpu-test leaves these out, and says so, where the model is missing.
class GpuFinderWithTheModel : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (IsSkipped() || HasFailure()) return;
    if (!std::getenv("CHAOSCRYPT_MODELS")) GTEST_SKIP() << "CHAOSCRYPT_MODELS is not set";
    finder = cc::FaceFinder::create();
    stream = cuda::createStream();
  }

  /// Queues a copy, whose rows have gaps.
  GpuMat uploaded(const cv::Mat& image) {
    const ImageInfo bytes{image.cols * static_cast<int>(image.elemSize()), image.rows, {}};
    const std::size_t stride = bytes.rowBytes() + 24;
    std::uint8_t* const data = memory.emplace_back(cuda::allocateDevice(stride * image.rows)).get();
    cuda::copyAsync({bytes, image.data, image.step}, {bytes, data, stride}, stream.get());
    return {image.size(), image.type(), data, stride};
  }

  cc::YuvFrame uploaded(cc::YuvFrame frame) {
    for (const cv::Mat& plane : frame.planes) frame.gpuPlanes.push_back(uploaded(plane));
    frame.planes.clear();
    return frame;
  }

  static void expectAlike(const Rects& given, const Rects& wanted) {
    ASSERT_EQ(wanted.size(), 1U);
    ASSERT_EQ(given.size(), 1U);
    EXPECT_GT((given[0] & wanted[0]).area(), 0.9 * (given[0] | wanted[0]).area());
  }

  const cv::Mat photo = cv::imread("test_data/astronaut.png")(cv::Rect(0, 0, 322, 246));
  cv::Ptr<cc::FaceFinder> finder;
  cuda::OwnedStream stream{nullptr, nullptr};
  std::vector<cuda::Memory> memory;
};

TEST_F(GpuFinderWithTheModel, GpuMatsGiveTheFacesOfTheirMats) {
  std::vector<cv::Mat> images{photo, photo.colRange(60, 322), {}, {}, {}};
  cv::cvtColor(photo, images[2], cv::COLOR_BGR2GRAY);
  cv::cvtColor(photo, images[3], cv::COLOR_BGR2BGRA);
  photo.convertTo(images[4], CV_32F);
  std::vector<GpuMat> resident(images.size());
  for (std::size_t i = 0; i < images.size(); ++i) resident[i] = uploaded(images[i]);
  const std::vector<Rects> faces = finder->findBatch(resident, {}, stream.get());
  for (std::size_t i = 0; i < images.size(); ++i) {
    SCOPED_TRACE(i);
    expectAlike(faces.at(i), finder->find(images[i]));
    expectAlike(finder->find(resident[i], {}, stream.get()), faces[i]);
  }
  EXPECT_EQ(finder->find(resident[0]), faces[0]);
}

TEST_F(GpuFinderWithTheModel, FramesGiveTheSameFacesJoinedOrInPlanes) {
  cv::Mat i420;
  cv::cvtColor(photo, i420, cv::COLOR_BGR2YUV_I420);
  const cc::YuvFrame planes = apart(cc::YUV_I420, i420);
  cv::Mat pairs;
  cv::merge(&planes.planes[1], 2, pairs);
  const cv::Mat nv12 = joined({planes.planes[0], pairs});
  const std::vector<cc::YuvFrame> frames{uploaded(planes), uploaded({cc::YUV_I420, i420}),
                                         uploaded({cc::YUV_NV12, nv12}),
                                         uploaded({cc::YUV_NV12, planes.planes[0], pairs})};
  const Rects wanted = finder->findYuv(frames[0], {}, stream.get());
  expectAlike(wanted, finder->findYuv(planes));
  EXPECT_EQ(finder->findBatch(frames, {}, stream.get()), std::vector(4, wanted));
}

TEST_F(GpuFinderWithTheModel, UnsanitizedItKeepsMemoryUntilThatIsReleased) {
  const GpuMat image = uploaded(photo);
  const Rects faces = finder->find(image, {}, stream.get());
  const std::size_t kept = cuda::freeDeviceBytes();
  finder->releaseGpuMemory();
  EXPECT_GT(cuda::freeDeviceBytes(), kept + (std::size_t{32} << 20));
  EXPECT_EQ(finder->find(image, {}, stream.get()), faces);
}

}  // namespace
}  // namespace chaoscrypt::test
