#pragma once

#include <cuda_runtime_api.h>

#include <vector>

#include "chaoscrypt/cuda/check.hpp"
#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::boids {

/// Plain values in device memory, used on the default stream.
template <class Value>
class DeviceArray {
 public:
  explicit DeviceArray(std::size_t count) : count_(count), memory_(cuda::allocateDevice(bytes())) {}

  Value* data() const { return reinterpret_cast<Value*>(memory_.get()); }
  std::size_t bytes() const { return count_ * sizeof(Value); }

  void zero() { cuda::check(cudaMemsetAsync(data(), 0, bytes()), "clearing device memory"); }
  /// `values` has this array's length.
  void upload(const std::vector<Value>& values) {
    cuda::check(cudaMemcpy(data(), values.data(), bytes(), cudaMemcpyHostToDevice), "copying to the device");
  }
  std::vector<Value> download() const {
    std::vector<Value> values(count_);
    cuda::check(cudaMemcpy(values.data(), data(), bytes(), cudaMemcpyDeviceToHost),
                "copying from the device");
    return values;
  }

 private:
  std::size_t count_;
  cuda::Memory memory_;
};

}  // namespace chaoscrypt::boids
