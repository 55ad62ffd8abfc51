#include "session/worker.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>

#include "chaoscrypt/error.hpp"

namespace chaoscrypt::stress {
namespace {

/// Long enough to hide the gap between two rounds, and short enough to stop at once.
constexpr Seconds kRoundTime{0.1};

int nextTurns(int turns, Seconds took) {
  constexpr double kMostTurns = 1 << 16;
  return static_cast<int>(std::clamp(turns * std::min(kRoundTime / took, 4.0), 1.0, kMostTurns));
}

}  // namespace

/// A stalled thread outlives its Worker.
struct Worker::Shared {
  std::mutex mutex;
  std::condition_variable changed;
  Phase phase = Phase::Preparing;
  bool stopping = false;
  Clock::time_point lastSign = Clock::now();
  WorkloadResult result;

  template <class Change>
  void update(const Change& change) {
    const std::lock_guard<std::mutex> lock(mutex);
    if (phase == Phase::Ended) return;
    change();
    changed.notify_all();
  }

  bool mayRun() {
    std::unique_lock<std::mutex> lock(mutex);
    changed.wait(lock, [this] { return stopping || phase != Phase::Ready; });
    lastSign = Clock::now();
    return !stopping;
  }

  void runRounds(Workload& workload, bool injectFault) {
    update([&] {
      result.coverage = workload.coverage();
      phase = Phase::Ready;
    });
    for (int turns = 1; mayRun(); injectFault = false) {
      const Clock::time_point start = Clock::now();
      const Round round = workload.run(turns, injectFault);
      turns = nextTurns(turns, Clock::now() - start);
      update([&] {
        result.frames += round.frames;
        result.wrong += round.wrong;
        result.coverage = workload.coverage();
      });
    }
  }

  void work(Kind kind, const Prepare& prepare, bool injectFault) {
    // It outlives the handlers, so that an error is known before the clean-up, which can hang.
    std::unique_ptr<Workload> workload;
    try {
      workload = prepare(kind);
      runRounds(*workload, injectFault);
    } catch (const Untestable& error) {
      update([&] { result.obstacle = error.what(); });
    } catch (const std::bad_alloc&) {
      update([&] { result.obstacle = "the host is out of memory."; });
    } catch (const Error& error) {
      update(
          [&] { (error.code() == ErrorCode::NoGpu ? result.obstacle : result.deviceError) = error.what(); });
    } catch (const std::exception& error) {
      update([&] { result.deviceError = error.what(); });
    }
    workload.reset();
    update([this] { phase = Phase::Ended; });
  }
};

Worker::Worker(Kind kind, Prepare prepare, bool injectFault) : shared_(std::make_shared<Shared>()) {
  shared_->result.kind = kind;
  thread_ = std::thread(&Shared::work, shared_, kind, std::move(prepare), injectFault);
}

Worker::~Worker() {
  stop();
  if (stalled_) {
    thread_.detach();
  } else {
    thread_.join();
  }
}

void Worker::start() {
  shared_->update([this] {
    shared_->phase = Phase::Running;
    shared_->lastSign = Clock::now();
  });
}

void Worker::stop() {
  shared_->update([this] { shared_->stopping = true; });
}

void Worker::giveUpAfter(Seconds patience) {
  shared_->update([&] {
    const bool waitsForStart = shared_->phase == Phase::Ready && !shared_->stopping;
    if (waitsForStart) shared_->lastSign = Clock::now();
    if (Clock::now() - shared_->lastSign < patience) return;
    std::string& error = shared_->result.deviceError;
    if (error.empty())
      error = "the device gave no answer for " + std::to_string(std::lround(patience.count())) + " s.";
    stalled_ = shared_->stopping = true;
    shared_->phase = Phase::Ended;
  });
}

Worker::Phase Worker::phase() const {
  const std::lock_guard<std::mutex> lock(shared_->mutex);
  return shared_->phase;
}

WorkloadResult Worker::result() const {
  const std::lock_guard<std::mutex> lock(shared_->mutex);
  return shared_->result;
}

}  // namespace chaoscrypt::stress
