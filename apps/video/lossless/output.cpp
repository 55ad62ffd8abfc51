#include "lossless/output.hpp"

#include "files/path_text.hpp"
#include "report.hpp"
#include "videoio/frame_reader.hpp"

namespace chaoscrypt::apps::video {
namespace {

FrameDigest digestOfVideo(const std::string& path) {
  videoio::Demuxer source(path);
  videoio::FrameReader reader(source, videoio::Pixels::Bgr);
  FrameDigest digest{};
  while (const std::optional<videoio::Frame> frame = reader.read()) {
    failIfStopped();
    digest = extended(digest, frame->plane(0));
  }
  return digest;
}

}  // namespace

std::string losslessContainer(const std::string& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".mkv" || isStream(path)) return "matroska";
  if (extension == ".avi") return "avi";
  throw Failure(Status::Usage, path +
                                   ": the video must be lossless FFV1. Give it a name in .mkv or .avi. "
                                   "`encrypt --veil` makes an ordinary MP4.");
}

LosslessOutput::LosslessOutput(const Outputs& outputs, const videoio::Demuxer& source, Access access,
                               bool recording)
    : container_(losslessContainer(outputs.nameOf(1))),
      destination_(outputs, outputs.nameOf(1), access, recording),
      checked_(!recording && destination_.file() != nullptr),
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
  if (checked_ && digestOfVideo(destination_.file()->draftPath()) != written_)
    destination_.file()->refuseReadBack();
  destination_.commit();
}

}  // namespace chaoscrypt::apps::video
