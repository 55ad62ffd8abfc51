#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <vector>

namespace chaoscrypt::bench {

inline double millisecondsOf(const std::function<void()>& call) {
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The median of what `sample(turn)` returns, over at least `least` turns and about `budgetMs`.
inline double medianOf(const std::function<double(int)>& sample, int least = 5, double budgetMs = 120) {
  std::vector<double> samples;
  for (double spent = 0; static_cast<int>(samples.size()) < least || spent < budgetMs;) {
    spent += millisecondsOf([&] { samples.push_back(sample(static_cast<int>(samples.size()))); });
  }
  const auto middle = samples.begin() + static_cast<std::ptrdiff_t>(samples.size() / 2);
  std::nth_element(samples.begin(), middle, samples.end());
  return *middle;
}

/// Warms up with one call on each of `count` inputs, and then times calls that take the inputs in turn.
inline double medianMs(int count, const std::function<void(int)>& call) {
  for (int i = 0; i < count; ++i) call(i);
  return medianOf([&](int turn) { return millisecondsOf([&] { call(turn % count); }); });
}

using Finish = std::function<void()>;
inline constexpr std::size_t kInFlight = 4;

/// The time for each frame when `start(frame)` queues one, and its Finish is called a few frames later, as a
/// camera pipeline would. A sample is a burst, from an idle GPU to an idle GPU.
inline double pipelinedMs(int count, const std::function<Finish(int)>& start) {
  const int burst = std::max(4 * count, 16);
  const auto run = [&] {
    std::deque<Finish> pending;
    for (int i = 0; i < burst || !pending.empty(); ++i) {
      if (i < burst) pending.push_back(start(i % count));
      if (i < burst && pending.size() < kInFlight) continue;
      pending.front()();
      pending.pop_front();
    }
  };
  run();
  return medianOf([&](int) { return millisecondsOf(run) / burst; }, 3, 60);
}

}  // namespace chaoscrypt::bench
