// What videoio parses without FFmpeg: the head of a container, and the fields of a piece, which anyone can
// seal for a recipient.
#include "input.hpp"
#include "targets.hpp"
#include "videoio/container_head.hpp"
#include "videoio/ffmpeg.hpp"
#include "videoio/records.hpp"

namespace chaoscrypt::test {
namespace {

using namespace videoio;

/// True if it holds a crop.
bool head(ByteSpan bytes, int track) {
  const ReadBytes read = [bytes](std::uint64_t offset, std::uint64_t count) {
    const std::string_view part = bytes.text().substr(std::min<std::uint64_t>(offset, bytes.size), count);
    return Bytes(part.begin(), part.end());
  };
  hasIndexAtEnd(read);
  return !cropOf(read, track, 96, 64).empty();
}

Fields throughFfmpeg(const Fields& track) {
  const Owned<AVFormatContext> file(allocated(avformat_alloc_context()));
  AVStream& stream = *allocated(avformat_new_stream(file.get(), nullptr));
  restoreTrack(track, stream);
  return describeTrack(stream);
}

bool contents(ByteSpan bytes) {
  const veiled_video::Piece piece = veiled_video::parseContents(bytes);
  const Owned<AVFormatContext> file(allocated(avformat_alloc_context()));
  restoreContainer(piece.container, *file);
  for (const Fields& track : piece.tracks) {
    const Fields known = throughFfmpeg(track);
    require(throughFfmpeg(known) == known, "a track changed on its way through FFmpeg");
    require(tickOf(track).value() > 0, "a tick has no length");
  }
  for (const Packet& packet : piece.packets) {
    const Packet back = recordOf(*packetOf(packet));
    require(back.data == packet.data && back.pts == packet.pts && back.key == packet.key,
            "a packet changed on its way through FFmpeg");
  }
  return true;
}

}  // namespace

/// Input: a mode, then a container's head, with the number of a video track, or a piece's contents.
bool fuzzVideoRecords(ByteSpan bytes) try {
  Input input(bytes);
  const int mode = input.byte() % 3;
  const Bytes rest = input.rest();
  return mode == 2 ? contents(rest) : head(rest, mode);
} catch (const Error&) {
  return false;
}

}  // namespace chaoscrypt::test
