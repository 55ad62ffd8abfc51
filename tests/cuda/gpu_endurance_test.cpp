#include <cuda_runtime_api.h>

#include "chaoscrypt/carrier.hpp"
#include "chaoscrypt/cuda/backend.hpp"
#include "chaoscrypt/cuda/free_memory.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "cipher/launches.hpp"
#include "cuda/device_copy.hpp"
#include "support/endurance.hpp"
#include "support/gpu.hpp"
#include "support/vectors.hpp"

namespace chaoscrypt::test {
namespace {

class GpuEndurance : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (!IsSkipped() && !HasFailure()) backend = cuda::Backend::create();
  }

  Envelope seal(ImageView image, const std::optional<Region>& region = std::nullopt) const {
    EncryptOptions options;
    options.region = region;
    Sealing sealing = encryptor.begin(image.info, options);
    backend->seal(sealing.plan, image, image, nullptr)->finishSeal(sealing.envelope);
    return sealing.envelope;
  }
  void open(ImageView image, const Envelope& envelope) const {
    backend->open(decryptor.open(envelope, image.info), envelope, image, image, nullptr)->finishOpen();
  }

  const Key key = Key::generateRaw();
  const Encryptor encryptor{key};
  const Decryptor decryptor{key};
  std::shared_ptr<cuda::Backend> backend;
};

TEST_F(GpuEndurance, EveryGoldenVectorHasItsOutcome) {
  const std::vector<Vector> vectors = readVectors("tests/golden/1");
  ASSERT_GT(vectors.size(), 70U);
  for (const Vector& vector : vectors) {
    const auto onGpu = [&] {
      std::optional<Carrier> carrier;
      if (!vector.envelope && formOf(vector.cipher.view()) == Form::Exact)
        carrier = Carrier::find(vector.cipher.view(), {});
      const Envelope envelope = carrier ? carrier->envelope() : Envelope::parse(*vector.envelope);
      const Plan plan =
          Decryptor(*vector.key)
              .open(envelope, carrier ? carrier->trailer().image : vector.cipher.info(), vector.options);
      Image image = carrier ? carrier->detach(plan, {}) : Image::copyOf(vector.cipher.view());
      const DeviceCopy device(image.view().data, image.info().rowBytes() * image.info().height);
      backend->open(plan, envelope, device.twinOf(image.view()), device.twinOf(image.view()), nullptr)
          ->finishOpen();
      device.download();
      return digestOf(image.view(), startReport(plan, envelope, vector.options).attachments);
    };
    EXPECT_EQ(outcomeOf(onGpu), vector.outcome) << vector.name;
  }
}

// A sanitizer counts a failed CUDA call as an error.
TEST_F(GpuEndurance, UnsanitizedTheNextCallWorksAfterNoMemoryOrAFailedLaunch) {
  const ImageInfo info{8192, 8192, kRgb8};
  Image image = noise(info);
  const DeviceCopy device(image.view().data, info.pixels() * 3);
  const ImageView frame = device.twinOf(image.view());
  {
    const cuda::Memory hoard = cuda::allocateDevice(cuda::freeDeviceBytes() - (std::size_t{64} << 20));
    EXPECT_TRUE(refuses(
        ErrorCode::GpuFailure, [&] { seal(frame); }, "out of memory"));
  }
  cuda::Jobs<cuda::BandJob> oversized;
  oversized.add({}, 1);
  oversized.threads = 1024;
  EXPECT_TRUE(refuses(
      ErrorCode::GpuFailure, [&] { cuda::launchBands(cuda::Direction::Seal, {}, oversized, nullptr, {}); },
      "launching"));
  open(frame, seal(frame));
  device.download();
  EXPECT_TRUE(samePixels(image.view(), noise(info).view()));
}

TEST_F(GpuEndurance, LargeRunOfAHundredThousandFramesLeaksNothing) {
  Image image = noise({64, 64, kRgb8});
  const DeviceCopy device(image.view().data, 64 * 64 * 3);
  const ImageView frame = device.twinOf(image.view());
  std::size_t warmHeap = 0;
  std::size_t warmDevice = 0;
  for (int i = 0; i < 55000; ++i) {
    if (i == 5000) std::tie(warmHeap, warmDevice) = std::pair(heapBytes(), cuda::freeDeviceBytes());
    open(frame, seal(frame, movingRegion(i)));
  }
  EXPECT_LT(heapBytes(), warmHeap + 100000);
  EXPECT_GE(cuda::freeDeviceBytes() + (std::size_t{2} << 20),
            warmDevice);  // The driver hands out 2 MiB at a time.
  device.download();
  EXPECT_TRUE(samePixels(image.view(), noise(image.info()).view()));
}

TEST_F(GpuEndurance, LargeImageOver4GiBCrossesBetweenCpuAndGpu) {
  const HugePattern pattern;
  Image image(kHuge);
  Image other(kHuge);
  pattern.fill(image.view());
  const cuda::Memory memory = cuda::allocateDevice(kHuge.pixels() * 3);
  const ImageView device{kHuge, memory.get(), kHuge.rowBytes()};
  // The GPU seals an irregular region, and the CPU opens it.
  cuda::copyAndWait(image.view(), device);
  Envelope envelope = seal(device, hugeRegion());
  cuda::copyAndWait(device, other.view());
  EXPECT_EQ(pattern.matchingRows(other.view()), 0);
  decryptor.decryptDetached(other.view(), envelope, image.view());
  ASSERT_EQ(pattern.matchingRows(image.view()), kHuge.height);
  // The CPU seals the whole image, and the GPU opens it.
  envelope = encryptor.encryptDetached(image.view(), other.view());
  cuda::copyAndWait(other.view(), device);
  open(device, envelope);
  cuda::copyAndWait(device, other.view());
  EXPECT_EQ(pattern.matchingRows(other.view()), kHuge.height);
}

}  // namespace
}  // namespace chaoscrypt::test
