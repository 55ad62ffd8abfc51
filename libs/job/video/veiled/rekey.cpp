// Seals the pieces of a veiled video afresh, and leaves what shows as it is.
#include <algorithm>

#include "files/path_text.hpp"
#include "job/video/footage.hpp"
#include "job/video/veiled/footage_reader.hpp"
#include "job/video/veiled/piece_output.hpp"

namespace chaoscrypt::job::video {
namespace {

using veiled_video::Piece;

/// It holds each piece back until the next has come, since a piece says whether it ends its file.
class Resealer {
 public:
  Resealer(const Opening& job, SealingKeys& keys, const FootageReader& reader)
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
      if (reader_.recording().name != file_) beginFile();
      const videoio::Demuxer& video = *reader_.recording().video;
      const videoio::Packet& first =
          *std::find_if(carried.packets.begin(), carried.packets.end(),
                        [](const videoio::Packet& packet) { return packet.track == 0; });
      retime(carried, first);
      const std::int64_t time = first.pts == videoio::kNoTime
                                    ? piece.label.start
                                    : videoio::microseconds(first.pts, videoio::tickOf(tracks_[0]));
      shownEnd_ = time + piece.label.end - piece.label.start;
      if (!output_) {
        output_.emplace(job_.outputs, planFor(video, piece.label.index > 0 ? time : video.origin()));
        lengthBytes_ = reader_.recording().lengthBytes;
        keepSound(carried, time, INT64_MAX);
      }
      release(output_->startsFile(time, first.key));
      markEnds(piece, output_->begin(time, first.key), false);
    }
    held_.emplace(std::move(piece), std::move(carried));
  }

  void commit() {
    keepSound(held_->second, INT64_MIN, shownEnd_);
    release(true);
    sidecarAlone_ ? sidecarAlone_->commit() : output_->commit();
  }

 private:
  /// Throws unless what it shows can follow in the same tracks.
  void beginFile() {
    const Recording& recording = reader_.recording();
    std::vector<videoio::Fields> tracks;
    if (const auto& video = recording.video) {
      tracks.push_back(video->tracks()[video->mainTrack()]);
      if (const std::optional<int> sound = video->soundTrack()) tracks.push_back(video->tracks()[*sound]);
    }
    if (file_.empty()) {
      tracks_ = tracks;
    } else if (!areAlike(tracks, tracks_)) {
      throw FileError(
          recording.name,
          "shows another size, quality or sound than the file before it, so one video cannot hold "
          "both. Take each by itself.",
          ErrorCode::BadArgument);
    } else {
      shift_.reset();
    }
    file_ = recording.name;
  }

  /// Each file's frames start at 0, and go on here where the last one's have ended.
  void retime(Carried& carried, const videoio::Packet& first) {
    if (first.pts == videoio::kNoTime) return;
    if (!shift_) shift_ = shownEnd_ - videoio::microseconds(first.pts, videoio::tickOf(tracks_[0]));
    for (videoio::Packet& packet : carried.packets) {
      const std::int64_t by = videoio::ticks(*shift_, videoio::tickOf(tracks_.at(packet.track)));
      for (std::int64_t* time : {&packet.pts, &packet.dts}) *time += *time == videoio::kNoTime ? 0 : by;
    }
  }

  PieceOutput::Plan planFor(const videoio::Demuxer& video, std::int64_t origin) const {
    const OutputOptions& output = job_.outputs.options();
    videoio::Contents contents{
        veiledContainer(output.path), tracks_, {}, job_.outputs.wantsFragments(video.isLive())};
    videoio::setText(contents.description, "tag:comment", kVeiledComment);
    // A pair stays a pair.
    return {contents, Destination::Kind::Cipher, origin,
            output.sidecar || (reader_.recording().sidecar && !isStream(output.path))};
  }

  /// Public sound can go on long before and after the frames, and a range hands over none of that.
  void keepSound(Carried& carried, std::int64_t from, std::int64_t to) const {
    const auto isOutside = [&](const videoio::Packet& packet) {
      if (packet.track == 0 || !job_.options.hasRange()) return false;
      const videoio::Fraction tick = videoio::tickOf(tracks_[1]);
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
                  : output_->writeVeiled(std::move(carried.packets), sealed, lengthBytes_);
  }

  const Opening& job_;
  SealingKeys& keys_;
  const FootageReader& reader_;
  // Whoever gets the result must not learn the old identifier, with which pieces can be added to the
  // original.
  veiled_video::RecordingId id_ = veiled_video::newRecordingId();
  std::optional<Destination> sidecarAlone_;
  std::optional<PieceOutput> output_;
  std::optional<std::pair<Piece, Carried>> held_;
  std::string file_;                     ///< That is being read.
  std::vector<videoio::Fields> tracks_;  ///< That show.
  int lengthBytes_ = 0;
  std::optional<std::int64_t> shift_ = 0;  ///< Of that file's times.
  std::int64_t shownEnd_ = 0;
};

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
  FootageReader reader(std::move(recording), job, job.outputs.run(), Excerpt::Use::HandedOver, packets);
  Resealer resealer(job, keys, reader);
  while (std::optional<Opened> opened = reader.next()) {
    const veiled_video::Digest& shown = opened->piece.shown;
    reader.excerpt().refuseExcess(name);
    if (opened->carried.shows && (shown != opened->carried.run.shown || shown == veiled_video::Digest{}))
      throw refusal();
    resealer.add(std::move(opened->piece), std::move(opened->carried));
  }
  const Verdict& verdict = reader.verdict();
  if (verdict.onlyCutShort) throw notAsRecorded(name, verdict);
  if (!verdict.sound || !verdict.asPainted) throw refusal();
  resealer.commit();
  tellBreaks(verdict.periods, job.options, job.outputs.run());
  return verdict;
}

}  // namespace chaoscrypt::job::video
