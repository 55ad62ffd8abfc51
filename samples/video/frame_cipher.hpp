#pragma once

#include <opencv2/chaoscrypt/decrypt.hpp>
#include <opencv2/chaoscrypt/encrypt.hpp>
#include <optional>
#include <string>
#include <vector>

#include "failure.hpp"
#include "frame_stamp.hpp"

/// A cipher frame is an exact image. Its stamp and the digest of the original are an attachment.
namespace chaoscrypt::video {

/// Turns the frames of one video into cipher frames of one size.
class FrameSealer {
 public:
  struct Sealed {
    cv::Mat frame;
    bool widened = false;  ///< The outline did not fit into the footer, so its bounding box is covered.
  };

  FrameSealer(cv::Ptr<cc::Encryptor> encryptor, const std::string& context, cv::Size size);

  /// `regions` lie inside the frame, and may be none.
  Sealed seal(const cv::Mat& frame, const std::vector<cv::Rect>& regions, bool last);

 private:
  cv::Ptr<cc::Encryptor> encryptor_;
  cc::EncryptParams params_;
  FrameStamp next_;
};

class FrameOpener {
 public:
  struct Opened {
    cv::Mat frame;  ///< Covered pixels that did not verify are black.
    std::optional<FrameStamp> stamp;
    std::string fault;  ///< Empty if the frame is exactly the original.
  };

  FrameOpener(const cc::Key& key, int maxScryptLogN, const std::string& context);

  /// Throws the library's error if nothing of the frame can be restored.
  Opened open(const cv::Mat& cipher) const;

 private:
  cv::Ptr<cc::Decryptor> decryptor_;
  cc::DecryptParams params_;
};

}  // namespace chaoscrypt::video
