#include "veiled/piece_reader.hpp"

#include "destination.hpp"

namespace chaoscrypt::apps::video {
namespace {

using veiled_video::kLabelBytes;
using veiled_video::Run;

constexpr std::size_t kSearchBytes = 1 << 16;

/// None if it is damaged.
std::optional<veiled_video::Label> labelIn(ByteSpan bytes) try {
  return veiled_video::labelOf(bytes);
} catch (const Error& error) {
  if (error.code() != ErrorCode::Damaged) throw;
  return std::nullopt;
}

}  // namespace

PieceReader::PieceReader(Recording first, std::vector<std::string> more, bool withPackets)
    : recording_(std::move(first)), more_(more.begin(), more.end()), withPackets_(withPackets) {}

std::optional<Carried> PieceReader::next() {
  while (true) {
    std::optional<Carried> carried =
        about(recording_.name, [this] { return recording_.sidecar ? fromSidecar() : fromFrames(); });
    if (carried) {
      carried->run.firstFrame = frames_;
      frames_ += carried->run.frames;
      return carried;
    }
    if (more_.empty()) return std::nullopt;
    recording_ = Recording(more_.front());
    more_.pop_front();
    offset_ = 0;
    if (recording_.form != Form::Veiled) refuseUnsealed(recording_);
  }
}

std::optional<videoio::Packet> PieceReader::nextFrame() {
  videoio::Demuxer& video = *recording_.video;
  std::optional<videoio::Packet> frame;
  // The sound after a frame goes with it, so that none is left after the last.
  while (!frame || (withPackets_ && video.peek(0) != nullptr && video.peek(0)->track != video.mainTrack())) {
    if (!video.isLive()) failIfStopped();
    std::optional<videoio::Packet> packet = video.read();
    if (!packet) break;
    const bool isFrame = packet->track == video.mainTrack();
    if (withPackets_ && (isFrame || packet->track == video.soundTrack()))
      packets_.emplace_back(*packet).track = isFrame ? 0 : 1;
    if (isFrame) frame = std::move(packet);
  }
  return frame;
}

std::optional<Carried> PieceReader::fromFrames() {
  const auto add = [this](Run run) {
    Carried& carried = ready_.emplace_back();
    if (run.holds == Run::Holds::Piece) carried.label = labelIn(run.sealed);
    carried.run = std::move(run);
  };
  while (ready_.empty()) {
    const std::size_t before = packets_.size();
    const std::optional<videoio::Packet> frame = nextFrame();
    if (!frame) {
      std::optional<Run> rest = gatherer_.finish();
      if (!rest) return std::nullopt;
      add(std::move(*rest));
      break;
    }
    for (Run& run : gatherer_.add({frame->data, recording_.lengthBytes})) {
      // A run that has no end of its own is ended by this frame, which belongs to the next.
      const auto end = run.hasEnd ? packets_.end() : packets_.begin() + static_cast<std::ptrdiff_t>(before);
      add(std::move(run));
      ready_.back().packets.assign(std::make_move_iterator(packets_.begin()), std::make_move_iterator(end));
      packets_.erase(packets_.begin(), end);
    }
  }
  Carried carried = std::move(ready_.front());
  ready_.pop_front();
  return carried;
}

void PieceReader::skipToLabel() {
  const InputFile& file = *recording_.sidecar;
  for (++offset_; offset_ < file.size();) {
    const Bytes bytes = file.bytesAt(offset_, kSearchBytes + kLabelBytes);
    for (std::size_t at = 0; at < std::min(kSearchBytes, bytes.size()); ++at, ++offset_) {
      const ByteSpan rest(bytes.data() + at, bytes.size() - at);
      if (veiled_video::startsPiece(rest) && labelIn(rest)) return;
    }
  }
}

std::optional<Carried> PieceReader::fromSidecar() {
  failIfStopped();
  const InputFile& file = *recording_.sidecar;
  Carried carried;
  carried.shows = recording_.video != nullptr;
  Run& run = carried.run;
  if (offset_ >= file.size()) {
    while (carried.shows && nextFrame()) ++run.frames;
    packets_.clear();
    return run.frames > 0 ? std::optional(std::move(carried)) : std::nullopt;
  }
  const Bytes head = file.bytesAt(offset_, kLabelBytes);
  const std::optional<veiled_video::Label> label = labelIn(head);
  if (!label || !file.holds(offset_, veiled_video::sizeOf(head))) {
    skipToLabel();
    run.holds = Run::Holds::Part;
    run.hasStart = run.hasEnd = true;  // No tool cuts a sidecar, so this is damage.
    run.frames = label ? std::max(label->frames, 1U) : 1;
    return carried;
  }
  carried.label = label;
  run.holds = Run::Holds::Piece;
  run.frames = std::max(label->frames, 1U);
  run.sealed = file.bytesAt(offset_, veiled_video::sizeOf(head));
  offset_ += run.sealed.size();
  for (std::uint32_t count = 0; carried.shows && count < label->frames; ++count) {
    const std::optional<videoio::Packet> frame = nextFrame();
    if (!frame) break;
    run.shown = veiled_video::extended(run.shown, {frame->data, recording_.lengthBytes});
  }
  carried.packets = std::exchange(packets_, {});
  return carried;
}

}  // namespace chaoscrypt::apps::video
