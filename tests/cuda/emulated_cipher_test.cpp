// The kernels' bodies and their schedule, on the host.
#include "cuda/batch_check.hpp"
#include "cuda/emulator.hpp"

namespace chaoscrypt::test {
namespace {

using namespace cuda;

/// Cards with few and many multiprocessors, with shared memory that does or does not hold a sort.
Target targetFor(std::uint32_t turn) {
  const Tuning tuning{{}, {}, turn % 7 < 3 ? BandOrder::PixelsFirst : BandOrder::KeystreamFirst};
  return {{32, 1024, 7, 1 + turn % 2 * 100, turn % 4 < 2 ? 227U << 10 : 48U << 10}, tuning, turn % 5 == 0};
}

TEST(EmulatedKernels, MatchTheReferenceAndTouchNothingElse) {
  const Encryptor encryptor(Key::generateRaw());
  std::vector<Case> cases = allCases();
  cases.push_back({"more rows than a block sorts", {1, RankSort::kMost + 1, kGray8}});
  std::uint32_t turn = 0;
  for (const Case& test : cases) {
    SCOPED_TRACE(test.name);
    const Image plain = test.image();
    const Sealing sealing = encryptor.begin(test.info, test.options(), test.alphaOmitted);
    const Sealed expected = sealWith(sealing, plain.view(), kReference);
    for (const auto& [plainPlace, cipherPlace] : kPlacements) {
      const Target target = targetFor(++turn);
      const PlacedImage source(plain.view(), plainPlace, 1);
      const PlacedImage cipher(test.info, cipherPlace, 2);
      const Emulator sealed(Direction::Seal, {{&sealing.plan, source.view, cipher.view}}, target);
      ASSERT_TRUE(samePixels(cipher.buffer.view(),
                             PlacedImage(expected.cipher.view(), cipherPlace, 2).buffer.view()));
      ASSERT_EQ(sealed.results[0].tagBytes(), expected.envelope.tags);

      const PlacedImage restored(test.info, plainPlace, 3);
      const Emulator opened(Direction::Open,
                            {{&sealing.plan, cipher.view, restored.view, &expected.envelope}}, target);
      ASSERT_EQ(opened.results[0].verdict, 0U);
      ASSERT_TRUE(samePixels(restored.buffer.view(), PlacedImage(plain.view(), plainPlace, 3).buffer.view()));
    }
  }
}

TEST(EmulatedKernels, AChangedBandIsNamed) {
  const ImageInfo info{8000, 3, kRgb8};
  const Sealing sealing = Encryptor(Key::generateRaw()).begin(info, {});
  Sealed sealed = sealWith(sealing, noise(info).view(), {});
  sealed.cipher.view().at(7999, 1)[2] ^= 0x80;
  const Emulator opened(Direction::Open,
                        {{&sealing.plan, sealed.cipher.view(), sealed.cipher.view(), &sealed.envelope}}, {});
  EXPECT_EQ(opened.results[0].failures, (Bytes{0, 1, 0, 0}));
}

TEST(EmulatedKernels, InABatchEachImageMatchesTheReferenceOrFailsAlone) {
  for (std::uint32_t turn = 0; turn < 4; ++turn) {
    const auto run = [turn](Direction direction, const std::vector<Task>& tasks,
                            const std::vector<ImageView>&) {
      const Emulator emulator(direction, tasks, targetFor(turn));
      std::vector<Found> found;
      found.reserve(tasks.size());
      for (const Emulator::Result& result : emulator.results)
        found.push_back({result.tagBytes(), result.verdict != 0});
      return found;
    };
    checkBatch(mixedCases(turn, 4), turn, run);
    checkBatch(yuvCases(), turn, run);
    checkBatch(manyFaceCases(), turn, run);
  }
}

TEST(EmulatedKernels, EqualRanksAreOrderedByIndex) {
  const std::uint32_t count = RankSort::kMost;
  chaos::HenonKey key{{0, 1}};
  std::vector<std::uint32_t> order;
  const auto tie = [&key](std::uint32_t a, std::uint32_t b) {
    return chaos::henonRank(key, a) >> 32 == chaos::henonRank(key, b) >> 32;
  };
  do {
    ++key.words[0];
    order = henonOrder(key, count);
  } while (std::adjacent_find(order.begin(), order.end(), tie) == order.end());

  std::vector<std::uint32_t> memory(RankSort::bytesFor(count) / 4);
  const std::uint32_t* const places = RankSort(count, memory.data()).run(HostBlock(RankSort::kThreads), key);
  for (std::uint32_t i = 0; i < count; ++i) {
    ASSERT_EQ(places[order[i]], i);
    ASSERT_TRUE(i == 0 || chaos::henonRank(key, order[i - 1]) < chaos::henonRank(key, order[i]));
  }
}

}  // namespace
}  // namespace chaoscrypt::test
