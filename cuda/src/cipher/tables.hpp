#pragma once

#include "chaoscrypt/plane.hpp"
#include "kernels/stage.hpp"
#include "runtime/event.hpp"
#include "runtime/recycler.hpp"

namespace chaoscrypt::cuda {

/// A plane's permutations, made and kept on the device. Whoever queues work on them keeps them until it is
/// done.
class DeviceTables {
 public:
  DeviceTables(const Plane& plane, std::uint32_t elementBytes, Recycler& recycler, Stream stream);

  static std::size_t bytesFor(const Plane& plane, std::uint32_t elementBytes);

  /// Makes `stream` wait for the stream that is building them.
  void precede(Stream stream) const { built_.precede(stream); }
  const std::uint64_t* sortedRows() const { return sortedRows_; }
  PlaceTable places() const { return places_; }

 private:
  void build(const Plane& plane, std::uint32_t elementBytes, Stream stream);

  Recycler::Block memory_;
  std::uint64_t* sortedRows_ = nullptr;
  PlaceTable places_{};
  Event built_;
};

}  // namespace chaoscrypt::cuda
