#include "frame_cipher.hpp"

#include <openssl/rand.h>

#include <opencv2/chaoscrypt/inspect.hpp>

#include "frame_digest.hpp"

namespace chaoscrypt::video {
namespace {

constexpr const char* kAttachment = "video-frame";

/// The attachment, as it lies in memory. The engine requires a little-endian machine.
struct Record {
  VideoId video;
  std::uint64_t index;
  std::uint64_t last;
  Digest original;
};
static_assert(sizeof(Record) == 64);

std::vector<uchar> encode(const FrameStamp& stamp, const Digest& original) {
  const Record record{stamp.video, stamp.index, stamp.last ? 1U : 0U, original};
  std::vector<uchar> bytes(sizeof record);
  std::memcpy(bytes.data(), &record, sizeof record);
  return bytes;
}

}  // namespace

FrameSealer::FrameSealer(cv::Ptr<cc::Encryptor> encryptor, const std::string& context, cv::Size size)
    : encryptor_(std::move(encryptor)) {
  CV_Assert(RAND_bytes(next_.video.data(), sizeof next_.video) == 1);
  params_.context = context;
  params_.allowEmptyRegion = true;
  params_.attach(kAttachment, encode(next_, {}));

  // No rectangle has more tags than the whole frame. The spare rows, 256 bytes at least, are for the outline.
  cv::Mat whole = cv::Mat::zeros(size, CV_8UC3);
  encryptor_->encrypt(whole, whole, cv::noArray(), params_);
  const int rows = whole.rows - size.height + std::max(4, cv::divUp(256, 3U * size.width));
  params_.footerRows = rows + rows % 2;  // An even height stays even, for the players that need it.
}

FrameSealer::Sealed FrameSealer::seal(const cv::Mat& frame, const std::vector<cv::Rect>& regions, bool last) {
  next_.last = last;
  params_.attachments[kAttachment] = encode(next_, digestOf(frame));
  ++next_.index;

  Sealed sealed;
  try {
    encryptor_->encrypt(frame, sealed.frame, regions, params_);
  } catch (const cv::Exception& error) {
    const cc::ErrorCode code = cc::errorCode(error);
    if (regions.size() < 2 || (code != cc::ERROR_BAD_ARGUMENT && code != cc::ERROR_LIMIT_EXCEEDED)) throw;
    std::vector<cv::Rect> box{regions.front()};
    for (const cv::Rect& region : regions) box.front() |= region;
    encryptor_->encrypt(frame, sealed.frame, box, params_);
    sealed.widened = true;
  }
  return sealed;
}

FrameOpener::FrameOpener(const cc::Key& key, int maxScryptLogN, const std::string& context)
    : decryptor_(cc::Decryptor::create(key, maxScryptLogN)) {
  params_.context = context;
  // A damaged frame can then still tell its place.
  params_.recovery = cc::RECOVERY_SALVAGE;
}

FrameOpener::Opened FrameOpener::open(const cv::Mat& cipher) const {
  Opened opened;
  const cc::Report report = decryptor_->decrypt(cipher, opened.frame, params_);
  const std::vector<uchar> bytes = report.attachment(kAttachment);
  if (bytes.size() != sizeof(Record) || opened.frame.type() != CV_8UC3) {
    opened.fault =
        report.attachmentsLost ? "the frame number was changed" : "not recorded as part of a video";
    return opened;
  }
  Record record{};
  std::memcpy(&record, bytes.data(), sizeof record);
  opened.stamp = {record.video, record.index, record.last != 0};
  if (report.damaged) {
    opened.fault = "covered pixels were changed";
  } else if (digestOf(opened.frame) != record.original) {
    opened.fault = "visible pixels were changed";
  }
  return opened;
}

}  // namespace chaoscrypt::video
