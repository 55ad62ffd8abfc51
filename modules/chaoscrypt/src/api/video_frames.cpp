#include "chaoscrypt/video_frames.hpp"

#include <cstring>

#include "crypto/primitives.hpp"

namespace chaoscrypt {
namespace {

constexpr const char* kAttachment = "video-frame";

/// The attachment, as it lies in memory. The engine requires a little-endian machine.
struct Record {
  VideoId video;
  std::uint64_t index;
  std::uint64_t last;
  FrameDigest original;
};
static_assert(sizeof(Record) == 64);

Bytes encode(const FrameStamp& stamp, const FrameDigest& original) {
  const Record record{stamp.video, stamp.index, stamp.last ? 1U : 0U, original};
  Bytes bytes(sizeof record);
  std::memcpy(bytes.data(), &record, sizeof record);
  return bytes;
}

FrameDigest digestOf(ConstImageView frame) {
  const Image gapless = frame.stride == frame.info.rowBytes() ? Image() : Image::copyOf(frame);
  return crypto::sha256(
      {gapless.empty() ? frame.data : gapless.view().data, frame.info.rowBytes() * frame.info.height});
}

}  // namespace

FrameDigest extended(const FrameDigest& video, ConstImageView frame) {
  return crypto::hmacSha256(video, digestOf(frame));
}

FrameSealer::FrameSealer(FileKeys keys, const std::string& context, int width, int height)
    : keys_(std::move(keys)), next_{crypto::random<VideoId>()} {
  options_.context = context;
  options_.allowEmptyRegion = true;
  options_.attachments[kAttachment] = encode(next_, {});

  // No rectangle has more tags than the whole frame. The spare rows, 256 bytes at least, are for the outline.
  Image black({width, height, kFrameFormat});
  std::memset(black.view().data, 0, black.info().rowBytes() * height);
  const int rows = keys_().encrypt(black.view(), options_).info().height - height +
                   std::max(4, (255 + 3 * width) / (3 * width));
  options_.footerRows = rows + rows % 2;  // An even height stays even, for the players that need it.
}

FrameSealer::Sealed FrameSealer::seal(ConstImageView frame, const std::vector<Rect>& regions, bool last) {
  next_.last = last;
  options_.attachments[kAttachment] = encode(next_, digestOf(frame));
  ++next_.index;

  const auto covering = [&](const std::vector<Rect>& rects) {
    options_.region = Region::fromRects(rects, frame.info.width, frame.info.height);
    return keys_().encrypt(frame, options_);
  };
  try {
    return {covering(regions), false};
  } catch (const Error& error) {
    if (regions.size() < 2 ||
        (error.code() != ErrorCode::BadArgument && error.code() != ErrorCode::LimitExceeded))
      throw;
    Rect box = regions.front();
    for (const Rect& region : regions) box = hull(box, region);
    return {covering({box}), true};
  }
}

OpenedFrame openFrame(const Decryptor& decryptor, ConstImageView cipher, const std::string& context) {
  DecryptOptions options;
  options.context = context;
  options.recovery = Recovery::Salvage;  // A damaged frame can then still tell its place.
  auto [image, report] = decryptor.decrypt(cipher, options);
  OpenedFrame opened{std::move(image), {}, {}, report.region};
  const Bytes& bytes = report.attachments[kAttachment];
  if (bytes.size() != sizeof(Record) || opened.frame.info().format != kFrameFormat) {
    opened.fault =
        report.attachmentsLost ? "the frame number was changed" : "not recorded as part of a video";
    return opened;
  }
  Record record{};
  std::memcpy(&record, bytes.data(), sizeof record);
  opened.stamp = {record.video, record.index, record.last != 0};
  if (report.damaged) {
    opened.fault = "covered pixels were changed";
  } else if (digestOf(opened.frame.view()) != record.original) {
    opened.fault = "visible pixels were changed";
  }
  return opened;
}

}  // namespace chaoscrypt
