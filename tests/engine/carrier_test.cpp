#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "forms/exact/trailer.hpp"
#include "support/cases.hpp"
#include "support/cpu_cipher.hpp"

namespace chaoscrypt::test {
namespace {

/// A new 8-bit or 16-bit image, whose samples `sample(x, y, channel)` gives.
template <class Function>
Image drawn(const ImageInfo& info, Function sample) {
  Image image(info);
  const std::size_t size = info.format.sampleBytes();
  for (int y = 0; y < info.height; ++y) {
    for (int x = 0; x < info.width; ++x) {
      for (std::size_t c = 0; c < info.format.channels(); ++c) {
        const int value = sample(x, y, c);
        std::memcpy(image.view().at(x, y) + c * size, &value, size);
      }
    }
  }
  return image;
}

class Carried : public testing::Test {
 protected:
  Image encrypted(PixelFormat format, const EncryptOptions& options = {}, bool opaque = false) {
    plain = noise({120, 80, format});
    if (opaque) makeOpaque(plain.view());
    return encryptor.encrypt(plain.view(), options);
  }
  testing::AssertionResult opens(const Image& cipher) const {
    return samePixels(decryptor.decrypt(cipher.view()).image.view(), plain.view());
  }
  testing::AssertionResult isDamaged(ConstImageView cipher, const std::string& words) const {
    return refuses(
        ErrorCode::Damaged, [&] { decryptor.decrypt(cipher); }, words);
  }
  static Image converted(const Image& from, PixelFormat format,
                         const std::function<int(const std::uint8_t*, std::size_t)>& sample) {
    return drawn({from.info().width, from.info().height, format},
                 [&](int x, int y, std::size_t c) { return sample(from.view().at(x, y), c); });
  }

  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
  Image plain;
};

TEST_F(Carried, OpensTurnedAndMirrored) {
  const Image cipher = encrypted(kRgb8);
  const int width = cipher.info().width;
  const int height = cipher.info().height;
  for (int turn = 1; turn < 8; ++turn) {
    const bool transposed = turn >= 4;
    EXPECT_TRUE(opens(drawn({transposed ? height : width, transposed ? width : height, kRgb8},
                            [&](int x, int y, std::size_t c) {
                              if (transposed) std::swap(x, y);
                              return cipher.view().at((turn & 1) != 0 ? width - 1 - x : x,
                                                      (turn & 2) != 0 ? height - 1 - y : y)[c];
                            })))
        << turn;
  }
}

TEST_F(Carried, OpensAfterLosslessChangesOfFormat) {
  const Image rgb = encrypted(kRgb8);
  EXPECT_TRUE(opens(converted(rgb, kRgba8, [](auto* p, auto c) { return c < 3 ? p[c] : 255; })));
  EXPECT_TRUE(opens(converted(rgb, kRgb8, [](auto* p, auto c) { return p[2 - c]; })));
  EXPECT_TRUE(opens(converted(rgb, {Sample::U16, Layout::Rgb}, [](auto* p, auto c) { return p[c] * 257; })));
  EXPECT_TRUE(opens(converted(rgb, {Sample::U16, Layout::Rgb}, [](auto* p, auto c) { return p[c] * 256; })));
  const auto asLibvips = [](auto* p, auto c) { return p[c] * 256 + p[c] % 2 * 255; };
  EXPECT_TRUE(opens(converted(rgb, {Sample::U16, Layout::Rgb}, asLibvips)));
  EXPECT_TRUE(
      opens(converted(encrypted(kGray8), kRgba8, [](auto* p, auto c) { return c < 3 ? p[0] : 255; })));
  EXPECT_TRUE(opens(converted(encrypted(kRgba8), kRgb8, [](auto* p, auto c) { return p[c]; })));
  EXPECT_TRUE(opens(converted(encrypted(kRgba8, {}, true), kRgb8, [](auto* p, auto c) { return p[c]; })));
}

TEST_F(Carried, TheResultHasTheReadersChannelOrder) {
  const auto toBgr = [](const Image& rgb) {
    return converted(rgb, {Sample::U8, Layout::Bgr}, [](auto* p, auto c) { return p[2 - c]; });
  };
  const Image cipher = toBgr(encrypted(kRgb8));
  plain = toBgr(plain);
  EXPECT_TRUE(opens(cipher));
}

TEST_F(Carried, DroppedTransparencyOutsideTheRegionIsNotPassedOver) {
  EncryptOptions options;
  options.region = Region::fromRects({{0, 0, 10, 10}}, 120, 80);
  EXPECT_TRUE(isDamaged(
      converted(encrypted(kRgba8, options), kRgb8, [](auto* p, auto c) { return p[c]; }).view(), "alpha"));
}

TEST_F(Carried, LossyChangesAreNamed) {
  const Image cipher = encrypted(kRgb8);
  const int height = cipher.info().height;
  EXPECT_TRUE(isDamaged(cipher.view().rows(10, height - 10), "cropped"));
  EXPECT_TRUE(isDamaged(cipher.view().rows(0, height - 1), "cropped"));
  EXPECT_TRUE(isDamaged({{100, height, kRgb8}, cipher.view().at(20, 0), cipher.view().stride}, "cropped"));
  EXPECT_TRUE(isDamaged(
      drawn({240, 2 * height, kRgb8}, [&](int x, int y, auto c) { return cipher.view().at(x / 2, y / 2)[c]; })
          .view(),
      "resized"));
  EXPECT_TRUE(isDamaged(converted(cipher, kRgb8, [](auto* p, auto c) { return p[c] * p[c] / 255; }).view(),
                        "profile"));
  EXPECT_TRUE(isDamaged(converted(cipher, kGray8, [](auto* p, auto) { return p[1]; }).view(), "gray"));
  EXPECT_TRUE(isDamaged(
      drawn(cipher.info(), [&](int x, int y, auto c) { return cipher.view().at(x, y)[c] ^ x % 7 ^ 8; })
          .view(),
      "JPEG"));
  EXPECT_TRUE(isDamaged(
      converted(encrypted({Sample::U16, Layout::Rgb}), kRgb8, [](auto* p, auto c) { return p[2 * c + 1]; })
          .view(),
      "depth"));
}

TEST_F(Carried, AnOrdinaryImageIsNotEncrypted) {
  for (const PixelFormat format : allFormats()) {
    for (const int side : {1, 64}) {
      const Image image = noise({side, side, format});
      EXPECT_FALSE(isEncrypted(image.view()));
      EXPECT_TRUE(refuses(ErrorCode::NotEncrypted, [&] { decryptor.decrypt(image.view()); }));
    }
  }
}

TEST_F(Carried, OneSpotAnywhereInTheFooterLosesNothing) {
  const Image whole = encrypted(kRgb8);
  for (int left = 0; left + 12 <= 120; ++left) {
    Image cipher = Image::copyOf(whole.view());
    for (int y = 80; y < cipher.info().height; ++y) std::memset(cipher.view().at(left, y), 0x55, 36);
    ASSERT_TRUE(opens(cipher)) << left;
  }
}

TEST_F(Carried, ALaterVersionIsNamed) {
  Image cipher = encrypted(kRgb8);
  Chunk trailer;
  std::uint8_t* const lastRow = cipher.view().row(cipher.info().height - 1);
  std::memcpy(trailer.bytes(), lastRow, sizeof trailer);
  trailer.data[kTrailerMagic.size()] = kFormatVersion + 1;
  trailer.close(0);
  std::memset(cipher.view().row(80), 0, lastRow - cipher.view().row(80));
  std::memcpy(lastRow, trailer.bytes(), sizeof trailer);
  EXPECT_TRUE(isEncrypted(cipher.view()));
  EXPECT_TRUE(refuses(
      ErrorCode::NewerFormat, [&] { decryptor.decrypt(cipher.view()); }, "Update"));
}

TEST_F(Carried, FloatsAreOrdinaryNumbersAndAlphaIsOpaque) {
  const Image cipher = encrypted({Sample::F32, Layout::Rgba});
  const auto* const samples = reinterpret_cast<const float*>(cipher.view().data);
  for (std::size_t i = 0; i < cipher.info().pixels() * 4; ++i) {
    ASSERT_TRUE(i % 4 == 3 ? samples[i] == 1 : samples[i] >= 0 && samples[i] <= 1) << i;
  }
}

TEST_F(Carried, EmbeddingAndDetachingAreInverse) {
  for (const Case& test : allCases()) {
    SCOPED_TRACE(test.name);
    const Image original = test.image();
    const Sealing sealing = encryptor.begin(test.info, test.options(), test.alphaOmitted);
    const Sealed sealed = sealWith(sealing, original.view(), {});
    const Trailer trailer = planFooter(sealing.plan, sealed.envelope, 0, 0);
    Image cipher(trailer.cipherInfo());
    copyImage(sealed.cipher.view(), cipher.view().rows(0, test.info.height));
    embed(sealing.plan, sealed.envelope, trailer, cipher.view(), {});
    ASSERT_TRUE(samePixels(decryptor.decrypt(cipher.view(), {"", true, Recovery::Refuse, {}}).image.view(),
                           original.view()));
    ASSERT_TRUE(
        samePixels(Carrier::find(cipher.view(), {}).detach(sealing.plan, {}).view(), sealed.cipher.view()));
  }
}

}  // namespace
}  // namespace chaoscrypt::test
