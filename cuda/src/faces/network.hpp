// YuNet on the GPU: one kernel for each of its steps, over a batch of tiles.
#pragma once

#include <array>

#include "chaoscrypt/cuda/device.hpp"
#include "faces/layout.hpp"

namespace chaoscrypt::cuda::faces {

/// A batch in GPU memory.
struct Pass {
  std::array<Parts, kScales> strips;
  std::uint32_t patches;
  std::uint8_t* features;   ///< Room for Network::featureBytes(patches).
  std::uint32_t* hitCount;  ///< It starts at 0.
  Hit* hits;
};

/// The weights, on the device that was current. Any number of threads may use it at a time.
class Network {
 public:
  /// Throws NoGpu unless the kernels run on that device.
  explicit Network(const detect::Weights& weights);

  static std::size_t featureBytes(std::uint32_t patches);
  void queue(const Pass& pass, Stream stream) const;

 private:
  template <int Index>
  void queueFrom(const Pass& pass, Stream stream) const;

  bool startsEarly_;
  Memory shares_;  ///< The stem's, and then each step's.
  std::array<std::size_t, detect::kSteps.size()> firstPieces_{};
};

}  // namespace chaoscrypt::cuda::faces
