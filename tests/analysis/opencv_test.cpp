#include "support/mats.hpp"

namespace chaoscrypt::test {
namespace {

using Stage = void (*)(cv::InputArray, cv::OutputArray, const cc::StageKey&);

cv::Mat gradient() {
  cv::Mat image(96, 128, CV_8UC3);
  for (int y = 0; y < image.rows; ++y) {
    for (int x = 0; x < image.cols; ++x) image.at<cv::Vec3b>(y, x) = cv::Vec3i(x, y, 9);
  }
  return image;
}

TEST(SingleStages, AreUndoneByTheirInversesForEveryType) {
  const cc::StageKey key = cc::StageKey::fromSeed(1);
  const std::pair<Stage, Stage> pairs[] = {{cc::henonPermute, cc::henonUnpermute},
                                           {cc::logisticMask, cc::logisticUnmask},
                                           {cc::lorenzMask, cc::lorenzUnmask}};
  for (const int type : allTypes()) {
    const cv::Mat plain = noiseMat({50, 40}, type)(cv::Rect(3, 2, 41, 33));
    cv::Mat chained = plain.clone();
    for (const auto& [forward, inverse] : pairs) {
      cv::Mat image;
      forward(plain, image, key);
      EXPECT_FALSE(sameMat(image, plain));
      inverse(image, image, key);
      EXPECT_TRUE(sameMat(image, plain));
      forward(chained, chained, key);
    }
    cv::Mat all;
    cc::applyStages(plain, all, key);
    EXPECT_TRUE(sameMat(all, chained));
    cc::invertStages(all, all, key);
    EXPECT_TRUE(sameMat(all, plain));
  }
}

TEST(SingleStages, ThePermutationKeepsTheHistogram) {
  cv::Mat permuted;
  cv::Mat before;
  cv::Mat after;
  cc::henonPermute(gradient(), permuted, cc::StageKey::fromSeed(2));
  cc::histogram(gradient(), before);
  cc::histogram(permuted, after);
  EXPECT_TRUE(sameMat(before, after));
  EXPECT_EQ(after.size(), cv::Size(256, 3));
  EXPECT_EQ(after.at<double>(1, 95), 128);
  EXPECT_EQ(after.at<double>(2, 9), 96 * 128);
}

TEST(SingleStages, KeysAreTheSameEverywhere) {
  // The standard fixes the first word of mt19937 under its default seed, 3499211612.
  const std::vector<uchar> bytes = cc::StageKey::fromSeed(5489).toBytes();
  EXPECT_EQ(std::vector<uchar>(bytes.begin(), bytes.begin() + 4),
            (std::vector<uchar>{0x5c, 0xbb, 0x91, 0xd0}));
  EXPECT_EQ(cc::StageKey::fromBytes(bytes).withBitFlipped(9).toBytes()[1], 0xb9);
}

TEST(Analysis, MeasuresCarryTheIntervalForTheirSize) {
  const cv::Mat image = noiseMat({300, 200}, CV_8UC3);
  const cv::Mat other = noiseMat({300, 200}, CV_8UC3);
  const cv::Size size = image.size();
  EXPECT_EQ(cc::chiSquare(image, 0.01).interval.upper, cc::chiSquareInterval(256, 0.01).upper);
  EXPECT_EQ(cc::entropy(image).interval.lower, cc::entropyInterval(size).lower);
  EXPECT_EQ(cc::localEntropy(image).interval.lower, cc::localEntropyInterval().lower);
  EXPECT_EQ(cc::npcr(image, other).interval.lower, cc::npcrInterval(size).lower);
  EXPECT_EQ(cc::uaci(image, other).interval.lower, cc::uaciInterval(size).lower);
  for (const int way : {cc::DIRECTION_HORIZONTAL, cc::DIRECTION_VERTICAL, cc::DIRECTION_DIAGONAL})
    EXPECT_EQ(cc::neighbourCorrelation(image, way).interval.upper, cc::correlationInterval(size, way).upper);
  EXPECT_NEAR(cc::npcrInterval({256, 256}).lower, 99.5693, 5e-5);

  cv::Mat distance;
  cv::absdiff(image, other, distance);
  const cv::Mat mask = noiseMat(size, CV_8UC1) > 127;
  EXPECT_NEAR(cc::uaci(image, other, 0.05, mask).values[2], cv::mean(distance, mask)[2] / 2.55, 1e-9);
}

TEST(Analysis, EachChannelIsATestOfItsOwn) {
  const cv::Mat flat = cv::Mat::zeros(64, 64, CV_8UC1);
  cv::Mat image;
  cv::merge(std::vector<cv::Mat>{noiseMat({64, 64}, CV_8UC1), flat}, image);
  const cc::Measure measure = cc::entropy(image, 1e-6);
  EXPECT_TRUE(measure.passed(0));
  EXPECT_FALSE(measure.passed(1));
  EXPECT_EQ(errorOf([&] { measure.passed(2); }), cc::ERROR_BAD_ARGUMENT);
}

TEST(Analysis, TheStagesAreSensitiveToTheMasksKeyBits) {
  const cc::KeySensitivity result =
      cc::keySensitivity(gradient(), cc::StageKey::fromSeed(4), cc::STAGE_LOGISTIC | cc::STAGE_LORENZ);
  EXPECT_EQ(result.bits.size(), 160U);
  EXPECT_GT(result.npcrPassRate(), 0.85);
  EXPECT_GT(result.uaciPassRate(), 0.75);
  EXPECT_EQ(cc::keySensitivity(gradient(), cc::StageKey::fromSeed(4), cc::STAGE_HENON).npcrPassRate(), 0);
}

TEST(Analysis, KeySensitivityFindsUnusedBits) {
  cv::Mat reused(64, 64, CV_8UC1);
  const auto cipher = [&](const std::vector<uchar>& key) {
    cv::RNG(key[0] + 1).fill(reused, cv::RNG::UNIFORM, 0, 256);
    return reused;
  };
  const cc::KeySensitivity result = cc::keySensitivityOf(cipher, {1, 2});
  for (int bit = 0; bit < 16; ++bit) EXPECT_EQ(result.npcr[bit] > 0, bit < 8) << bit;
  EXPECT_EQ(errorOf([] {
              cc::keySensitivityOf([](auto& /*key*/) { return noiseMat({8, 8}, CV_8UC1); }, {1});
            }),
            cc::ERROR_BAD_ARGUMENT);
}

TEST(Analysis, AFreshNoncePassesNpcrWhereTheStagesDiffuseNothing) {
  const cv::Mat plain = gradient();
  cv::Mat changed = plain.clone();
  changed.at<cv::Vec3b>(5, 5)[0] ^= 1;
  cv::Mat first;
  cv::Mat second;
  cc::applyStages(plain, first, cc::StageKey::fromSeed(6));
  cc::applyStages(changed, second, cc::StageKey::fromSeed(6));
  EXPECT_DOUBLE_EQ(cc::npcr(first, second).values[0], 100.0 / (96 * 128));

  cc::EncryptParams params;
  params.scheme = cc::SCHEME_CHAOS;
  const auto encryptor = cc::Encryptor::create(cc::Key::generate());
  encryptor->encryptDetached(plain, first, cv::noArray(), params);
  encryptor->encryptDetached(plain, second, cv::noArray(), params);
  EXPECT_TRUE(cc::npcr(first, second, 1e-6).passed());
  EXPECT_TRUE(cc::uaci(first, second, 1e-6).passed());
}

TEST(Analysis, RefusesBadArguments) {
  const cv::Mat small = noiseMat({8, 8}, CV_8UC1);
  cv::Mat result;
  const std::function<void()> calls[] = {[] { cc::entropy(cv::Mat()); },
                                         [] {
                                           cc::entropy(noiseMat({8, 8}, CV_32FC1));
                                         },
                                         [&] { cc::localEntropy(small); },
                                         [&] { cc::neighbourCorrelation(small, 3); },
                                         [&] {
                                           cc::npcr(small, noiseMat({8, 8}, CV_8UC3));
                                         },
                                         [&] { cc::applyStages(small, result, {}, 0); },
                                         [] {
                                           cc::StageKey::fromBytes({1, 2, 3});
                                         },
                                         [] { cc::StageKey().withBitFlipped(288); },
                                         [] {
                                           cc::npcrInterval({-4, -4});
                                         },
                                         [] { cc::chiSquareInterval(1); }};
  for (const auto& call : calls) EXPECT_EQ(errorOf(call), cc::ERROR_BAD_ARGUMENT) << &call - calls;
}

}  // namespace
}  // namespace chaoscrypt::test
