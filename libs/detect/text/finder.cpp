#include "detect/text/finder.hpp"

#include <algorithm>

#include "detect/text/kinds.hpp"
#include "detect/text/line_reader.hpp"

namespace chaoscrypt::detect {
namespace {

/// Joins `found` with the box of the same text from another reading, if there is one.
void add(const Box& found, std::vector<Box>& boxes) {
  const Rect& rect = found.rect;
  for (Box& box : boxes) {
    const Rect shared = intersection(box.rect, rect);
    const bool inLine = rect.width >= rect.height
                            ? shared.height * 4 > std::max(box.rect.height, rect.height) * 3
                            : shared.width * 4 > std::max(box.rect.width, rect.width) * 3;
    if (box.label == found.label && (inLine || shared == rect || shared == box.rect)) {
      box.rect = hull(box.rect, rect);
      return;
    }
  }
  boxes.push_back(found);
}

/// A match that wraps has a rectangle in each of its rows.
std::vector<Rect> matchesIn(const Line& line, const TextPattern& pattern) {
  std::vector<std::string> words;
  words.reserve(line.words.size());
  for (const Word& word : line.words) words.push_back(word.text);
  const auto hullOf = [&](std::size_t first, std::size_t last) {
    Rect rect = line.words[first].rect;
    while (first < last) rect = hull(rect, line.words[++first].rect);
    return rect;
  };
  std::vector<Rect> rects;
  for (const auto& [first, last] : pattern.runsIn(words)) {
    if (line.wrap == 0) {
      rects.push_back(hullOf(first, last));
    } else if (first < line.wrap && last >= line.wrap) {
      rects.push_back(hullOf(first, line.wrap - 1));
      rects.push_back(hullOf(line.wrap, last));
    }
  }
  return rects;
}

std::vector<LabelledPattern> patternsFor(const Sought& sought) {
  std::vector<LabelledPattern> patterns;
  patterns.reserve(sought.patterns.size() + sought.textKinds.size());
  for (const std::string& expression : sought.patterns) patterns.push_back({TextPattern(expression), "text"});
  for (const std::string& name : sought.textKinds) patterns.push_back(patternOfKind(name));
  return patterns;
}

class TextFinder : public Finder {
 public:
  explicit TextFinder(const Sought& sought)
      : patterns_(patternsFor(sought)),
        reader_(openLineReader(sought.language.empty() ? "eng" : sought.language)) {}

  std::vector<std::string> labels() const override {
    std::vector<std::string> labels;
    for (const auto& [pattern, label] : patterns_) {
      if (std::count(labels.begin(), labels.end(), label) == 0) labels.push_back(label);
    }
    return labels;
  }

  std::vector<Box> find(ConstImageView picture, const FindSettings& settings) const override {
    Box box;
    box.margin = settings.margin.value_or(0);
    if (!(box.margin >= 0 && box.margin <= kMostMargin))
      throw Error(ErrorCode::BadArgument, "the margin must be from 0 to 4 times a thing's size.");
    std::vector<Box> boxes;
    for (const Line& line : reader_->read(picture, settings.progress)) {
      for (const auto& [pattern, label] : patterns_) {
        box.label = label;
        for (const Rect& rect : matchesIn(line, pattern)) {
          box.rect = intersection(rect, {0, 0, picture.info.width, picture.info.height});
          if (box.rect.width > 0) add(box, boxes);
        }
      }
    }
    return boxes;
  }

 private:
  std::vector<LabelledPattern> patterns_;
  std::unique_ptr<LineReader> reader_;
};

}  // namespace

void chaoscryptOpenTextFinder(const Sought& sought, std::unique_ptr<Finder>& finder) {
  finder = std::make_unique<TextFinder>(sought);
}

}  // namespace chaoscrypt::detect
