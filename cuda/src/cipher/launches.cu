// The kernels' entry points: each block finds its job, and runs that job's body from kernels/.
#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/cuda/sort.hpp"
#include "cipher/launches.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::cuda {
namespace {

/// Hopper's addresses in shared memory include the block's place in its cluster. The compiler works that out
/// again wherever it needs one, unless it comes from a reduction, whose result stays in a uniform register.
template <class T>
__device__ T* pinned(T* shared) {
#if __CUDA_ARCH__ >= 900
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
  return static_cast<T*>(__cvta_shared_to_generic(__reduce_or_sync(~0U, address)));
#else
  return shared;
#endif
}

// Room for four blocks of 288 threads leaves a thread 56 registers, so that an H100 holds every band of a 4K
// frame at once. Turing has room for only 1,024 threads.
#if __CUDA_ARCH__ >= 800
constexpr int kBoundThreads = 288;
#else
constexpr int kBoundThreads = 256;
#endif

template <Direction Way, BandOrder Order, class Element>
__global__ __launch_bounds__(kBoundThreads,
                             4) void bandKernel(const __grid_constant__ JobList<BandJob> jobs) {
  extern __shared__ Unit units[];
  __shared__ BandState state;
  __shared__ BandJob job;
  auto* const stage = reinterpret_cast<std::uint8_t*>(pinned(units));
  if (jobs.uploaded != nullptr) awaitEarlierKernels();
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
    sealBand<Element, Order>(block, job, band, state, stage);
  } else {
    openBand<Element>(block, job, band, state, stage);
  }
}

template <Direction Way, BandOrder Order>
auto bandKernelFor(std::uint32_t elementBytes) {
  if (elementBytes == 1) return bandKernel<Way, Order, std::uint8_t>;
  return elementBytes == 2 ? bandKernel<Way, Order, std::uint16_t> : bandKernel<Way, Order, std::uint32_t>;
}

auto bandKernelFor(Direction direction, BandForm form) {
  if (direction == Direction::Open)
    return bandKernelFor<Direction::Open, BandOrder::KeystreamFirst>(form.elementBytes);
  if (form.order == BandOrder::PixelsFirst)
    return bandKernelFor<Direction::Seal, BandOrder::PixelsFirst>(form.elementBytes);
  return bandKernelFor<Direction::Seal, BandOrder::KeystreamFirst>(form.elementBytes);
}

__global__ __launch_bounds__(RankSort::kThreads) void tableKernel(
    const __grid_constant__ JobList<TableJob> jobs) {
  extern __shared__ std::uint32_t sortMemory[];
  admitNextKernel();
  if (jobs.uploaded != nullptr) awaitEarlierKernels();
  makeTable(DeviceBlock{threadIdx.x}, jobs.of(blockIdx.x), blockIdx.x % 2 == 1, sortMemory);
}

__global__ void ranksKernel(const chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  if (threadX() < count) ranks[threadX()] = chaos::henonRank(key, threadX());
}

__global__ void moveKernel(const __grid_constant__ JobList<MoveJob> jobs) {
  admitNextKernel();
  awaitEarlierKernels();
  const MoveJob& job = jobs.of(blockIdx.x);
  moveCovered(job, (blockIdx.x - job.blocks.first) * MoveJob::kThreads + threadIdx.x);
}

__global__ __launch_bounds__(1024) void copyKernel(const __grid_constant__ JobList<CopyJob> jobs) {
  admitNextKernel();
  awaitEarlierKernels();
  const CopyJob& job = jobs.of(blockIdx.x);
  copyUncovered(job, blockIdx.x - job.blocks.first, threadIdx.x);
}

template <class Job>
void launchJobs(void (*kernel)(JobList<Job>), const Jobs<Job>& jobs, const Job* uploaded, Queue queue) {
  if (jobs.list.empty()) return;
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): no kernel reads the unused jobs.
  JobList<Job> argument{uploaded, static_cast<std::uint32_t>(jobs.list.size()), {}};
  const std::size_t few = uploaded == nullptr ? argument.count : 0;
  std::copy_n(jobs.list.begin(), few, argument.few);
  launch(kernel, {{jobs.blocks, 1}, {jobs.threads, 1}, jobs.sharedBytes, queue.early}, queue.stream,
         argument);
  wipe(argument.few, few * sizeof(Job));
}

}  // namespace

void launchTables(const Jobs<TableJob>& jobs, const TableJob* uploaded, Queue queue) {
  launchJobs(tableKernel, jobs, uploaded, queue);
  for (const TableJob& job : jobs.list) {
    const std::uint32_t rows = job.plane.height;
    if (rows <= RankSort::kMost) continue;
    launch(ranksKernel, linear(rows), queue.stream, job.plane.key.rows, job.sortedRows, rows);
    bitonicSort(job.sortedRows, nullptr, rows, queue.stream);
  }
}

void launchMoves(const Jobs<MoveJob>& jobs, const MoveJob* uploaded, Queue queue) {
  launchJobs(moveKernel, jobs, uploaded, queue);
}

void launchBands(Direction direction, BandForm form, const Jobs<BandJob>& jobs, const BandJob* uploaded,
                 Queue queue) {
  const auto kernel = bandKernelFor(direction, form);
  if (jobs.sharedBytes > stageBytes(kMaxRowBytes)) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(jobs.sharedBytes)),
          "asking for shared memory");
  }
  launchJobs(kernel, jobs, uploaded, queue);
}

void launchCopies(const Jobs<CopyJob>& jobs, const CopyJob* uploaded, Queue queue) {
  launchJobs(copyKernel, jobs, uploaded, queue);
}

cudaError_t loadKernels(const DeviceLimits& limits) {
  return cudaFuncSetAttribute(tableKernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                              static_cast<int>(limits.sharedBytes));
}

bool kernelsCanStartEarly() {
  cudaFuncAttributes code{};
  check(cudaFuncGetAttributes(&code, tableKernel), "loading the kernels");
  return code.ptxVersion >= 90;
}

}  // namespace chaoscrypt::cuda
