#include <cuda_runtime_api.h>

#include <chrono>
#include <thread>

#include "chaoscrypt/cuda/backend.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "cuda/device_copy.hpp"
#include "cuda/placed_image.hpp"
#include "region/covered.hpp"
#include "support/cases.hpp"
#include "support/cpu_cipher.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::test {
namespace {

struct GpuImage {
  explicit GpuImage(PlacedImage image)
      : host(std::move(image)),
        device(host.buffer.view().data, host.buffer.info().width),
        view(device.twinOf(host.view)) {}

  /// The whole buffer, with the bytes between rows.
  testing::AssertionResult equals(const PlacedImage& expected) const {
    device.download();
    return samePixels(host.buffer.view(), expected.buffer.view());
  }

  PlacedImage host;
  DeviceCopy device;
  ImageView view;
};

class GpuCipher : public GpuTest {
 protected:
  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
  const DecryptOptions anyScheme{"", true, Recovery::Refuse, {}};

  void checkAgainstReference(cuda::Backend& backend, const Case& test, Placement plainPlace,
                             Placement cipherPlace) const {
    SCOPED_TRACE(test.name);
    const Image plain = test.image();
    const Sealing sealing = encryptor.begin(test.info, test.options(), test.alphaOmitted);
    const Sealed expected = sealWith(sealing, plain.view(), kReference);

    const GpuImage source({plain.view(), plainPlace, 1});
    const GpuImage cipher({test.info, cipherPlace, 2});
    Envelope envelope = sealing.envelope;
    backend.seal(sealing.plan, source.view, cipher.view, nullptr)->finishSeal(envelope);
    ASSERT_TRUE(cipher.equals({expected.cipher.view(), cipherPlace, 2}));
    ASSERT_EQ(envelope.tags, expected.envelope.tags);

    const Plan plan = decryptor.open(expected.envelope, test.info, anyScheme);
    const GpuImage restored({test.info, plainPlace, 3});
    backend.open(plan, expected.envelope, cipher.view, restored.view, nullptr)->finishOpen();
    ASSERT_TRUE(restored.equals({plain.view(), plainPlace, 3}));

    backend.seal(sealing.plan, source.view, source.view, nullptr)->finishSeal(envelope);
    ASSERT_TRUE(source.equals({expected.cipher.view(), plainPlace, 1}));
    backend.open(plan, envelope, source.view, source.view, nullptr)->finishOpen();
    ASSERT_TRUE(source.equals({plain.view(), plainPlace, 1}));
  }
};

/// The cases in slices, which a sanitizer's run spreads over processes.
constexpr std::size_t kSlices = 24;
class GpuCases : public GpuCipher, public testing::WithParamInterface<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Slice, GpuCases, testing::Range<std::size_t>(0, kSlices));

TEST_P(GpuCases, MatchTheReferenceAndTouchNothingElse) {
  const auto backend = cuda::Backend::create();
  const std::vector<Case> cases = allCases();
  for (std::size_t i = GetParam(); i < cases.size(); i += kSlices) {
    for (const auto& [plainPlace, cipherPlace] : kPlacements) {
      ASSERT_NO_FATAL_FAILURE(checkAgainstReference(*backend, cases[i], plainPlace, cipherPlace));
    }
  }
}

TEST_F(GpuCipher, EveryBlockShapeAndOrderGivesTheSameBytes) {
  for (const cuda::Shape block : {cuda::Shape{32, 1}, {64, 1}, {128, 1}, {256, 1}, {8, 8}, {1, 32}}) {
    for (const auto order : {cuda::BandOrder::KeystreamFirst, cuda::BandOrder::PixelsFirst}) {
      const auto backend = cuda::Backend::create({block, block, order});
      checkAgainstReference(*backend, {"wide", {3841, 9, kRgb8}}, {3, 5}, {9, 2});
      checkAgainstReference(*backend, {"mask", {300, 200, kRgba8}, scatteredMask(300, 200, 2)}, {0, 0},
                            {0, 0});
    }
  }
}

// A kernel may start before the one ahead of it has ended. Each call here reads the last one's result and
// overwrites its source, and all are queued before the first can run. A sanitizer runs kernels one by one.
TEST_F(GpuCipher, UnsanitizedCallsOnOneStreamFollowEachOther) {
  constexpr int kCalls = 24;
  for (const ImageInfo info : {ImageInfo{224, 224, kRgb8}, {3840, 2160, kRgb8}}) {
    for (const auto order : {cuda::BandOrder::KeystreamFirst, cuda::BandOrder::PixelsFirst}) {
      SCOPED_TRACE(info.name());
      const auto backend = cuda::Backend::create({{}, {}, order});
      const Image plain = noise(info);
      Image expected = Image::copyOf(plain.view());
      std::vector<Sealing> sealings;
      for (int i = 0; i < kCalls; ++i) {
        EncryptOptions options;
        if (i % 4 == 3) options.region = Region::fromRects({{i, 9, 150 + i, 90}}, info.width, info.height);
        sealings.push_back(encryptor.begin(info, options));
        Sealed sealed = sealWith(sealings[i], expected.view(), {});
        sealings[i].envelope = sealed.envelope;
        expected = std::move(sealed.cipher);
      }

      const GpuImage images[] = {GpuImage({plain.view(), {0, 0}, 1}), GpuImage({info, {0, 0}, 1})};
      const cuda::OwnedStream stream = cuda::createStream();
      const auto chain = [&](cuda::Direction direction) {
        const auto pause = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); };
        ASSERT_EQ(cudaLaunchHostFunc(stream.get(), pause, nullptr), cudaSuccess);
        std::vector<std::unique_ptr<cuda::Job>> jobs;
        jobs.reserve(kCalls);
        for (int i = 0; i < kCalls; ++i) {
          const Sealing& sealing = sealings[direction == cuda::Direction::Seal ? i : kCalls - 1 - i];
          jobs.push_back(backend->run(
              direction, {{&sealing.plan, images[i % 2].view, images[1 - i % 2].view, &sealing.envelope}},
              stream.get()));
        }
        cuda::synchronize(stream.get());
      };
      // In the second round the buffers and tables are there, and no allocation comes between the kernels.
      for (int round = 0; round < 2; ++round) {
        chain(cuda::Direction::Seal);
        ASSERT_TRUE(images[0].equals({expected.view(), {0, 0}, 1}));
        chain(cuda::Direction::Open);
        ASSERT_TRUE(images[0].equals({plain.view(), {0, 0}, 1}));
      }
    }
  }
}

TEST_F(GpuCipher, SortsMoreRowsThanOneBlockTakes) {
  checkAgainstReference(*cuda::Backend::create(), {"tall", {1, 65537, kGray8}}, {0, 0}, {0, 0});
}

TEST_F(GpuCipher, ADamagedImageLeavesZerosOrTheCipherWhole) {
  const auto backend = cuda::Backend::create();
  for (const Case& test : allCases()) {
    if (!test.region && !test.alphaOmitted) continue;
    SCOPED_TRACE(test.name);
    const Sealing sealing = encryptor.begin(test.info, test.options(), test.alphaOmitted);
    if (sealing.plan.region.empty()) continue;
    Sealed sealed = sealWith(sealing, test.image().view(), {});
    const Rect last = sealing.plan.region.rects().back();
    // The last byte of a pixel, which is alpha where that is left out.
    *(sealed.cipher.view().at(last.x + 1, last.y) - 1) ^= 1;

    const GpuImage cipher({sealed.cipher.view(), {3, 5}, 1});
    const GpuImage restored({test.info, {0, 0}, 2});
    for (const ImageView target : {restored.view, cipher.view}) {
      ASSERT_TRUE(refuses(ErrorCode::Damaged, [&] {
        backend->open(sealing.plan, sealed.envelope, cipher.view, target, nullptr)->finishOpen();
      }));
    }
    ASSERT_TRUE(cipher.equals({sealed.cipher.view(), {3, 5}, 1}));
    zeroCovered(sealed.cipher.view(), sealing.plan.region, 1);
    ASSERT_TRUE(restored.equals({sealed.cipher.view(), {0, 0}, 2}));
  }
}

TEST_F(GpuCipher, RefusesHostMemoryAndAGraphCapture) {
  const auto backend = cuda::Backend::create();
  Image plain = noise({64, 64, kRgb8});
  const Sealing sealing = encryptor.begin(plain.info(), {});
  const GpuImage image({plain.view(), {0, 0}, 1});
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { backend->seal(sealing.plan, image.view, plain.view(), nullptr); },
      "memory"));

  const cuda::OwnedStream stream = cuda::createStream();
  ASSERT_EQ(cudaStreamBeginCapture(stream.get(), cudaStreamCaptureModeGlobal), cudaSuccess);
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument, [&] { backend->seal(sealing.plan, image.view, image.view, stream.get()); },
      "graph"));
  cudaGraph_t graph = nullptr;
  ASSERT_EQ(cudaStreamEndCapture(stream.get(), &graph), cudaSuccess);
  EXPECT_EQ(cudaGraphDestroy(graph), cudaSuccess);
}

}  // namespace
}  // namespace chaoscrypt::test
