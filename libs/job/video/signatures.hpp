// The signature beside a video, and the statement of what a derived video was made from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "signing/keys.hpp"

namespace chaoscrypt::job::video {

/// ssh-keygen's namespaces.
inline constexpr const char* kSignsVideo = "chaoscrypt";
inline constexpr const char* kSignsSources = "chaoscrypt-sources";

inline std::string signatureOf(const std::string& path) {
  return path + ".sig";
}
inline std::string statementOf(const std::string& video) {
  return video + ".sources";
}

signing::PrivateKey readSigningKey(const std::string& path);
signing::PublicKey readSigner(const std::string& path);
/// Of the file at `path`. None if it has none.
std::optional<signing::Signature> readSignature(const std::string& path);

/// Whether it starts as a signature or a statement does.
bool startsSigningFile(const InputFile& file);

struct NamedDigest {
  std::string digest;  ///< SHA-256, in hexadecimal.
  std::string name;    ///< Without a folder.
};

struct Statement {
  std::string result;  ///< The digest of the video that it is about.
  std::vector<NamedDigest> sources;

  std::string text() const;
  /// None for what is no statement. Throws NewerFormat.
  static std::optional<Statement> parse(const std::string& text);
};

}  // namespace chaoscrypt::job::video
