// Shares a loop among threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>

#include "chaoscrypt/cpu.hpp"

namespace chaoscrypt {

/// Runs `work` once on each of up to `threads` threads, and rethrows the first exception.
void onThreads(int threads, const std::function<void()>& work);

/// Hands out the numbers below `count` in stretches, so that a slow thread holds up no other.
class WorkQueue {
 public:
  WorkQueue(std::size_t count, int threads)
      : count_(count), stretch_(threads <= 1 ? count : std::max<std::size_t>(1, count / threads / 16)) {}

  bool take(std::size_t& begin, std::size_t& end) {
    begin = next_.fetch_add(stretch_, std::memory_order_relaxed);
    end = std::min(count_, begin + stretch_);
    return begin < count_;
  }

 private:
  std::atomic<std::size_t> next_{0};
  std::size_t count_;
  std::size_t stretch_;
};

template <class Visit>
void parallelFor(std::size_t count, int threads, Visit&& visit) {
  if (threads <= 1) {
    for (std::size_t i = 0; i < count; ++i) visit(i);
    return;
  }
  WorkQueue queue(count, threads);
  onThreads(threads, [&] {
    for (std::size_t begin = 0, end = 0; queue.take(begin, end);) {
      for (std::size_t i = begin; i < end; ++i) visit(i);
    }
  });
}

template <class ImageInfo, class Visit>
void forEachRow(const ImageInfo& image, int requestedThreads, Visit&& visit) {
  parallelFor(image.height, threadCount(image.rowBytes() * image.height, requestedThreads), visit);
}

}  // namespace chaoscrypt
