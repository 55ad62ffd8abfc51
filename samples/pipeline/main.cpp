// Finds the faces in a batch of frames, encrypts them and restores them, all on one stream. No frame leaves
// the card: only rectangles, envelopes and reports reach the host.
#include <iostream>
#include <opencv2/chaoscrypt.hpp>
#include <opencv2/core/cuda.hpp>
#include <opencv2/imgcodecs.hpp>
#include <string>
#include <vector>

namespace cc = cv::chaoscrypt;

namespace {

using Frames = std::vector<cv::cuda::GpuMat>;
using Faces = std::vector<std::vector<cv::Rect>>;

constexpr int kFrames = 16;

/// Stands for a camera or a decoder. It pans over the picture, by a pixel a frame.
Frames film(const cv::cuda::GpuMat& picture, cv::cuda::Stream& stream) {
  Frames frames(kFrames);
  for (int i = 0; i < kFrames; ++i) picture.colRange(i, picture.cols - kFrames + i).copyTo(frames[i], stream);
  return frames;
}

std::size_t countOf(const Faces& faces) {
  std::size_t count = 0;
  for (const std::vector<cv::Rect>& ofFrame : faces) count += ofFrame.size();
  return count;
}

int run(const std::string& path) {
  const cv::Mat photo = cv::imread(path);
  if (photo.cols <= kFrames) throw std::runtime_error(path + ": not a picture, or too narrow to pan over.");
  const cv::cuda::GpuMat picture(photo);
  const cc::Key key = cc::Key::generateX25519();
  const cv::Ptr<cc::FaceFinder> finder = cc::FaceFinder::create();
  const cv::Ptr<cc::Encryptor> encryptor = cc::Encryptor::create(key.recipient());
  const cv::Ptr<cc::Decryptor> decryptor = cc::Decryptor::create(key);
  std::vector<cv::String> contexts(kFrames);
  for (int i = 0; i < kFrames; ++i) contexts[i] = "camera 1, frame " + std::to_string(i);
  cc::EncryptParams params;
  params.allowEmptyRegion = true;  // A camera may see no face.

  cv::cuda::Stream stream;
  Frames frames = film(picture, stream);
  const Faces faces = finder->findBatch(frames, {}, stream);
  const auto job = encryptor->encryptBatchAsync(frames, frames, stream, faces, contexts, params);

  // Here a lossless encoder would take the frames. A second search shows that the faces are gone.
  cc::FaceParams clearOnly;
  clearOnly.threshold = 0.8;
  const std::size_t showing = countOf(finder->findBatch(frames, clearOnly, stream));

  // A frame without an error is the original, bit for bit.
  const auto reports = decryptor->decryptBatchAsync(frames, frames, job->wait(), stream, contexts)->wait();
  int restored = 0;
  for (const cc::BatchReport& report : reports) restored += report.error == 0 ? 1 : 0;
  const Faces again = finder->findBatch(frames, {}, stream);

  std::cout << "Faces in " << kFrames << " frames: " << countOf(faces) << " at first, " << showing
            << " while encrypted, and " << countOf(again) << " after " << restored
            << " frames were restored.\n";
  return countOf(faces) > 0 && showing == 0 && restored == kFrames && again == faces ? 0 : 1;
}

}  // namespace

int main(int count, char** words) try {
  if (count != 2) {
    std::cerr << "usage: pipeline-example PICTURE-WITH-FACES\n";
    return 2;
  }
  if (cc::haveGpu() && cv::cuda::getCudaEnabledDeviceCount() > 0) return run(words[1]);
  std::cerr << "pipeline-example: needs a GPU, and an OpenCV with CUDA, as from scripts/build-opencv-cuda.\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "pipeline-example: " << error.what() << '\n';
  return 1;
}
