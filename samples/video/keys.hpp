#pragma once

#include <opencv2/chaoscrypt/encrypt.hpp>
#include <string>
#include <vector>

#include "chaoscrypt/limits.hpp"

namespace chaoscrypt::video {

/// With none of the first three, the passphrase is asked for.
struct KeyOptions {
  std::string keyFile;
  std::string passphraseFile;
  std::vector<std::string> recipients;
  int cost = limits::kDefaultScryptLogN;
  int maxCost = limits::kDefaultMaxScryptLogN;
};

/// `input` is the video's name, which can also claim the standard input.
cv::Ptr<cv::chaoscrypt::Encryptor> makeEncryptor(const KeyOptions& options, const std::string& input);
cv::chaoscrypt::Key decryptionKey(const KeyOptions& options, const std::string& input);

}  // namespace chaoscrypt::video
