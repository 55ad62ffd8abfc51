#pragma once

#include "kernels/stage.hpp"

/// Moves one row between global memory and the stage. Global memory is touched in aligned units by
/// neighbouring threads, and element by element only at the row's ends. Nothing outside the row is read or
/// written.
namespace chaoscrypt::cuda {

inline constexpr std::uint32_t kWarpBytes = kWarp * kUnitBytes;

/// A unit's first byte in its row, as a sum. Addresses take `ahead` last, since a constant there is free.
struct UnitAt {
  std::uint32_t byte;
  std::uint32_t ahead;  ///< A multiple of kWarpBytes, which stagePlace leaves as it is.
};

/// One of the threads that share a row. They are whole warps, or at least as many as the row has units.
struct RowThread {
  std::uint32_t index;
  std::uint32_t count;
};

/// A row as ends and a middle of whole units.
struct RowCut {
  std::uint32_t head;
  std::uint32_t units;
  std::uint32_t size;

  /// The middle starts `lead` bytes in, and leaves at least `margin` bytes after it.
  CHAOSCRYPT_SHARED RowCut(std::uint32_t rowBytes, std::uint32_t lead, std::uint32_t margin)
      : head(lesser(lead, rowBytes)),
        units((rowBytes - lesser(lead + margin, rowBytes)) / kUnitBytes),
        size(rowBytes) {}

  /// Calls `visit(byte)` for this thread's share of the ends.
  template <class Visit>
  CHAOSCRYPT_SHARED void forEnds(RowThread thread, std::uint32_t step, Visit visit) const {
    const std::uint32_t middle = units * kUnitBytes;
    CHAOSCRYPT_ROLLED
    for (std::uint32_t i = thread.index * step; i < size - middle; i += thread.count * step)
      visit(i < head ? i : i + middle);
  }

  /// Calls `use(at, load(at))` for this thread's units. A warp takes a stretch at a time, with all its loads
  /// in flight. No unit is loaded twice, since the row may lie across PCIe.
  template <class Load, class Use>
  CHAOSCRYPT_SHARED void forUnits(RowThread thread, Load load, Use use) const {
    constexpr std::uint32_t kInFlight = 3;
    const std::uint32_t end = head + units * kUnitBytes;
    const std::uint32_t lane = thread.index % kWarp;
    std::uint32_t byte = head + ((thread.index - lane) * kInFlight + lane) * kUnitBytes;
    CHAOSCRYPT_ROLLED
    for (; byte + (kInFlight - 1) * kWarpBytes < end; byte += thread.count * kInFlight * kUnitBytes) {
      decltype(load(UnitAt{})) loaded[kInFlight];
      CHAOSCRYPT_UNROLL
      for (std::uint32_t i = 0; i < kInFlight; ++i) loaded[i] = load(UnitAt{byte, i * kWarpBytes});
      CHAOSCRYPT_UNROLL
      for (std::uint32_t i = 0; i < kInFlight; ++i) use(UnitAt{byte, i * kWarpBytes}, loaded[i]);
    }
    CHAOSCRYPT_ROLLED
    for (; byte < end; byte += kWarpBytes) use(UnitAt{byte, 0}, load(UnitAt{byte, 0}));
  }

  /// The same for units that start `skip` bytes into those that `load` gives.
  template <class Load, class Use>
  CHAOSCRYPT_SHARED void forShiftedUnits(RowThread thread, std::uint32_t skip, Load load, Use use) const {
    if (skip == 0) return forUnits(thread, load, use);
    forUnits(
        thread,
        [&](UnitAt at) {
          return straddle(load(at), load({at.byte + kUnitBytes, at.ahead}), skip);
        },
        use);
  }
};

CHAOSCRYPT_SHARED std::uint32_t bytesToAlignment(std::uint32_t position) {
  return (0U - position) % kUnitBytes;
}

/// The stage places of one unit's elements.
template <class Element>
struct UnitPlaces {
  static constexpr std::uint32_t kCount = kUnitBytes / sizeof(Element);
  using Part = Packet<(kCount < 8 ? kCount : 8) / 2>;
  Part parts[(kCount + 7) / 8];

  static CHAOSCRYPT_SHARED UnitPlaces load(const std::uint16_t* rowPlaces, UnitAt at) {
    constexpr std::size_t kSize = sizeof(Element);
    const std::uint16_t* const places = rowPlaces + at.byte / kSize + at.ahead / kSize;
    UnitPlaces loaded;
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < (kCount + 7) / 8; ++i)
      loaded.parts[i] = reinterpret_cast<const Part*>(places)[i];
    return loaded;
  }

  CHAOSCRYPT_SHARED std::uint32_t operator[](std::uint32_t i) const {
    return elementOf<std::uint16_t>(parts[i / 8].words[i % 8 / 2], i % 2);
  }
};

template <class Element>
CHAOSCRYPT_SHARED Element readElement(const std::uint8_t* from) {
  return *reinterpret_cast<const Element*>(from);
}

template <class Element>
CHAOSCRYPT_SHARED void writeElement(std::uint8_t* to, std::uint32_t value) {
  *reinterpret_cast<Element*>(to) = static_cast<Element>(value);
}

/// Permutes a plain row, which is bytes `start` and on of its band, into the stage.
template <class Element>
CHAOSCRYPT_SHARED void scatterRow(const std::uint8_t* row, std::uint32_t rowBytes, std::uint32_t start,
                                  PlaceTable table, std::uint8_t* stage, RowThread thread) {
  constexpr std::uint32_t kSize = sizeof(Element);
  const RowCut cut(rowBytes, bytesToAlignment(misalignment(row)), 0);
  const std::uint16_t* const places = table.alignedFor((start + cut.head) / kSize) + start / kSize;
  cut.forUnits(
      thread, [&](UnitAt at) { return loadPixels(row + at.byte + at.ahead); },
      [&](UnitAt at, const Unit& unit) {
        const auto to = UnitPlaces<Element>::load(places, at);
        CHAOSCRYPT_UNROLL
        for (std::uint32_t i = 0; i < kUnitBytes / kSize; ++i) {
          const std::uint32_t word = unit.words[i * kSize / 4];
          const std::uint32_t part = i % (4 / kSize);
          writeElement<Element>(stage + to[i], part == 0 ? word : elementOf<Element>(word, part));
        }
      });
  cut.forEnds(thread, kSize, [&](std::uint32_t byte) {
    writeElement<Element>(stage + places[byte / kSize], readElement<Element>(row + byte));
  });
}

/// The inverse of scatterRow.
template <class Element>
CHAOSCRYPT_SHARED void gatherRow(std::uint8_t* row, std::uint32_t rowBytes, std::uint32_t start,
                                 PlaceTable table, const std::uint8_t* stage, RowThread thread) {
  constexpr std::uint32_t kSize = sizeof(Element);
  const RowCut cut(rowBytes, bytesToAlignment(misalignment(row)), 0);
  const std::uint16_t* const places = table.alignedFor((start + cut.head) / kSize) + start / kSize;
  cut.forUnits(
      thread, [&](UnitAt at) { return UnitPlaces<Element>::load(places, at); },
      [&](UnitAt at, const UnitPlaces<Element>& from) {
        Unit unit{};
        CHAOSCRYPT_UNROLL
        for (std::uint32_t i = 0; i < kUnitBytes / kSize; ++i) {
          unit.words[i * kSize / 4] += std::uint32_t{readElement<Element>(stage + from[i])}
                                       << (8 * (i * kSize % 4));
        }
        storeUnit(row + at.byte + at.ahead, unit);
      });
  cut.forEnds(thread, kSize, [&](std::uint32_t byte) {
    writeElement<Element>(row + byte, readElement<Element>(stage + places[byte / kSize]));
  });
}

/// Copies a cipher row out of the stage.
CHAOSCRYPT_SHARED void storeRow(std::uint8_t* row, std::uint32_t rowBytes, std::uint32_t start,
                                const std::uint8_t* stage, RowThread thread) {
  const RowCut cut(rowBytes, bytesToAlignment(misalignment(row)), 0);
  const std::uint32_t skip = (start + cut.head) % kUnitBytes;
  const auto staged = [&](UnitAt at) {
    return loadUnit(stage + stagePlace(start + at.byte - skip) + at.ahead);
  };
  const auto store = [&](UnitAt at, const Unit& unit) { storeUnit(row + at.byte + at.ahead, unit); };
  cut.forShiftedUnits(thread, skip, staged, store);
  cut.forEnds(thread, 1, [&](std::uint32_t byte) { row[byte] = stage[stagePlace(start + byte)]; });
}

/// Copies a cipher row into the stage.
CHAOSCRYPT_SHARED void loadRow(const std::uint8_t* row, std::uint32_t rowBytes, std::uint32_t start,
                               std::uint8_t* stage, RowThread thread) {
  const std::uint32_t lead = bytesToAlignment(start);
  const std::uint32_t skip = (misalignment(row) + lead) % kUnitBytes;
  // Both units that a straddling read touches must lie inside the row.
  const RowCut cut(rowBytes, lead < skip ? lead + kUnitBytes : lead, bytesToAlignment(skip));
  const auto global = [&](UnitAt at) { return loadPixels(row + (at.byte - skip) + at.ahead); };
  const auto store = [&](UnitAt at, const Unit& unit) {
    storeUnit(stage + stagePlace(start + at.byte) + at.ahead, unit);
  };
  cut.forShiftedUnits(thread, skip, global, store);
  cut.forEnds(thread, 1, [&](std::uint32_t byte) { stage[stagePlace(start + byte)] = row[byte]; });
}

}  // namespace chaoscrypt::cuda
