#include "kit/image_output.hpp"

#include <unistd.h>

#include <filesystem>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/opencv_modules.hpp>
#include <tuple>
#ifdef HAVE_OPENCV_VIDEOIO
#include <opencv2/videoio.hpp>
#endif

#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "shell/failure.hpp"

namespace chaoscrypt::kit {
namespace {

using apps::Failure;
using apps::Status;
namespace fs = std::filesystem;
using Write = std::function<void(const cv::Mat&)>;
using Finish = std::function<void(long)>;

bool namesImage(const std::string& path) {
  return !extensionOf(path).empty() && cv::haveImageWriter(extensionOf(path));
}

#ifdef HAVE_OPENCV_VIDEOIO
/// OpenCV reports no failure to write, so only reading the file shows a full disk.
long framesIn(const std::string& file) {
  cv::VideoCapture video(file, cv::CAP_FFMPEG);
  long frames = 0;
  while (video.grab()) ++frames;
  return frames;
}
#endif

std::pair<Write, Finish> videoWriter(const std::string& path, [[maybe_unused]] const char* codec,
                                     [[maybe_unused]] cv::Size size, [[maybe_unused]] double rate) {
#ifdef HAVE_OPENCV_VIDEOIO
  // An absolute path is never taken for a URL or a pipeline.
  const std::string file = fs::absolute(path).string();
  const auto writer = std::make_shared<cv::VideoWriter>(
      file, cv::CAP_FFMPEG, cv::VideoWriter::fourcc(codec[0], codec[1], codec[2], codec[3]), rate, size);
  if (!writer->isOpened()) {
    throw Failure(
        Status::InputOutput,
        path + ": cannot be written as a video. Check its folder, or name a folder for numbered frames.");
  }
  const auto finish = [writer, file, path](long frames) {
    writer->release();
    if (fs::is_regular_file(file) && framesIn(file) != frames)
      throw Failure(Status::InputOutput, path + ": was not written in full. Is the disk full?");
  };
  return {[writer](const cv::Mat& frame) { writer->write(frame); }, finish};
#else
  throw Failure(Status::InputOutput,
                path + ": this OpenCV cannot write video. Name a folder for numbered frames.");
#endif
}

/// The name is never used as a format string.
Write numberedWriter(const std::string& path) {
  std::size_t start = path.rfind('%');
  std::size_t end = path.find_first_not_of("0123456789", start + 1);
  std::size_t digits = 5;
  std::string separator;
  if (start != std::string::npos && end != std::string::npos && path[end] == 'd' && end - start <= 3) {
    digits = std::stoul("0" + path.substr(start + 1, end - start - 1));
    ++end;
  } else {
    start = end = path.rfind('.');
    separator = "-";
  }
  const auto name = [=](long number) {
    const std::string text = std::to_string(number);
    return path.substr(0, start) + separator + std::string(digits - std::min(digits, text.size()), '0') +
           text + path.substr(end);
  };
  requireImagePath(name(0));
  return [name, next = 0L](const cv::Mat& frame) mutable { writeImage(name(next++), frame); };
}

}  // namespace

void requireImagePath(const std::string& path) {
  if (!namesImage(path))
    throw Failure(Status::Usage, path + ": the extension names no image format. Use .png.");
  if (access(fs::absolute(path).parent_path().c_str(), W_OK) != 0) throw systemFailure(path, "written");
}

void writeImage(const std::string& path, const cv::Mat& image) {
  requireImagePath(path);
  std::vector<uchar> bytes;
  if (!cv::imencode(extensionOf(path), image, bytes))
    throw Failure(Status::InputOutput, path + ": this format cannot hold the image. Use .png.");
  OutputFile file(path, Access::Usual, true);
  file.write(bytes);
  file.commit();
}

void writeImage(const std::string& path, Image rgb) {
  swapRedAndBlue(rgb.view());
  writeImage(path, cv::Mat(rgb.info().height, rgb.info().width, CV_8UC3, rgb.view().data));
}

FrameSink::FrameSink(const std::string& path, cv::Size size, double framesPerSecond) {
  constexpr std::pair<const char*, const char*> kCodecs[] = {
      {".mp4", "mp4v"}, {".mov", "mp4v"}, {".mkv", "FMP4"}, {".avi", "MJPG"}, {".webm", "VP80"}};
  for (const auto& [extension, codec] : kCodecs) {
    if (extensionOf(path) != extension) continue;
    std::tie(write_, finish_) = videoWriter(path, codec, size, framesPerSecond);
    return;
  }
  std::error_code error;
  if (!namesImage(path) && !fs::create_directories(path, error) && error) {
    throw Failure(Status::InputOutput, path + ": cannot be made a folder: " + error.message() + ".");
  }
  write_ = numberedWriter(namesImage(path) ? path : (fs::path(path) / "frame-%05d.png").string());
}

void FrameSink::write(const cv::Mat& frame) {
  write_(frame);
  ++frames_;
}

void FrameSink::finish() {
  if (finish_) finish_(frames_);
}

}  // namespace chaoscrypt::kit
