#include "cipher/device_state.hpp"

#include <algorithm>

namespace chaoscrypt::cuda {
namespace {

/// Frames whose regions change then soon stop outgrowing their workspaces.
std::size_t roundedUp(std::size_t bytes) {
  std::size_t size = std::size_t{64} << 10;
  while (size < bytes) size *= 2;
  return size;
}

}  // namespace

Workspace::Workspace(std::size_t pinnedBytes)
    : size(roundedUp(pinnedBytes)),
      pinned(allocatePinned(size)),
      verdictWord(allocateDevice(sizeof(std::uint64_t))),
      verdict{reinterpret_cast<std::uint64_t*>(verdictWord.get()), 0} {}

std::shared_ptr<const DeviceTables> DeviceState::tables(const Plane& plane, std::uint32_t elementBytes,
                                                        Stream stream) {
  auto found =
      tables_.get({permutationId(plane), elementBytes}, DeviceTables::bytesFor(plane, elementBytes),
                  [&] { return std::make_shared<DeviceTables>(plane, elementBytes, recycler_, stream); });
  found->precede(stream);
  return found;
}

std::unique_ptr<Workspace> DeviceState::takeWorkspace(std::size_t pinnedBytes) {
  std::unique_ptr<Workspace> workspace;
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto found =
        std::find_if(spare_.begin(), spare_.end(), [pinnedBytes](const std::unique_ptr<Workspace>& spare) {
          return spare->size >= pinnedBytes && spare->finished.passed();
        });
    if (found != spare_.end()) {
      workspace = std::move(*found);
      spare_.erase(found);
    }
  }
  if (!workspace) workspace = std::make_unique<Workspace>(pinnedBytes);
  workspace->tables.clear();
  return workspace;
}

void DeviceState::returnWorkspace(std::unique_ptr<Workspace> workspace) noexcept {
  try {
    const std::lock_guard<std::mutex> lock(mutex_);
    spare_.push_back(std::move(workspace));
  } catch (...) {
    workspace.reset();
  }
}

}  // namespace chaoscrypt::cuda
