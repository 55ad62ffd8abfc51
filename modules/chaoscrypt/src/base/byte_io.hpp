// Little-endian fields, to and from bytes.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/error.hpp"

namespace chaoscrypt {

/// Appends little-endian fields.
class ByteWriter {
 public:
  void bytes(ByteSpan span) { bytes_.insert(bytes_.end(), span.begin(), span.end()); }
  void u8(std::uint64_t value) { bytes({&value, 1}); }
  void u16(std::uint64_t value) { bytes({&value, 2}); }
  void u32(std::uint64_t value) { bytes({&value, 4}); }
  void u64(std::uint64_t value) { bytes({&value, 8}); }
  /// LEB128: seven bits a byte, the lowest first.
  void varint(std::uint32_t value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<std::uint8_t>(value | 0x80));
    bytes_.push_back(static_cast<std::uint8_t>(value));
  }

  void reserve(std::size_t size) { bytes_.reserve(size); }
  Bytes take() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

/// Reads little-endian fields, and throws Damaged rather than pass the end.
class ByteReader {
 public:
  /// `what` names the record in messages.
  ByteReader(ByteSpan span, const char* what) : rest_(span), what_(what) {}

  ByteSpan bytes(std::uint64_t count) {
    require(count <= rest_.size);
    const ByteSpan taken(rest_.data, count);
    rest_ = {taken.end(), rest_.size - taken.size};
    return taken;
  }
  std::uint8_t u8() { return field<std::uint8_t>(); }
  std::uint16_t u16() { return field<std::uint16_t>(); }
  std::uint32_t u32() { return field<std::uint32_t>(); }
  std::uint64_t u64() { return field<std::uint64_t>(); }
  std::uint32_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const std::uint8_t byte = u8();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      require(value <= UINT32_MAX && (shift < 28 || byte < 0x80));
      if (byte < 0x80) return static_cast<std::uint32_t>(value);
    }
  }

  std::size_t left() const { return rest_.size; }
  void require(bool condition) const {
    if (!condition)
      throw Error(ErrorCode::Damaged, std::string("damaged: the ") + what_ + " is cut short or malformed.");
  }

 private:
  template <class Field>
  Field field() {
    Field value;
    std::memcpy(&value, bytes(sizeof value).data, sizeof value);
    return value;
  }

  ByteSpan rest_;
  const char* what_;
};

}  // namespace chaoscrypt
