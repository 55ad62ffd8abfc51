#include <cub/block/block_radix_sort.cuh>

#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/cuda/sort.hpp"
#include "cipher/launches.hpp"

namespace chaoscrypt::cuda {
namespace {

// CUB's radix sort is the faster while one block holds all the keys, and the bitonic sort from there on.
constexpr std::uint32_t kThreads = 256;
constexpr std::uint32_t kEach = 11;

__global__ __launch_bounds__(kThreads) void fewRanksKernel(const chaos::HenonKey key, std::uint64_t* ranks,
                                                           std::uint32_t count) {
  using Sort = cub::BlockRadixSort<std::uint64_t, kThreads, kEach>;
  __shared__ Sort::TempStorage storage;
  std::uint64_t own[kEach];
  for (std::uint32_t i = 0; i < kEach; ++i) {
    const std::uint32_t index = threadIdx.x * kEach + i;
    own[i] = index < count ? chaos::henonRank(key, index) : ~std::uint64_t{0};
  }
  // The sort is stable, so the low word, which is the index, needs none.
  Sort(storage).SortBlockedToStriped(own, 32, 64);
  for (std::uint32_t i = 0; i < kEach; ++i) {
    if (i * kThreads + threadIdx.x < count) ranks[i * kThreads + threadIdx.x] = own[i];
  }
}

__global__ void ranksKernel(const chaos::HenonKey key, std::uint64_t* ranks, std::uint32_t count) {
  if (threadX() < count) ranks[threadX()] = chaos::henonRank(key, threadX());
}

}  // namespace

void sortHenonRanks(const chaos::HenonKey& key, std::uint64_t* ranks, std::uint32_t count, Stream stream) {
  if (count <= kThreads * kEach)
    return launch(fewRanksKernel, {{1, 1}, {kThreads, 1}}, stream, key, ranks, count);
  launch(ranksKernel, linear(count), stream, key, ranks, count);
  bitonicSort(ranks, nullptr, count, stream);
}

}  // namespace chaoscrypt::cuda
