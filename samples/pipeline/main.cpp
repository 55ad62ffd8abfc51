// Frames stay in GpuMats from one GPU step, through encryption, to the next. All of it is queued on one
// stream before the host waits once. Then the CPU decrypts each frame and checks it.
#include <iostream>
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/core/cuda.hpp>
#include <string>
#include <vector>

namespace cc = cv::chaoscrypt;

namespace {

constexpr int kFrames = 16;
constexpr int kWidth = 1280;
constexpr int kHeight = 720;

/// Frames lie one below another.
cv::Rect placeOf(int frame) {
  return {0, frame * kHeight, kWidth, kHeight};
}

cv::Rect faceIn(int frame) {
  return {100 + 50 * frame, 200, 240, 300};
}

std::string contextOf(int frame) {
  return "camera 1, frame " + std::to_string(frame);
}

/// Fills `recording` with the cipher frames, and returns their envelopes.
std::vector<cc::Envelope> record(const cv::cuda::GpuMat& camera, cv::cuda::GpuMat& recording,
                                 const cc::Key& recipient) {
  const cv::Ptr<cc::Encryptor> encryptor = cc::Encryptor::create(recipient);
  cv::cuda::Stream stream;
  cv::cuda::GpuMat developed;
  cv::cuda::GpuMat cipher;
  std::vector<cv::Ptr<cc::EncryptJob>> jobs;
  for (int frame = 0; frame < kFrames; ++frame) {
    cc::EncryptParams params;
    params.context = contextOf(frame);
    params.snap = false;  // A sensor's frames have no JPEG blocks for a region to grow over.
    const std::vector<cv::Rect> faces{faceIn(frame)};
    cv::cuda::GpuMat slot = recording(placeOf(frame));

    camera(placeOf(frame)).convertTo(developed, CV_8U, -1, 255, stream);  // Before: negative to positive.
    jobs.push_back(encryptor->encryptAsync(developed, cipher, stream, faces, params));
    cipher.copyTo(slot, stream);  // After: where a hardware encoder would take the frame.
  }
  stream.waitForCompletion();

  std::vector<cc::Envelope> envelopes;
  envelopes.reserve(jobs.size());
  for (const cv::Ptr<cc::EncryptJob>& job : jobs) envelopes.push_back(job->wait());
  return envelopes;
}

/// The face must be hidden, the rest visible, and the whole restored exactly.
bool isRight(int frame, const cv::Mat& expected, const cv::Mat& cipher, const cv::Mat& restored) {
  const cv::Rect face = faceIn(frame);
  const bool hidden = cc::npcr(cipher(face), expected(face)).values[0] > 99;
  const bool restVisible =
      cv::norm(cipher, expected, cv::NORM_L1) == cv::norm(cipher(face), expected(face), cv::NORM_L1);
  return hidden && restVisible && cv::norm(restored, expected, cv::NORM_INF) == 0;
}

int run() {
  cv::Mat negatives(kFrames * kHeight, kWidth, CV_8UC3);
  cv::randu(negatives, 0, 256);
  const cv::cuda::GpuMat camera(negatives);
  cv::cuda::GpuMat recording(camera.size(), camera.type());
  const cc::Key key = cc::Key::generateX25519();
  const std::vector<cc::Envelope> envelopes = record(camera, recording, key.recipient());

  cv::Mat recorded;
  recording.download(recorded);
  const cv::Ptr<cc::Decryptor> decryptor = cc::Decryptor::create(key);
  int right = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    cc::DecryptParams params;
    params.context = contextOf(frame);
    cv::Mat restored;
    decryptor->decryptDetached(recorded(placeOf(frame)), restored, envelopes[frame], params);
    right += isRight(frame, ~negatives(placeOf(frame)), recorded(placeOf(frame)), restored) ? 1 : 0;
  }
  std::cout << right << " of " << kFrames << " frames were covered on the GPU and restored exactly.\n";
  return right == kFrames ? 0 : 1;
}

}  // namespace

int main() try {
  if (cc::haveGpu() && cv::cuda::getCudaEnabledDeviceCount() > 0) return run();
  std::cerr << "pipeline-example: needs a GPU, and an OpenCV with CUDA, as from scripts/build-opencv-cuda.\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "pipeline-example: " << error.what() << '\n';
  return 1;
}
