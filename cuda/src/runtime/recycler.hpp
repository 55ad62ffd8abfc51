#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::cuda {

/// Small blocks of device memory that go round, for work on any stream. A MemoryPool would reserve 32 MiB for
/// the first of them. Thread-safe.
class Recycler {
 public:
  /// It must end after the GPU's work on it, and before its recycler.
  class Block {
   public:
    Block(Recycler& owner, std::size_t bytes) : owner_(owner) {
      std::size_t size = 4096;
      while (size < bytes) size *= 2;
      const std::lock_guard<std::mutex> lock(owner.mutex_);
      const auto spare = owner.spare_.find(size);
      node_ = owner.spare_.extract(
          spare != owner.spare_.end() ? spare : owner.spare_.emplace(size, allocateDevice(size)));
    }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() {
      const std::lock_guard<std::mutex> lock(owner_.mutex_);
      owner_.spare_.insert(std::move(node_));
    }

    std::uint8_t* data() const { return node_.mapped().get(); }

   private:
    Recycler& owner_;
    std::multimap<std::size_t, Memory>::node_type node_;
  };

 private:
  std::mutex mutex_;
  std::multimap<std::size_t, Memory> spare_;
};

}  // namespace chaoscrypt::cuda
