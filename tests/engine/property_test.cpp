#include "chaoscrypt/decryptor.hpp"
#include "support/cases.hpp"

namespace chaoscrypt::test {
namespace {

/// A random case. A failure names its seed.
class Draw {
 public:
  explicit Draw(int seed) : random_(seed) {
    const std::vector<PixelFormat> formats = allFormats();
    const int width = 1 + below(1 << below(13));
    test.info = {width, 1 + below(1 + (1 << below(14)) / width),
                 formats[below(static_cast<int>(formats.size()))]};
    const int height = test.info.height;
    if (below(3) == 0)
      test.region = Region::fromRects(overlappingRects(1 + below(20), width, height), width, height);
    if (below(5) == 0) test.region = scatteredMask(width, height, 1 + below(9));
    test.scheme = below(8) == 0 ? Scheme::Chaos : Scheme::Sealed;
    test.alphaOmitted = below(2) == 0;
    encrypting = test.options();
    encrypting.cpu.threads = below(4);
    encrypting.context = decrypting.context = std::string(below(3), 'c');
    if (below(4) == 0) encrypting.attachments["data"] = Bytes(below(1000), 7);
    decrypting.allowChaos = true;
    decrypting.cpu.threads = below(4);
    const int kind = below(10);
    if (kind < 3) key = kind == 0 ? Key::fromPassphrase(std::to_string(seed)) : Key::generateIdentity();
  }

  int below(int limit) { return static_cast<int>(random_() % limit); }

  Case test;
  EncryptOptions encrypting;
  DecryptOptions decrypting;
  Key key = Key::generateRaw();

 private:
  std::mt19937 random_;
};

TEST(Property, AnySizeTypeRegionThreadCountAndKeyRoundTrips) {
  for (int seed = 0; seed < 400; ++seed) {
    const Draw draw(seed);
    const Encryptor encryptor(draw.key, limits::kMinScryptLogN);
    const Decryptor decryptor(draw.key);
    const Image plain = draw.test.image();
    Decrypted result =
        decryptor.decrypt(encryptor.encrypt(plain.view(), draw.encrypting).view(), draw.decrypting);
    ASSERT_TRUE(samePixels(result.image.view(), plain.view())) << seed;
    ASSERT_EQ(result.report.attachments, draw.encrypting.attachments) << seed;

    const ImageView image = result.image.view();
    decryptor.decryptDetached(image, encryptor.encryptDetached(image, image, draw.encrypting), image,
                              draw.decrypting);
    ASSERT_TRUE(samePixels(image, plain.view())) << seed;
  }
}

TEST(Property, AChangeToCoveredPixelsOrTheFooterGivesARefusalOrTheOriginal) {
  int refused = 0;
  int exact = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Draw draw(seed);
    const Decryptor decryptor(draw.key);
    const Image plain = draw.test.image();
    const Image whole = Encryptor(draw.key, limits::kMinScryptLogN).encrypt(plain.view(), draw.encrypting);
    const ImageInfo& info = plain.info();
    std::vector<Rect> places = draw.test.region.value_or(Region::whole(info.width, info.height)).rects();
    places.insert(places.end(), 3 * places.size() + 1,
                  {0, info.height, info.width, whole.info().height - info.height});

    for (int trial = 0; trial < 12; ++trial) {
      Image cipher = Image::copyOf(whole.view());
      for (int changes = 1 << draw.below(7); changes > 0; --changes) {
        const Rect& place =
            trial % 2 == 0 ? places.back() : places[draw.below(static_cast<int>(places.size()))];
        std::uint8_t* const pixel =
            cipher.view().at(place.x + draw.below(place.width), place.y + draw.below(place.height));
        pixel[draw.below(static_cast<int>(info.format.pixelBytes()))] ^= 1 + draw.below(255);
      }
      try {
        const Decrypted result = decryptor.decrypt(cipher.view(), draw.decrypting);
        ASSERT_TRUE(samePixels(result.image.view(), plain.view())) << seed;
        ASSERT_EQ(result.report.attachments, draw.encrypting.attachments) << seed;
        ++exact;
      } catch (const Error& error) {
        ASSERT_TRUE(error.code() == ErrorCode::Damaged || error.code() == ErrorCode::NotEncrypted)
            << seed << ": " << error.what();
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 200);
  EXPECT_GT(exact, 200);
}

}  // namespace
}  // namespace chaoscrypt::test
