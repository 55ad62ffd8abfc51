#include "job/picture/picture_gpu.hpp"

#include <cmath>

namespace chaoscrypt::job {
namespace {

/// What CUDA and nvJPEG take to start and to end.
constexpr double kStartSeconds = 0.7;
/// What one processor takes for a pixel.
constexpr double kJpegSeconds = 20e-9;
constexpr double kSearchSeconds = 60e-9;

}  // namespace

void PictureGpu::attempt(const std::function<void(const imageio::CodecFor&)>& work) {
  const bool insists = device_ == detect::Device::Cuda;
  if (insists) start();
  if (device_ == detect::Device::Cpu || givenUp_) return work({});
  try {
    return work(
        [this](int width, int height) { return started_ || pays(width, height) ? start() : nullptr; });
  } catch (const Error& error) {
    if (insists || (error.code() != ErrorCode::NoGpu && error.code() != ErrorCode::GpuFailure)) throw;
    if (!givenUp_.exchange(true) && error.code() != ErrorCode::NoGpu && failed_) failed_(error);
  }
  releaseMemory();
  work({});
}

void PictureGpu::releaseMemory() {
  if (started_) codec_->releaseMemory();
}

/// It takes the other pictures to be of this one's size. Threads share a search, but not a JPEG.
bool PictureGpu::pays(int width, int height) const {
  const double share = static_cast<double>(workload_.pictures) / workload_.processors;
  const double seconds = kJpegSeconds * std::ceil(share) + (workload_.searches ? kSearchSeconds * share : 0);
  return seconds * width * height > kStartSeconds;
}

/// The other threads wait, since the GPU then does in a moment what they could have done meanwhile.
const imageio::DeviceCodec* PictureGpu::start() {
  const std::lock_guard lock(starting_);
  if (!started_ && !givenUp_) {
    codec_ = open_();
    started_ = true;
  }
  return codec_.get();
}

}  // namespace chaoscrypt::job
