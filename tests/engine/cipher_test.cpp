#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "support/cases.hpp"

namespace chaoscrypt::test {
namespace {

class Cipher : public testing::Test {
 protected:
  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
  const Image plain = noise({200, 150, kRgb8});
};

TEST_F(Cipher, ExactFormFormRoundTrips) {
  for (const Case& test : allCases()) {
    SCOPED_TRACE(test.name);
    const Image original = test.image();
    const Image cipher = encryptor.encrypt(original.view(), test.options());
    EXPECT_EQ(cipher.info().width, test.info.width);
    EXPECT_EQ(inspect(cipher.view()).alphaOmitted, test.alphaOmitted);
    const Decrypted restored = decryptor.decrypt(cipher.view(), {"", true, Recovery::Refuse, {}});
    ASSERT_TRUE(samePixels(restored.image.view(), original.view()));
    EXPECT_TRUE(restored.report.region ==
                test.region.value_or(Region::whole(test.info.width, test.info.height)));
  }
}

TEST_F(Cipher, TwoEncryptionsDifferAlmostEverywhere) {
  const Image first = encryptor.encrypt(plain.view());
  const Image second = encryptor.encrypt(plain.view());
  const std::size_t bytes = plain.info().pixels() * 3;
  std::size_t equal = 0;
  for (std::size_t i = 0; i < bytes; ++i) equal += first.view().data[i] == second.view().data[i] ? 1 : 0;
  EXPECT_LT(equal, bytes / 128);
}

TEST_F(Cipher, OnlyTheRegionChanges) {
  EncryptOptions options;
  options.region = scatteredMask(200, 150, 3);
  Image mask({200, 150, kGray8});
  options.region->toMask(mask.view());
  const Image cipher = encryptor.encrypt(plain.view(), options);
  int wrong = 0;
  for (int y = 0; y < 150; ++y) {
    for (int x = 0; x < 200; ++x) {
      const bool same = std::memcmp(cipher.view().at(x, y), plain.view().at(x, y), 3) == 0;
      ASSERT_TRUE(same || *mask.view().at(x, y) != 0);
      wrong += same && *mask.view().at(x, y) != 0 ? 1 : 0;
    }
  }
  EXPECT_LE(wrong, 2);  // One in 2^24 stays by chance.
}

TEST_F(Cipher, AnyChangedByteOfACoveredPixelIsRefused) {
  for (const PixelFormat format :
       {kRgb8, kRgba8, PixelFormat{Sample::F32, Layout::GrayAlpha}, PixelFormat{Sample::F16, Layout::Rgb}}) {
    const Image original = noise({7, 5, format});
    Image cipher = encryptor.encrypt(original.view());
    for (std::size_t i = 0; i < original.info().rowBytes() * 5 * 8; ++i) {
      cipher.view().data[i / 8] ^= 1 << i % 8;
      ASSERT_TRUE(refuses(ErrorCode::Damaged, [&] { decryptor.decrypt(cipher.view()); }))
          << format.name() << ", bit " << i;
      cipher.view().data[i / 8] ^= 1 << i % 8;
    }
  }
}

TEST_F(Cipher, ARefusalReleasesNothing) {
  Image cipher(plain.info());
  const Envelope envelope = encryptor.encryptDetached(plain.view(), cipher.view());
  *cipher.view().at(100, 100) ^= 1;
  Image restored = noise(plain.info(), 2);
  EXPECT_TRUE(refuses(
      ErrorCode::Damaged, [&] { decryptor.decryptDetached(cipher.view(), envelope, restored.view()); },
      "1 of 6 bands"));
  const std::uint8_t* const bytes = restored.view().data;
  EXPECT_EQ(std::count(bytes, bytes + 200 * 150 * 3L, 0), 200 * 150 * 3);

  const Image before = Image::copyOf(cipher.view());
  EXPECT_TRUE(refuses(ErrorCode::Damaged,
                      [&] { decryptor.decryptDetached(cipher.view(), envelope, cipher.view()); }));
  EXPECT_TRUE(samePixels(cipher.view(), before.view()));
}

TEST_F(Cipher, AnyChangedByteOfAnEnvelopeIsRefusedAndNeverAsAWrongKey) {
  EncryptOptions options;
  options.attachments["note"] = {1, 2, 3};
  Image cipher(plain.info());
  Bytes bytes = encryptor.encryptDetached(plain.view(), cipher.view(), options).serialize();
  Image restored(plain.info());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] ^= 0x10;
    ASSERT_TRUE(refuses(i < 8 ? ErrorCode::NotEncrypted : ErrorCode::Damaged, [&] {
      decryptor.decryptDetached(cipher.view(), Envelope::parse(bytes), restored.view());
    })) << i;
    bytes[i] ^= 0x10;
  }
}

TEST_F(Cipher, WorksInPlaceAndOnOverlappingViews) {
  for (const int shift : {0, 1, 40}) {
    Image memory({200, 190, kRgb8});
    const ImageView first = memory.view().rows(0, 150);
    const ImageView second = memory.view().rows(shift, 150);
    copyImage(plain.view(), first);
    EncryptOptions options;
    options.region = Region::fromRects({{10, 10, 100, 100}}, 200, 150);
    const Envelope envelope = encryptor.encryptDetached(first, second, options);
    decryptor.decryptDetached(second, envelope, first);
    EXPECT_TRUE(samePixels(first, plain.view())) << shift;
  }
}

TEST_F(Cipher, ContextIsAuthenticated) {
  EncryptOptions options;
  options.context = "frame 1";
  const Image cipher = encryptor.encrypt(plain.view(), options);
  EXPECT_TRUE(samePixels(
      decryptor.decrypt(cipher.view(), {"frame 1", false, Recovery::Refuse, {}}).image.view(), plain.view()));
  EXPECT_TRUE(refuses(
      ErrorCode::Damaged, [&] { decryptor.decrypt(cipher.view()); }, "context"));
}

TEST_F(Cipher, SchemeChaosOpensOnlyOnRequest) {
  EncryptOptions options;
  options.scheme = Scheme::Chaos;
  EXPECT_TRUE(refuses(ErrorCode::ChaosRefused,
                      [&] { decryptor.decrypt(encryptor.encrypt(plain.view(), options).view()); }));
}

TEST_F(Cipher, AttachmentsComeBackAndShowOnlyAPaddedSize) {
  EncryptOptions options;
  options.attachments = {{"icc", Bytes(40000, 'p')}, {"empty", {}}};
  const Image cipher = encryptor.encrypt(plain.view(), options);
  EXPECT_EQ(decryptor.decrypt(cipher.view()).report.attachments, options.attachments);
  EXPECT_EQ(inspect(cipher.view()).attachmentBytes, 40960U);
  const ByteSpan bytes(cipher.view().data, cipher.info().pixels() * 3);
  EXPECT_EQ(bytes.text().find("pppppppp"), std::string_view::npos);
}

TEST_F(Cipher, SalvageRestoresAllButTheDamagedBand) {
  Image cipher = encryptor.encrypt(plain.view());
  *cipher.view().at(3, 0) ^= 1;
  for (const Recovery recovery : {Recovery::Salvage, Recovery::ShowUnverified}) {
    const Decrypted result = decryptor.decrypt(cipher.view(), {"", false, recovery, {}});
    EXPECT_TRUE(result.report.damaged);
    EXPECT_EQ(result.report.damage.pixelCount(), 200U * (kBandBytes / 600));
    Image expected = Image::copyOf(plain.view());
    for (const Rect& lost : result.report.damage.rects()) {
      if (recovery == Recovery::Salvage) std::memset(expected.view().row(lost.y), 0, 600L * lost.height);
    }
    int differing = 0;
    for (int i = 0; i < 200 * 150 * 3; ++i)
      differing += expected.view().data[i] != result.image.view().data[i] ? 1 : 0;
    EXPECT_EQ(differing, recovery == Recovery::Salvage ? 0 : 1);
  }
}

TEST_F(Cipher, LayersStackAndPeel) {
  const Key other = Key::generateRaw();
  const Image inner = encryptor.encrypt(plain.view());
  const Image outer = Encryptor(other).encrypt(inner.view());
  EXPECT_EQ(inspect(outer.view()).layers, 2);
  const Decrypted peeled = Decryptor(other).decrypt(outer.view());
  EXPECT_EQ(peeled.report.layersLeft, 1);
  const Decrypted restored = decryptor.decrypt(peeled.image.view());
  EXPECT_EQ(restored.report.layersLeft, 0);
  EXPECT_TRUE(samePixels(restored.image.view(), plain.view()));
}

TEST_F(Cipher, AFixedFooterKeepsItsHeightOrIsRefused) {
  EncryptOptions options;
  options.footerRows = 16;
  const Image cipher = encryptor.encrypt(plain.view(), options);
  EXPECT_EQ(cipher.info().height, 166);
  EXPECT_TRUE(samePixels(decryptor.decrypt(cipher.view()).image.view(), plain.view()));
  options.footerRows = 1;
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { encryptor.encrypt(plain.view(), options); }, "footer needs"));
}

TEST_F(Cipher, ARegionThatHidesNothingIsRefused) {
  EncryptOptions options;
  options.region = Region::fromRects({{500, 0, 10, 10}}, 200, 150);
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { encryptor.encrypt(plain.view(), options); }, "no pixel"));
}

}  // namespace
}  // namespace chaoscrypt::test
