#include "detect/text/page.hpp"

#include <allheaders.h>

#include <algorithm>
#include <cmath>

#include "detect/box.hpp"
#include "detect/eight_bit.hpp"

namespace chaoscrypt::detect {
namespace {

/// With valid arguments, Leptonica fails only for want of memory.
std::shared_ptr<Pix> owning(Pix* pixels) {
  if (pixels == nullptr) throw std::bad_alloc();
  return {pixels, [](Pix* owned) { pixDestroy(&owned); }};
}

float medianOf(Pix* gray) {
  float median = 0;
  pixGetRankValueMasked(gray, nullptr, 0, 0, 2, 0.5F, &median, nullptr);
  return median;
}

/// By Otsu's threshold over the whole page, as Tesseract tells it from the ground.
std::shared_ptr<Pix> inkOf(Pix* gray) {
  Pix* ink = nullptr;
  pixOtsuAdaptiveThreshold(gray, pixGetWidth(gray) + 16, pixGetHeight(gray) + 16, 0, 0, 0, nullptr, &ink);
  return owning(ink);
}

int marksOn(Pix* gray) {
  int count = 0;
  pixCountConnComp(inkOf(gray).get(), 8, &count);
  return count;
}

}  // namespace

Page::Page(ConstImageView picture) : Page(eightBitBgr(picture, Transparency::OnGray), {29, 150, 77}) {}

Page::Page(const Image& bgr, const std::array<int, 3>& weights)
    : pixels_(owning(pixCreate(bgr.info().width, bgr.info().height, 8))),
      pictureWidth_(bgr.info().width),
      pictureHeight_(bgr.info().height) {
  const std::uint8_t* pixel = bgr.view().data;
  for (int y = 0; y < bgr.info().height; ++y) {
    l_uint32* const row = pixGetData(pixels()) + std::size_t{1} * y * pixGetWpl(pixels());
    for (int x = 0; x < bgr.info().width; ++x, pixel += 3)
      SET_DATA_BYTE(row, x, (weights[0] * pixel[0] + weights[1] * pixel[1] + weights[2] * pixel[2]) >> 8);
  }
}

Page Page::inked(ConstImageView picture) {
  // A window that fits into a chat's bubble or a button. It grows with a picture's letters.
  const int shrinking = std::max(2, static_cast<int>(std::sqrt(picture.info.pixels()) / 600));
  const int window = 15 * shrinking;
  const Image bgr = eightBitBgr(picture, Transparency::OnGray);
  const auto contrastIn = [&](const std::array<int, 3>& weights) {
    return Page(bgr, weights).denoised().contrast(window, shrinking);
  };
  Page page = contrastIn({256, 0, 0});
  for (const Page& other : {contrastIn({0, 256, 0}), contrastIn({0, 0, 256})})
    pixMinOrMax(page.pixels(), page.pixels(), other.pixels(), L_CHOOSE_MAX);

  // Tesseract takes what stands in a frame for a picture, so long straight lines go.
  for (const auto& [across, down] : {std::pair{2 * window + 1, 1}, {1, 2 * window + 1}})
    pixSubtractGray(page.pixels(), page.pixels(), owning(pixOpenGray(page.pixels(), across, down)).get());

  // Each mark is measured against the strongest nearby, in a window that leaves out the next line.
  constexpr l_uint32 kFaintest = 32;
  const auto strongest = owning(pixDilateGray(page.pixels(), 4 * shrinking + 1, 4 * shrinking + 1));
  for (int y = 0; y < page.height(); ++y) {
    const std::size_t start = std::size_t{1} * y * pixGetWpl(page.pixels());
    l_uint32* const row = pixGetData(page.pixels()) + start;
    l_uint32* const most = pixGetData(strongest.get()) + start;
    for (int x = 0; x < picture.info.width; ++x) {
      const l_uint32 ink =
          255 * GET_DATA_BYTE(row, x) / std::max<l_uint32>(GET_DATA_BYTE(most, x), kFaintest);
      SET_DATA_BYTE(row, x, 255 - ink);
    }
  }
  return page;
}

int Page::width() const {
  return pixGetWidth(pixels());
}

int Page::height() const {
  return pixGetHeight(pixels());
}

Page Page::with(Pix* pixels) const {
  Page page = *this;
  page.pixels_ = owning(pixels);
  return page;
}

Page Page::scaled(double scale) const {
  const auto factor = static_cast<float>(scale);
  Page page = with(pixScaleGeneral(pixels(), factor, factor, 0, 0));
  page.scale_ *= scale;
  return page;
}

Page Page::smoothed(int radius) const {
  return with(pixBlockconv(pixels(), radius, radius));
}

Page Page::denoised() const {
  // Most pixels are ground, so the usual step between neighbours is noise.
  constexpr float kHarmless = 3;
  Page page = *this;
  for (int round = 0; round < 2; ++round) {
    Page smooth = page.smoothed(1);
    if (medianOf(owning(pixAbsDifference(page.pixels(), smooth.pixels())).get()) <= kHarmless) break;
    page = std::move(smooth);
  }
  return page;
}

Page Page::withoutGrain() const {
  constexpr int kMostMarks = 20000;
  Page page = *this;
  for (int radius = 1; radius <= 16 && marksOn(page.pixels()) > kMostMarks; radius *= 2)
    page = smoothed(radius);
  return page;
}

Page Page::contrast(int window, int shrinking) const {
  const auto small = owning(pixScaleByIntSampling(pixels(), shrinking));
  const auto within = [&](int side) { return std::min(window / shrinking, side); };
  const auto median = owning(
      pixMedianFilter(small.get(), within(pixGetWidth(small.get())), within(pixGetHeight(small.get()))));
  const auto ground = owning(pixScaleToSize(median.get(), width(), height()));
  Page page = with(pixAbsDifference(pixels(), ground.get()));
  pixAddConstantGray(page.pixels(), -static_cast<int>(std::min(3 * medianOf(page.pixels()), 40.0F)));
  return page;
}

Page Page::flattened() const {
  // Letters fill less than half of such a window, so its median is the ground.
  Page page = contrast(61, 4);
  pixInvert(page.pixels(), page.pixels());
  return page;
}

double Page::tilt() const {
  constexpr float kMostDegrees = 20;
  // A long strip holds no tilted line, and would grow to many times its size.
  if (std::max(width(), height()) > 20 * std::min(width(), height())) return 0;
  float degrees = 0;
  float confidence = 0;
  // Its confidence is 0 for a few lines on a large page, though the angle is right.
  pixFindSkewSweepAndSearch(inkOf(pixels()).get(), &degrees, &confidence, 2, 1, kMostDegrees, 1, 0.05F);
  return std::abs(degrees) > 0.3 ? degrees * M_PI / 180 : 0;
}

Page Page::turned(double angle) const {
  if (angle == 0) return *this;
  // Room for the corners.
  const int across = static_cast<int>(std::abs(height() * std::sin(angle)) / 2) + 1;
  const int down = static_cast<int>(std::abs(width() * std::sin(angle)) / 2) + 1;
  const auto bordered = owning(pixAddContinuedBorder(pixels(), across, across, down, down));
  Page page = with(pixRotateAMGray(bordered.get(), static_cast<float>(angle), 255));
  page.angle_ += angle;
  return page;
}

Page Page::turnedByQuarters(int quarters) const {
  Page page = with(pixRotateOrth(pixels(), quarters));
  page.angle_ += quarters * M_PI / 2;
  return page;
}

Page Page::without(const std::vector<Rect>& rects) const {
  Page page = with(pixCopy(nullptr, pixels()));
  for (const auto& [x, y, across, down] : rects)
    pixRasterop(page.pixels(), x, y, across, down, PIX_SET, nullptr, 0, 0);
  return page;
}

Rect Page::inPicture(const Rect& rect) const {
  const double cosine = std::cos(angle_) / scale_;
  const double sine = std::sin(angle_) / scale_;
  const double across = rect.x + (rect.width - width()) / 2.0;
  const double down = rect.y + (rect.height - height()) / 2.0;
  const double x = pictureWidth_ / 2 + across * cosine + down * sine;
  const double y = pictureHeight_ / 2 - across * sine + down * cosine;
  const double halfWidth = (rect.width * std::abs(cosine) + rect.height * std::abs(sine)) / 2;
  const double halfHeight = (rect.height * std::abs(cosine) + rect.width * std::abs(sine)) / 2;
  return roundedOutward(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight);
}

}  // namespace chaoscrypt::detect
