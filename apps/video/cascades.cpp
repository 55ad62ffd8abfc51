#include "cascades.hpp"

#include "shell/failure.hpp"

#ifdef CHAOSCRYPT_OPENCV_DATA

#include <unistd.h>

#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/xobjdetect.hpp>
#else
#include <opencv2/objdetect.hpp>
#endif

namespace chaoscrypt::apps::video {
namespace {

constexpr int kDefaultMinSide = 24;

cv::CascadeClassifier loadCascade(const std::string& path) {
  if (access(path.c_str(), R_OK) != 0) throw systemFailure(path, "read");
  try {
    cv::CascadeClassifier cascade(path);
    if (!cascade.empty()) return cascade;
  } catch (const cv::Exception& error) {
    throw Failure(Status::InputOutput, path + ": not a cascade of OpenCV's: " + error.err);
  }
  throw Failure(Status::InputOutput, path + ": not a cascade of OpenCV's.");
}

class Cascades : public detect::FaceFinder {
 public:
  explicit Cascades(const std::vector<std::string>& paths) {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    for (const std::string& path : paths) cascades_.push_back(loadCascade(path));
  }

  std::vector<detect::Box> find(ConstImageView picture, const detect::FaceSettings& settings) const override {
    const cv::Mat bgr(picture.info.height, picture.info.width, CV_8UC3,
                      const_cast<std::uint8_t*>(picture.data),
                      picture.stride);  // NOLINT(*-const-cast): only read.
    cv::Mat gray;
    cv::cvtColor(bgr, gray, cv::COLOR_BGR2GRAY);
    const int side = settings.minSide > 0 ? settings.minSide : kDefaultMinSide;
    std::vector<detect::Box> faces;
    for (cv::CascadeClassifier& cascade : cascades_) {
      std::vector<cv::Rect> found;
      cascade.detectMultiScale(gray, found, 1.1, 3, 0, {side, side});
      for (const cv::Rect& face : found)
        faces.push_back(
            {detect::withMargin({face.x, face.y, face.width, face.height}, settings.margin), {}, {}});
    }
    return faces;
  }

 private:
  mutable std::vector<cv::CascadeClassifier> cascades_;
};

}  // namespace

std::unique_ptr<detect::FaceFinder> openCascades(const std::vector<std::string>& paths) {
  return std::make_unique<Cascades>(paths);
}

std::string frontalFaceCascade() {
  for (const std::string folder :
       {CHAOSCRYPT_OPENCV_DATA, "/usr/share/opencv4", "/usr/local/share/opencv4"}) {
    std::string path = folder + "/haarcascades/haarcascade_frontalface_default.xml";
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  return "";
}

}  // namespace chaoscrypt::apps::video

#else

namespace chaoscrypt::apps::video {

std::unique_ptr<detect::FaceFinder> openCascades(const std::vector<std::string>& /*paths*/) {
  throw Failure(Status::InputOutput, "this build's OpenCV has no cascade detector. Leave out --cascade.");
}

std::string frontalFaceCascade() {
  return "";
}

}  // namespace chaoscrypt::apps::video

#endif
