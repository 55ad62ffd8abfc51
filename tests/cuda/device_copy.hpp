#pragma once

#include "chaoscrypt/cuda/device.hpp"

namespace chaoscrypt::test {

/// Host memory's twin on the device, of the exact size.
class DeviceCopy {
 public:
  DeviceCopy(void* host, std::size_t bytes)
      : host_{{static_cast<int>(bytes), 1, {}}, static_cast<std::uint8_t*>(host), bytes},
        memory_(cuda::allocateDevice(bytes)) {
    cuda::copyAndWait(host_, {host_.info, memory_.get(), bytes});
  }

  template <class T = std::uint8_t>
  T* data() const {
    return reinterpret_cast<T*>(memory_.get());
  }
  /// The same place on the device.
  ImageView twinOf(ImageView view) const {
    return {view.info, data() + (view.data - host_.data), view.stride};
  }
  void download() const { cuda::copyAndWait({host_.info, memory_.get(), host_.stride}, host_); }

 private:
  ImageView host_;
  cuda::Memory memory_;
};

}  // namespace chaoscrypt::test
