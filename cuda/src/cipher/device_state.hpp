#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "chaoscrypt/lru_cache.hpp"
#include "chaoscrypt/permutation.hpp"
#include "cipher/tables.hpp"
#include "kernels/verdict.hpp"
#include "runtime/memory_pool.hpp"

namespace chaoscrypt::cuda {

/// What one job holds while the GPU works on it.
struct Workspace {
  explicit Workspace(std::size_t pinnedBytes);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace() { finished.waitQuietly(); }

  std::size_t size;
  Memory pinned;  ///< Kernels read and write tags here, which saves a copy each way.
  Memory verdictWord;
  Verdict verdict;
  std::vector<std::shared_ptr<const DeviceTables>> tables;
  Event finished;
};

/// What a back end keeps on one device between frames. Thread-safe.
class DeviceState {
 public:
  explicit DeviceState(int device) : limits_(deviceLimits(device)), pool_(device) {}

  const DeviceLimits& limits() const { return limits_; }
  const MemoryPool& pool() const { return pool_; }

  /// Ready for work on `stream`.
  std::shared_ptr<const DeviceTables> tables(const Plane& plane, std::uint32_t elementBytes, Stream stream);

  /// One on which the GPU has finished.
  std::unique_ptr<Workspace> takeWorkspace(std::size_t pinnedBytes);
  /// The GPU may still be working on it.
  void returnWorkspace(std::unique_ptr<Workspace> workspace) noexcept;

 private:
  // Members end in reverse order: workspaces wait for the GPU, then tables go back to the recycler.
  DeviceLimits limits_;
  MemoryPool pool_;
  Recycler recycler_;
  LruCache<std::pair<PermutationId, std::uint32_t>, const DeviceTables> tables_{std::size_t{4} << 20};
  std::mutex mutex_;
  std::list<std::unique_ptr<Workspace>> spare_;
};

}  // namespace chaoscrypt::cuda
