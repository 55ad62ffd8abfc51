// Reed-Solomon words, by libfec.
#include "forms/robust/code.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "base/parallel.hpp"
#include "chaoscrypt/chaos/lanes.hpp"
#include "chaoscrypt/forms/robust.hpp"

#ifdef CHAOSCRYPT_HAVE_ROBUST
extern "C" {
#include <fec.h>
}
#endif

namespace chaoscrypt::robust {
namespace {

/// A word at full length. A shorter one has zeros in front, since libfec's versions differ on how they count
/// positions in a shortened word.
using Word = std::array<std::uint8_t, Code::kMaxLength>;

struct Erasures {
  std::array<int, Code::kMaxLength> positions{};
  int count = 0;
};

#ifdef CHAOSCRYPT_HAVE_ROBUST
class ReedSolomon {
 public:
  explicit ReedSolomon(std::uint32_t parity)
      : codec_(init_rs_char(8, 0x11d, 0, 1, static_cast<int>(parity), 0), free_rs_char), parity_(parity) {
    if (!codec_) throw std::bad_alloc();
  }

  void addParity(Word& word) const {
    encode_rs_char(codec_.get(), word.data(), &word[word.size() - parity_]);
  }

  /// Erasures reach twice as far as errors do, but each that is none wastes a parity byte.
  void mend(Word& word, Erasures erasures) const {
    if (decode_rs_char(codec_.get(), word.data(), nullptr, 0) >= 0) return;
    if (erasures.count > 0 && erasures.count <= static_cast<int>(parity_))
      decode_rs_char(codec_.get(), word.data(), erasures.positions.data(), erasures.count);
  }

 private:
  std::unique_ptr<void, void (*)(void*)> codec_;
  std::uint32_t parity_;
};
#else
struct ReedSolomon {
  explicit ReedSolomon(std::uint32_t /*parity*/) {}
  void addParity(Word& /*word*/) const { requireLibraries(); }
  void mend(Word& /*word*/, const Erasures& /*erasures*/) const {}
};
#endif

/// Round i of the stream holds byte i of every word. Each round is turned by another amount, so that no
/// column of the image, and no coefficient, always falls to the same words.
std::uint64_t streamPosition(const Code& code, std::uint64_t word, std::uint32_t i) {
  return i * code.words + (word + chaos::mix(i)) % code.words;
}

int threadsFor(const Code& code, int threads) {
  return threadCount(code.words * Code::kMaxLength * code.parity, threads);
}

}  // namespace

Code Code::filling(std::uint64_t streamBytes, std::uint32_t parity) {
  const std::uint64_t words = (streamBytes + kMaxLength - 1) / kMaxLength;
  return {words, words == 0 ? 0 : static_cast<std::uint32_t>(streamBytes / words), parity};
}

Code Code::holding(std::uint64_t dataBytes, std::uint32_t maxData, std::uint32_t parity) {
  const std::uint64_t words = std::max<std::uint64_t>(1, (dataBytes + maxData - 1) / maxData);
  return {words, static_cast<std::uint32_t>((dataBytes + words - 1) / words) + parity, parity};
}

Bytes Code::encode(ByteSpan data, int threads) const {
  const ReedSolomon codec(parity);
  const std::uint32_t first = kMaxLength - length;
  Bytes stream(streamBytes());
  parallelFor(words, threadsFor(*this, threads), [&](std::size_t index) {
    Word word{};
    for (std::size_t i = first, at = index; at < data.size; ++i, at += words) word.at(i) = data.data[at];
    codec.addParity(word);
    for (std::uint32_t i = 0; i < length; ++i) stream[streamPosition(*this, index, i)] = word[first + i];
  });
  return stream;
}

Bytes Code::decode(const Received& received, std::size_t offset, int threads) const {
  const ReedSolomon codec(parity);
  const std::uint32_t first = kMaxLength - length;
  Bytes data(dataBytes());
  parallelFor(words, threadsFor(*this, threads), [&](std::size_t index) {
    Word word{};
    Erasures erasures;
    for (std::uint32_t i = 0; i < length; ++i) {
      const std::uint64_t at = offset + streamPosition(*this, index, i);
      word[first + i] = received.bytes.at(at);
      if (received.blank[at] != 0) erasures.positions[erasures.count++] = static_cast<int>(first + i);
    }
    codec.mend(word, erasures);
    for (std::size_t i = first, at = index; at < data.size(); ++i, at += words) data[at] = word[i];
  });
  return data;
}

}  // namespace chaoscrypt::robust
