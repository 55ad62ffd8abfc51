#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <thread>

#include "session/outcome.hpp"

namespace chaoscrypt::stress {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// A thread that prepares one workload and then runs it, round after round.
class Worker {
 public:
  enum class Phase { Preparing, Ready, Running, Ended };
  using Prepare = std::function<std::unique_ptr<Workload>(Kind)>;

  Worker(Kind kind, Prepare prepare, bool injectFault);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Waits for the thread, unless it has stalled.
  ~Worker();

  void start();
  /// After the round in hand.
  void stop();
  /// A worker that has waited this long for its device ends, with a device error.
  void giveUpAfter(Seconds patience);

  Phase phase() const;
  WorkloadResult result() const;
  bool stalled() const { return stalled_; }

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
  std::thread thread_;
  bool stalled_ = false;
};

}  // namespace chaoscrypt::stress
