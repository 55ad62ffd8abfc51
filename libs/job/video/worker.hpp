// A thread that does tasks in the order in which they are given. It lasts, so that its OpenMP team and its
// CUDA state do.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace chaoscrypt::job::video {

template <class Result>
class Worker {
 public:
  Worker() : thread_([this] { work(); }) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Waits for the task in hand, and drops the others.
  ~Worker() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_one();
    thread_.join();
  }

  template <class Task>
  std::future<Result> give(Task task) {
    const std::lock_guard lock(mutex_);
    wake_.notify_one();
    return tasks_.emplace_back(std::move(task)).get_future();
  }

 private:
  void work() {
    while (true) {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
      if (closing_) return;
      std::packaged_task<Result()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::packaged_task<Result()>> tasks_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace chaoscrypt::job::video
