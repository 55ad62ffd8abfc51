#include "cuda/host_block.hpp"
#include "cuda/sort_check.hpp"
#include "kernels/bitonic.hpp"

namespace chaoscrypt::test {
namespace {

using namespace cuda::bitonic;

struct HostLauncher {
  Sequence<std::uint32_t, std::uint32_t> sequence;
  std::vector<std::uint32_t> keys = std::vector<std::uint32_t>(kTilePlaces);
  std::vector<std::uint32_t> values = keys;
  Tile<std::uint32_t, std::uint32_t> tile{{keys.data(), values.data()}};
  HostBlock block{kTileThreads};

  void sortTiles(std::uint32_t tiles, std::uint32_t runBits) const {
    for (std::uint32_t i = 0; i < tiles; ++i) sortTile(block, sequence, tile, i, runBits);
  }
  void finishTiles(std::uint32_t tiles) const {
    for (std::uint32_t i = 0; i < tiles; ++i) finishTile(block, sequence, tile, i);
  }
  void merge(std::uint32_t groups, Steps steps) const {
    HostBlock(groups).each([&](std::uint32_t group) { mergeGroup(sequence, group, steps); });
  }
};

TEST(EmulatedSort, SortsPairsOfAnyLength) {
  for (const std::uint32_t count :
       {0, 1, 2, 3, 15, 16, 17, 255, 1000, 4095, 4096, 4097, 8193, 20000, 65537, 140001}) {
    checkSort<std::uint32_t>(count, true, [count](auto& keys, auto& values) {
      schedule(count, HostLauncher{{{keys.data(), values.data()}, count, cuda::KeyOrder::Unsigned}});
    });
  }
}

}  // namespace
}  // namespace chaoscrypt::test
