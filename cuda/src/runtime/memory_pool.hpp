#pragma once

#include <memory>

#include "chaoscrypt/cuda/check.hpp"
#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::cuda {

/// Device memory that is taken and returned in stream order, and kept for the next frame.
class MemoryPool {
 public:
  /// Returns its memory in the order of one stream.
  struct Return {
    Stream stream;
    void operator()(std::uint8_t* memory) const { ignore(cudaFreeAsync(memory, stream)); }
  };
  using Loan = std::unique_ptr<std::uint8_t, Return>;

  explicit MemoryPool(int device);
  MemoryPool(const MemoryPool&) = delete;
  MemoryPool& operator=(const MemoryPool&) = delete;
  ~MemoryPool();

  /// For work on `stream` that is queued before the loan ends.
  Loan borrow(std::size_t bytes, Stream stream) const;

 private:
  cudaMemPool_t pool_ = nullptr;
};

}  // namespace chaoscrypt::cuda
