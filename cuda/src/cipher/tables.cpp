#include "cipher/tables.hpp"

#include "cipher/launches.hpp"

namespace chaoscrypt::cuda {

DeviceTables::DeviceTables(const TableJob& job, const DeviceLimits& limits, Recycler& recycler, Stream stream)
    : memory_(recycler, tableBytes(job, limits)) {
  try {
    Jobs<TableJob> jobs;
    job_ = addTables(jobs, job, memory_.data(), limits);
    launchTables(jobs, nullptr, {stream});
    built_.record(stream);
  } catch (...) {
    ignore(cudaStreamSynchronize(stream));  // Queued kernels must not outlive the memory.
    throw;
  }
}

}  // namespace chaoscrypt::cuda
