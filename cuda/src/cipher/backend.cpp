#include "chaoscrypt/cuda/backend.hpp"

#include <map>

#include "chaoscrypt/error.hpp"
#include "cipher/frame.hpp"

namespace chaoscrypt::cuda {
namespace {

/// A bad address in a kernel would end every later CUDA call of the process.
cudaMemoryType requireReachable(ConstImageView image, const Plan& plan, int device) {
  validate(image);
  if (image.info.rowBytes() != plan.image.rowBytes() || image.info.height != plan.image.height) {
    throw Error(ErrorCode::BadArgument,
                "the image is " + image.info.name() + ", and must be " + plan.image.name() + ".");
  }
  cudaPointerAttributes memory{};
  check(cudaPointerGetAttributes(&memory, image.data), "looking up an address");
  if (memory.devicePointer != image.data ||
      (memory.type == cudaMemoryTypeDevice && memory.device != device)) {
    throw Error(ErrorCode::BadArgument,
                "the image is not in the memory of the current GPU, number " + std::to_string(device) + ".");
  }
  return memory.type;
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const Tuning& tuning) : tuning_(tuning) {}

  std::unique_ptr<Job> seal(const Plan& plan, ConstImageView source, ImageView cipher,
                            Stream stream) override {
    std::unique_ptr<Frame> frame = start(plan, source, cipher, stream);
    frame->queueSeal(plan, source, cipher);
    return frame;
  }

  std::unique_ptr<Job> open(const Plan& plan, const Envelope& envelope, ConstImageView cipher,
                            ImageView restored, Stream stream) override {
    std::unique_ptr<Frame> frame = start(plan, cipher, restored, stream);
    frame->queueOpen(plan, envelope, cipher, restored);
    return frame;
  }

 private:
  std::unique_ptr<Frame> start(const Plan& plan, ConstImageView from, ConstImageView to, Stream stream) {
    requireNoCapture(stream);
    const int device = currentDevice();
    const bool fromHost = requireReachable(from, plan, device) == cudaMemoryTypeHost;
    const bool toHost = requireReachable(to, plan, device) == cudaMemoryTypeHost;
    if (overlap(from, to) == Overlap::Partial) {
      throw Error(ErrorCode::BadArgument,
                  "on the GPU, the two images must be the same memory or share none.");
    }
    return std::make_unique<Frame>(stateOf(device), plan, tuning_, fromHost || toHost, stream);
  }

  std::shared_ptr<DeviceState> stateOf(int device) {
    const std::lock_guard<std::mutex> lock(mutex_);
    std::shared_ptr<DeviceState>& state = devices_[device];
    if (!state) state = std::make_shared<DeviceState>(device);
    return state;
  }

  Tuning tuning_;
  std::mutex mutex_;
  std::map<int, std::shared_ptr<DeviceState>> devices_;
};

}  // namespace

void requireNoCapture(Stream stream) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  check(cudaStreamIsCapturing(stream, &capture), "looking at the stream");
  if (capture != cudaStreamCaptureStatusNone) {
    throw Error(
        ErrorCode::BadArgument,
        "the stream is capturing a CUDA graph. A replay would use the nonce again, and give pixels away.");
  }
}

std::shared_ptr<Backend> Backend::create(const Tuning& tuning) {
  if (tuning.bandBlock) {
    const std::uint64_t threads = std::uint64_t{tuning.bandBlock->x} * tuning.bandBlock->y;
    if (threads < 32 || threads > 256 || (threads & (threads - 1)) != 0) {
      throw Error(ErrorCode::BadArgument, "a band's block must have 32, 64, 128 or 256 threads.");
    }
  }
  requireDevice();
  return std::make_shared<CudaBackend>(tuning);
}

}  // namespace chaoscrypt::cuda
