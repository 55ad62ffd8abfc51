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

Page::Page(ConstImageView picture)
    : pixels_(owning(pixCreate(picture.info.width, picture.info.height, 8))),
      pictureWidth_(picture.info.width),
      pictureHeight_(picture.info.height) {
  const Image bgr = eightBitBgr(picture, Transparency::OnGray);
  const std::uint8_t* pixel = bgr.view().data;
  for (int y = 0; y < picture.info.height; ++y) {
    l_uint32* const row = pixGetData(pixels()) + std::size_t{1} * y * pixGetWpl(pixels());
    for (int x = 0; x < picture.info.width; ++x, pixel += 3)
      SET_DATA_BYTE(row, x, (29 * pixel[0] + 150 * pixel[1] + 77 * pixel[2]) >> 8);
  }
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

Page Page::flattened() const {
  // Letters fill less than half of a window of this side, so its median is the ground.
  constexpr int kWindow = 61;
  constexpr int kShrink = 4;
  const auto small = owning(pixScaleByIntSampling(pixels(), kShrink));
  const auto window = [&](int side) { return std::min(kWindow / kShrink, side); };
  const auto median = owning(
      pixMedianFilter(small.get(), window(pixGetWidth(small.get())), window(pixGetHeight(small.get()))));
  const auto ground = owning(pixScaleToSize(median.get(), width(), height()));
  Page page = with(pixAbsDifference(pixels(), ground.get()));
  // What noise alone can reach is ground too.
  pixAddConstantGray(page.pixels(), -static_cast<int>(std::min(3 * medianOf(page.pixels()), 40.0F)));
  pixInvert(page.pixels(), page.pixels());
  return page;
}

double Page::tilt() const {
  constexpr float kMostDegrees = 20;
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

Rect Page::inPicture(const Rect& rect) const {
  const double cosine = std::cos(angle_) / scale_;
  const double sine = std::sin(angle_) / scale_;
  const double across = rect.x + (rect.width - width()) / 2.0;
  const double down = rect.y + (rect.height - height()) / 2.0;
  const double x = pictureWidth_ / 2 + across * cosine + down * sine;
  const double y = pictureHeight_ / 2 - across * sine + down * cosine;
  const double halfWidth = (rect.width * cosine + rect.height * std::abs(sine)) / 2;
  const double halfHeight = (rect.height * cosine + rect.width * std::abs(sine)) / 2;
  return roundedOutward(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight);
}

}  // namespace chaoscrypt::detect
