#include <opencv2/imgcodecs.hpp>

#include "support/mats.hpp"

namespace chaoscrypt::test {
namespace {

using File = std::vector<uchar>;

const std::vector<cv::Rect> kFace{{168, 64, 116, 128}};

TEST(VeiledMat, OpenCvReadsWhatShowsAndTheOriginalComesBack) {
  const cv::Mat photo = cv::imread("test_data/astronaut.png");
  cv::Mat painted;
  cc::paint(photo, painted, kFace);
  EXPECT_FALSE(sameMat(painted(kFace[0]), photo(kFace[0])));
  EXPECT_TRUE(sameMat(painted.rowRange(193, 512), photo.rowRange(193, 512)));
  File original;
  cv::imencode(".tif", photo, original);
  const cc::Key key = cc::Key::generateX25519();
  for (const char* type : {".jpg", ".png"}) {
    File shown, veiled, back;
    cv::imencode(type, painted, shown);
    cc::veil(shown, original, veiled, key.recipient(), "photo.tif");
    testing::internal::CaptureStderr();
    EXPECT_TRUE(
        sameMat(cv::imdecode(veiled, cv::IMREAD_UNCHANGED), cv::imdecode(shown, cv::IMREAD_UNCHANGED)));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_TRUE(cc::isVeiled(veiled) && !cc::isVeiled(shown));
    EXPECT_EQ(errorOf([&] { cc::unveil(veiled, back, cc::Key::generateX25519()); }), cc::ERROR_WRONG_KEY);
    EXPECT_EQ(errorOf([&] { cc::unveil(shown, back, key); }), cc::ERROR_NOT_ENCRYPTED);
    const cc::VeilReport report = cc::unveil(veiled, back, key);
    EXPECT_EQ(back, original);
    EXPECT_EQ(report.name, "photo.tif");
    EXPECT_EQ(report.shown, cc::SHOWN_SAME);
  }
}

TEST(VeiledMat, ASidecarKeepsItsContextAndAttachments) {
  const cc::Key key = cc::Key::generateX25519();
  File shown, picture, sidecar, back;
  cv::imencode(".png", noiseMat({8, 8}, CV_8UC1), shown);
  cc::EncryptParams sealing;
  cc::DecryptParams opening;
  sealing.context = opening.context = "case 7";
  sealing.attach("note", {4, 5});
  cc::Veiler::createForRecipients({cc::Key::generateX25519(), key})
      ->veilWithSidecar(shown, {1, 2, 3}, picture, sidecar, "", sealing);
  EXPECT_EQ(errorOf([&] { cc::unveil(sidecar, back, key); }), cc::ERROR_DAMAGED);
  const cc::VeilReport report = cc::Unveiler::create(key)->unveil(sidecar, back, opening, picture);
  EXPECT_EQ(back, File({1, 2, 3}));
  EXPECT_EQ(report.shown, cc::SHOWN_SAME);
  EXPECT_EQ(report.attachment("note"), File({4, 5}));
}

TEST(VeiledMat, PaintWorksInPlaceAndRefusesToHideNothing) {
  cv::Mat image = noiseMat({400, 300}, CV_16UC3);
  cv::Mat apart;
  cc::paint(image, apart, kFace);
  cc::paint(image, image, kFace);
  EXPECT_TRUE(sameMat(image, apart));
  cc::PaintParams params;
  EXPECT_EQ(errorOf([&] { cc::paint(image, image, std::vector<cv::Rect>(), params); }),
            cc::ERROR_BAD_ARGUMENT);
  EXPECT_EQ(errorOf([&] { cc::paint(noiseMat({4, 4}, CV_32FC1), apart); }), cc::ERROR_BAD_ARGUMENT);
  EXPECT_TRUE(sameMat(image, apart));
  params.style = cc::PAINT_SOLID;
  params.colour = {255, 0, 1};
  cc::paint(image, image, cv::noArray(), params);
  EXPECT_EQ(image.at<cv::Vec3w>(299, 399), cv::Vec3w(65535, 0, 257));
}

}  // namespace
}  // namespace chaoscrypt::test
