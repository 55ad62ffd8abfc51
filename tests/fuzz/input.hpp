#pragma once

#include <algorithm>
#include <stdexcept>

#include "chaoscrypt/bytes.hpp"

namespace chaoscrypt::test {

/// Reads zeros once the input is used up.
class Input {
 public:
  explicit Input(ByteSpan bytes) : rest_(bytes) {}

  int byte() { return rest_.size > 0 ? take(1)[0] : 0; }
  Bytes take(std::size_t count) {
    const std::size_t present = std::min(count, rest_.size);
    Bytes bytes(rest_.data, rest_.data + present);
    rest_ = {rest_.data + present, rest_.size - present};
    bytes.resize(count);
    return bytes;
  }
  Bytes rest() { return take(rest_.size); }

 private:
  ByteSpan rest_;
};

inline void require(bool promise, const char* what) {
  if (!promise) throw std::logic_error(what);
}

}  // namespace chaoscrypt::test
