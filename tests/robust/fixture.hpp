#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "channels.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/robust.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {

template <class View>
View crop(View image, const Rect& rect) {
  return {{rect.width, rect.height, image.info.format}, image.at(rect.x, rect.y), image.stride};
}

inline void paint(ImageView image, const Rect& rect, int value = 200) {
  const ImageView patch = crop(image, rect);
  for (int y = 0; y < rect.height; ++y) std::memset(patch.row(y), value, patch.info.rowBytes());
}

inline EncryptOptions covering(const std::vector<Rect>& rects, const ImageInfo& image) {
  EncryptOptions options;
  options.region = Region::fromRects(rects, image.width, image.height);
  return options;
}

class Robust : public testing::Test {
 protected:
  void SetUp() override {
    if (!haveRobust()) GTEST_SKIP() << "this build has no libwebp or no libfec";
  }

  RobustResult seal(ConstImageView source, const EncryptOptions& options = {}, int quality = 50) const {
    return encryptRobust(encryptor, source, options, {quality});
  }
  testing::AssertionResult refused(const Image& cipher, ErrorCode code, const std::string& words = "") const {
    return refuses(
        code, [&] { decryptor.decrypt(cipher.view()); }, words);
  }

  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
  const Image cat = readPng("test_data/chelsea.png");  // 451x300: neither side is a multiple of 8.
  const ConstImageView face = crop(cat.view(), {120, 70, 200, 150});
};

}  // namespace chaoscrypt::test
