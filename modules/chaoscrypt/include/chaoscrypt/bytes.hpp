#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels and words are stored as they lie in memory");

namespace chaoscrypt {

using Bytes = std::vector<std::uint8_t>;

inline constexpr std::size_t kTagBytes = 16;  ///< Of Poly1305.

/// Zeroes memory in a way that the optimiser cannot remove.
void wipe(void* data, std::size_t size) noexcept;

/// A fixed-size secret that wipes itself.
template <std::size_t N>
struct Secret : std::array<std::uint8_t, N> {
  Secret() : std::array<std::uint8_t, N>{} {}
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret() { wipe(this->data(), N); }
};

template <class T>
struct WipingAllocator {
  using value_type = T;
  WipingAllocator() = default;
  template <class U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* data, std::size_t count) {
    wipe(data, count * sizeof(T));
    std::allocator<T>().deallocate(data, count);
  }
  bool operator==(const WipingAllocator& /*other*/) const { return true; }
  bool operator!=(const WipingAllocator& /*other*/) const { return false; }
};

/// A secret of any length that wipes every buffer it has used.
using SecretBytes = std::vector<std::uint8_t, WipingAllocator<std::uint8_t>>;

/// Bytes that someone else owns.
struct ByteSpan {
  const std::uint8_t* data = nullptr;
  std::size_t size = 0;

  ByteSpan() = default;
  ByteSpan(const void* first, std::size_t count)
      : data(static_cast<const std::uint8_t*>(first)), size(count) {}
  template <class Container, class = std::enable_if_t<sizeof(typename Container::value_type) == 1>>
  ByteSpan(const Container& container) : ByteSpan(container.data(), container.size()) {}

  const std::uint8_t* begin() const { return data; }
  const std::uint8_t* end() const { return data + size; }
  std::string_view text() const { return {reinterpret_cast<const char*>(data), size}; }
};

}  // namespace chaoscrypt
