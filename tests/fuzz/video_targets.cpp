// The parsers of a veiled video. What lies behind the key is fuzzed too, since anyone can seal for a
// recipient.
#include "chaoscrypt/forms/veiled_video.hpp"
#include "input.hpp"
#include "targets.hpp"

namespace chaoscrypt::test {
namespace {

using namespace veiled_video;

bool contents(ByteSpan bytes) {
  const Bytes again = encodeContents(parseContents(bytes));
  require(encodeContents(parseContents(again)) == again, "contents changed when they were written and read");
  return true;
}

bool piece(ByteSpan bytes) {
  static const Opener opener(readKeyFile("tests/golden/1/key.txt"));
  slotsOf(bytes);
  openPiece(opener, bytes, "");
  return true;
}

/// Frames, each after a byte that is an eighth of its size. Each also takes the input as a piece, which must
/// come back. True if they carry a piece of their own.
bool frames(ByteSpan bytes, int lengthBytes) {
  bool carried = false;
  Gatherer gatherer;
  Input input(bytes);
  while (const int size = input.byte()) {
    const Bytes frame = input.take(8 * size);
    for (const Run& run : gatherer.add({frame, lengthBytes}))
      carried = carried || run.holds == Run::Holds::Piece;
    const Bytes changed = withShare({frame, lengthBytes}, bytes, 0, 1);
    const std::vector<Run> runs = Gatherer().add({changed, lengthBytes});
    require(runs.size() == 1 && runs[0].holds == Run::Holds::Piece &&
                ByteSpan(runs[0].sealed).text() == bytes.text(),
            "a frame lost its piece");
    require(runs[0].shown == extended({}, {frame, lengthBytes}), "a piece changed what shows");
  }
  return carried;
}

}  // namespace

/// Input: a mode, then a piece's contents, a sealed piece, or frames with one of five kinds of framing.
bool fuzzVeiledVideo(ByteSpan bytes) try {
  Input input(bytes);
  const int mode = input.byte() % 7;
  const Bytes rest = input.rest();
  return mode == 5 ? contents(rest) : mode == 6 ? piece(rest) : frames(rest, mode);
} catch (const Error&) {
  return false;
}

}  // namespace chaoscrypt::test
