#include "chaoscrypt/cuda/launch.cuh"
#include "chaoscrypt/cuda/sort.hpp"
#include "chaoscrypt/limits.hpp"
#include "kernels/bitonic.hpp"
#include "kernels/device_block.cuh"

namespace chaoscrypt::cuda {
namespace {

using namespace bitonic;

template <class Key, class Value>
constexpr std::size_t kTileBytes = kTilePlaces*(sizeof(Key) +
                                                (Arrays<Key, Value>::kPairs ? sizeof(Value) : 0));

template <class Key, class Value>
__device__ Tile<Key, Value> sharedTile() {
  extern __shared__ std::uint64_t memory[];
  Key* const keys = reinterpret_cast<Key*>(memory);
  return {{keys, reinterpret_cast<Value*>(keys + kTilePlaces)}};
}

template <class Key, class Value>
__global__ __launch_bounds__(kTileThreads) void sortTilesKernel(const Sequence<Key, Value> sequence,
                                                                std::uint32_t runBits) {
  sortTile(DeviceBlock{threadIdx.x}, sequence, sharedTile<Key, Value>(), blockIdx.x, runBits);
}

template <class Key, class Value>
__global__ __launch_bounds__(kTileThreads) void finishTilesKernel(const Sequence<Key, Value> sequence) {
  finishTile(DeviceBlock{threadIdx.x}, sequence, sharedTile<Key, Value>(), blockIdx.x);
}

template <class Key, class Value>
__global__ void mergeKernel(const Sequence<Key, Value> sequence, Steps steps) {
  mergeGroup(sequence, threadX(), steps);
}

template <class Key, class Value>
struct Launcher {
  Sequence<Key, Value> sequence;
  Stream stream;

  void sortTiles(std::uint32_t tiles, std::uint32_t runBits) const {
    onTiles(sortTilesKernel<Key, Value>, tiles, sequence, runBits);
  }
  void finishTiles(std::uint32_t tiles) const { onTiles(finishTilesKernel<Key, Value>, tiles, sequence); }
  /// The groups fill whole blocks.
  void merge(std::uint32_t groups, Steps steps) const {
    launch(mergeKernel<Key, Value>, linear(groups), stream, sequence, steps);
  }

  template <class Kernel, class... Arguments>
  void onTiles(Kernel kernel, std::uint32_t tiles, const Arguments&... arguments) const {
    constexpr std::size_t kBytes = kTileBytes<Key, Value>;
    if (kBytes > 48 * 1024)
      check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes),
            "asking for shared memory");
    launch(kernel, {{tiles, 1}, {kTileThreads, 1}, kBytes}, stream, arguments...);
  }
};

template <class Key>
void sort(Key* keys, std::uint32_t* values, std::size_t count, Stream stream, KeyOrder order) {
  limits::check(count, std::size_t{1} << 31, "the number of keys to sort");
  const auto size = static_cast<std::uint32_t>(count);
  if (values != nullptr)
    return schedule(size, Launcher<Key, std::uint32_t>{{{keys, values}, size, order}, stream});
  schedule(size, Launcher<Key, NoValue>{{{keys, nullptr}, size, order}, stream});
}

}  // namespace

void bitonicSort(std::uint32_t* keys, std::uint32_t* values, std::size_t count, Stream stream,
                 KeyOrder order) {
  sort(keys, values, count, stream, order);
}

void bitonicSort(std::uint64_t* keys, std::uint32_t* values, std::size_t count, Stream stream,
                 KeyOrder order) {
  sort(keys, values, count, stream, order);
}

}  // namespace chaoscrypt::cuda
