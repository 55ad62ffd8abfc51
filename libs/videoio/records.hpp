// FFmpeg's streams and packets as the records of docs/format-veiled-video.md, and back.
#pragma once

#include "videoio/media.hpp"

namespace chaoscrypt::videoio {

Fields describeTrack(const AVStream& stream);
/// Whoever made the fields may have put anything into them.
void restoreTrack(const Fields& track, AVStream& stream);

/// Its format, tags and chapters.
Fields describeContainer(const AVFormatContext& file);
void restoreContainer(const Fields& container, AVFormatContext& file);

Packet recordOf(const AVPacket& packet);
Owned<AVPacket> packetOf(const Packet& record);

}  // namespace chaoscrypt::videoio
