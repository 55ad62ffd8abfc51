#include "chaoscrypt/cuda/sort.hpp"
#include "cuda/device_copy.hpp"
#include "cuda/sort_check.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::test {
namespace {

template <class Key>
void checkOnGpu(std::size_t count, bool pairs) {
  checkSort<Key>(count, pairs, [=](std::vector<Key>& keys, std::vector<std::uint32_t>& values) {
    const DeviceCopy deviceKeys(keys.data(), count * sizeof(Key));
    const DeviceCopy deviceValues(values.data(), count * 4);
    cuda::bitonicSort(deviceKeys.data<Key>(), pairs ? deviceValues.data<std::uint32_t>() : nullptr, count,
                      nullptr);
    deviceKeys.download();
    deviceValues.download();
  });
}

using GpuSort = GpuTest;

TEST_F(GpuSort, SortsKeysAndPairsOfAnyLength) {
  for (const std::size_t count : {1, 2, 3, 17, 255, 1000, 4095, 4096, 4097, 8193, 20000}) {
    for (const bool pairs : {false, true}) {
      checkOnGpu<std::uint32_t>(count, pairs);
      checkOnGpu<std::uint64_t>(count, pairs);
    }
  }
}

TEST_F(GpuSort, LargeLengths) {
  checkOnGpu<std::uint32_t>(140001, false);
  checkOnGpu<std::uint64_t>(140001, true);
  checkOnGpu<std::uint32_t>((1 << 21) + 1, true);
  checkOnGpu<std::uint64_t>(3000017, false);
}

}  // namespace
}  // namespace chaoscrypt::test
