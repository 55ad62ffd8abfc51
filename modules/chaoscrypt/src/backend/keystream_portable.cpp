// The keystreams on any processor.
#include "backend/keystream_lanes.hpp"

namespace chaoscrypt {
namespace {

/// The compiler's own vectors, which become SSE2 or NEON.
struct FourLanes {
  using Word = std::uint32_t __attribute__((vector_size(16)));
  using Signed = std::int32_t __attribute__((vector_size(16)));

  static CHAOSCRYPT_SHARED Word highUnsigned(Word a, Word b) {
    Word high{};
    for (int lane = 0; lane < 4; ++lane) high[lane] = chaos::OneLane::highUnsigned(a[lane], b[lane]);
    return high;
  }
  static CHAOSCRYPT_SHARED Word highSigned(Word a, Word b) {
    return highUnsigned(a, b) - (shiftSigned(a, 31) & b) - (shiftSigned(b, 31) & a);
  }
  static CHAOSCRYPT_SHARED Word shiftSigned(Word a, int bits) {
    return reinterpret_cast<Word>(reinterpret_cast<Signed>(a) >> bits);
  }
  static CHAOSCRYPT_SHARED Word rotate16(Word a) { return a << 16 | a >> 16; }

  static CHAOSCRYPT_SHARED void xorBlocks(const Word (&words)[16], std::uint8_t* bytes) {
    for (int lane = 0; lane < 4; ++lane) {
      for (int i = 0; i < 16; i += 4, bytes += sizeof(Word)) {
        Word data;
        __builtin_memcpy(&data, bytes, sizeof data);
        data ^= Word{words[i][lane], words[i + 1][lane], words[i + 2][lane], words[i + 3][lane]};
        __builtin_memcpy(bytes, &data, sizeof data);
      }
    }
  }
};

}  // namespace

void xorPortable(const KeystreamJob& job) {
  xorWithLanes<FourLanes, 0>(job);
}

}  // namespace chaoscrypt
