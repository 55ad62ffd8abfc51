#include "detect/text_finder.hpp"

#include <algorithm>

#include "detect/modules.hpp"
#include "detect/text/line_reader.hpp"

namespace chaoscrypt::detect {
namespace {

constexpr Module kText{"text", "chaoscryptOpenLineReader", "read text", "Tesseract"};

/// Joins `rect` with the box of the same text from another reading, if there is one.
void add(const Rect& rect, std::vector<Box>& boxes) {
  for (Box& box : boxes) {
    const Rect shared = intersection(box.rect, rect);
    if (shared.height * 4 > std::max(box.rect.height, rect.height) * 3 || shared == rect ||
        shared == box.rect) {
      box.rect = hull(box.rect, rect);
      return;
    }
  }
  boxes.push_back({rect, "text", {}});
}

class TextFinder : public Finder {
 public:
  TextFinder(std::vector<TextPattern> patterns, const std::string& languages)
      : patterns_(std::move(patterns)) {
    kText.load<decltype(chaoscryptOpenLineReader)>()(languages, reader_);
  }

  std::vector<std::string> labels() const override { return {"text"}; }

  std::vector<Box> find(ConstImageView picture, const FindSettings& /*settings*/) const override {
    std::vector<Box> boxes;
    for (const Line& line : reader_->read(picture)) {
      std::vector<std::string> words;
      for (const Word& word : line) words.push_back(word.text);
      for (const TextPattern& pattern : patterns_) {
        for (const auto& [first, last] : pattern.runsIn(words)) {
          Rect rect = line[first].rect;
          for (std::size_t i = first; i <= last; ++i) rect = hull(rect, line[i].rect);
          rect = intersection(rect, {0, 0, picture.info.width, picture.info.height});
          if (rect.width > 0) add(rect, boxes);
        }
      }
    }
    return boxes;
  }

 private:
  std::vector<TextPattern> patterns_;
  std::shared_ptr<const LineReader> reader_;
};

}  // namespace

std::unique_ptr<Finder> openTextFinder(std::vector<TextPattern> patterns, const std::string& languages) {
  return std::make_unique<TextFinder>(std::move(patterns), languages);
}

}  // namespace chaoscrypt::detect
