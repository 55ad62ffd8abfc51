#pragma once

#include <string>
#include <vector>

#include "chaoscrypt/encryptor.hpp"
#include "support/images.hpp"

/// The images that every back end must agree on.
namespace chaoscrypt::test {

struct Case {
  std::string name;
  ImageInfo info;
  std::optional<Region> region = std::nullopt;
  Scheme scheme = Scheme::Sealed;
  bool alphaOmitted = false;

  Image image() const {
    Image pixels = noise(info, info.pixels());
    if (alphaOmitted) makeOpaque(pixels.view());
    return pixels;
  }
  EncryptOptions options() const {
    EncryptOptions result;
    result.region = region;
    result.scheme = scheme;
    result.allowEmptyRegion = true;
    return result;
  }
};

inline Region scatteredMask(int width, int height, unsigned oneIn) {
  Image mask = noise({width, height, kGray8}, oneIn);
  std::uint8_t* const bytes = mask.view().data;
  for (std::size_t i = 0; i < mask.info().pixels(); ++i) bytes[i] = bytes[i] % oneIn == 0 ? 1 : 0;
  return Region::fromMask(mask.view());
}

inline std::vector<Rect> overlappingRects(int count, int width, int height) {
  std::mt19937 random(count);
  const auto below = [&random](int limit) { return static_cast<int>(random() % limit); };
  std::vector<Rect> rects(count);
  for (Rect& rect : rects)
    rect = {below(width + 20) - 20, below(height + 20) - 20, 1 + below(40), 1 + below(40)};
  return rects;
}

inline std::vector<PixelFormat> allFormats() {
  std::vector<PixelFormat> formats;
  for (int sample = 1; sample <= static_cast<int>(Sample::F64); ++sample) {
    for (const Layout layout : {Layout::Gray, Layout::GrayAlpha, Layout::Rgb, Layout::Bgra, Layout::Cmyk}) {
      formats.push_back({static_cast<Sample>(sample), layout});
    }
  }
  return formats;
}

inline std::vector<Case> allCases() {
  std::vector<Case> cases;
  const auto add = [&cases](int width, int height, PixelFormat format) {
    const ImageInfo info{width, height, format};
    cases.push_back({info.name(), info});
  };
  for (const auto& [width, height] : {std::pair{1, 1},
                                      {1, 97},
                                      {97, 1},
                                      {7, 3},
                                      {5, 5},
                                      {129, 3},
                                      {3, 5000},
                                      {100000, 1},
                                      {1, 20000},
                                      {640, 90},
                                      {1921, 17},
                                      {11000, 3}}) {
    add(width, height, kRgb8);
  }
  // Around a Poly1305 block, a ChaCha20 block, a warp's and a vector's share, a band and a strip.
  for (const int edge : {16, 64, 512, 1024, 8160, 16320, 32768}) {
    for (const int width : {edge - 1, edge, edge + 1}) add(width, 3, kGray8);
  }
  for (const int height : {254, 255, 256, 511}) add(64, height, kGray8);
  for (const PixelFormat format : allFormats()) add(67, 45, format);

  const ImageInfo photo{400, 300, kRgb8};
  const ImageInfo deep{400, 300, {Sample::U16, Layout::Rgba}};
  const Region face = Region::fromRects({{33, 21, 201, 150}}, 400, 300);
  const Region many = Region::fromRects(overlappingRects(500, 400, 300), 400, 300);
  cases.push_back({"one rectangle", photo, face});
  cases.push_back({"one pixel", photo, Region::fromRects({{399, 299, 1, 1}}, 400, 300)});
  cases.push_back({"no pixel", photo, Region::fromRects({}, 400, 300)});
  cases.push_back({"500 rectangles", photo, many});
  cases.push_back({"500 rectangles of floats", {400, 300, {Sample::F32, Layout::Rgba}}, many});
  cases.push_back({"dense mask", photo, scatteredMask(400, 300, 2)});
  cases.push_back({"sparse mask", deep, scatteredMask(400, 300, 100)});
  cases.push_back(
      {"rectangle of two strips", {12000, 6, kRgb8}, Region::fromRects({{5, 1, 11500, 4}}, 12000, 6)});
  cases.push_back({"scheme chaos", photo, std::nullopt, Scheme::Chaos});
  cases.push_back({"scheme chaos, short band", {7, 3, kRgb8}, std::nullopt, Scheme::Chaos});
  cases.push_back({"opaque", {400, 300, kRgba8}, std::nullopt, Scheme::Sealed, true});
  cases.push_back({"opaque rectangles", deep, many, Scheme::Sealed, true});
  return cases;
}

}  // namespace chaoscrypt::test
