// The cipher's kernels, for code that nvcc does not compile.
#pragma once

#include <cuda_runtime_api.h>

#include "schedule.hpp"

/// Each does nothing for no jobs. `uploaded` is their copy on the device, or null where they are few.
namespace chaoscrypt::cuda {

struct Queue {
  Stream stream = nullptr;
  bool early = false;  ///< Only if kernelsCanStartEarly.
};

void launchTables(const Jobs<TableJob>& jobs, const TableJob* uploaded, Queue queue);
void launchMoves(const Jobs<MoveJob>& jobs, const MoveJob* uploaded, Queue queue);
void launchBands(Direction direction, BandForm form, const Jobs<BandJob>& jobs, const BandJob* uploaded,
                 Queue queue);
void launchCopies(const Jobs<CopyJob>& jobs, const CopyJob* uploaded, Queue queue);

/// Lets the sort use all of the current device's shared memory. It fails if this build has no code for the
/// device.
cudaError_t loadKernels(const DeviceLimits& limits);
/// Whether the current device's code has awaitEarlierKernels. That of a new card lacks it, too, if it was
/// compiled from an older one's PTX.
bool kernelsCanStartEarly();

}  // namespace chaoscrypt::cuda
