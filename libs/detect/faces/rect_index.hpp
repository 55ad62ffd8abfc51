// Finds the rectangles near a place, among the thousands that a crowd gives.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::detect {

class RectIndex {
 public:
  explicit RectIndex(int pictureHeight) : bands_(pictureHeight / kBand + 1) {}

  const Rect& operator[](std::size_t number) const { return rects_[number]; }

  void add(const Rect& rect) {
    for (int band = bandOf(rect.y); band <= bandOf(rect.y + rect.height); ++band)
      bands_[band].push_back(rects_.size());
    rects_.push_back(rect);
  }

  /// The number of the first one that meets `rect` and passes the test.
  template <class Test>
  std::optional<std::size_t> find(const Rect& rect, Test passes) const {
    std::optional<std::size_t> first;
    for (int band = bandOf(rect.y); band <= bandOf(rect.y + rect.height); ++band) {
      for (const std::size_t number : bands_[band]) {
        if (first && number >= *first) break;
        const Rect& other = rects_[number];
        if (other.x < rect.x + rect.width && rect.x < other.x + other.width &&
            other.y < rect.y + rect.height && rect.y < other.y + other.height && passes(other))
          first = number;
      }
    }
    return first;
  }

 private:
  static constexpr int kBand = 64;

  int bandOf(int y) const { return std::clamp(y / kBand, 0, static_cast<int>(bands_.size()) - 1); }

  std::vector<Rect> rects_;
  std::vector<std::vector<std::size_t>> bands_;
};

}  // namespace chaoscrypt::detect
