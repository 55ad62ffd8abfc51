#pragma once

#include <algorithm>
#include <chrono>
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

}  // namespace chaoscrypt::bench
