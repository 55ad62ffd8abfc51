#include "job/video/inspect.hpp"

#include "files/path_text.hpp"
#include "job/video/archive/segment.hpp"
#include "job/video/veiled/piece_reader.hpp"

namespace chaoscrypt::job::video {

Facts inspect(const std::string& input, const videoio::SourceOptions& options) {
  Recording recording(input, options);
  if (recording.form != Form::Veiled) {
    const Inspection first = inspectFirstFrame(recording);
    return {first.version, first.image.width, first.image.height, first.slots, {}, {}};
  }
  Facts facts;
  facts.version = veiled_video::kVersion;
  Facts::Pieces& pieces = facts.pieces.emplace(Facts::Pieces{recording.sidecar.has_value()});
  if (recording.video) {
    const videoio::Fields track = recording.video->tracks()[recording.video->mainTrack()];
    facts.width = static_cast<int>(std::strtol(videoio::textOf(track, "width").c_str(), nullptr, 10));
    facts.height = static_cast<int>(std::strtol(videoio::textOf(track, "height").c_str(), nullptr, 10));
    pieces.publicSound = recording.video->soundTrack().has_value();
  }
  PieceReader reader(std::move(recording), {}, options, Packets::Skipped);
  bool unbroken = true;
  while (const std::optional<Carried> carried = reader.next()) {
    unbroken = unbroken && carried->label && carried->label->index == pieces.count;
    if (!carried->label) continue;
    if (pieces.count++ == 0) {
      facts.slots = veiled_video::slotsOf(carried->run.sealed);
      pieces.first = carried->label->index;
      pieces.start = carried->label->start;
    }
    pieces.frames += carried->label->frames;
    pieces.bytes += carried->run.sealed.size();
    pieces.end = carried->label->end;
    pieces.whole = carried->label->last;
  }
  if (pieces.count == 0)
    throw FileError(reader.recording().name, "damaged: it is veiled, but holds no whole piece.",
                    ErrorCode::Damaged);
  pieces.whole = pieces.whole && unbroken;
  if (const std::optional<std::int64_t> start = archive::startOf(fileNameOf(input)))
    facts.period = {*start, *start + pieces.end - pieces.start};
  return facts;
}

}  // namespace chaoscrypt::job::video
