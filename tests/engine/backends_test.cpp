#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/permutation.hpp"
#include "support/cases.hpp"
#include "support/cpu_cipher.hpp"

namespace chaoscrypt::test {
namespace {

TEST(Maps, KeystreamMatchesItsVector) {
  std::uint32_t words[16] = {};
  chaos::xorBlock({{1, 2, 3, 4, 5}}, 7, words);
  EXPECT_EQ(words[0], 0x2b6ca0ceU);
  EXPECT_EQ(words[15], 0x617bffc5U);
}

TEST(Maps, HenonOrderIsAPermutationThatDependsOnItsKey) {
  std::vector<std::uint32_t> order = henonOrder({{1, 2}}, 5000);
  EXPECT_NE(order, henonOrder({{1, 3}}, 5000));
  int unmoved = 0;
  for (std::uint32_t i = 0; i < order.size(); ++i) unmoved += order[i] == i ? 1 : 0;
  EXPECT_LT(unmoved, 10);
  std::sort(order.begin(), order.end());
  for (std::uint32_t i = 0; i < order.size(); ++i) ASSERT_EQ(order[i], i);
}

TEST(Backends, GiveIdenticalBytesAndOpenEachOther) {
  const Key key = Key::generateRaw();
  const Encryptor encryptor(key);
  const Decryptor decryptor(key);
  std::vector<CpuOptions> backends{kReference, {2}, {7}};
  for (const VectorUnit unit : availableVectorUnits()) backends.push_back({1, Backend::OpenMp, unit});

  for (const Case& test : allCases()) {
    SCOPED_TRACE(test.name);
    const Image plain = test.image();
    const Sealing sealing = encryptor.begin(test.info, test.options(), test.alphaOmitted);
    const Sealed expected = sealWith(sealing, plain.view(), kReference);
    if (sealing.plan.region.pixelCount() > 8) {
      ASSERT_FALSE(samePixels(expected.cipher.view(), plain.view()));
    }
    for (const CpuOptions& cpu : backends) {
      const Sealed sealed = sealWith(sealing, plain.view(), cpu);
      ASSERT_TRUE(samePixels(sealed.cipher.view(), expected.cipher.view()))
          << cpu.threads << " " << vectorUnitName(cpu.vectorUnit);
      ASSERT_EQ(sealed.envelope.tags, expected.envelope.tags);
      Image restored = noise(test.info, 9);
      decryptor.decryptDetached(expected.cipher.view(), expected.envelope, restored.view(),
                                {"", true, Recovery::Refuse, cpu});
      ASSERT_TRUE(samePixels(restored.view(), plain.view()));
    }
  }
}

TEST(Backends, AgreeWhereBlockNumbersPass32Bits) {
  const ImageInfo info{640, 90, kRgb8};
  const Image plain = noise(info);
  Sealing sealing = Encryptor(Key::generateRaw()).begin(info, {});
  const std::uint32_t firstBand = (1U << 23) - 5;
  sealing.plan.planes[0].firstBand = firstBand;
  sealing.envelope.tags.resize((firstBand + sealing.plan.imageBands) * kTagBytes);
  EXPECT_TRUE(samePixels(sealWith(sealing, plain.view(), {}).cipher.view(),
                         sealWith(sealing, plain.view(), kReference).cipher.view()));
}

}  // namespace
}  // namespace chaoscrypt::test
