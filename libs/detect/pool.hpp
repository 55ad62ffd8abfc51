// Keeps engines that are slow to start and serve one thread at a time.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace chaoscrypt::detect {

template <class Engine>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<Engine>()> make) : make_(std::move(make)) {}

  /// Calls `work` with an engine that no other thread has. One that has thrown is not used again.
  template <class Work>
  auto with(Work&& work) const {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) idle_.push_back(make_());
    std::unique_ptr<Engine> engine = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    auto result = work(*engine);
    lock.lock();
    idle_.push_back(std::move(engine));
    return result;
  }

 private:
  std::function<std::unique_ptr<Engine>()> make_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Engine>> idle_;
};

}  // namespace chaoscrypt::detect
