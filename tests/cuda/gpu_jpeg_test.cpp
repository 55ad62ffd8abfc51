// Veiling JPEG files on the GPU, against the same job on the CPU.
#include <lcms2.h>

#include <filesystem>
#include <thread>

#include "chaoscrypt/cuda/free_memory.hpp"
#include "chaoscrypt/cuda/jpeg.hpp"
#include "chaoscrypt/robust.hpp"
#include "chaoscrypt/veiled.hpp"
#include "cuda/made_jpeg.hpp"
#include "imageio/srgb.hpp"
#include "job/picture/hide.hpp"
#include "job/picture/open_gpu.hpp"
#include "support/gpu.hpp"

namespace chaoscrypt::test {
namespace {

using detect::Device;

/// Of Display P3's primaries.
Bytes wideProfile(double gamma = 2.2) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE colours{{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* const curve = cmsBuildGamma(nullptr, gamma);
  const std::array curves{curve, curve, curve};
  cmsHPROFILE profile = cmsCreateRGBProfile(&white, &colours, curves.data());
  Bytes bytes(4096);
  cmsUInt32Number size = bytes.size();
  EXPECT_TRUE(cmsSaveProfileToMem(profile, bytes.data(), &size));
  cmsCloseProfile(profile);
  cmsFreeToneCurve(curve);
  bytes.resize(size);
  return bytes;
}

double meanDistance(ConstImageView a, ConstImageView b) {
  if (a.info != b.info) return 256;
  const std::size_t samples = a.info.rowBytes() * a.info.height;
  double sum = 0;
  for (std::size_t i = 0; i < samples; ++i) sum += std::abs(a.data[i] - b.data[i]);
  return sum / static_cast<double>(samples);
}

class GpuJpeg : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (IsSkipped() || HasFailure()) return;
    codec_ = cuda::openJpeg(kBudget);
  }

  std::optional<imageio::Picture> onGpu(ByteSpan file) const {
    return imageio::readOnDevice(fileOf(file), {}, [this](int, int) { return codec_.get(); });
  }

  static constexpr std::size_t kBudget = 512 << 20;
  std::unique_ptr<imageio::DeviceCodec> codec_;
};

TEST_F(GpuJpeg, DecodesEachKindAndTurnAsLibjpegDoes) {
  int orientation = 0;
  for (JpegKind kind : plainKinds()) {
    kind.orientation = ++orientation;
    const Bytes file = jpegOf(photoOf(129 + 2 * orientation, 90 - orientation).view(), kind);
    const imageio::Picture wanted = imageio::readPicture(fileOf(file));
    const imageio::Picture picture = onGpu(file).value();
    const Image pixels = picture.onDevice->download();
    EXPECT_LE(distance(pixels.view(), wanted.image.view()), 4) << orientation;
    EXPECT_LT(meanDistance(pixels.view(), wanted.image.view()), 0.4) << orientation;
    EXPECT_EQ(picture.metadata, wanted.metadata);
    EXPECT_EQ(picture.grid.grown({20, 20, 1, 1}, 64, 64), wanted.grid.grown({20, 20, 1, 1}, 64, 64));
  }
}

TEST_F(GpuJpeg, LengthyDecodesManyGroupsOfChunksFineOrFlat) {
  Image photo = photoOf(2600, 1800);
  for (const int flatRows : {0, 1700}) {
    std::fill_n(photo.view().row(50), flatRows * photo.info().rowBytes(), 40);
    const Bytes file = jpegOf(photo.view(), {flatRows > 0 ? 1 : 2, flatRows > 0 ? 1 : 2, 0, 1, 100});
    EXPECT_LE(distance(onGpu(file).value().onDevice->download().view(),
                       imageio::readPicture(fileOf(file)).image.view()),
              4);
  }
}

TEST_F(GpuJpeg, LengthyTakesNoChangedFileThatLibjpegRefuses) {
  const Bytes whole = jpegOf(photoOf(600, 500).view());
  constexpr int kChanges = 60;
  int taken = 0;
  for (std::size_t i = 1; i <= kChanges; ++i) {
    Bytes file = whole;
    file[file.size() * i / (kChanges + 1)] ^= 0x5a;
    if (!onGpu(file)) continue;
    ++taken;
    EXPECT_TRUE(imageio::readPicture(fileOf(file)).leftOut.empty()) << i;
  }
  EXPECT_GT(taken, 0);
  EXPECT_LT(taken, kChanges);
}

TEST_F(GpuJpeg, ConvertsEachColourAsLcmsDoes) {
  const Image photo = photoOf(200, 150);
  const Image stored = onGpu(jpegOf(photo.view())).value().onDevice->download();
  for (const double gamma : {2.2, 1.8, 2.2}) {
    JpegKind kind;
    kind.profile = wideProfile(gamma);
    const imageio::Picture picture = onGpu(jpegOf(photo.view(), kind)).value();
    const Image wanted = imageio::convertedToSrgb(stored.view(), picture.metadata, {}, 1);
    EXPECT_EQ(distance(picture.onDevice->download().view(), wanted.view()), 0);
  }
}

TEST_F(GpuJpeg, LeavesACipherImageToTheCpu) {
  const Image photo = photoOf(900, 700);
  EncryptOptions options;
  options.region = Region::fromRects({{96, 96, 64, 64}}, 900, 700);
  const RobustResult cipher = encryptRobust(Encryptor(Key::generateRaw()), photo.view(), options);
  JpegKind kind;
  for (kind.orientation = 1; kind.orientation <= 8; kind.orientation += 5) {
    EXPECT_FALSE(onGpu(jpegOf(cipher.image.view(), kind)));
    EXPECT_TRUE(onGpu(jpegOf(photo.view(), kind)));
  }
}

TEST_F(GpuJpeg, UnsanitizedThreadsStayWithinTheBudgetAndGiveItBack) {
  std::vector<Bytes> files;
  std::vector<Bytes> wanted;
  for (const auto& [width, height] : {std::pair{3000, 2000}, {640, 480}, {1500, 2000}, {2000, 3000}}) {
    files.push_back(jpegOf(photoOf(width, height).view(), {1, 1}));
    wanted.push_back(onGpu(files.back()).value().onDevice->encode(95, false));
    ASSERT_FALSE(wanted.back().empty()) << "nvJPEG is not installed";
  }
  codec_->releaseMemory();
  const std::size_t before = cuda::freeDeviceBytes();
  std::atomic<std::size_t> taken{0};
  inParallel(64, 8, [&](std::size_t i) {
    const imageio::Picture picture = onGpu(files[i % files.size()]).value();
    EXPECT_TRUE(picture.onDevice->encode(95, false) == wanted[i % files.size()]);
    taken = std::max(taken.load(), before - cuda::freeDeviceBytes());
  });
  EXPECT_LE(taken, kBudget);
  codec_->releaseMemory();
  EXPECT_GE(cuda::freeDeviceBytes() + (8 << 20), before);
}

TEST_F(GpuJpeg, UnsanitizedLeavesToTheCpuWhatItHasNoRoomFor) {
  const Image photo = photoOf(4000, 3000);
  EXPECT_FALSE(onGpu(jpegOf(photoOf(5000, 3000).view(), {1, 1})));
  imageio::ShownOptions options;
  options.quality = 95;
  const Bytes shown = imageio::encodeShownCopy(onGpu(jpegOf(photo.view())).value(),
                                               Region::fromRects({}, 4000, 3000), options, "shown");
  EXPECT_LT(meanDistance(imageio::readPicture(fileOf(shown)).image.view(), photo.view()), 2);
}

/// The whole job, through the module.
class GpuVeiling : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    folder_ = (std::filesystem::temp_directory_path() / "chaoscrypt-XXXXXX").string();
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    options_.form = Form::Veiled;
    cover_.rects = {kHidden};
    search_.settings.gpuFailed = [](const Error& error) { ADD_FAILURE() << error.what(); };
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  /// The result, which it has checked to hold the source.
  Bytes veiled(const Bytes& source, Device device, const std::string& extension = ".jpg") {
    OutputFile input(folder_ + "/in.jpg", Access::Usual, true);
    input.write(source);
    input.commit();
    if (!options_.gpu || device != search_.settings.device) {
      search_.settings.device = device;
      options_.gpu = job::openGpuFor(search_, 1);
    }
    job::Outputs outputs(job::IfExists::Replace);
    job::SealingKeys keys(std::vector{key_});
    const job::Written written = job::hideFile(folder_ + "/in.jpg", {}, cover_, options_, keys,
                                               {outputs, folder_ + "/out" + extension});
    Bytes result = InputFile(written.path).contents();
    EXPECT_TRUE(unveil(Opener(key_), result).original == source);
    return result;
  }

  /// In what is hidden and what shows, but not by the same bytes, which would mean that the CPU made both.
  void expectAsOnTheCpu(const Bytes& source, const std::string& extension = ".jpg") {
    const Bytes onCpu = veiled(source, Device::Cpu, extension);
    const Bytes onGpu = veiled(source, Device::Cuda, extension);
    EXPECT_NE(digestOfShown(onGpu), digestOfShown(onCpu));
    EXPECT_TRUE(inspectVeiled(onGpu).region == inspectVeiled(onCpu).region);
    const imageio::Picture shown = imageio::readPicture(fileOf(onGpu));
    const imageio::Picture wanted = imageio::readPicture(fileOf(onCpu));
    EXPECT_LT(meanDistance(shown.image.view(), wanted.image.view()), 1.5);
    EXPECT_EQ(shown.metadata, wanted.metadata);
    EXPECT_EQ(shown.leftOut, wanted.leftOut);
    EXPECT_NEAR(static_cast<double>(onGpu.size()) / static_cast<double>(onCpu.size()), 1, 0.05);
  }

  static constexpr Rect kHidden{37, 21, 50, 45};
  std::string folder_;
  Key key_ = Key::generateRaw();
  job::Search search_;
  job::Cover cover_;
  job::HideOptions options_;
};

TEST_F(GpuVeiling, ShowsWhatTheCpuShows) {
  JpegKind kind;
  kind.orientation = 6;
  kind.profile = wideProfile();
  const Bytes source = jpegOf(photoOf(301, 203).view(), kind);
  cover_.boxes = {{{100, 150, 60, 70}, "face", 0.9, 1, 0.25, detect::Shape::Oval}};
  cover_.keep = {{150, 130, 40, 40}};
  options_.publicFields = {"resolution"};
  expectAsOnTheCpu(source);
  expectAsOnTheCpu(source, ".png");
  options_.quality = 95;
  expectAsOnTheCpu(source);
  options_.maxSide = 150;
  expectAsOnTheCpu(source);
}

TEST_F(GpuVeiling, LengthyNothingShowsOfAHiddenPixelOrAnEarlierPicture) {
  Image changed = photoOf(131, 99);
  for (int y = 0; y < kHidden.height; ++y)
    std::fill_n(changed.view().at(kHidden.x, kHidden.y + y), 3 * kHidden.width, y % 2 * 255);
  for (const JpegKind& kind : plainKinds()) {
    if (kind.ownCodes) continue;
    const Bytes first = digestOfShown(veiled(jpegOf(photoOf(131, 99).view(), kind), Device::Cuda));
    veiled(jpegOf(photoOf(200 + kind.across, 150 * kind.down).view()), Device::Cuda);
    EXPECT_EQ(digestOfShown(veiled(jpegOf(changed.view(), kind), Device::Cuda)), first);
  }
}

TEST_F(GpuVeiling, RefusesDamageInTheSameWords) {
  const Bytes whole = jpegOf(photoOf(300, 200).view());
  std::vector<Bytes> damaged(3, whole);
  damaged[0].resize(whole.size() / 2);
  std::fill_n(&damaged[1][whole.size() / 2], 4, 0xff);
  damaged[2].erase(damaged[2].end() - 3000, damaged[2].end() - 1000);
  const auto refusal = [this](const Bytes& file, Device device) -> std::string {
    try {
      veiled(file, device);
    } catch (const imageio::UnreadableImage& error) {
      return error.what();
    }
    return "";
  };
  for (const Bytes& file : damaged) {
    const std::string words = refusal(file, Device::Cpu);
    EXPECT_NE(words, "");
    EXPECT_EQ(refusal(file, Device::Cuda), words);
  }
}

TEST_F(GpuVeiling, LengthyHidesTheSameFaceWithTheModel) {
  search_.finders.push_back(detect::openFaceFinder());
  cover_ = {};
  search_.addTo(cover_);
  JpegKind progressive;
  progressive.progressive = true;
  const Image photo = photoOf(512, 512);
  for (const Bytes& source : {jpegOf(photo.view()), jpegOf(photo.view(), progressive)}) {
    const Region wanted = inspectVeiled(veiled(source, Device::Cpu)).region;
    const Region hidden = inspectVeiled(veiled(source, Device::Cuda)).region;
    EXPECT_GT(wanted.pixelCount(), 100U * 100);
    EXPECT_LT(wanted.united(hidden).pixelCount(),
              std::min(wanted.pixelCount(), hidden.pixelCount()) * 11 / 10);
  }
}

}  // namespace
}  // namespace chaoscrypt::test
