// Hashes bytes that come in parts, such as those of a file that grows.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "files/input_file.hpp"

struct evp_md_ctx_st;

namespace chaoscrypt::signing {

enum class Hash : std::uint8_t { Sha256, Sha512 };

class Digest {
 public:
  explicit Digest(Hash hash = Hash::Sha256);

  Digest& add(ByteSpan bytes);
  /// The file's bytes from size() up to `end`, or up to its own end if that comes first.
  Digest& add(const InputFile& file, std::uint64_t end = UINT64_MAX);

  Hash hash() const { return hash_; }
  /// Of all that was added.
  std::uint64_t size() const { return size_; }
  /// More can be added afterwards.
  Bytes value() const;
  /// As sha256sum prints it.
  std::string text() const;

 private:
  Hash hash_;
  std::uint64_t size_ = 0;
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> state_;
};

}  // namespace chaoscrypt::signing
