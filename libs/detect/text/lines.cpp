#include "detect/text/lines.hpp"

#include <algorithm>

namespace chaoscrypt::detect {
namespace {

using Row = std::vector<Word>;

/// Of each row at a wrap. An IBAN has up to nine groups.
constexpr std::size_t kWrappedWords = 8;

/// The rows that two words share, as a part of the higher one's.
double sharedRows(const Rect& a, const Rect& b) {
  const int shared = std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y);
  return static_cast<double>(shared) / std::max(a.height, b.height);
}

/// From the left. Tesseract takes widely spaced groups of digits for columns, so rows go by position alone.
std::vector<Row> rowsOf(std::vector<Word> words) {
  std::sort(words.begin(), words.end(), [](const Word& a, const Word& b) { return a.rect.x < b.rect.x; });
  struct Open {
    Row words;
    Rect rows;  ///< Of the last word that is more than a dash.
  };
  std::vector<Open> open;
  for (Word& word : words) {
    const Rect rect = word.rect;
    Open* best = nullptr;
    for (Open& line : open) {
      const int middle = rect.y + rect.height / 2;
      const bool within = middle >= line.rows.y && middle < line.rows.y + line.rows.height &&
                          rect.height < 3 * line.rows.height;
      if (within && (best == nullptr || sharedRows(line.rows, rect) > sharedRows(best->rows, rect)))
        best = &line;
    }
    if (best == nullptr) best = &open.emplace_back();
    if (2 * rect.height > best->rows.height || word.text.size() > 3) best->rows = rect;
    best->words.push_back(std::move(word));
  }
  std::vector<Row> rows;
  rows.reserve(open.size());
  for (Open& line : open) rows.push_back(std::move(line.words));
  return rows;
}

bool hasRightToLeft(const Row& row) {
  return std::any_of(row.begin(), row.end(), [](const Word& word) { return word.rightToLeft; });
}

/// Numbers and Latin words among them keep their own order.
Row fromTheRight(Row row) {
  std::reverse(row.begin(), row.end());
  for (auto first = row.begin(); first != row.end();) {
    const auto end = std::find_if(first, row.end(), [](const Word& word) { return word.rightToLeft; });
    std::reverse(first, end);
    first = end == row.end() ? end : end + 1;
  }
  return row;
}

/// The part of a row that lies in one column.
struct Cell {
  Row words;
  Rect bounds;
};

void addCells(const Row& row, std::vector<Cell>& cells) {
  for (const Word& word : row) {
    const Rect last = &word == row.data() ? Rect() : cells.back().bounds;
    if (last.width == 0 || word.rect.x - last.x - last.width > 2 * std::max(last.height, word.rect.height))
      cells.push_back({{}, word.rect});
    cells.back().words.push_back(word);
    cells.back().bounds = hull(cells.back().bounds, word.rect);
  }
}

/// A column of single numbers is a table, and does not wrap.
bool goesOnIn(const Cell& upper, const Cell& lower) {
  const Rect& a = upper.bounds;
  const Rect& b = lower.bounds;
  const int height = std::min(a.height, b.height);
  const int gap = b.y - a.y - a.height;
  if (2 * gap < -height || 2 * gap > 3 * height || b.x >= a.x + a.width || a.x >= b.x + b.width) return false;
  const Word& last = upper.words.back();
  return last.text.back() == '-' || hasRightToLeft(upper.words) ||
         (upper.words.size() > 1 && b.x < last.rect.x);
}

Line wrapOf(const Cell& upper, const Cell& lower) {
  const bool reversed = hasRightToLeft(upper.words) || hasRightToLeft(lower.words);
  Row words = reversed ? fromTheRight(upper.words) : upper.words;
  Row next = reversed ? fromTheRight(lower.words) : lower.words;
  if (words.size() > kWrappedWords) words.erase(words.begin(), words.end() - kWrappedWords);
  next.resize(std::min(next.size(), kWrappedWords));
  const std::size_t wrap = words.size();
  words.insert(words.end(), next.begin(), next.end());
  return {std::move(words), wrap};
}

}  // namespace

std::vector<Line> linesOf(std::vector<Word> words) {
  std::vector<Line> lines;
  std::vector<Cell> cells;
  for (Row& row : rowsOf(std::move(words))) {
    addCells(row, cells);
    if (hasRightToLeft(row)) lines.push_back({fromTheRight(row)});
    lines.push_back({std::move(row)});
  }
  for (const Cell& upper : cells) {
    for (const Cell& lower : cells) {
      if (goesOnIn(upper, lower)) lines.push_back(wrapOf(upper, lower));
    }
  }
  return lines;
}

}  // namespace chaoscrypt::detect
