#include "kit/image_output.hpp"

#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/opencv_modules.hpp>
#include <tuple>
#ifdef HAVE_OPENCV_VIDEOIO
#include <opencv2/videoio.hpp>
#endif

#include "kit/program.hpp"

namespace chaoscrypt::kit {
namespace {

namespace fs = std::filesystem;
using Write = std::function<void(const cv::Mat&)>;
using Finish = std::function<void(long)>;

Failure unwritable(const std::string& path) {
  return {kFailedStatus, path + ": cannot be written: " + std::strerror(errno) + "."};
}

std::string extensionOf(const std::string& path) {
  return cv::toLowerCase(fs::path(path).extension().string());
}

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
        kFailedStatus,
        path + ": cannot be written as a video. Check its folder, or name a folder for numbered frames.");
  }
  const auto finish = [writer, file, path](long frames) {
    writer->release();
    if (fs::is_regular_file(file) && framesIn(file) != frames)
      throw Failure(kFailedStatus, path + ": was not written in full. Is the disk full?");
  };
  return {[writer](const cv::Mat& frame) { writer->write(frame); }, finish};
#else
  throw Failure(kFailedStatus, path + ": this OpenCV cannot write video. Name a folder for numbered frames.");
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
    throw Failure(kUsageStatus, path + ": the extension names no image format. Use .png.");
  if (access(fs::absolute(path).parent_path().c_str(), W_OK) != 0) throw unwritable(path);
}

void writeImage(const std::string& path, const cv::Mat& image) {
  requireImagePath(path);
  std::vector<uchar> bytes;
  if (!cv::imencode(extensionOf(path), image, bytes))
    throw Failure(kFailedStatus, path + ": this format cannot hold the image. Use .png.");
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) throw unwritable(path);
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
    throw Failure(kFailedStatus, path + ": cannot be made a folder: " + error.message() + ".");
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
