// Seals the pieces of a veiled video afresh, and leaves what shows as it is.
#include <algorithm>

#include "files/path_text.hpp"
#include "job/video/opening.hpp"
#include "job/video/veiled/audit.hpp"
#include "job/video/veiled/piece_output.hpp"

namespace chaoscrypt::job::video {
namespace {

using veiled_video::Piece;

/// It holds each piece back until the next has come, since a piece says whether it ends its file.
class Resealer {
 public:
  Resealer(const Opening& job, SealingKeys& keys, const PieceReader& reader)
      : job_(job), keys_(keys), reader_(reader) {
    if (reader.recording().video) return;
    const OutputOptions& output = job.outputs.options();
    if (output.sidecar || output.segment || output.fragmented ||
        (extensionOf(output.path) != kSidecarExtension && !isStream(output.path))) {
      throw FileError(reader.recording().name,
                      std::string("is a sidecar alone, and gives one other. End its name with ") +
                          kSidecarExtension + ", or name the video.",
                      ErrorCode::BadArgument);
    }
    sidecarAlone_.emplace(job.outputs, output.path, Destination::Kind::Text);
  }

  void add(Piece piece, Carried carried) {
    piece.recording = id_;
    for (const char* mark : {veiled_video::kStartsFile, veiled_video::kEndsFile}) piece.container.erase(mark);
    if (sidecarAlone_) {
      markEnds(piece, !held_, false);
      release(false);
    } else {
      const videoio::Demuxer& video = *reader_.recording().video;
      const videoio::Packet& first =
          *std::find_if(carried.packets.begin(), carried.packets.end(),
                        [](const videoio::Packet& packet) { return packet.track == 0; });
      const std::int64_t time = first.pts == videoio::kNoTime
                                    ? piece.label.start
                                    : videoio::microseconds(first.pts, video.tick(video.mainTrack()));
      if (!output_) {
        output_.emplace(job_.outputs, planFor(video, piece.label.index > 0 ? time : video.origin()));
        offset_ = time - piece.label.start;
        keepSound(carried, time, INT64_MAX);
      }
      release(output_->startsFile(time, first.key));
      markEnds(piece, output_->begin(time, first.key), false);
    }
    held_.emplace(std::move(piece), std::move(carried));
  }

  void commit() {
    keepSound(held_->second, INT64_MIN, held_->first.label.end + offset_);
    release(true);
    sidecarAlone_ ? sidecarAlone_->commit() : output_->commit();
  }

 private:
  PieceOutput::Plan planFor(const videoio::Demuxer& video, std::int64_t origin) const {
    const std::vector<videoio::Fields> tracks = video.tracks();
    const OutputOptions& output = job_.outputs.options();
    videoio::Contents contents{veiledContainer(output.path),
                               {tracks[video.mainTrack()]},
                               {},
                               job_.outputs.wantsFragments(video.isLive())};
    if (const std::optional<int> sound = video.soundTrack()) contents.tracks.push_back(tracks[*sound]);
    videoio::setText(contents.description, "tag:comment", kVeiledComment);
    // A pair stays a pair.
    return {contents, Destination::Kind::Cipher, origin,
            output.sidecar || (reader_.recording().sidecar && !isStream(output.path))};
  }

  /// Public sound can go on long before and after the frames, and a range hands over none of that.
  void keepSound(Carried& carried, std::int64_t from, std::int64_t to) const {
    const auto isOutside = [&](const videoio::Packet& packet) {
      if (packet.track == 0 || !job_.options.hasRange()) return false;
      const videoio::Demuxer& video = *reader_.recording().video;
      const videoio::Fraction tick = video.tick(*video.soundTrack());
      const std::int64_t time = videoio::microseconds(packet.pts, tick);
      return time < from || time + videoio::microseconds(packet.duration, tick) > to;
    };
    std::vector<videoio::Packet>& packets = carried.packets;
    packets.erase(std::remove_if(packets.begin(), packets.end(), isOutside), packets.end());
  }

  void release(bool endsFile) {
    if (!held_) return;
    auto& [piece, carried] = *held_;
    markEnds(piece, false, endsFile);
    const Bytes sealed = veiled_video::sealPiece(keys_.next(), piece, job_.options.context);
    sidecarAlone_ ? sidecarAlone_->write(sealed)
                  : output_->writeVeiled(std::move(carried.packets), sealed, reader_.recording().lengthBytes);
  }

  const Opening& job_;
  SealingKeys& keys_;
  const PieceReader& reader_;
  // Whoever gets the result must not learn the old identifier, with which pieces can be added to the
  // original.
  veiled_video::RecordingId id_ = veiled_video::newRecordingId();
  std::optional<Destination> sidecarAlone_;
  std::optional<PieceOutput> output_;
  std::optional<std::pair<Piece, Carried>> held_;
  std::int64_t offset_ = 0;  ///< From the labels' times to those of the frames that show.
};

void refuseExcess(const std::string& name, const Excerpt& excerpt, const OpenOptions& options) {
  const bool early = options.hasRange() && excerpt.start() < options.from.value_or(0) - videoio::kSecond;
  const bool late = options.to && excerpt.end() > *options.to + videoio::kSecond;
  if (options.wholeGops || (!early && !late)) return;
  throw FileError(name,
                  "its key frames lie so far apart that the range would " +
                      (early ? "start at " + videoio::timeText(excerpt.start())
                             : "reach to " + videoio::timeText(excerpt.end())) +
                      ", and give away more than a second that was not asked for.",
                  ErrorCode::BadArgument, Remedy::TakeWholeGops);
}

}  // namespace

Verdict rekeyVeiled(Recording recording, const Opening& job, SealingKeys& keys) {
  const std::string name = recording.name;
  const auto refusal = [&name] {
    return FileError(name,
                     "damaged: it is not the video that was recorded. Take a sound part of it, or decrypt it "
                     "and encrypt it again.",
                     ErrorCode::Damaged);
  };
  const Packets packets = recording.video ? Packets::Kept : Packets::Skipped;
  PieceReader reader(std::move(recording), {}, job.source, packets);
  Resealer resealer(job, keys, reader);
  Excerpt excerpt(job.options, Excerpt::Use::HandedOver);
  const Verdict verdict = audit(reader, job, job.outputs.run(), excerpt, [&](Piece& piece, Carried& carried) {
    refuseExcess(name, excerpt, job.options);
    if (carried.shows && (piece.shown != carried.run.shown || piece.shown == veiled_video::Digest{}))
      throw refusal();
    resealer.add(std::move(piece), std::move(carried));
  });
  if (verdict.onlyCutShort) throw notAsRecorded(name, verdict);
  if (!verdict.sound || !verdict.asPainted) throw refusal();
  resealer.commit();
  return verdict;
}

}  // namespace chaoscrypt::job::video
