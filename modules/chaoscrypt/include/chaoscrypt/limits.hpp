#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>

#include "chaoscrypt/error.hpp"

/// What a reader accepts and a writer produces. A later release may raise these, never lower them.
namespace chaoscrypt::limits {

inline constexpr std::uint64_t kSide = 1U << 30;  ///< Width, and height with the footer.
inline constexpr std::uint64_t kPixels = 1ULL << 36;
inline constexpr std::uint64_t kRectangles = 10000;  ///< In one list; a mask holds more.
inline constexpr std::uint64_t kSpans = 1U << 24;    ///< Horizontal runs in a region's outline.
inline constexpr std::uint64_t kSlots = 255;
inline constexpr std::uint64_t kLayers = 32;
inline constexpr std::uint64_t kAttachments = 1024;
inline constexpr std::uint64_t kAttachmentBytes = 1U << 30;
inline constexpr std::uint64_t kKeyFileBytes = 1U << 16;  ///< Also bounds a passphrase.
inline constexpr int kMinScryptLogN = 10;
inline constexpr int kDefaultScryptLogN = 18;
inline constexpr int kDefaultMaxScryptLogN = 20;  ///< 1 GiB of memory.
inline constexpr int kMaxScryptLogN = 24;

/// Throws LimitExceeded, naming `what` and the limit, if `value` is above it.
inline void check(std::uint64_t value, std::uint64_t limit, std::string_view what,
                  Remedy remedy = Remedy::None) {
  if (value <= limit) return;
  throw Error(
      ErrorCode::LimitExceeded,
      std::string(what) + " is " + std::to_string(value) + "; the limit is " + std::to_string(limit) + ".",
      remedy);
}

/// A size to allocate, which must not wrap where addresses have 32 bits.
inline std::size_t inMemory(std::uint64_t bytes) {
  if (bytes > PTRDIFF_MAX) throw std::bad_alloc();
  return static_cast<std::size_t>(bytes);
}

}  // namespace chaoscrypt::limits
