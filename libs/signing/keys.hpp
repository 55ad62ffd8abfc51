// Ed25519 keys as ssh-keygen writes them, and signatures as `ssh-keygen -Y verify` reads them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "signing/digest.hpp"

namespace chaoscrypt::signing {

class PublicKey {
 public:
  /// From the text of a .pub file. Throws BadArgument, which says what else it is.
  static PublicKey parse(std::string_view text);

  /// As `ssh-keygen -l` prints it: "SHA256:" and 43 characters.
  std::string fingerprint() const;

 private:
  friend class PrivateKey;
  friend class Signature;
  explicit PublicKey(std::string_view blob) : blob_(blob) {}

  std::string blob_;  ///< Its kind and its 32 bytes, packed.
};

class PrivateKey {
 public:
  /// Throws BadArgument, which says what else it is.
  static PrivateKey parse(std::string_view text);

  PublicKey publicKey() const;
  /// The text of a .sig file. `purpose` is ssh-keygen's namespace: a signature holds only for its own.
  std::string sign(std::string_view purpose, const Digest& message) const;

 private:
  PrivateKey() = default;

  Secret<32> seed_;
};

class Signature {
 public:
  /// Any text will do: one that is no signature is by nobody, and holds for nothing.
  explicit Signature(std::string_view text);

  /// What the message is to be hashed with.
  Hash hash() const { return hash_ == "sha512" ? Hash::Sha512 : Hash::Sha256; }
  /// Whether it names a key, and not this one.
  bool claimsOtherThan(const PublicKey& key) const { return !key_.empty() && key_ != key.blob_; }
  bool holds(const PublicKey& key, std::string_view purpose, const Digest& message) const;

 private:
  std::string key_;
  std::string purpose_;
  std::string hash_;
  std::string value_;
};

}  // namespace chaoscrypt::signing
