#pragma once

#include <cstddef>

#include "chaoscrypt/plane.hpp"
#include "kernels/chacha20.hpp"
#include "kernels/job_list.hpp"
#include "kernels/poly1305.hpp"
#include "kernels/row_moves.hpp"
#include "kernels/verdict.hpp"

/// The fused cipher. One block of threads takes one band through every stage, in shared memory.
namespace chaoscrypt::cuda {

/// One plane.
struct alignas(kUnitBytes) BandJob {
  ChaChaKey aeadKey;
  chaos::KeystreamKey keystreamKey;
  bool sealed;  ///< Not in the scheme without ChaCha20.
  std::uint32_t plane;
  std::uint32_t firstBand;
  std::uint32_t rowBytes;
  std::uint32_t height;
  std::uint32_t bandRows;
  Blocks blocks;

  const std::uint8_t* from;
  std::size_t fromPitch;
  std::uint8_t* to;
  std::size_t toPitch;
  const std::uint64_t* sortedRows;  ///< As in TableJob.
  PlaceTable table;

  Unit* tags;                 ///< By running band number.
  std::uint8_t* failedBands;  ///< Likewise.
  Verdict verdict;

  std::uint32_t threads;
  std::uint32_t rowThreadBits;  ///< 2 to this power threads share a row.
};

/// Shared memory besides the stage.
struct BandState {
  ChaChaStart start;
  Unit polyKey[2];
  Unit expectedTag;
  poly1305::Number sum;
  bool verified;
};

/// The stage as Poly1305's input: the band, zeros up to a whole unit, and the two lengths.
struct StageMessage {
  const std::uint8_t* stage;
  std::uint32_t size;
  bool sealed;

  CHAOSCRYPT_SHARED std::uint32_t blocks() const { return (size + kUnitBytes - 1) / kUnitBytes + 1; }
  CHAOSCRYPT_SHARED poly1305::Wide whole(std::uint32_t i) const {
    return {loadUnit(stage + stagePlace(i * kUnitBytes)), 1};
  }
  CHAOSCRYPT_SHARED poly1305::Wide any(std::uint32_t i) const {
    if (i + 1 == blocks()) return {{{sealed ? 0 : size, 0, sealed ? size : 0, 0}}, 1};
    poly1305::Wide block = whole(i);
    if (i < size / kUnitBytes) return block;
    CHAOSCRYPT_UNROLL
    for (std::uint32_t word = 0; word < 4; ++word) {
      const std::uint32_t kept = size - lesser(size, i * kUnitBytes + 4 * word);
      if (kept < 4) block.low.words[word] &= (1U << (8 * kept)) - 1;
    }
    return block;
  }
};

struct Keystream {
  std::uint32_t words[16];
};

/// The steps of one band, each as one thread does it.
class Band {
 public:
  CHAOSCRYPT_SHARED Band(const BandJob& job, std::uint32_t number, BandState& state, std::uint8_t* stage)
      : job_(job),
        state_(state),
        stage_(stage),
        number_(number),
        top_(number * job.bandRows),
        rows_(lesser(job.bandRows, job.height - top_)),
        size_(rows_ * job.rowBytes) {}

  /// The last warp computes the tag, having the fewest blocks to cipher.
  CHAOSCRYPT_SHARED std::uint32_t firstTagThread() const { return job_.threads - poly1305::kLanes; }

  /// May run before the earlier kernels have ended. The table of rows may then not be there yet, which costs
  /// only a useless prefetch.
  CHAOSCRYPT_SHARED void prefetchRows(std::uint32_t thread, bool fromPlain) const {
    constexpr std::uint32_t kLine = 128;
    forRows(thread, [&](std::uint32_t i, RowThread share) {
      const std::uint32_t y = fromPlain ? lesser(peek(job_.sortedRows[top_ + i]), job_.height - 1) : top_ + i;
      const std::uint8_t* const row = job_.from + y * job_.fromPitch;
      CHAOSCRYPT_ROLLED
      for (std::uint32_t byte = share.index * kLine; byte < job_.rowBytes; byte += share.count * kLine)
        prefetch(row + byte);
    });
  }

  CHAOSCRYPT_SHARED void startChaCha(std::uint32_t thread) const {
    if (thread < 3)
      state_.start.set(job_.aeadKey, thread + 1, thread == 0 ? job_.plane : thread == 1 ? number_ : 0);
  }

  template <class Element>
  CHAOSCRYPT_SHARED void scatterPlain(std::uint32_t thread) const {
    forRows(thread, [&](std::uint32_t i, RowThread share) {
      scatterRow<Element>(inGlobalMemory(job_.from) + plainRow(i) * job_.fromPitch, job_.rowBytes,
                          i * job_.rowBytes, table(), stage_, share);
    });
  }

  template <class Element>
  CHAOSCRYPT_SHARED void gatherPlain(std::uint32_t thread) const {
    forRows(thread, [&](std::uint32_t i, RowThread share) {
      gatherRow<Element>(inGlobalMemory(job_.to) + plainRow(i) * job_.toPitch, job_.rowBytes,
                         i * job_.rowBytes, table(), stage_, share);
    });
  }

  CHAOSCRYPT_SHARED void loadCipher(std::uint32_t thread) const {
    forRows(thread, [&](std::uint32_t i, RowThread share) {
      loadRow(inGlobalMemory(job_.from) + (top_ + i) * job_.fromPitch, job_.rowBytes, i * job_.rowBytes,
              stage_, share);
    });
  }

  /// By the first half of the threads, so that the last warp starts on the tag at once.
  CHAOSCRYPT_SHARED void storeCipher(std::uint32_t thread) const {
    const std::uint32_t half = job_.threads == kWarp ? kWarp : job_.threads / 2;
    if (thread >= half) return;
    forRows(thread, half, job_.rowThreadBits - (half >> job_.rowThreadBits == 0 ? 1 : 0),
            [&](std::uint32_t i, RowThread share) {
              storeRow(inGlobalMemory(job_.to) + (top_ + i) * job_.toPitch, job_.rowBytes, i * job_.rowBytes,
                       stage_, share);
            });
  }

  /// All three keystreams, to be applied later. ChaCha20's counter 0 makes the Poly1305 key, and counter c is
  /// for block c - 1.
  CHAOSCRYPT_SHARED void makeKeystream(std::uint32_t counter, Keystream& keystream) const {
    makeChaCha(counter, keystream);
    if (counter == 0) startTag(keystream);
    addChaos(counter - 1, keystream);
  }

  CHAOSCRYPT_SHARED void applyKeystream(std::uint32_t block, Keystream keystream) const {
    addStage(block, keystream);
    storeBlock(block, keystream);
  }

  /// Both in one, in the order that is quickest.
  CHAOSCRYPT_SHARED void cipherBlock(std::uint32_t counter) const {
    Keystream keystream;
    makeChaCha(counter, keystream);
    if (counter == 0) return startTag(keystream);
    addStage(counter - 1, keystream);
    addChaos(counter - 1, keystream);
    storeBlock(counter - 1, keystream);
  }

  /// XORs the keystreams into the stage, which `fill()` first loads with plain rows.
  template <class Block, class Fill>
  CHAOSCRYPT_SHARED void cipherAfterFill(const Block& block, Fill fill) const {
    block.eachAlone([&](std::uint32_t thread) { startChaCha(thread); });
    awaitEarlierKernels();
    fill();
    block.each([&](std::uint32_t thread) {
      CHAOSCRYPT_ROLLED
      for (std::uint32_t counter = thread; counter <= blocks(); counter += job_.threads) cipherBlock(counter);
    });
    admitNextKernel();
  }

  /// The same, but each thread makes its first block of keystream before `fill()`, and keeps it in registers.
  template <class Block, class Fill>
  CHAOSCRYPT_SHARED void cipherAroundFill(const Block& block, bool fromPlain, Fill fill) const {
    block.each([&](std::uint32_t thread) {
      prefetchRows(thread, fromPlain);
      startChaCha(thread);
    });
    CHAOSCRYPT_ROLLED
    for (std::uint32_t first = 0; first <= blocks(); first += job_.threads) {
      typename Block::template Registers<Keystream> keystreams(block);
      block.eachAlone([&](std::uint32_t thread) {
        if (first + thread <= blocks()) makeKeystream(first + thread, keystreams[thread]);
      });
      if (first == 0) {
        awaitEarlierKernels();
        fill();
      }
      block.eachAlone([&](std::uint32_t thread) {
        if (first + thread - 1 < blocks()) applyKeystream(first + thread - 1, keystreams[thread]);
      });
    }
    block.each([](std::uint32_t /*thread*/) {});
    admitNextKernel();
  }

  CHAOSCRYPT_SHARED std::uint32_t blocks() const {
    return (size_ + chaos::kBlockBytes - 1) / chaos::kBlockBytes;
  }

  CHAOSCRYPT_SHARED void sumTagShares(std::uint32_t thread) const {
    if (thread < firstTagThread()) return;
    const StageMessage message{stage_, size_, job_.sealed};
    poly1305::addShare(state_.sum,
                       poly1305::laneShare(state_.polyKey[0], message, thread - firstTagThread()));
  }

  CHAOSCRYPT_SHARED Unit tag() const { return poly1305::tag(state_.sum, state_.polyKey[1]); }
  CHAOSCRYPT_SHARED Unit& storedTag() const { return job_.tags[job_.firstBand + number_]; }

  CHAOSCRYPT_SHARED void verify() const {
    const Unit computed = tag();
    std::uint32_t differences = 0;
    CHAOSCRYPT_UNROLL
    for (int i = 0; i < 4; ++i) differences |= computed.words[i] ^ state_.expectedTag.words[i];
    state_.verified = differences == 0;
    if (differences == 0) return;
    job_.failedBands[job_.firstBand + number_] = 1;
    job_.verdict.fail();
  }

 private:
  CHAOSCRYPT_SHARED void makeChaCha(std::uint32_t counter, Keystream& keystream) const {
    if (job_.sealed || counter == 0) {
      chachaBlock(job_.aeadKey, counter, {job_.plane, number_, 0}, state_.start, keystream.words);
    } else {
      keystream = {};
    }
  }

  CHAOSCRYPT_SHARED void startTag(const Keystream& first) const {
    const std::uint32_t* const words = first.words;
    state_.polyKey[0] = {{words[0], words[1], words[2], words[3]}};
    state_.polyKey[1] = {{words[4], words[5], words[6], words[7]}};
    state_.sum = {};
  }

  CHAOSCRYPT_SHARED void addChaos(std::uint32_t block, Keystream& keystream) const {
    chaos::xorBlock(job_.keystreamKey, std::uint64_t{job_.firstBand + number_} * kBlocksPerBand + block,
                    keystream.words);
  }

  CHAOSCRYPT_SHARED void addStage(std::uint32_t block, Keystream& keystream) const {
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < 4; ++i) {
      const Unit unit = loadUnit(unitOf(block, i));
      CHAOSCRYPT_UNROLL
      for (std::uint32_t j = 0; j < 4; ++j) keystream.words[4 * i + j] ^= unit.words[j];
    }
  }

  CHAOSCRYPT_SHARED void storeBlock(std::uint32_t block, const Keystream& result) const {
    CHAOSCRYPT_UNROLL
    for (std::uint32_t i = 0; i < 4; ++i) {
      const std::uint32_t* const words = result.words + 4 * i;
      storeUnit(unitOf(block, i), {{words[0], words[1], words[2], words[3]}});
    }
  }

  CHAOSCRYPT_SHARED std::uint8_t* unitOf(std::uint32_t block, std::uint32_t i) const {
    return stage_ + (stagePlace(block * chaos::kBlockBytes) ^ i * kUnitBytes);
  }

  template <class Visit>
  CHAOSCRYPT_SHARED void forRows(std::uint32_t thread, Visit visit) const {
    forRows(thread, job_.threads, job_.rowThreadBits, visit);
  }
  /// 2^bits of the `threads` share a row.
  template <class Visit>
  CHAOSCRYPT_SHARED void forRows(std::uint32_t thread, std::uint32_t threads, std::uint32_t bits,
                                 Visit visit) const {
    CHAOSCRYPT_ROLLED
    for (std::uint32_t i = thread >> bits; i < rows_; i += threads >> bits)
      visit(i, RowThread{thread & ((1U << bits) - 1), 1U << bits});
  }

  CHAOSCRYPT_SHARED PlaceTable table() const {
    return {inGlobalMemory(job_.table.places), job_.table.copyLength};
  }
  CHAOSCRYPT_SHARED std::uint32_t plainRow(std::uint32_t i) const {
    return static_cast<std::uint32_t>(inGlobalMemory(job_.sortedRows)[top_ + i]);
  }

  const BandJob& job_;
  BandState& state_;
  std::uint8_t* stage_;
  std::uint32_t number_;
  std::uint32_t top_;
  std::uint32_t rows_;
  std::uint32_t size_;
};

template <class Element, BandOrder Order, class Block>
CHAOSCRYPT_SHARED void sealBand(const Block& block, const BandJob& job, std::uint32_t number,
                                BandState& state, std::uint8_t* stage) {
  const Band band(job, number, state, stage);
  const auto fill = [&] { block.each([&](std::uint32_t thread) { band.scatterPlain<Element>(thread); }); };
  if constexpr (Order == BandOrder::PixelsFirst) {
    band.cipherAfterFill(block, fill);
  } else {
    band.cipherAroundFill(block, true, fill);
  }
  block.eachInWarps([&](std::uint32_t thread) {
    band.storeCipher(thread);
    band.sumTagShares(thread);
  });
  block.eachAlone([&](std::uint32_t thread) {
    if (thread == band.firstTagThread()) band.storedTag() = band.tag();
  });
}

/// A band that does not verify writes no pixel. The keystream comes first, since the tag needs its key.
template <class Element, class Block>
CHAOSCRYPT_SHARED void openBand(const Block& block, const BandJob& job, std::uint32_t number,
                                BandState& state, std::uint8_t* stage) {
  const Band band(job, number, state, stage);
  band.cipherAroundFill(block, false, [&] {
    block.each([&](std::uint32_t thread) { band.loadCipher(thread); });
    block.each([&](std::uint32_t thread) {
      // It may lie across PCIe, and arrives while the last warp sums.
      if (thread == 0) state.expectedTag = band.storedTag();
      band.sumTagShares(thread);
    });
    block.eachAlone([&](std::uint32_t thread) {
      if (thread == job.threads - 1) band.verify();
    });
  });
  block.eachAlone([&](std::uint32_t thread) {
    if (state.verified) band.gatherPlain<Element>(thread);
  });
}

}  // namespace chaoscrypt::cuda
