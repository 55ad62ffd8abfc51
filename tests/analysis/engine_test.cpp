#include <cmath>
#include <map>

#include "chaoscrypt/analysis.hpp"
#include "chaoscrypt/analysis_stages.hpp"
#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/encryptor.hpp"
#include "support/images.hpp"

namespace chaoscrypt::analysis {
namespace {

using test::kGray8;
using test::noise;
using test::refuses;

constexpr std::uint64_t kPixels256 = 65536;
constexpr PixelFormat kGray16{Sample::U16, Layout::Gray};

template <class Value>
Image drawn(int width, int height, Value&& value) {
  Image image({width, height, kGray8});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) *image.view().at(x, y) = static_cast<std::uint8_t>(value(x, y));
  }
  return image;
}

Image staged(const Image& plain, const StageKey& key, int stages) {
  Image cipher(plain.info());
  applyStages(plain.view(), cipher.view(), key, stages);
  return cipher;
}

TEST(CriticalValues, AreThePublishedOnes) {
  EXPECT_NEAR(npcrInterval(kPixels256, 256, 0.05).lower, 99.5693, 5e-5);
  EXPECT_NEAR(uaciInterval(kPixels256, 256, 0.05).lower, 33.2824, 5e-5);
  EXPECT_NEAR(uaciInterval(kPixels256, 256, 0.05).upper, 33.6447, 5e-5);
  EXPECT_NEAR(chiSquareInterval(256, 0.05).upper, 293.2478, 5e-5);
  EXPECT_NEAR(entropyMoments(1936, 256).mean, 7.902469317, 5e-10);
  EXPECT_NEAR(entropyMoments(1936, 256).deviation, 0.008694225, 1e-9);  // Cut short from ...2258.
  EXPECT_NEAR(localEntropyInterval(30, 1936, 256, 0.05).lower, 7.899358, 5e-7);
  EXPECT_NEAR(localEntropyInterval(30, 1936, 256, 0.05).upper, 7.905580, 5e-7);
}

// From scipy.stats: chi2.isf, norm.isf and binom.isf.
TEST(CriticalValues, FollowLevelsSizeAndAlpha) {
  EXPECT_NEAR(chiSquareInterval(2, 0.05).upper, 3.841459, 1e-5);
  EXPECT_NEAR(chiSquareInterval(256, 1e-6).upper, 377.07812, 1e-4);
  EXPECT_NEAR(chiSquareInterval(65536, 0.01).upper, 66380.16159, 1e-4);
  EXPECT_NEAR(correlationInterval(10000, 0.001).upper, 0.032905267, 1e-8);
  EXPECT_DOUBLE_EQ(npcrInterval(kPixels256, 65536, 0.05).lower, 100.0 * (65536 - 3) / 65536);
}

TEST(CriticalValues, EntropyMomentsAreExactForTwoCoins) {
  EXPECT_NEAR(entropyMoments(2, 2).mean, 0.5, 1e-12);
  EXPECT_NEAR(entropyMoments(2, 2).deviation, 0.5, 1e-12);
}

TEST(CriticalValues, EntropyMomentsMeetTheirLimit) {
  const Moments exact = entropyMoments(256000, 256);
  const Moments limit = entropyMoments(256001, 256);
  EXPECT_NEAR((8 - limit.mean) / (8 - exact.mean), 1, 1e-3);
  EXPECT_NEAR(limit.deviation / exact.deviation, 1, 1e-3);
}

TEST(Measures, OfARamp) {
  const Image ramp = drawn(256, 256, [](int x, int /*y*/) { return x; });
  const Samples samples(ramp.view());
  EXPECT_EQ(histogram(samples, 0), std::vector<std::uint64_t>(256, 256));
  EXPECT_EQ(chiSquare(samples).values[0], 0);
  EXPECT_EQ(entropy(samples).values[0], 8);
  EXPECT_TRUE(entropy(samples).interval.contains(8));
  // Its histogram is perfect, and each block sees few of its values.
  EXPECT_LT(localEntropy(samples).value().values[0], 6);
  EXPECT_DOUBLE_EQ(correlation(samples, Direction::Diagonal).value().values[0], 1);
}

TEST(Measures, TellTheDirectionsApart) {
  const Image bars = drawn(64, 48, [](int x, int /*y*/) { return x % 2 * 255; });
  const Image board = drawn(64, 48, [](int x, int y) { return (x + y) % 2 * 255; });
  const auto all = [](const Image& image) {
    std::vector<long> signs;
    for (const Direction way : {Direction::Horizontal, Direction::Vertical, Direction::Diagonal})
      signs.push_back(std::lround(1000 * correlation(Samples(image.view()), way).value().values[0]));
    return signs;
  };
  EXPECT_EQ(all(bars), (std::vector<long>{-1000, 1000, -1000}));
  EXPECT_EQ(all(board), (std::vector<long>{-1000, -1000, 1000}));
}

TEST(Measures, AFlatImageFailsEveryTest) {
  const Image flat = drawn(64, 64, [](int /*x*/, int /*y*/) { return 77; });
  const Samples samples(flat.view());
  for (const Measure& measure : {chiSquare(samples), entropy(samples), localEntropy(samples).value(),
                                 correlation(samples, Direction::Vertical).value(),
                                 difference(samples, samples).npcr, difference(samples, samples).uaci}) {
    EXPECT_FALSE(measure.interval.contains(measure.values[0])) << measure.values[0];
  }
}

TEST(Measures, KeepToTheMask) {
  const Image first = drawn(100, 50, [](int x, int /*y*/) { return x < 40 ? 10 : x; });
  const Image second = drawn(100, 50, [](int x, int /*y*/) { return x < 10 ? 61 : 10; });
  const Image mask = drawn(100, 50, [](int x, int /*y*/) { return x < 40 ? 1 : 0; });
  const Samples samples(first.view(), mask.view());
  EXPECT_EQ(histogram(samples, 0)[10], 2000U);
  EXPECT_EQ(localEntropy(samples).value().values[0], 0);
  EXPECT_EQ(localEntropy(samples).value().interval.lower, localEntropyInterval(1, 1936, 256, 0.05).lower);
  EXPECT_TRUE(std::isnan(correlation(samples, Direction::Horizontal).value().values[0]));
  const Difference change = difference(Samples(second.view()), samples);
  EXPECT_DOUBLE_EQ(change.npcr.values[0], 25);
  EXPECT_DOUBLE_EQ(change.uaci.values[0], 5);
}

TEST(Measures, OfOnePixel) {
  const Image pixel = noise({1, 1, kGray8});
  const Samples samples(pixel.view());
  EXPECT_EQ(entropy(samples).values[0], 0);
  EXPECT_FALSE(localEntropy(samples));
  EXPECT_FALSE(correlation(samples, Direction::Horizontal));
  EXPECT_EQ(difference(samples, samples).npcr.values[0], 0);
}

TEST(Measures, RefuseWhatTheyCannotMeasure) {
  const Image gray = noise({8, 8, kGray8});
  const Image other = noise({8, 9, kGray8});
  const Image floats = noise({8, 8, {Sample::F32, Layout::Gray}});
  const Image zeros = drawn(8, 8, [](int /*x*/, int /*y*/) { return 0; });
  const Samples samples(gray.view());
  constexpr ErrorCode kBad = ErrorCode::BadArgument;
  EXPECT_TRUE(refuses(
      kBad, [&] { return Samples(floats.view()); }, "8 or 16 bits"));
  EXPECT_TRUE(refuses(
      kBad, [&] { return Samples(gray.view(), other.view()); }, "mask"));
  EXPECT_TRUE(refuses(
      kBad, [&] { return Samples(gray.view(), zeros.view()); }, "no pixel"));
  EXPECT_TRUE(refuses(
      kBad, [&] { difference(samples, Samples(other.view())); }, "one size"));
  for (const double alpha : {0.0, 0.95, std::nan("")})
    EXPECT_TRUE(refuses(
        kBad, [&] { chiSquare(samples, alpha); }, "alpha"));
}

/// The share of runs that fail each test. `make(seed)` gives a gray image, which is compared with the last.
template <class Make>
std::map<std::string, double> failureRates(int runs, Make&& make) {
  std::map<std::string, double> rates;
  Image previous = make(runs);
  for (int run = 0; run < runs; ++run) {
    Image image = make(run);
    const Samples samples(image.view());
    const Difference change = difference(samples, Samples(previous.view()));
    const Measure local = localEntropy(samples).value();
    const std::map<std::string, Measure> measures{
        {"chi-square", chiSquare(samples)},
        {"entropy", entropy(samples)},
        {"local entropy", local},
        {"horizontal", correlation(samples, Direction::Horizontal).value()},
        {"vertical", correlation(samples, Direction::Vertical).value()},
        {"diagonal", correlation(samples, Direction::Diagonal).value()},
        {"NPCR", change.npcr},
        {"UACI", change.uaci}};
    for (const auto& [name, measure] : measures)
      rates[name] += measure.interval.contains(measure.values[0]) ? 0 : 1.0 / runs;
    previous = std::move(image);
  }
  return rates;
}

/// Within 3.5 standard deviations of alpha, on either side: a test that never fails is wrong too.
void expectAlpha(const std::map<std::string, double>& rates, int runs) {
  for (const auto& [name, rate] : rates) EXPECT_NEAR(rate, 0.05, 3.5 * std::sqrt(0.05 * 0.95 / runs)) << name;
}

TEST(FailureRates, OfNoiseAreAlpha) {
  expectAlpha(failureRates(1000, [](int seed) { return noise({256, 256, kGray8}, seed); }), 1000);
}

TEST(FailureRates, OfSmallNoiseOfSixteenBitsAreAlpha) {
  expectAlpha(failureRates(600, [](int seed) { return noise({160, 128, kGray16}, seed); }), 600);
}

TEST(FailureRates, OfEachMaskAreAlpha) {
  const Image plain = drawn(128, 128, [](int x, int y) { return (x + y) / 4; });
  for (const int stages : {kLogistic, kLorenz, kAllStages}) {
    SCOPED_TRACE(stages);
    expectAlpha(failureRates(600, [&](int seed) { return staged(plain, StageKey::fromSeed(seed), stages); }),
                600);
  }
}

TEST(FailureRates, OfTheNarrowLocalEntropyIntervalAre72Percent) {
  const double reach = 1.959964 * 0.008694225 / 30;
  int failures = 0;
  for (int seed = 0; seed < 500; ++seed) {
    const Image image = noise({256, 256, kGray8}, seed);
    failures += std::abs(localEntropy(Samples(image.view())).value().values[0] - 7.902469317) > reach ? 1 : 0;
  }
  EXPECT_NEAR(failures / 500.0, 0.72, 0.06);
}

TEST(Stages, TogetherAreSchemeChaos) {
  const Key key = Key::generateRaw();
  for (const ImageInfo& info : {ImageInfo{301, 77, test::kRgb8}, ImageInfo{16000, 3, kGray16}}) {
    const Image plain = noise(info);
    Image cipher(info);
    EncryptOptions encrypting;
    encrypting.scheme = Scheme::Chaos;
    const Envelope envelope = Encryptor(key).encryptDetached(plain.view(), cipher.view(), encrypting);
    DecryptOptions decrypting;
    decrypting.allowChaos = true;
    const Plan plan = Decryptor(key).open(envelope, info, decrypting);
    EXPECT_TRUE(test::samePixels(staged(plain, {plan.planes[0].key, plan.keystreamKey()}, kAllStages).view(),
                                 cipher.view()));
  }
}

TEST(Stages, RepeatNoKeystreamInLongRows) {
  const Image keystream = staged(drawn(40000, 2, [](int /*x*/, int /*y*/) { return 0; }), {}, kLorenz);
  EXPECT_NE(std::memcmp(keystream.view().at(kMaxRowBytes, 0), keystream.view().row(1), 64), 0);
}

TEST(Stages, DependOnExactlyTheirKeyBits) {
  const Image plain = noise({24, 24, kGray8});
  const StageKey key = StageKey::fromSeed(3);
  for (int stages = 1; stages <= kAllStages; ++stages) {
    std::vector<int> bits;
    for (int bit = 0; bit < 8 * StageKey::kBytes; ++bit) {
      if (!test::samePixels(staged(plain, key, stages).view(),
                            staged(plain, key.withBitFlipped(bit), stages).view())) {
        bits.push_back(bit);
      }
    }
    EXPECT_EQ(bits, keyBitsOf(stages)) << stages;
  }
}

}  // namespace
}  // namespace chaoscrypt::analysis
