// The kernels' entry points: each block finds its job, and runs that job's body from kernels/.
#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/cuda/sort.hpp"
#include "cipher/launches.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::cuda {
namespace {

// Four blocks of 256 threads leave a thread 64 registers. With fewer, it spills the keystream that it holds.
template <Direction Way, class Element>
__global__ __launch_bounds__(256, 4) void bandKernel(const __grid_constant__ JobList<BandJob> jobs) {
  extern __shared__ Unit stage[];
  __shared__ BandState state;
  __shared__ BandJob job;
  static_assert(sizeof job <= 32 * sizeof(std::uint64_t));
  if (threadIdx.x < sizeof job / sizeof(std::uint64_t)) {
    reinterpret_cast<std::uint64_t*>(&job)[threadIdx.x] =
        reinterpret_cast<const std::uint64_t*>(&jobs.of(blockIdx.x))[threadIdx.x];
  }
  __syncthreads();
  // Warps do unequal work, and a warp's number picks its scheduler. So each block numbers its warps
  // differently.
  const std::uint32_t thread =
      (threadIdx.x + (blockIdx.x * 0x9e3779b9U >> 29) * poly1305::kLanes) & (blockDim.x - 1);
  const DeviceBlock block{thread};
  const std::uint32_t band = blockIdx.x - job.blocks.first;
  if constexpr (Way == Direction::Seal) {
    sealBand<Element>(block, job, band, state, reinterpret_cast<std::uint8_t*>(stage));
  } else {
    openBand<Element>(block, job, band, state, reinterpret_cast<std::uint8_t*>(stage));
  }
}

template <Direction Way>
auto bandKernelFor(std::uint32_t elementBytes) {
  if (elementBytes == 1) return bandKernel<Way, std::uint8_t>;
  return elementBytes == 2 ? bandKernel<Way, std::uint16_t> : bandKernel<Way, std::uint32_t>;
}

__global__ __launch_bounds__(RankSort::kThreads) void tableKernel(
    const __grid_constant__ JobList<TableJob> jobs) {
  extern __shared__ std::uint32_t sortMemory[];
  makeTable(DeviceBlock{threadIdx.x}, jobs.of(blockIdx.x), blockIdx.x % 2 == 1, sortMemory);
}

__global__ void ranksKernel(const chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  if (threadX() < count) ranks[threadX()] = chaos::henonRank(key, threadX());
}

__global__ void moveKernel(const __grid_constant__ JobList<MoveJob> jobs) {
  const MoveJob& job = jobs.of(blockIdx.x);
  moveCovered(job, (blockIdx.x - job.blocks.first) * MoveJob::kThreads + threadIdx.x);
}

__global__ __launch_bounds__(1024) void copyKernel(const __grid_constant__ JobList<CopyJob> jobs) {
  const CopyJob& job = jobs.of(blockIdx.x);
  copyUncovered(job, blockIdx.x - job.blocks.first, threadIdx.x);
}

template <class Job>
void launchJobs(void (*kernel)(JobList<Job>), const Jobs<Job>& jobs, const Job* uploaded, Stream stream) {
  if (jobs.list.empty()) return;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): no kernel reads the unused jobs.
  JobList<Job> argument{uploaded, static_cast<std::uint32_t>(jobs.list.size()), {}};
  const std::size_t few = uploaded == nullptr ? argument.count : 0;
  std::copy_n(jobs.list.begin(), few, argument.few);
  launch(kernel, {{jobs.blocks, 1}, {jobs.threads, 1}, jobs.sharedBytes}, stream, argument);
  wipe(argument.few, few * sizeof(Job));
}

}  // namespace

void launchTables(const Jobs<TableJob>& jobs, const TableJob* uploaded, Stream stream) {
  launchJobs(tableKernel, jobs, uploaded, stream);
  for (const TableJob& job : jobs.list) {
    const std::uint32_t rows = job.plane.height;
    if (rows <= RankSort::kMost) continue;
    launch(ranksKernel, linear(rows), stream, job.plane.key.rows, job.sortedRows, rows);
    bitonicSort(job.sortedRows, nullptr, rows, stream);
  }
}

void launchMoves(const Jobs<MoveJob>& jobs, const MoveJob* uploaded, Stream stream) {
  launchJobs(moveKernel, jobs, uploaded, stream);
}

void launchBands(Direction direction, std::uint32_t elementBytes, const Jobs<BandJob>& jobs,
                 const BandJob* uploaded, Stream stream) {
  const auto kernel = direction == Direction::Seal ? bandKernelFor<Direction::Seal>(elementBytes)
                                                   : bandKernelFor<Direction::Open>(elementBytes);
  if (jobs.sharedBytes > stageBytes(kMaxRowBytes)) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(jobs.sharedBytes)),
          "asking for shared memory");
  }
  launchJobs(kernel, jobs, uploaded, stream);
}

void launchCopies(const Jobs<CopyJob>& jobs, const CopyJob* uploaded, Stream stream) {
  launchJobs(copyKernel, jobs, uploaded, stream);
}

cudaError_t loadKernels(const DeviceLimits& limits) {
  return cudaFuncSetAttribute(tableKernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                              static_cast<int>(limits.sharedBytes));
}

}  // namespace chaoscrypt::cuda
