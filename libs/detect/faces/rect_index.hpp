// Finds the rectangles near a place, among the thousands that a crowd gives.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "chaoscrypt/region.hpp"

namespace chaoscrypt::detect {

class RectIndex {
 public:
  explicit RectIndex(const Rect& picture)
      : columns_(picture.width / kCell + 1),
        rows_(picture.height / kCell + 1),
        newest_(static_cast<std::size_t>(columns_) * rows_, kNone) {}

  void add(const Rect& rect) {
    forCellsOf(rect, [&](std::size_t cell) {
      entries_.push_back({static_cast<int>(rects_.size()), newest_[cell]});
      newest_[cell] = static_cast<int>(entries_.size()) - 1;
    });
    rects_.push_back(rect);
  }

  /// Whether one meets `rect` and passes the test.
  template <class Test>
  bool find(const Rect& rect, Test passes) const {
    return findNumber(rect, [&](int number) { return passes(rects_[number]); }).has_value();
  }

  /// The first one that meets `rect`, and whose number passes the test.
  template <class Test>
  std::optional<int> findNumber(const Rect& rect, Test passes) const {
    std::optional<int> first;
    forCellsOf(rect, [&](std::size_t cell) {
      for (int entry = newest_[cell]; entry != kNone; entry = entries_[entry].older) {
        const int number = entries_[entry].number;
        const Rect& other = rects_[number];
        if ((!first || number < *first) && other.x < rect.x + rect.width && rect.x < other.x + other.width &&
            other.y < rect.y + rect.height && rect.y < other.y + other.height && passes(number))
          first = number;
      }
    });
    return first;
  }

 private:
  static constexpr int kCell = 64;
  static constexpr int kNone = -1;

  /// Each cell of a grid has a linked list, so that a copy of the index is cheap.
  struct Entry {
    int number;
    int older;
  };

  template <class Visit>
  void forCellsOf(const Rect& rect, Visit visit) const {
    const auto cellOf = [](int place, int count) { return std::clamp(place / kCell, 0, count - 1); };
    for (int row = cellOf(rect.y, rows_); row <= cellOf(rect.y + rect.height - 1, rows_); ++row) {
      for (int column = cellOf(rect.x, columns_); column <= cellOf(rect.x + rect.width - 1, columns_);
           ++column)
        visit(static_cast<std::size_t>(row) * columns_ + column);
    }
  }

  int columns_;
  int rows_;
  std::vector<int> newest_;
  std::vector<Entry> entries_;
  std::vector<Rect> rects_;
};

}  // namespace chaoscrypt::detect
