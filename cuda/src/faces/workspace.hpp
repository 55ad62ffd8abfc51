// The GPU memory that the search of some scenes has to itself.
#pragma once

#include "runtime/event.hpp"

namespace chaoscrypt::cuda::faces {

struct Workspace {
  Workspace(std::size_t deviceBytes, std::size_t pinnedBytes)
      : device(allocateDevice(deviceBytes)), pinned(allocatePinned(pinnedBytes)), stream(createStream()) {}

  void settle() const noexcept { ignore(cudaStreamSynchronize(stream.get())); }

  Memory device;
  Memory pinned;
  OwnedStream stream;
};

}  // namespace chaoscrypt::cuda::faces
