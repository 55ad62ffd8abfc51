#include "faces/workspaces.hpp"

#include "chaoscrypt/cuda/check.hpp"

namespace chaoscrypt::cuda::faces {

void Workspaces::Return::operator()(Workspace* workspace) const {
  ignore(cudaStreamSynchronize(workspace->stream.get()));
  const std::lock_guard<std::mutex> lock(owner->mutex_);
  workspace->borrower.reset();
  owner->returned_.notify_all();
}

Workspaces::Loan Workspaces::borrow(std::size_t deviceBytes) {
  std::unique_lock<std::mutex> lock(mutex_);
  Workspace* workspace = nullptr;
  returned_.wait(lock, [&] { return (workspace = tryToBorrow(deviceBytes)) != nullptr; });
  workspace->borrower = std::this_thread::get_id();
  return {workspace, Return{this}};
}

Workspace* Workspaces::tryToBorrow(std::size_t deviceBytes) {
  std::size_t lent = 0;
  std::size_t idle = 0;
  bool borrowsAlready = false;
  for (Workspace& workspace : all_) {
    if (!workspace.borrower && workspace.deviceBytes >= deviceBytes) return &workspace;
    (workspace.borrower ? lent : idle) += workspace.deviceBytes;
    borrowsAlready = borrowsAlready || workspace.borrower == std::this_thread::get_id();
  }
  if (lent + deviceBytes > budget_ && lent > 0 && !borrowsAlready) return nullptr;
  // The idle ones are all too small.
  if (lent + idle + deviceBytes > budget_)
    all_.remove_if([](const Workspace& workspace) { return !workspace.borrower; });
  all_.push_back(
      {deviceBytes, allocateDevice(deviceBytes), allocatePinned(pinnedBytes_), createStream(), {}});
  return &all_.back();
}

}  // namespace chaoscrypt::cuda::faces
