// The kernels of a batch on the GPU.
#include "cuda/batch_check.hpp"
#include "cuda/device_copy.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::test {
namespace {

class GpuBatch : public GpuTest, public testing::WithParamInterface<std::size_t> {
 protected:
  static void check(const std::vector<BatchCase>& cases) {
    const auto backend = cuda::Backend::create();
    checkBatch(cases, GetParam(), [&](const auto&... arguments) { return run(*backend, arguments...); });
  }

 private:
  static std::vector<Found> run(cuda::Backend& backend, cuda::Direction direction,
                                std::vector<cuda::Task> tasks, const std::vector<ImageView>& buffers) {
    std::vector<DeviceCopy> copies;
    copies.reserve(buffers.size());
    for (const ImageView& buffer : buffers) copies.emplace_back(buffer.data, buffer.info.width);
    const auto toDevice = [&](auto& frame) {
      for (int i = 0; i < frame.planes; ++i) {
        const auto buffer = std::find_if(buffers.begin(), buffers.end(), [&](const ImageView& each) {
          return overlap(each, frame.plane(i).rows(0, 1)) != Overlap::None;
        });
        frame.data[i] = copies[buffer - buffers.begin()].data() + (frame.data[i] - buffer->data);
      }
    };
    for (cuda::Task& task : tasks) {
      toDevice(task.from);
      toDevice(task.to);
    }

    const auto job = backend.run(direction, tasks, nullptr);
    std::vector<Found> found;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      Envelope envelope{{}, Bytes(tasks[i].envelope->tags.size()), {}};
      if (direction == cuda::Direction::Seal) job->finishSeal(envelope, i);
      found.push_back({envelope.tags, direction == cuda::Direction::Open &&
                                          refuses(ErrorCode::Damaged, [&] { job->finishOpen(i); })});
    }
    for (const DeviceCopy& copy : copies) copy.download();
    return found;
  }
};

constexpr std::size_t kSlices = 4;
INSTANTIATE_TEST_SUITE_P(Slice, GpuBatch, testing::Range<std::size_t>(0, kSlices));

TEST_P(GpuBatch, EachImageMatchesTheReferenceOrFailsAlone) {
  check(mixedCases(GetParam(), kSlices));
  check(GetParam() % 2 == 0 ? manyFaceCases() : yuvCases());
}

}  // namespace
}  // namespace chaoscrypt::test
