// chaoscrypt-video rekey: seals the pieces afresh, and leaves what shows as it is.
#include "commands.hpp"
#include "veiled/audit.hpp"
#include "veiled/piece_cutter.hpp"
#include "veiled/piece_output.hpp"

namespace chaoscrypt::apps::video {
namespace {

/// The bytes between the packets can hold anything of the recording, such as a preview or a place.
void keepOnlyPackets(veiled_video::Piece& piece) {
  keepOnlyItsOwn(piece);
  piece.fileSize = 0;
  piece.fileBytes.clear();
  for (videoio::Packet& packet : piece.packets) packet.position.reset();
}

PieceOutput::Plan planFor(const Arguments& arguments, const videoio::Demuxer& video, std::int64_t origin) {
  const std::vector<videoio::Fields> tracks = video.tracks();
  videoio::Contents contents{veiledContainer(arguments.text("output")),
                             {tracks[video.mainTrack()]},
                             {},
                             wantsFragments(arguments, video.isLive())};
  if (const std::optional<int> sound = video.soundTrack()) contents.tracks.push_back(tracks[*sound]);
  videoio::setText(contents.description, "tag:comment", kVeiledComment);
  return {contents, Access::Usual, false, origin};
}

}  // namespace

void rekeyVeiled(Recording recording, const Arguments& arguments, const Outputs& outputs, const Keyring& keys,
                 const FileKeys& newKeys) {
  const std::string name = recording.name;
  const std::string path = arguments.text("output");
  std::optional<Destination> sidecarAlone;
  if (!recording.video) {
    arguments.allowOnly(false, {"sidecar", "segment", "fragmented"}, "a video, and not with a sidecar alone");
    sidecarAlone.emplace(outputs, path, Access::Usual);
  }
  const auto refusal = [&name] {
    return Failure(Status::Damaged,
                   name +
                       ": damaged: it is not the video that was recorded. Take a sound part with "
                       "--from and --to, or decrypt it and encrypt it again.");
  };

  // Whoever gets the result must not learn the identifier, with which pieces can be added to the original.
  const veiled_video::RecordingId id = veiled_video::newRecordingId();
  std::optional<PieceOutput> output;
  PieceReader reader(std::move(recording), {}, !sidecarAlone);
  const Report report(arguments);
  const Verdict verdict =
      audit(reader, arguments, keys, report, [&](veiled_video::Piece& piece, Carried& carried) {
        piece.recording = id;
        if (hasRange(arguments)) keepOnlyPackets(piece);
        const Bytes sealed = veiled_video::sealPiece(newKeys.next(), piece, arguments.text("context"));
        if (sidecarAlone) return sidecarAlone->write(sealed);

        if (piece.shown != carried.run.shown || piece.shown == veiled_video::Digest{}) throw refusal();
        const videoio::Demuxer& video = *reader.recording().video;
        const videoio::Packet& first =
            *std::find_if(carried.packets.begin(), carried.packets.end(),
                          [](const videoio::Packet& packet) { return packet.track == 0; });
        const std::int64_t time = first.pts == videoio::kNoTime
                                      ? piece.label.start
                                      : videoio::microseconds(first.pts, video.tick(video.mainTrack()));
        if (!output)
          output.emplace(arguments, outputs,
                         planFor(arguments, video, piece.label.index > 0 ? time : video.origin()));
        output->begin(time, first.key);
        output->writeVeiled(std::move(carried.packets), sealed, reader.recording().lengthBytes);
      });
  if (!verdict.sound || !verdict.asPainted) throw refusal();
  sidecarAlone ? sidecarAlone->commit() : output->commit();
  report.line(path + ": " + verdict.text());
}

}  // namespace chaoscrypt::apps::video
