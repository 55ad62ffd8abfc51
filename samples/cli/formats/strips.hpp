#pragma once

#include <algorithm>
#include <vector>

#include "chaoscrypt/image.hpp"
#include "shell/threads.hpp"

namespace chaoscrypt::cli {

struct WriteOptions {
  bool compress = true;  ///< Noise does not shrink, and trying takes longer than all else.
  int threads = 1;
};

/// A strip fits in the second-level cache, unless one row does not.
inline int stripRows(const ImageInfo& image) {
  return static_cast<int>(std::clamp<std::size_t>((256U << 10) / image.rowBytes(), 1, image.height));
}

/// Calls `encode(firstRow, rows)` for each strip, several at a time, and `write` with the results in order.
template <class Encode, class Write>
void encodeStrips(const ImageInfo& image, const WriteOptions& options, Encode encode, Write write) {
  const int rows = stripRows(image);
  const std::size_t strips = (image.height + rows - 1) / rows;
  const std::size_t round = options.compress ? std::size_t{8} * options.threads : 1;
  for (std::size_t first = 0; first < strips; first += round) {
    std::vector<decltype(encode(0, 0))> results(std::min(round, strips - first));
    inParallel(results.size(), options.threads, [&](std::size_t i) {
      const int y = static_cast<int>(first + i) * rows;
      results[i] = encode(y, std::min(rows, image.height - y));
    });
    for (const auto& result : results) write(result);
  }
}

}  // namespace chaoscrypt::cli
