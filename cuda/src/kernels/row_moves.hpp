#pragma once

#include "kernels/stage.hpp"

/// Moves one row between global memory and the stage. Global memory is touched in aligned units by
/// neighbouring threads, and element by element only at the row's ends. Nothing outside the row is read or
/// written.
namespace chaoscrypt::cuda {

/// One of the threads that share a row.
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

  /// Calls `use(byte, load(byte))` for this thread's units, with several loads in flight while enough are
  /// left. No unit is loaded twice, since the row may lie across PCIe.
  template <class Load, class Use>
  CHAOSCRYPT_SHARED void forUnits(RowThread thread, Load load, Use use) const {
    constexpr std::uint32_t kInFlight = 3;
    const std::uint32_t step = thread.count * kUnitBytes;
    const std::uint32_t end = head + units * kUnitBytes;
    std::uint32_t byte = head + thread.index * kUnitBytes;
    CHAOSCRYPT_ROLLED
    for (; byte + (kInFlight - 1) * step < end; byte += kInFlight * step) {
      decltype(load(byte)) loaded[kInFlight];
      CHAOSCRYPT_UNROLL
      for (std::uint32_t i = 0; i < kInFlight; ++i) loaded[i] = load(byte + i * step);
      CHAOSCRYPT_UNROLL
      for (std::uint32_t i = 0; i < kInFlight; ++i) use(byte + i * step, loaded[i]);
    }
    CHAOSCRYPT_ROLLED
    for (; byte < end; byte += step) use(byte, load(byte));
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

  static CHAOSCRYPT_SHARED UnitPlaces load(const std::uint16_t* places) {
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
      thread, [&](std::uint32_t byte) { return loadPixels(row + byte); },
      [&](std::uint32_t byte, const Unit& unit) {
        const auto to = UnitPlaces<Element>::load(places + byte / kSize);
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
      thread, [&](std::uint32_t byte) { return UnitPlaces<Element>::load(places + byte / kSize); },
      [&](std::uint32_t byte, const UnitPlaces<Element>& from) {
        Unit unit{};
        CHAOSCRYPT_UNROLL
        for (std::uint32_t i = 0; i < kUnitBytes / kSize; ++i) {
          unit.words[i * kSize / 4] += std::uint32_t{readElement<Element>(stage + from[i])}
                                       << (8 * (i * kSize % 4));
        }
        storeUnit(row + byte, unit);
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
  const auto staged = [&](std::uint32_t byte) { return loadUnit(stage + stagePlace(start + byte - skip)); };
  const auto store = [&](std::uint32_t byte, const Unit& unit) { storeUnit(row + byte, unit); };
  if (skip == 0) {
    cut.forUnits(thread, staged, store);
  } else {
    cut.forUnits(
        thread, [&](std::uint32_t byte) { return straddle(staged(byte), staged(byte + kUnitBytes), skip); },
        store);
  }
  cut.forEnds(thread, 1, [&](std::uint32_t byte) { row[byte] = stage[stagePlace(start + byte)]; });
}

/// Copies a cipher row into the stage.
CHAOSCRYPT_SHARED void loadRow(const std::uint8_t* row, std::uint32_t rowBytes, std::uint32_t start,
                               std::uint8_t* stage, RowThread thread) {
  const std::uint32_t lead = bytesToAlignment(start);
  const std::uint32_t skip = (misalignment(row) + lead) % kUnitBytes;
  // Both units that a straddling read touches must lie inside the row.
  const RowCut cut(rowBytes, lead < skip ? lead + kUnitBytes : lead, bytesToAlignment(skip));
  const auto global = [&](std::uint32_t byte) { return loadPixels(row + (byte - skip)); };
  const auto store = [&](std::uint32_t byte, const Unit& unit) {
    storeUnit(stage + stagePlace(start + byte), unit);
  };
  if (skip == 0) {
    cut.forUnits(thread, global, store);
  } else {
    cut.forUnits(
        thread, [&](std::uint32_t byte) { return straddle(global(byte), global(byte + kUnitBytes), skip); },
        store);
  }
  cut.forEnds(thread, 1, [&](std::uint32_t byte) { stage[stagePlace(start + byte)] = row[byte]; });
}

}  // namespace chaoscrypt::cuda
