#include "job/picture/open_gpu.hpp"

#include "chaoscrypt/cpu.hpp"
#include "detect/modules.hpp"

namespace chaoscrypt::job {
namespace {

constexpr detect::Module kCuda{"cuda", "chaoscryptOpenCudaJpeg", "use a GPU", "CUDA"};

std::unique_ptr<imageio::DeviceCodec> openCodec() {
  if (!kCuda.isBuilt())
    throw Error(ErrorCode::NoGpu, "this build cannot use a GPU: it was made without CUDA.");
  decltype(imageio::chaoscryptOpenCudaJpeg)* open = nullptr;
  try {
    open = kCuda.load<decltype(imageio::chaoscryptOpenCudaJpeg)>();
  } catch (const Error& error) {
    throw Error(ErrorCode::GpuFailure, error.what());
  }
  std::unique_ptr<imageio::DeviceCodec> codec;
  open(codec);
  return codec;
}

}  // namespace

std::shared_ptr<PictureGpu> openGpuFor(const Search& search, std::size_t pictures) {
  for (const std::unique_ptr<detect::Finder>& finder : search.finders) {
    if (!finder->takesDevicePixels()) return nullptr;
  }
  return std::make_shared<PictureGpu>(
      search.settings, PictureGpu::Workload{pictures, !search.finders.empty(), processorCount()}, openCodec);
}

}  // namespace chaoscrypt::job
