// The GPU memory of the pictures that are being searched, within one budget.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::cuda::faces {

/// What the search of one picture has to itself.
struct Workspace {
  std::size_t deviceBytes;
  Memory device;
  Memory pinned;
  OwnedStream stream;
  std::optional<std::thread::id> borrower;
};

/// Keeps workspaces for the next picture, until it is destroyed. Thread-safe.
class Workspaces {
 public:
  /// Waits for the workspace's stream, and gives it back.
  struct Return {
    Workspaces* owner;
    void operator()(Workspace* workspace) const;
  };
  using Loan = std::unique_ptr<Workspace, Return>;

  Workspaces(std::size_t budget, std::size_t pinnedBytes) : budget_(budget), pinnedBytes_(pinnedBytes) {}

  /// Waits until the budget has room. It goes beyond the budget where that wait could never end: for a
  /// picture that is too large alone, and for a thread that has a loan already.
  Loan borrow(std::size_t deviceBytes);

 private:
  Workspace* tryToBorrow(std::size_t deviceBytes);

  std::size_t budget_;
  std::size_t pinnedBytes_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::list<Workspace> all_;
};

}  // namespace chaoscrypt::cuda::faces
