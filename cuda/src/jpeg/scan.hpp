// Decodes and checks a JPEG's scan in chunks, a thread for each. It calls no CUDA, so tests run it on the
// host.
//
// Nothing marks where a code starts. But a decoder that starts at a wrong place soon falls into step with the
// true one. So each chunk guesses, and is followed again from where its neighbour ended, until none changes.
#pragma once

#include <vector>

#include "chaoscrypt/host_device.hpp"
#include "imageio/jpeg/device_codec.hpp"

namespace chaoscrypt::cuda::jpeg {

inline constexpr std::uint32_t kBlockSize = 64;
/// So many bytes behind the data may be read.
inline constexpr std::size_t kSpareBytes = 16;

/// A Huffman table.
struct Codes {
  static constexpr int kQuickBits = 10;
  /// The symbol of a code that the table lacks, or that the standard gives no meaning.
  static constexpr std::uint32_t kUnsound = 0x10;

  /// The length << 8 | the symbol, of the code at the top of `window`.
  CHAOSCRYPT_SHARED std::uint32_t find(std::uint32_t window) const {
    if (const std::uint32_t found = quick[window >> (32 - kQuickBits)]; found != 0) return found;
    for (std::uint32_t length = kQuickBits + 1; length <= 16; ++length) {
      const std::uint32_t code = window >> (32 - length);
      if (code < ends[length]) return length << 8 | symbols[code + offsets[length]];
    }
    return 1 << 8 | kUnsound;
  }

  std::uint16_t quick[1 << kQuickBits];
  std::uint32_t ends[17];     ///< Of the codes of each length.
  std::uint32_t offsets[17];  ///< From such a code to its symbol, modulo 2^32.
  std::uint8_t symbols[256];
};

struct Tables {
  Codes codes[3][2];  ///< For each component's DC and AC.
  std::uint16_t steps[3][kBlockSize];
  std::uint8_t places[kBlockSize];  ///< In a block's rows, of each coefficient in the file's order.
  std::uint32_t lightBlocks;        ///< In a unit. A block of Cb and one of Cr follow them.
  std::uint32_t blocks;             ///< In the picture.
};

struct Chunk {
  std::uint32_t begin;  ///< In bits.
  std::uint32_t end;
  std::uint32_t first;     ///< The first chunk of its restart interval.
  std::uint32_t endBlock;  ///< The blocks up to the end of the interval, if it ends here. Otherwise 0.
};

Tables tablesOf(const imageio::PlainJpeg& jpeg);
std::vector<Chunk> chunksOf(const imageio::PlainJpeg& jpeg);

/// Where a decoder stands at the border of two chunks: the bits that it has read beyond, and the next
/// coefficient
/// << 5 and block of the unit << 11. At the borders of an interval it is 0.
using Border = std::uint32_t;

/// Sums over chunks, modulo 2^32.
struct alignas(16) Tally {
  std::uint32_t blocks;
  std::uint32_t light;  ///< The differences of DC.
  std::uint32_t blue;
  std::uint32_t red;

  CHAOSCRYPT_SHARED Tally operator+(const Tally& other) const {
    return {blocks + other.blocks, light + other.light, blue + other.blue, red + other.red};
  }
  /// Returns the component's sum.
  CHAOSCRYPT_SHARED int addDc(std::uint32_t component, int difference) {
    light += component == 0 ? difference : 0;
    blue += component == 1 ? difference : 0;
    red += component == 2 ? difference : 0;
    return static_cast<int>(component == 0 ? light : component == 1 ? blue : red);
  }
};

class BitReader {
 public:
  CHAOSCRYPT_SHARED BitReader(const std::uint32_t* words, std::uint32_t position)
      : words_(words), position_(position), bits_(wordAt(position / 32) << 32 | wordAt(position / 32 + 1)) {}

  CHAOSCRYPT_SHARED std::uint32_t position() const { return position_; }
  /// The next 32 bits.
  CHAOSCRYPT_SHARED std::uint32_t window() const {
    return static_cast<std::uint32_t>(bits_ << position_ % 32 >> 32);
  }
  /// Up to 32.
  CHAOSCRYPT_SHARED void skip(std::uint32_t count) {
    if (position_ % 32 + count >= 32) bits_ = bits_ << 32 | wordAt(position_ / 32 + 2);
    position_ += count;
  }

 private:
  CHAOSCRYPT_SHARED std::uint64_t wordAt(std::uint32_t index) const {
    const std::uint32_t word = words_[index];
    return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
  }

  const std::uint32_t* words_;
  std::uint32_t position_;
  std::uint64_t bits_;
};

/// The number in the `size` bits at the top of `window`.
CHAOSCRYPT_SHARED int valueOf(std::uint32_t window, std::uint32_t size) {
  if (size == 0) return 0;
  const auto bits = static_cast<int>(window >> (32 - size));
  return window >> 31 != 0 ? bits : bits + 1 - (1 << size);
}

struct Followed {
  Border exit;
  Tally tally;
  bool sound;
};

/// Follows the codes that start in a chunk, through anything, and calls `store(block, index, value)` for the
/// coefficients.
template <class Store>
CHAOSCRYPT_SHARED Followed follow(const Tables& tables, const std::uint32_t* words, const Chunk& chunk,
                                  Border entry, Tally tally, Store store) {
  constexpr int kMostDc = 2048;
  BitReader reader(words, chunk.begin + entry % 32);
  std::uint32_t next = entry / 32 % kBlockSize;
  std::uint32_t inUnit = entry >> 11;
  bool sound = true;
  while (reader.position() < chunk.end) {
    const std::uint32_t window = reader.window();
    const std::uint32_t left = chunk.end - reader.position();
    // Ones fill an interval's last byte.
    if (left < 8 && chunk.endBlock != 0 && (next | inUnit) == 0 && ~window >> (32 - left) == 0)
      return {0, tally, sound};

    const std::uint32_t component = inUnit < tables.lightBlocks ? 0 : inUnit - tables.lightBlocks + 1;
    const std::uint32_t code = tables.codes[component][next == 0 ? 0 : 1].find(window);
    const std::uint32_t length = code >> 8;
    const std::uint32_t zeros = code >> 4 & 15;
    const std::uint32_t size = code & 15;
    int value = valueOf(window << length, size);
    reader.skip(length + size);
    sound = sound && (code & 255) != Codes::kUnsound;
    if (next == 0) {
      value = tally.addDc(component, value);
      sound = sound && value >= -kMostDc && value <= kMostDc;
    } else if (size == 0 && zeros != 15) {
      next = kBlockSize;
    } else {
      next += zeros;
      sound = sound && next + (size == 0 ? 1 : 0) < kBlockSize;
    }
    if (next < kBlockSize) store(tally.blocks, next, value);
    if (++next < kBlockSize) continue;
    next = 0;
    ++tally.blocks;
    inUnit = inUnit == tables.lightBlocks + 1 ? 0 : inUnit + 1;
  }
  return {(reader.position() - chunk.end) | next << 5 | inUnit << 11, tally, sound};
}

/// The memory of one scan. All but `words` and `coefficients` have an entry for each chunk.
struct Scan {
  const std::uint32_t* words;
  const Chunk* chunks;
  std::uint32_t chunkCount;
  Border* entries;  ///< From which each was last followed.
  Border* exits;
  Tally* tallies;              ///< Each chunk's own.
  Tally* before;               ///< The sums of those over the earlier chunks.
  std::int16_t* coefficients;  ///< Of each block, row by row. They start as zeros.
};

/// Follows a chunk from `entry`, notes what it finds, and returns its exit.
CHAOSCRYPT_SHARED Border survey(const Tables& tables, const Scan& scan, std::uint32_t index, Border entry) {
  const Followed found =
      follow(tables, scan.words, scan.chunks[index], entry, {}, [](std::uint32_t, std::uint32_t, int) {});
  scan.entries[index] = entry;
  scan.tallies[index] = found.tally;
  return found.exit;
}

/// Stores a chunk's coefficients. If it returns true for every chunk, they follow on from each other and
/// every code is sound, however the surveys came about: libjpeg then decodes the same, without a warning.
CHAOSCRYPT_SHARED bool storeChunk(const Tables& tables, const Scan& scan, std::uint32_t index) {
  const Chunk chunk = scan.chunks[index];
  const Border entry = chunk.first == index ? 0 : scan.exits[index - 1];
  if (entry != scan.entries[index]) return false;
  const Tally all = scan.before[index];
  const Tally restart = scan.before[chunk.first];
  const Followed found =
      follow(tables, scan.words, chunk, entry,
             {all.blocks, all.light - restart.light, all.blue - restart.blue, all.red - restart.red},
             [&](std::uint32_t block, std::uint32_t next, int value) {
               if (block < tables.blocks)
                 scan.coefficients[std::size_t{block} * kBlockSize + tables.places[next]] =
                     static_cast<std::int16_t>(value);
             });
  return found.sound && (chunk.endBlock == 0 || (found.exit == 0 && found.tally.blocks == chunk.endBlock));
}

}  // namespace chaoscrypt::cuda::jpeg
