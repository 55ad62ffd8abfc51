// Batches and YUV frames on the CPU.
#include <opencv2/imgproc.hpp>

#include "opencv/yuv_frames.hpp"

namespace chaoscrypt::test {
namespace {

using Mats = std::vector<cv::Mat>;
using Boxes = std::vector<cv::Rect>;

class Batch : public testing::Test {
 protected:
  static Mats cloned(const Mats& images) {
    Mats copies;
    for (const cv::Mat& image : images) copies.push_back(image.clone());
    return copies;
  }

  static cc::EncryptParams exactly() {
    cc::EncryptParams params;
    params.snap = false;
    return params;
  }

  const cc::Key key = cc::Key::generate();
  const cv::Ptr<cc::Encryptor> encryptor = cc::Encryptor::create(key);
  const cv::Ptr<cc::Decryptor> decryptor = cc::Decryptor::create(key);
};
using Yuv = Batch;

TEST_F(Batch, EachImageOpensAloneWithItsOwnRegionAndContext) {
  Mats plain{noiseMat({900, 700}, CV_8UC3)};
  for (const int type : allTypes()) plain.push_back(noiseMat({60 + type, 50}, type));
  std::vector<Boxes> regions{{{0, 0, 900, 700}}};
  std::vector<cv::String> contexts{"first"};
  for (int i = 1; i < static_cast<int>(plain.size()); ++i) {
    regions.push_back({{i, 1, 5, 5}, {3, 20, i % 2 * 9, 9}});
    contexts.push_back(std::to_string(i));
  }
  for (const bool inPlace : {false, true}) {
    Mats cipher = inPlace ? cloned(plain) : Mats();
    const auto envelopes =
        encryptor->encryptBatch(inPlace ? cipher : plain, cipher, regions, contexts, exactly());
    for (std::size_t i = 0; i < plain.size(); ++i) {
      cc::DecryptParams params;
      params.context = contexts[i];
      cv::Mat restored;
      EXPECT_EQ(cc::decryptDetached(cipher[i], restored, envelopes[i], key, params).region[0], regions[i][0]);
      EXPECT_FALSE(sameMat(cipher[i], plain[i]));
      EXPECT_TRUE(sameMat(restored, plain[i]));
    }
    for (const cc::BatchReport& report : decryptor->decryptBatch(cipher, cipher, envelopes, contexts))
      EXPECT_EQ(report.error, 0);
    for (std::size_t i = 0; i < plain.size(); ++i) EXPECT_TRUE(sameMat(cipher[i], plain[i]));
  }
}

TEST_F(Batch, EqualImagesGetTheirOwnNonces) {
  Mats cipher;
  encryptor->encryptBatch(Mats(64, cv::Mat::zeros(8, 8, CV_8U)), cipher);
  for (std::size_t i = 0; i < cipher.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) EXPECT_FALSE(sameMat(cipher[i], cipher[j]));
  }
  EXPECT_TRUE(encryptor->encryptBatch(Mats(), cipher).empty());
  EXPECT_TRUE(cipher.empty());
}

TEST_F(Batch, AnImageFailsAlone) {
  const cv::Mat plain = noiseMat({64, 48}, CV_8UC3);
  const cv::Rect face(8, 8, 20, 20);
  Mats cipher;
  auto envelopes =
      encryptor->encryptBatch(Mats(4, plain), cipher, std::vector<Boxes>(4, {face}), {}, exactly());
  cipher[0].at<cv::Vec3b>(9, 9)[0] ^= 1;
  envelopes[1] = cc::encryptDetached(plain, cipher[1], cc::Key::generate());
  envelopes[2] = {};
  const Mats before = cloned(cipher);

  Mats restored = cloned(cipher);
  for (Mats* const results : {&restored, &cipher}) {
    const auto reports = decryptor->decryptBatch(cipher, *results, envelopes);
    EXPECT_EQ((std::vector{reports[0].error, reports[1].error, reports[2].error, reports[3].error}),
              (std::vector<int>{cc::ERROR_DAMAGED, cc::ERROR_WRONG_KEY, cc::ERROR_NOT_ENCRYPTED, 0}));
    EXPECT_NE(reports[0].message.find("1 of 1 bands"), cv::String::npos);
    EXPECT_TRUE(sameMat((*results)[3], plain));
  }
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(sameMat(cipher[i], before[i]));
  cv::Mat blanked = plain.clone();
  blanked(face) = 0;
  EXPECT_TRUE(sameMat(restored[0], blanked));
  EXPECT_EQ(cv::norm(restored[1]) + cv::norm(restored[2]), 0);

  cc::DecryptParams salvage;
  salvage.recovery = cc::RECOVERY_SALVAGE;
  EXPECT_TRUE(decryptor->decryptBatch(cipher, restored, envelopes, {}, salvage)[0].report.damaged);
}

TEST_F(Batch, AWrongCallChangesNothingAndNamesTheImage) {
  const Mats plain{noiseMat({30, 20}, CV_8U), noiseMat({30, 20}, CV_8U)};
  Mats images = cloned(plain);
  const auto refuses = [&](const char* words, const Mats& src, Mats dst,
                           cv::InputArrayOfArrays regions = cv::noArray(),
                           const std::vector<cv::String>& contexts = {}) {
    try {
      encryptor->encryptBatch(src, dst, regions, contexts);
      ADD_FAILURE() << words;
    } catch (const cv::Exception& error) {
      EXPECT_EQ(cc::errorCode(error), cc::ERROR_BAD_ARGUMENT);
      EXPECT_NE(error.err.find(words), cv::String::npos) << error.err;
    }
    EXPECT_TRUE(sameMat(images[0], plain[0]) && sameMat(images[1], plain[1]));
  };
  refuses("image 1 of the batch: the region covers no pixel", images, images,
          std::vector<Boxes>{{{0, 0, 5, 5}}, {}});
  refuses("image 1 of the batch: the mask is 3x3", images, images, Mats{{}, cv::Mat::ones(3, 3, CV_8U)});
  refuses("image 1 of the batch: the image is empty", {images[0], {}}, images);
  refuses("2 images, and 0 regions", images, images, std::vector<Boxes>());
  refuses("one for each image", images, images, Boxes(2, {0, 0, 5, 5}));
  refuses("2 images, and 1 contexts", images, images, cv::noArray(), {"one"});
  refuses("images 0 and 1 of the batch share memory", Mats(2, images[0]), Mats(2, images[0]));
  refuses("images 0 and 1 of the batch share memory", images, {images[1], images[0]});
  refuses("same memory or share none", {images[0].colRange(0, 20)}, {images[0].colRange(5, 25)});
}

TEST_F(Batch, TakesMasksAndTilesOfOneImage) {
  const cv::Mat plain = noiseMat({60, 20}, CV_8UC3);
  const cv::Mat mosaic = plain.clone();
  Mats tiles{mosaic.colRange(0, 30), mosaic.colRange(30, 60)};
  const auto envelopes =
      encryptor->encryptBatch(tiles, tiles, Mats{{}, cv::Mat::eye(20, 30, CV_8U)}, {}, exactly());
  const auto reports = decryptor->decryptBatch(tiles, tiles, envelopes);
  EXPECT_EQ(reports[0].report.region, (Boxes{{0, 0, 30, 20}}));
  EXPECT_EQ(reports[1].report.region.size(), 20U);
  EXPECT_TRUE(sameMat(mosaic, plain));
}

// OpenCV's own conversion says which samples belong to a pixel.
TEST_F(Yuv, ARegionCoversExactlyTheSamplesOfItsPixels) {
  for (const auto& [layout, toBgr] :
       {std::pair{cc::YUV_NV12, cv::COLOR_YUV2BGR_NV12}, {cc::YUV_I420, cv::COLOR_YUV2BGR_I420}}) {
    const cv::Mat plain = joinedNoise(layout);
    cc::YuvFrame cipher;
    const cc::Envelope envelope = encryptor->encryptYuv(
        {layout, plain}, cipher, Boxes{{101, 35, 50, 61}, {300, 240, 99, 99}}, exactly());
    cv::Mat expected = cv::Mat::zeros(246, 322, CV_8U);
    expected(cv::Rect(100, 34, 52, 62)) = 255;
    expected(cv::Rect(300, 240, 22, 6)) = 255;

    cv::Mat covered = cv::Mat::zeros(plain.size(), CV_8U);
    cv::Mat restored;
    for (const cv::Rect& rect : decryptor->decryptDetached(cipher.planes[0], restored, envelope).region)
      covered(rect) = 255;
    EXPECT_TRUE(sameMat(restored, plain));
    EXPECT_TRUE(sameMat(covered.rowRange(0, 246), expected));
    // Gray, with both chroma samples raised wherever they are covered: blue shows one, and red the other.
    cv::Mat marked(plain.size(), CV_8U, 128);
    marked.rowRange(246, 369).setTo(200, covered.rowRange(246, 369));
    cv::Mat bgr;
    cv::cvtColor(marked, bgr, toBgr);
    for (const int channel : {0, 2}) {
      cv::Mat colour;
      cv::extractChannel(bgr, colour, channel);
      EXPECT_TRUE(sameMat(colour > 180, expected));
    }
  }
}

TEST_F(Yuv, PlanesAndTheJoinedImageOpenEachOther) {
  for (const cc::YuvLayout layout : kYuvLayouts) {
    const cv::Mat plain = joinedNoise(layout);
    for (const cv::Mat& region : {cv::Mat(), cv::Mat(noiseMat({322, 246}, CV_8U) > 240)}) {
      cc::YuvFrame frame = apart(layout, plain);
      cc::Envelope envelope = encryptor->encryptYuv(frame, frame, region);
      cv::Mat restored;
      decryptor->decryptDetached(joined(frame.planes), restored, envelope);
      EXPECT_TRUE(sameMat(restored, plain));
      decryptor->decryptYuv(frame, frame, envelope);
      EXPECT_TRUE(sameMat(joined(frame.planes), plain));

      std::vector<cc::YuvFrame> cipher;
      std::vector<cc::YuvFrame> results{apart(layout, joinedNoise(layout))};
      envelope = encryptor->encryptBatch({frame}, cipher, Mats{region})[0];
      EXPECT_EQ(decryptor->decryptBatch(cipher, results, {envelope})[0].error, 0);
      EXPECT_EQ(results[0].planes.size(), frame.planes.size());
      EXPECT_TRUE(sameMat(joined(results[0].planes), plain));
    }
  }
}

TEST_F(Yuv, DamagedChromaLeavesTheWholeFrameAsItWas) {
  cc::YuvFrame frame = apart(cc::YUV_I420, joinedNoise(cc::YUV_I420));
  const cc::Envelope envelope = encryptor->encryptYuv(frame, frame);
  frame.planes[2].at<uchar>(5, 5) ^= 1;
  const cv::Mat before = joined(frame.planes);
  EXPECT_EQ(errorOf([&] { decryptor->decryptYuv(frame, frame, envelope); }), cc::ERROR_DAMAGED);
  EXPECT_TRUE(sameMat(joined(frame.planes), before));
}

TEST_F(Yuv, RefusesPlanesThatDoNotMakeAFrame) {
  const auto gray = [](int width, int height) { return noiseMat({width, height}, CV_8U); };
  const cv::Mat chroma = gray(4, 3);
  for (const cc::YuvFrame& frame : std::vector<cc::YuvFrame>{{},
                                                             {cc::YUV_NV12, gray(8, 8)},
                                                             {cc::YUV_NV12, gray(7, 9)},
                                                             {cc::YUV_P010, gray(8, 9)},
                                                             {cc::YUV_NV12, noiseMat({8, 9}, CV_8UC3)},
                                                             {cc::YUV_NV12, gray(8, 6), chroma},
                                                             {cc::YUV_I420, gray(8, 6), gray(8, 3)},
                                                             {cc::YUV_I420, gray(8, 6), chroma, chroma},
                                                             {static_cast<cc::YuvLayout>(3), gray(8, 9)}}) {
    cc::YuvFrame cipher;
    EXPECT_EQ(errorOf([&] { encryptor->encryptYuv(frame, cipher); }), cc::ERROR_BAD_ARGUMENT);
  }
}

}  // namespace
}  // namespace chaoscrypt::test
