#include "chaoscrypt/cuda/backend.hpp"

#include <map>

#include "chaoscrypt/batch.hpp"
#include "cipher/submission.hpp"

namespace chaoscrypt::cuda {
namespace {

/// Checks the images of a call. A bad address in a kernel would end every later CUDA call of the process.
class ImageCheck {
 public:
  explicit ImageCheck(int device) : device_(device) {}

  void add(const Task& task) {
    const ImageInfo& wanted = task.plan != nullptr ? task.plan->image : task.from.info;
    for (const ImageInfo& given : {task.from.info, task.to.info}) {
      if (given.width != wanted.width || given.height != wanted.height ||
          given.rowBytes() != wanted.rowBytes())
        throw Error(ErrorCode::BadArgument,
                    "the image is " + given.name() + ", and must be " + wanted.name() + ".");
    }
    requireReachable(task.from, sourcePage_);
    const Overlap shared = overlapOfFrames(task.from, task.to);
    if (shared == Overlap::Partial)
      throw Error(ErrorCode::BadArgument,
                  "on the GPU, the two images must be the same memory or share none.");
    if (shared == Overlap::None) requireReachable(task.to, resultPage_);
  }

  bool anyOnHost() const { return anyOnHost_; }

 private:
  /// A device's addresses come in pages of 2 MiB. Small images lie many to a page, and one question does for
  /// all.
  void requireReachable(const ConstFrameView& image, std::uintptr_t& devicePage) {
    for (int i = 0; i < image.planes; ++i) {
      validate(image.plane(i));
      const std::uintptr_t page = reinterpret_cast<std::uintptr_t>(image.data[i]) >> 21;
      if (page == devicePage) continue;
      cudaPointerAttributes memory{};
      check(cudaPointerGetAttributes(&memory, image.data[i]), "looking up an address");
      if (memory.devicePointer != image.data[i] ||
          (memory.type == cudaMemoryTypeDevice && memory.device != device_)) {
        throw Error(ErrorCode::BadArgument, "the image is not in the memory of the current GPU, number " +
                                                std::to_string(device_) + ", nor in page-locked memory.");
      }
      if (memory.type == cudaMemoryTypeDevice) devicePage = page;
      anyOnHost_ = anyOnHost_ || memory.type == cudaMemoryTypeHost;
    }
  }

  int device_;
  bool anyOnHost_ = false;
  std::uintptr_t sourcePage_ = UINTPTR_MAX;
  std::uintptr_t resultPage_ = UINTPTR_MAX;
};

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const Tuning& tuning) : tuning_(tuning) {}

  std::unique_ptr<Job> run(Direction direction, const std::vector<Task>& tasks, Stream stream) override {
    requireNoCapture(stream);
    const int device = currentDevice();
    ImageCheck images(device);
    for (std::size_t i = 0; i < tasks.size(); ++i) forImage(i, tasks.size(), [&] { images.add(tasks[i]); });
    const std::shared_ptr<DeviceState> state = stateOf(device);
    auto submission = std::make_unique<Submission>(state, tasks, stream);
    submission->queue(direction, tasks, {state->limits(), tuning_, images.anyOnHost()});
    return submission;
  }

 private:
  std::shared_ptr<DeviceState> stateOf(int device) {
    const std::lock_guard<std::mutex> lock(mutex_);
    std::shared_ptr<DeviceState>& state = devices_[device];
    if (state) return state;
    requireDevice();
    return state = std::make_shared<DeviceState>(device);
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
