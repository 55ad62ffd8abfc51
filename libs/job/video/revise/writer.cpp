#include "job/video/revise/writer.hpp"

#include "job/video/veiled/panorama.hpp"

namespace chaoscrypt::job::video {
namespace {

using videoio::Packet;

/// Of a video without an original, so that players can seek in it.
constexpr std::int64_t kPlainGop = 2 * videoio::kSecond;

}  // namespace

RevisionWriter::RevisionWriter(const Opening& job, const Survey& survey, const ReviseOptions& options,
                               SealingKeys* keys, Replay& replay)
    : job_(job),
      survey_(survey),
      options_(options),
      source_(replay.source()),
      tick_(source_.tick(source_.mainTrack())) {
  if (options.keepAudio) soundTrack_ = source_.soundTrack();
  if (options.keepAudio && !soundTrack_) job.outputs.run().tell({Notice::Kind::NoSound});
  if (soundTrack_) sound_.emplace(source_, *soundTrack_);
  if (!options.withoutOriginal)
    original_.emplace(
        job, Original::Options{keys, survey.pictures, soundTrack_, options.paint.value_or(survey.paint)});
  replay.observe({[this](const Opened& opened) {
                    if (original_) original_->addPiece(opened);
                  },
                  [this](const Packet& packet) {
                    if (packet.track == soundTrack_) addSound(&packet);
                  }});
}

void RevisionWriter::start(const videoio::Frame& first) {
  const OutputOptions& output = job_.outputs.options();
  const bool fragmented = job_.outputs.wantsFragments(false);
  videoio::H264Options h264 = options_.h264;
  h264.reorder = !original_ && !fragmented;  // A piece's frames must be those that come first.
  encoder_ = videoio::Encoder::h264(first, {tick_, source_.frameRate()}, h264);
  videoio::Contents contents{veiledContainer(output.path), {encoder_->track()}, {}, fragmented};
  if (options_.keepPanorama || survey_.showsPanorama)
    showPanorama(survey_.tracks[survey_.pictures], contents.tracks[0], job_.outputs.run());
  if (sound_) contents.tracks.push_back(sound_->track());
  if (original_) videoio::setText(contents.description, "tag:comment", kVeiledComment);
  // A pair stays a pair.
  const bool sidecar = original_ && (output.sidecar || (survey_.hasSidecar && !isStream(output.path)));
  start_ = lastKey_ = videoio::microseconds(first.pts, tick_);
  output_.emplace(job_.outputs, PieceOutput::Plan{contents, Destination::Kind::Cipher, start_, sidecar});
  output_->begin(start_, true);
}

void RevisionWriter::add(const Replay::Shown& shown) {
  const videoio::Frame& frame = shown.frame;
  const std::int64_t time = videoio::microseconds(frame.pts, tick_);
  const bool first = !encoder_;
  if (first) start(frame);
  end_ = videoio::microseconds(frame.pts + frame.duration, tick_);
  const bool key = (original_ ? original_->addFrame(shown, shown.sealed.time + end_ - time)
                              : time - lastKey_ >= kPlainGop) ||
                   first;
  if (key) lastKey_ = time;
  write(encoder_->encode(&frame, key), false);
}

void RevisionWriter::finish() {
  if (sound_) addSound(nullptr);
  write(encoder_->encode(nullptr), true);
}

void RevisionWriter::addSound(const Packet* packet) {
  for (Packet& converted : sound_->convert(packet)) {
    converted.track = 1;
    waitingSound_.push_back(std::move(converted));
  }
}

/// The packets that end by then, and begin no sooner than the frames.
std::vector<Packet> RevisionWriter::takeSound(std::int64_t until) {
  std::vector<Packet> packets;
  for (; !waitingSound_.empty(); waitingSound_.pop_front()) {
    Packet& packet = waitingSound_.front();
    const std::int64_t time = videoio::microseconds(packet.pts, sound_->tick());
    if (time + videoio::microseconds(packet.duration, sound_->tick()) > until) break;
    if (time >= start_) packets.push_back(std::move(packet));
  }
  return packets;
}

void RevisionWriter::write(std::vector<Packet> frames, bool areLast) {
  if (!original_) {
    for (const Packet& frame : frames) output_->write(frame);
    for (const Packet& packet : takeSound(end_)) output_->write(packet);
    return;
  }
  for (Packet& frame : frames) original_->addCoded(std::move(frame));
  if (areLast) original_->finish();
  while (std::optional<Original::Sealed> sealed = original_->take()) {
    const std::int64_t end =
        videoio::microseconds(sealed->frames.back().pts + sealed->frames.back().duration, tick_);
    for (Packet& packet : takeSound(std::min(end, end_))) sealed->frames.push_back(std::move(packet));
    output_->writeVeiled(std::move(sealed->frames), sealed->piece, 0);
  }
}

}  // namespace chaoscrypt::job::video
