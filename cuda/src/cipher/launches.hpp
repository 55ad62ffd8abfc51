// The cipher's kernels, for code that nvcc does not compile.
#pragma once

#include <cuda_runtime_api.h>

#include "schedule.hpp"

/// Each does nothing for no jobs. `uploaded` is their copy on the device, or null where they are few.
namespace chaoscrypt::cuda {

void launchTables(const Jobs<TableJob>& jobs, const TableJob* uploaded, Stream stream);
void launchMoves(const Jobs<MoveJob>& jobs, const MoveJob* uploaded, Stream stream);
void launchBands(Direction direction, std::uint32_t elementBytes, const Jobs<BandJob>& jobs,
                 const BandJob* uploaded, Stream stream);
void launchCopies(const Jobs<CopyJob>& jobs, const CopyJob* uploaded, Stream stream);

/// Lets the sort use all of the current device's shared memory. It fails if this build has no code for the
/// device.
cudaError_t loadKernels(const DeviceLimits& limits);

}  // namespace chaoscrypt::cuda
