// One pass of the face network, and the whole search, on the processor and on the GPU.
#include <atomic>
#include <opencv2/imgcodecs.hpp>

#include "chaoscrypt/cuda/faces.hpp"
#include "detect/faces/cpu_backend.hpp"
#include "detect/faces/search.hpp"
#include "files/input_file.hpp"
#include "kit/device_mat.hpp"
#include "modes.hpp"
#include "timing.hpp"

namespace chaoscrypt::bench {
namespace {

using detect::FaceBackend;

constexpr int kFrames = 8;
/// What half precision may cost a score.
[[maybe_unused]] constexpr double kTolerance = 0.02;

template <class AnyMat>
ConstImageView viewOf(const AnyMat& frame) {
  return {{frame.cols, frame.rows, {Sample::U8, Layout::Bgr}}, frame.data, frame.step};
}

/// The picture repeated, and moved a little from one frame to the next.
std::vector<cv::Mat> framesOf(const std::string& path, cv::Size size) {
  const cv::Mat picture = cv::imdecode(InputFile(path).contents(), cv::IMREAD_COLOR);
  if (picture.empty()) throw FileError(path, "is not a picture that OpenCV can read.");
  const cv::Mat wall = cv::repeat(picture, (size.height + kFrames) / picture.rows + 1,
                                  (size.width + kFrames) / picture.cols + 1);
  std::vector<cv::Mat> frames(kFrames);
  for (int i = 0; i < kFrames; ++i) frames[i] = wall({{i, i}, size}).clone();
  return frames;
}

/// Times one back end on frames that lie in one kind of memory.
struct Timer {
  /// Gives the best score.
  double pass(const std::string& name, int threads) const {
    const ImageInfo& info = frames[0].info;
    const auto pyramid = backend.open(frames[0]);
    std::vector<detect::Candidate> found;
    add(name, threads, medianMs(1, [&](int) {
          found = pyramid->run({{0, info.width, info.height, {}, 0.1F}})[0];
        }));
    float best = 0.1F;
    for (const detect::Candidate& candidate : found) best = std::max(best, candidate.score);
    return best;
  }

  /// `callers` threads search frames at the same time.
  void search(const std::string& name, int threads, int callers) const {
    const std::vector<detect::Box> faces = facesIn(0);
    const int burst = callers == 1 ? 1 : callers * kFrames;
    std::atomic<std::size_t> next{0};
    const double ms = medianMs(1, [&](int) {
      inParallel(burst, callers, [&](std::size_t) {
        const std::size_t frame = next++ % kFrames;
        const std::size_t count = facesIn(frame).size();
        require(frame != 0 || count == faces.size(), name);
      });
    });
    add(name, threads, ms / burst);
    report.note(cv::format("%s, with %zu faces a frame", name.c_str(), faces.size()), 1000 * burst / ms,
                "frames a second");
  }

  /// One caller searches all the frames together.
  void searchBatch(const std::string& name) const {
    const std::size_t faces = facesIn(0).size();
    const std::vector<detect::Scene> scenes(frames.begin(), frames.end());
    const double ms =
        medianMs(1, [&](int) { require(detect::searchFaces(backend, scenes, {})[0].size() == faces, name); });
    add(name, 0, ms / kFrames);
    report.note(name, 1000 * kFrames / ms, "frames a second");
  }

  std::vector<detect::Box> facesIn(std::size_t frame) const {
    return detect::searchFaces(backend, {frames[frame]}, {}).front();
  }

  void add(const std::string& name, int threads, double ms) const {
    const ImageInfo& info = frames[0].info;
    report.add({name, info.name(), threads, static_cast<double>(info.rowBytes()) * info.height, ms});
  }

  Report& report;
  const FaceBackend& backend;
  std::vector<ConstImageView> frames;
};

}  // namespace

void runFaces(Report& report, GivenSize size, const std::string& picture) {
  const detect::Weights weights = detect::loadWeights();
  const std::vector<cv::Mat> frames = framesOf(picture, size.value_or(cv::Size(1920, 1080)));
  std::vector<ConstImageView> onHost(kFrames);
  std::transform(frames.begin(), frames.end(), onHost.begin(), viewOf<cv::Mat>);

  const auto oneThread = detect::openCpuFaces(weights, {1});
  const Timer cpu{report, *oneThread, onHost};
  [[maybe_unused]] const double best = cpu.pass("cpu-pass", 1);
  cpu.search("cpu-search", 1, 1);
  if (const int threads = processorCount(); threads > 1)
    Timer{report, *detect::openCpuFaces(weights, {threads}), onHost}.search("openmp-search", threads, 1);

  if (!cuda::haveGpu()) report.remark("Skipped the GPU's search: there is no GPU.");
#ifdef CHAOSCRYPT_HAVE_CUDA
  if (cuda::haveGpu()) {
    std::vector<kit::DeviceMat> copies;
    std::vector<ConstImageView> resident;
    for (const cv::Mat& frame : frames) {
      kit::upload(frame, copies.emplace_back(frame.size(), frame.type()).mat());
      resident.push_back(viewOf(copies.back().mat()));
    }
    const auto backend = cuda::openFaces(weights);
    const Timer gpu{report, *backend, resident};
    require(std::abs(gpu.pass("cuda-pass", 0) - best) < kTolerance, "cuda-pass");
    gpu.search("cuda-search", 0, 1);
    gpu.searchBatch("cuda-search-batch");
    gpu.search("cuda-search-4-callers", 0, 4);
    const Timer uploading{report, *backend, onHost};
    uploading.search("cuda-search-upload", 0, 1);
    uploading.search("cuda-search-upload-4-callers", 0, 4);
  }
#endif
  report.charts.push_back(report.overview(onHost[0].info.name()));
}

}  // namespace chaoscrypt::bench
