#include "detect/text/line_reader.hpp"

#include <allheaders.h>
#include <omp.h>
#include <tesseract/baseapi.h>
#include <tesseract/resultiterator.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "chaoscrypt/limits.hpp"
#include "detect/pool.hpp"
#include "detect/text/page.hpp"
#include "files/memory_room.hpp"

namespace chaoscrypt::detect {
namespace {

using Tesseract = tesseract::TessBaseAPI;

/// Nothing smaller holds a legible word.
constexpr int kLeastSide = 8;
/// Tesseract and Leptonica go on after a failed allocation, so memory is tried first: for each language, and
/// for each pixel of a page.
constexpr std::uint64_t kEngineBytes = 64 << 20;
constexpr std::uint64_t kPixelBytes = 12;

std::unique_ptr<Tesseract> start(const std::string& languages) {
  requireRoom(kEngineBytes * (1 + std::count(languages.begin(), languages.end(), '+')));
  setMsgSeverity(L_SEVERITY_NONE);
  auto engine = std::make_unique<Tesseract>();
  engine->SetVariable("debug_file", "/dev/null");
  std::vector<std::string> loaded;
  if (engine->Init(nullptr, languages.c_str()) == 0) engine->GetLoadedLanguagesAsVector(&loaded);
  // Tesseract is content with one of several.
  std::istringstream names(languages);
  std::string missing = loaded.empty() ? languages : "";
  for (std::string name; std::getline(names, name, '+');) {
    if (std::count(loaded.begin(), loaded.end(), name) == 0) missing = name;
  }
  if (missing.empty()) return engine;
  throw Error(ErrorCode::System, "Tesseract has no data for the language '" + missing +
                                     "'. Install it (on Debian, tesseract-ocr-" + missing +
                                     "), or name its folder in TESSDATA_PREFIX.");
}

/// Tesseract's OpenMP teams of four spend more time waiting than they save.
class OneThread {
 public:
  OneThread() { omp_set_max_active_levels(0); }
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;
  ~OneThread() { omp_set_max_active_levels(levels_); }

 private:
  int levels_ = omp_get_max_active_levels();
};

/// In the page's pixels.
std::vector<Word> wordsOn(const Page& page, tesseract::PageSegMode layout, Tesseract& engine) {
  requireRoom(kEngineBytes / 2 + kPixelBytes * pixGetWidth(page.pixels()) * pixGetHeight(page.pixels()));
  const OneThread oneThread;
  engine.SetPageSegMode(layout);
  engine.SetImage(page.withoutGrain().pixels());
  engine.SetSourceResolution(300);
  if (engine.Recognize(nullptr) != 0) throw Error(ErrorCode::System, "Tesseract failed on this picture.");
  std::vector<Word> words;
  const std::unique_ptr<tesseract::ResultIterator> word(engine.GetIterator());
  for (bool more = word != nullptr; more; more = word->Next(tesseract::RIL_WORD)) {
    const std::unique_ptr<char[]> text(word->GetUTF8Text(tesseract::RIL_WORD));
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    if (text && word->BoundingBox(tesseract::RIL_WORD, &left, &top, &right, &bottom) && right > left &&
        bottom > top)
      words.push_back({text.get(), {left, top, right - left, bottom - top}});
  }
  return words;
}

/// The rows that two words share, as a part of the higher one's.
double sharedRows(const Rect& a, const Rect& b) {
  const int shared = std::min(a.y + a.height, b.y + b.height) - std::max(a.y, b.y);
  return static_cast<double>(shared) / std::max(a.height, b.height);
}

/// Tesseract takes widely spaced groups of digits for columns, so lines are made by position alone.
std::vector<Line> inLines(std::vector<Word> words) {
  std::sort(words.begin(), words.end(), [](const Word& a, const Word& b) { return a.rect.x < b.rect.x; });
  struct Open {
    Line words;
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
  std::vector<Line> lines;
  lines.reserve(open.size());
  for (Open& line : open) lines.push_back(std::move(line.words));
  return lines;
}

void addLines(const Page& page, tesseract::PageSegMode layout, Tesseract& engine, std::vector<Line>& lines) {
  for (Line& line : inLines(wordsOn(page, layout, engine))) {
    for (Word& word : line) {
      // A word's box can lack the edge of a letter.
      const auto [x, y, width, height] = word.rect;
      word.rect = page.inPicture({x - height / 2, y - height / 4, width + height, height + height / 2});
    }
    lines.push_back(std::move(line));
  }
}

class TesseractReader : public LineReader {
 public:
  explicit TesseractReader(const std::string& languages)
      : engines_([languages] { return start(languages); }) {
    engines_.with([](Tesseract& /*engine*/) { return 0; });  // A missing language is told now.
  }

  std::vector<Line> read(ConstImageView picture) const override {
    const int most = std::max(picture.info.width, picture.info.height);
    limits::check(most, Page::kMostSide, "the longer side of a picture whose text is read");
    if (std::min(picture.info.width, picture.info.height) < kLeastSide) return {};
    return engines_.with([&](Tesseract& engine) {
      const Page page = Page(picture).denoised();
      // A screen's letters need three times their size, and a scan's none.
      const double scale = std::clamp(std::min(std::sqrt(12e6 / static_cast<double>(picture.info.pixels())),
                                               1.0 * Page::kMostSide / most),
                                      1.0, 3.0);
      const Page flat = page.flattened();
      const double tilt = flat.tilt();
      // Each reading has faults of its own. The plain one is never turned, since the tilt can be that of a
      // photo beside level text; the small one is for large letters.
      std::vector<Line> lines;
      addLines(flat.scaled(scale).turned(tilt), tesseract::PSM_SPARSE_TEXT, engine, lines);
      addLines(page.scaled(scale * 2 / 3), tesseract::PSM_AUTO, engine, lines);
      if (tilt != 0)
        addLines(flat.scaled(scale * 2 / 3).turned(tilt), tesseract::PSM_SINGLE_BLOCK, engine, lines);
      addLines(page.scaled(scale / 3).flattened().turned(tilt), tesseract::PSM_SINGLE_BLOCK, engine, lines);
      return lines;
    });
  }

 private:
  Pool<Tesseract> engines_;
};

}  // namespace

void chaoscryptOpenLineReader(const std::string& languages, std::shared_ptr<const LineReader>& reader) {
  reader = std::make_shared<TesseractReader>(languages);
}

}  // namespace chaoscrypt::detect
