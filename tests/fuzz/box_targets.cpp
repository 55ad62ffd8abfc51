#include "detect/labels/formats.hpp"
#include "detect/labels/pairing.hpp"
#include "detect/labels/text_file.hpp"
#include "detect/tracking/track_file.hpp"
#include "files/draft_file.hpp"
#include "input.hpp"
#include "targets.hpp"

namespace chaoscrypt::test {
namespace {

using namespace detect;

std::vector<Entry> entriesIn(int mode, const InputFile& file) {
  if (mode == 0) return readOwnFormat(readJson(file)).entries;
  if (mode == 1) return readCoco(readJson(file)).entries;
  Entry entry;
  mode == 2 ? readYolo(textOf(file), {{{0, "face"}, {1, "plate"}}}, entry) : readVoc(file.contents(), entry);
  return {entry};
}

}  // namespace

/// Input: a digit that names the format, and the file.
bool fuzzBoxFile(ByteSpan bytes) try {
  Input input(bytes);
  const int mode = (input.byte() & 15) % 5;
  DraftFile file("boxes");
  file.write(input.rest());
  if (mode == 4) {
    for (const TimedRegion& region : readTrackFile(file.readBack()).regions)
      require(region.first <= region.last && region.tracked.box.rect.width > 0 &&
                  region.tracked.box.rect.height > 0,
              "a track's line hides nothing");
    return true;
  }
  const std::vector<Entry> entries = entriesIn(mode, file.readBack());
  pairUp(entries, {"a.jpg", "photos/a.jpg", "/photos/b.png"});
  for (const Entry& entry : entries) {
    for (const Label& label : entry.labels) {
      const Rect rect = roundedOutward(label.left, label.top, label.right, label.bottom);
      require(rect.width > 0 && rect.height > 0, "a box hides nothing");
    }
  }
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace chaoscrypt::test
