// Batches and YUV frames on the GPU, through the public calls.
#include "opencv/gpumat_fixture.hpp"
#include "opencv/yuv_frames.hpp"

namespace chaoscrypt::test {
namespace {

using GpuBatches = GpuMats;
using Boxes = std::vector<cv::Rect>;

TEST_F(GpuBatches, TheCpuOpensEachImageAndOneFailsAlone) {
  std::vector<cv::Mat> plain;
  std::vector<GpuMat> frames;
  std::vector<Boxes> faces;
  std::vector<cv::String> contexts;
  for (const int type : allTypes()) {
    frames.emplace_back(plain.emplace_back(noiseMat({40 + type, 50}, type)));
    faces.push_back({{type % 9, 1, 20, 20}, {3, 30, type % 2 * 9, 9}});
    contexts.push_back(std::to_string(type));
  }
  cv::cuda::Stream stream;
  std::vector<GpuMat> cipher;
  const auto job = encryptor->encryptBatchAsync(frames, cipher, stream, faces, contexts);
  const std::vector<cc::Envelope> envelopes = job->wait();
  EXPECT_TRUE(job->done());
  EXPECT_EQ(job->wait()[3].toBytes(), envelopes[3].toBytes());
  for (std::size_t i = 0; i < plain.size(); ++i) {
    cc::DecryptParams params;
    params.context = contexts[i];
    cv::Mat restored;
    decryptor->decryptDetached(onHost(cipher[i]), restored, envelopes[i], params);
    EXPECT_TRUE(sameMat(restored, plain[i]));
  }

  cv::Mat damaged = onHost(cipher[0]);
  damaged.at<uchar>(5, 5) ^= 1;
  cipher[0].upload(damaged);
  contexts[1] = "another";
  const auto reports = decryptor->decryptBatchAsync(cipher, cipher, envelopes, stream, contexts)->wait();
  EXPECT_TRUE(sameMat(onHost(cipher[0]), damaged));
  for (std::size_t i = 0; i < plain.size(); ++i) {
    EXPECT_EQ(reports[i].error, i < 2 ? cc::ERROR_DAMAGED : 0);
    EXPECT_EQ(bool{sameMat(onHost(cipher[i]), plain[i])}, i >= 2);
  }
  EXPECT_TRUE(encryptor->encryptBatchAsync(std::vector<GpuMat>(), cipher, stream)->wait().empty());
}

TEST_F(GpuBatches, TakesMasksOnTheGpuAndOnlyPageLockedMats) {
  std::vector<GpuMat> frames{GpuMat(photo), GpuMat(photo)};
  const std::vector<GpuMat> masks{GpuMat(), GpuMat(cv::Mat(cv::Mat::eye(photo.size(), CV_8U)))};
  cc::EncryptParams params;
  params.snap = false;
  const auto reports =
      decryptor->decryptBatch(frames, frames, encryptor->encryptBatch(frames, frames, masks, {}, params));
  EXPECT_EQ(reports[0].report.region.size(), 1U);
  EXPECT_EQ(reports[1].report.region.size(), 512U);
  EXPECT_TRUE(sameMat(onHost(frames[0]), photo) && sameMat(onHost(frames[1]), photo));

  params.viaGpu = true;
  std::vector<cv::Mat> images{photo.clone()};
  EXPECT_EQ(errorOf([&] { encryptor->encryptBatch(images, images, cv::noArray(), {}, params); }),
            cc::ERROR_BAD_ARGUMENT);
  const cuda::Memory pinned = cuda::allocatePinned(photo.total() * 3);
  images[0] = cv::Mat(photo.size(), CV_8UC3, pinned.get());
  photo.copyTo(images[0]);
  const auto envelopes = encryptor->encryptBatch(images, images, cv::noArray(), {}, params);
  EXPECT_EQ(decryptor->decryptBatch(images, images, envelopes)[0].error, 0);
  EXPECT_TRUE(sameMat(images[0], photo));
}

TEST_F(GpuBatches, YuvFramesCrossBetweenTheBackEnds) {
  const auto uploaded = [](cc::YuvFrame frame) {
    for (const cv::Mat& plane : std::exchange(frame.planes, {})) frame.gpuPlanes.emplace_back(plane);
    return frame;
  };
  const auto downloaded = [](const cc::YuvFrame& frame) {
    std::vector<cv::Mat> planes;
    planes.reserve(frame.gpuPlanes.size());
    for (const GpuMat& plane : frame.gpuPlanes) planes.push_back(onHost(plane));
    return joined(planes);
  };
  for (const cc::YuvLayout layout : kYuvLayouts) {
    const cv::Mat plain = joinedNoise(layout);
    const Boxes faces{{101, 35, 50, 61}, {300, 240, 99, 99}};
    std::vector<cc::YuvFrame> frames{uploaded(apart(layout, plain)), uploaded({layout, plain})};
    const auto envelopes =
        encryptor->encryptBatchAsync(frames, frames, nullptr, std::vector<Boxes>(2, faces))->wait();
    for (const int i : {0, 1}) {
      cc::YuvFrame restored;
      decryptor->decryptYuv({layout, downloaded(frames[i])}, restored, envelopes[i]);
      EXPECT_TRUE(sameMat(restored.planes[0], plain));
    }

    cc::YuvFrame cipher;
    cc::YuvFrame restored;
    const cc::Envelope envelope = encryptor->encryptYuv({layout, plain}, cipher, faces);
    decryptor->decryptYuv(uploaded(apart(layout, cipher.planes[0])), restored, envelope);
    EXPECT_TRUE(sameMat(downloaded(restored), plain));
  }
}

}  // namespace
}  // namespace chaoscrypt::test
