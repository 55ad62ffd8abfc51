#include "job/video/revise/survey.hpp"

#include "job/video/clock.hpp"
#include "job/video/veiled/footage_reader.hpp"
#include "job/video/veiled/panorama.hpp"
#include "videoio/trial.hpp"

namespace chaoscrypt::job::video {

Survey::Survey(const Opening& job) : name(videoio::sourceName(job.firstFile())) {
  for (const std::string& file : job.files()) {
    if (videoio::isLive(file))
      throw FileError(videoio::sourceName(file),
                      "cannot be revised, since it can be read only once. Name a file.",
                      ErrorCode::BadArgument);
  }
  Recording first(job.firstFile(), job.source);
  if (first.form != Form::Veiled) {
    inspectFirstFrame(first);
    throw FileError(name, "is a lossless video, and only a veiled one has tracks to revise.",
                    ErrorCode::BadArgument);
  }
  hasSidecar = first.sidecar.has_value();
  showsPanorama = first.video && isPanorama(first.video->tracks()[first.video->mainTrack()]);

  FootageReader reader(std::move(first), job, job.outputs.run(), Excerpt::Use::HandedOver, Packets::Skipped);
  videoio::Specimen specimen;
  for (bool begun = false; const std::optional<Opened> opened = reader.next(); begun = true) {
    const veiled_video::Piece& piece = opened->piece;
    if (!begun) {
      pictures = reader.excerpt().pictures();
      start = piece.origin + piece.label.start;
    }
    specimen.describe(piece.tracks, piece.container);
    for (const videoio::Packet& packet : piece.packets) specimen.add(packet);
    const std::optional<SealedCovers> covers = SealedCovers::of(piece);
    lacksCovers = lacksCovers || !covers;
    if (!covers) continue;
    paint = covers->paint;
    series.insert(covers->series);
    const std::optional<std::int64_t> clock = clockOf(piece);
    for (const SealedFrame& frame : covers->frames) {
      if (opened->asked.holds(frame.time))
        list.add(frame, covers->series,
                 clock ? std::optional(*clock + frame.time - piece.label.start) : clock);
    }
  }
  verdict = reader.verdict();
  if (!verdict.sound) throw notAsRecorded(name, verdict);
  if (!verdict.asPainted) {
    throw FileError(name, "damaged: what shows was changed, and revising would undo that. It still decrypts.",
                    ErrorCode::Damaged);
  }
  tracks = specimen.tracks();
  if (pictures >= tracks.size() || !videoio::isMovingPicture(tracks[pictures]))
    throw FileError(name, "damaged: what it seals has no pictures.", ErrorCode::Damaged);
}

}  // namespace chaoscrypt::job::video
