#include "job/video/veiled/joiner.hpp"

#include <algorithm>

#include "job/video/clock.hpp"

namespace chaoscrypt::job::video {
using videoio::Fields;
using videoio::kNoTime;

bool areAlike(const std::vector<Fields>& a, const std::vector<Fields>& b) {
  const auto names = {"kind",     "codec",    "extradata",   "width",          "height",           "tick-num",
                      "tick-den", "channels", "sample-rate", "display-matrix", videoio::kCropField};
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&names](const Fields& one, const Fields& other) {
    return std::all_of(names.begin(), names.end(), [&](const char* name) {
      return videoio::textOf(one, name) == videoio::textOf(other, name);
    });
  });
}

void Joiner::begin(const std::string& name, bool isLast) {
  name_ = name;
  isLast_ = isLast;
  starts_ = true;
  follows_ = first_.has_value();
  firstKey_.reset();
  taken_ = reached_;
}

bool Joiner::fitsAfterTheLast(const videoio::Packet& packet, std::size_t pictures) {
  if (packet.track != pictures)
    return packet.pts == kNoTime || taken_.count(packet.track) == 0 || packet.pts >= taken_[packet.track];
  // Pictures before the first key frame would be predicted from the last recording's.
  if (!firstKey_ && packet.key) firstKey_ = packet.pts;
  return firstKey_ && (packet.pts == kNoTime || packet.pts >= *firstKey_);
}

void Joiner::add(Opened& opened, std::size_t pictures) {
  veiled_video::Piece& piece = opened.piece;
  veiled_video::Label& label = piece.label;
  std::vector<videoio::Packet> packets = std::exchange(piece.packets, {});
  keepOnlyPackets(piece);
  if (!first_) {
    first_ = piece;
    index_ = label.index;
    end_ = label.start;
  }
  if (std::exchange(starts_, false)) {
    shift_ = end_ - label.start;
    const std::optional<std::int64_t> clock = clockOf(piece);
    if (!areAlike(piece.tracks, first_->tracks)) {
      throw FileError(name_,
                      "starts a recording with another codec, size or sound" +
                          (clock ? ", at " + clockText(*clock) : "") +
                          ", so one video cannot hold it with the one before. Take each by itself.",
                      ErrorCode::BadArgument);
    }
  }
  for (videoio::Packet& packet : packets) {
    const std::int64_t by =
        videoio::ticks(shift_ + first_->origin - piece.origin, videoio::tickOf(piece.tracks[packet.track]));
    for (std::int64_t* time : {&packet.pts, &packet.dts}) *time += *time == kNoTime ? 0 : by;
    if (follows_ && !fitsAfterTheLast(packet, pictures)) continue;
    if (packet.pts != kNoTime) reached_[packet.track] = packet.pts + packet.duration;
    packet.position.reset();
    piece.packets.push_back(std::move(packet));
  }
  for (std::optional<std::int64_t>* time : {&label.entry, &opened.asked.from, &opened.asked.to}) {
    if (*time) **time += shift_;
  }
  label.start += shift_;
  end_ = label.end += shift_;
  label.index = index_++;
  label.last = label.last && isLast_;
  piece.origin = first_->origin;
}

}  // namespace chaoscrypt::job::video
