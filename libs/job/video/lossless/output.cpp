#include "job/video/lossless/output.hpp"

#include "files/path_text.hpp"
#include "videoio/frame_reader.hpp"

#include <climits>

namespace chaoscrypt::job::video {
namespace {

FrameDigest digestOfVideo(const std::string& path, const Run& run) {
  videoio::Demuxer source(path, {run.stopped, INT_MAX});
  videoio::FrameReader reader(source, videoio::Pixels::Bgr);
  FrameDigest digest{};
  while (const std::optional<videoio::Frame> frame = reader.read()) {
    run.goOn();
    digest = extended(digest, frame->plane(0));
  }
  return digest;
}

}  // namespace

std::string losslessContainer(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".mkv" || isStream(path)) return "matroska";
  if (extension == ".avi") return "avi";
  throw FileError(path, "a lossless video is FFV1. Give it a name in .mkv or .avi.", ErrorCode::BadArgument);
}

LosslessOutput::LosslessOutput(const Outputs& outputs, const videoio::Demuxer& source, Destination::Kind kind)
    : run_(outputs.run()),
      container_(losslessContainer(outputs.nameOf(1))),
      destination_(outputs, outputs.nameOf(1), kind),
      checked_(kind != Destination::Kind::Recording && destination_.file() != nullptr),
      timing_{source.tick(source.mainTrack()), source.frameRate()},
      origin_(isAvi() ? 0 : source.origin()) {
  if (isAvi()) timing_.tick = {timing_.frameRate.denominator, timing_.frameRate.numerator};
}

void LosslessOutput::write(ConstImageView pixels, const videoio::Frame& like) {
  videoio::Frame frame = like.withPixels(pixels);
  if (isAvi()) {
    frame.pts = frames_++;
    frame.duration = 1;
  }
  if (!encoder_) {
    encoder_ = videoio::Encoder::ffv1(frame, timing_);
    muxer_.emplace(destination_.url(), destination_.name(),
                   videoio::Contents{container_, {encoder_->track()}, {}, !checked_});
  }
  encode(&frame);
  if (checked_) written_ = extended(written_, pixels);
}

void LosslessOutput::encode(const videoio::Frame* frame) {
  for (const videoio::Packet& packet : encoder_->encode(frame)) muxer_->write(packet, origin_);
}

void LosslessOutput::commit() {
  encode(nullptr);
  muxer_->finish();
  if (checked_ && digestOfVideo(destination_.file()->draftPath(), run_) != written_)
    destination_.file()->refuseReadBack();
  destination_.commit();
}

}  // namespace chaoscrypt::job::video
