#include "support/endurance.hpp"

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"

namespace chaoscrypt::test {
namespace {

class Endurance : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("CHAOSCRYPT_SLOW_TESTS") == nullptr)
      GTEST_SKIP() << "slow, and needs 9 GiB: set CHAOSCRYPT_SLOW_TESTS=1";
  }

  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
};

TEST_F(Endurance, AnImageOver4GiBRoundTrips) {
  const HugePattern pattern;
  Image image(kHuge);
  pattern.fill(image.view());
  for (const std::optional<Region>& region : {std::optional<Region>(), std::optional(hugeRegion())}) {
    EncryptOptions options;
    options.region = region;
    image = encryptor.encrypt(image.view(), options);
    EXPECT_EQ(pattern.matchingRows(image.view()), 0);
    image = decryptor.decrypt(image.view()).image;
    ASSERT_EQ(pattern.matchingRows(image.view()), kHuge.height);
  }
}

TEST_F(Endurance, AHundredThousandFramesLeakNothing) {
  const Image plain = noise({64, 64, kRgb8});
  std::size_t warm = 0;
  for (int frame = 0; frame < 110000; ++frame) {
    if (frame == 10000) warm = heapBytes();
    EncryptOptions options;
    options.region = movingRegion(frame);
    ASSERT_TRUE(samePixels(decryptor.decrypt(encryptor.encrypt(plain.view(), options).view()).image.view(),
                           plain.view()));
  }
  EXPECT_LT(heapBytes(), warm + 100000);  // Less than a byte a frame.
}

}  // namespace
}  // namespace chaoscrypt::test
