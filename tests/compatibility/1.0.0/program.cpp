// A program as it was written against release 1.0.0. It is never edited.
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/chaoscrypt/analysis.hpp>
#include <opencv2/chaoscrypt/decrypt.hpp>
#include <opencv2/chaoscrypt/encrypt.hpp>
#include <opencv2/chaoscrypt/envelope.hpp>
#include <opencv2/chaoscrypt/error.hpp>
#include <opencv2/chaoscrypt/inspect.hpp>
#include <opencv2/chaoscrypt/key.hpp>
#include <opencv2/chaoscrypt/packed_file.hpp>
#include <opencv2/chaoscrypt/params.hpp>
#include <opencv2/chaoscrypt/planner.hpp>
#include <opencv2/chaoscrypt/region_text.hpp>
#include <opencv2/chaoscrypt/sort.hpp>
#include <opencv2/chaoscrypt/stages.hpp>

namespace cc = cv::chaoscrypt;

static_assert(cc::SCHEME_SEALED == 1 && cc::SCHEME_CHAOS == 2 && cc::RECOVERY_SALVAGE == 1 &&
              cc::SLOT_X25519 == 3);
static_assert(cc::ERROR_NOT_ENCRYPTED == -241 && cc::ERROR_WRONG_KEY == -242 && cc::ERROR_DAMAGED == -243 &&
              cc::STAGE_ALL == 7);

namespace {

bool same(const cv::Mat& a, const cv::Mat& b) {
  return a.size() == b.size() && cv::norm(a, b, cv::NORM_INF) == 0;
}

void exact(const cv::Mat& photo, const cc::Key& key) {
  cc::EncryptParams params;
  params.context = "gate 2";
  params.scheme = cc::SCHEME_SEALED;
  params.snap = params.allowEmptyRegion = params.rgb = params.viaGpu = params.robust = false;
  params.footerRows = 40;
  params.threads = 1;
  params.robustQuality = 50;
  params.attach("note", {1, 2, 3});
  const std::vector<cv::Rect> region{cc::parseRect("8,8,32,16")};
  cv::Mat sealed;
  cc::Encryptor::createForRecipients({key.recipient()})->encrypt(photo, sealed, region, params);
  const cc::Inspection found = cc::inspect(sealed);
  CV_Assert(cc::isEncrypted(sealed) && found.version == 1 && found.size == photo.size() &&
            found.region == region);
  CV_Assert(found.slots == std::vector<int>{cc::SLOT_X25519} && found.layers == 1 && found.footerRows == 40 &&
            !found.robust);

  cc::DecryptParams opening;
  opening.context = params.context;
  opening.allowChaos = opening.rgb = opening.viaGpu = false;
  opening.recovery = cc::RECOVERY_REFUSE;
  cv::Mat restored;
  const cc::Report report =
      cc::Decryptor::create(cc::Key::fromText(key.toText()), 20)->decrypt(sealed, restored, opening);
  CV_Assert(same(photo, restored) && report.region == region && report.attachment("note").size() == 3);
  CV_Assert(!report.damaged && !report.attachmentsLost && !report.robust && report.layersLeft == 0);
  cc::ErrorCode refusal = cc::ERROR_SYSTEM;
  try {
    cc::decrypt(sealed, restored, cc::Key::generateX25519(), opening);
  } catch (const cv::Exception& error) {
    refusal = cc::errorCode(error);
  }
  CV_Assert(refusal == cc::ERROR_WRONG_KEY);
}

void detachedAndPacked(const cv::Mat& photo, const cc::Key& key) {
  cv::Mat sealed;
  cv::Mat restored;
  const cc::Envelope envelope = cc::Envelope::fromBytes(cc::encryptDetached(photo, sealed, key).toBytes());
  cc::decryptDetached(sealed, restored, envelope, key);
  CV_Assert(same(photo, restored) && cc::inspectEnvelope(envelope).scheme == cc::SCHEME_SEALED);

  cc::EncryptParams params;
  cv::Mat packed;
  cc::packFile({4, 5, 6}, "a.bin", packed, params);
  cc::encrypt(packed, sealed, key, cv::noArray(), params);
  const cc::Report report = cc::decrypt(sealed, restored, key);
  std::vector<uchar> contents;
  CV_Assert(cc::isPackedFile(report) && cc::unpackFile(restored, report, contents) == "a.bin" &&
            contents.size() == 3);
}

void study(const cv::Mat& photo) {
  const cc::StageKey key = cc::StageKey::fromSeed(1).withBitFlipped(3);
  cv::Mat scrambled;
  cv::Mat back;
  cc::henonPermute(photo, back, key);
  cc::lorenzMask(back, scrambled, key);
  cc::invertStages(scrambled, back, key, cc::STAGE_HENON | cc::STAGE_LORENZ);
  CV_Assert(same(photo, back) && cc::npcr(photo, scrambled).values[0] > 0.9 &&
            cc::entropy(scrambled, 0.05).values[0] > 7);
  CV_Assert(cc::chiSquareInterval().contains(255) && cc::planLaunch(photo.size(), 3).grid.area() > 0);
}

}  // namespace

int main() {
  cv::Mat photo(96, 128, CV_8UC3);
  cv::randu(photo, 0, 256);
  exact(photo, cc::Key::generateX25519());
  detachedAndPacked(photo, cc::Key::generate());
  study(photo);
}
