#include "chaoscrypt/permutation.hpp"
#include "cipher/jobs.hpp"
#include "cuda/host_block.hpp"
#include "cuda/placed_image.hpp"
#include "support/cases.hpp"
#include "support/cpu_cipher.hpp"

namespace chaoscrypt::test {
namespace {

using namespace cuda;

/// The kernels of one image, on the host. Every buffer has its exact size, for the address sanitizer.
class Emulator {
 public:
  Emulator(const Plan& plan, std::uint32_t multiprocessors)
      : tags(plan.imageBands),
        failedBands(plan.imageBands),
        plan_(plan),
        limits_{32, 1024, 7, multiprocessors} {}

  void run(bool seal, ConstImageView from, ImageView to) {
    if (!plan_.region.isWhole())
      move(RegionMove::CopyUncovered, to, const_cast<std::uint8_t*>(from.data), from.stride);
    if (plan_.region.empty()) return;
    const bool packed = !plan_.region.asRect() || plan_.alphaOmitted;
    Bytes packedFrom(plan_.region.pixelCount() * plan_.cipherBytes());
    Bytes packedTo(packedFrom.size());
    if (packed) move(RegionMove::Pack, from, packedFrom.data(), 0);
    for (const Plane& plane : plan_.planes) {
      runPlane(seal, plane,
               packed ? PlaneRows::packed(plane, packedFrom.data()) : PlaneRows::inImage(plan_, plane, from),
               packed ? PlaneRows::packed(plane, packedTo.data()) : PlaneRows::inImage(plan_, plane, to));
    }
    if (packed) move(RegionMove::Unpack, to, packedTo.data(), 0);
  }

  std::vector<Unit> tags;
  Bytes failedBands;
  std::uint64_t verdict = 0;

 private:
  void move(RegionMove what, ConstImageView image, std::uint8_t* other, std::size_t otherPitch) const {
    RegionLaunch region = regionJob(plan_, what, image, plan_.region.index(), limits_);
    region.job.other = other;
    region.job.otherPitch = otherPitch;
    const Shape threads = region.launch.threads();
    HostBlock(threads.x * threads.y).each([&](std::uint32_t i) {
      moveRegion(region.job, i % threads.x, i / threads.x, threads.y);
    });
  }

  static std::vector<std::uint64_t> sortedRanks(const chaos::HenonKey& key, std::uint32_t count) {
    const std::vector<std::uint32_t> order = henonOrder(key, count);
    return {order.begin(), order.end()};
  }

  void runPlane(bool seal, const Plane& plane, PlaneRows from, PlaneRows to) {
    const std::uint32_t elementBytes = (seal ? from : to).elementBytes(plane);
    const std::uint32_t bandBytes = plane.bandRows() * plane.rowBytes();
    const std::vector<std::uint64_t> rows = sortedRanks(plane.key.rows, plane.height);
    const std::vector<std::uint64_t> columns = sortedRanks(plane.key.columns, plane.width);
    std::vector<Unit> places(PlaceTable::copyLengthFor(bandBytes / elementBytes));

    BandJob job = bandJob(plan_, plane, from, to,
                          planBandBlock(plane.rowBytes(), plane.bandRows(), plane.bandCount(), limits_));
    job.table = {reinterpret_cast<std::uint16_t*>(places.data()), static_cast<std::uint32_t>(places.size())};
    for (std::uint32_t i = 0; i < plane.bandRows() * plane.width; ++i) {
      fillPlaces({job.table, columns.data(), plane.width, plane.pixelBytes, elementBytes}, i);
    }
    job.sortedRows = rows.data();
    job.tags = tags.data();
    job.failedBands = failedBands.data();
    job.verdict = {&verdict, 1};
    for (std::uint32_t band = 0; band < plane.bandCount(); ++band) {
      Image stage = noise({static_cast<int>(stageBytes(bandBytes)), 1, kGray8}, band);
      if (elementBytes == 1) runBand<std::uint8_t>(seal, job, band, stage.view().data);
      if (elementBytes == 2) runBand<std::uint16_t>(seal, job, band, stage.view().data);
      if (elementBytes == 4) runBand<std::uint32_t>(seal, job, band, stage.view().data);
    }
  }

  template <class Element>
  static void runBand(bool seal, const BandJob& job, std::uint32_t band, std::uint8_t* stage) {
    BandState state{{}, {}, {{1, 2, 3, 4, 5}}, true};
    const HostBlock block(job.threads);
    seal ? sealBand<Element>(block, job, band, state, stage)
         : openBand<Element>(block, job, band, state, stage);
  }

  const Plan& plan_;
  DeviceLimits limits_;
};

TEST(EmulatedKernels, MatchTheReferenceAndTouchNothingElse) {
  const Encryptor encryptor(Key::generateRaw());
  std::uint32_t turn = 0;
  for (const Case& test : allCases()) {
    SCOPED_TRACE(test.name);
    const Image plain = test.image();
    const Sealing sealing = encryptor.begin(test.info, test.options(), test.alphaOmitted);
    const Sealed expected = sealWith(sealing, plain.view(), kReference);
    for (const auto& [plainPlace, cipherPlace] : kPlacements) {
      Emulator emulator(sealing.plan, ++turn % 2 * 100);
      PlacedImage cipher(test.info, cipherPlace, 2);
      emulator.run(true, PlacedImage(plain.view(), plainPlace, 1).view, cipher.view);
      ASSERT_TRUE(samePixels(cipher.buffer.view(),
                             PlacedImage(expected.cipher.view(), cipherPlace, 2).buffer.view()));
      ASSERT_EQ(ByteSpan(emulator.tags.data(), emulator.tags.size() * kTagBytes).text(),
                ByteSpan(expected.envelope.tags).text());

      PlacedImage restored(test.info, plainPlace, 3);
      emulator.run(false, cipher.view, restored.view);
      ASSERT_EQ(emulator.verdict, 0U);
      ASSERT_TRUE(samePixels(restored.buffer.view(), PlacedImage(plain.view(), plainPlace, 3).buffer.view()));
    }
  }
}

TEST(EmulatedKernels, AChangedBandFailsAndWritesNothing) {
  const ImageInfo info{50, 40, kRgb8};
  const Sealing sealing = Encryptor(Key::generateRaw()).begin(info, {});
  Emulator emulator(sealing.plan, 1);
  Image cipher(info);
  emulator.run(true, noise(info).view(), cipher.view());
  cipher.view().at(49, 39)[2] ^= 0x80;
  Image restored = noise(info, 2);
  emulator.run(false, cipher.view(), restored.view());
  EXPECT_EQ(emulator.verdict, 1U);
  EXPECT_EQ(emulator.failedBands, Bytes{1});
  EXPECT_TRUE(samePixels(restored.view(), noise(info, 2).view()));
}

}  // namespace
}  // namespace chaoscrypt::test
