// When a run starts its GPU, and when it gives it up.
#include "job/picture/picture_gpu.hpp"

#include <gtest/gtest.h>

#include "cuda/made_jpeg.hpp"

namespace chaoscrypt::test {
namespace {

using detect::Device;

/// Its GPU is lost at the first picture.
class FailingCodec : public imageio::DeviceCodec {
  std::unique_ptr<imageio::DevicePicture> decode(const imageio::PlainJpeg& /*jpeg*/,
                                                 int /*orientation*/) const override {
    throw Error(ErrorCode::GpuFailure, "lost.");
  }
  void releaseMemory() const override {}
};

class PictureGpuTest : public testing::Test {
 protected:
  enum class Machine { NoGpu, Failing };

  /// Reads two pictures, in a run of so many. Returns how many of the two the CPU has read.
  int run(Device device, std::size_t pictures, Machine machine) {
    detect::FindSettings settings;
    settings.device = device;
    settings.gpuFailed = [this](const Error&) { ++told_; };
    job::PictureGpu gpu(settings, {pictures, true, 16}, [&]() -> std::unique_ptr<imageio::DeviceCodec> {
      ++starts_;
      if (machine == Machine::NoGpu) throw Error(ErrorCode::NoGpu, "no GPU.");
      return std::make_unique<FailingCodec>();
    });
    const InputFile file = fileOf(jpegOf(photoOf(640, 480).view()));
    int onCpu = 0;
    for (int i = 0; i < 2; ++i) {
      gpu.attempt([&](const imageio::CodecFor& codecFor) {
        onCpu += codecFor && imageio::readOnDevice(file, {}, codecFor) ? 0 : 1;
      });
    }
    return onCpu;
  }

  static constexpr std::size_t kMany = 100000;
  int starts_ = 0;
  int told_ = 0;
};

TEST_F(PictureGpuTest, IsNotStartedForLittleWorkOrAgainstTheUsersWish) {
  EXPECT_EQ(run(Device::Auto, 20, Machine::Failing), 2);
  EXPECT_EQ(run(Device::Cpu, kMany, Machine::Failing), 2);
  EXPECT_EQ(starts_, 0);
}

TEST_F(PictureGpuTest, AutoSaysNothingOnAMachineWithoutOne) {
  EXPECT_EQ(run(Device::Auto, kMany, Machine::NoGpu), 2);
  EXPECT_EQ(std::pair(starts_, told_), std::pair(1, 0));
}

TEST_F(PictureGpuTest, AutoGoesOnAfterAFailureAndSaysSoOnce) {
  EXPECT_EQ(run(Device::Auto, kMany, Machine::Failing), 2);
  EXPECT_EQ(std::pair(starts_, told_), std::pair(1, 1));
}

TEST_F(PictureGpuTest, CudaFailsWithTheGpu) {
  EXPECT_THROW(run(Device::Cuda, 1, Machine::NoGpu), Error);
  EXPECT_THROW(run(Device::Cuda, 1, Machine::Failing), Error);
  EXPECT_EQ(told_, 0);
}

}  // namespace
}  // namespace chaoscrypt::test
