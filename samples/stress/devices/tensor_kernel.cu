#include "devices/tensor_kernel.hpp"

#include "chaoscrypt/cuda/launch.cuh"
#include "devices/tally.cuh"

namespace chaoscrypt::stress {
namespace {

/// A block works out 128 x 128 elements at a time from two panels in shared memory. A warp has 16 rows.
constexpr int kTile = 128;
constexpr int kThreads = 256;
constexpr int kTilesAcross = Product::kSide / kTile;
constexpr int kPanelUnits = kTile * Product::kDepth * 2 / sizeof(uint4);
/// From an 8 x 8 block to the next one in depth, and to the one below.
constexpr std::uint32_t kBlockBytes = 128;
constexpr std::uint32_t kBlockRowBytes = kBlockBytes * Product::kDepth / 8;

/// A thread's elements. Sums 4j to 4j + 3 are two neighbours in columns 8j to 8j + 7, and the two that lie
/// 8 rows further down.
using Sums = float[kTile / 2];

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

/// The address, the two strides and no swizzle, in units of 16 bytes.
__device__ std::uint64_t descriptorOf(std::uint32_t address) {
  return (address & 0x3ffff) >> 4 | std::uint64_t{kBlockBytes >> 4} << 16 |
         std::uint64_t{kBlockRowBytes >> 4} << 32;
}

/// Keeps the compiler from moving a use of the sums across the asynchronous instructions.
__device__ __forceinline__ void pin(Sums& sums) {
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum)::"memory");
}

#define CHAOSCRYPT_FOUR(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3])
#define CHAOSCRYPT_SIXTEEN(i) \
  CHAOSCRYPT_FOUR(i), CHAOSCRYPT_FOUR((i) + 4), CHAOSCRYPT_FOUR((i) + 8), CHAOSCRYPT_FOUR((i) + 12)

/// Hopper reaches its full rate only with the instruction that four warps issue together.
__device__ __forceinline__ void accumulate(std::uint32_t a, std::uint32_t b, Sums& sums) {
  a += threadIdx.x / 128 * 8 * kBlockRowBytes;
  pin(sums);
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll 2
  for (int repeat = 0; repeat < Product::kRepeats; ++repeat) {
#pragma unroll
    for (std::uint32_t depth = 0; depth < kBlockRowBytes; depth += 2 * kBlockBytes) {
      asm volatile(
          "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
          "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
          "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
          "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
          "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
          "}, %64, %65, 1, 1, 1, 0, 0;"
          : CHAOSCRYPT_SIXTEEN(0), CHAOSCRYPT_SIXTEEN(16), CHAOSCRYPT_SIXTEEN(32), CHAOSCRYPT_SIXTEEN(48)
          : "l"(descriptorOf(a + depth)), "l"(descriptorOf(b + depth)));
    }
    asm volatile("wgmma.commit_group.sync.aligned;\nwgmma.wait_group.sync.aligned 1;" ::: "memory");
  }
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  pin(sums);
}

#else

/// Each lane gives the address of one row of one of the four blocks.
__device__ __forceinline__ void loadFourBlocks(std::uint32_t address, std::uint32_t (&blocks)[4]) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(blocks[0]), "=r"(blocks[1]), "=r"(blocks[2]), "=r"(blocks[3])
               : "r"(address)
               : "memory");
}

/// The 16 x 8 x 8 product, which every card since Turing has.
__device__ __forceinline__ void accumulate(std::uint32_t a, std::uint32_t b, Sums& sums) {
  const std::uint32_t lane = threadIdx.x % 32 * sizeof(uint4);
  a += threadIdx.x / 32 * 2 * kBlockRowBytes + lane;
  b += lane;
#pragma unroll 1
  for (int half = 0; half < 2 * Product::kRepeats; ++half) {
    const std::uint32_t depth = half % 2 * 4 * kBlockBytes;
    std::uint32_t upper[4];
    std::uint32_t lower[4];
    loadFourBlocks(a + depth, upper);
    loadFourBlocks(a + depth + kBlockRowBytes, lower);
#pragma unroll
    for (int j = 0; j < kTile / 8; ++j) {
      std::uint32_t right[4];
      loadFourBlocks(b + depth + j * kBlockRowBytes, right);
#pragma unroll
      for (int k = 0; k < 4; ++k) {
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, "
            "%3};"
            : "+f"(sums[4 * j]), "+f"(sums[4 * j + 1]), "+f"(sums[4 * j + 2]), "+f"(sums[4 * j + 3])
            : "r"(upper[k]), "r"(lower[k]), "r"(right[k]));
      }
    }
  }
}

#endif

__device__ __forceinline__ void loadPanels(const Product& product, int row, int column, uint4* panels) {
  const auto* const a = reinterpret_cast<const uint4*>(product.a + row * Product::kDepth);
  const auto* const b = reinterpret_cast<const uint4*>(product.b + column * Product::kDepth);
  __syncthreads();
#pragma unroll
  for (int i = 0; i < kPanelUnits; i += kThreads) {
    panels[i + threadIdx.x] = __ldg(a + i + threadIdx.x);
    panels[kPanelUnits + i + threadIdx.x] = __ldg(b + i + threadIdx.x);
  }
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
#endif
  __syncthreads();
}

/// A NaN differs from everything, so it counts.
__device__ __forceinline__ std::uint32_t countWrong(const Sums& sums, const float* corner) {
  const int lane = threadIdx.x % 32;
  const float* const first = corner + (threadIdx.x / 32 * 16 + lane / 4) * Product::kSide + lane % 4 * 2;
  std::uint32_t wrong = 0;
#pragma unroll
  for (int i = 0; i < kTile / 2; i += 2) {
    const float2 answer =
        __ldg(reinterpret_cast<const float2*>(first + i % 4 * 4 * Product::kSide + i / 4 * 8));
    wrong += (sums[i] != answer.x * Product::kRepeats) + (sums[i + 1] != answer.y * Product::kRepeats);
  }
  return wrong;
}

/// The bound caps the registers at half a multiprocessor's, and leaves the rest to the other workloads.
__global__ void __launch_bounds__(kThreads, 2) multiplyKernel(Product product, int tiles, Tally* tally) {
  extern __shared__ __align__(128) uint4 panels[];
  const auto address = static_cast<std::uint32_t>(__cvta_generic_to_shared(panels));
  Tally mine;
  for (int tile = blockIdx.x; tile < tiles; tile += gridDim.x) {
    const int row = tile / kTilesAcross % kTilesAcross * kTile;
    const int column = tile % kTilesAcross * kTile;
    loadPanels(product, row, column, panels);
    Sums sums = {};
    accumulate(address, address + kPanelUnits * sizeof(uint4), sums);
    mine.wrong += countWrong(sums, product.answer + row * Product::kSide + column);
    mine.checked += kTile / 2;
  }
  report(mine, tally);
}

}  // namespace

void multiplyOnGpu(const Product& product, int copies, Tally* tally, cuda::Stream stream) {
  const int device = cuda::currentDevice();
  int sharedBytes = 0;
  cuda::check(cudaDeviceGetAttribute(&sharedBytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor, device),
              "reading the device's limits");
  // Just over half each: the blocks then cannot crowd onto one multiprocessor and leave another idle.
  sharedBytes = sharedBytes / 2 + 1024;
  cuda::check(cudaFuncSetAttribute(multiplyKernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes),
              "preparing a kernel");
  cuda::check(cudaFuncSetAttribute(multiplyKernel, cudaFuncAttributePreferredSharedMemoryCarveout,
                                   cudaSharedmemCarveoutMaxShared),
              "preparing a kernel");
  const cuda::Geometry geometry{
      {cuda::deviceLimits(device).multiprocessors, 1}, {kThreads, 1}, static_cast<std::size_t>(sharedBytes)};
  cuda::launch(multiplyKernel, geometry, stream, product, copies * kTilesAcross * kTilesAcross, tally);
}

}  // namespace chaoscrypt::stress
