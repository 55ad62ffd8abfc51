#include "job/video/revise/original.hpp"

#include <algorithm>

namespace chaoscrypt::job::video {
namespace {

using veiled_video::Piece;
using videoio::Packet;

/// Players can seek in a video whose source has no key frames.
constexpr std::size_t kPiecesPerKeyFrame = 12;

/// A piece needs a frame to carry it, so one that has none joins its neighbour.
void append(Piece& piece, Piece next) {
  std::move(next.packets.begin(), next.packets.end(), std::back_inserter(piece.packets));
  std::move(next.fileBytes.begin(), next.fileBytes.end(), std::back_inserter(piece.fileBytes));
  if (next.tracks.size() > piece.tracks.size())
    piece.tracks.insert(piece.tracks.end(), next.tracks.begin() + static_cast<int>(piece.tracks.size()),
                        next.tracks.end());
  piece.label.end = next.label.end;
  piece.label.last = next.label.last;
  if (!piece.label.entry) piece.label.entry = next.label.entry;
}

}  // namespace

void Original::addPiece(const Opened& opened) {
  const auto sealerOf = [&](const Opener& key) {
    return veiled_video::sealerOf(key, opened.carried.run.sealed, job_.options.context);
  };
  waiting_.push_back({opened.piece,
                      options_.keys != nullptr ? Sealer(options_.keys->next()) : job_.keys.tryEach(sealerOf),
                      opened.asked});
}

bool Original::addFrame(const Replay::Shown& shown, std::int64_t end) {
  const std::int64_t time = shown.sealed.time;
  for (; !waiting_.empty() && (groups_.empty() || waiting_.front().piece.label.start <= time);
       waiting_.pop_front()) {
    Group& next = waiting_.front();
    if (groups_.empty() || !groups_.back().covers.frames.empty()) {
      groups_.push_back(std::move(next));
    } else if (job_.options.hasRange() && !shownStart_ &&
               next.piece.label.entry.value_or(INT64_MAX) <= time) {
      groups_.back() = std::move(next);
    } else {
      append(groups_.back().piece, std::move(next.piece));
    }
  }
  Group& group = groups_.back();
  const bool starts = group.covers.frames.empty();
  if (starts) group.covers = {shown.series, shown.frame.width(), shown.frame.height(), options_.paint};
  group.covers.frames.push_back(shown.sealed);
  shownStart_ = shownStart_.value_or(time);
  shownEnd_ = end;
  lastNeeded_ = std::max(lastNeeded_, shown.sealed.packet);
  return starts && (group.piece.label.entry || group.piece.label.index % kPiecesPerKeyFrame == 0);
}

void Original::addCoded(Packet frame) {
  const auto group = std::find_if(groups_.begin(), groups_.end(), [](const Group& one) {
    return one.coded.size() < one.covers.frames.size();
  });
  if (group == groups_.end()) throw Error(ErrorCode::System, "the encoder gave more frames than it got.");
  group->coded.push_back(std::move(frame));
}

void Original::finish() {
  for (; !waiting_.empty(); waiting_.pop_front())
    append(groups_.back().piece, std::move(waiting_.front().piece));
  finished_ = true;
}

void Original::trim(Group& group, bool isLast) const {
  Piece& piece = group.piece;
  const PacketTimes times(piece, options_.pictures);
  const std::int64_t until = isLast ? shownEnd_ : group.asked.to.value_or(INT64_MAX);
  const auto isNeeded = [&](const Packet& packet) {
    if (packet.track == options_.pictures) return !isLast || numberOf(packet) <= lastNeeded_;
    const std::int64_t time = times.timeOf(packet, packet.pts);
    return packet.track == options_.sound && time >= shownStart_ &&
           time + times.lengthOf(packet, packet.duration) <= until;
  };
  std::vector<Packet> packets;
  for (const Packet& packet : piece.packets) {
    const bool isPicture = packet.track == options_.pictures;
    if (isNeeded(packet)) {
      packets.emplace_back(packet).track = isPicture ? 0 : 1;
    } else if (isPicture) {
      piece.label.last = false;
    }
  }
  std::vector<videoio::Fields> tracks{piece.tracks.at(options_.pictures)};
  if (options_.sound && static_cast<std::size_t>(*options_.sound) < piece.tracks.size())
    tracks.push_back(piece.tracks[*options_.sound]);
  piece.packets = std::move(packets);
  piece.tracks = std::move(tracks);
  if (isLast) piece.label.end = std::max(piece.label.start, std::min(shownEnd_, piece.label.end));
}

/// Of a trimmed piece, whose pictures are track 0.
void Original::measure(const Group& group) {
  const PacketTimes times(group.piece, 0);
  for (const Packet& packet : group.piece.packets) {
    if (packet.track != 0) continue;
    const std::int64_t time = times.timeOf(packet, packet.pts);
    start_ = std::min(start_, time);
    end_ = std::max(end_, time + times.lengthOf(packet, packet.duration));
  }
  OpenOptions asked = job_.options;
  asked.from = group.asked.from;
  asked.to = group.asked.to;
  if (start_ <= end_)
    refuseExcess(videoio::sourceName(job_.firstFile()), index_ ? asked.from.value_or(0) : start_, end_,
                 asked);
}

std::optional<Original::Sealed> Original::take() {
  if (groups_.empty() || (!finished_ && (groups_.size() < 2 || groups_[1].coded.empty())))
    return std::nullopt;
  Group group = std::move(groups_.front());
  groups_.pop_front();
  if (group.coded.size() != group.covers.frames.size())
    throw Error(ErrorCode::System, "the encoder gave fewer frames than it got.");
  const bool isLast = groups_.empty();
  if (job_.options.hasRange()) {
    trim(group, isLast);
    measure(group);
  }
  // A fragment ends where its last frame says, and the next must start there.
  if (!isLast && !groups_.front().coded.empty())
    group.coded.back().duration = groups_.front().coded.front().dts - group.coded.back().dts;

  Piece& piece = group.piece;
  const bool isFirst = !index_;
  index_ = piece.label.index = isFirst ? piece.label.index : *index_ + 1;
  piece.label.frames = group.coded.size();
  piece.recording = id_;
  piece.shown = {};
  for (const Packet& frame : group.coded) piece.shown = veiled_video::extended(piece.shown, {frame.data});
  for (const char* mark : {veiled_video::kStartsFile, veiled_video::kEndsFile}) piece.container.erase(mark);
  markEnds(piece, isFirst, isLast);
  group.covers.putInto(piece);
  return Sealed{veiled_video::sealPiece(group.sealer, piece, job_.options.context), std::move(group.coded)};
}

}  // namespace chaoscrypt::job::video
