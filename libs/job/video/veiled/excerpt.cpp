#include "job/video/veiled/excerpt.hpp"

#include <algorithm>

#include "job/video/veiled/piece_cutter.hpp"
#include "job/video/veiled/sealed_covers.hpp"

namespace chaoscrypt::job::video {
namespace {

using veiled_video::Piece;
using videoio::kNoTime;
using videoio::Packet;

/// The one whose packets are numbered. Release 1.1.0 numbered none, and there it is the video track with
/// about as many packets as the piece has frames.
std::size_t pictureTrack(const Piece& piece) {
  for (const Packet& packet : piece.packets) {
    if (numberOf(packet)) return packet.track;
  }
  std::size_t best = 0;
  std::int64_t least = INT64_MAX;
  for (std::size_t i = 0; i < piece.tracks.size(); ++i) {
    const std::int64_t count =
        std::count_if(piece.packets.begin(), piece.packets.end(),
                      [i](const Packet& packet) { return packet.track == i && !packet.discard; });
    const std::int64_t distance = std::abs(count - piece.label.frames);
    if (!videoio::isMovingPicture(piece.tracks[i]) || distance >= least) continue;
    best = i;
    least = distance;
  }
  return best;
}

}  // namespace

PacketTimes::PacketTimes(const Piece& piece, std::size_t pictures) : piece_(piece), offset_(-piece.origin) {
  // Where a source's clock starts again, what shows goes on.
  const auto first =
      std::find_if(piece.packets.begin(), piece.packets.end(), [pictures](const Packet& packet) {
        return packet.track == pictures && !packet.discard && packet.pts != kNoTime;
      });
  if (first == piece.packets.end()) return;
  const std::int64_t time = timeOf(*first, first->pts);
  if (time < piece.label.start - videoio::kSecond || time > piece.label.end + videoio::kSecond)
    offset_ += piece.label.start - time;
}

void keepOnlyPackets(Piece& piece) {
  keepOnlyItsOwn(piece);
  videoio::setText(piece.container, veiled_video::kTrimmed, "1");
  piece.fileSize = 0;
  piece.fileBytes.clear();
  for (Packet& packet : piece.packets) packet.position.reset();
  for (videoio::Fields& track : piece.tracks) {
    if (videoio::isCover(track)) track.erase("width");  // So no container gives it an empty track.
    for (auto field = track.begin(); field != track.end();) {
      // FFmpeg needs this one to see WebM's alpha.
      const bool isTag = field->first.rfind("tag:", 0) == 0 && field->first != "tag:alpha_mode" &&
                         field->first != "tag:ALPHA_MODE";
      field = isTag ? track.erase(field) : std::next(field);
    }
  }
}

void refuseExcess(const std::string& name, std::int64_t start, std::int64_t end, const OpenOptions& options) {
  const std::int64_t early = options.hasRange() ? options.from.value_or(0) - start : 0;
  const std::int64_t late = options.to ? end - *options.to : 0;
  if (options.wholeGops || std::max(early, late) <= videoio::kSecond) return;
  throw FileError(name,
                  "its key frames lie so far apart that what is sealed would " +
                      (early > videoio::kSecond ? "start at " + videoio::timeText(start)
                                                : "reach to " + videoio::timeText(end)) +
                      ", and give away " + videoio::timeText(std::max(early, late)) +
                      " that were not asked for.",
                  ErrorCode::BadArgument, Remedy::TakeWholeGops);
}

void Excerpt::refuseExcess(const std::string& name) const {
  video::refuseExcess(name, start_, end_, options_);
}

void Excerpt::add(Piece& piece) {
  const veiled_video::Label& label = piece.label;
  const bool first = !pictures_;
  if (first) {
    pictures_ = pictureTrack(piece);
    trims_ =
        use_ == Use::HandedOver ? options_.hasRange() : options_.to || (options_.from && label.index > 0);
  }
  // Elsewhere, a packet that begins in time may run over by a little.
  const bool endsSharply =
      use_ == Use::HandedOver && (label.last || (options_.to && label.end >= *options_.to));
  const PacketTimes clock(piece, *pictures_);
  if (first) start_ = label.index > 0 ? label.entry.value_or(label.start) : label.start;
  const std::int64_t from = use_ == Use::Own && label.index == 0 ? INT64_MIN : start_;
  const std::int64_t until =
      use_ == Use::HandedOver ? label.end : std::max(label.end, options_.to.value_or(INT64_MAX));
  end_ = std::max(end_, label.end);

  const auto isLeftOut = [&](const Packet& packet) {
    const std::int64_t time = clock.timeOf(packet, packet.pts);
    const std::int64_t stop = time + clock.lengthOf(packet, packet.duration);
    if (packet.track != pictures_) {
      const bool outside =
          time < from || time >= until || stop - (endsSharply ? 0 : videoio::kSecond) > until;
      return trims_ && (outside || packet.discard || videoio::isCover(piece.tracks[packet.track]));
    }
    // Before the first key frame, and in an open GOP before its time, pictures need some that are not here.
    if (!firstKey_ && (packet.key || label.index == 0)) firstKey_ = label.index == 0 ? kNoTime : packet.pts;
    if (!firstKey_ || (packet.pts != kNoTime && packet.pts < *firstKey_)) return trims_;
    frames_ += packet.discard ? 0 : 1;
    // What an edit list hides is there all the same, for whoever gets the packets.
    if (!packet.discard || use_ == Use::HandedOver) {
      start_ = std::min(start_, time);
      end_ = std::max(end_, stop);
    }
    return false;
  };
  std::vector<Packet> kept;
  for (Packet& packet : piece.packets) {
    if (!isLeftOut(packet)) kept.push_back(std::move(packet));
  }
  piece.packets = std::move(kept);
  if (trims_) keepOnlyPackets(piece);
}

}  // namespace chaoscrypt::job::video
