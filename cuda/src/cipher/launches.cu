// The kernels' entry points: each block finds its job, and runs that job's body from kernels/.
#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/cuda/sort.hpp"
#include "cipher/launches.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::cuda {
namespace {

#ifndef V_PIN
#define V_PIN 1
#endif
template <class T>
__device__ T* pinned(T* shared) {
#if __CUDA_ARCH__ >= 900
  return static_cast<T*>(__cvta_shared_to_generic(__reduce_or_sync(~0U, static_cast<unsigned>(__cvta_generic_to_shared(shared)))));
#else
  return shared;
#endif
}
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
constexpr int kBoundThreads = 16384 / V_REGS / 32 * 32;
#else
constexpr int kBoundThreads = 256;
#endif
// Four blocks of 256 threads leave a thread 64 registers. With fewer, it spills the keystream that it holds.
template <Direction Way, class Element, std::uint32_t Room>
__global__ __launch_bounds__(kBoundThreads, 4) void bandKernel(const __grid_constant__ JobList<BandJob, Room> jobs) {
  extern __shared__ Unit stage0[];
  struct Own { BandState state; BandJob job; };
  __shared__ Own own0;
  Unit* const stage = V_PIN & 1 ? pinned(stage0) : stage0;
  auto& [state, job] = V_PIN & 2 ? *pinned(&own0) : own0;
  if (V_TRIGGER == 0) admitNextKernel();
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
    sealBand<Element>(block, job, band, state, reinterpret_cast<std::uint8_t*>(stage));
  } else {
    openBand<Element>(block, job, band, state, reinterpret_cast<std::uint8_t*>(stage));
  }
}

template <Direction Way, std::uint32_t Room>
auto bandKernelFor(std::uint32_t elementBytes) {
  if (elementBytes == 1) return bandKernel<Way, std::uint8_t, Room>;
  return elementBytes == 2 ? bandKernel<Way, std::uint16_t, Room> : bandKernel<Way, std::uint32_t, Room>;
}

template <std::uint32_t Room>
__global__ __launch_bounds__(RankSort::kThreads) void tableKernel(
    const __grid_constant__ JobList<TableJob, Room> jobs) {
  extern __shared__ std::uint32_t sortMemory[];
  admitNextKernel();
  if (jobs.uploaded != nullptr) awaitEarlierKernels();
  makeTable(DeviceBlock{threadIdx.x}, jobs.of(blockIdx.x), blockIdx.x % 2 == 1, sortMemory);
}

__global__ void ranksKernel(const chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  if (threadX() < count) ranks[threadX()] = chaos::henonRank(key, threadX());
}

template <std::uint32_t Room>
__global__ void moveKernel(const __grid_constant__ JobList<MoveJob, Room> jobs) {
  admitNextKernel();
  awaitEarlierKernels();
  const MoveJob& job = jobs.of(blockIdx.x);
  moveCovered(job, (blockIdx.x - job.blocks.first) * MoveJob::kThreads + threadIdx.x);
}

template <std::uint32_t Room>
__global__ __launch_bounds__(1024) void copyKernel(const __grid_constant__ JobList<CopyJob, Room> jobs) {
  admitNextKernel();
  awaitEarlierKernels();
  const CopyJob& job = jobs.of(blockIdx.x);
  copyUncovered(job, blockIdx.x - job.blocks.first, threadIdx.x);
}

/// The host's time in a launch grows with its argument, so each kernel also has a form for the jobs of one image.
constexpr std::uint32_t kSmallRoom = 2;

template <class Job, std::uint32_t Room>
void launchWith(void (*kernel)(JobList<Job, Room>), const Jobs<Job>& jobs, const Job* uploaded, Queue queue) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): no kernel reads the unused jobs.
  JobList<Job, Room> argument{uploaded, static_cast<std::uint32_t>(jobs.list.size()), {}};
  const std::size_t few = uploaded == nullptr ? argument.count : 0;
  std::copy_n(jobs.list.begin(), few, argument.few);
  launch(kernel, {{jobs.blocks, 1}, {jobs.threads, 1}, jobs.sharedBytes, queue.early}, queue.stream, argument);
  wipe(argument.few, few * sizeof(Job));
}

/// `kernelFor` takes the room as a constant.
template <class Job, class KernelFor>
void launchJobs(KernelFor kernelFor, const Jobs<Job>& jobs, const Job* uploaded, Queue queue) {
  if (jobs.list.empty()) return;
  static const bool big = getenv("BIG");
  if (!big && (uploaded != nullptr || jobs.list.size() <= kSmallRoom))
    return launchWith(kernelFor(std::integral_constant<std::uint32_t, kSmallRoom>{}), jobs, uploaded, queue);
  launchWith(kernelFor(std::integral_constant<std::uint32_t, kFewJobs>{}), jobs, uploaded, queue);
}

}  // namespace

void launchTables(const Jobs<TableJob>& jobs, const TableJob* uploaded, Queue queue) {
  launchJobs([](auto room) { return tableKernel<room>; }, jobs, uploaded, queue);
  for (const TableJob& job : jobs.list) {
    const std::uint32_t rows = job.plane.height;
    if (rows <= RankSort::kMost) continue;
    launch(ranksKernel, linear(rows), queue.stream, job.plane.key.rows, job.sortedRows, rows);
    bitonicSort(job.sortedRows, nullptr, rows, queue.stream);
  }
}

void launchMoves(const Jobs<MoveJob>& jobs, const MoveJob* uploaded, Queue queue) {
  launchJobs([](auto room) { return moveKernel<room>; }, jobs, uploaded, queue);
}

void launchBands(Direction direction, std::uint32_t elementBytes, const Jobs<BandJob>& jobs,
                 const BandJob* uploaded, Queue queue) {
  const auto kernelFor = [&](auto room) {
  const auto kernel = direction == Direction::Seal ? bandKernelFor<Direction::Seal, room>(elementBytes)
                                                   : bandKernelFor<Direction::Open, room>(elementBytes);
  if (jobs.sharedBytes > stageBytes(kMaxRowBytes)) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(jobs.sharedBytes)),
          "asking for shared memory");
  }
  return kernel;
  };
  launchJobs(kernelFor, jobs, uploaded, queue);
}

void launchCopies(const Jobs<CopyJob>& jobs, const CopyJob* uploaded, Queue queue) {
  launchJobs([](auto room) { return copyKernel<room>; }, jobs, uploaded, queue);
}

bool kernelsCanStartEarly() {
  if (getenv("NO_PDL")) return false;
  cudaFuncAttributes code{};
  check(cudaFuncGetAttributes(&code, tableKernel<kSmallRoom>), "loading the kernels");
  return code.ptxVersion >= 90;
}

cudaError_t loadKernels(const DeviceLimits& limits) {
  const auto allow = [&](auto kernel) {
    return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(limits.sharedBytes));
  };
  const cudaError_t status = allow(tableKernel<kSmallRoom>);
  return status != cudaSuccess ? status : allow(tableKernel<kFewJobs>);
}

}  // namespace chaoscrypt::cuda
