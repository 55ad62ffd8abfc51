#include "job/video/veiled/piece_reader.hpp"

#include "job/video/destination.hpp"

namespace chaoscrypt::job::video {
namespace {

using veiled_video::kLabelBytes;

constexpr std::size_t kSearchBytes = 1 << 16;

/// None if it is damaged.
std::optional<veiled_video::Label> labelIn(ByteSpan bytes) try {
  return veiled_video::labelOf(bytes);
} catch (const Error& error) {
  if (error.code() != ErrorCode::Damaged) throw;
  return std::nullopt;
}

}  // namespace

PieceReader::PieceReader(Recording first, std::vector<std::string> more, videoio::SourceOptions options,
                         Packets packets)
    : recording_(std::move(first)),
      more_(more.begin(), more.end()),
      options_(std::move(options)),
      withPackets_(packets == Packets::Kept) {}

std::optional<Carried> PieceReader::next() {
  while (true) {
    std::optional<Carried> carried = recording_.sidecar  ? fromSidecar()
                                     : recording_.broken ? fromBytes()
                                                         : fromFrames();
    if (carried) {
      carried->run.firstFrame = frames_;
      frames_ += carried->run.frames;
      return carried;
    }
    if (more_.empty()) return std::nullopt;
    recording_ = recording_.broken ? Recording(InputFile(more_.front())) : Recording(more_.front(), options_);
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
    if (!video.isLive()) goOn();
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
  const auto add = [this](veiled_video::Run run) {
    Carried& carried = ready_.emplace_back();
    if (run.holds == veiled_video::Run::Holds::Piece) carried.label = labelIn(run.sealed);
    carried.run = std::move(run);
  };
  while (ready_.empty()) {
    const std::size_t before = packets_.size();
    const std::optional<videoio::Packet> frame = nextFrame();
    if (!frame) {
      std::optional<veiled_video::Run> rest = gatherer_.finish();
      if (!rest) return std::nullopt;
      add(std::move(*rest));
      break;
    }
    for (veiled_video::Run& run : gatherer_.add({frame->data, recording_.lengthBytes})) {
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

std::optional<Carried> PieceReader::fromBytes() {
  for (const InputFile& file = *recording_.broken; offset_ < file.size();) {
    goOn();
    const Bytes bytes = file.bytesAt(offset_, 2 * veiled_video::kMostCarrierBytes);
    const veiled_video::CodedFrame carrier = veiled_video::findCarrier(bytes);
    offset_ += carrier.bytes.size > 0 ? carrier.bytes.end() - bytes.data() : veiled_video::kMostCarrierBytes;
    for (veiled_video::Run& run :
         carrier.bytes.size > 0 ? gatherer_.add(carrier) : std::vector<veiled_video::Run>()) {
      const std::optional<veiled_video::Label> label =
          run.holds == veiled_video::Run::Holds::Piece ? labelIn(run.sealed) : std::nullopt;
      if (!label) continue;
      run.frames = std::max(label->frames, 1U);
      return Carried{std::move(run), label, false, {}};
    }
  }
  return std::nullopt;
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
  goOn();
  const InputFile& file = *recording_.sidecar;
  Carried carried;
  carried.shows = recording_.video != nullptr;
  veiled_video::Run& run = carried.run;
  if (offset_ >= file.size()) {
    while (carried.shows && nextFrame()) ++run.frames;
    packets_.clear();
    return run.frames > 0 ? std::optional(std::move(carried)) : std::nullopt;
  }
  const Bytes head = file.bytesAt(offset_, kLabelBytes);
  const std::optional<veiled_video::Label> label = labelIn(head);
  if (!label || !file.holds(offset_, veiled_video::sizeOf(head))) {
    skipToLabel();
    run.holds = veiled_video::Run::Holds::Part;
    run.hasStart = true;
    run.hasEnd = !label && head.size() == kLabelBytes;  // Otherwise the file ends within the piece.
    run.frames = label ? std::max(label->frames, 1U) : 1;
    return carried;
  }
  carried.label = label;
  run.holds = veiled_video::Run::Holds::Piece;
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

}  // namespace chaoscrypt::job::video
