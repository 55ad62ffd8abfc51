// When a run veils its JPEG files on a GPU, and what happens if that fails.
#pragma once

#include <atomic>
#include <mutex>

#include "detect/finder.hpp"
#include "imageio/image_reader.hpp"

namespace chaoscrypt::job {

/// Any number of threads may use one at a time.
class PictureGpu {
 public:
  /// Throws NoGpu or GpuFailure.
  using Open = std::function<std::unique_ptr<imageio::DeviceCodec>()>;

  /// What the run has to do.
  struct Workload {
    std::size_t pictures = 1;
    bool searches = false;
    int processors = 1;
  };

  /// Of the settings, it heeds `device` and `gpuFailed`. The GPU is not started before a picture needs it.
  PictureGpu(const detect::FindSettings& settings, const Workload& workload, Open open)
      : device_(settings.device), failed_(settings.gpuFailed), workload_(workload), open_(std::move(open)) {}

  /// Calls `work`, which reads a picture with that function. If the GPU fails and was not insisted on, it is
  /// given up, and `work` is called again with an empty function.
  void attempt(const std::function<void(const imageio::CodecFor&)>& work);

  /// Frees the GPU memory that is kept for the next pictures.
  void releaseMemory();

 private:
  bool pays(int width, int height) const;
  const imageio::DeviceCodec* start();

  detect::Device device_;
  std::function<void(const Error&)> failed_;
  Workload workload_;
  Open open_;
  std::mutex starting_;
  std::unique_ptr<imageio::DeviceCodec> codec_;
  std::atomic<bool> started_{false};
  std::atomic<bool> givenUp_{false};
};

}  // namespace chaoscrypt::job
