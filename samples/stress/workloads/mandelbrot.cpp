#include <utility>
#include <vector>

#include "mandelbrot/cpu_escape.hpp"
#include "mandelbrot/tour.hpp"
#include "workloads/workload.hpp"

namespace chaoscrypt::stress {
namespace {

using mandelbrot::Escape;
using mandelbrot::Precision;

/// Small, since the scalar loop works each picture out. A GPU is filled with copies.
constexpr int kWidth = 192;
constexpr int kHeight = 108;
constexpr std::size_t kSamples = kWidth * kHeight;
static_assert(sizeof(Escape) == sizeof(Word));

struct Picture {
  mandelbrot::Frame frame;
  std::vector<Escape> answer;
};

/// The way in to the tour's first stop, in each precision. Orbits there are long and chaotic, so a wrong bit
/// grows until it shows.
std::vector<Picture> paintTour() {
  std::vector<Picture> pictures;
  for (const auto& [precision, deepest] :
       {std::pair(Precision::Float, 1e5), std::pair(Precision::Double, 1e12)}) {
    const mandelbrot::Tour tour({{"0", "0"}, 1, kWidth, kHeight, 1, 1, precision},
                                {{mandelbrot::builtInStops()[0]}, 10, deepest, {}});
    for (std::int64_t i = 1; i <= tour.length() / 2; ++i) {
      Picture picture{mandelbrot::Framer().frameOf(tour.viewAt(i)), std::vector<Escape>(kSamples)};
      escapeOnCpu(picture.frame, picture.answer.data(), mandelbrot::availableThreads(),
                  mandelbrot::Loop::Scalar);
      pictures.push_back(std::move(picture));
    }
  }
  return pictures;
}

class MandelbrotWorkload final : public Workload {
 public:
  explicit MandelbrotWorkload(std::unique_ptr<Queue> queue)
      : queue_(std::move(queue)),
        samples_(static_cast<Escape*>(queue_->allocate(sizeof(Escape) * kSamples * queue_->breadth()))) {
    static const std::vector<Picture> kPictures = paintTour();
    for (const Picture& picture : kPictures) {
      jobs_.push_back({picture.frame, queue_->upload(picture.answer.data(), sizeof(Escape) * kSamples)});
    }
  }

  Round run(int turns, bool injectFault) override {
    const int copies = queue_->breadth();
    for (int turn = 0; turn < turns; ++turn) {
      for (const Job& job : jobs_) {
        queue_->escape(job.frame, samples_, copies);
        // The last bit of a norm: the least that can be wrong.
        if (std::exchange(injectFault, false)) queue_->flipBit(samples_ + kSamples / 3, 32);
        queue_->compare(samples_, job.answer, kSamples, copies);
      }
    }
    const std::uint64_t frames = jobs_.size() * turns * copies;
    return {frames, queue_->finish().wrongOf(frames * kSamples)};
  }

 private:
  struct Job {
    mandelbrot::Frame frame;
    const void* answer;
  };

  std::unique_ptr<Queue> queue_;
  Escape* samples_;
  std::vector<Job> jobs_;
};

}  // namespace

std::unique_ptr<Workload> mandelbrotWorkload(std::unique_ptr<Queue> queue) {
  return std::make_unique<MandelbrotWorkload>(std::move(queue));
}

}  // namespace chaoscrypt::stress
