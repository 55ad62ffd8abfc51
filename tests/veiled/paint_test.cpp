#include "chaoscrypt/paint.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

#include "chaoscrypt/bytes.hpp"
#include "chaoscrypt/ovals.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

constexpr std::array kStyles{PaintStyle::Smooth, PaintStyle::Solid, PaintStyle::Noise};

Image painted(ConstImageView source, const Region& region, const PaintOptions& options = {}) {
  Image image = Image::copyOf(source);
  paint(image.view(), region, options);
  return image;
}

void copyCovered(ConstImageView from, ImageView to, const Region& region) {
  region.forEachRun(0, region.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
    std::memcpy(to.at(x, y), from.at(x, y), length * from.info.format.pixelBytes());
  });
}

/// Shapes that touch each other and the edges, specks, and everything.
std::vector<Region> regionsOf(int width, int height) {
  Image specks = noise({width, height, kGray8}, 5);
  std::for_each(specks.view().data, specks.view().row(height),
                [](std::uint8_t& byte) { byte = byte < 60 ? 1 : 0; });
  return {
      Region::fromRects({{20, 10, 40, 30}}, width, height),
      Region::fromRects({{-5, -5, 20, 20}, {30, 5, 5, 60}, {50, 5, 5, 60}, {30, 50, 25, 4}, {57, 9, 200, 1}},
                        width, height),
      Region::fromRects({{30, 30, 1, 1}}, width, height).inverted(), Region::fromMask(specks.view()),
      Region::whole(width, height)};
}

TEST(Paint, ReadsNoCoveredPixelAndChangesNoOther) {
  for (const PixelFormat format : {kGray8, kRgb8, kRgba8, PixelFormat{Sample::U16, Layout::GrayAlpha}}) {
    const Image first = noise({97, 61, format}, 1);
    for (const Region& region : regionsOf(97, 61)) {
      Image second = noise(first.info(), 2);
      copyCovered(first.view(), second.view(), region.inverted());
      for (const PaintStyle style : kStyles) {
        Image result = painted(first.view(), region, {style, {}, 0, 1});
        EXPECT_TRUE(samePixels(result.view(), painted(second.view(), region, {style, {}, 0, 2}).view()));
        copyCovered(first.view(), result.view(), region);
        EXPECT_TRUE(samePixels(result.view(), first.view()));
      }
    }
  }
}

TEST(Paint, SmoothContinuesARampAndKeepsAFlatColour) {
  Image ramp({256, 200, kGray8});
  for (int y = 0; y < 200; ++y) std::iota(ramp.view().row(y), ramp.view().row(y) + 256, 0);
  const Region region = Region::fromRects({{70, 50, 100, 100}}, 256, 200);
  const Image result = painted(ramp.view(), region);
  const std::uint8_t* const row = result.view().row(100);
  EXPECT_TRUE(std::is_sorted(row + 70, row + 170));
  for (const int x : {70, 120, 169}) EXPECT_NEAR(row[x], x, 3);

  Image flat({256, 200, {Sample::U16, Layout::Rgba}});
  std::fill(flat.view().data, flat.view().row(200), 0xff);
  EXPECT_TRUE(samePixels(painted(flat.view(), region).view(), flat.view()));
}

TEST(Paint, SmoothTakesNoColourFromWhatIsTransparent) {
  Image image({60, 60, kRgba8});
  for (int y = 0; y < 60; ++y) {
    for (int x = 0; x < 60; ++x)
      std::memcpy(image.view().at(x, y), x < 30 ? "\xff\0\0\0" : "\0\0\xc8\xff", 4);
  }
  paint(image.view(), Region::fromRects({{20, 20, 20, 20}}, 60, 60));
  const std::uint8_t* const middle = image.view().at(30, 30);
  EXPECT_EQ(middle[0], 0);
  EXPECT_NEAR(middle[2], 200, 1);
  EXPECT_NEAR(middle[3], 128, 20);
}

TEST(Paint, SolidIsTheColourAndOpaque) {
  const Image result =
      painted(noise({9, 9, kRgba8}).view(), Region::whole(9, 9), {PaintStyle::Solid, {1, 2, 250}});
  EXPECT_EQ(ByteSpan(result.view().at(8, 8), 4).text(), "\x01\x02\xfa\xff");
}

const std::vector<Rect> kOvals{{10, 5, 40, 51}, {35, 20, 31, 30}, {80, -10, 40, 40}, {70, 50, 1, 1}};

PaintOptions withOvals(PaintStyle style, int threads = 1) {
  PaintOptions options{style, {}, 0, threads};
  for (const Rect& bounds : kOvals) options.ovals.push_back({bounds});
  return options;
}

TEST(Ovals, HoldThePixelsWhoseCentresLieInside) {
  Image mask({97, 61, kGray8});
  regionOfOvals(kOvals, 97, 61).toMask(mask.view());
  for (int y = 0; y < 61; ++y) {
    for (int x = 0; x < 97; ++x) {
      double least = 2;
      for (const Rect& oval : kOvals)
        least = std::min(least, std::hypot((2.0 * (x - oval.x) + 1) / oval.width - 1,
                                           (2.0 * (y - oval.y) + 1) / oval.height - 1));
      if (std::abs(least - 1) < 0.002) continue;
      ASSERT_EQ(*mask.view().at(x, y) != 0, least < 1) << x << ',' << y;
    }
  }
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [] { regionOfOvals({{0, 0, 0, 5}}, 9, 9); }));
  EXPECT_TRUE(refuses(ErrorCode::BadArgument, [] { regionOfOvals({{5, 5, INT_MAX, 5}}, 9, 9); }));
}

TEST(Ovals, FrostedReadsNoCoveredPixelAndSparesWhatIsClear) {
  const Region clear = Region::fromRects({{0, 0, 22, 30}}, 97, 61);
  const Region region =
      without(regionOfOvals(kOvals, 97, 61).united(Region::fromRects({{55, 40, 30, 8}}, 97, 61)), clear);
  for (const PixelFormat format : {kGray8, kRgb8, kRgba8, PixelFormat{Sample::U16, Layout::GrayAlpha}}) {
    const Image first = noise({97, 61, format}, 1);
    Image second = noise(first.info(), 2);
    copyCovered(first.view(), second.view(), region.inverted());
    PaintOptions options = withOvals(PaintStyle::Frosted);
    options.clear = clear;
    const Image result = painted(first.view(), region, options);
    options.threads = 2;
    EXPECT_TRUE(samePixels(result.view(), painted(second.view(), region, options).view()));

    Image spared = Image::copyOf(result.view());
    copyCovered(first.view(), spared.view(), clear.united(Region::fromRects({{0, 58, 12, 3}}, 97, 61)));
    EXPECT_TRUE(samePixels(spared.view(), result.view()));
    EXPECT_NE(std::memcmp(result.view().at(30, 4), first.view().at(30, 4), format.pixelBytes()),
              0);  // The fade.
  }
}

TEST(Ovals, TintedTellsOneRoundedColour) {
  const Region region = regionOfOvals(kOvals, 97, 61);
  const auto tinted = [&](const char* colour) {
    Image image = noise({97, 61, kRgb8});
    region.forEachRun(0, region.pixelCount(), [&](std::size_t x, std::size_t y, std::size_t length) {
      for (std::size_t i = 0; i < length; ++i) std::memcpy(image.view().at(x + i, y), colour, 3);
    });
    EXPECT_EQ(tintOf(image.view(), kOvals[0]),
              (colour[2] == 'a' || colour[2] == 'd' ? Colour{160, 112, 96} : Colour{64, 112, 208}));
    return painted(image.view(), region, withOvals(PaintStyle::Tinted));
  };
  const Image skin = tinted(
      "\xa2\x72"
      "a");
  EXPECT_TRUE(samePixels(skin.view(), tinted("\x9e\x6f"
                                             "d")
                                          .view()));
  EXPECT_NEAR(*skin.view().at(28, 28), 165, 12);
  EXPECT_NEAR(*tinted("\x40\x70\xd0").view().at(28, 28), 70, 12);
}

TEST(Paint, RefusesWhatItCannotPaint) {
  const auto refusesToPaint = [](PixelFormat format, int regionWidth, int style) {
    return refuses(ErrorCode::BadArgument, [&] {
      painted(noise({8, 8, format}).view(), Region::whole(regionWidth, 8), {static_cast<PaintStyle>(style)});
    });
  };
  EXPECT_TRUE(refusesToPaint({Sample::F32, Layout::Gray}, 8, 0));
  EXPECT_TRUE(refusesToPaint({Sample::U8, Layout::Cmyk}, 8, 0));
  EXPECT_TRUE(refusesToPaint(kGray8, 9, 0));
  EXPECT_TRUE(refusesToPaint(kGray8, 8, 5));
}

}  // namespace
}  // namespace chaoscrypt::test
