// The GPU's face network beside the CPU's. Most tests use random weights, under which every cell has a score
// of its own.
#include <cuda_runtime_api.h>

#include <opencv2/imgcodecs.hpp>
#include <random>
#include <thread>
#include <tuple>

#include "chaoscrypt/cuda/faces.hpp"
#include "chaoscrypt/cuda/free_memory.hpp"
#include "detect/eight_bit.hpp"
#include "detect/faces/cpu_backend.hpp"
#include "detect/finder.hpp"
#include "detect/models.hpp"
#include "support/gpu.hpp"
#include "support/images.hpp"

namespace chaoscrypt::test {
namespace {

using detect::Candidate;
using detect::View;
using Candidates = std::vector<Candidate>;

/// What half precision may cost.
constexpr float kScoreTolerance = 0.02F;

detect::Weights randomWeights() {
  std::mt19937 random(1);
  const auto convolution = [&](int outputs, int inputs, float gain) {
    const auto draw = [&](float most) { return most * (static_cast<float>(random() % 2001) / 1000 - 1); };
    detect::Convolution drawn;
    for (int i = 0; i < outputs * inputs; ++i)
      drawn.weights.push_back(draw(gain * std::sqrt(3.F / static_cast<float>(inputs))));
    for (int i = 0; i < outputs; ++i) drawn.bias.push_back(draw(0.1F));
    return drawn;
  };
  detect::Weights weights;
  weights.stem = convolution(detect::kStemChannels, 27, 0.01F);
  for (std::size_t i = 0; i < detect::kSteps.size(); ++i) {
    const detect::Step& step = detect::kSteps[i];
    weights.steps[i] = {convolution(step.outputs, step.inputs, 1),
                        convolution(step.outputs, 9, i < detect::kFirstHead ? 1.3F : 0.5F)};
  }
  return weights;
}

/// Whether each of `wanted` that is clearly above the view's least score has its like in `given`.
testing::AssertionResult hasAll(Candidates given, const Candidates& wanted, const View& view) {
  const auto byX = [](const Candidate& a, float x) { return a.centre.x < x; };
  std::sort(given.begin(), given.end(),
            [&](const Candidate& a, const Candidate& b) { return byX(a, b.centre.x); });
  for (const Candidate& one : wanted) {
    if (view.leastScore > 0 && one.score < view.leastScore + kScoreTolerance) continue;
    const auto isLike = [&](const Candidate& other) {
      return std::abs(other.centre.y - one.centre.y) < 1 &&
             std::abs(other.score - one.score) < kScoreTolerance &&
             std::abs(other.width / one.width - 1) < 0.04 && std::abs(other.height / one.height - 1) < 0.04;
    };
    if (std::none_of(std::lower_bound(given.begin(), given.end(), one.centre.x - 1, byX),
                     std::lower_bound(given.begin(), given.end(), one.centre.x + 1, byX), isLike)) {
      return testing::AssertionFailure()
             << "nothing is like the score " << one.score << " at " << one.centre.x << ", " << one.centre.y;
    }
  }
  return testing::AssertionSuccess();
}

/// In a form that compares exactly.
auto sorted(const Candidates& candidates) {
  std::vector<std::tuple<float, float, float, float, float>> all;
  all.reserve(candidates.size());
  for (const Candidate& one : candidates)
    all.emplace_back(one.centre.x, one.centre.y, one.width, one.height, one.score);
  std::sort(all.begin(), all.end());
  return all;
}

View whole(const ImageInfo& picture, int level = 0) {
  return {level, detect::sideAtLevel(picture.width, level), detect::sideAtLevel(picture.height, level), {}};
}

auto resultOf(const detect::FaceBackend& backend, const detect::Scene& scene) {
  return sorted(backend.open(scene)->run({whole(scene.info())})[0]);
}

/// A copy on the device, at an odd address and with an odd stride.
ConstImageView uploaded(ConstImageView picture, std::vector<cuda::Memory>& memory) {
  const std::size_t stride = picture.info.rowBytes() + 5;
  memory.push_back(cuda::allocateDevice(stride * picture.info.height));
  const ImageView resident{picture.info, memory.back().get() + 1, stride};
  cuda::copyAndWait(picture, resident);
  return resident;
}

/// A frame whose planes are cut from one gray image.
detect::YuvView frameIn(ConstImageView samples, Yuv layout, int width, int height) {
  return {layout,
          width,
          height,
          {samples.row(0), samples.row(1), samples.row(2) + 3},
          {samples.stride, samples.stride, samples.stride}};
}

void expectAgreement(const detect::Weights& weights, ConstImageView picture, const std::vector<View>& views) {
  const auto wanted = detect::openCpuFaces(weights)->open(picture)->run(views);
  const auto given = cuda::openFaces(weights)->open(picture)->run(views);
  ASSERT_EQ(given.size(), views.size());
  for (std::size_t i = 0; i < views.size(); ++i) {
    SCOPED_TRACE(i);
    if (views[i].leastScore == 0) {
      ASSERT_EQ(given[i].size(), wanted[i].size());
    }
    ASSERT_TRUE(hasAll(given[i], wanted[i], views[i]));
    ASSERT_TRUE(hasAll(wanted[i], given[i], views[i]));
  }
}

class GpuFaces : public GpuTest {
 protected:
  const detect::Weights weights = randomWeights();
  const cv::Mat pixels = cv::imread("test_data/astronaut.png");
  const Image photo =
      Image::copyOf({{pixels.cols, pixels.rows, kRgb8.withBlueFirst(true)}, pixels.data, pixels.step});
};

TEST_F(GpuFaces, TheRandomWeightsTellPicturesApart) {
  const View view = whole(photo.info());
  const auto backend = cuda::openFaces(weights);
  const Candidates found = backend->open(photo.view())->run({view})[0];
  Image other = Image::copyOf(photo.view());
  swapRedAndBlue(other.view());
  const Candidates swapped = backend->open(other.view())->run({view})[0];
  const auto isMissing = [&](const Candidate& one) { return !hasAll(swapped, {one}, view); };
  EXPECT_GT(std::count_if(found.begin(), found.end(), isMissing),
            static_cast<std::ptrdiff_t>(found.size() / 10));
}

TEST_F(GpuFaces, EverySizeAndLevelAgreesWithTheCpu) {
  for (const auto& [width, height] : {std::pair(1, 1), {33, 31}, {448, 65}, {449, 301}}) {
    ConstImageView picture = photo.view();
    picture.info = {width, height, picture.info.format.withBlueFirst(width == 33)};
    std::vector<View> views(11);
    for (int level = 0; level < 11; ++level) views[level] = whole(picture.info, level);
    expectAgreement(weights, picture, views);
  }
}

TEST_F(GpuFaces, EveryKindOfViewAgreesWithTheCpu) {
  expectAgreement(weights, photo.view(),
                  {{0, 101, 37, {{5, 9}}},
                   {0, 90, 90, {{470, 480}}},
                   {0, 90, 90, {{-20, -7}}},
                   {0, 200, 150, {{30.25F, 40}, {0.5F, 0}, {0, 0.5F}}},
                   {1, 64, 64, {{60.3F, 10.1F}, {0.61F, 0.52F}, {-0.52F, 0.61F}}},
                   {1, 100, 100, {{200, 0}, {-1, 0}, {0, 1}}},
                   {0, 96, 96, {{200, 40}, {-0.7F, 0}, {0, 0.7F}}},
                   {0, 128, 96, {}, 0, 0.5F},
                   {0, 128, 96, {{450, 100}}, 0, 1, true},
                   {0, 512, 512, {}, 0.5F},
                   {0, 64, 64, {}, 1}});
}

TEST_F(GpuFaces, LengthyMoreViewsThanABatchHoldsAgreeWithTheCpu) {
  std::vector<View> views(1100);
  for (int i = 0; i < 1100; ++i)
    views[i] = {i % 3, 20 + i % 50, 30 + i % 7, {{static_cast<float>(i % 80) / 2, 11}}};
  expectAgreement(weights, photo.view(), views);
}

TEST_F(GpuFaces, LengthyTilesGiveTheNumbersOfTheWholeView) {
  cuda::FaceOptions small;
  small.batchPixels = 1 << 20;
  const Image picture = noise({1700, 1201, kRgb8});
  const std::vector<View> views{whole(picture.info()),
                                {0, 40000, 33, {{0, 0}, {1.F / 32, 0}, {0, 1}}},
                                {1, 1500, 1100, {{0, 0}, {0.5F, 0}, {0, 0.5F}}}};
  const auto tiled = cuda::openFaces(weights, small)->open(picture.view())->run(views);
  const auto untiled = cuda::openFaces(weights)->open(picture.view())->run(views);
  for (std::size_t i = 0; i < views.size(); ++i) EXPECT_TRUE(sorted(tiled[i]) == sorted(untiled[i])) << i;
}

TEST_F(GpuFaces, APictureOnTheDeviceIsSearchedWhereItLies) {
  const auto backend = cuda::openFaces(weights);
  std::vector<cuda::Memory> memory;
  for (const Layout layout :
       {Layout::Gray, Layout::GrayAlpha, Layout::Rgb, Layout::Rgba, Layout::Bgr, Layout::Bgra}) {
    const Image picture = noise({70, 37, {Sample::U8, layout}});
    const auto wanted =
        resultOf(*backend, detect::eightBitBgr(picture.view(), detect::Transparency::Ignored).view());
    EXPECT_TRUE(resultOf(*backend, picture.view()) == wanted);
    EXPECT_TRUE(resultOf(*backend, uploaded(picture.view(), memory)) == wanted);
  }
}

TEST_F(GpuFaces, AFrameGivesTheVeryNumbersOfThePictureThatTheCpuMakesOfIt) {
  const auto backend = cuda::openFaces(weights);
  const Image samples = noise({160, 40, {}});
  std::vector<cuda::Memory> memory;
  int number = 0;
  for (const ConstImageView place : {samples.view(), uploaded(samples.view(), memory)}) {
    for (const Yuv layout : {Yuv::I420, Yuv::Nv12, Yuv::P010}) {
      SCOPED_TRACE(++number);
      const auto frameAt = [&](ConstImageView planes) {
        detect::YuvView frame = frameIn(planes, layout, 69 + number, 35 + number / 4);
        frame.matrix = static_cast<detect::YuvMatrix>(number % 3);
        frame.fullRange = number % 2 == 0;
        frame.vFirst = number > 4;
        return frame;
      };
      Image converted;
      EXPECT_TRUE(resultOf(*backend, frameAt(place)) ==
                  resultOf(*backend, pictureOf(frameAt(samples.view()), converted)));
    }
  }
}

TEST_F(GpuFaces, LengthyALargeFrameArrivesInBands) {
  cuda::FaceOptions small;
  small.batchPixels = 1 << 20;
  const auto backend = cuda::openFaces(weights, small);
  const Image samples = noise({3004, 2003, {}});
  const detect::YuvView frame = frameIn(samples.view(), Yuv::I420, 3001, 2001);
  const View edge{0, 33, 2001, {{2968, 0}}};
  Image converted;
  EXPECT_TRUE(sorted(backend->open(frame)->run({edge})[0]) ==
              sorted(backend->open(pictureOf(frame, converted))->run({edge})[0]));
}

TEST_F(GpuFaces, EachSceneOfABatchGivesWhatItDoesAlone) {
  const auto backend = cuda::openFaces(weights);
  const Image samples = noise({100, 70, {}});
  std::vector<cuda::Memory> memory;
  const std::vector<detect::Scene> scenes{photo.view().rows(0, 90),
                                          frameIn(samples.view(), Yuv::Nv12, 90, 60),
                                          uploaded(photo.view().rows(100, 33), memory), samples.view()};
  std::vector<View> views;
  for (int i = 0; i < 8; ++i) {
    views.push_back(whole(scenes[i % 4].info(), i / 4));
    views.back().scene = i % 4;
  }
  const auto together = backend->openAll(scenes)->run(views);
  for (int i = 0; i < 8; ++i) {
    views[i].scene = 0;
    EXPECT_TRUE(sorted(together[i]) == sorted(backend->open(scenes[i % 4])->run({views[i]})[0])) << i;
  }
}

TEST_F(GpuFaces, TheSearchFollowsTheCallersStream) {
  const auto backend = cuda::openFaces(weights);
  const ConstImageView picture = photo.view().rows(100, 64);
  const auto wanted = resultOf(*backend, picture);
  std::vector<cuda::Memory> memory;
  const ConstImageView source = uploaded(picture, memory);
  const ConstImageView target = uploaded(photo.view().rows(0, 64), memory);
  const cuda::OwnedStream stream = cuda::createStream();
  const auto linger = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(100)); };
  ASSERT_EQ(cudaLaunchHostFunc(stream.get(), linger, nullptr), cudaSuccess);
  cuda::copyAsync(source, forReading(target).plane(0), stream.get());
  detect::Scene scene(target);
  scene.onDevice = true;
  scene.stream = stream.get();
  EXPECT_TRUE(resultOf(*backend, scene) == wanted);
}

TEST_F(GpuFaces, TheLastPixelsOfLongRowsArrive) {
  for (const int width : {100'000, 400'000}) {
    const Image picture = noise({width, 11, kRgb8});
    expectAgreement(weights, picture.view(), {{0, 64, 11, {{static_cast<float>(width - 64), 0}}}});
  }
}

TEST_F(GpuFaces, ThreadsShareABackEndThatHasRoomForFewOfThem) {
  cuda::FaceOptions options;
  options.memoryBytes = 200 << 20;
  const auto backend = cuda::openFaces(weights, options);
  std::array<ConstImageView, 12> pictures;
  std::array<decltype(sorted({})), 12> wanted;
  for (int i = 0; i < 12; ++i) {
    pictures[i] = photo.view().rows(9 * i, 40 + 5 * i);
    wanted[i] = resultOf(*backend, pictures[i]);
  }
  inParallel(48, 12,
             [&](std::size_t i) { EXPECT_TRUE(resultOf(*backend, pictures[i % 12]) == wanted[i % 12]); });
}

TEST_F(GpuFaces, AThreadThatHoldsAllTheMemoryDoesNotWaitForItself) {
  cuda::FaceOptions options;
  options.memoryBytes = 1;
  const auto backend = cuda::openFaces(weights, options);
  const ConstImageView picture = photo.view().rows(0, 40);
  const auto first = backend->open(picture);
  EXPECT_TRUE(resultOf(*backend, picture) == sorted(first->run({whole(picture.info)})[0]));
}

TEST_F(GpuFaces, LargePicturesOnFourThreadsStayInTheBudgetWhichIsGivenBack) {
  const Image picture = noise({16320, 12240, kRgb8});
  View corner = whole(photo.info());
  corner.toLevel.origin = {16320 - 512, 12240 - 512};
  View all = whole(picture.info());
  all.leastScore = 1;
  const Candidates wanted = detect::openCpuFaces(weights)->open(picture.view())->run({corner})[0];
  // The first use loads the kernels, which stay.
  cuda::openFaces(weights)->open(photo.view())->run({corner, whole(photo.info(), 1)});

  const auto backend = cuda::openFaces(weights);
  const std::size_t withWeights = cuda::freeDeviceBytes();
  inParallel(4, 4, [&](std::size_t) {
    EXPECT_TRUE(hasAll(backend->open(picture.view())->run({all, corner})[1], wanted, corner));
  });
  EXPECT_LE(withWeights - cuda::freeDeviceBytes(), cuda::FaceOptions().memoryBytes);
  backend->releaseMemory();
  EXPECT_EQ(cuda::freeDeviceBytes(), withWeights);
}

TEST_F(GpuFaces, RefusesWhatItCannotSearch) {
  const auto backend = cuda::openFaces(weights);
  EXPECT_TRUE(refuses(
      ErrorCode::BadArgument,
      [&] {
        backend->open(photo.view())->run({{0, 0, 5, {}}});
      },
      "a view"));
  EXPECT_TRUE(backend->open(photo.view())->run({}).empty());
}

TEST_F(GpuFaces, AnOverflowIsAnErrorAndNotAPictureWithoutFaces) {
  detect::Weights huge = weights;
  for (float& weight : huge.stem.weights) weight *= 1e6F;
  const auto backend = cuda::openFaces(huge);
  EXPECT_TRUE(refuses(
      ErrorCode::GpuFailure,
      [&] {
        backend->open(photo.view())->run({{0, 64, 64, {}, 0.5F}});
      },
      "too large"));
}

/// scripts/gpu-test leaves this out, and says so, where the model is missing.
TEST_F(GpuFaces, WithTheModelTheScoresAndTheFaceAreTheCpus) {
  detect::Weights model;
  try {
    model = detect::loadWeights();
  } catch (const detect::MissingModel& missing) {
    GTEST_SKIP() << missing.what();
  }
  expectAgreement(model, photo.view(),
                  {{0, 512, 512, {}, 0.02F}, {1, 256, 256, {}, 0.02F}, {2, 128, 128, {}, 0.02F}});
  // Through the module, as the programs do it.
  const auto search = [&, finder = detect::openFaceFinder()](detect::Device device) {
    detect::FindSettings settings;
    settings.device = device;
    return finder->find(photo.view(), settings);
  };
  const std::vector<detect::Box> wanted = search(detect::Device::Cpu);
  const std::vector<detect::Box> given = search(detect::Device::Cuda);
  ASSERT_FALSE(wanted.empty() || given.empty());
  EXPECT_GT(detect::overlapOf(given[0].rect, wanted[0].rect), 0.9);
  EXPECT_NEAR(given[0].score.value_or(0), wanted[0].score.value_or(1), kScoreTolerance);
}

}  // namespace
}  // namespace chaoscrypt::test
