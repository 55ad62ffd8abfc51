// Permutation tables that outlast a call.
#pragma once

#include "runtime/event.hpp"
#include "runtime/recycler.hpp"
#include "schedule.hpp"

namespace chaoscrypt::cuda {

/// A plane's permutations, made and kept on the device. Whoever queues work on them keeps them until it is
/// done.
class DeviceTables {
 public:
  DeviceTables(const TableJob& job, const DeviceLimits& limits, Recycler& recycler, Stream stream);

  /// Makes `stream` wait for the stream that is building them.
  void precede(Stream stream) const { built_.precede(stream); }
  const TableJob& job() const { return job_; }

 private:
  Recycler::Block memory_;
  TableJob job_;
  Event built_;
};

}  // namespace chaoscrypt::cuda
