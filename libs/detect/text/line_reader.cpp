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
constexpr int kMostReadings = 8;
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
    if (text && text[0] != 0 && word->BoundingBox(tesseract::RIL_WORD, &left, &top, &right, &bottom) &&
        right > left && bottom > top) {
      words.push_back({text.get(),
                       {left, top, right - left, bottom - top},
                       word->WordDirection() == tesseract::DIR_RIGHT_TO_LEFT,
                       word->Confidence(tesseract::RIL_WORD)});
    }
  }
  return words;
}

/// The words that are surely upright. Digits are not, since many read as others upside down.
std::vector<Rect> uprightWords(const std::vector<Line>& lines) {
  constexpr float kSure = 90;
  std::vector<Rect> rects;
  for (const Line& line : lines) {
    for (const Word& word : line.words) {
      const std::size_t digits =
          std::count_if(word.text.begin(), word.text.end(), [](char c) { return c >= '0' && c <= '9'; });
      const bool isWord = word.text.size() - digits >= (digits == 0 ? 3 : 8);
      if (isWord && word.confidence >= kSure && word.rect.width > word.rect.height)
        rects.push_back(word.rect);
    }
  }
  return rects;
}

void addLines(const Page& page, tesseract::PageSegMode layout, Tesseract& engine, std::vector<Line>& lines) {
  for (Line& line : linesOf(wordsOn(page, layout, engine))) {
    for (Word& word : line.words) {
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

  std::vector<Line> read(ConstImageView picture, const std::function<void(double)>& progress) const override {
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
      double done = 0;
      const auto add = [&](const Page& prepared, tesseract::PageSegMode layout) {
        if (progress) progress(done++ / kMostReadings);
        addLines(prepared, layout, engine, lines);
      };
      add(flat.scaled(scale).turned(tilt), tesseract::PSM_SPARSE_TEXT);
      add(page.scaled(scale * 2 / 3), tesseract::PSM_AUTO);
      if (tilt != 0) add(flat.scaled(scale * 2 / 3).turned(tilt), tesseract::PSM_SINGLE_BLOCK);
      add(page.scaled(scale / 3).flattened().turned(tilt), tesseract::PSM_SINGLE_BLOCK);

      const Page inked = Page::inked(picture);
      add(inked.scaled(scale * 5 / 6).turned(tilt), tesseract::PSM_SPARSE_TEXT);
      // Reading nonsense is slow, so what is known to be upright is left out.
      const Page rest = inked.without(uprightWords(lines));
      for (const int quarters : {1, 2, 3}) {
        const Page turned = rest.turnedByQuarters(quarters);
        add(turned.scaled(scale * 2 / 3).turned(turned.tilt()), tesseract::PSM_SPARSE_TEXT);
      }
      return lines;
    });
  }

 private:
  Pool<Tesseract> engines_;
};

}  // namespace

std::unique_ptr<LineReader> openLineReader(const std::string& languages) {
  return std::make_unique<TesseractReader>(languages);
}

}  // namespace chaoscrypt::detect
