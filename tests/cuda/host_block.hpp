#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace chaoscrypt::test {

/// Runs each step's threads in a new order, so that a missing barrier shows.
class HostBlock {
 public:
  explicit HostBlock(std::uint32_t threads) : order_(threads) { std::iota(order_.begin(), order_.end(), 0); }

  template <class Step>
  void each(Step step) const {
    std::shuffle(order_.begin(), order_.end(), random_);
    for (const std::uint32_t thread : order_) step(thread);
  }
  template <class Step>
  void eachAlone(Step step) const {
    each(step);
  }
  template <class Step>
  void eachInWarps(Step step) const {
    each(step);
  }
  template <class Value>
  struct Registers {
    std::vector<Value> all;
    explicit Registers(const HostBlock& block) : all(block.order_.size()) {}
    Value& operator[](std::uint32_t thread) { return all[thread]; }
  };

 private:
  mutable std::vector<std::uint32_t> order_;
  mutable std::minstd_rand random_;
};

}  // namespace chaoscrypt::test
