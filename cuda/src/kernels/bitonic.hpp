#pragma once

#include <cstdint>
#include <type_traits>

#include "chaoscrypt/cuda/sort.hpp"
#include "kernels/unit.hpp"

/// Bitonic sort in the form whose every comparison puts the lesser key first: a merge starts by comparing
/// mirrored places. Places past the end then act as infinite keys that never move, so any length sorts
/// without padding.
namespace chaoscrypt::cuda::bitonic {

/// A thread holds 2 to this power items, and does that many steps of a merge in its registers.
inline constexpr std::uint32_t kGroupBits = 4;

/// A tile holds 2^kTileBits items, and has one thread for each group.
inline constexpr std::uint32_t kTileBits = 12;
inline constexpr std::uint32_t kTileThreads = 1U << (kTileBits - kGroupBits);
inline constexpr std::uint32_t kTilePlaces = (1U << kTileBits) + kTileThreads;

struct NoValue {};

template <class Key, class Value>
struct Item {
  Key key;
  Value value;
};

template <class Key, class Value>
struct Arrays {
  static constexpr bool kPairs = !std::is_same_v<Value, NoValue>;

  Key* keys;
  Value* values;

  CHAOSCRYPT_SHARED Item<Key, Value> get(std::uint32_t i) const {
    if constexpr (kPairs) {
      return {keys[i], values[i]};
    } else {
      return {keys[i], {}};
    }
  }
  CHAOSCRYPT_SHARED void set(std::uint32_t i, const Item<Key, Value>& item) const {
    keys[i] = item.key;
    if constexpr (kPairs) values[i] = item.value;
  }
};

/// The caller's items, in global memory. Their keys are seen as unsigned numbers of the same order.
template <class Key, class Value>
struct Sequence {
  static constexpr Key kSign = ~(~Key{0} >> 1);

  Arrays<Key, Value> arrays;
  std::uint32_t count;
  Key alwaysFlipped;
  Key flippedIfNegative;

  Sequence(Arrays<Key, Value> items, std::uint32_t size, KeyOrder order)
      : arrays(items),
        count(size),
        alwaysFlipped(order == KeyOrder::Unsigned ? 0 : kSign),
        flippedIfNegative(order == KeyOrder::Float ? ~kSign : 0) {}

  CHAOSCRYPT_SHARED Item<Key, Value> get(std::uint32_t i) const {
    if (i >= count) return {~Key{0}, {}};
    Item<Key, Value> item = arrays.get(i);
    item.key ^= alwaysFlipped | (item.key >= kSign ? flippedIfNegative : 0);
    return item;
  }
  CHAOSCRYPT_SHARED void set(std::uint32_t i, Item<Key, Value> item) const {
    item.key ^= alwaysFlipped | (item.key < kSign ? flippedIfNegative : 0);
    if (i < count) arrays.set(i, item);
  }
};

/// Items in shared memory. A gap after each group spreads the threads over the banks.
template <class Key, class Value>
struct Tile {
  Arrays<Key, Value> arrays;

  CHAOSCRYPT_SHARED Item<Key, Value> get(std::uint32_t i) const { return arrays.get(i + (i >> kGroupBits)); }
  CHAOSCRYPT_SHARED void set(std::uint32_t i, const Item<Key, Value>& item) const {
    arrays.set(i + (i >> kGroupBits), item);
  }
};

/// Steps of a merge, whose strides are 2^(lowBit + bits - 1) down to 2^lowBit.
struct Steps {
  std::uint32_t lowBit;
  std::uint32_t bits;
  bool mirrored;  ///< They start the merge.
};

template <class Entry>
CHAOSCRYPT_SHARED void order(Entry& first, Entry& second) {
  const bool swap = second.key < first.key;
  const Entry lower = swap ? second : first;
  second = swap ? first : second;
  first = lower;
}

template <std::uint32_t Bits, bool Mirrored, class Entry>
CHAOSCRYPT_SHARED void mergeRegisters(Entry (&items)[1U << kGroupBits]) {
  CHAOSCRYPT_UNROLL
  for (std::uint32_t step = 0; step < Bits; ++step) {
    const std::uint32_t stride = 1U << (Bits - 1 - step);
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < 1U << kGroupBits; ++i) {
      if ((i & stride) == 0) order(items[i], items[i ^ (Mirrored && step == 0 ? 2 * stride - 1 : stride)]);
    }
  }
}

/// One thread's 16 items of these steps: places that differ in bits lowBit to lowBit + 3. In a mirrored step
/// a place meets one whose lower bits are inverted.
template <std::uint32_t Bits, bool Mirrored, class Store>
CHAOSCRYPT_SHARED void mergeGroup(const Store& store, std::uint32_t group, std::uint32_t lowBit) {
  const std::uint32_t lowMask = (1U << lowBit) - 1;
  const std::uint32_t base = (group & ~lowMask) << kGroupBits | (group & lowMask);
  const auto place = [&](std::uint32_t i) {
    return (Mirrored && (i >> (Bits - 1) & 1) != 0 ? base ^ lowMask : base) + (i << lowBit);
  };
  decltype(store.get(0)) items[1U << kGroupBits];
  CHAOSCRYPT_UNROLL
  for (std::uint32_t i = 0; i < 1U << kGroupBits; ++i) items[i] = store.get(place(i));
  mergeRegisters<Bits, Mirrored>(items);
  CHAOSCRYPT_UNROLL
  for (std::uint32_t i = 0; i < 1U << kGroupBits; ++i) store.set(place(i), items[i]);
}

/// Steps that do not start a merge always come four at a time.
template <class Store>
CHAOSCRYPT_SHARED void mergeGroup(const Store& store, std::uint32_t group, Steps steps) {
  if (!steps.mirrored) return mergeGroup<4, false>(store, group, steps.lowBit);
  if (steps.bits == 1) return mergeGroup<1, true>(store, group, steps.lowBit);
  if (steps.bits == 2) return mergeGroup<2, true>(store, group, steps.lowBit);
  if (steps.bits == 3) return mergeGroup<3, true>(store, group, steps.lowBit);
  return mergeGroup<4, true>(store, group, steps.lowBit);
}

/// Calls `visit(steps)` for the merge into runs of 2^runBits, down to stride 2^floorBit.
template <class Visit>
constexpr void forEachSteps(std::uint32_t runBits, std::uint32_t floorBit, Visit visit) {
  for (std::uint32_t high = runBits; high > floorBit;) {
    const std::uint32_t bits = (high - floorBit - 1) % kGroupBits + 1;
    visit(Steps{high - bits, bits, high == runBits});
    high -= bits;
  }
}

/// How many threads these steps need for `count` items.
inline std::uint32_t groupsFor(std::uint32_t count, Steps steps) {
  const std::uint64_t span = std::uint64_t{1} << (steps.lowBit + kGroupBits);
  return static_cast<std::uint32_t>((count + span - 1) / span << steps.lowBit);
}

/// Loads a tile, calls `work`, and stores it.
template <class Block, class Key, class Value, class Work>
CHAOSCRYPT_SHARED void withTile(const Block& block, const Sequence<Key, Value>& sequence,
                                const Tile<Key, Value>& tile, std::uint32_t number, Work work) {
  block.each([&](std::uint32_t thread) {
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < 1U << kTileBits; i += kTileThreads)
      tile.set(i + thread, sequence.get((number << kTileBits) + i + thread));
  });
  work();
  block.each([&](std::uint32_t thread) {
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < 1U << kTileBits; i += kTileThreads)
      sequence.set((number << kTileBits) + i + thread, tile.get(i + thread));
  });
}

/// Sorts runs of 2^runBits within one tile.
template <class Block, class Key, class Value>
CHAOSCRYPT_SHARED void sortTile(const Block& block, const Sequence<Key, Value>& sequence,
                                const Tile<Key, Value>& tile, std::uint32_t number, std::uint32_t runBits) {
  withTile(block, sequence, tile, number, [&] {
    for (std::uint32_t bits = 1; bits <= runBits; ++bits) {
      forEachSteps(bits, 0, [&](Steps steps) {
        block.each([&](std::uint32_t thread) { mergeGroup(tile, thread, steps); });
      });
    }
  });
}

/// The steps of a longer merge that stay within one tile.
template <class Block, class Key, class Value>
CHAOSCRYPT_SHARED void finishTile(const Block& block, const Sequence<Key, Value>& sequence,
                                  const Tile<Key, Value>& tile, std::uint32_t number) {
  withTile(block, sequence, tile, number, [&] {
    CHAOSCRYPT_UNROLL
    for (std::uint32_t high = kTileBits; high > 0; high -= kGroupBits) {
      block.each(
          [&](std::uint32_t thread) { mergeGroup<kGroupBits, false>(tile, thread, high - kGroupBits); });
    }
  });
}

/// The whole sort, as calls on a Launcher: sortTiles(tiles, runBits), merge(groups, steps) and
/// finishTiles(tiles).
template <class Launcher>
void schedule(std::uint32_t count, Launcher&& launcher) {
  if (count < 2) return;
  const std::uint32_t allBits = 32 - __builtin_clz(count - 1);
  const std::uint32_t tiles = ((count - 1) >> kTileBits) + 1;
  launcher.sortTiles(tiles, lesser(allBits, kTileBits));
  for (std::uint32_t runBits = kTileBits + 1; runBits <= allBits; ++runBits) {
    forEachSteps(runBits, kTileBits, [&](Steps steps) { launcher.merge(groupsFor(count, steps), steps); });
    launcher.finishTiles(tiles);
  }
}

}  // namespace chaoscrypt::cuda::bitonic
