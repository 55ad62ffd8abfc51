#include "job/video/recorder/segmenter.hpp"

#include <cmath>

#include "job/video/clock.hpp"

namespace chaoscrypt::job::video {
namespace {

using videoio::kSecond;
using videoio::Packet;

std::int64_t epochNow() {
  return clockNow() - videoio::steadyNow();
}

}  // namespace

bool Segmenter::startsFile(std::int64_t time, bool key) const {
  // A key frame that comes a hair early must not make the segment a GOP longer.
  return !muxer_ || (key && (clockWasSet_ || time >= origin_ + length_ - kSecond / 50));
}

bool Segmenter::begin(const videoio::Contents& contents, std::int64_t time, bool key) {
  if (!contents_) contents_ = std::make_shared<videoio::Contents>(contents);
  const bool starts = startsFile(time, key);
  if (starts) startSegment(time);
  // It changes only here, so that the answer which the piece before was given holds.
  clockWasSet_ = std::abs(epochNow() - epoch_) > kSecond;
  return starts;
}

void Segmenter::startSegment(std::int64_t time) {
  const bool continues = muxer_.has_value();
  if (continues) commit();
  progress_.writing = true;
  const std::int64_t epoch = epochNow();
  if (continues && std::abs(epoch - epoch_) > kSecond)
    writer_.interrupt(clockNow(), archive::Outage::Cause::Clock);
  if (std::abs(epoch - epoch_) > kSecond / 10) epoch_ = epoch;
  origin_ = time;
  const std::string path = writer_.open(clockAt(time), continues);
  muxer_.emplace("file:" + path, path, *contents_);
  progress_.writing = false;
}

void Segmenter::show(const std::vector<Packet>& packets) {
  for (LiveView& view : views_) view.offer({contents_, packets});
}

void Segmenter::write(const std::vector<Packet>& packets) {
  progress_.writing = true;
  const videoio::Fraction tick = videoio::tickOf(contents_->tracks[0]);
  std::int64_t end = origin_;
  for (const Packet& packet : packets) {
    muxer_->write(packet, origin_);
    if (packet.track == 0) end = videoio::microseconds(packet.pts + packet.duration, tick);
  }
  muxer_->flush();
  writer_.advance(clockAt(end));
  for (const Packet& packet : packets) {
    if (packet.track == 0) noteGapBefore(videoio::microseconds(packet.pts, tick));
  }
  writer_.tidy(clockNow());
  progress_ = {true, false};
}

void Segmenter::noteGapBefore(std::int64_t time) {
  const std::int64_t frame = source_.arrival().steadyAt(time);
  const std::int64_t period = std::llround(kSecond / source_.frameRate().value());
  if (lastFrame_ && frame - (*lastFrame_ + period) > std::max(kSecond, 2 * period))
    writer_.gap(*lastFrame_ + period + epoch_, frame + epoch_);
  lastFrame_ = frame;
}

void Segmenter::commit() {
  progress_.writing = true;
  muxer_->finish();
  muxer_.reset();
  writer_.close();
  progress_.writing = false;
}

}  // namespace chaoscrypt::job::video
